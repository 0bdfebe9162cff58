// Findings on how the work is arranged: calls in turn, fan-outs, batches, and calls that nothing limits.
#include "engine/analysis/findings/inquiry.h"
#include "engine/base/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

namespace poolscope::findings {
namespace {

/// What one pass through a task's steps waits for.
class Outline {
public:
    Outline(const Inquiry& inquiry, int task) : inquiry_(inquiry) { walk(inquiry.scenario.tasks[task].steps, 1); }

    double calls = 0; ///< Those that it waits for one at a time.
    double callTime = 0;
    double longestCall = 0;
    std::vector<std::set<int>> fanOuts;

private:
    void walk(const Steps& steps, double times) {
        for (const Step& step : steps) {
            if (step.verb == Verb::Call) {
                std::ranges::for_each(step.tasks, [&](int task) { addCall(task, times * step.count); });
            } else if (step.verb == Verb::Submit) {
                for (std::size_t index = 0; index < step.tasks.size(); ++index) {
                    pending_.emplace_back(step.tasks[index], step.futures[index], step.count);
                }
            } else if (step.verb == Verb::Get || step.verb == Verb::GetFirst) {
                take(step, times);
            } else if (step.verb == Verb::Graph) {
                addSiblings(inquiry_.scenario.graphs[step.target]);
            }
            const std::size_t before = pending_.size();
            const int rounds = step.verb == Verb::Repeat ? step.count : 1;
            walk(step.body, times * rounds);
            for (std::size_t index = before; index < pending_.size(); ++index) {
                pending_[index].count *= rounds;
            }
        }
    }

    void addCall(int task, double times) {
        if (const double time = inquiry_.report.tasks[task].runTime.mean; time > 0) {
            calls += times;
            callTime += times * time;
            longestCall = std::max(longestCall, time);
        }
    }

    void take(const Step& step, double times) {
        if (step.verb == Verb::Get && pending_.size() == 1 && pending_.front().count == 1 && !overlapped_) {
            addCall(pending_.front().task, times);
        } else if (step.verb == Verb::Get && !overlapped_) {
            std::set<int>& tasks = fanOuts.emplace_back();
            std::ranges::for_each(pending_, [&](const Pending& pending) { tasks.insert(pending.task); });
        }
        std::erase_if(pending_, [&](const Pending& pending) {
            return step.futures.empty() || std::ranges::contains(step.futures, pending.future);
        });
        overlapped_ = !pending_.empty();
    }

    void addSiblings(const Graph& graph) {
        std::map<std::vector<int>, std::set<int>> byParents;
        for (const Node& node : graph.nodes) {
            if (std::ranges::all_of(node.children, [&](int child) { return graph.nodes[child].any.empty(); })) {
                byParents[node.needs].insert(node.task);
            }
        }
        std::ranges::for_each(byParents, [&](const auto& siblings) { fanOuts.push_back(siblings.second); });
    }

    struct Pending {
        int task;
        int future;
        double count;

        Pending(int submitted, int name, int times) : task(submitted), future(name), count(times) {}
    };

    const Inquiry& inquiry_;
    std::vector<Pending> pending_;
    bool overlapped_ = false; ///< What is pending ran beside something that was already waited for.
};

void findShapeOf(Inquiry& inquiry, int task, const Exhibit& exhibit) {
    const Outline outline(inquiry, task);
    const std::string name = inquiry.scenario.fullName(task);
    const auto timeOf = [&](int other) { return inquiry.report.tasks[other].runTime.mean; };
    const bool isLimited = inquiry.has("cpu-bound") || inquiry.has("resource-bound");
    const double share = shareOf(outline.callTime, timeOf(task));
    if (outline.longestCall <= 0.75 * outline.callTime && share >= 0.6 && share <= 1.25 && !isLimited &&
        !inquiry.has("serial-calls", name)) {
        inquiry.add(10,
                    {"serial-calls", name, fmt::format("The calls of {} run in turn", name),
                     fmt::format("It waits for {}, one after another, so their times add up to {}. If they do not "
                                 "depend on each other, running them at once would take as long as the slowest: {}.{}",
                                 counted(std::llround(std::min(outline.calls, 1e18)), "call"), spell(outline.callTime),
                                 spell(outline.longestCall),
                                 outline.calls >= 10 ? " So many calls may also fit in one batch." : "")},
                    exhibit);
    }
    for (const std::set<int>& fanOut : outline.fanOuts) {
        std::vector<int> tasks(fanOut.begin(), fanOut.end());
        std::ranges::sort(tasks, std::greater<>(), timeOf);
        if (tasks.size() < 2 || timeOf(tasks[0]) < 1.5 * timeOf(tasks[1])) {
            continue;
        }
        const Task& slow = inquiry.scenario.tasks[tasks[0]];
        const std::string slowest = inquiry.scenario.fullName(tasks[0]);
        if (const double part = shareOf(timeOf(tasks[0]), timeOf(task));
            part >= 0.5 && part <= 1.01 && !inquiry.has("queueing") && !inquiry.has("slowest-task", slowest)) {
            inquiry.add(
                9,
                {"slowest-task", slowest,
                 fmt::format("{} {} decides the time", slow.graph == kNone ? "Task" : "Node", slow.name),
                 fmt::format(
                     "It takes {} of the {} of each run of {}. What runs beside it takes {} at most, so speeding "
                     "that up gains little.",
                     spell(timeOf(tasks[0])), spell(timeOf(task)), name, spell(timeOf(tasks[1])))},
                exhibit);
        }
    }
}

/// The tasks that run, on some thread, while a permit is held.
std::set<int> guardedTasks(const Scenario& scenario) {
    std::vector<int> roots;
    for (const Task& task : scenario.tasks) {
        forEachStep(task.steps, [&](const Step& step) {
            if (step.verb == Verb::Hold) {
                forEachStep(step.body, [&](const Step& inner) { roots.append_range(inner.tasks); });
            }
        });
    }
    return reachOf(scenario, roots, Follow::Waits).tasks;
}

double unguardedIoOf(const Task& task) {
    double time = meanTimeOf(task.steps, Verb::Io);
    forEachStep(task.steps, [&](const Step& step) { time = step.verb == Verb::Hold ? 0 : time; });
    return time;
}

} // namespace

void findShapes(Inquiry& inquiry) {
    std::set<int> seen;
    for (int load = 0; load < inquiry.loadCount; ++load) {
        const Summary& latency = inquiry.report.loads[load].latency;
        for (const int task : inquiry.loadReach[load].tasks) {
            const Summary& runTime = inquiry.report.tasks[task].runTime;
            const bool matters =
                latency.count > 0 && runTime.mean >= latency.mean / 2 && runTime.count * 2 >= latency.count;
            if (matters && seen.insert(task).second) {
                findShapeOf(inquiry, task, inquiry.evidence.loads[load].lastSuccess);
            }
        }
    }
}

void findBatchDelays(Inquiry& inquiry) {
    for (int index = 0; index < std::ssize(inquiry.scenario.batchers); ++index) {
        const Batcher& batcher = inquiry.scenario.batchers[index];
        const auto items = static_cast<double>(inquiry.report.batchers[index].items);
        const double size = shareOf(items, static_cast<double>(inquiry.report.batchers[index].batches));
        const Evidence::OfQueue& seen = inquiry.evidence.batchers[index];
        const double share = shareOf(seen.itemWait, seen.itemTime);
        const int room = std::min(batcher.limit, batcher.queue);
        const bool gainsNothing = size < 1.5 && size <= room / 2.0 && share >= 0.1;
        const bool mostlyWaits = size <= (room == kUnbounded ? 3 : std::min(room / 4.0, 10.0)) && share >= 0.5;
        if (!gainsNothing && !mostlyWaits) {
            continue;
        }
        Exhibit exhibit;
        for (int load = 0; load < inquiry.loadCount && exhibit.isEmpty(); ++load) {
            if (inquiry.loadReach[load].batchers.contains(index)) {
                exhibit = inquiry.evidence.loads[load].worstAt[static_cast<int>(Cause::Batch)];
            }
        }
        inquiry.add(28 + 30 * share,
                    {"batch-delay", batcher.name, fmt::format("Batcher {} waits for little", batcher.name),
                     fmt::format("An item waits {} for its batch, which is {} of its time, and the mean batch then has "
                                 "a size of only {}. At this load, batching saves few calls.",
                                 spell(seen.itemWait / items), formatPercent(share), formatNumber(size))},
                    exhibit);
    }
}

void findUnlimitedIo(Inquiry& inquiry) {
    constexpr double kVeryMany = 100;
    const Scenario& scenario = inquiry.scenario;
    const std::set<int> guarded = guardedTasks(scenario);
    const auto check = [&](const std::string& name, int threadsColumn, const std::vector<int>& roots) {
        const auto threads = static_cast<double>(inquiry.history.peak(threadsColumn));
        if (threads <= kVeryMany) {
            return;
        }
        double io = 0;
        double all = 0;
        for (const int task : reachOf(scenario, roots, Follow::Calls).tasks) {
            const auto runs = static_cast<double>(inquiry.report.tasks[task].runTime.count);
            io += guarded.contains(task) ? 0 : runs * unguardedIoOf(scenario.tasks[task]);
        }
        std::ranges::for_each(roots, [&](int task) { all += inquiry.timeIn(task); });
        if (const double calls = threads * std::min(1.0, shareOf(io, all)); calls > kVeryMany) {
            inquiry.add(5,
                        {"unlimited-io", name, "The other side is taken to have no limit",
                         fmt::format("The threads of {} make up to about {} calls at once, and each is as quick as one "
                                     "alone. A real service or database would slow down or refuse some. To model that, "
                                     "put the calls in a hold of a resource.",
                                     name, formatNumber(calls))},
                        {});
        }
    };
    for (int pool = 0; pool < inquiry.poolCount; ++pool) {
        check(scenario.pools[pool].name, inquiry.evidence.gauge(GaugeKind::PoolBusy, pool), inquiry.poolTasks[pool]);
    }
    for (int load = 0; load < inquiry.loadCount; ++load) {
        if (const Load& spec = scenario.loads[load]; spec.pool == kNone) {
            check(spec.name, inquiry.evidence.underWay(load), {spec.task});
        }
    }
}

} // namespace poolscope::findings
