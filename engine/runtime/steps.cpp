// What each verb does, apart from those with a file of their own.
#include "engine/runtime/kernel.h"

#include <algorithm>

namespace poolscope {

Control Kernel::runStep(Thread& thread, Frame& frame) {
    const Step& step = *frame.next;
    countSteps(1, step.place);
    if (step.verb == Verb::Io) {
        ++frame.next;
        return doIo(thread, step);
    }
    if (step.verb == Verb::Call || step.verb == Verb::Submit || step.verb == Verb::Batch) {
        return runGoes(thread, frame);
    }
    ++frame.next;
    return runOtherStep(thread, step);
}

Control Kernel::runOtherStep(Thread& thread, const Step& step) {
    switch (step.verb) {
    case Verb::Cpu: return doCpu(thread, step);
    case Verb::Get: takeFutures(thread, step); return continueGet(thread, step);
    case Verb::GetFirst: takeFutures(thread, step); return getFirst(thread, step);
    case Verb::Graph: startGraph(thread, step); break;
    case Verb::Hold: return acquire(thread, step);
    case Verb::Repeat:
        if (step.count > 0) {
            pushSteps(thread, Frame::Kind::Repeat, step, step.body);
            thread.frames.back().rounds = step.count;
        }
        break;
    case Verb::Choose: pushSteps(thread, Frame::Kind::Branch, step, chosenBranch(step)); break;
    case Verb::Try: startTry(thread, step); break;
    case Verb::Fail: return draws_.uniform(step.stream) < step.probability ? Control::Fail : Control::Next;
    case Verb::Shutdown: return shutDown(thread, step);
    default: break;
    }
    return Control::Next;
}

/// The goes of a step that has `times`, up to one after which the thread has something else to do.
Control Kernel::runGoes(Thread& thread, Frame& frame) {
    const Step& step = *frame.next;
    const std::int64_t perRound = step.verb == Verb::Batch ? 1 : std::ssize(step.tasks);
    const std::int64_t goes = perRound * step.count;
    if (goes > kMaxStepsAtOneInstant && step.verb != Verb::Call) [[unlikely]] {
        // If nothing can pause these goes, they are refused before they fill the memory.
        const bool isBatch = step.verb == Verb::Batch;
        if ((isBatch ? scenario_.batchers[step.target].queue : scenario_.pools[step.target].queue) >
            kMaxStepsAtOneInstant) {
            countSteps(goes, step.place);
        }
    }
    while (true) {
        const std::int64_t go = frame.progress++;
        const bool isLast = frame.progress >= goes;
        if (isLast) {
            ++frame.next;
            frame.progress = 0;
        }
        if (goes == 0) {
            return Control::Next;
        }
        if (step.verb == Verb::Batch) {
            return putItem(thread, step);
        }
        const std::int64_t which = go < perRound ? go : go % perRound;
        if (step.verb == Verb::Call) {
            startTask(thread, &runs_.make(RunKind::Called, step.tasks[which], thread.current));
            return Control::Next;
        }
        const RunRef job = &runs_.make(RunKind::Submitted, step.tasks[which], thread.current);
        keepFuture(thread, *job, step.futures[which]);
        const Control control = submit(thread, *job, step.target, kNever, !isLast);
        if (isLast || job->run.placement >= Placement::Aborted) {
            return control;
        }
        countSteps(1, step.place);
    }
}

Ending Kernel::applyFaults(int task, Nanos& time) {
    Ending ending = Ending::Completed;
    for (const Fault* fault : faultsOfTask_[task]) {
        if (fault->during.contains(now_)) {
            time = Draws::rounded(static_cast<double>(time) * fault->slow);
            ending = draws_.uniform(fault->stream) < fault->fail ? Ending::Failed : ending;
        }
    }
    return ending;
}

Control Kernel::doIo(Thread& thread, const Step& step) {
    const int task = thread.current->run.task;
    Nanos time = draws_.duration(step.time, step.stream);
    Ending ending = scenario_.faults.empty() ? Ending::Completed : applyFaults(task, time);
    if (time > step.timeout) {
        time = step.timeout;
        ending = Ending::TimedOut;
    }
    if (time == 0 && !thread.interrupted) {
        return controlOf(ending);
    }
    return block(thread, Activity::Io, task, now_ + time, ending);
}

Control Kernel::doCpu(Thread& thread, const Step& step) {
    const Nanos work = draws_.duration(step.time, step.stream);
    if (work == 0) {
        return Control::Next;
    }
    openWait(thread, Activity::Cpu, thread.current->run.task);
    thread.wait.work = work;
    thread.wait.atAlarm = Ending::Completed;
    thread.phase = thread.ownPhase();
    countAlarm(thread, true);
    clock_.compute(thread, work);
    level(GaugeKind::Computing, 0, ++computing_);
    return Control::Blocked;
}

const Steps& Kernel::chosenBranch(const Step& step) {
    double total = 0;
    for (const Branch& branch : step.branches) {
        total += branch.weight;
    }
    double left = draws_.uniform(step.stream) * total;
    const Branch* chosen = &step.branches.front();
    for (const Branch& branch : step.branches) {
        if (branch.weight > 0 && left >= 0) {
            chosen = &branch;
            left -= branch.weight;
        }
    }
    return chosen->steps;
}

Control Kernel::acquire(Thread& thread, const Step& step) {
    ResourceState& resource = resources_[step.target];
    if (resource.held < scenario_.resources[step.target].permits) {
        level(GaugeKind::PermitsHeld, step.target, ++resource.held);
        return afterPermitWait(thread, now_, Ending::Completed, step);
    }
    thread.wait.step = &step;
    level(GaugeKind::PermitQueue, step.target, resource.waiting.size() + 1);
    return queueUp(thread, resource.waiting, Activity::Permit, step.target, after(now_, step.timeout));
}

Control Kernel::afterPermitWait(Thread& thread, Nanos since, Ending ending, const Step& step) {
    if (counts_) {
        observer_.permitWaited({since, now_, kNoId, step.target, ending});
    }
    if (ending == Ending::Completed) {
        pushSteps(thread, Frame::Kind::Hold, step, step.body);
    }
    return controlOf(ending);
}

void Kernel::release(int resource) {
    ResourceState& state = resources_[resource];
    // The permit passes straight to the first waiter, so that nobody can barge in.
    if (state.waiting.empty()) {
        level(GaugeKind::PermitsHeld, resource, --state.held);
    } else {
        wake(state.waiting.front(), Ending::Completed);
    }
}

} // namespace poolscope
