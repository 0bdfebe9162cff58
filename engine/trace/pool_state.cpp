#include "engine/trace/pool_state.h"

#include "engine/trace/critical_chain.h"
#include "engine/trace/zoom_index.h"

#include <utility>

namespace poolscope {

namespace {

/// How far back among the runs the search for a queue's content goes.
constexpr Id kRunsSearchedForAQueue = 300'000;

bool isIn(const Trace& trace, const ThreadGroup& group, const Run& run) {
    return run.pool == group.subject && run.kind != RunKind::Graph && run.kind != RunKind::Batch &&
           (run.kind == RunKind::Item) == (group.kind == GroupKind::Batcher) && !isVisitedNode(trace, run);
}

bool waitsOutside(const Trace& trace, Id id, Nanos time) {
    const Run& run = trace.runs[id];
    if (run.placement != Placement::Blocked) {
        return false;
    }
    const Id submitter = run.parent != kNoId ? trace.runs[run.parent].thread : trace.requests[run.request].thread;
    const SliceRef at = deepestSliceAt(trace, submitter, time);
    return at && sliceOf(trace, at).activity == Activity::Room && awaitedRun(trace, sliceOf(trace, at)) == id;
}

void sortByArrival(const Trace& trace, std::vector<Id>& runs) {
    std::ranges::sort(runs);
    const auto submitted = [&](Id id) { return trace.runs[id].submitted; };
    // Only a graph's nodes are submitted in another order than they were made in.
    if (!std::ranges::is_sorted(runs, {}, submitted)) {
        std::ranges::stable_sort(runs, {}, submitted);
    }
}

/// A queue is first in, first out, so it holds the last `count` runs that joined it. A cancelled one keeps its place.
std::vector<Id> queuedRuns(const Trace& trace, const ThreadGroup& group, Nanos time, std::size_t count) {
    std::vector<Id> runs;
    const Id made = runsMadeBy(trace, time);
    for (Id back = 1; runs.size() < count && back <= std::min(made, kRunsSearchedForAQueue); ++back) {
        const Id id = made - back;
        const Run& run = trace.runs[id];
        const bool refused = run.outcome == Outcome::Discarded || run.outcome == Outcome::Rejected;
        if (wentThroughQueue(run) && run.submitted <= time && run.started > time && isIn(trace, group, run) &&
            (!refused || run.ended > time) && !waitsOutside(trace, id, time)) {
            runs.push_back(id);
        }
    }
    sortByArrival(trace, runs);
    return runs;
}

PoolSnapshot stateAfterInstant(const Trace& trace, int group, Nanos time) {
    PoolSnapshot state;
    for (const Id thread : trace.groups[group].threads) {
        if (trace.threads[thread].started <= time && trace.threads[thread].ended > time) {
            const SliceRef job = sliceAt(trace, thread, 0, time);
            state.workers.push_back({thread, job ? sliceOf(trace, job).run : kNoId,
                                     job && isWait(sliceOf(trace, deepestSliceAt(trace, thread, time)).activity)});
        }
    }
    const int gauge = trace.zoom->queueGauge(group);
    state.queued = gauge < 0 ? 0 : static_cast<std::int64_t>(levelAt(&trace.gauges[gauge], time));
    state.queue = queuedRuns(trace, trace.groups[group], time, state.queued);
    return state;
}

/// Takes events back, the last first.
class PoolRewind {
public:
    PoolRewind(const Trace& trace, int group, Nanos time)
        : trace_(trace), group_(group), time_(time), workers_(trace.threads.size()), isQueued_(trace.runs.size()) {
        const PoolSnapshot state = stateAfterInstant(trace, group, time);
        for (const PoolSnapshot::Worker& worker : state.workers) {
            workers_[worker.thread] = worker;
        }
        for (const Id run : state.queue) {
            enqueue(run);
        }
        unlisted_ = state.queued - std::ssize(state.queue);
    }

    void undo(const TraceEvent& event) {
        using enum TraceEvent::Kind;
        if (event.kind == Retired && trace_.threads[event.id].group == group_) {
            workers_[event.id] = {event.id};
        } else if (event.kind == Marked) {
            undoMark(trace_.marks[event.id]);
        } else if (event.kind == Submitted || event.kind == Taken) {
            undoPlacing(event.kind, event.id);
            if (event.displaced != kNoId && isOurs(trace_.runs[event.displaced])) {
                enqueue(event.displaced);
            }
        } else if (event.kind == RunEnded) {
            undoEnd(slicesOf(trace_, event.id).first);
        } else if (event.kind == SliceEnded) {
            undoEnd(event.slice);
            if (const Slice& slice = sliceOf(trace_, event.slice);
                slice.activity == Activity::Room && awaitedRun(trace_, slice) != kNoId) {
                dequeue(awaitedRun(trace_, slice));
            }
        }
    }

    PoolSnapshot finish() {
        PoolSnapshot state;
        for (const Id thread : trace_.groups[group_].threads) {
            if (exists(thread)) {
                state.workers.push_back(workers_[thread]);
            }
        }
        for (const Id run : everQueued_) {
            if (isQueued_[run]) {
                isQueued_[run] = false;
                state.queue.push_back(run);
            }
        }
        sortByArrival(trace_, state.queue);
        state.queued = unlisted_ + std::ssize(state.queue);
        return state;
    }

private:
    void enqueue(Id run) {
        isQueued_[run] = true;
        everQueued_.push_back(run);
    }

    void dequeue(Id run) { isQueued_[run] = false; }
    bool exists(Id thread) const { return thread < workers_.size() && workers_[thread].thread != kNoId; }
    bool isOurs(const Run& run) const { return isIn(trace_, trace_.groups[group_], run); }

    void undoPlacing(TraceEvent::Kind kind, Id id) {
        const Run& run = trace_.runs[id];
        if (!isOurs(run)) {
            return;
        }
        const bool taken = kind == TraceEvent::Kind::Taken;
        taken ? enqueue(id) : dequeue(id);
        if (!exists(run.thread)) {
            return;
        }
        if (run.placement == Placement::CoreThread || run.placement == Placement::ExtraThread) {
            workers_[run.thread] = {};
        } else if (taken || run.placement == Placement::IdleThread) {
            workers_[run.thread] = {run.thread};
        }
    }

    void undoEnd(SliceRef ref) {
        if (!exists(ref.thread) || ref.depth > 0) {
            return;
        }
        workers_[ref.thread] = {ref.thread, sliceOf(trace_, ref).run};
        // A thread that became free also cleared cancelled tasks from the queue's head, without any event.
        if (!std::exchange(restoredCancelled_, true)) {
            for (const Id run : stateAfterInstant(trace_, group_, time_ - 1).queue) {
                if (trace_.runs[run].outcome == Outcome::Cancelled && trace_.runs[run].started == kNever) {
                    enqueue(run);
                }
            }
        }
    }

    void undoMark(const Mark& mark) {
        if ((mark.kind == MarkKind::Dropped || mark.kind == MarkKind::Cancelled) && mark.run != kNoId &&
            isOurs(trace_.runs[mark.run]) && wentThroughQueue(trace_.runs[mark.run]) &&
            trace_.runs[mark.run].started == kNever) {
            enqueue(mark.run);
        }
        if (mark.kind != MarkKind::BatchTaken || !exists(mark.thread)) {
            return;
        }
        workers_[mark.thread] = {mark.thread};
        std::int64_t missing = mark.value;
        for (Id back = 1; missing > 0 && back <= std::min(mark.run, kRunsSearchedForAQueue); ++back) {
            const Id id = mark.run - back;
            const Run& item = trace_.runs[id];
            if (item.kind == RunKind::Item && item.thread == mark.thread && item.started == time_) {
                enqueue(id);
                --missing;
            }
        }
    }

    const Trace& trace_;
    const int group_;
    const Nanos time_;
    std::vector<PoolSnapshot::Worker> workers_; ///< By thread.
    std::vector<bool> isQueued_;                ///< By run.
    std::vector<Id> everQueued_;
    std::int64_t unlisted_ = 0;
    bool restoredCancelled_ = false;
};

} // namespace

PoolSnapshot poolStateAt(const Trace& trace, int group, Nanos time, std::span<const TraceEvent> pending) {
    if (pending.empty()) {
        return stateAfterInstant(trace, group, time);
    }
    PoolRewind rewind(trace, group, time);
    std::for_each(pending.rbegin(), pending.rend(), [&](const TraceEvent& event) { rewind.undo(event); });
    return rewind.finish();
}

} // namespace poolscope
