#include "engine/analysis/witness.h"

#include "engine/analysis/findings/findings.h"
#include "engine/analysis/findings/reach.h"

namespace poolscope {
namespace {

constexpr Id kGivenUpPlaces = 1U << 16;

TimeRange fromFirstLoad(const Scenario& scenario, TimeRange window) {
    Nanos first = scenario.loads.empty() ? 0 : kNever;
    for (const Load& load : scenario.loads) {
        first = std::min(first, load.start);
    }
    return {std::max(window.from, first), window.to};
}

} // namespace

Evidence::Evidence(const Scenario& scenario, TimeRange window)
    : layout(scenario), loads(scenario.loads.size()), pools(scenario.pools.size()), batchers(scenario.batchers.size()),
      waste(scenario.tasks.size()), history(started(static_cast<int>(loads.size())), fromFirstLoad(scenario, window)) {}

void Witness::GivenUp::note(Id id, Nanos time) {
    places_.resize(std::max<std::size_t>(places_.size(), id % kGivenUpPlaces + 1), {kNoId, kNever});
    places_[id % kGivenUpPlaces] = {id, time};
}

Nanos Witness::GivenUp::timeOf(Id id) const {
    const Id place = id % kGivenUpPlaces;
    return place < places_.size() && places_[place].first == id ? places_[place].second : kNever;
}

Witness::Witness(const Scenario& scenario, TimeRange window, int cpus)
    : scenario_(scenario), window_(window), cpus_(cpus), statistics_(scenario, window, Detail::Statistics, cpus),
      evidence_(scenario, window), awaited_(awaitedFutures(scenario)) {
    for (const Task& task : scenario.tasks) {
        forEachStep(task.steps, [&](const Step& step) { hasRaces_ |= step.verb == Verb::GetFirst; });
    }
}

Report Witness::report(const RunEnd& end) const {
    Report report = statistics_.report(end);
    Evidence evidence = evidence_;
    evidence.history.advanceTo(end.reached);
    report.findings = findingsOf(scenario_, report, evidence, cpus_);
    return report;
}

void Witness::requestStarted(const RequestEvent& event) {
    const Request& request = event.request;
    evidence_.history.add(evidence_.started(request.load), request.started, 1);
    evidence_.history.add(evidence_.underWay(request.load), request.started, 1);
    evidence_.loads[request.load].lastStart = request.started;
}

void Witness::requestClosed(const RequestEvent& event) {
    statistics_.requestClosed(event);
    const Request& request = event.request;
    if (request.outcome == Outcome::Unfinished) {
        return;
    }
    evidence_.history.add(evidence_.underWay(request.load), request.ended, -1);
    const bool failed = request.outcome != Outcome::Done;
    if (failed || request.degraded || hasRaces_) {
        requests_.note(event.id, request.ended);
    }
    if (!window_.contains(request.started)) {
        return;
    }
    Evidence::OfLoad& load = evidence_.loads[request.load];
    const Exhibit exhibit{event.id, {request.started, request.ended}};
    for (int cause = 0; cause < kCauseCount; ++cause) {
        if (request.breakdown.parts[cause] > load.worst.parts[cause]) {
            load.worst.parts[cause] = request.breakdown.parts[cause];
            load.worstAt[cause] = exhibit;
        }
    }
    if ((failed || request.degraded) && load.firstTrouble.isEmpty()) {
        load.firstTrouble = exhibit;
    }
    if (!failed) {
        load.lastSuccess = exhibit;
        return;
    }
    load.instantFailures += exhibit.range.length() < kMillisecond ? 1 : 0;
    for (int cause = 0; cause < kCauseCount; ++cause) {
        load.spentInFailures[cause] += static_cast<double>(request.breakdown.parts[cause]);
    }
}

void Witness::runClosed(const RunEvent& event) {
    if (event.run.placement >= Placement::Aborted || event.run.kind == RunKind::Item) [[unlikely]] {
        noteRefusalOrItem(event.run);
    }
    if (!requests_.isEmpty() || !runs_.isEmpty()) [[unlikely]] {
        noteWaste(event);
    }
    statistics_.runClosed(event);
}

void Witness::noteRefusalOrItem(const Run& run) {
    if (!window_.contains(run.submitted)) {
        return;
    }
    Evidence::OfQueue& queue = (run.kind == RunKind::Item ? evidence_.batchers : evidence_.pools)[run.pool];
    const bool ran = run.started != kNever && run.ended != kNever;
    if (run.placement >= Placement::Aborted && queue.firstRefusal.isEmpty()) {
        queue.firstRefusal = {run.request, {run.submitted, ran ? run.ended : run.submitted}};
    }
    queue.afterShutdown += run.placement == Placement::AfterShutdown ? 1 : 0;
    if (ran && run.placement == Placement::CallerRan) {
        queue.callerTime += static_cast<double>(run.ended - run.started);
    } else if (ran && run.kind == RunKind::Item) {
        queue.itemWait += static_cast<double>(run.started - run.submitted);
        queue.itemTime += static_cast<double>(run.ended - run.submitted);
    }
}

void Witness::noteWaste(const RunEvent& event) {
    const Run& run = event.run;
    const bool wasWanted = run.kind == RunKind::Request || run.kind == RunKind::Node ||
                           (run.kind == RunKind::Submitted && run.future != kNone && awaited_[run.future]);
    if (!wasWanted || run.ended == kNever || !window_.contains(run.started)) {
        return;
    }
    const Nanos since = std::max(run.started, std::min(requests_.timeOf(run.request), runs_.timeOf(event.id)));
    if (since < run.ended) {
        Evidence::Waste& waste = evidence_.waste[run.task];
        waste.time += static_cast<double>(run.ended - since);
        if (++waste.runs == 1) {
            waste.first = {run.request, {std::min(run.submitted, run.started), run.ended}};
        }
    }
}

void Witness::futureWaited(const WaitEvent& event) {
    if (event.ending == Ending::TimedOut) [[unlikely]] {
        runs_.note(event.run, event.until);
    }
    statistics_.futureWaited(event);
}

void Witness::permitWaited(const WaitEvent& event) {
    statistics_.permitWaited(event);
}

void Witness::levelChanged(const LevelEvent& event) {
    evidence_.history.set(evidence_.gauge(event.kind, event.subject), event.time, event.value);
    statistics_.levelChanged(event);
}

void Witness::marked(const Mark& mark) {
    if (mark.kind == MarkKind::Retry) {
        evidence_.history.add(evidence_.retries(), mark.time, 1);
    } else if (mark.kind == MarkKind::TimedOut) {
        runs_.note(mark.run, mark.time);
    }
    statistics_.marked(mark);
}

} // namespace poolscope
