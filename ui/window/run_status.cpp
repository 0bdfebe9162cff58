#include "ui/window/run_status.h"

#include "engine/base/wording.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QProgressBar>

namespace poolscope::ui {
namespace {

constexpr int kProgressSteps = 1000;
/// Wide enough for the clock, the times, the bar and a button.
constexpr int kRoomyStatus = 340;
/// Wide enough for the times and the bar.
constexpr int kSnugStatus = 200;

/// When the run under way is likely to end, or kNever.
Nanos expectedEnd(const Session& session) {
    const std::shared_ptr<const Baseline> baseline = session.baseline();
    if (session.isLive() && baseline && baseline->scenario == session.recording()->scenario) {
        return baseline->report.elapsed;
    }
    return session.scenario() ? plannedEnd(*session.scenario()) : kNever;
}

} // namespace

RunStatus::RunStatus(Session& session)
    : session_(session), text_(new ElidedLabel({}, Tone::Muted, 12)), progress_(new QProgressBar),
      stop_(button(tr("Stop"))), simulate_(button(tr("Simulate"))) {
    text_->setObjectName("status");
    text_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    text_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    progress_->setAccessibleName(tr("Progress of the run"));
    progress_->setRange(0, kProgressSteps);
    progress_->setFixedSize(64, 20);
    stop_->setObjectName("stop");
    simulate_->setToolTip(tr("Go back to the simulated run"));
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(8, 0, 14, 0);
    line->setSpacing(8);
    line->addWidget(text_, 1);
    line->addWidget(progress_);
    for (QPushButton* action : {stop_, simulate_}) {
        action->setFont(Theme::font(12));
        action->setFixedHeight(24);
        line->addWidget(action);
    }
    tick_.setInterval(150);
    connect(&tick_, &QTimer::timeout, this, &RunStatus::showProgress);
    connect(stop_, &QPushButton::clicked, &session, &Session::stop);
    connect(simulate_, &QPushButton::clicked, &session, &Session::simulate);
    connect(&session, &Session::activityChanged, this, &RunStatus::refresh);
    connect(&session, &Session::recordingChanged, this, [this](Session::Change change) {
        if (change != Session::Change::Grew) {
            refresh();
        }
    });
    connect(&session, &Session::resultsHiddenChanged, this, &RunStatus::refresh);
    refresh();
}

void RunStatus::refresh() {
    if (!session_.isLive() && !session_.isSimulating()) {
        tick_.stop();
        showOutcome();
    } else if (!tick_.isActive()) {
        tick_.start();
    }
    if (session_.isLive()) {
        showProgress();
    }
}

void RunStatus::resizeEvent(QResizeEvent* /*event*/) {
    refresh();
}

void RunStatus::showProgress() {
    const Nanos reached = session_.reached();
    const Nanos end = expectedEnd(session_);
    const bool known = end != kNever && end > 0;
    const QString far = known && reached < end
                            ? tr("%1 of %2").arg(qs(formatDuration(reached)), qs(formatDuration(end)))
                            : qs(formatDuration(reached));
    const bool narrow = width() < kRoomyStatus;
    text_->setText(narrow ? far : (session_.isLive() ? tr("Real threads: %1") : tr("Simulating: %1")).arg(far));
    setTone(text_, Tone::Accent);
    progress_->setValue(known ? static_cast<int>(kProgressSteps * std::min(1.0, toSeconds(reached) / toSeconds(end)))
                              : 0);
    progress_->setVisible(known && (!narrow || (session_.isLive() && width() >= kSnugStatus)));
    stop_->setVisible(!session_.isLive());
    simulate_->hide();
}

void RunStatus::showOutcome() {
    const Recording& recording = *session_.recording();
    const Report& report = recording.report;
    const QString elapsed = qs(formatDuration(report.elapsed));
    QString text = !report.real        ? tr("Simulated")
                   : report.speed == 1 ? tr("Real threads")
                                       : tr("Real threads at %1×").arg(report.speed);
    if (!session_.resultsHidden()) {
        text += " · " + (report.outcome == RunOutcome::Stuck     ? tr("stuck at %1").arg(elapsed)
                         : report.outcome == RunOutcome::Stopped ? tr("stopped at %1").arg(elapsed)
                                                                 : elapsed);
    }
    if (report.machineCpus > 0 && recording.scenario) {
        text += " · " + tr("%1 processors, not %2").arg(report.machineCpus).arg(recording.scenario->cpus);
    }
    const bool offersSimulation = report.real && session_.canEdit();
    // Beside the button there is then room only for the time, and the timeline's ruler names the clock.
    const bool cramped = offersSimulation && width() < kSnugStatus;
    text_->setToolTip(cramped ? plainTip(text) : QString());
    if (cramped) {
        text = session_.resultsHidden() ? QString() : elapsed;
    }
    text_->setText(recording.scenario ? text : recording.trace.threads.empty() ? QString() : tr("Imported trace"));
    setTone(text_, report.outcome == RunOutcome::Stuck && !session_.resultsHidden() ? Tone::Alarm : Tone::Muted);
    progress_->hide();
    stop_->hide();
    simulate_->setVisible(offersSimulation);
}

} // namespace poolscope::ui
