#include "engine/answers/tune.h"

#include "engine/analysis/findings/findings.h"
#include "engine/answers/referee.h"
#include "engine/answers/trial_output.h"
#include "engine/base/wording.h"
#include "engine/formats/report_json.h"
#include "engine/scenario/keys.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace poolscope {
namespace {

struct Attempt {
    enum class State : std::uint8_t { Untried, Invalid, CutShort, Missed, Met };

    State state = State::Untried;
    double shortfall = 0;
    std::string error;
};

/// Values that have no size, such as policies, keep their order.
void sortBySize(Axis& axis, int cpus) {
    std::vector<std::pair<double, std::string>> sized;
    for (const std::string& value : axis.values) {
        if (const std::optional<Quantity> quantity = quantityOf(value)) {
            sized.emplace_back(quantity->size / (quantity->unit == Quantity::Unit::Percent ? 100 : 1), value);
        } else if (sameKeyword(value, "unbounded")) {
            sized.emplace_back(kUnbounded, value);
        } else if (sameKeyword(value, "cpu-bound") || sameKeyword(value, "io-bound")) {
            sized.emplace_back(parseThreads(value, cpus), value);
        } else {
            return;
        }
    }
    std::ranges::sort(sized);
    std::ranges::transform(sized, axis.values.begin(), &std::pair<double, std::string>::second);
}

Attempt attempt(const Trial& trial, const std::vector<Goal>& goals, const TrialOptions& options, bool mayCutShort) {
    try {
        Scenario scenario = trial.file.build(trial.overlay);
        checkGoalNames(goals, scenario);
        for (int left = options.seedsFor(scenario); left > 0; --left, ++scenario.seed) {
            Referee referee(goals, scenario, options.window);
            const Report report = simulateRequests(
                scenario,
                {.window = options.window, .control = options.control, .observer = mayCutShort ? &referee : nullptr});
            if (const Verdict verdict = judge(goals, scenario, report); !verdict.isMet()) {
                // Of two values, the one that failed on a later seed came closer.
                return {Attempt::State::Missed, verdict.shortfall * (1 + left)};
            }
        }
        return {Attempt::State::Met};
    } catch (const Referee::Hopeless&) {
        return {Attempt::State::CutShort};
    } catch (const InputError& error) {
        return {Attempt::State::Invalid, 0, error.what()};
    }
}

/// In order, up to the first that is met.
std::vector<Attempt> attemptEach(const std::vector<Trial>& trials, const std::vector<Goal>& goals,
                                 const TrialOptions& options) {
    std::vector<Attempt> attempts(trials.size());
    Progress unwatched;
    Progress& progress = options.progress != nullptr ? *options.progress : unwatched;
    const auto attemptThose = [&](Attempt::State state) {
        progress.total += std::ranges::count(attempts, state, &Attempt::state);
        inParallel(std::ssize(trials), [&](std::int64_t index) {
            if (attempts[index].state == state) {
                attempts[index] = attempt(trials[index], goals, options, state == Attempt::State::Untried);
                ++progress.done;
            }
            return attempts[index].state != Attempt::State::Met && !options.isCancelled();
        });
    };
    attemptThose(Attempt::State::Untried);
    if (!options.isCancelled() && !std::ranges::contains(attempts, Attempt::State::Met, &Attempt::state)) {
        // Only whole runs tell which value comes closest.
        attemptThose(Attempt::State::CutShort);
    }
    if (!options.isCancelled()) {
        progress.done = progress.total.load();
    }
    return attempts;
}

/// The first that is met, or else the first that misses by little more than any other.
int bestOf(const std::vector<Attempt>& attempts) {
    auto best = std::ranges::find(attempts, Attempt::State::Met, &Attempt::state);
    if (best == attempts.end()) {
        double least = std::numeric_limits<double>::infinity();
        for (const Attempt& tried : attempts) {
            least = tried.state == Attempt::State::Missed ? std::min(least, tried.shortfall) : least;
        }
        best = std::ranges::find_if(attempts, [&](const Attempt& tried) {
            return tried.state == Attempt::State::Missed && tried.shortfall <= least * 1.01;
        });
    }
    if (best == attempts.end()) {
        throw InputError(attempts.front().error);
    }
    return static_cast<int>(best - attempts.begin());
}

/// The best and its neighbours, and a few more from the first value to twice as far.
std::set<int> indicesAround(int best, int count) {
    constexpr int kSteps = 10;
    const int last = std::min(count - 1, std::max(2 * best + 1, kSteps));
    std::set<int> indices{std::max(best - 1, 0), best, std::min(best + 1, last)};
    const int first = best > 2 * kSteps ? best / 2 : 0;
    for (int step = 0; step <= kSteps; ++step) {
        indices.insert(first + (last - first) * step / kSteps);
    }
    return indices;
}

std::vector<std::string> obstaclesOf(const std::vector<Goal>& goals, const TrialResult& closest) {
    std::vector<std::string> sentences;
    for (std::size_t seed = 0; seed < closest.reports.size() && sentences.empty(); ++seed) {
        sentences = judge(goals, *closest.scenario, closest.reports[seed]).misses;
    }
    const Report& report = closest.reports.front();
    for (const Finding& finding : report.findings) {
        if (finding.kind != "oversized" && finding.kind != "unlimited-io") {
            sentences.push_back(finding.title + ". " + finding.text);
        }
    }
    if (std::ranges::any_of(report.findings, isAlarm)) {
        return sentences;
    }
    for (const Goal& goal : goals) {
        for (std::size_t index = 0; index < report.loads.size(); ++index) {
            const Load& load = closest.scenario->loads[index];
            const Breakdown& spent =
                (goal.metric <= Metric::P50 ? report.loads[index].meanBreakdown : report.loads[index].slowBreakdown);
            const Nanos work = spent[Cause::Io] + spent[Cause::Computing];
            const bool applies = goal.appliesTo(load.name);
            if (applies && isLatency(goal.metric) && toMillis(work) > goal.limit) {
                sentences.push_back(fmt::format("The work itself is in the way: {} of {} need {} for I/O and "
                                                "computing, without any waiting.",
                                                goal.metric <= Metric::P50 ? "requests" : "the slowest requests",
                                                load.name, formatDuration(work)));
            } else if (applies && goal.metric == Metric::Throughput && report.loads[index].throughput < goal.limit) {
                sentences.push_back(fmt::format("The load is in the way: the {} of {} ask{} for no more.",
                                                load.isOpen() ? "rate" : counted(load.users, "user"), load.name,
                                                load.isOpen() || load.users == 1 ? "s" : ""));
            }
        }
    }
    return sentences;
}

/// The pool whose size changes along the curve.
int poolVariedBy(const Sweep& curve, const Scenario& chosen) {
    for (const TrialResult& result : curve.results) {
        for (int pool = 0; result.ran() && pool < std::ssize(chosen.pools); ++pool) {
            const std::vector<Pool>& pools = result.scenario->pools;
            if (pools.size() == chosen.pools.size() && result.scenario->cpus == chosen.cpus &&
                (pools[pool].core != chosen.pools[pool].core || pools[pool].max != chosen.pools[pool].max)) {
                return pool;
            }
        }
    }
    return kNone;
}

/// The most tasks that a pool would run at once if none ever had to wait.
int demandOn(Scenario scenario, int pool, const TrialOptions& options) {
    scenario.pools[pool] = {.name = scenario.pools[pool].name, .core = 0, .max = kLargestTunedPool, .queue = 0};
    int most = 0;
    for (int left = options.seedsFor(scenario); left > 0; --left, ++scenario.seed) {
        most = std::max(most, simulate(scenario, {.control = options.control}).pools[pool].largestSize);
    }
    return most;
}

} // namespace

Axis sizesOfPool(const ScenarioFile& file, const Overlay& base, const std::string& pool, const TrialOptions& options) {
    const Scenario scenario = file.build(base);
    std::vector<std::string_view> names;
    std::ranges::transform(scenario.pools, std::back_inserter(names), &Pool::name);
    const auto found = std::ranges::find(names, pool);
    if (found == names.end()) {
        throw InputError(fmt::format("There is no pool named {}.{}", inQuotes(pool), suggestion(pool, names)));
    }
    const int demand = demandOn(scenario, static_cast<int>(found - names.begin()), options);
    return {formatPath({"pools", pool, "core"}),
            parseValues(fmt::format("1..{}", std::min(kLargestTunedPool, demand + demand / 8 + 2))),
            formatPath({"pools", pool, "max"}), "threads of " + pool};
}

Tuning tune(const ScenarioFile& file, const Overlay& base, Axis axis, std::vector<Goal> goals,
            const TrialOptions& options) {
    sortBySize(axis, file.build({.variant = base.variant}).cpus);
    Tuning tuning{std::move(goals),
                  fmt::format("{} from {} to {}", axis.path, axis.values.front(), axis.values.back())};
    const std::vector<Trial> trials = planSweep(file, base, {axis}).trials;
    const std::vector<Attempt> attempts = attemptEach(trials, tuning.goals, options);
    if (options.isCancelled()) {
        return tuning;
    }

    const int best = bestOf(attempts);
    const std::set<int> around = indicesAround(best, static_cast<int>(trials.size()));
    Axis shown{axis.path, {}, axis.twin, axis.label};
    std::ranges::for_each(around, [&](int index) { shown.values.push_back(axis.values[index]); });
    Sweep curve = planSweep(file, base, {shown});
    curve.results = runTrials(curve.trials, options);
    if (options.isCancelled()) {
        return tuning;
    }
    tuning.curve = std::move(curve);
    tuning.best = static_cast<int>(std::distance(around.begin(), around.find(best)));
    tuning.isMet = attempts[best].state == Attempt::State::Met;
    const TrialResult& chosen = tuning.curve.results[tuning.best];
    if (!chosen.ran()) {
        throw InputError(chosen.error);
    }
    if (!tuning.isMet) {
        tuning.obstacles = obstaclesOf(tuning.goals, chosen);
    }
    if (const int pool = poolVariedBy(tuning.curve, *chosen.scenario); pool != kNone) {
        tuning.textbook = textbookSizes(*chosen.scenario, chosen.reports.front(), pool);
    }
    return tuning;
}

std::string answerOf(const Tuning& tuning) {
    if (tuning.best == kNone) {
        return "The search was stopped.";
    }
    const Axis& axis = tuning.curve.axes.front();
    if (!tuning.isMet) {
        return fmt::format("No value of {} meets the goals. The closest is {}.", tuning.tried,
                           axis.values[tuning.best]);
    }
    const std::size_t seeds = tuning.curve.results[tuning.best].reports.size();
    return fmt::format("{}{} = {} is the smallest that meets the goals{}.", axis.path,
                       axis.twin.empty() ? "" : " = " + parsePath(axis.twin).back(), axis.values[tuning.best],
                       seeds > 1 ? fmt::format(" on all {} seeds", seeds) : "");
}

std::vector<Table> tuningTables(const Tuning& tuning) {
    Table answer{.title = "Answer", .notes = {answerOf(tuning)}};
    answer.notes.append_range(tuning.obstacles);
    if (tuning.best == kNone) {
        return {answer};
    }
    std::vector<LabelledResult> rows;
    for (std::size_t index = 0; index < tuning.curve.results.size(); ++index) {
        const TrialResult& result = tuning.curve.results[index];
        const bool met = result.ran() && std::ranges::all_of(result.reports, [&](const Report& report) {
                             return judge(tuning.goals, *result.scenario, report).isMet();
                         });
        rows.push_back({{tuning.curve.axes.front().values[index], met ? "met" : "missed"}, &result});
    }
    Table textbook{"Textbook sizes", {"rule", "from", "threads"}, {}, 2};
    for (const TextbookSize& size : tuning.textbook) {
        textbook.rows.push_back({size.rule, size.basis, size.threads > 0 ? formatCount(size.threads) : "no limit"});
    }
    return {answer, figuresTable("Around it", {tuning.curve.axes.front().path, "goals"}, rows), textbook};
}

std::string tuningJson(const Tuning& tuning) {
    JsonWriter json;
    const auto writeBest = [&] {
        json.key("set").object([&] { writeSetting(json, tuning.curve.axes.front(), tuning.best); });
        writeResult(json, tuning.curve.results[tuning.best]);
    };
    json.object([&] {
        json.field("met", tuning.isMet);
        if (tuning.isMet) {
            writeBest();
        } else {
            json.key("set").literal("null");
            json.key("report").literal("null");
        }
        if (!tuning.isMet && tuning.best != kNone) {
            json.key("closest").object(writeBest);
            json.key("obstacles").array([&] {
                std::ranges::for_each(tuning.obstacles, [&](const std::string& text) { json.value(text); });
            });
        }
        json.key("textbook").object([&] {
            for (const TextbookSize& size : tuning.textbook) {
                json.key(size.rule).literal(size.threads > 0 ? std::to_string(size.threads) : "null");
            }
        });
    });
    return json.text();
}

} // namespace poolscope
