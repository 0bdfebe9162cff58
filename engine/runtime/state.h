// The kernel's threads and the things that they share. A thread is data: a stack of frames and what it waits for.
#pragma once

#include "engine/runtime/runs.h"

#include <boost/intrusive/list.hpp>

namespace poolscope {

/// What a piece of a thread's work leads to. Fail and Interrupt unwind the stack as exceptions do.
/// Woken is a wait that has ended.
enum class Control : std::uint8_t { Next, Blocked, Woken, Fail, Interrupt };

struct Frame {
    enum class Kind : std::uint8_t {
        // These run a list of steps.
        Task,
        Branch,
        Repeat,
        Hold,
        Try,
        // These belong to a graph.
        Launch, ///< Submits a graph's first nodes, or the children of `node`.
        AwaitGraph,
        Visit,  ///< Is about to visit `node`.
        Onward, ///< A visit goes on to the children of `node`.
        Return, ///< A visit returns, once its children's visits have.
    };

    explicit Frame(Kind what) : kind(what) {}

    Kind kind;
    bool wasInterrupted = false;
    int node = kNone;
    const Step* next = nullptr;
    const Step* end = nullptr;
    std::int64_t progress = 0; ///< Goes made in the step `next`, or children submitted.
    RunRef run;

    const Step* owner = nullptr; ///< The repeat, hold or try.
    int rounds = 0;              ///< Repeats left, or retries made.
    int firstTaken = 0;          ///< Try: where its part of Thread::takenInTry begins.
    std::int64_t outerFloor = 0; ///< The Thread::tryFloor (Try) or Thread::firstHeld (Task) to go back to.
    RunState* caller = nullptr;  ///< Task: the Thread::current to go back to.
    RunRef join;                 ///< Return: the children's visits.

    void aim(const Steps& steps) {
        next = steps.data();
        end = next + steps.size();
        progress = 0;
    }
};

using WaitHook = boost::intrusive::list_base_hook<boost::intrusive::link_mode<boost::intrusive::normal_link>>;
using WaitLine = boost::intrusive::list<Thread, boost::intrusive::base_hook<WaitHook>>;

/// The first of wake-up, alarm and interrupt sets `ending`, and the others then find nothing to do.
struct Wait {
    bool active = false;
    Activity activity = Activity::Plain;
    Ending ending = Ending::Open;
    Ending atAlarm = Ending::TimedOut;
    Id subject = 0;
    Id sliceRun = kNoId;
    Nanos since = 0;
    Nanos deadline = kNever;
    Nanos work = 0;
    const Step* step = nullptr;
    RunRef run;
    WaitLine* line = nullptr;

    bool isOpen() const { return active && ending == Ending::Open; }
};

/// Where a thread with an empty stack is in its round.
enum class Stage : std::uint8_t { Ready, Idle, Working, Finishing };

struct alignas(kCacheLine) Thread : Alarm, WaitHook {
    /// In cache lines: the fields up to `chain`, which are all that a simple job needs, and the whole.
    static constexpr int kWorkerLines = 5;
    static constexpr int kLines = 8;

    explicit Thread(std::pmr::memory_resource& memory) : Alarm(Kind::Thread), frames(&memory) { frames.reserve(2); }

    Id id = kNoId;
    GroupKind role = GroupKind::Pool;
    Stage stage = Stage::Ready;
    bool busy = false;
    /// Stays set until the thread's job ends.
    bool interrupted = false;
    int owner = kNone; ///< Its pool, batcher or load entry.
    int taskDepth = 0;

    std::pmr::vector<Frame> frames;
    RunState* current = nullptr; ///< The innermost task.
    /// The job that a pool has handed it, its request's run, or its batch call.
    RunRef job;
    Wait wait;
    /// The futures that its tasks keep, in order of creation.
    std::vector<RunRef> held;
    std::int64_t firstHeld = 0; ///< Where those of the innermost task begin.
    Chain chain;

    /// The futures of the get under way.
    std::vector<RunRef> taken;
    int nextTaken = 0; ///< For get-first, how many are still open.
    Nanos getDeadline = kNever;
    /// Futures older than this serial were made before the innermost try, which gives them back if it fails.
    std::int64_t tryFloor = 0;
    std::vector<RunRef> takenInTry;

    int number = 0;
    int placeInPool = 0;
    RequestEvent request;
    Nanos began = 0;
    std::int64_t requestsMade = 0;

    Phase ownPhase() const { return role == GroupKind::Load ? Phase::Load : Phase::Workers; }
};

struct PoolState {
    const Pool* spec = nullptr;
    int index = kNone;
    int threadsMade = 0;
    int busy = 0;
    int queued = 0; ///< The length of `queue`, which a deque is slow to give.
    /// A thread has been started for the head of the queue, which therefore does not count as waiting there.
    bool headIsPromised = false;
    bool isShutDown = false;
    std::vector<Thread*> threads;
    std::deque<RunRef> queue;
    WaitLine idle;
    WaitLine blocked;
    WaitLine awaitingEnd;
};

struct ResourceState {
    int held = 0;
    WaitLine waiting;
};

struct BatcherState {
    struct Queued {
        RunRef item;
        Nanos since = 0;
    };

    const Batcher* spec = nullptr;
    Thread* thread = nullptr;
    Nanos nextTick = 0;
    std::deque<Queued> queue;
    std::vector<RunRef> serving;
    WaitLine blocked;
};

/// As an alarm, it is the next arrival of an open load.
struct LoadState : Alarm {
    LoadState() : Alarm(Kind::Arrival) {}

    int index = kNone;
    int threadsMade = 0;
    std::int64_t arrivals = 0;
    double offset = 0; ///< Of the next arrival from the start, unrounded so that errors do not add up.
    std::vector<Thread*> free;
};

/// What is worked out once about a graph's shape.
struct GraphPlan {
    std::vector<int> roots;
    /// For each node, whether each of its children needs it.
    std::vector<std::vector<bool>> neededByChild;
};

} // namespace poolscope
