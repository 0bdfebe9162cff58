// Findings on pools with threads to spare.
#include "engine/analysis/findings/inquiry.h"
#include "engine/base/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace poolscope::findings {
namespace {

/// The most threads that were of use at once: busy, and not merely lining up for a permit or a processor.
std::int64_t usefulThreads(const Inquiry& inquiry, int pool) {
    const History& history = inquiry.history;
    const int busy = inquiry.evidence.gauge(GaugeKind::PoolBusy, pool);
    const Reach reach = reachOf(inquiry.scenario, inquiry.poolTasks[pool], Follow::Calls);
    std::int64_t useful = history.peak(busy);
    const auto discount = [&](Limit limit, int capacity, int notWaiting) {
        double working = 0;
        int crowded = 0;
        for (int snapshot = 0; snapshot < history.size(); ++snapshot) {
            const std::int64_t waiting = history.at(snapshot, inquiry.queueOf(limit)) - notWaiting;
            // With more waiting than the pool has at work, they are someone else's threads.
            if (waiting > 0 && waiting < history.at(snapshot, busy)) {
                working += static_cast<double>(history.at(snapshot, busy) - waiting);
                ++crowded;
            }
        }
        if (crowded > history.size() * 3 / 4) {
            useful = std::min(useful, std::max<std::int64_t>(capacity, std::llround(working / crowded)));
        }
    };
    for (const int resource : reach.resources) {
        discount({Limit::Kind::Resource, resource}, inquiry.scenario.resources[resource].permits, 0);
    }
    if (reach.computes) {
        discount({Limit::Kind::Processors}, inquiry.cpus, inquiry.cpus);
    }
    return useful;
}

} // namespace

void findOversizedPools(Inquiry& inquiry) {
    constexpr int kFewestSpare = 8;
    for (int pool = 0; pool < inquiry.poolCount; ++pool) {
        const PoolReport& figures = inquiry.report.pools[pool];
        const std::string& name = inquiry.scenario.pools[pool].name;
        if (figures.largestSize <= kFewestSpare || figures.submitted == 0 || figures.rejected > 0 ||
            inquiry.has("overload", name)) {
            continue;
        }
        const std::int64_t useful = usefulThreads(inquiry, pool);
        const std::int64_t busiest = inquiry.history.peak(inquiry.evidence.gauge(GaugeKind::PoolBusy, pool));
        if (2 * useful > figures.largestSize || figures.largestSize - useful < kFewestSpare) {
            continue;
        }
        const std::string why =
            useful == busiest ? fmt::format("never had more than {} at once", counted(busiest, "task"))
                              : fmt::format("only about {} could work at once, while the others waited their turn",
                                            formatCount(useful));
        inquiry.add(8,
                    {"oversized", name, fmt::format("Pool {} is larger than it needs to be", name),
                     fmt::format("It started {}, but {}. At this load, far fewer threads would do as well.",
                                 counted(figures.largestSize, "thread"), why)},
                    {});
    }
}

} // namespace poolscope::findings
