// Blocking and waking, and the account of where a request's time went.
#include "engine/runtime/kernel.h"

#include <algorithm>

namespace poolscope {

Control Kernel::block(Thread& thread, Activity activity, Id subject, Nanos deadline, Ending atAlarm) {
    openWait(thread, activity, subject);
    thread.wait.deadline = deadline;
    thread.wait.atAlarm = atAlarm;
    if (thread.interrupted) {
        endWait(thread, Ending::Interrupted);
        return Control::Woken;
    }
    setAlarm(thread, std::max(deadline, now_), atAlarm == Ending::TimedOut ? Phase::Timeouts : thread.ownPhase());
    return Control::Blocked;
}

Control Kernel::await(Thread& thread, RunState& run, Activity activity, Nanos deadline) {
    run.waiter = &thread;
    thread.wait.run = &run;
    return block(thread, activity, run.id, deadline);
}

Control Kernel::queueUp(Thread& thread, WaitLine& line, Activity activity, Id subject, Nanos deadline) {
    line.push_back(thread);
    thread.wait.line = &line;
    return block(thread, activity, subject, deadline);
}

void Kernel::openWait(Thread& thread, Activity activity, Id subject) {
    Wait& wait = thread.wait;
    wait.active = true;
    wait.activity = activity;
    wait.ending = Ending::Open;
    wait.subject = subject;
    wait.since = now_;
    if (slices_) {
        if (thread.current != nullptr) {
            thread.current->hasSlice = true;
            wait.sliceRun = thread.current->id;
        } else if (!thread.frames.empty()) {
            wait.sliceRun = thread.frames.back().run->id;
        } else {
            wait.sliceRun = thread.role == GroupKind::Batcher ? thread.job->id : kNoId;
        }
        observer_.sliceOpened(sliceOfWait(thread));
    }
}

SliceEvent Kernel::sliceOfWait(const Thread& thread) const {
    const Wait& wait = thread.wait;
    return {thread.id, std::max(thread.taskDepth - 1, 0),
            Slice{wait.since, wait.ending == Ending::Open ? kNever : now_, wait.sliceRun, wait.subject & kMaxSubject,
                  wait.activity, wait.ending}};
}

/// Decides how the wait ends, and takes the thread off whatever could wake it.
void Kernel::endWait(Thread& thread, Ending ending) {
    Wait& wait = thread.wait;
    if (wait.run) {
        // A wait that is given up is charged to what the awaited task was doing.
        if (counts_ && wait.activity != Activity::Room && !wait.run->resolved) {
            thread.chain = chainOf(*wait.run);
        }
        wait.run->waiter = nullptr;
    }
    wait.ending = ending;
    if (wait.activity == Activity::FirstFuture) {
        for (const RunRef& future : thread.taken) {
            future->waiter = nullptr;
        }
    }
    if (WaitLine* line = std::exchange(wait.line, nullptr)) {
        line->erase(WaitLine::s_iterator_to(thread));
        if (wait.activity == Activity::Permit) {
            level(GaugeKind::PermitQueue, static_cast<int>(wait.subject), line->size());
        }
    }
}

void Kernel::wake(Thread& thread, Ending ending) {
    endWait(thread, ending);
    setAlarm(thread, now_, thread.ownPhase());
}

void Kernel::interrupt(Thread& thread) {
    thread.interrupted = true;
    if (thread.wait.isOpen() && thread.wait.activity != Activity::Cpu) {
        wake(thread, Ending::Interrupted);
    }
}

Control Kernel::resume(Thread& thread) {
    Wait& wait = thread.wait;
    if (wait.ending == Ending::Open) {
        if (wait.atAlarm == Ending::TimedOut) {
            diagnose(thread, true);
        }
        endWait(thread, wait.atAlarm);
    }
    if (counts_) {
        chargeWait(thread.chain, thread);
    }
    if (slices_) {
        observer_.sliceClosed(sliceOfWait(thread));
    }
    wait.active = false;
    return wait.activity == Activity::Io ? controlOf(wait.ending) : actOnEnding(thread);
}

Control Kernel::actOnEnding(Thread& thread) {
    Wait& wait = thread.wait;
    const RunRef run = std::move(wait.run);
    const Control control = controlOf(wait.ending);
    switch (wait.activity) {
    case Activity::Cpu: level(GaugeKind::Computing, 0, --computing_); return control;
    case Activity::Future:
    case Activity::Poll: {
        const Step& step = *wait.step;
        const Control passed = passFuture(thread, step, wait.since, wait.ending);
        return passed == Control::Next ? continueGet(thread, step) : endGet(thread, step, passed);
    }
    case Activity::FirstFuture: return endGet(thread, *wait.step, control);
    case Activity::Permit: return afterPermitWait(thread, wait.since, wait.ending, *wait.step);
    case Activity::Room:
        if (control != Control::Next) {
            reject(thread, *run);
        }
        return control;
    case Activity::Graph:
    case Activity::Children:
    case Activity::PoolEnd: return control == Control::Interrupt ? control : Control::Next;
    default: return control;
    }
}

void Kernel::chargeWait(Chain& chain, const Thread& thread) const {
    const Wait& wait = thread.wait;
    switch (wait.activity) {
    case Activity::Io:
    case Activity::PerItem: chain.charge(Cause::Io, now_); break;
    case Activity::Cpu: {
        const Nanos done = wait.ending == Ending::Open ? clock_.workDone(thread, wait.work) : wait.work;
        chain.charge(Cause::Computing, std::min(chain.at + done, now_));
        chain.charge(Cause::Processor, now_);
        break;
    }
    case Activity::Backoff:
    case Activity::Poll:
    case Activity::PoolEnd: chain.charge(Cause::Delay, now_); break;
    case Activity::Permit: chain.charge(Cause::Permit, now_); break;
    case Activity::Room: chain.charge(wait.run->run.kind == RunKind::Item ? Cause::Batch : Cause::Queued, now_); break;
    // The thread has adopted the chain of what woke it. On real threads, waking takes a moment more.
    default: chain.charge(Cause::Processor, now_);
    }
}

/// The chain of a run up to now, followed through whatever it is itself waiting for.
Chain Kernel::chainOf(const RunState& awaited) const {
    const RunState* run = &awaited;
    while (true) {
        if (run->run.kind == RunKind::Graph && !run->resolved) {
            const RunState* node = runningNode(*run->graph);
            run = node != nullptr ? node : run;
        }
        if (run->thread == nullptr) {
            Chain chain = run->chain;
            chain.charge(run->run.kind == RunKind::Item ? Cause::Batch : Cause::Queued, now_);
            return chain;
        }
        const Thread& thread = *run->thread;
        if (thread.wait.isOpen() && thread.wait.run && !thread.wait.run->resolved) {
            run = thread.wait.run.get();
            continue;
        }
        Chain chain = thread.chain;
        if (thread.wait.active) {
            chargeWait(chain, thread);
        }
        return chain;
    }
}

} // namespace poolscope
