#include "ui/window/run_controls.h"

#include "engine/base/wording.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QMenu>

namespace poolscope::ui {
namespace {

constexpr std::array kSpeeds{0.1, 0.25, 1.0, 2.0, 5.0, 10.0, 20.0, 50.0, 100.0, 1000.0};
constexpr double kPatientSeconds = 75;

} // namespace

RunControls::RunControls(Session& session, QMenu* menu)
    : session_(session), run_(button(tr("▶  Run on real threads"), ButtonLook::Primary)), speed_(button({})) {
    run_->setObjectName("run");
    run_->setFixedWidth(run_->sizeHint().width() + 6);
    speed_->setObjectName("speed");
    speed_->setAccessibleName(tr("Speed on real threads"));
    speed_->setToolTip(tr("Divides every duration, so that a long scenario ends sooner on real threads"));
    speed_->setMenu(new QMenu(tr("S&peed on Real Threads"), this));
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(0, 0, 0, 0);
    line->setSpacing(4);
    line->addWidget(run_);
    line->addWidget(speed_);

    runAction_ = menu->addAction(tr("Run on &Real Threads"), QKeySequence("Ctrl+R"), this,
                                 [this] { session_.runOnRealThreads(speed()); });
    runAction_->setObjectName("runOnRealThreads");
    menu->addMenu(speed_->menu());
    simulateAction_ = menu->addAction(tr("&Simulate"), QKeySequence("F5"), &session, &Session::simulate);
    stopAction_ = menu->addAction(tr("S&top"), QKeySequence("Ctrl+."), &session, &Session::stop);
    menu->addSeparator();
    pinAction_ = menu->addAction(tr("Pin This Run as the &Baseline"), QKeySequence("Ctrl+B"), this,
                                 [this] { session_.pinBaseline(); });
    QAction* unpin = menu->addAction(tr("&Unpin the Baseline"), &session, &Session::unpinBaseline);
    unpin->setEnabled(false);
    menu->addSeparator();

    connect(run_, &QPushButton::clicked, this, [this] { (session_.isLive() ? stopAction_ : runAction_)->trigger(); });
    connect(speed_->menu(), &QMenu::aboutToShow, this, &RunControls::fillSpeeds);
    connect(&session, &Session::baselineChanged, this,
            [this, unpin] { unpin->setEnabled(session_.baseline() && session_.baseline()->pinned); });
    connect(&session, &Session::opened, this, [this] { chosenSpeed_.reset(); });
    connect(&session, &Session::activityChanged, this, &RunControls::refresh);
    connect(&session, &Session::scenarioChanged, this, &RunControls::refresh);
    refresh();
}

double RunControls::speed() const {
    const auto bearable = std::ranges::find_if(
        kSpeeds, [this](double speed) { return speed >= 1 && toSeconds(length_) / speed <= kPatientSeconds; });
    return chosenSpeed_.value_or(bearable == kSpeeds.end() ? kSpeeds.back() : *bearable);
}

void RunControls::refresh() {
    const Recording& shown = *session_.recording();
    const bool live = session_.isLive();
    if (!live && !shown.report.real) {
        length_ = shown.report.elapsed;
    }
    run_->setText(live ? tr("■  Stop") : tr("▶  Run on real threads"));
    run_->setEnabled(live || session_.canEdit());
    speed_->setText(QString("%1×").arg(speed()));
    speed_->setEnabled(session_.canEdit() && !live);
    runAction_->setEnabled(session_.canEdit());
    simulateAction_->setEnabled(session_.canEdit());
    stopAction_->setEnabled(live || session_.isSimulating());
    pinAction_->setEnabled(shown.scenario && !live);
}

void RunControls::fillSpeeds() {
    QMenu* menu = speed_->menu();
    menu->clear();
    for (const double each : kSpeeds) {
        const QString takes = qs(formatDuration(static_cast<Nanos>(std::min(length_ / each, 1.0 * kLongestTime))));
        QAction* choice = menu->addAction(tr("%1×\ttakes %2").arg(each).arg(takes), this, [this, each] {
            chosenSpeed_ = each;
            refresh();
        });
        choice->setCheckable(true);
        choice->setChecked(each == speed());
    }
}

} // namespace poolscope::ui
