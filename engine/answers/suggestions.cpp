#include "engine/answers/suggestions.h"

#include "engine/analysis/findings/findings.h"
#include "engine/answers/metrics.h"
#include "engine/answers/remedies.h"
#include "engine/answers/trials.h"
#include "engine/base/wording.h"
#include "engine/scenario/overlay.h"
#include "engine/scenario/scenario_view.h"
#include "engine/scenario/yaml_writer.h"
#include "engine/trace/observer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace poolscope {
namespace {

/// A change can make closed load many times quicker, and so its simulation as many times longer.
class RequestBudget final : public Observer {
public:
    /// Until then it only counts.
    void allowTimesAsMany(int factor) { allowed_ = used_ + factor * (used_ + 1000); }

    Detail detail() const override { return Detail::Requests; }
    void requestStarted(const RequestEvent& /*event*/) override {
        if (++used_ > allowed_) {
            throw InputError("The trial is too long.");
        }
    }

private:
    std::int64_t used_ = 0;
    std::int64_t allowed_ = std::numeric_limits<std::int64_t>::max();
};

/// Weighs what a change does, as the sum of its gains and losses.
class Appraisal {
public:
    Appraisal(const Scenario& scenario, const Report& before, const Report& after) {
        if ((before.outcome == RunOutcome::Stuck) != (after.outcome == RunOutcome::Stuck)) {
            note(after.outcome == RunOutcome::Stuck ? -100 : 100,
                 "the run is no longer stuck, and ends after " + formatDuration(after.elapsed));
            return;
        }
        for (std::size_t load = 0; load < scenario.loads.size(); ++load) {
            const std::string of = scenario.loads.size() > 1 ? " of " + scenario.loads[load].name : "";
            weighLoad(of, before.loads[load], after.loads[load]);
        }
        const auto dropped = [](const Report& report) {
            std::int64_t count = 0;
            std::ranges::for_each(report.pools, [&](const PoolReport& pool) { count += pool.discarded; });
            return count;
        };
        note(changeOf(static_cast<double>(dropped(before)), static_cast<double>(dropped(after))),
             fmt::format("{} {} dropped instead of {}", counted(dropped(after), "task"),
                         dropped(after) == 1 ? "is" : "are", formatCount(dropped(before))));
        if (const double sooner = changeOf(toMillis(before.elapsed), toMillis(after.elapsed));
            clauses_.empty() && std::abs(sooner) >= kWorthSaying) {
            note(sooner, fmt::format("the run ends after {} instead of {}", formatDuration(after.elapsed),
                                     formatDuration(before.elapsed)));
        }
    }

    double worth() const { return worth_; }
    bool helps() const { return worth_ >= kWorthSaying && !clauses_.empty(); }
    bool harms() const { return worst_ < -0.05; }

    std::string text(int otherSeeds) const {
        const std::size_t shown = std::min<std::size_t>(clauses_.size(), 3);
        const std::string list = fmt::format("{}", fmt::join(clauses_.begin(), clauses_.begin() + shown, "; "));
        return fmt::format("Simulated: {}.{}", list.empty() ? "latency and throughput stay as they are" : list,
                           otherSeeds > 0 ? fmt::format(" {} more seeds agree.", otherSeeds) : "");
    }

private:
    static constexpr double kWorthSaying = 0.1;

    /// From −1 to 1, and above 0 for a fall.
    static double changeOf(double before, double after) {
        return before == after ? 0 : (before - after) / std::max(before, after);
    }

    void note(double gain, std::string clause) {
        worth_ += gain;
        worst_ = std::min(worst_, gain);
        if (std::abs(gain) >= kWorthSaying) {
            clauses_.push_back(std::move(clause));
        }
    }

    void weighLoad(const std::string& of, const LoadReport& before, const LoadReport& after) {
        // What leaves p95 as it is may still change the tail beyond it.
        const bool inTail = before.latency.count >= 100 &&
                            std::abs(changeOf(toMillis(before.latency.p95), toMillis(after.latency.p95))) < 0.03;
        for (const Metric metric :
             {Metric::Failed, Metric::Degraded, inTail ? Metric::P99 : Metric::P95, Metric::Throughput}) {
            const std::optional<double> from = valueOf(metric, before);
            const std::optional<double> to = valueOf(metric, after);
            if (!from || !to || (metric == Metric::Throughput && before.requests < 10)) {
                continue;
            }
            const bool isShare = metric >= Metric::Failed;
            // A lost request outweighs a slow one, but one or two more among thousands are chance.
            const double gain = isShare ? 3 * (*from - *to) / std::max({*from, *to, 0.01})
                                        : changeOf(*from, *to) * (metric == Metric::Throughput ? -1 : 1);
            note(gain, fmt::format("{}{}{} {}{} from {} to {}", nameOf(metric), isShare ? " requests" : "", of,
                                   *to < *from ? "fall" : "rise", isShare ? "" : "s", formatMetric(metric, *from),
                                   formatMetric(metric, *to)));
        }
    }

    double worth_ = 0;
    double worst_ = 0;
    std::vector<std::string> clauses_;
};

class Adviser {
public:
    Adviser(const ScenarioFile& file, const Overlay& overlay, const Report& report, RunControl* control)
        : file_(file), overlay_(overlay), report_(report), scenario_(file.build(overlay)),
          options_{.window = report.window, .control = control, .observer = &budget_},
          seeds_(TrialOptions().seedsFor(scenario_)) {
        before_[0] = simulateRequests(scenario_, options_);
        budget_.allowTimesAsMany(25 + 8 * seeds_);
    }

    std::vector<Suggestion> suggest(const Finding& finding) {
        std::vector<Suggestion> suggestions;
        for (const Remedy& remedy : remediesFor(finding, file_, overlay_, scenario_, report_)) {
            if (const Suggestion* dose = finding.kind == "oversized" ? harmlessWithRoom(remedy) : firstEnough(remedy)) {
                suggestions.push_back({dose->label, dose->sets, appraise(*dose, 0)->text(seeds_ - 1)});
            }
        }
        return suggestions;
    }

private:
    bool isStopped() const { return options_.control != nullptr && options_.control->stop; }

    Report run(Scenario scenario, int seed) const {
        scenario.seed += seed;
        return simulateRequests(scenario, options_);
    }

    /// Nothing if the change is invalid, or there is no time left for it.
    const std::optional<Appraisal>& appraise(const Suggestion& change, int seed) {
        const auto [known, isNew] = appraisals_.try_emplace({change.sets, seed});
        if (!isNew || isStopped()) {
            return known->second;
        }
        Overlay changed = overlay_;
        changed.sets.append_range(change.sets);
        try {
            if (!before_.contains(seed)) {
                before_.emplace(seed, run(scenario_, seed));
            }
            const Report after = run(file_.build(changed), seed);
            if (!isStopped()) {
                known->second.emplace(scenario_, before_.at(seed), after);
            }
        } catch (const InputError&) {
            known->second.reset();
        }
        return known->second;
    }

    bool holdsOnOtherSeeds(const Suggestion& change, const auto& test) {
        for (int seed = 1; seed < seeds_; ++seed) {
            if (const std::optional<Appraisal>& appraisal = appraise(change, seed); !appraisal || !test(*appraisal)) {
                return false;
            }
        }
        return true;
    }

    /// The dose beyond which the next adds little. Small doses may do nothing, as with a deadlock.
    const Suggestion* firstEnough(const Remedy& remedy) {
        const Suggestion* chosen = nullptr;
        double worth = 0;
        int idle = 0;
        for (const Suggestion& dose : remedy) {
            const std::optional<Appraisal>& appraisal = appraise(dose, 0);
            if (appraisal && appraisal->helps() && appraisal->worth() > worth + 0.04) {
                chosen = &dose;
                worth = appraisal->worth();
                idle = 0;
            } else if (!appraisal || (chosen != nullptr && ++idle == 2)) {
                break;
            }
        }
        const auto gains = [](const Appraisal& appraisal) { return appraisal.worth() > 0; };
        return chosen != nullptr && holdsOnOtherSeeds(*chosen, gains) ? chosen : nullptr;
    }

    /// One dose short of the strongest that does no harm, since a pool cut to the bone has no room for a busier day.
    const Suggestion* harmlessWithRoom(const Remedy& remedy) {
        const auto isHarmless = [](const Appraisal& appraisal) { return !appraisal.harms(); };
        const auto harmful = std::ranges::find_if_not(remedy, [&](const Suggestion& dose) {
            const std::optional<Appraisal>& appraisal = appraise(dose, 0);
            return appraisal && isHarmless(*appraisal);
        });
        for (auto dose = harmful - remedy.begin() - 2; dose >= 0; --dose) {
            if (holdsOnOtherSeeds(remedy[dose], isHarmless)) {
                return &remedy[dose];
            }
        }
        return nullptr;
    }

    const ScenarioFile& file_;
    const Overlay& overlay_;
    const Report& report_;
    Scenario scenario_;
    RequestBudget budget_;
    RunOptions options_;
    int seeds_;
    std::map<int, Report> before_; ///< By seed, counted from the scenario's own.
    std::map<std::pair<std::vector<std::string>, int>, std::optional<Appraisal>> appraisals_;
};

} // namespace

std::vector<Finding> withSuggestions(const ScenarioFile& file, const Overlay& overlay, const Report& report,
                                     RunControl* control) {
    constexpr std::size_t kMostAdvised = 4;
    std::vector<Finding> findings = report.findings;
    // A run that the user cut short may be endless.
    const bool wasCutShort = report.outcome == RunOutcome::Stopped && report.elapsed < file.build(overlay).until;
    if (wasCutShort || std::ranges::none_of(findings, [](const Finding& finding) {
            return isAlarm(finding) || finding.kind == "oversized";
        })) {
        return findings;
    }
    Adviser adviser(file, overlay, report, control);
    for (std::size_t index = 0; index < std::min(findings.size(), kMostAdvised); ++index) {
        findings[index].suggestions = adviser.suggest(findings[index]);
    }
    return findings;
}

std::vector<std::string> changesOf(const ScenarioFile& file, const Overlay& overlay) {
    std::vector<Change> changes = changesOfVariant(*file.document().root(), overlay.variant);
    const ScenarioView view(file.document(), overlay.variant);
    for (const std::string& set : overlay.sets) {
        Change later = parseChange(set);
        // Setting the value itself would leave its param's slider wired to nothing.
        const Path param{"params", view.read(later.path).origin.param};
        const auto isValue = [](const Use& use) { return !use.inPath; };
        if (!param.back().empty() && yamlFlow(*later.value) != "null" &&
            std::ranges::count_if(view.uses(param), isValue) == 1) {
            later.path = param;
        }
        std::erase_if(changes, [&](const Change& earlier) { return startsWith(earlier.path, later.path); });
        changes.push_back(std::move(later));
    }
    std::vector<std::string> texts;
    std::ranges::transform(changes, std::back_inserter(texts), [](const Change& change) {
        return formatPath(change.path) + "=" + yamlFlow(*change.value);
    });
    return texts;
}

} // namespace poolscope
