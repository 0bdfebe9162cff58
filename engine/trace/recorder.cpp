#include "engine/trace/recorder.h"

#include <algorithm>
#include <span>
#include <utility>

namespace poolscope {

Recorder::Recorder(const Scenario& scenario, Trace& trace, std::size_t cap)
    : scenario_(scenario), trace_(trace), layout_(scenario),
      room_(std::min<std::size_t>(cap, kMaxSubject - scenario.tasks.size())) {
    for (const Task& task : scenario.tasks) {
        trace.names.push_back(task.name);
    }
    trace.groups = groupsOf(scenario);
    trace.gauges = layout_.gauges();
}

void Recorder::reach(Nanos time) {
    writeDeferred();
    if (!trace_.cut) {
        trace_.end = std::max(trace_.end, time);
    }
    updateZoomIndex(trace_);
}

/// Whether one more record fits. Once one does not, the trace stays exactly as it was at that moment.
bool Recorder::admits(Nanos time) {
    if (trace_.cut) {
        return false;
    }
    trace_.end = std::max(trace_.end, time);
    if (promised_ > 0) {
        --promised_;
        room_ -= room_ > 0 ? 1 : 0;
        return true;
    }
    trace_.cut = room_-- == 0;
    return !trace_.cut;
}

void Recorder::threadStarted(const ThreadEvent& event) {
    if (admits(event.time)) {
        ThreadGroup& group = trace_.groups[event.group];
        group.threads.push_back(event.thread);
        trace_.threads.push_back(
            {.name = threadName(group, event.number), .group = event.group, .started = event.time});
    }
}

void Recorder::threadRetired(const ThreadEvent& event) {
    if (admits(event.time)) {
        trace_.threads[event.thread].ended = event.time;
    }
}

void Recorder::requestStarted(const RequestEvent& event) {
    if (admits(event.request.started)) {
        promised_ = 1;
        trace_.requests.add(event.request);
        lastOfRequest_.push_back(kNoId);
    }
}

void Recorder::requestClosed(const RequestEvent& event) {
    if (!trace_.cut) {
        trace_.requests.unsettled(event.id) = event.request;
        trace_.requests.settle(event.id, trace_.blocks);
    }
}

void Recorder::runChanged(const RunEvent& event) {
    if (event.id < trace_.runs.size()) {
        update(event);
    } else if (admits(0)) {
        if (event.run.kind == RunKind::Graph) {
            promised_ = scenario_.graphs[event.run.pool].nodes.size();
        }
        trace_.runs.add(event.run);
        trace_.waitedFor.push_back(false);
        trace_.nextInRequest.push_back(kNoId);
        if (event.run.request != kNoId) {
            if (const Id last = std::exchange(lastOfRequest_[event.run.request], event.id); last != kNoId) {
                trace_.nextInRequest[last] = event.id;
            }
        }
    }
}

void Recorder::runClosed(const RunEvent& event) {
    update(event);
    if (!trace_.cut) {
        trace_.runs.unsettled(event.id).endOrder = ++runsEnded_;
        trace_.runs.settle(event.id, trace_.blocks);
    }
}

void Recorder::update(const RunEvent& event) {
    if (!trace_.cut) {
        // The other fields never change, or are the recorder's own.
        Run& kept = trace_.runs.unsettled(event.id);
        prefetch(&kept, 4, 2); // Queues serve runs in order.
        kept.submitted = event.run.submitted;
        kept.started = event.run.started;
        kept.ended = event.run.ended;
        kept.thread = event.run.thread;
        kept.pool = event.run.pool;
        kept.outcome = event.run.outcome;
        kept.placement = event.run.placement;
    }
}

void Recorder::sliceOpened(const SliceEvent& event) {
    if (admits(event.slice.start)) {
        defer(event, true);
    }
}

void Recorder::sliceClosed(const SliceEvent& event) {
    if (!trace_.cut) {
        trace_.end = std::max(trace_.end, event.slice.end);
        if (event.slice.activity == Activity::FirstFuture) {
            trace_.waitedFor[event.slice.subject] = true;
        }
        defer(event, false);
    }
}

void Recorder::defer(const SliceEvent& event, bool opens) {
    deferred_[deferredCount_] = {event, opens};
    if (++deferredCount_ == deferred_.size()) {
        writeDeferred();
    }
}

void Recorder::writeDeferred() {
    constexpr std::size_t kThreadsThatStayCached = 256;
    const std::span changes(deferred_.data(), std::exchange(deferredCount_, 0));
    const auto rowsOf = [&](const SliceChange& change) -> auto& { return trace_.threads[change.event.thread].rows; };
    if (trace_.threads.size() > kThreadsThatStayCached) {
        for (const SliceChange& change : changes) {
            prefetch(rowsOf(change).data(), 1);
        }
        for (const SliceChange& change : changes) {
            if (const auto& rows = rowsOf(change); change.event.depth < std::ssize(rows)) {
                rows[change.event.depth].prefetchBack();
            }
        }
    }
    for (const SliceChange& change : changes) {
        std::vector<Row>& rows = rowsOf(change);
        const auto& [thread, depth, slice] = change.event;
        if (!change.opens) {
            rows[depth].back() = slice;
            continue;
        }
        if (depth >= std::ssize(rows)) [[unlikely]] {
            rows.resize(depth + 1);
        }
        rows[depth].add(slice, trace_.blocks);
    }
}

void Recorder::futureWaited(const WaitEvent& event) {
    if (!trace_.cut) {
        trace_.waitedFor[event.run] = true;
    }
}

void Recorder::levelChanged(const LevelEvent& event) {
    PackedLog<Level>& levels = trace_.gauges[layout_.indexOf(event.kind, event.subject)].levels;
    if (!trace_.cut && !levels.empty() && levels.back().time == event.time) {
        levels.back().value = event.value;
    } else if (admits(event.time)) {
        levels.add({event.time, static_cast<double>(event.value)}, trace_.blocks);
    }
}

void Recorder::marked(const Mark& mark) {
    if (admits(mark.time)) {
        trace_.marks.push_back(mark);
    }
}

} // namespace poolscope
