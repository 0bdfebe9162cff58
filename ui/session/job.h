// Work that runs off the window's thread. Starting again cancels what went before, and drops its result.
#pragma once

#include "engine/analysis/experiment.h"

#include <QObject>

#include <functional>

class QThreadPool;

namespace poolscope::ui {

class Job : public QObject {
    Q_OBJECT

public:
    explicit Job(QObject* parent = nullptr);
    /// Cancels, and waits for the work to notice.
    ~Job() override;

    /// Calls `work(RunControl&)` on the job's own thread, and then `done` with its result on this one.
    /// `work` must own what it reads: capture by value.
    template <class Work, class Done>
    void start(Work work, Done done) {
        launch([work = std::move(work), done = std::move(done)](RunControl& control) mutable -> Delivery {
            auto result = std::make_shared<decltype(work(control))>(work(control));
            return [done, result]() mutable { done(std::move(*result)); };
        });
    }

    /// From within `work`: calls `action` on the job's owner's thread, unless the work is stale by then.
    void post(const RunControl& control, std::function<void()> action);

    void cancel();
    /// Asks the work to end early. Its result is still delivered.
    void stop();
    /// Blocks until the work has ended, and delivers its result.
    void finish();
    bool isRunning() const { return control_ != nullptr; }
    Nanos reached() const { return control_ ? control_->reached.load() : 0; }

signals:
    void runningChanged();
    /// The work threw, and `done` is not called.
    void failed(const poolscope::InputError& error);

private:
    using Delivery = std::function<void()>;

    void launch(std::function<Delivery(RunControl&)> work);

    QThreadPool* thread_;
    /// That of the only work whose result is wanted.
    std::shared_ptr<RunControl> control_;
};

/// Calls it on another thread, and forgets about it.
void runAside(std::function<void()> work);

/// The same object, but whoever lets go of it last does not wait while it is freed, which takes long if it is large.
template <class T>
std::shared_ptr<const T> freedAside(std::shared_ptr<const T> object) {
    const T* address = object.get();
    return {address, [object = std::move(object)](const T*) mutable { runAside([last = std::move(object)] {}); }};
}

} // namespace poolscope::ui
