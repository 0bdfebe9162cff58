// The names under which a saved run keeps each field and each enumerator, for the writer and the reader alike.
// Released files must open forever: add names, but never change or reuse one. docs/traces.md describes the format.
#pragma once

#include "engine/analysis/report.h"
#include "engine/trace/trace.h"

#include <concepts>
#include <string_view>
#include <utility>

namespace poolscope::tracefile {

/// Raise it only for a change that older readers would misread. They pass over keys and columns that they do not know.
constexpr int kRunFormat = 1;
constexpr std::string_view kRunKey = "poolscope";

template <class Enum, std::size_t Count>
using Words = std::array<std::pair<Enum, std::string_view>, Count>;

constexpr Words<Outcome, 8> wordsOf(Outcome /*kind*/) {
    using enum Outcome;
    return {{{Unfinished, "unfinished"},
             {Done, "done"},
             {Failed, "failed"},
             {Rejected, "rejected"},
             {Discarded, "discarded"},
             {Cancelled, "cancelled"},
             {TimedOut, "timed-out"},
             {Skipped, "skipped"}}};
}

constexpr Words<RunKind, 8> wordsOf(RunKind /*kind*/) {
    using enum RunKind;
    return {{{Request, "request"},
             {Called, "called"},
             {Submitted, "submitted"},
             {Node, "node"},
             {Batch, "batch"},
             {Item, "item"},
             {Graph, "graph"},
             {Visit, "visit"}}};
}

constexpr Words<Placement, 11> wordsOf(Placement /*kind*/) {
    using enum Placement;
    return {{{None, "none"},
             {CoreThread, "core-thread"},
             {IdleThread, "idle-thread"},
             {Queued, "queued"},
             {ExtraThread, "extra-thread"},
             {Aborted, "aborted"},
             {CallerRan, "caller-ran"},
             {Discarded, "discarded"},
             {DisplacedOldest, "displaced-oldest"},
             {Blocked, "blocked"},
             {AfterShutdown, "after-shutdown"}}};
}

constexpr Words<Activity, 15> wordsOf(Activity /*kind*/) {
    using enum Activity;
    return {{{Plain, "plain"},
             {Io, "io"},
             {Cpu, "cpu"},
             {Calling, "calling"},
             {Backoff, "backoff"},
             {PerItem, "per-item"},
             {Future, "future"},
             {Poll, "poll"},
             {FirstFuture, "first-future"},
             {Graph, "graph"},
             {Children, "children"},
             {Request, "request"},
             {Room, "room"},
             {Permit, "permit"},
             {PoolEnd, "pool-end"}}};
}

constexpr Words<Ending, 5> wordsOf(Ending /*kind*/) {
    using enum Ending;
    return {{{Open, "open"},
             {Completed, "completed"},
             {Failed, "failed"},
             {TimedOut, "timed-out"},
             {Interrupted, "interrupted"}}};
}

constexpr Words<MarkKind, 11> wordsOf(MarkKind /*kind*/) {
    using enum MarkKind;
    return {{{Rejected, "rejected"},
             {Dropped, "dropped"},
             {Cancelled, "cancelled"},
             {TimedOut, "timed-out"},
             {Skipped, "skipped"},
             {Polling, "polling"},
             {Retry, "retry"},
             {Fallback, "fallback"},
             {Shutdown, "shutdown"},
             {BatchTaken, "batch-taken"},
             {Instant, "instant"}}};
}

constexpr Words<GaugeKind, 8> wordsOf(GaugeKind /*kind*/) {
    using enum GaugeKind;
    return {{{PoolQueue, "pool-queue"},
             {PoolBusy, "pool-busy"},
             {PoolSize, "pool-size"},
             {PermitsHeld, "permits-held"},
             {PermitQueue, "permit-queue"},
             {BatcherQueue, "batcher-queue"},
             {Computing, "computing"},
             {Imported, "imported"}}};
}

constexpr Words<GroupKind, 4> wordsOf(GroupKind /*kind*/) {
    using enum GroupKind;
    return {{{Pool, "pool"}, {Batcher, "batcher"}, {Load, "load"}, {Process, "process"}}};
}

constexpr Words<RunOutcome, 3> wordsOf(RunOutcome /*kind*/) {
    using enum RunOutcome;
    return {{{Finished, "finished"}, {Stuck, "stuck"}, {Stopped, "stopped"}}};
}

constexpr Words<Blockage::Kind, 2> wordsOf(Blockage::Kind /*kind*/) {
    using enum Blockage::Kind;
    return {{{Deadlock, "deadlock"}, {DroppedFuture, "dropped-future"}}};
}

template <class Enum>
constexpr std::string_view wordFor(Enum value) {
    for (const auto& [known, word] : wordsOf(value)) {
        if (known == value) {
            return word;
        }
    }
    return {};
}

struct SavedRun : Run {
    bool waitedFor = false;
};

/// A slice with its place, and without bit-fields, which cannot be referred to.
struct SavedSlice {
    Id thread = kNoId;
    int depth = 0;
    Nanos start = 0;
    Nanos end = kNever;
    Id run = kNoId;
    Id subject = 0;
    Activity activity = Activity::Plain;
    Ending ending = Ending::Open;
};

struct SavedLevel {
    Id gauge = kNoId;
    Level level;
};

/// All that is not a table.
struct RunHeader {
    int format = 0;
    std::string scenario;
    std::string variant;
    std::vector<std::string> sets;
    Nanos end = 0;
    bool cut = false;
    Report report;
    std::vector<std::string> names;
};

template <class T, class Record>
concept Is = std::same_as<std::remove_const_t<T>, Record>;

// Each of these calls `field` with the name and the value of every field of a record.

void fields(Is<RunHeader> auto& r, auto field) {
    field("format", r.format);
    field("scenario", r.scenario);
    field("variant", r.variant);
    field("sets", r.sets);
    field("end", r.end);
    field("cut", r.cut);
    field("report", r.report);
    field("names", r.names);
}

void fields(Is<ThreadGroup> auto& r, auto field) {
    field("kind", r.kind);
    field("subject", r.subject);
    field("name", r.name);
}

void fields(Is<TraceThread> auto& r, auto field) {
    field("name", r.name);
    field("group", r.group);
    field("started", r.started);
    field("ended", r.ended);
}

void fields(Is<Gauge> auto& r, auto field) {
    field("kind", r.kind);
    field("subject", r.subject);
    field("name", r.name);
}

void fields(Is<SavedLevel> auto& r, auto field) {
    field("gauge", r.gauge);
    field("time", r.level.time);
    field("value", r.level.value);
}

void fields(Is<SavedRun> auto& r, auto field) {
    field("kind", r.kind);
    field("task", r.task);
    field("request", r.request);
    field("parent", r.parent);
    field("thread", r.thread);
    field("submitted", r.submitted);
    field("started", r.started);
    field("ended", r.ended);
    field("outcome", r.outcome);
    field("pool", r.pool);
    field("placement", r.placement);
    field("future", r.future);
    field("waited_for", r.waitedFor);
    field("end_order", r.endOrder);
}

void fields(Is<Breakdown> auto& r, auto field) {
    const auto part = [&](Cause cause) -> auto& { return r.parts[static_cast<int>(cause)]; };
    field("queued", part(Cause::Queued));
    field("io", part(Cause::Io));
    field("computing", part(Cause::Computing));
    field("processor", part(Cause::Processor));
    field("permit", part(Cause::Permit));
    field("batch", part(Cause::Batch));
    field("delay", part(Cause::Delay));
}

void fields(Is<Request> auto& r, auto field) {
    field("load", r.load);
    field("thread", r.thread);
    field("run", r.run);
    field("started", r.started);
    field("ended", r.ended);
    field("outcome", r.outcome);
    field("degraded", r.degraded);
    fields(r.breakdown, field);
}

void fields(Is<SavedSlice> auto& r, auto field) {
    field("thread", r.thread);
    field("depth", r.depth);
    field("start", r.start);
    field("end", r.end);
    field("run", r.run);
    field("activity", r.activity);
    field("subject", r.subject);
    field("ending", r.ending);
}

void fields(Is<Mark> auto& r, auto field) {
    field("kind", r.kind);
    field("time", r.time);
    field("thread", r.thread);
    field("run", r.run);
    field("value", r.value);
}

} // namespace poolscope::tracefile
