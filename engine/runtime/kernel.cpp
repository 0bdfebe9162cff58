#include "engine/runtime/kernel.h"

#include "engine/base/wording.h"

#include <algorithm>

namespace poolscope {
namespace {

/// Marks the futures that the steps' gets name. Returns whether one of them takes `all`.
bool markTakenFutures(const Steps& steps, std::vector<char>& taken) {
    bool takesAll = false;
    for (const Step& step : steps) {
        if (step.verb == Verb::Get || step.verb == Verb::GetFirst) {
            takesAll |= step.futures.empty();
            for (const int name : step.futures) {
                taken[name] = 1;
            }
        }
        takesAll |= markTakenFutures(step.body, taken);
        takesAll |= markTakenFutures(step.otherwise, taken);
        for (const Branch& branch : step.branches) {
            takesAll |= markTakenFutures(branch.steps, taken);
        }
    }
    return takesAll;
}

std::vector<char> findTakenFutures(const Scenario& scenario) {
    std::vector<char> taken(scenario.futures.size());
    std::vector<bool> takesAll;
    takesAll.reserve(scenario.tasks.size());
    for (const Task& task : scenario.tasks) {
        takesAll.push_back(markTakenFutures(task.steps, taken));
    }
    for (std::size_t name = 0; name < taken.size(); ++name) {
        taken[name] = static_cast<char>(taken[name] != 0 || takesAll[scenario.futures[name].task]);
    }
    return taken;
}

[[noreturn, gnu::noinline]] void refuseSteps(Place place) {
    throw InputError(place, "more than " + formatCount(kMaxStepsAtOneInstant) +
                                " steps at one instant. Lower the count, or give the work an io or cpu time.");
}

} // namespace

Kernel::Kernel(const Scenario& scenario, Clock& clock, Observer& observer)
    : scenario_(scenario), clock_(clock), observer_(observer), counts_(observer.detail() >= Detail::Statistics),
      slices_(observer.detail() >= Detail::Slices), draws_(scenario), runs_(observer, memory_),
      pools_(scenario.pools.size()), resources_(scenario.resources.size()), batchers_(scenario.batchers.size()),
      loads_(scenario.loads.size()), faultsOfTask_(scenario.tasks.size()), futureIsTaken_(findTakenFutures(scenario)) {
    for (const Fault& fault : scenario.faults) {
        faultsOfTask_[fault.task].push_back(&fault);
    }
    planGraphs();
}

Kernel::~Kernel() {
    runs_.fallSilent();
}

void Kernel::start() {
    for (int index = 0; index < std::ssize(pools_); ++index) {
        PoolState& pool = pools_[index];
        pool.spec = &scenario_.pools[index];
        pool.index = index;
        while (pool.spec->prestart && pool.threadsMade < pool.spec->core) {
            goIdle(addWorker(pool), pool);
        }
    }
    for (int index = 0; index < std::ssize(batchers_); ++index) {
        BatcherState& batcher = batchers_[index];
        batcher.spec = &scenario_.batchers[index];
        batcher.nextTick = batcher.spec->every;
        batcher.thread = &makeThread(GroupKind::Batcher, index, 1, {});
        batcher.thread->stage = Stage::Idle;
    }
    for (int index = 0; index < std::ssize(loads_); ++index) {
        loads_[index].index = index;
        startLoad(loads_[index]);
    }
    setAlarm(until_, scenario_.until, Phase::Until, false);
}

void Kernel::ring(Alarm& alarm, Nanos now) {
    if (now != now_) {
        if (now > scenario_.until) {
            stop(now);
            return;
        }
        if (now > kLongestTime) {
            throw InputError("the run goes on for more than 100 years. Give it an `until`.");
        }
        now_ = now;
        stepsAtThisInstant_ = 0;
    }
    if (alarm.keepsRunAlive) {
        lastHappening_ = now;
        countAlarm(alarm, false);
    }
    if (alarm.phase > Phase::Timeouts) {
        pastTimeoutsAt_ = now;
    }
    if (alarm.kind == Alarm::Kind::Thread) [[likely]] {
        advance(static_cast<Thread&>(alarm));
    } else if (alarm.kind == Alarm::Kind::GraphTimeout) {
        timeOutGraph(static_cast<GraphState&>(alarm));
    } else if (alarm.kind == Alarm::Kind::Arrival) {
        arrive(static_cast<LoadState&>(alarm));
    } else {
        stop(now);
    }
}

void Kernel::stop(Nanos now) {
    if (!isOver()) {
        stopped_ = true;
        now_ = lastHappening_ = std::min(now, scenario_.until);
    }
}

RunEnd Kernel::finish() {
    bool someoneWaits = false;
    diagnosisCredit_ = std::max(diagnosisCredit_, kDiagnosisCredit);
    for (const Thread& thread : threads_) {
        const Wait& wait = thread.wait;
        if (wait.active) {
            someoneWaits = true;
            diagnose(thread, false);
        }
        if (wait.active && (wait.activity == Activity::Future || wait.activity == Activity::Poll)) {
            observer_.futureWaited({wait.since, now_, wait.run->id, wait.run->run.future, Ending::Open});
        }
        if (thread.request.id != kNoId) {
            observer_.requestClosed(thread.request);
        }
    }
    runs_.closeAll();
    const RunOutcome outcome = stopped_ ? RunOutcome::Stopped : someoneWaits ? RunOutcome::Stuck : RunOutcome::Finished;
    return {outcome, outcome == RunOutcome::Finished ? lastEnd_ : lastHappening_, lastHappening_,
            std::move(blockages_)};
}

void Kernel::advance(Thread& thread) {
    Control control = thread.wait.active ? Control::Woken : Control::Next;
    while (control != Control::Blocked) {
        if (control == Control::Woken) {
            control = resume(thread);
        } else if (thread.frames.empty()) {
            control = serve(thread);
        } else if (Frame& frame = thread.frames.back(); control == Control::Next && frame.next != frame.end) {
            control = runStep(thread, frame);
        } else if (frame.kind == Frame::Kind::Task) [[likely]] {
            control = endTask(thread, control);
        } else if (control == Control::Next && frame.kind >= Frame::Kind::Launch) {
            control = runGraphFrame(thread);
        } else {
            control = leaveFrame(thread, control);
        }
    }
}

Control Kernel::serve(Thread& thread) {
    switch (thread.role) {
    case GroupKind::Pool: return servePool(thread);
    case GroupKind::Batcher: return serveBatcher(thread);
    default: return serveLoad(thread);
    }
}

Thread& Kernel::makeThread(GroupKind role, int owner, int number, Place cause) {
    if (retired_.empty()) {
        const int limit = clock_.isReal() ? kMaxRealThreads : kMaxSimulatedThreads;
        if (std::ssize(threads_) == limit) {
            throw InputError(cause, "the run needs more than " + formatCount(limit) +
                                        (clock_.isReal() ? " real" : " simulated") +
                                        " threads at once, which is the limit.");
        }
        retired_.push_back(&threads_.emplace_back(memory_));
    }
    Thread& thread = *retired_.back();
    retired_.pop_back();
    thread.id = nextThread_++;
    thread.role = role;
    thread.owner = owner;
    thread.number = number;
    thread.stage = Stage::Ready;
    clock_.threadBegan(thread);
    observer_.threadStarted(eventOf(thread));
    return thread;
}

ThreadEvent Kernel::eventOf(const Thread& thread) const {
    const std::size_t groupsBefore =
        (thread.role != GroupKind::Pool ? pools_.size() : 0) + (thread.role == GroupKind::Load ? batchers_.size() : 0);
    return {now_, thread.id, static_cast<int>(groupsBefore) + thread.owner, thread.number};
}

void Kernel::setAlarm(Alarm& alarm, Nanos time, Phase phase, bool keepsRunAlive) {
    if (time != kNever) {
        alarm.phase = phase;
        countAlarm(alarm, keepsRunAlive);
        clock_.set(alarm, time);
    }
}

void Kernel::clearAlarm(Alarm& alarm) {
    countAlarm(alarm, false);
    clock_.clear(alarm);
}

void Kernel::countAlarm(Alarm& alarm, bool keepsRunAlive) {
    liveAlarms_ +=
        static_cast<int>(keepsRunAlive) - static_cast<int>(std::exchange(alarm.keepsRunAlive, keepsRunAlive));
}

void Kernel::countSteps(std::int64_t steps, Place place) {
    stepsAtThisInstant_ += steps;
    if (stepsAtThisInstant_ > kMaxStepsAtOneInstant) {
        refuseSteps(place);
    }
}

void Kernel::announce(const RunState& run) {
    if (slices_) {
        observer_.runChanged(run);
    }
}

void Kernel::mark(MarkKind kind, const Thread* thread, const RunState* run, std::int64_t value) {
    observer_.marked({now_, value, thread != nullptr ? thread->id : kNoId, run != nullptr ? run->id : kNoId, kind});
}

void Kernel::level(GaugeKind kind, int subject, std::size_t value) {
    if (counts_) {
        observer_.levelChanged({now_, kind, subject, static_cast<int>(value)});
    }
}

} // namespace poolscope
