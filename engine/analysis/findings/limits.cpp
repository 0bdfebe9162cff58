// Findings on what requests wait for: a pool's threads, permits, a batcher or the processors.
#include "engine/analysis/findings/inquiry.h"
#include "engine/base/wording.h"
#include "engine/graphs/work_span.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace poolscope::findings {
namespace {

/// A fifth, with room for rounding.
constexpr double kMuchOfTheTime = 0.195;

/// How much of someone's time goes on waiting because of one limit.
struct Blame {
    double share = 0;
    int load = kNone;   ///< kNone for tasks that no request waits for.
    int behind = kNone; ///< A pool in whose queue some of that time is spent, though it is not the limit.
    bool isEstimate = false;
    bool inTail = false;  ///< Only the slowest 5% of the requests wait so.
    bool refuses = false; ///< The share is one of tasks refused, and not of time.
    Exhibit exhibit;
};

using Blames = std::map<Limit, Blame>;

double meanWaitFor(const Inquiry& inquiry, Limit limit) {
    switch (limit.kind) {
    case Limit::Kind::Pool: return inquiry.report.pools[limit.index].queueTime.mean;
    case Limit::Kind::Resource: return inquiry.report.resources[limit.index].waitTime.mean;
    default:
        return shareOf(inquiry.evidence.batchers[limit.index].itemWait,
                       static_cast<double>(inquiry.report.batchers[limit.index].items));
    }
}

/// Nodes may queue and yet cost nothing, if the graph still takes no longer than its longest path.
bool isAtCriticalPath(const Inquiry& inquiry, int load) {
    const LoadReport& figures = inquiry.report.loads[load];
    return std::ranges::any_of(inquiry.scenario.tasks[inquiry.scenario.loads[load].task].steps, [&](const Step& step) {
        if (step.verb != Verb::Graph || figures.failed > 0) {
            return false;
        }
        const WorkSpan shape = workAndSpan(inquiry.scenario, step.target);
        return !shape.estimated && figures.latency.mean <= 1.1 * shape.span;
    });
}

/// A request's time is known by cause. Where several things share a cause, it is split by their mean waits.
Blames blamesOfLoad(const Inquiry& inquiry, int load, bool inTail) {
    const Breakdown& slow = inquiry.report.loads[load].slowBreakdown;
    Blames blames;
    const auto charge = [&](Limit limit, Cause cause, double part) -> Blame& {
        Blame& blame = blames[limit];
        const double share =
            part * (inTail ? shareOf(static_cast<double>(slow[cause]), static_cast<double>(slow.total()))
                           : shareOf(inquiry.spent(load, cause), inquiry.spent(load)));
        if (share > blame.share) {
            blame.exhibit = inquiry.evidence.loads[load].worstAt[static_cast<int>(cause)];
        }
        blame.share += share;
        blame.load = load;
        blame.inTail = inTail;
        blame.isEstimate |= share > 0 && part < 0.99;
        return blame;
    };
    const auto split = [&](Cause cause, Limit::Kind kind, const std::set<int>& things) {
        // Waits that were all given up leave no mean, but they do leave a queue.
        const auto weightOf = [&](int index) {
            const bool hadQueue = inquiry.history.peak(inquiry.queueOf({kind, index})) > 0;
            return meanWaitFor(inquiry, {kind, index}) + (hadQueue ? 1 : 0);
        };
        double weights = 0;
        std::ranges::for_each(things, [&](int index) { weights += weightOf(index); });
        for (const int index : things) {
            const Limit limit = kind == Limit::Kind::Pool ? inquiry.limitOf(index) : Limit{kind, index};
            const double part = shareOf(weightOf(index), weights);
            if (Blame& blame = charge(limit, cause, part); limit != Limit{kind, index} && part > 0) {
                blame.behind = index;
            }
        }
    };
    const Reach& reach = inquiry.loadReach[load];
    if (!isAtCriticalPath(inquiry, load)) {
        split(Cause::Queued, Limit::Kind::Pool, reach.pools);
    }
    split(Cause::Permit, Limit::Kind::Resource, reach.resources);
    split(Cause::Batch, Limit::Kind::Batcher, reach.batchers);
    if (inquiry.history.peak(inquiry.queueOf({Limit::Kind::Processors})) > inquiry.cpus) {
        charge({Limit::Kind::Processors}, Cause::Processor, 1);
    }
    return blames;
}

/// What shows in no request's time: a backlog that nobody waits for, one that never ended, and tasks turned away.
Blame blameOfPool(const Inquiry& inquiry, int pool) {
    const PoolReport& figures = inquiry.report.pools[pool];
    const bool isLimit = inquiry.limitOf(pool) == Limit{Limit::Kind::Pool, pool};

    Blame blame{.behind = isLimit ? kNone : pool};
    const bool queuesLong = static_cast<double>(figures.queueTime.max) >= inquiry.span() / 4;
    if ((!inquiry.awaitedPools.contains(pool) && queuesLong) ||
        inquiry.has("overload", inquiry.scenario.pools[pool].name)) {
        blame.share = shareOf(figures.meanQueue, figures.meanQueue + figures.meanBusy);
    }
    const double refused = shareOf(static_cast<double>(figures.rejected - inquiry.evidence.pools[pool].afterShutdown),
                                   static_cast<double>(figures.submitted));
    if (!isLimit && blame.share < kMuchOfTheTime && refused >= 0.01) {
        blame = {.share = kMuchOfTheTime,
                 .behind = pool,
                 .refuses = true,
                 .exhibit = inquiry.evidence.pools[pool].firstRefusal};
    }
    return blame;
}

/// "Requests spend 80% of their time waiting for `what`."
std::string costOf(const Inquiry& inquiry, const Blame& blame, const std::string& what) {
    const std::string behind = blame.behind == kNone ? "" : inquiry.scenario.pools[blame.behind].name;
    if (blame.refuses) {
        return fmt::format("Pool {} is full because its tasks need {}.", behind, what);
    }
    return fmt::format("{}{} spend {}{} of their time waiting for {}{}.",
                       blame.load == kNone ? "Tasks" : inquiry.requestsOf(blame.load),
                       blame.inTail ? " are mostly quick, but the slowest 5%" : "", blame.isEstimate ? "about " : "",
                       formatPercent(blame.share), what,
                       behind.empty() ? "" : fmt::format(", or queued in pool {} behind tasks that need one", behind));
}

void blamePool(Inquiry& inquiry, int index, const Blame& blame, double weight) {
    const Pool& pool = inquiry.scenario.pools[index];
    const PoolReport& figures = inquiry.report.pools[index];
    // On real threads, starting a task takes a moment even if nothing is in its way.
    if (figures.longestQueue == 0 && figures.rejected == 0) {
        return;
    }
    const bool computes = reachOf(inquiry.scenario, inquiry.poolTasks[index], Follow::Calls).computes;
    std::string text = fmt::format(
        "{} {} for its {}. {}, so more threads would help.", costOf(inquiry, blame, "a thread of " + pool.name),
        figures.longestQueue > 0 ? fmt::format("Up to {} queued", counted(figures.longestQueue, "task"))
                                 : "Submitters lined up",
        counted(figures.largestSize, "thread"),
        computes ? fmt::format("The processors were only {} busy", formatPercent(inquiry.report.cpuUtilisation))
                 : "Its tasks wait and use no CPU");
    if (!pool.threadsFirst && pool.queue > 0 && figures.largestSize > std::max(pool.core, 1) &&
        figures.largestSize < pool.max) {
        text += fmt::format(" Raise core: it grows past {} only while its queue is full.", formatCount(pool.core));
    }
    inquiry.add(weight,
                {"queueing", pool.name,
                 fmt::format("Pool {} is too small{}", pool.name, blame.inTail ? " at times" : ""), text},
                blame.exhibit);
    if (blame.load != kNone) {
        findHog(inquiry, index, blame.load, weight + 0.02, blame.exhibit);
    }

    if (figures.largestSize < pool.max && figures.longestQueue < pool.queue) {
        inquiry.add(weight + 0.01,
                    {"max-never-reached", pool.name, fmt::format("Pool {} never grows to its max", pool.name),
                     fmt::format("Tasks queued for {} on average while it stayed at {}, below its max{}. It only grows "
                                 "once its queue is full, and {}. Raise core, or shorten the queue.",
                                 spell(figures.queueTime.mean), counted(figures.largestSize, "thread"),
                                 pool.max == kUnbounded ? "" : " of " + formatCount(pool.max),
                                 pool.queue == kUnbounded
                                     ? "an unbounded queue never is"
                                     : fmt::format("that held at most {} of {}", formatCount(figures.longestQueue),
                                                   formatCount(pool.queue)))},
                    blame.exhibit);
    }
}

/// A limit can be met in bursts alone.
std::string howBusy(double utilisation) {
    return utilisation >= 0.8
               ? formatPercent(utilisation) + " of the time"
               : fmt::format("whenever that happened, though only {} of the time overall", formatPercent(utilisation));
}

void blameLimit(Inquiry& inquiry, Limit limit, const Blame& blame) {
    // The cause of a backlog comes before the backlog, if more threads would not clear it.
    const bool causesBacklog =
        blame.behind != kNone && inquiry.has("overload", inquiry.scenario.pools[blame.behind].name);
    const double weight = causesBacklog ? 71 : blame.inTail ? 24 : 30 + 30 * blame.share;
    const std::string name = inquiry.subjectOf(limit);
    if (inquiry.has("deadlock", name) || inquiry.has("dropped-future", name)) {
        return;
    }
    if (limit.kind == Limit::Kind::Pool) {
        blamePool(inquiry, limit.index, blame, weight);
    } else if (limit.kind == Limit::Kind::Resource) {
        const int permits = inquiry.scenario.resources[limit.index].permits;
        inquiry.add(
            weight,
            {"resource-bound", name, fmt::format("Resource {} is the limit", name),
             fmt::format("{} Its {} {} taken {}.{} More threads alone would not help: they would wait too.",
                         costOf(inquiry, blame, "a permit of " + name), counted(permits, "permit"),
                         permits == 1 ? "was" : "were", howBusy(inquiry.report.resources[limit.index].utilisation),
                         mainHolderOf(inquiry, limit.index))},
            blame.exhibit);
    } else if (limit.kind == Limit::Kind::Processors) {
        inquiry.add(weight,
                    {"cpu-bound", name, "The processors are the limit",
                     fmt::format("{} The {} {} busy {}. More threads would not help: they would share the same ones.",
                                 costOf(inquiry, blame, "a processor"), counted(inquiry.cpus, "processor"),
                                 inquiry.cpus == 1 ? "was" : "were", howBusy(inquiry.report.cpuUtilisation))},
                    blame.exhibit);
    } else if (const Batcher& batcher = inquiry.scenario.batchers[limit.index];
               inquiry.report.batchers[limit.index].batches > 1 &&
               static_cast<double>(inquiry.report.batchers[limit.index].items) >=
                   0.9 * std::min(batcher.limit, batcher.queue) *
                       static_cast<double>(inquiry.report.batchers[limit.index].batches)) {
        inquiry.add(weight,
                    {"batcher-bound", name, fmt::format("Batcher {} is the limit", name),
                     fmt::format("{} It makes one call at a time, and its batches are full at {}.",
                                 costOf(inquiry, blame, "a batch of " + name),
                                 counted(std::min(batcher.limit, batcher.queue), "item"))},
                    blame.exhibit);
    }
}

} // namespace

void findLimits(Inquiry& inquiry) {
    Blames worst;
    for (int load = 0; load < inquiry.loadCount; ++load) {
        for (const auto& [limit, blame] : blamesOfLoad(inquiry, load, false)) {
            worst[limit] = blame.share > worst[limit].share ? blame : worst[limit];
        }
    }
    for (int pool = 0; pool < inquiry.poolCount; ++pool) {
        if (Blame& known = worst[inquiry.limitOf(pool)]; known.share < kMuchOfTheTime) {
            known = blameOfPool(inquiry, pool);
        }
    }
    for (int load = 0; load < inquiry.loadCount; ++load) {
        const LoadReport& figures = inquiry.report.loads[load];
        if (figures.latency.count < kFewestForATail || figures.slowBreakdown.total() / 2 < figures.latency.p50) {
            continue;
        }
        for (const auto& [limit, blame] : blamesOfLoad(inquiry, load, true)) {
            if (blame.share >= 2 * kMuchOfTheTime && worst[limit].share < kMuchOfTheTime) {
                worst[limit] = blame;
            }
        }
    }
    for (const auto& [limit, blame] : worst) {
        if (blame.share >= kMuchOfTheTime) {
            blameLimit(inquiry, limit, blame);
        }
    }
}

} // namespace poolscope::findings
