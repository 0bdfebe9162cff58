// Findings on requests of which a few take far longer than the rest, without waiting their turn for anything.
#include "engine/analysis/findings/inquiry.h"
#include "engine/base/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope::findings {
namespace {

Nanos tailOf(const Summary& times) {
    return times.p99 - times.p50;
}

/// Of the tasks that have much of a load entry's tail and take time themselves, the quickest: the others wait for it.
int sourceOfTail(const Inquiry& inquiry, int load) {
    const auto timesOf = [&](int task) -> const Summary& { return inquiry.report.tasks[task].runTime; };
    int source = kNone;
    for (const int task : inquiry.loadReach[load].tasks) {
        const Steps& steps = inquiry.scenario.tasks[task].steps;
        if (2 * tailOf(timesOf(task)) >= tailOf(inquiry.report.loads[load].latency) &&
            meanTimeOf(steps, Verb::Io) + meanTimeOf(steps, Verb::Cpu) > 0 &&
            (source == kNone || timesOf(task).mean < timesOf(source).mean)) {
            source = task;
        }
    }
    return source == kNone ? inquiry.scenario.loads[load].task : source;
}

} // namespace

void findLongTails(Inquiry& inquiry) {
    for (int load = 0; load < inquiry.loadCount; ++load) {
        const LoadReport& figures = inquiry.report.loads[load];
        const Breakdown& slow = figures.slowBreakdown;
        if (figures.latency.count < kFewestForATail || figures.latency.p99 / 10 <= figures.latency.p50 ||
            slow[Cause::Io] + slow[Cause::Computing] < slow.total() / 4 * 3) {
            continue;
        }
        const int task = sourceOfTail(inquiry, load);
        const std::string name = inquiry.scenario.fullName(task);
        const Summary& times = inquiry.report.tasks[task].runTime;
        const Cause cause = slow[Cause::Io] >= slow[Cause::Computing] ? Cause::Io : Cause::Computing;
        if (!inquiry.has("long-tail", name)) {
            inquiry.add(
                12,
                {"long-tail", name, fmt::format("The slow requests come from {}", name),
                 fmt::format("It takes {} at the median, but {} at p99. That is its own {}, and no queue, so "
                             "more threads would not shorten it.{}",
                             formatDuration(times.p50), formatDuration(times.p99), nameOf(cause),
                             cause == Cause::Io ? " A timeout with a fallback or a second attempt could." : "")},
                inquiry.evidence.loads[load].worstAt[static_cast<int>(cause)]);
        }
    }
}

} // namespace poolscope::findings
