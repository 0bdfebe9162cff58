// Views trust a recording. One that comes from a file must first show that it keeps the promises of trace.h.
#include "engine/trace/critical_chain.h"
#include "engine/tracefile/run_reader.h"

#include <algorithm>

namespace poolscope::tracefile {
namespace {

bool indexes(std::integral auto index, const auto& list) {
    return std::cmp_greater_equal(index, 0) && std::cmp_less(index, list.size());
}

bool indexesOrNone(Id index, const auto& list) {
    return index == kNoId || indexes(index, list);
}

bool indexesOrNone(int index, const auto& list) {
    return index == kNone || indexes(index, list);
}

bool isDuration(Nanos time) {
    return time >= 0 && time <= kLongestTime;
}

bool isSound(const Breakdown& breakdown) {
    Nanos total = 0;
    return std::ranges::all_of(breakdown.parts,
                               [&](Nanos part) { return isDuration(part) && isDuration(total += part); });
}

bool isSound(const Summary& s) {
    return s.count >= 0 && s.mean >= 0 && s.mean <= kLongestTime &&
           std::ranges::all_of(std::array{s.min, s.p50, s.p90, s.p95, s.p99, s.max}, isDuration);
}

bool isSound(TimeRange range) {
    return isDuration(range.from) && (range.to == kNever || isDuration(range.to));
}

bool areCounts(std::initializer_list<std::int64_t> counts) {
    return std::ranges::all_of(counts, [](std::int64_t count) { return count >= 0 && count < kLongestTime / 100; });
}

class RunChecker {
public:
    explicit RunChecker(const Recording& recording)
        : scenario_(*recording.scenario), trace_(recording.trace), report_(recording.report) {}

    /// Each check relies on those before it.
    std::optional<std::string> check() const {
        const std::initializer_list<std::pair<const char*, bool (RunChecker::*)() const>> parts{
            {"names and end", &RunChecker::header}, {"report's figures", &RunChecker::report},
            {"groups", &RunChecker::groups},        {"threads", &RunChecker::threads},
            {"gauges", &RunChecker::gauges},        {"runs", &RunChecker::runs},
            {"requests", &RunChecker::requests},    {"slices", &RunChecker::slices},
            {"marks", &RunChecker::marks}};
        for (const auto& [name, holds] : parts) {
            if (!(this->*holds)()) {
                return std::string("its ") + name + " do not fit the rest of it.";
            }
        }
        return std::nullopt;
    }

private:
    bool isTime(Nanos time) const { return time >= 0 && time <= trace_.end; }
    bool isTimeOrNever(Nanos time) const { return time == kNever || isTime(time); }

    bool header() const { return isDuration(trace_.end) && trace_.names.size() == scenario_.tasks.size(); }

    bool report() const {
        const auto each = [](const auto& entries, const auto& things, auto sound) {
            return entries.size() == things.size() && std::ranges::all_of(entries, sound);
        };
        const auto soundLoad = [](const LoadReport& r) {
            return areCounts({r.requests, r.failed, r.degraded, r.unfinished}) && isSound(r.latency) &&
                   isSound(r.failedLatency) && isSound(r.meanBreakdown) && isSound(r.slowBreakdown);
        };
        const auto soundPool = [](const PoolReport& r) {
            return areCounts({r.submitted, r.rejected, r.callerRan, r.discarded, r.largestSize, r.longestQueue}) &&
                   isSound(r.queueTime);
        };
        const auto soundWait = [](const auto& r) { return areCounts({r.timeouts}) && isSound(r.waitTime); };
        // The report covers the whole run, so it may name requests that a cut trace lacks.
        const auto known = [&](Id request) { return trace_.cut || indexesOrNone(request, trace_.requests); };
        return isDuration(report_.elapsed) && isSound(report_.window) && report_.speed > 0 &&
               each(report_.loads, scenario_.loads, soundLoad) && each(report_.pools, scenario_.pools, soundPool) &&
               each(report_.tasks, scenario_.tasks,
                    [](const TaskReport& r) { return areCounts({r.runs, r.failed}) && isSound(r.runTime); }) &&
               each(report_.waits, scenario_.futures, soundWait) &&
               each(report_.resources, scenario_.resources, soundWait) &&
               each(report_.batchers, scenario_.batchers,
                    [](const BatcherReport& r) { return areCounts({r.batches, r.items, r.rejected}); }) &&
               std::ranges::all_of(report_.blockages,
                                   [&](auto& b) { return isDuration(b.time) && known(b.request); }) &&
               std::ranges::all_of(report_.findings, [&](auto& f) { return isSound(f.range) && known(f.request); });
    }

    bool groups() const {
        auto group = trace_.groups.begin();
        const auto come = [&](GroupKind kind, const auto& things) {
            for (int subject = 0; subject < std::ssize(things); ++subject, ++group) {
                if (group == trace_.groups.end() || group->kind != kind || group->subject != subject) {
                    return false;
                }
            }
            return true;
        };
        return come(GroupKind::Pool, scenario_.pools) && come(GroupKind::Batcher, scenario_.batchers) &&
               come(GroupKind::Load, scenario_.loads) && group == trace_.groups.end();
    }

    bool threads() const {
        return std::ranges::all_of(trace_.threads, [&](const TraceThread& thread) {
            return indexes(thread.group, trace_.groups) && isTime(thread.started) && isTimeOrNever(thread.ended) &&
                   thread.started <= thread.ended;
        });
    }

    bool hasSubject(const Gauge& gauge) const {
        switch (gauge.kind) {
        case GaugeKind::PoolQueue:
        case GaugeKind::PoolBusy:
        case GaugeKind::PoolSize: return indexes(gauge.subject, scenario_.pools);
        case GaugeKind::PermitsHeld:
        case GaugeKind::PermitQueue: return indexes(gauge.subject, scenario_.resources);
        case GaugeKind::BatcherQueue: return indexes(gauge.subject, scenario_.batchers);
        case GaugeKind::Computing: return true;
        case GaugeKind::Imported: break;
        }
        return false;
    }

    bool gauges() const {
        return std::ranges::all_of(trace_.gauges, [&](const Gauge& gauge) {
            Nanos last = -1;
            return hasSubject(gauge) && std::all_of(gauge.levels.begin(), gauge.levels.end(), [&](const Level& level) {
                       return isTime(level.time) && std::exchange(last, level.time) < level.time && level.value >= 0 &&
                              level.value <= kUnbounded;
                   });
        });
    }

    /// A node has its own place after the Graph run, and a visit comes after the node.
    bool belongsToItsGraph(Id id) const {
        const Run& run = trace_.runs[id];
        if (run.parent == kNoId || trace_.runs[run.parent].kind != RunKind::Graph ||
            !indexes(run.task, scenario_.tasks) || scenario_.tasks[run.task].graph != trace_.runs[run.parent].pool) {
            return false;
        }
        const Id node = run.parent + 1 + (run.task - trace_.runs[run.parent].task);
        return run.kind == RunKind::Node ? id == node : id > node;
    }

    bool fitsItsKind(Id id) const {
        const Run& run = trace_.runs[id];
        switch (run.kind) {
        case RunKind::Graph:
            if (!indexes(run.pool, scenario_.graphs) || run.parent == kNoId) {
                return false;
            }
            return run.task ==
                   (scenario_.graphs[run.pool].nodes.empty() ? kNone : scenario_.graphs[run.pool].nodes[0].task);
        case RunKind::Item:
        case RunKind::Batch: return indexes(run.task, scenario_.tasks) && indexes(run.pool, scenario_.batchers);
        case RunKind::Node:
        case RunKind::Visit:
            if (!belongsToItsGraph(id)) {
                return false;
            }
            break;
        default: break;
        }
        return indexes(run.task, scenario_.tasks) && indexesOrNone(run.pool, scenario_.pools);
    }

    /// A graph's nodes follow its run, as far as the trace goes.
    bool hasItsNodes(Id graph) const {
        Id id = graph;
        return std::ranges::all_of(scenario_.graphs[trace_.runs[graph].pool].nodes, [&](const Node& node) {
            if (++id >= trace_.runs.size()) {
                return trace_.cut;
            }
            const Run& run = trace_.runs[id];
            return run.kind == RunKind::Node && run.parent == graph && run.task == node.task;
        });
    }

    bool runs() const {
        for (Id id = 0; id < trace_.runs.size(); ++id) {
            const Run& run = trace_.runs[id];
            const bool timed = isTimeOrNever(run.submitted) && isTimeOrNever(run.started) && isTimeOrNever(run.ended) &&
                               (run.started == kNever || run.started <= run.ended);
            const bool placed = indexesOrNone(run.thread, trace_.threads) &&
                                (run.thread != kNoId || run.started == kNever || run.kind == RunKind::Graph);
            if (!timed || !placed || (run.parent != kNoId && run.parent >= id) ||
                !indexesOrNone(run.request, trace_.requests) || !indexesOrNone(run.future, scenario_.futures) ||
                !fitsItsKind(id) || (run.kind == RunKind::Graph && !hasItsNodes(id))) {
                return false;
            }
        }
        // Only now can a node's graph be trusted.
        return std::all_of(trace_.runs.begin(), trace_.runs.end(), [&](const Run& run) {
            const bool handedOver = run.submitted != kNever || run.placement != Placement::None;
            const bool hasQueue = run.pool != kNone && run.kind != RunKind::Graph && run.kind != RunKind::Batch;
            return !handedOver || hasQueue || isVisitedNode(trace_, run);
        });
    }

    bool requests() const {
        Nanos last = 0;
        for (Id id = 0; id < trace_.requests.size(); ++id) {
            const Request& request = trace_.requests[id];
            const bool hasRun = indexes(request.run, trace_.runs) ? trace_.runs[request.run].request == id : trace_.cut;
            if (!hasRun || !indexes(request.load, scenario_.loads) || !indexes(request.thread, trace_.threads) ||
                !isTime(request.started) || std::exchange(last, request.started) > request.started ||
                !isTimeOrNever(request.ended) || request.ended < request.started || !isSound(request.breakdown) ||
                (request.ended == kNever) != (request.outcome == Outcome::Unfinished)) {
                return false;
            }
        }
        return true;
    }

    bool hasSubject(const Slice& slice) const {
        const Id subject = slice.subject;
        if (waitsForRun(slice.activity)) {
            return indexes(subject, trace_.runs);
        }
        return slice.activity == Activity::Permit    ? indexes(subject, scenario_.resources)
               : slice.activity == Activity::PoolEnd ? indexes(subject, scenario_.pools)
                                                     : indexes(subject, trace_.names);
    }

    /// Only a load's thread has slices that belong to no run.
    bool hasOwner(const Slice& slice, Id thread) const {
        if (slice.run == kNoId) {
            return waitsForRun(slice.activity) && trace_.groups[trace_.threads[thread].group].kind == GroupKind::Load;
        }
        if (!indexes(slice.run, trace_.runs)) {
            return false;
        }
        // A graph has no thread of its own, but whichever submits one of its nodes may have to wait for room.
        const Run& run = trace_.runs[slice.run];
        return (run.thread == thread || (run.kind == RunKind::Graph && slice.activity == Activity::Room)) &&
               run.started <= slice.start;
    }

    bool slices() const {
        for (Id thread = 0; thread < trace_.threads.size(); ++thread) {
            for (const Row& row : trace_.threads[thread].rows) {
                Nanos last = 0;
                const auto sound = [&](const Slice& slice) {
                    return isTime(slice.start) && std::exchange(last, slice.end) <= slice.start &&
                           isTimeOrNever(slice.end) && slice.start <= slice.end && hasSubject(slice) &&
                           hasOwner(slice, thread);
                };
                if (!std::all_of(row.begin(), row.end(), sound)) {
                    return false;
                }
            }
        }
        return true;
    }

    bool hasSubject(const Mark& mark) const {
        switch (mark.kind) {
        case MarkKind::Dropped: return indexes(mark.value, scenario_.pools) && mark.run != kNoId;
        case MarkKind::Shutdown: return indexes(mark.value, scenario_.pools);
        case MarkKind::Instant: return indexes(mark.value, trace_.names);
        case MarkKind::Polling: return mark.value > 0 && isDuration(mark.value);
        case MarkKind::Retry: return isDuration(mark.value);
        default: return isDuration(mark.value) && mark.run != kNoId;
        }
    }

    bool marks() const {
        Nanos last = 0;
        return std::all_of(trace_.marks.begin(), trace_.marks.end(), [&](const Mark& mark) {
            return isTime(mark.time) && std::exchange(last, mark.time) <= mark.time && hasSubject(mark) &&
                   indexesOrNone(mark.thread, trace_.threads) && indexesOrNone(mark.run, trace_.runs);
        });
    }

    const Scenario& scenario_;
    const Trace& trace_;
    const Report& report_;
};

} // namespace

std::optional<std::string> findInconsistency(const Recording& recording) {
    return RunChecker(recording).check();
}

} // namespace poolscope::tracefile
