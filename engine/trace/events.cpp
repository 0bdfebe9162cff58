#include "engine/trace/events.h"

#include "engine/trace/critical_chain.h"
#include "engine/trace/request_detail.h"

#include <deque>
#include <memory_resource>
#include <optional>
#include <set>
#include <unordered_map>

namespace poolscope {

namespace {

using EventKind = TraceEvent::Kind;

/// Gathers the events of one instant, each with a key by which they are then sorted.
class InstantEvents {
public:
    /// It looks no further once it has `enough`.
    InstantEvents(const Trace& trace, Nanos time, std::size_t enough) : trace_(trace), time_(time) {
        for (Id id = runsMadeBy(trace, time - 1), end = runsMadeBy(trace, time); id < end && size() < enough; ++id) {
            addNewRun(id);
        }
        for (Id thread = 0; thread < trace.threads.size() && size() < enough; ++thread) {
            addThread(thread);
        }
        for (std::size_t i = firstMarkFrom(trace, time);
             i < trace.marks.size() && trace.marks[i].time == time && size() < enough; ++i) {
            addMark(i);
        }
        for (const Id graph : graphs_) {
            addJobsOfGraph(graph);
        }
        addEndedRequests();
    }

    std::size_t size() const { return events_.size(); }

    std::vector<TraceEvent> sorted() {
        // Of two with the same key, the one that was found first comes first.
        std::ranges::stable_sort(order_, {}, &Entry::first);
        std::vector<TraceEvent> events;
        events.reserve(order_.size());
        for (const Entry& entry : order_) {
            events.push_back(events_[entry.second]);
        }
        return events;
    }

private:
    /// Work ends and frees threads; that wakes others; they make new work; and then what is left happens.
    enum class Phase : std::uint8_t { Ends, WakeUps, Consequences, NewWork, Rest };
    /// By phase, then by a run or thread, and then by a small number. An instant can have a million events to sort.
    struct Key {
        Key() = default;
        Key(Phase phase, Id id, int order)
            : bits(static_cast<std::uint64_t>(phase) << 60 | std::uint64_t{id} << 28 | (order + 16U)) {}
        auto operator<=>(const Key&) const = default;

        std::uint64_t bits = 16;
    };
    /// With an index into `events_`.
    using Entry = std::pair<Key, std::size_t>;

    struct TouchedRequest {
        Id lastNewRun = kNoId;
        Key last; ///< Of the last thing that happened on its own thread.
    };

    /// Within a row, nothing is sorted before what came earlier.
    void add(Key key, EventKind kind, Id id, SliceRef slice = {}) {
        if (rowFloor_) {
            rowFloor_ = key = std::max(key, *rowFloor_);
        }
        order_.emplace_back(key, events_.size());
        events_.push_back({kind, id, slice});
    }

    /// After the last run that the request made at this instant, if it made any.
    Key afterItsWork(Id request, int order) const {
        const auto touched = requests_.find(request);
        return touched == requests_.end() || touched->second.lastNewRun == kNoId
                   ? Key{Phase::Consequences, 0, order - 10}
                   : Key{Phase::NewWork, touched->second.lastNewRun, 10 + order};
    }

    void addEndedRequests() {
        std::vector<Id> ended;
        for (const auto& [id, touched] : requests_) {
            if (trace_.requests[id].ended == time_) {
                ended.push_back(id);
            }
        }
        std::ranges::sort(ended);
        for (const Id id : ended) {
            add(std::max(afterItsWork(id, 3), requests_[id].last), EventKind::RequestEnded, id);
        }
    }

    void addNewRun(Id id) {
        const Run& run = trace_.runs[id];
        if (run.request != kNoId) {
            requests_[run.request].lastNewRun = id;
            anyNewWork_ = true;
        }
        if (run.kind == RunKind::Request) {
            add({Phase::NewWork, id, 0}, EventKind::RequestStarted, run.request);
        }
        if (run.kind == RunKind::Graph) {
            graphs_.insert(id);
        } else if (run.kind == RunKind::Called) {
            add({Phase::NewWork, id, 1}, EventKind::Began, id);
        } else if (run.submitted == time_ && run.kind != RunKind::Node) {
            if (run.placement == Placement::DisplacedOldest) {
                displacers_.push_back(events_.size());
            }
            add({Phase::NewWork, id, 1}, EventKind::Submitted, id);
        }
    }

    void addJobsOfGraph(Id graph) {
        for (Id id = graph; id < trace_.runs.size(); id = trace_.nextInRequest[id]) {
            const Run& run = trace_.runs[id];
            if (run.parent == graph && run.kind == RunKind::Visit && run.started == time_ && wentThroughQueue(run)) {
                addTaken(id);
            }
        }
        for (const Id node : nodesOf(trace_, graph)) {
            const Run& run = trace_.runs[node];
            if (run.submitted == time_ && run.placement != Placement::None) {
                add({Phase::NewWork, node, 1}, EventKind::Submitted, node);
            }
        }
    }

    void addTaken(Id id) {
        const Run& run = trace_.runs[id];
        add(run.submitted < time_ ? Key{Phase::Ends, run.thread, 1} : Key{Phase::Rest, run.thread, 0}, EventKind::Taken,
            id);
    }

    void addThread(Id thread) {
        const auto& rows = trace_.threads[thread].rows;
        // What is called ends before its caller.
        for (int depth = static_cast<int>(rows.size()) - 1; depth >= 0; --depth) {
            const Row& row = rows[depth];
            rowFloor_ = Key{};
            for (std::size_t i = firstEndingAfter(row, time_ - 1); i < row.size() && row[i].start <= time_; ++i) {
                if (row[i].start == time_) {
                    addStart({thread, depth, i});
                }
                if (row[i].end == time_) {
                    addEnd({thread, depth, i});
                }
            }
        }
        rowFloor_.reset();
        if (trace_.threads[thread].ended == time_) {
            add({Phase::Rest, kNoId, 0}, EventKind::Retired, thread);
        }
    }

    void addStart(SliceRef ref) {
        const Slice& slice = sliceOf(trace_, ref);
        const Id request = requestOf(trace_, slice);
        const bool first = slice.run == kNoId || ref.index == 0 || rowOf(trace_, ref)[ref.index - 1].run != slice.run;
        if (slice.run != kNoId && first) {
            const Run& run = trace_.runs[slice.run];
            if (isVisitedNode(trace_, run)) {
                graphs_.insert(run.parent);
                add({Phase::Rest, ref.thread, 1}, EventKind::Began, slice.run);
            } else if (run.kind == RunKind::Visit) {
                graphs_.insert(run.parent);
            } else if (wentThroughQueue(run)) {
                addTaken(slice.run);
            }
        }
        if (slice.run == kNoId && !isWait(slice.activity)) {
            add({Phase::Rest, ref.thread, ref.depth}, EventKind::SliceBegan, kNoId, ref);
        } else if (isWait(slice.activity) || (!first && slice.activity != Activity::Calling)) {
            const bool takenLate = slice.run != kNoId && trace_.runs[slice.run].submitted == time_ &&
                                   wentThroughQueue(trace_.runs[slice.run]);
            add(takenLate ? Key{Phase::Rest, ref.thread, 2} : afterItsWork(request, 1), EventKind::SliceBegan, kNoId,
                ref);
        }
    }

    Key keyOfEnd(const Slice& slice, Id thread, Id request) const {
        if (slice.ending == Ending::Interrupted) {
            return {Phase::Rest, thread, 0};
        }
        if (slice.activity == Activity::PoolEnd && slice.ending == Ending::Completed) {
            return {Phase::Rest, kNoId, 1};
        }
        if (slice.start == time_) {
            return afterItsWork(request, 2);
        }
        // A permit is given back by a thread that goes on, or by a request that ends.
        if (slice.activity == Activity::Permit) {
            return {Phase::Consequences, thread + 1, 0};
        }
        return {isWait(slice.activity) ? Phase::WakeUps : Phase::Ends, thread, 0};
    }

    void addEnd(SliceRef ref) {
        const Row& row = rowOf(trace_, ref);
        const Slice& slice = row[ref.index];
        const Id request = requestOf(trace_, slice);

        const bool woken = isWait(slice.activity);
        const Key key = keyOfEnd(slice, ref.thread, request);
        if (woken || slice.run == kNoId || (slice.ending != Ending::Completed && slice.activity != Activity::Calling)) {
            add(key, EventKind::SliceEnded, kNoId, ref);
        }
        if (request != kNoId && trace_.requests[request].thread == ref.thread) {
            Key& last = requests_[request].last;
            last = std::max({last, key, *rowFloor_});
        }
        if (slice.run == kNoId || (ref.index + 1 < row.size() && row[ref.index + 1].run == slice.run)) {
            return;
        }
        const Run& run = trace_.runs[slice.run];
        if (run.kind == RunKind::Node || run.kind == RunKind::Visit) {
            graphs_.insert(run.parent);
        }
        // A request's own run ends with the request, which says so itself.
        if (run.kind != RunKind::Visit && (run.kind != RunKind::Request || run.submitted != kNever)) {
            add(key, EventKind::RunEnded, slice.run);
        }
    }

    void addMark(std::size_t index) {
        const Mark& mark = trace_.marks[index];
        const bool known = mark.run < trace_.runs.size();
        const bool refusal = mark.kind == MarkKind::Rejected || mark.kind == MarkKind::Dropped;
        // Being refused on arrival is part of being submitted.
        const bool toldAlready =
            refusal && known && trace_.runs[mark.run].submitted == time_ && !wentThroughQueue(trace_.runs[mark.run]);
        if (mark.kind == MarkKind::Polling || toldAlready) {
            return;
        }
        if (!known) {
            add({Phase::Rest, kNoId, 0}, EventKind::Marked, index);
        } else if (mark.kind == MarkKind::Dropped && !displacers_.empty()) {
            events_[displacers_.front()].displaced = mark.run;
            displacers_.pop_front();
        } else if (mark.kind == MarkKind::BatchTaken) {
            // Before those for whom it makes room, but after items that have only just come.
            add(anyNewWork_ ? Key{Phase::NewWork, mark.run, 0} : Key{Phase::Ends, mark.thread, 1}, EventKind::Marked,
                index);
        } else {
            add(afterItsWork(trace_.runs[mark.run].request, 0), EventKind::Marked, index);
        }
    }

    const Trace& trace_;
    const Nanos time_;
    std::pmr::monotonic_buffer_resource memory_;
    std::pmr::unordered_map<Id, TouchedRequest> requests_{&memory_};
    bool anyNewWork_ = false;
    std::deque<std::size_t> displacers_; ///< Indices into `events_`.
    std::optional<Key> rowFloor_;
    std::set<Id> graphs_;
    std::deque<TraceEvent> events_;
    std::vector<Entry> order_;
};

/// The nearest time beyond `time` at which a slice, a thread or a mark begins or ends, or a run is made.
Nanos nearestBoundary(const Trace& trace, Nanos time, bool forward) {
    Nanos nearest = kNever;
    const auto offer = [&](Nanos candidate) {
        if (candidate != kNever && (forward ? candidate > time : candidate < time) &&
            (nearest == kNever || (forward ? candidate < nearest : candidate > nearest))) {
            nearest = candidate;
        }
    };
    for (const TraceThread& thread : trace.threads) {
        offer(thread.ended);
        for (const Row& row : thread.rows) {
            // An index of -1 wraps around, and so is out of range too.
            if (const std::size_t i = forward ? firstEndingAfter(row, time) : firstStartingAfter(row, time - 1) - 1;
                i < row.size()) {
                offer(row[i].start);
                offer(row[i].end);
            }
        }
    }
    if (const std::size_t i = forward ? firstMarkFrom(trace, time + 1) : firstMarkFrom(trace, time) - 1;
        i < trace.marks.size()) {
        offer(trace.marks[i].time);
    }
    if (const Id id = forward ? runsMadeBy(trace, time) : runsMadeBy(trace, time - 1) - 1; id < trace.runs.size()) {
        offer(creationTime(trace, trace.runs[id]));
    }
    return nearest;
}

Nanos nearestEventTime(const Trace& trace, Nanos time, bool forward) {
    do {
        time = nearestBoundary(trace, time, forward);
    } while (time != kNever && InstantEvents(trace, time, 1).size() == 0);
    return time;
}

} // namespace

std::vector<TraceEvent> eventsAt(const Trace& trace, Nanos time) {
    return InstantEvents(trace, time, std::numeric_limits<std::size_t>::max()).sorted();
}

Nanos nextEventTime(const Trace& trace, Nanos time) {
    return nearestEventTime(trace, time, true);
}

Nanos previousEventTime(const Trace& trace, Nanos time) {
    return nearestEventTime(trace, time, false);
}

} // namespace poolscope
