#include "engine/answers/remedies.h"

#include "engine/analysis/findings/findings.h"
#include "engine/analysis/findings/reach.h"
#include "engine/base/wording.h"
#include "engine/scenario/keys.h"
#include "engine/scenario/path.h"
#include "engine/scenario/values.h"
#include "engine/scenario/yaml_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace poolscope {
namespace {

constexpr std::int64_t kLargestSuggested = 2000;

std::string assign(const Path& path, const auto& value) {
    return fmt::format("{}={}", formatPath(path), value);
}

int indexNamed(const auto& things, const std::string& name) {
    const auto found = std::ranges::find_if(things, [&](const auto& thing) { return thing.name == name; });
    return found == things.end() ? kNone : static_cast<int>(found - things.begin());
}

/// Sizes above `size`, to two significant figures.
std::vector<std::int64_t> largerSizes(std::int64_t size, double mostTimes = 32) {
    std::vector<std::int64_t> sizes;
    for (const double factor : {1.5, 2.0, 3.0, 4.0, 5.0, 8.0, 16.0, 32.0}) {
        const double exact = std::ceil(static_cast<double>(size) * factor);
        const double unit = std::pow(10, std::max(0.0, std::floor(std::log10(exact)) - 1));
        const std::int64_t larger = std::llround(std::ceil(exact / unit) * unit);
        if (factor <= mostTimes && larger <= kLargestSuggested && (sizes.empty() || larger > sizes.back())) {
            sizes.push_back(larger);
        }
    }
    return sizes;
}

void forEachStepAt(const Steps& steps, const Path& list, const auto& visit) {
    for (int index = 0; index < std::ssize(steps); ++index) {
        const Step& step = steps[index];
        const Path path = list / index;
        visit(step, path);
        forEachStepAt(step.body, path / (step.verb == Verb::Try ? "try" : "do"), visit);
        forEachStepAt(step.otherwise, path / "else", visit);
        for (int branch = 0; branch < std::ssize(step.branches); ++branch) {
            forEachStepAt(step.branches[branch].steps, path / "choose" / branch / "do", visit);
        }
    }
}

class RemedyFinder {
public:
    RemedyFinder(const Finding& finding, const ScenarioFile& file, const Overlay& overlay, const Scenario& scenario,
                 const Report& report)
        : finding_(finding), kind_(finding.kind), name_(finding.subject), file_(file), overlay_(overlay),
          scenario_(scenario), report_(report) {}

    std::vector<Remedy> remedies() const {
        if (!isAlarm(finding_) && kind_ != "oversized") {
            return {};
        }
        if (kind_ == "cpu-bound") {
            return {moreToShare({"cpus"}, scenario_.cpus, "processor", &Reach::computes)};
        }
        if (kind_ == "wasted-work") {
            return {onSteps("Try cancelling", "cancel", "true", [](const Step& step) {
                return !step.cancel && (step.verb == Verb::Get || step.verb == Verb::GetFirst);
            })};
        }
        if (kind_ == "retry-storm") {
            return {onSteps("Try without retries", "retries", "0",
                            [](const Step& step) { return step.verb == Verb::Try && step.count > 0; })};
        }
        if (kind_ == "shared-pool") {
            return {separatePool()};
        }
        if (kind_ == "failures") {
            return forFailures();
        }
        const int resource = indexNamed(scenario_.resources, name_);
        const int pool = indexNamed(scenario_.pools, name_);
        if (kind_ == "resource-bound") {
            return {moreToShare({"resources", name_}, scenario_.resources[resource].permits, "permit",
                                [&](const Reach& reach) { return reach.resources.contains(resource); })};
        }
        if (kind_ == "deadlock" && pool == kNone && resource != kNone) {
            return {more({"resources", name_}, scenario_.resources[resource].permits, "permit")};
        }
        if (const int batcher = indexNamed(scenario_.batchers, name_); batcher != kNone) {
            return forBatcher(scenario_.batchers[batcher]);
        }
        return pool != kNone ? forPool(pool) : std::vector<Remedy>{};
    }

private:
    static Remedy more(const Path& path, int size, const char* noun) {
        Remedy remedy;
        for (const std::int64_t larger : largerSizes(size)) {
            remedy.push_back({"Try " + counted(larger, noun), {assign(path, larger)}});
        }
        return remedy;
    }

    /// More of what threads share. That is of no use to a pool with fewer threads, so such pools grow with it.
    Remedy moreToShare(const Path& path, int size, const char* noun, const auto& needsIt) const {
        const std::vector<std::vector<int>> tasks = tasksByPool(scenario_);
        std::vector<int> full;
        for (int pool = 0; pool < std::ssize(tasks); ++pool) {
            const PoolReport& figures = report_.pools[pool];
            if (figures.longestQueue + figures.rejected > 0 &&
                std::invoke(needsIt, reachOf(scenario_, tasks[pool], Follow::Waits))) {
                full.push_back(pool);
            }
        }
        Remedy remedy;
        // Unlike threads, connections and processors cannot be had by the dozen.
        for (const std::int64_t larger : largerSizes(size, 4)) {
            Suggestion change{"Try " + counted(larger, noun), {assign(path, larger)}};
            for (const int pool : full) {
                if (report_.pools[pool].largestSize < larger) {
                    std::ranges::move(resized(pool, larger).sets, std::back_inserter(change.sets));
                }
            }
            change.label += change.sets.size() > 1 ? " and threads" : "";
            remedy.push_back(std::move(change));
        }
        return remedy;
    }

    /// More permits, if requests fail for want of one. Where they fall back, the limit is doing what it is for.
    std::vector<Remedy> forFailures() const {
        const int load = indexNamed(scenario_.loads, name_);
        const LoadReport& figures = report_.loads[load];
        for (const int resource : reachOf(scenario_, scenario_.loads[load], Follow::Waits).resources) {
            if (figures.failed >= figures.degraded && 2 * report_.resources[resource].timeouts >= figures.failed) {
                const Resource& scarce = scenario_.resources[resource];
                return {more({"resources", scarce.name}, scarce.permits, "permit")};
            }
        }
        return {};
    }

    /// Sets an option of each step that it applies to.
    std::vector<std::string> setOnSteps(const char* option, const std::string& value, const auto& applies) const {
        std::vector<std::string> sets;
        for (const Task& task : scenario_.tasks) {
            const Path list = task.graph == kNone
                                  ? Path{"tasks", task.name}
                                  : Path{"graphs", scenario_.graphs[task.graph].name, "nodes", task.name, "do"};
            forEachStepAt(task.steps, list, [&](const Step& step, const Path& path) {
                if (applies(step)) {
                    sets.push_back(assign(path / option, value));
                }
            });
        }
        return sets;
    }

    Remedy onSteps(const char* label, const char* option, const char* value, const auto& applies) const {
        const Suggestion change{label, setOnSteps(option, value, applies)};
        return change.sets.empty() ? Remedy{} : Remedy{change};
    }

    /// Moves the slow task to a new pool as large as the old. If it is submitted along with others, moves the load
    /// entries that never run it instead.
    Remedy separatePool() const {
        const int task = indexNamed(scenario_.tasks, name_);
        const std::vector<std::vector<int>> tasks = tasksByPool(scenario_);
        const auto runsIt = [&](const std::vector<int>& some) { return std::ranges::contains(some, task); };
        const auto shared = static_cast<int>(std::ranges::find_if(tasks, runsIt) - tasks.begin());
        if (shared == std::ssize(tasks)) {
            return {};
        }
        const Pool& pool = scenario_.pools[shared];
        const std::string own = pool.name + " 2";
        std::vector<std::string> sets = setOnSteps("pool", yamlScalar(own), [&](const Step& step) {
            return step.verb == Verb::Submit && step.target == shared && step.tasks == std::vector{task};
        });
        const auto moveLoads = [&](const auto& moves) {
            for (const Load& load : scenario_.loads) {
                if (load.pool == shared && moves(load)) {
                    sets.push_back(assign({"load", load.name, "pool"}, yamlScalar(own)));
                }
            }
        };
        moveLoads([&](const Load& load) { return load.task == task; });
        if (sets.empty()) {
            moveLoads([&](const Load& load) { return !reachOf(scenario_, load, Follow::Waits).tasks.contains(task); });
        }
        if (sets.empty() || indexNamed(scenario_.pools, own) != kNone) {
            return {};
        }
        sets.push_back(assign({"pools", own},
                              fmt::format("{{core: {}, queue: {}, reject: {}}}", report_.pools[shared].largestSize,
                                          writeCapacity(pool.queue),
                                          findKey(Section::Pool, "reject")->choices[static_cast<int>(pool.reject)])));
        return {{"Try a separate pool", sets}};
    }

    std::vector<Remedy> forBatcher(const Batcher& batcher) const {
        const Path path{"batchers", name_};
        if (kind_ == "rejections") {
            return {{{"Try waiting for room", {assign(path / "reject", "block")}}}};
        }
        if (kind_ == "batch-delay") {
            const Nanos shorter = std::max<Nanos>(std::max(batcher.every, batcher.linger) / 10, 1);
            return {{{"Try waiting only " + formatDuration(shorter),
                      {assign(path / (batcher.every > 0 ? "every" : "linger"), writeDuration(shorter))}}}};
        }
        if (kind_ != "batcher-bound") {
            return {};
        }
        return {more(path / (batcher.limit <= batcher.queue ? "limit" : "queue"),
                     std::min(batcher.limit, batcher.queue), "item")};
    }

    Suggestion resized(int pool, std::int64_t size) const {
        return {"Try " + counted(size, "thread"),
                resizing(file_, overlay_, scenario_.pools[pool], size, kind_ == "oversized")};
    }

    /// Idle threads cost little, so a pool of them keeps enough for bursts, and its max if it grows threads-first.
    Remedy smallerSizes(int pool) const {
        const PoolReport& figures = report_.pools[pool];
        const bool idles = figures.utilisation < 0.5;
        const double fewest = idles ? figures.meanBusy + 3 * std::sqrt(figures.meanBusy) : 0;
        Remedy sizes;
        for (int size = figures.largestSize * 2 / 3; size > fewest && sizes.size() < 12; size = size * 2 / 3) {
            const bool keepsMax = idles && scenario_.pools[pool].threadsFirst && size < scenario_.pools[pool].core;
            sizes.push_back(
                keepsMax ? Suggestion{"Try " + counted(size, "core thread"), {assign({"pools", name_, "core"}, size)}}
                         : resized(pool, size));
        }
        return sizes;
    }

    bool threadsAreTheLimit() const {
        const auto any = [&](const auto& test) { return std::ranges::any_of(report_.findings, test); };
        return any([&](const Finding& other) { return other.kind == "queueing" && other.subject == name_; }) ||
               !any([](const Finding& other) { return other.kind.ends_with("-bound"); });
    }

    std::vector<Remedy> forPool(int pool) const {
        const int size = std::max(report_.pools[pool].largestSize, 1);
        const Remedy callerRuns{{"Try caller-runs", {assign({"pools", name_, "reject"}, "caller-runs")}}};
        Remedy sizes;
        if (kind_ == "oversized") {
            sizes = smallerSizes(pool);
        } else if (kind_ == "max-never-reached" && scenario_.pools[pool].max <= kLargestSuggested) {
            sizes.push_back(resized(pool, scenario_.pools[pool].max));
        } else if (kind_ != "dropped-future" && threadsAreTheLimit()) {
            // There is no use in more threads than there ever were tasks.
            const std::int64_t tasks =
                size + std::max<std::int64_t>(1, report_.pools[pool].longestQueue + report_.pools[pool].rejected);
            for (const std::int64_t larger : largerSizes(size)) {
                sizes.push_back(resized(pool, std::min(larger, tasks)));
            }
        }
        // Running on the caller's thread is one more way of adding threads.
        const bool refuses = kind_ == "dropped-future" || (kind_ == "rejections" && threadsAreTheLimit());
        return {sizes, refuses ? callerRuns : Remedy{}};
    }

    const Finding& finding_;
    const std::string& kind_;
    const std::string& name_;
    const ScenarioFile& file_;
    const Overlay& overlay_;
    const Scenario& scenario_;
    const Report& report_;
};

} // namespace

std::vector<std::string> resizing(const ScenarioFile& file, Overlay overlay, const Pool& pool, std::int64_t size,
                                  bool atMost) {
    const std::string core = assign({"pools", pool.name, "core"}, size);
    const std::string max = assign({"pools", pool.name, "max"}, size);
    if (pool.threadsFirst && pool.core <= size) {
        return {max};
    }
    overlay.sets.push_back(core);
    try {
        const std::vector<Pool> pools = file.build(overlay).pools;
        const int maxAfter = pools[indexNamed(pools, pool.name)].max;
        return maxAfter > size && atMost ? std::vector{core, max} : std::vector{core};
    } catch (const InputError&) {
        // The new core is above max.
        return {core, max};
    }
}

std::vector<Remedy> remediesFor(const Finding& finding, const ScenarioFile& file, const Overlay& overlay,
                                const Scenario& scenario, const Report& report) {
    return RemedyFinder(finding, file, overlay, scenario, report).remedies();
}

} // namespace poolscope
