// The session's runs: the one on screen, the one on its way, and the one they are compared with.
#pragma once

#include "ui/session/job.h"
#include "ui/session/session.h"

#include <QElapsedTimer>
#include <QTimer>

namespace poolscope::ui {

class Runner : public QObject {
    Q_OBJECT

public:
    /// Speaks through the signals of `session`.
    explicit Runner(Session& session);
    ~Runner() override;

    /// Drops what is under way. The next recording will be of another document.
    void reset();
    /// `against` is the scenario of the baseline to show with it, or null.
    void simulate(const std::shared_ptr<const Scenario>& scenario, const std::shared_ptr<const Scenario>& against);
    void runLive(const std::shared_ptr<const Scenario>& scenario, double speed);
    void show(std::shared_ptr<const Recording> recording);
    void stop();
    void pin(std::shared_ptr<const Baseline> baseline);
    void showLoad(int load);
    int shownLoad() const;

    const std::shared_ptr<const Recording>& recording() const { return recording_; }
    const std::shared_ptr<std::shared_mutex>& recordingLock() const { return recordingLock_; }
    const std::shared_ptr<const Baseline>& baseline() const { return pinned_ ? pinned_ : automatic_; }
    bool isSimulating() const { return simulation_.isRunning(); }
    bool isLive() const { return live_ != nullptr; }
    Nanos reached() const { return isLive() ? recording_->trace.end : simulation_.reached(); }
    Focus& focus() { return focus_; }

signals:
    void failed(const poolscope::InputError& error);

private:
    void startNext();
    void cancel();
    void compareWith(const std::shared_ptr<const Scenario>& scenario, const QString& name);
    void poll();
    void dropLive();
    void announce(Session::Change change, Id request, Id run, bool byUser);

    Session& session_;
    Focus focus_;
    std::shared_ptr<const Recording> recording_;
    std::shared_ptr<std::shared_mutex> recordingLock_ = std::make_shared<std::shared_mutex>();
    std::shared_ptr<const Baseline> pinned_;
    std::shared_ptr<const Baseline> automatic_;
    bool newDocument_ = true;
    /// By name, which outlasts an edit.
    std::string load_;
    std::unique_ptr<LiveRun> live_;
    QTimer frame_;
    QElapsedTimer sinceReport_;
    /// What is to be simulated once the run under way has ended, or `patience_` has.
    std::shared_ptr<const Scenario> next_;
    QTimer patience_;
    bool lastWasQuick_ = false;
    Job simulation_;
    Job comparison_;
};

} // namespace poolscope::ui
