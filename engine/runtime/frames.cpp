// A thread's stack: entering and leaving tasks and nested steps, and what a failure does on its way out.
#include "engine/runtime/kernel.h"

#include <algorithm>

namespace poolscope {
namespace {

SliceEvent ownSlice(const Thread& thread, Activity activity, Nanos start, Nanos end, Ending ending) {
    const RunState& run = *thread.current;
    return {thread.id, thread.taskDepth - 1,
            Slice{start, end, run.id, static_cast<Id>(run.run.task) & kMaxSubject, activity, ending}};
}

} // namespace

Control Kernel::runGraphFrame(Thread& thread) {
    switch (thread.frames.back().kind) {
    case Frame::Kind::Launch: return launchNext(thread);
    case Frame::Kind::AwaitGraph: return awaitGraph(thread);
    case Frame::Kind::Visit: return visitNode(thread);
    case Frame::Kind::Onward: return goOnward(thread);
    default: return returnFromVisit(thread, Control::Next);
    }
}

Control Kernel::leaveFrame(Thread& thread, Control control) {
    Frame& frame = thread.frames.back();
    switch (frame.kind) {
    case Frame::Kind::Repeat:
        if (control == Control::Next && --frame.rounds > 0) {
            countSteps(1, frame.owner->place);
            frame.aim(frame.owner->body);
            return control;
        }
        break;
    case Frame::Kind::Hold: release(frame.owner->target); break;
    case Frame::Kind::Try:
        if (control == Control::Fail) {
            return retry(thread);
        }
        leaveTry(thread);
        break;
    case Frame::Kind::Launch:
        // A node's rejection is the graph's affair, and the graph outlives an interrupt: the others are submitted.
        frame.wasInterrupted |= control == Control::Interrupt;
        return Control::Next;
    case Frame::Kind::Visit:
    case Frame::Kind::Onward:
    case Frame::Kind::Return: return returnFromVisit(thread, control);
    case Frame::Kind::Task:
    case Frame::Kind::Branch:
    case Frame::Kind::AwaitGraph: break;
    }
    thread.frames.pop_back();
    return control;
}

void Kernel::pushSteps(Thread& thread, Frame::Kind kind, const Step& owner, const Steps& steps) {
    Frame& frame = thread.frames.emplace_back(kind);
    frame.owner = &owner;
    frame.aim(steps);
}

void Kernel::startTask(Thread& thread, RunRef run) {
    run->run.started = now_;
    run->run.thread = thread.id;
    run->thread = &thread;
    announce(*run);
    if (slices_ && thread.current != nullptr) {
        thread.current->hasSlice = true;
        observer_.sliceOpened(ownSlice(thread, Activity::Calling, now_, kNever, Ending::Open));
    }
    Frame& frame = thread.frames.emplace_back(Frame::Kind::Task);
    frame.aim(scenario_.tasks[run->run.task].steps);
    frame.outerFloor = std::exchange(thread.firstHeld, std::ssize(thread.held));
    frame.caller = std::exchange(thread.current, run.get());
    frame.run = std::move(run);
    ++thread.taskDepth;
}

Control Kernel::endTask(Thread& thread, Control control) {
    const RunRef run = std::move(thread.frames.back().run);
    const Ending ending = control == Control::Next   ? Ending::Completed
                          : control == Control::Fail ? Ending::Failed
                                                     : Ending::Interrupted;
    if (slices_ && !run->hasSlice) {
        const SliceEvent instant = ownSlice(thread, Activity::Plain, now_, now_, ending);
        observer_.sliceOpened(instant);
        observer_.sliceClosed(instant);
    }
    const std::int64_t firstHeld = std::exchange(thread.firstHeld, thread.frames.back().outerFloor);
    thread.current = thread.frames.back().caller;
    thread.frames.pop_back();
    --thread.taskDepth;
    if (slices_ && thread.current != nullptr) {
        observer_.sliceClosed(ownSlice(thread, Activity::Calling, run->run.started, now_, ending));
    }
    while (std::ssize(thread.held) > firstHeld) {
        thread.held.pop_back();
    }
    run->run.ended = lastEnd_ = now_;
    resolve(*run, control == Control::Next ? Outcome::Done : Outcome::Failed);
    run->thread = nullptr;
    runs_.close(*run);
    if (run->run.kind == RunKind::Node && run->run.outcome == Outcome::Done &&
        scenario_.graphs[run->graph->index].style == Graph::Style::Callbacks) {
        pushLaunch(thread, *run->graph->run, run->node);
    }
    // Only a called task's failure is its caller's too. Any other ends in a future.
    return control == Control::Fail && run->run.kind != RunKind::Called ? Control::Next : control;
}

void Kernel::startTry(Thread& thread, const Step& step) {
    pushSteps(thread, Frame::Kind::Try, step, step.body);
    Frame& frame = thread.frames.back();
    frame.firstTaken = static_cast<int>(thread.takenInTry.size());
    frame.outerFloor = std::exchange(thread.tryFloor, runs_.nextSerial());
}

Control Kernel::retry(Thread& thread) {
    Frame& frame = thread.frames.back();
    const Step& step = *frame.owner;

    // The attempt forgets the futures that it made, and gives back the older ones that it took.
    std::vector<RunRef>& held = thread.held;
    while (!held.empty() && held.back()->serial >= thread.tryFloor) {
        held.pop_back();
    }
    if (std::ssize(thread.takenInTry) > frame.firstTaken) {
        held.insert(held.end(), thread.takenInTry.begin() + frame.firstTaken, thread.takenInTry.end());
        thread.takenInTry.resize(frame.firstTaken);
        std::sort(held.begin() + thread.firstHeld, held.end(),
                  [](const RunRef& left, const RunRef& right) { return left->serial < right->serial; });
    }

    if (frame.rounds == step.count) {
        leaveTry(thread);
        thread.frames.pop_back();
        if (!step.hasElse) {
            return Control::Fail;
        }
        degrade(thread);
        pushSteps(thread, Frame::Kind::Branch, step, step.otherwise);
        return Control::Next;
    }
    const std::size_t retried = frame.rounds++;
    frame.aim(step.body);
    mark(MarkKind::Retry, &thread, thread.current, frame.rounds);
    const Nanos pause = step.backoff.empty()
                            ? 0
                            : draws_.duration(step.backoff[std::min(retried, step.backoff.size() - 1)], step.stream);
    return pause > 0 ? block(thread, Activity::Backoff, thread.current->run.task, now_ + pause, Ending::Completed)
                     : Control::Next;
}

void Kernel::leaveTry(Thread& thread) {
    const Frame& frame = thread.frames.back();
    thread.tryFloor = frame.outerFloor;
    std::vector<RunRef>& taken = thread.takenInTry;
    const auto isNewToOuterTry = [&](const RunRef& future) { return future->serial >= thread.tryFloor; };
    taken.erase(std::remove_if(taken.begin() + frame.firstTaken, taken.end(), isNewToOuterTry), taken.end());
}

void Kernel::degrade(Thread& thread) {
    const RunState& run = *thread.current;
    mark(MarkKind::Fallback, &thread, &run);
    if (run.requester != nullptr && run.requester->request.id == run.run.request) {
        run.requester->request.request.degraded = true;
    }
}

} // namespace poolscope
