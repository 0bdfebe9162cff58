// How futures end, and the steps that wait for them.
#include "engine/runtime/kernel.h"

#include <algorithm>

namespace poolscope {
namespace {

/// The first look at or after `time`, by a thread that began to poll at `since`.
Nanos lookAtOrAfter(Nanos time, Nanos since, Nanos period) {
    return time == kNever ? kNever : after(time, (period - (time - since) % period) % period);
}

} // namespace

/// A run's first outcome stays, though its thread may go on.
void Kernel::resolve(RunState& run, Outcome outcome) {
    if (run.resolved) {
        return;
    }
    if (run.run.outcome == Outcome::Unfinished) {
        run.run.outcome = outcome;
        const bool willBeServed = run.run.kind == RunKind::Item && outcome == Outcome::Cancelled;
        if (run.run.started == kNever && !willBeServed) {
            run.run.ended = lastEnd_ = now_;
            runs_.close(run);
        }
    }
    run.resolved = outcome != Outcome::Discarded;
    if (run.resolved && run.waiter != nullptr) {
        notifyWaiter(run);
    }
    if (run.graph != nullptr) {
        graphPartEnded(run);
    }
}

void Kernel::notifyWaiter(RunState& run) {
    Thread& waiter = *std::exchange(run.waiter, nullptr);
    Wait& wait = waiter.wait;
    prefetch(waiter.taken.data(), 1);
    const Ending ending = endingOf(run.run.outcome);
    if (wait.activity == Activity::FirstFuture) {
        if (--waiter.nextTaken > 0 && ending != Ending::Completed) {
            if (wait.run == &run) {
                wait.run = *std::ranges::find_if(waiter.taken, [](const RunRef& other) { return !other->resolved; });
            }
            return;
        }
        wait.run = &run;
        wait.subject = run.id;
    }
    if (counts_) {
        waiter.chain = chainOf(run);
    }
    if (wait.activity != Activity::Poll) {
        wake(waiter, ending);
        return;
    }
    // Looks that find nothing change nothing, so only the one that sees the end is scheduled.
    const bool lookedAlready = now_ == wait.since || now_ == pastTimeoutsAt_;
    wait.atAlarm = ending;
    const Nanos look = lookAtOrAfter(now_ + (lookedAlready ? 1 : 0), wait.since, wait.step->poll);
    setAlarm(waiter, std::min(look, wait.deadline), Phase::Timeouts);
}

/// A future is kept before its task is placed. If that fails, so does the step, and whatever catches it forgets it.
void Kernel::keepFuture(Thread& thread, RunState& run, int name) {
    run.run.future = name;
    if (futureIsTaken_[name] != 0) {
        thread.held.emplace_back(&run);
    }
}

void Kernel::takeFutures(Thread& thread, const Step& step) {
    thread.nextTaken = 0;
    thread.getDeadline = after(now_, step.timeout);
    thread.wait.step = &step;
    if (step.futures.empty() && thread.firstHeld == 0 && thread.tryFloor == 0) {
        thread.taken.swap(thread.held);
        return;
    }
    const auto first = thread.held.begin() + thread.firstHeld;
    auto kept = first;
    for (auto future = first; future != thread.held.end(); ++future) {
        if (!step.futures.empty() && !std::ranges::contains(step.futures, (*future)->run.future)) {
            (kept++)->swap(*future);
            continue;
        }
        if ((*future)->serial < thread.tryFloor) {
            thread.takenInTry.push_back(*future);
        }
        thread.taken.push_back(std::move(*future));
    }
    thread.held.erase(kept, thread.held.end());
}

Control Kernel::continueGet(Thread& thread, const Step& step) {
    while (thread.nextTaken < std::ssize(thread.taken)) {
        RunState& future = *thread.taken[thread.nextTaken];
        if (!future.resolved) {
            const Nanos deadline = std::max(now_, std::min(thread.getDeadline, after(now_, step.timeoutEach)));
            if (step.poll == 0) {
                return await(thread, future, Activity::Future, deadline);
            }
            mark(MarkKind::Polling, &thread, thread.current, step.poll);
            return await(thread, future, Activity::Poll, lookAtOrAfter(deadline, now_, step.poll));
        }
        if (const Control control = passFuture(thread, step, now_, endingOf(future.run.outcome));
            control != Control::Next) {
            return endGet(thread, step, control);
        }
    }
    return endGet(thread, step, Control::Next);
}

Control Kernel::passFuture(Thread& thread, const Step& step, Nanos since, Ending ending) {
    const RunState& future = *thread.taken[thread.nextTaken++];
    if (counts_) {
        observer_.futureWaited({since, now_, future.id, future.run.future, ending});
    }
    const Control control = controlOf(ending);
    if (control == Control::Fail && step.keepGoing) {
        degrade(thread);
        return Control::Next;
    }
    return control;
}

Control Kernel::getFirst(Thread& thread, const Step& step) {
    if (std::ranges::any_of(thread.taken, [](const RunRef& future) { return future->run.outcome == Outcome::Done; })) {
        return endGet(thread, step, Control::Next);
    }
    RunState* firstOpen = nullptr;
    for (const RunRef& future : thread.taken) {
        if (!future->resolved) {
            future->waiter = &thread;
            ++thread.nextTaken;
            firstOpen = firstOpen != nullptr ? firstOpen : future.get();
        }
    }
    return firstOpen != nullptr ? await(thread, *firstOpen, Activity::FirstFuture, thread.getDeadline)
                                : endGet(thread, step, Control::Fail);
}

Control Kernel::endGet(Thread& thread, const Step& step, Control control) {
    if (step.cancel) {
        cancelTaken(thread);
    }
    thread.taken.clear();
    return control;
}

void Kernel::cancelTaken(Thread& thread) {
    for (const RunRef& future : thread.taken) {
        if (!future->resolved) {
            mark(MarkKind::Cancelled, &thread, future.get());
            resolve(*future, Outcome::Cancelled);
            if (future->thread != nullptr) {
                interrupt(*future->thread);
            }
        }
    }
}

} // namespace poolscope
