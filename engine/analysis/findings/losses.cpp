// Findings on work that is stuck, refused, thrown away or failed.
#include "engine/analysis/findings/inquiry.h"
#include "engine/base/wording.h"
#include "engine/scenario/values.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope::findings {
namespace {

std::string outOf(std::int64_t part, std::int64_t whole, std::string_view noun) {
    return fmt::format("{} of {} ({})", formatCount(part), counted(whole, noun),
                       formatPercent(shareOf(static_cast<double>(part), static_cast<double>(whole))));
}

/// A user who is refused and does not pause comes straight back, and is refused again.
std::string inflationOf(const Inquiry& inquiry, std::set<int> Reach::* things, int index, std::int64_t refused) {
    for (int load = 0; load < inquiry.loadCount; ++load) {
        const Load& spec = inquiry.scenario.loads[load];
        const std::int64_t instant = inquiry.evidence.loads[load].instantFailures;
        const bool pauses = spec.pace > 0 || meanOf(spec.think) > 10.0 * kMillisecond;
        if (!spec.isOpen() && !pauses && instant > spec.users && instant >= refused / 2 &&
            (reachOf(inquiry.scenario, spec, Follow::Everything).*things).contains(index)) {
            return fmt::format(" Users who retry at once inflate this count: the {} of {} failed {} that way.",
                               counted(spec.users, "user"), spec.name, counted(instant, "time"));
        }
    }
    return {};
}

std::string fullnessOf(const Pool& pool) {
    return fmt::format("its {} {} busy and {}", counted(pool.max, "thread"), pool.max == 1 ? "was" : "were",
                       pool.queue == 0 ? "it has no queue"
                                       : fmt::format("its queue of {} was full", formatCount(pool.queue)));
}

void findRefusalsOfPool(Inquiry& inquiry, int index) {
    const Pool& pool = inquiry.scenario.pools[index];
    const PoolReport& figures = inquiry.report.pools[index];
    const Evidence::OfQueue& seen = inquiry.evidence.pools[index];
    const std::int64_t whenFull = figures.rejected - seen.afterShutdown;
    const double share = shareOf(static_cast<double>(figures.rejected), static_cast<double>(figures.submitted));
    const std::string tasks = outOf(whenFull, figures.submitted, "task");
    std::string refusals;
    if (whenFull > 0 && pool.reject == Reject::CallerRuns) {
        inquiry.add(std::min(68.0, 35 + 80 * share),
                    {"caller-runs", pool.name, fmt::format("Pool {} hands tasks back to their submitters", pool.name),
                     fmt::format("{} ran on the thread that submitted them, because {}. That held up submitters for {} "
                                 "in all, in which they could submit nothing else.",
                                 tasks, fullnessOf(pool), spell(seen.callerTime))},
                    seen.firstRefusal);
    } else if (whenFull > 0 && pool.reject == Reject::Block) {
        inquiry.add(25 + 20 * share,
                    {"blocked-submitters", pool.name, fmt::format("Pool {} makes its submitters wait", pool.name),
                     fmt::format("{} had to wait for room, because {}.", tasks, fullnessOf(pool))},
                    seen.firstRefusal);
    } else if (whenFull > 0) {
        refusals = fmt::format("It {} {}, because {}.{}", pool.reject == Reject::Abort ? "refused" : "silently dropped",
                               tasks, fullnessOf(pool), inflationOf(inquiry, &Reach::pools, index, whenFull));
    }
    if (seen.afterShutdown > 0) {
        refusals += fmt::format("{}It refused {} that came after its shutdown.", refusals.empty() ? "" : " ",
                                outOf(seen.afterShutdown, figures.submitted, "task"));
    }
    if (!refusals.empty()) {
        inquiry.add(std::min(69.0, 40 + 200 * share),
                    {"rejections", pool.name, fmt::format("Pool {} turns tasks away", pool.name), refusals},
                    seen.firstRefusal);
    }
}

/// The likeliest reason why requests failed or fell back, as a sentence.
std::string troubleOf(const Inquiry& inquiry, int load) {
    const Scenario& scenario = inquiry.scenario;
    const Reach& reach = inquiry.loadReach[load];
    std::string reason;
    std::int64_t most = 0;
    const auto consider = [&](std::int64_t count, const std::string& what) {
        if (count > most) {
            most = count;
            reason = fmt::format(" {} {}.", what, counted(count, "time"));
        }
    };
    for (std::size_t future = 0; future < scenario.futures.size(); ++future) {
        if (inquiry.report.waits[future].timeouts > 0 && reach.tasks.contains(scenario.futures[future].task)) {
            consider(inquiry.report.waits[future].timeouts,
                     fmt::format("The wait for {} timed out", scenario.futures[future].name));
        }
    }
    for (const int resource : reach.resources) {
        consider(inquiry.report.resources[resource].timeouts,
                 fmt::format("The wait for a permit of {} timed out", scenario.resources[resource].name));
    }
    for (const int task : reach.tasks) {
        if (task != scenario.loads[load].task) {
            consider(inquiry.report.tasks[task].failed, fmt::format("Task {} failed", scenario.fullName(task)));
        }
    }
    if (const Nanos timeout = scenario.loads[load].timeout; inquiry.report.loads[load].failedLatency.p50 >= timeout) {
        return fmt::format(" Most ran into the load's timeout of {}.", formatDuration(timeout));
    }
    return reason;
}

} // namespace

void findBlockages(Inquiry& inquiry) {
    if (inquiry.report.outcome == RunOutcome::Stuck && inquiry.report.blockages.empty()) {
        const Nanos end = inquiry.report.elapsed;
        inquiry.add(
            100,
            {"deadlock", inquiry.scenario.loads.front().name, "The run is stuck",
             fmt::format("From {} on, threads wait for something that can no longer happen.", formatDuration(end))},
            {kNoId, {end, end}});
    }
    for (const Blockage& blockage : inquiry.report.blockages) {
        const bool isDeadlock = blockage.kind == Blockage::Kind::Deadlock;
        inquiry.add(blockage.brokenByTimeout ? 90 : 100,
                    {isDeadlock ? "deadlock" : "dropped-future", blockage.subject,
                     isDeadlock ? "Deadlock on " + blockage.subject
                                : fmt::format("A task that {} dropped is still waited for", blockage.subject),
                     fmt::format("At {}, {}{}", formatDuration(blockage.time), blockage.text,
                                 blockage.brokenByTimeout ? " Only a timeout ended the wait." : "")},
                    {blockage.request, {blockage.time, blockage.time}});
    }
}

void findRefusals(Inquiry& inquiry) {
    for (int pool = 0; pool < inquiry.poolCount; ++pool) {
        findRefusalsOfPool(inquiry, pool);
    }
    for (int index = 0; index < std::ssize(inquiry.scenario.batchers); ++index) {
        const Batcher& batcher = inquiry.scenario.batchers[index];
        if (const BatcherReport& figures = inquiry.report.batchers[index]; figures.rejected > 0) {
            inquiry.add(65,
                        {"rejections", batcher.name, fmt::format("Batcher {} turns items away", batcher.name),
                         fmt::format("It refused {}, because its queue of {} was full.{}",
                                     outOf(figures.rejected, figures.rejected + figures.items, "item"),
                                     formatCount(batcher.queue),
                                     inflationOf(inquiry, &Reach::batchers, index, figures.rejected))},
                        inquiry.evidence.batchers[index].firstRefusal);
        }
    }
}

void findWaste(Inquiry& inquiry) {
    const std::vector<Evidence::Waste>& waste = inquiry.evidence.waste;
    Evidence::Waste total;
    for (const Evidence::Waste& ofTask : waste) {
        total.runs += ofTask.runs;
        total.time += ofTask.time;
    }
    double busy = 0;
    for (const PoolReport& pool : inquiry.report.pools) {
        busy += pool.meanBusy * inquiry.span();
    }
    const double share = std::min(1.0, shareOf(total.time, busy));
    if (share < 0.05) {
        return;
    }
    const auto worst = std::ranges::max_element(waste, {}, &Evidence::Waste::time);
    const std::string name = inquiry.scenario.fullName(static_cast<int>(worst - waste.begin()));
    inquiry.add(25 + 25 * share,
                {"wasted-work", name, "Work goes on that nobody waits for",
                 fmt::format("{} of {}{} went on after whoever wanted the result had given up. That took {} of thread "
                             "time, {} of all that the pools did. Giving up on a task does not stop it.",
                             counted(total.runs, "run"), name, worst->runs < total.runs ? " and other tasks" : "",
                             spell(total.time), formatPercent(share))},
                worst->first);
}

void findFailures(Inquiry& inquiry) {
    if (inquiry.has("rejections") || inquiry.has("retry-storm") || !inquiry.report.blockages.empty()) {
        return;
    }
    for (int load = 0; load < inquiry.loadCount; ++load) {
        const LoadReport& figures = inquiry.report.loads[load];
        const std::int64_t troubled = std::max(figures.failed, figures.degraded);
        if (troubled == 0 || troubled * 1000 < figures.requests) {
            continue;
        }
        const bool failed = troubled == figures.failed;
        inquiry.add(20,
                    {"failures", inquiry.scenario.loads[load].name,
                     inquiry.requestsOf(load) + (failed ? " fail" : " fall back"),
                     fmt::format("{} {}.{}", outOf(troubled, figures.requests, "request"),
                                 failed ? "failed" : "succeeded only in part", troubleOf(inquiry, load))},
                    inquiry.evidence.loads[load].firstTrouble);
    }
}

} // namespace poolscope::findings
