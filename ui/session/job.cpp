#include "ui/session/job.h"

#include <QCoreApplication>
#include <QThreadPool>

namespace poolscope::ui {

// A thread to each job, so that a long sweep cannot hold up the run that a slider is waiting for.
Job::Job(QObject* parent) : QObject(parent), thread_(new QThreadPool(this)) {
    thread_->setMaxThreadCount(1);
}

Job::~Job() {
    stop();
    thread_->clear();
    thread_->waitForDone();
}

void Job::launch(std::function<Delivery(RunControl&)> work) {
    const bool wasRunning = isRunning();
    stop();
    thread_->clear();
    control_ = std::make_shared<RunControl>();
    thread_->start([this, control = control_, work = std::move(work)] {
        Delivery deliver;
        try {
            deliver = work(*control);
        } catch (const InputError& error) {
            deliver = [this, error] { emit failed(error); };
        } catch (const std::bad_alloc&) {
            deliver = [this] { emit failed(InputError(tr("There is not enough memory for this.").toStdString())); };
        } catch (const std::exception& error) {
            deliver = [this, message = std::string(error.what())] { emit failed(InputError(message)); };
        }
        // Holding the control keeps its address, which is the work's number, from being used again.
        post(*control, [this, control, deliver = std::move(deliver)] {
            control_.reset();
            deliver();
            emit runningChanged();
        });
    });
    if (!wasRunning) {
        emit runningChanged();
    }
}

void Job::post(const RunControl& control, std::function<void()> action) {
    QMetaObject::invokeMethod(
        this,
        [this, number = &control, action = std::move(action)] {
            if (number == control_.get()) {
                action();
            }
        },
        Qt::QueuedConnection);
}

void Job::cancel() {
    if (isRunning()) {
        stop();
        thread_->clear();
        control_.reset();
        emit runningChanged();
    }
}

void Job::stop() {
    if (control_) {
        control_->stop = true;
    }
}

void Job::finish() {
    thread_->waitForDone();
    QCoreApplication::sendPostedEvents(this, QEvent::MetaCall);
}

void runAside(std::function<void()> work) {
    // Not Qt's global pool: painting waits for that one.
    static QThreadPool aside;
    aside.start(std::move(work));
}

} // namespace poolscope::ui
