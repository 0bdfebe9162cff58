// The kernel's record of each run that something still refers to, and the store that recycles them.
#pragma once

#include "engine/base/prefetch.h"
#include "engine/runtime/clock.h"
#include "engine/scenario/scenario.h"
#include "engine/trace/observer.h"

#include <boost/smart_ptr/intrusive_ptr.hpp>

#include <deque>
#include <memory_resource>
#include <utility>

namespace poolscope {

struct GraphState;
struct RunState;
struct Thread;
class RunStore;

using RunRef = boost::intrusive_ptr<RunState>;

/// Where the time went from a request's start up to `at`. Only `charge` changes it, so the parts always add up.
struct Chain {
    Breakdown spent;
    Nanos at = 0;

    void charge(Cause cause, Nanos until) { spent[cause] += until - std::exchange(at, until); }
};

struct alignas(kCacheLine) RunState : RunEvent {
    /// Up to the fields that only graphs use.
    static constexpr int kBusyLines = 3;

    std::int64_t serial = 0;  ///< As `id`, but it never wraps round.
    Thread* thread = nullptr; ///< While it runs.
    Thread* waiter = nullptr;
    Thread* requester = nullptr; ///< The load thread of its request.
    GraphState* graph = nullptr; ///< For a graph's execution, and its nodes, visits and joins.
    /// Whose references keep it alive: its own, or for a node those of the graph's execution.
    RunState* anchor = nullptr;
    RunStore* store = nullptr;
    int references = 0;
    bool resolved = false; ///< Its future has ended. A dropped task has an outcome, but is not resolved.
    bool closed = false;
    bool hasSlice = false;
    Chain chain; ///< Its submitter's, until a thread takes it.

    RunRef join;           ///< For a visit, what waits for it to return. For a join, the graph's execution.
    int node = kNone;      ///< For a join: a node whose visit was dropped.
    int openParts = 0;     ///< For a join: visits that have not returned.
    bool mayStart = false; ///< For a visit: it may start the node that it has come to.
};

struct NodeProgress {
    RunState* run = nullptr;
    int missingParents = 0;
    int readyThrough = kNone; ///< The parent whose end made it ready.
    bool passedOn = false;    ///< A visit has gone on, or will go on, to its children.
};

/// One execution of a graph. As an alarm, it is the graph's timeout.
struct GraphState : Alarm {
    GraphState() : Alarm(Kind::GraphTimeout) {}

    int index = kNone;
    RunState* run = nullptr;
    RunRef untilTimeout; ///< Keeps the execution alive while its alarm is set.
    Nanos deadline = kNever;
    bool timedOut = false;
    int openNodes = 0;
    /// Whether a node may have started or ended ahead of a parent. Until then, no node is unwanted.
    bool overtaken = false;
    std::vector<NodeProgress> nodes;
    std::vector<int> justEnded; ///< Nodes whose children have yet to learn of it.
};

constexpr std::size_t kMaxRunsAtOnce = 10'000'000;

class RunStore {
public:
    /// Making a run throws InputError if there are `limit` already.
    RunStore(Observer& observer, std::pmr::memory_resource& memory, std::size_t limit = kMaxRunsAtOnce);
    RunStore(const RunStore&) = delete;
    RunStore& operator=(const RunStore&) = delete;
    ~RunStore();

    /// A new run, which belongs to the request of `parent`, if there is one.
    RunState& make(RunKind kind, int task, const RunState* parent) {
        RunState& made = makeUnreported(kind);
        made.serial = nextSerial_++;
        made.id = static_cast<Id>(made.serial);
        made.closed = false;
        made.run.task = task;
        if (parent != nullptr) {
            made.run.parent = parent->id;
            made.run.request = parent->run.request;
            made.requester = parent->requester;
        }
        return made;
    }

    RunState& makeUnreported(RunKind kind) {
        if (free_.empty()) {
            grow();
        }
        RunState& made = *free_.back();
        free_.pop_back();
        made.run = {.kind = kind};
        made.thread = made.waiter = made.requester = nullptr;
        made.graph = nullptr;
        made.anchor = &made;
        made.resolved = made.hasSlice = false;
        made.closed = true;
        return made;
    }

    GraphState& makeGraph(RunState& execution);
    std::int64_t nextSerial() const { return nextSerial_; }

    void close(RunState& run) {
        if (!std::exchange(run.closed, true) && reportsRuns_) {
            observer_.runClosed(run);
        }
    }

    /// Closes what is open, in order of creation.
    void closeAll();
    /// Reports nothing more, so that a run that is torn down half-way touches no observer.
    void fallSilent() { reportsRuns_ = false; }
    void recycle(RunState& run);

    const std::pmr::deque<RunState>& all() const { return all_; }

private:
    [[gnu::noinline]] void grow();
    [[gnu::noinline]] void releaseGraphOf(RunState& run);

    Observer& observer_;
    std::size_t limit_;
    bool reportsRuns_;
    std::int64_t nextSerial_ = 0;
    std::pmr::deque<RunState> all_;
    std::vector<RunState*> free_;
    std::deque<GraphState> graphs_;
    std::vector<GraphState*> freeGraphs_;
};

inline void intrusive_ptr_add_ref(RunState* run) {
    ++run->anchor->references;
}

inline void intrusive_ptr_release(RunState* run) {
    RunState& anchor = *run->anchor;
    if (--anchor.references == 0) {
        anchor.store->recycle(anchor);
    }
}

} // namespace poolscope
