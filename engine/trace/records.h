// The facts of a run, as the kernel reports them and the trace keeps them.
#pragma once

#include "engine/base/time.h"

#include <array>
#include <cstdint>

namespace poolscope {

/// Runs, requests and threads are numbered from 0 in order of creation. Users see a request's id plus one.
using Id = std::uint32_t;
constexpr Id kNoId = std::numeric_limits<Id>::max();

enum class Outcome : std::uint8_t { Unfinished, Done, Failed, Rejected, Discarded, Cancelled, TimedOut, Skipped };

enum class RunKind : std::uint8_t {
    Request, ///< The task of a load entry, on the load's thread or through its pool.
    Called,
    Submitted,
    Node,  ///< Its parent is the Graph run. All of a graph's nodes exist from its start, in file order.
    Batch, ///< A batch call. It has no parent and no request.
    Item,  ///< An item in a batcher: `started` is when a batch took it, on `thread`; `task` is the batcher's.
    Graph, ///< One execution of a graph. It has no thread; `task` is its first node's, or -1.
    Visit, ///< A pool job that visits the node `task` of an asynctool graph. Its parent is the Graph run.
};

/// The rule of its pool that placed a job.
enum class Placement : std::uint8_t {
    None,
    CoreThread,
    IdleThread,
    Queued,
    ExtraThread,
    Aborted,
    CallerRan,
    Discarded,
    DisplacedOldest, ///< Queued, after the head of the queue was dropped for it.
    Blocked,         ///< Its submitter had to wait for room.
    AfterShutdown,
};

/// One run of a task or node, or anything else that can be waited for.
struct Run {
    Nanos submitted = kNever; ///< kNever if it went through no pool or batcher.
    Nanos started = kNever;
    Nanos ended = kNever; ///< When its thread left it; if it never started, when its outcome was decided.
    Id parent = kNoId;
    Id request = kNoId;
    Id thread = kNoId;
    int task = -1;
    int future = -1; ///< Index into Scenario::futures.
    int pool = -1;   ///< For an item or batch, the batcher; for a Graph run, the graph.
    Id endOrder = 0; ///< In a trace, it tells which of two runs that end at one instant came later.
    RunKind kind = RunKind::Request;
    Outcome outcome = Outcome::Unfinished;
    Placement placement = Placement::None;

    /// Whether users know it as a run of a task or node: such runs are counted, and have a row in the CSV.
    bool isTask() const { return kind <= RunKind::Batch; }
};

/// What a thread does during a slice. The comments say what the slice's `subject` is.
enum class Activity : std::uint8_t {
    Plain,       ///< Name. A slice of an imported trace, or a run that never blocked.
    Io,          ///< Name of the running task.
    Cpu,         ///< Name of the running task.
    Calling,     ///< Name of the running task. What it called, or runs as the caller, is one row deeper.
    Backoff,     ///< Name of the running task.
    PerItem,     ///< Name of the batch's task.
    Future,      ///< The run waited for.
    Poll,        ///< The run waited for. A Polling mark at the slice's start gives the period.
    FirstFuture, ///< The run that ended the wait, or else the first of those waited for.
    Graph,       ///< The Graph run waited for.
    Children,    ///< The Graph run. An asynctool node keeps its thread until its children's visits return.
    Request,     ///< The request's run, which a load thread has handed to a pool.
    Room,        ///< The run or item that waits to enter a full queue.
    Permit,      ///< The resource.
    PoolEnd,     ///< The pool whose threads a shutdown awaits.
};

constexpr bool isWait(Activity activity) {
    return activity >= Activity::Future;
}

constexpr bool waitsForRun(Activity activity) {
    return activity >= Activity::Future && activity <= Activity::Room;
}

enum class Ending : std::uint8_t { Open, Completed, Failed, TimedOut, Interrupted };

/// A stretch of time in which one thread did one thing for one run. A run's slices follow each other without gaps.
struct Slice {
    Nanos start = 0;
    Nanos end = kNever;             ///< kNever while it is open.
    Id run = kNoId;                 ///< kNoId in an imported trace, and for a load thread that waits for its request.
    std::uint32_t subject : 24 = 0; ///< See Activity.
    Activity activity : 5 = Activity::Plain;
    Ending ending : 3 = Ending::Open;
};

constexpr std::uint32_t kMaxSubject = (1U << 24) - 1;

/// Something that happens at one instant. The comments say what the mark's `value` is.
enum class MarkKind : std::uint8_t {
    Rejected,   ///< `run` was refused by its pool or batcher. `thread` is the submitter.
    Dropped,    ///< The pool. `run` was discarded, and `thread` is the submitter that caused it.
    Cancelled,  ///< `thread` cancelled `run`.
    TimedOut,   ///< The node `run` was timed out with its graph. Other timeouts are a slice's Ending.
    Skipped,    ///< The node `run` ended without running: it was skipped, or a parent failed.
    Polling,    ///< The period.
    Retry,      ///< The number of the retry, from 1.
    Fallback,   ///< `run` ran an `else`, or passed over a future.
    Shutdown,   ///< The pool.
    BatchTaken, ///< The number of items. `run` is the batch call.
    Instant,    ///< Name. An instant event of an imported trace.
};

struct Mark {
    Nanos time = 0;
    std::int64_t value = 0;
    Id thread = kNoId;
    Id run = kNoId;
    MarkKind kind = MarkKind::Instant;
};

/// A quantity that changes in steps. All but the last two exist for each pool, resource or batcher.
enum class GaugeKind : std::uint8_t {
    PoolQueue,
    PoolBusy,
    PoolSize,
    PermitsHeld,
    PermitQueue,
    BatcherQueue,
    Computing,
    Imported
};

struct Level {
    Nanos time = 0;
    double value = 0;
};

enum class GroupKind : std::uint8_t { Pool, Batcher, Load, Process };

/// Where a request's time can go.
enum class Cause : std::uint8_t { Queued, Io, Computing, Processor, Permit, Batch, Delay };
constexpr int kCauseCount = 7;

/// Time by cause, along the chain of work that decided a latency.
struct Breakdown {
    std::array<Nanos, kCauseCount> parts{};

    Nanos& operator[](Cause cause) { return parts[static_cast<int>(cause)]; }
    Nanos operator[](Cause cause) const { return parts[static_cast<int>(cause)]; }
    Nanos total() const {
        Nanos sum = 0;
        for (const Nanos part : parts) {
            sum += part;
        }
        return sum;
    }
};

struct Request {
    Nanos started = 0;
    Nanos ended = kNever;
    Id thread = kNoId; ///< The load's thread.
    Id run = kNoId;
    int load = -1;
    Outcome outcome = Outcome::Unfinished; ///< Or Done, or Failed.
    bool degraded = false;
    Breakdown breakdown; ///< Adds up to `ended - started`. Empty until it has ended.
};

/// As in the CSV: "done", "timed-out".
const char* nameOf(Outcome outcome);

/// For people: "queued", "waiting for a processor".
const char* nameOf(Cause cause);

} // namespace poolscope
