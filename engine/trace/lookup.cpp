#include "engine/trace/lookup.h"

#include <functional>

namespace poolscope {

namespace {

/// Any number of slices without length can share an instant. A search among them gives up after this many.
constexpr std::size_t kSlicesTriedAtOneInstant = 256;

/// The index of a slice of `run` that starts at `started`, or the row's size.
std::size_t findSliceOfRun(const Row& row, Id run, Nanos started) {
    const std::size_t after = firstStartingAfter(row, started);
    for (std::size_t i = after; i > 0 && after - i < kSlicesTriedAtOneInstant && row[i - 1].start == started; --i) {
        if (row[i - 1].run == run) {
            return i - 1;
        }
    }
    return row.size();
}

} // namespace

std::size_t firstStartingAfter(const Row& row, Nanos time) {
    return std::partition_point(row.begin(), row.end(), [&](const Slice& s) { return s.start <= time; }) - row.begin();
}

std::size_t firstEndingAfter(const Row& row, Nanos time) {
    return std::partition_point(row.begin(), row.end(), [&](const Slice& s) { return s.end <= time; }) - row.begin();
}

SliceRef sliceAt(const Trace& trace, Id thread, int depth, Nanos time) {
    if (thread >= trace.threads.size() || depth >= std::ssize(trace.threads[thread].rows)) {
        return {};
    }
    const Row& row = trace.threads[thread].rows[depth];
    const std::size_t index = firstEndingAfter(row, time);
    return index < row.size() && row[index].start <= time ? SliceRef{thread, depth, index} : SliceRef{};
}

SliceRef deepestSliceAt(const Trace& trace, Id thread, Nanos time) {
    SliceRef deepest;
    for (int depth = 0; const SliceRef found = sliceAt(trace, thread, depth, time); ++depth) {
        deepest = found;
    }
    return deepest;
}

RunSlices slicesOf(const Trace& trace, Id run) {
    const Run& record = trace.runs[run];
    if (record.thread >= trace.threads.size()) {
        return {};
    }
    const auto& rows = trace.threads[record.thread].rows;
    for (int depth = 0; depth < std::ssize(rows); ++depth) {
        const Row& row = rows[depth];
        const std::size_t found = findSliceOfRun(row, run, record.started);
        if (found == row.size()) {
            continue;
        }
        const auto isOurs = [&](const Slice& slice) { return slice.run == run; };
        const auto at = row.begin() + found;
        const auto first =
            found > 0 && isOurs(at[-1]) ? std::partition_point(row.begin(), at, std::not_fn(isOurs)) : at;
        const auto end = std::partition_point(at, row.end(), isOurs);
        return {{record.thread, depth, static_cast<std::size_t>(first - row.begin())},
                static_cast<std::size_t>(end - first)};
    }
    return {};
}

int nameOf(const Trace& trace, const Slice& slice) {
    if (!isWait(slice.activity)) {
        return slice.subject;
    }
    const Id run = slice.run != kNoId ? slice.run : awaitedRun(trace, slice);
    return run < trace.runs.size() ? trace.runs[run].task : -1;
}

Id awaitedRun(const Trace& trace, const Slice& slice) {
    return waitsForRun(slice.activity) && slice.subject < trace.runs.size() ? static_cast<Id>(slice.subject) : kNoId;
}

Id requestOf(const Trace& trace, const Slice& slice) {
    const Id run = slice.run != kNoId ? slice.run : awaitedRun(trace, slice);
    return run < trace.runs.size() ? trace.runs[run].request : kNoId;
}

Id batchOf(const Trace& trace, Id item) {
    const Run& run = trace.runs[item];
    if (run.kind != RunKind::Item || run.started == kNever) {
        return kNoId;
    }
    if (const SliceRef call = sliceAt(trace, run.thread, 0, run.started); call && run.ended > run.started) {
        return sliceOf(trace, call).run;
    }
    const Mark* taken = findMark(trace, MarkKind::BatchTaken, run.thread, run.started);
    return taken ? taken->run : kNoId;
}

Nanos creationTime(const Trace& trace, const Run& run) {
    if (run.kind == RunKind::Node) {
        return creationTime(trace, trace.runs[run.parent]);
    }
    return std::min({run.submitted, run.started, run.ended});
}

Id runsMadeBy(const Trace& trace, Nanos time) {
    const auto madeBy = [&](const Run& run) { return creationTime(trace, run) <= time; };
    return std::partition_point(trace.runs.begin(), trace.runs.end(), madeBy) - trace.runs.begin();
}

std::size_t firstMarkFrom(const Trace& trace, Nanos time) {
    const auto earlier = [&](const Mark& mark) { return mark.time < time; };
    return std::partition_point(trace.marks.begin(), trace.marks.end(), earlier) - trace.marks.begin();
}

const Mark* findMark(const Trace& trace, MarkKind kind, Id thread, Nanos time) {
    for (std::size_t i = firstMarkFrom(trace, time); i < trace.marks.size() && trace.marks[i].time == time; ++i) {
        if (trace.marks[i].kind == kind && trace.marks[i].thread == thread) {
            return &trace.marks[i];
        }
    }
    return nullptr;
}

double levelAt(const Gauge* gauge, Nanos time) {
    if (!gauge) {
        return 0;
    }
    const auto& levels = gauge->levels;
    const auto next =
        std::partition_point(levels.begin(), levels.end(), [&](const Level& l) { return l.time <= time; });
    return next == levels.begin() ? 0 : (next - 1)->value;
}

int findGroup(const Trace& trace, GroupKind kind, int subject) {
    // Those of one kind follow each other, in the order of their subjects.
    const auto first = std::ranges::lower_bound(trace.groups, kind, {}, &ThreadGroup::kind) - trace.groups.begin();
    const auto index = static_cast<int>(first + subject);
    return subject >= 0 && index < std::ssize(trace.groups) && trace.groups[index].kind == kind ? index : -1;
}

int queueGroupOf(const Trace& trace, const Run& run) {
    if (run.pool < 0 || run.kind == RunKind::Graph) {
        return -1;
    }
    const bool batched = run.kind == RunKind::Item || run.kind == RunKind::Batch;
    return findGroup(trace, batched ? GroupKind::Batcher : GroupKind::Pool, run.pool);
}

} // namespace poolscope
