#include "ui/answers/sweep_page.h"

#include "ui/answers/axis_field.h"
#include "ui/charts/sweep_charts.h"
#include "ui/session/job.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>

namespace poolscope::ui {

SweepPage::SweepPage(Workbench& workbench)
    : TrialsPage(workbench, "sweep", tr("Sweep"),
                 tr("How does latency follow the load, or a pool's size?\n"
                    "Sweep runs the scenario with each value of a setting, and draws the results as they come.")),
      first_(new AxisField(tr("Setting"), tr("Values"))),
      second_(new AxisField(tr("Second setting"), tr("Second values"))), classic_(button({})) {
    classic_->setObjectName("users by variants");
    classic_->setToolTip(tr("The classic load test: every variant, from light load to heavy"));
    controls()->insertWidget(0, plainLabel(tr("Vary"), Tone::Muted));
    controls()->insertWidget(1, first_);
    controls()->insertWidget(2, plainLabel(tr("and"), Tone::Muted));
    controls()->insertWidget(3, second_);
    controls()->addWidget(classic_);
    connect(first_, &AxisField::submitted, this, &SweepPage::attempt);
    connect(second_, &AxisField::submitted, this, &SweepPage::attempt);
    connect(classic_, &QPushButton::clicked, this, [this] {
        first_->choose(0);
        second_->choose(Variants);
        attempt();
    });
}

void SweepPage::offerSettings(bool afresh) {
    const std::shared_ptr<const Scenario> scenario = session().scenario();
    std::vector<SweepChoice> choices =
        scenario ? sweepChoices(session().view(), *scenario) : std::vector<SweepChoice>{};
    first_->offer(choices, afresh);
    choices.insert(choices.begin(), {SweepChoice{tr("nothing else")}, SweepChoice{tr("variants")}});
    second_->offer(std::move(choices), afresh);
    classic_->setText(scenario && scenario->loads.front().isOpen() ? tr("Rate × variants") : tr("Users × variants"));
    classic_->setVisible(scenario && !session().file()->variants().empty());
}

std::vector<Axis> SweepPage::axes() const {
    std::vector axes{first_->choice().axis()};
    std::vector<std::string> variants = session().file()->variants();
    std::erase(variants, opened());
    if (second_->chosen() == Variants && !variants.empty()) {
        axes.push_back({std::string(kVariantAxis), variants});
    } else if (const SweepChoice second = second_->choice(); !second.path.empty()) {
        axes.push_back(second.axis());
    }
    return axes;
}

void SweepPage::forget() {
    sweep_ = {};
    table_.reset();
}

void SweepPage::start() {
    sweep_ = planSweep(*session().file(), {session().variant()}, axes());
    table_.reset();
    auto work = [this, job = job(), progress = begin(), own = sweep_](RunControl& control) mutable {
        const auto show = [&](int trial, const TrialResult& result) {
            own.results[trial] = result;
            job->post(control, [this, trial, shown = result]() mutable { sweep_.results[trial] = std::move(shown); });
        };
        runTrials(own.trials, {.control = &control, .progress = progress.get(), .onResult = show});
        return std::pair(progress->done.load(), sweepTable(std::exchange(own, {})));
    };
    job()->start(std::move(work),
                 [this](std::pair<std::int64_t, Table> end) { finish(end.first, std::move(end.second)); });
}

void SweepPage::finish(std::int64_t done, Table table) {
    table_ = std::move(table);
    const auto invalid =
        std::ranges::find_if(sweep_.results, [](const TrialResult& result) { return !result.error.empty(); });
    if (invalid != sweep_.results.end()) {
        say(tr("× marks what is invalid. %1").arg(qs(invalid->error)), true);
    } else {
        say(done < std::ssize(sweep_.trials) ? tr("Stopped after %1 of %2.").arg(done).arg(sweep_.trials.size())
                                             : tr("Click a point to open its run."));
    }
    showResults();
}

std::vector<Table> SweepPage::tables() const {
    return {table_ ? *table_ : sweepTable(sweep_)};
}

Chart SweepPage::chart(Metric metric, const std::string& load) const {
    return sweepCurves(sweep_, metric, load);
}

} // namespace poolscope::ui
