#include "engine/analysis/statistics.h"

#include <algorithm>
#include <cmath>

namespace poolscope {
namespace {

double ratio(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

} // namespace

Statistics::Statistics(const Scenario& scenario, TimeRange window, Detail detail, int cpus)
    : scenario_(scenario), window_(window), detail_(detail), cpus_(cpus), layout_(scenario),
      loads_(scenario.loads.size()), queueTimes_(scenario.pools.size()), runTimes_(scenario.tasks.size()),
      futureWaits_(scenario.futures.size()), permitWaits_(scenario.resources.size()),
      integrals_(layout_.gauges().size()) {
    counts_.window = window;
    counts_.loads.resize(scenario.loads.size());
    counts_.pools.resize(scenario.pools.size());
    counts_.tasks.resize(scenario.tasks.size());
    counts_.waits.resize(scenario.futures.size());
    counts_.batchers.resize(scenario.batchers.size());
    counts_.resources.resize(scenario.resources.size());
}

void Statistics::requestClosed(const RequestEvent& event) {
    const Request& request = event.request;
    if (!window_.contains(request.started)) {
        return;
    }
    LoadReport& counts = counts_.loads[request.load];
    LoadTally& tally = loads_[request.load];
    tally.firstStart = std::min(tally.firstStart, request.started);
    if (request.outcome == Outcome::Unfinished) {
        ++counts.unfinished;
        return;
    }
    const Nanos latency = request.ended - request.started;
    tally.lastEnd = request.ended;
    ++counts.requests;
    if (request.outcome != Outcome::Done) {
        ++counts.failed;
        tally.failedLatency.add(latency);
        return;
    }
    counts.degraded += request.degraded ? 1 : 0;
    tally.latency.add(latency);
    if (detail_ >= Detail::Statistics) {
        tally.breakdowns.add(latency, request.breakdown);
    }
}

void Statistics::runClosed(const RunEvent& event) {
    const Run& run = event.run;
    if (run.isTask() && window_.contains(run.started)) {
        TaskReport& counts = counts_.tasks[run.task];
        ++counts.runs;
        if (run.ended != kNever) {
            counts.failed += run.outcome != Outcome::Done ? 1 : 0;
            runTimes_[run.task].add(run.ended - run.started);
        }
        if (run.kind == RunKind::Batch) {
            ++counts_.batchers[run.pool].batches;
        }
    }
    if (run.kind == RunKind::Item) {
        BatcherReport& counts = counts_.batchers[run.pool];
        counts.items += window_.contains(run.started) ? 1 : 0;
        counts.rejected += run.placement == Placement::Aborted && window_.contains(run.submitted) ? 1 : 0;
    } else if (run.pool != kNone && window_.contains(run.submitted)) {
        countJob(run);
    }
}

void Statistics::countJob(const Run& run) {
    PoolReport& counts = counts_.pools[run.pool];
    ++counts.submitted;
    counts.rejected += run.placement >= Placement::Aborted ? 1 : 0;
    if (run.placement == Placement::CallerRan) {
        ++counts.callerRan;
    } else if (run.started != kNever) {
        queueTimes_[run.pool].add(run.started - run.submitted);
    }
}

void Statistics::futureWaited(const WaitEvent& event) {
    if (window_.contains(event.since)) {
        WaitReport& counts = counts_.waits[event.subject];
        counts.began = true;
        counts.timeouts += event.ending == Ending::TimedOut ? 1 : 0;
        if (event.ending != Ending::Open && event.ending != Ending::Interrupted) {
            futureWaits_[event.subject].add(event.until - event.since);
        }
    }
}

void Statistics::permitWaited(const WaitEvent& event) {
    if (window_.contains(event.since)) {
        counts_.resources[event.subject].timeouts += event.ending == Ending::TimedOut ? 1 : 0;
        if (event.ending == Ending::Completed) {
            permitWaits_[event.subject].add(event.until - event.since);
        }
    }
}

void Statistics::levelChanged(const LevelEvent& event) {
    change(integrals_[layout_.indexOf(event.kind, event.subject)], event.time,
           event.kind == GaugeKind::Computing ? std::min(event.value, cpus_) : event.value);
}

void Statistics::marked(const Mark& mark) {
    if (mark.kind == MarkKind::Dropped && window_.contains(mark.time)) {
        ++counts_.pools[mark.value].discarded;
    }
}

void Statistics::change(Integral& integral, Nanos time, int value) const {
    const Nanos inWindow = std::min(time, window_.to) - std::max(integral.since, window_.from);
    // A level that lasts no time, as in a burst of submits, still counts as reached.
    if (inWindow > 0 || window_.contains(integral.since)) {
        integral.area += static_cast<double>(inWindow) * integral.value;
        integral.highest = std::max(integral.highest, integral.value);
    }
    integral.since = time;
    integral.value = value;
}

Statistics::Integral Statistics::integralUpTo(GaugeKind kind, int subject, Nanos end) const {
    Integral integral = integrals_[layout_.indexOf(kind, subject)];
    change(integral, std::max(end, integral.since), 0);
    return integral;
}

void Statistics::finishLoad(LoadReport& report, const LoadTally& tally, Nanos elapsed) const {
    report.latency = tally.latency.summary();
    report.failedLatency = tally.failedLatency.summary();
    const auto successes = static_cast<double>(report.latency.count);
    report.throughput =
        ratio(successes, toSeconds((report.unfinished > 0 ? elapsed : tally.lastEnd) - tally.firstStart));
    report.meanBreakdown = tally.breakdowns.meanOfSlowest(successes);
    report.slowBreakdown = tally.breakdowns.meanOfSlowest(std::ceil(successes / 20));
}

Report Statistics::report(const RunEnd& end) const {
    Report report = counts_;
    report.outcome = end.outcome;
    report.elapsed = end.elapsed;
    report.blockages = end.blockages;
    const auto span = static_cast<double>(std::min(end.reached, window_.to) - window_.from);
    const auto gauge = [&](GaugeKind kind, int subject) { return integralUpTo(kind, subject, end.reached); };
    report.cpuUtilisation = ratio(gauge(GaugeKind::Computing, 0).area, span * cpus_);
    for (std::size_t index = 0; index < loads_.size(); ++index) {
        finishLoad(report.loads[index], loads_[index], end.elapsed);
    }
    for (int index = 0; index < std::ssize(report.pools); ++index) {
        PoolReport& pool = report.pools[index];
        const Integral size = gauge(GaugeKind::PoolSize, index);
        const Integral queue = gauge(GaugeKind::PoolQueue, index);
        const double busy = gauge(GaugeKind::PoolBusy, index).area;
        pool.largestSize = size.highest;
        pool.longestQueue = queue.highest;
        pool.queueTime = queueTimes_[index].summary();
        pool.utilisation = ratio(busy, size.area);
        pool.meanBusy = ratio(busy, span);
        pool.meanQueue = ratio(queue.area, span);
    }
    for (std::size_t index = 0; index < runTimes_.size(); ++index) {
        report.tasks[index].runTime = runTimes_[index].summary();
    }
    for (std::size_t index = 0; index < futureWaits_.size(); ++index) {
        report.waits[index].waitTime = futureWaits_[index].summary();
    }
    for (int index = 0; index < std::ssize(report.resources); ++index) {
        ResourceReport& resource = report.resources[index];
        resource.waitTime = permitWaits_[index].summary();
        resource.utilisation =
            ratio(gauge(GaugeKind::PermitsHeld, index).area, span * scenario_.resources[index].permits);
        resource.meanQueue = ratio(gauge(GaugeKind::PermitQueue, index).area, span);
    }
    return report;
}

} // namespace poolscope
