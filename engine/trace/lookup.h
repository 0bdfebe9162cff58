// Finding things in a trace by time or by run. Each look-up is a few binary searches.
#pragma once

#include "engine/trace/trace.h"

#include <algorithm>

namespace poolscope {

/// Where a slice is kept. It stays valid while the trace grows.
struct SliceRef {
    Id thread = kNoId;
    int depth = 0;
    std::size_t index = 0;

    explicit operator bool() const { return thread != kNoId; }
    bool operator==(const SliceRef&) const = default;
};

/// The slices of one run: `count` of them, from `first` on.
struct RunSlices {
    SliceRef first;
    std::size_t count = 0;
};

inline const Row& rowOf(const Trace& trace, SliceRef ref) {
    return trace.threads[ref.thread].rows[ref.depth];
}

inline Slice sliceOf(const Trace& trace, SliceRef ref) {
    return rowOf(trace, ref)[ref.index];
}

/// A time of a run or request that may not have come, limited to how far the trace reaches.
inline Nanos reached(const Trace& trace, Nanos time) {
    return std::min(time, trace.end);
}

inline bool wentThroughQueue(const Run& run) {
    return run.placement == Placement::Queued || run.placement == Placement::DisplacedOldest ||
           run.placement == Placement::Blocked;
}

/// The index of the first slice that starts after `time`, or the row's size.
std::size_t firstStartingAfter(const Row& row, Nanos time);

/// The index of the first slice that ends after `time`, or the row's size.
std::size_t firstEndingAfter(const Row& row, Nanos time);

/// The slice that covers `time` at one depth, if any.
SliceRef sliceAt(const Trace& trace, Id thread, int depth, Nanos time);

/// The innermost slice that covers `time`, if any.
SliceRef deepestSliceAt(const Trace& trace, Id thread, Nanos time);

/// None for a run that had no thread.
RunSlices slicesOf(const Trace& trace, Id run);

/// Index into Trace::names of what the slice belongs to, or -1.
int nameOf(const Trace& trace, const Slice& slice);

/// The run that a slice waits for, or kNoId.
Id awaitedRun(const Trace& trace, const Slice& slice);

/// The request that a slice works or waits for, or kNoId.
Id requestOf(const Trace& trace, const Slice& slice);

/// The batch call that served an item, or kNoId.
Id batchOf(const Trace& trace, Id item);

/// When a run was made. This never falls from one run to the next.
Nanos creationTime(const Trace& trace, const Run& run);

/// The number of runs made up to and at `time`.
Id runsMadeBy(const Trace& trace, Nanos time);

/// The index of the first mark at or after `time`.
std::size_t firstMarkFrom(const Trace& trace, Nanos time);

/// The first mark of that kind which a thread made at that instant, or null.
const Mark* findMark(const Trace& trace, MarkKind kind, Id thread, Nanos time);

/// 0 for a null gauge.
double levelAt(const Gauge* gauge, Nanos time);

/// The index of a group in Trace::groups, or -1.
int findGroup(const Trace& trace, GroupKind kind, int subject);

/// The group of the pool or batcher that a run was handed to, or -1.
int queueGroupOf(const Trace& trace, const Run& run);

} // namespace poolscope
