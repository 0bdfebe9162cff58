// The rules of docs/scenario.md, written once for both clocks. A clock calls `ring`, and the thread concerned
// advances until it must block. Nothing here is thread-safe: the real clock calls it under one mutex.
// Each section below is one source file. The common path is flattened into a few functions, and `noinline` keeps the
// rest out of them.
#pragma once

#include "engine/base/large_pages.h"
#include "engine/runtime/draws.h"
#include "engine/runtime/run_end.h"
#include "engine/runtime/state.h"

namespace poolscope {

constexpr int kMaxSimulatedThreads = 200'000;
constexpr int kMaxRealThreads = 5'000;
constexpr std::int64_t kMaxStepsAtOneInstant = 10'000'000;

class Kernel {
public:
    Kernel(const Scenario& scenario, Clock& clock, Observer& observer);
    ~Kernel();

    /// Makes the threads that exist at time 0, and sets the first alarms.
    void start();
    /// Throws InputError if the run passes a limit.
    [[gnu::flatten]] void ring(Alarm& alarm, Nanos now);
    [[gnu::noinline]] void stop(Nanos now);
    /// It was stopped, or no alarm is set that could make anything happen.
    bool isOver() const { return liveAlarms_ == 0 || stopped_; }
    /// Closes whatever is open.
    RunEnd finish();

private:
    // kernel.cpp: threads, alarms and events.
    void advance(Thread& thread);
    Control serve(Thread& thread);
    [[gnu::noinline]] Thread& makeThread(GroupKind role, int owner, int number, Place cause);
    ThreadEvent eventOf(const Thread& thread) const;
    void setAlarm(Alarm& alarm, Nanos time, Phase phase, bool keepsRunAlive = true);
    void clearAlarm(Alarm& alarm);
    void countAlarm(Alarm& alarm, bool keepsRunAlive);
    void countSteps(std::int64_t steps, Place place);
    void announce(const RunState& run);
    [[gnu::noinline]] void mark(MarkKind kind, const Thread* thread, const RunState* run, std::int64_t value = 0);
    void level(GaugeKind kind, int subject, std::size_t value);

    // waits.cpp: blocking, waking, and where the time went.
    Control block(Thread& thread, Activity activity, Id subject, Nanos deadline, Ending atAlarm = Ending::TimedOut);
    Control await(Thread& thread, RunState& run, Activity activity, Nanos deadline);
    Control queueUp(Thread& thread, WaitLine& line, Activity activity, Id subject, Nanos deadline);
    void openWait(Thread& thread, Activity activity, Id subject);
    void endWait(Thread& thread, Ending ending);
    void wake(Thread& thread, Ending ending);
    [[gnu::noinline]] void interrupt(Thread& thread);
    Control resume(Thread& thread);
    [[gnu::noinline, gnu::flatten]] Control actOnEnding(Thread& thread);
    SliceEvent sliceOfWait(const Thread& thread) const;
    void chargeWait(Chain& chain, const Thread& thread) const;
    [[gnu::noinline]] Chain chainOf(const RunState& awaited) const;

    // frames.cpp: the stack.
    [[gnu::noinline]] Control runGraphFrame(Thread& thread);
    [[gnu::noinline]] Control leaveFrame(Thread& thread, Control control);
    static void pushSteps(Thread& thread, Frame::Kind kind, const Step& owner, const Steps& steps);
    void startTask(Thread& thread, RunRef run);
    Control endTask(Thread& thread, Control control);
    [[gnu::noinline]] void startTry(Thread& thread, const Step& step);
    [[gnu::noinline]] Control retry(Thread& thread);
    static void leaveTry(Thread& thread);
    [[gnu::noinline]] void degrade(Thread& thread);

    // steps.cpp: the verbs.
    Control runStep(Thread& thread, Frame& frame);
    [[gnu::noinline, gnu::flatten]] Control runGoes(Thread& thread, Frame& frame);
    [[gnu::noinline]] Control runOtherStep(Thread& thread, const Step& step);
    Control doIo(Thread& thread, const Step& step);
    [[gnu::noinline]] Ending applyFaults(int task, Nanos& time);
    [[gnu::noinline]] Control doCpu(Thread& thread, const Step& step);
    const Steps& chosenBranch(const Step& step);
    [[gnu::noinline]] Control acquire(Thread& thread, const Step& step);
    [[gnu::noinline]] Control afterPermitWait(Thread& thread, Nanos since, Ending ending, const Step& step);
    [[gnu::noinline]] void release(int resource);

    // futures.cpp
    void resolve(RunState& run, Outcome outcome);
    [[gnu::noinline, gnu::flatten]] void notifyWaiter(RunState& run);
    void keepFuture(Thread& thread, RunState& run, int name);
    [[gnu::noinline]] void takeFutures(Thread& thread, const Step& step);
    [[gnu::noinline, gnu::flatten]] Control continueGet(Thread& thread, const Step& step);
    Control passFuture(Thread& thread, const Step& step, Nanos since, Ending ending);
    [[gnu::noinline]] Control getFirst(Thread& thread, const Step& step);
    Control endGet(Thread& thread, const Step& step, Control control);
    [[gnu::noinline]] void cancelTaken(Thread& thread);

    // pools.cpp
    Control submit(Thread& thread, RunState& job, int poolIndex, Nanos deadline, bool othersFollow = false);
    [[gnu::noinline]] Control refuse(Thread& thread, RunState& job, PoolState& pool, Nanos deadline);
    void place(RunState& job, Placement placement);
    [[gnu::noinline]] void drop(Thread& thread, RunState& job);
    [[gnu::noinline]] Control reject(Thread& thread, RunState& job);
    [[gnu::noinline]] Thread& addWorker(PoolState& pool);
    void hand(Thread& worker, RunRef job);
    RunRef nextJob(PoolState& pool);
    void startJob(Thread& thread, RunRef job);
    Control servePool(Thread& thread);
    Control goIdle(Thread& thread, PoolState& pool);
    [[gnu::noinline]] Control retire(Thread& thread, PoolState& pool);
    void setBusy(Thread& thread, PoolState& pool, bool busy);
    [[gnu::noinline]] Control shutDown(Thread& thread, const Step& step);

    // graphs.cpp
    void planGraphs();
    [[gnu::noinline]] void startGraph(Thread& thread, const Step& step);
    [[gnu::noinline]] static void pushLaunch(Thread& thread, RunState& join, int parent);
    Control launchNext(Thread& thread);
    Control awaitGraph(Thread& thread);
    [[gnu::noinline]] void graphPartEnded(RunState& part);
    void tellChildren(GraphState& graph, int parent);
    void endWithoutRunning(RunState& node, Outcome outcome);
    void settleGraph(GraphState& graph);
    [[gnu::noinline]] void timeOutGraph(GraphState& graph);
    static const RunState* runningNode(const GraphState& graph);

    // visits.cpp: the asynctool style.
    RunState& makeVisit(RunState& join, int node, bool mayStart);
    [[gnu::noinline]] void startVisit(Thread& thread, RunRef visit);
    Control visitNode(Thread& thread);
    Control goOnward(Thread& thread);
    [[gnu::noinline]] Control returnFromVisit(Thread& thread, Control control);
    void visitEnded(RunState& visit);
    bool isUnwanted(const GraphState& graph, int node) const;
    bool mayStartChild(const GraphState& graph, int parent, std::size_t child) const;

    // batchers.cpp
    [[gnu::noinline]] Control putItem(Thread& thread, const Step& step);
    void enqueueItem(BatcherState& batcher, RunRef item);
    [[gnu::noinline]] Control serveBatcher(Thread& thread);
    void planBatch(BatcherState& batcher);
    void takeBatch(BatcherState& batcher);

    // load.cpp
    void startLoad(LoadState& load);
    void planArrival(LoadState& load);
    [[gnu::noinline]] void arrive(LoadState& load);
    void planRequest(Thread& user, Nanos free);
    [[gnu::noinline, gnu::flatten]] Control serveLoad(Thread& thread);
    Control startRequest(Thread& thread);
    void endRequest(Thread& thread);

    // blockages.cpp
    class Diagnosis;
    static constexpr std::int64_t kDiagnosisCredit = 500'000;
    [[gnu::noinline]] void diagnose(const Thread& thread, bool brokenByTimeout);

    const Scenario& scenario_;
    Clock& clock_;
    Observer& observer_;
    const bool counts_;
    const bool slices_;
    Draws draws_;

    std::pmr::monotonic_buffer_resource memory_{largePages()};
    // Declared before all that refers to runs, so that it goes last.
    RunStore runs_;
    std::pmr::deque<Thread> threads_{&memory_};
    std::vector<Thread*> retired_;
    std::vector<PoolState> pools_;
    std::vector<ResourceState> resources_;
    std::vector<BatcherState> batchers_;
    std::vector<LoadState> loads_;
    std::vector<GraphPlan> plans_;
    std::vector<std::vector<const Fault*>> faultsOfTask_;
    /// For each name of a future, whether any get could take it. Others are not kept.
    std::vector<char> futureIsTaken_;
    Alarm until_{Alarm::Kind::Until};

    Nanos now_ = 0;
    Nanos lastEnd_ = 0;
    Nanos lastHappening_ = 0;
    /// The last instant at which the phase of timeouts was over.
    Nanos pastTimeoutsAt_ = -1;
    std::int64_t stepsAtThisInstant_ = 0;
    int liveAlarms_ = 0;
    int computing_ = 0;
    Id nextThread_ = 0;
    Id nextRequest_ = 0;
    bool stopped_ = false;

    std::vector<Blockage> blockages_;
    /// How many threads and runs diagnoses may still look at, so that they cost a bounded amount for each timeout.
    std::int64_t diagnosisCredit_ = kDiagnosisCredit;
};

constexpr Control controlOf(Ending ending) {
    return ending == Ending::Completed     ? Control::Next
           : ending == Ending::Interrupted ? Control::Interrupt
                                           : Control::Fail;
}

constexpr Ending endingOf(Outcome outcome) {
    return outcome == Outcome::Done       ? Ending::Completed
           : outcome == Outcome::TimedOut ? Ending::TimedOut
                                          : Ending::Failed;
}

} // namespace poolscope
