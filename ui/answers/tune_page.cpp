#include "ui/answers/tune_page.h"

#include "engine/answers/remedies.h"
#include "engine/base/wording.h"
#include "ui/answers/axis_field.h"
#include "ui/answers/parts.h"
#include "ui/charts/sweep_charts.h"
#include "ui/exchange/copy_dialog.h"
#include "ui/session/job.h"
#include "ui/session/session.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/layout/words.h"
#include "ui/window/workbench.h"

#include <QAction>
#include <QBoxLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace poolscope::ui {
namespace {

/// The load entry that comes nearest to the goal's limit, or goes furthest past it.
int tightestLoad(const Goal& goal, const Scenario& scenario, std::span<const Report> reports) {
    int tightest = 0;
    double most = -std::numeric_limits<double>::infinity();
    for (int load = 0; load < std::ssize(scenario.loads); ++load) {
        const double value = spreadOf(goal.metric, reports, load).mean * (goal.metric == Metric::Throughput ? -1 : 1);
        if ((goal.load.empty() || goal.load == scenario.loads[load].name) && value > most) {
            most = value;
            tightest = load;
        }
    }
    return tightest;
}

/// "p95 is 682 ms ±2%".
QString figureAgainst(const Goal& goal, const Scenario& scenario, std::span<const Report> reports) {
    const Spread spread = spreadOf(goal.metric, reports, tightestLoad(goal, scenario, reports));
    return TunePage::tr("%1 is %2").arg(nameOf(goal.metric), qs(formatSpread(goal.metric, spread)));
}

QString paragraphsOf(const std::vector<std::string>& sentences) {
    QStringList list;
    std::ranges::transform(sentences, std::back_inserter(list), qs);
    return list.mid(0, 6).join("\n\n");
}

} // namespace

TunePage::TunePage(Workbench& workbench)
    : TrialsPage(workbench, "tune", tr("Tune"),
                 tr("How many threads do you need?\n"
                    "Type a goal, such as p95<=700ms. Tune tries every size, and finds the smallest that meets it.")),
      setting_(new AxisField(tr("Tuned setting"), tr("Values to try"))), goals_(new QLineEdit), headline_(paragraph()),
      detail_(paragraph({}, Tone::Muted, 12)), actions_(new QWidget), answer_(makeAnswer(workbench)) {
    goals_->setObjectName("goals");
    goals_->setAccessibleName(tr("Goals"));
    goals_->setPlaceholderText("p95<=700ms, failed<=1%");
    goals_->setToolTip(plainTip(tr("Such as p99<=1s, throughput>=80/s or checkout:p95<=700ms, with commas between "
                                   "them. No request may fail unless a goal allows it.")));
    goals_->setMaximumWidth(240);
    controls()->insertWidget(0, plainLabel(tr("Fewest"), Tone::Muted));
    controls()->insertWidget(1, setting_);
    controls()->insertWidget(2, plainLabel(tr("for"), Tone::Muted));
    controls()->insertWidget(3, goals_, 100);
    body()->insertWidget(0, answer_);
    answer_->hide();
    setFocusProxy(goals_);
    connect(setting_, &AxisField::submitted, this, &TunePage::attempt);
    connect(goals_, &QLineEdit::returnPressed, this, &TunePage::attempt);
    connect(&session(), &Session::recordingChanged, this, &TunePage::judgeRealRun);
}

QWidget* TunePage::makeAnswer(Workbench& workbench) {
    headline_->setObjectName("tuned value");
    headline_->setFont(Theme::font(22, QFont::DemiBold));
    detail_->setObjectName("tuned detail");
    auto* steps = new QVBoxLayout(actions_);
    steps->setContentsMargins(0, 6, 0, 0);
    steps->setSpacing(5);
    const auto add = [&](const QString& caption, const char* name, ButtonLook look, auto then) {
        QPushButton* step = button(caption, look);
        step->setObjectName(name);
        steps->addWidget(step);
        connect(step, &QPushButton::clicked, this, [this, then] { use(then); });
    };
    add(tr("Use it, as a variant"), "use answer", ButtonLook::Soft, [] {});
    // The window's own action knows the speed that the user chose.
    add(tr("Confirm on real threads"), "confirm answer", ButtonLook::Plain,
        [&workbench] { workbench.window()->findChild<QAction*>("runOnRealThreads")->trigger(); });
    add(tr("Copy the settings…"), "copy answer", ButtonLook::Plain,
        [this, &workbench] { CopyDialog::offer(session(), workbench.window(), pool_); });

    auto* content = new QWidget;
    fillWithSurface(content);
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(12, 8, 6, 6);
    column->setSpacing(2);
    column->addWidget(headline_);
    column->addWidget(detail_);
    column->addWidget(actions_);
    column->addStretch(1);
    auto* scroller = new QScrollArea;
    scroller->setWidget(content);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    scroller->setAccessibleName(tr("Answer"));
    return scroller;
}

void TunePage::offerSettings(bool afresh) {
    setting_->offer(session().scenario() ? tuningChoices(session().view(), *session().scenario())
                                         : std::vector<SweepChoice>{},
                    afresh);
}

void TunePage::forget() {
    tuning_ = {};
    answer_->hide();
}

void TunePage::start() {
    std::vector<Goal> goals;
    for (const QString& text : goals_->text().split(',', Qt::SkipEmptyParts)) {
        goals.push_back(parseGoal(text.toStdString()));
    }
    if (goals.empty()) {
        goals_->setFocus();
        throw InputError(tr("Type a goal first, such as p95<=700ms.").toStdString());
    }
    const SweepChoice choice = setting_->choice();
    const Axis axis = choice.pool.empty() ? choice.axis() : Axis{};
    forget();
    pool_ = choice.pool;
    const auto work = [=, progress = begin(), file = *session().file(),
                       base = Overlay{session().variant()}](RunControl& control) {
        const TrialOptions options{.control = &control, .progress = progress.get()};
        return tune(file, base, choice.pool.empty() ? axis : sizesOfPool(file, base, choice.pool, options), goals,
                    options);
    };
    job()->start(work, [this](Tuning tuning) {
        tuning_ = std::move(tuning);
        say(tuning_.best == kNone ? qs(answerOf(tuning_)) : QString());
        tuning_.best == kNone ? showResults() : showAnswer();
    });
}

void TunePage::showAnswer() {
    const Axis& axis = tuning_.curve.axes.front();
    const TrialResult& best = tuning_.curve.results[tuning_.best];
    const Goal& goal = tuning_.goals.front();
    const QString value = qs(axis.values[tuning_.best]);
    const QString size = pool_.empty() ? value : countOf(value.toInt(), Noun::Thread);
    headline_->setText(tuning_.isMet ? size : tr("Out of reach"));
    setTone(headline_, tuning_.isMet ? Tone::Good : Tone::Alarm);
    setTone(detail_, Tone::Muted);
    QString detail = tuning_.isMet ? tr("With that, %1.").arg(figureAgainst(goal, *best.scenario, best.reports))
                                   : tr("The closest is %1.\n%2").arg(size, paragraphsOf(tuning_.obstacles));
    if (tuning_.isMet && best.reports.size() > 1) {
        detail += tr(" All %1 seeds meet the goals.").arg(best.reports.size());
    }
    const std::vector<Pool>& pools = best.scenario->pools;
    if (const auto pool = std::ranges::find(pools, pool_, &Pool::name); tuning_.isMet && pool != pools.end()) {
        const double use = best.reports.front().pools[pool - pools.begin()].meanBusy / pool->max;
        // Users who wait for their answers keep any pool busy.
        detail += use >= 0.8 && std::ranges::any_of(best.scenario->loads, &Load::isOpen)
                      ? tr(" The pool is %1 busy: add room for growth.").arg(qs(formatPercent(use)))
                      : "";
    }
    detail_->setText(withUnitsJoined(detail));
    actions_->setVisible(tuning_.isMet);
    answer_->setFixedWidth(tuning_.isMet ? 220 : 300);
    answer_->show();
    showFigure(goal.metric, best.scenario->loads[tightestLoad(goal, *best.scenario, best.reports)].name);
}

void TunePage::use(const std::function<void()>& then) {
    Trial trial = tuning_.curve.trials[tuning_.best];
    const Overlay base{trial.overlay.variant};
    const Scenario before = trial.file.build(base);
    if (const auto pool = std::ranges::find(before.pools, pool_, &Pool::name); pool != before.pools.end()) {
        const int size = std::stoi(tuning_.curve.axes.front().values[tuning_.best]);
        trial.name = countOf(size, Noun::Thread).toStdString();
        trial.overlay.sets = resizing(trial.file, base, *pool, size, true);
    }
    open(trial, then);
}

void TunePage::judgeRealRun() {
    const Recording& run = *session().recording();
    if (!tuning_.isMet || !run.report.real || session().isLive() || run.scenario->variant != opened() || !isCurrent() ||
        run.scenario->loads.size() != tuning_.curve.results[tuning_.best].scenario->loads.size() ||
        (run.report.outcome == RunOutcome::Stopped && run.report.elapsed < run.scenario->until)) {
        return;
    }
    const Verdict verdict = judge(tuning_.goals, *run.scenario, run.report);
    const QString machine = run.report.machineCpus > 0
                                ? tr(", on this machine's %1").arg(countOf(run.report.machineCpus, Noun::Processor))
                                : "";
    setTone(detail_, verdict.isMet() ? Tone::Good : Tone::Alarm);
    detail_->setText(withUnitsJoined(
        verdict.isMet() ? tr("Confirmed on real threads, where %1.")
                              .arg(figureAgainst(tuning_.goals.front(), *run.scenario, {&run.report, 1}))
                        : tr("Missed on real threads%1. %2").arg(machine, paragraphsOf(verdict.misses))));
}

Chart TunePage::chart(Metric metric, const std::string& load) const {
    return tuningCurve(tuning_, metric, load);
}

} // namespace poolscope::ui
