// Closed and open load: the threads that make requests.
#include "engine/runtime/kernel.h"

#include <algorithm>

namespace poolscope {

void Kernel::startLoad(LoadState& load) {
    const Load& spec = scenario_.loads[load.index];
    if (spec.isOpen()) {
        planArrival(load);
        return;
    }
    for (int index = 0; index < spec.users; ++index) {
        Thread& user = makeThread(GroupKind::Load, load.index, index + 1, spec.place);
        user.began = spec.start + Draws::rounded(static_cast<double>(spec.rampUp) * index / spec.users);
        planRequest(user, user.began);
    }
}

void Kernel::planArrival(LoadState& load) {
    const Load& spec = scenario_.loads[load.index];
    const double gap = kSecond / spec.rate;
    load.offset = spec.evenArrivals ? gap * static_cast<double>(load.arrivals++)
                                    : load.offset + gap * draws_.exponential(spec.stream);
    if (const Nanos offset = Draws::rounded(load.offset); offset < spec.duration) {
        setAlarm(load, std::max(spec.start + offset, now_), Phase::NewRequests);
    }
}

void Kernel::arrive(LoadState& load) {
    if (load.free.empty()) {
        load.free.push_back(
            &makeThread(GroupKind::Load, load.index, ++load.threadsMade, scenario_.loads[load.index].place));
    }
    setAlarm(*load.free.back(), now_, Phase::Load);
    load.free.pop_back();
    planArrival(load);
}

void Kernel::planRequest(Thread& user, Nanos free) {
    const Load& spec = scenario_.loads[user.owner];
    const Nanos next = std::max(free, user.began + spec.pace * user.requestsMade);
    if ((spec.loops == kUnbounded || user.requestsMade < spec.loops) && next < after(spec.start, spec.duration)) {
        setAlarm(user, next, Phase::NewRequests);
    }
}

Control Kernel::serveLoad(Thread& thread) {
    if (thread.stage == Stage::Ready) {
        return startRequest(thread);
    }
    if (std::exchange(thread.stage, Stage::Finishing) == Stage::Working && !thread.job->resolved) {
        const Nanos deadline = after(thread.request.request.started, scenario_.loads[thread.owner].timeout);
        return await(thread, *thread.job, Activity::Request, deadline);
    }
    endRequest(thread);
    return Control::Blocked;
}

Control Kernel::startRequest(Thread& thread) {
    const Load& spec = scenario_.loads[thread.owner];
    countSteps(1, spec.place);
    thread.job = &runs_.make(RunKind::Request, spec.task, nullptr);
    RunState& run = *thread.job;
    thread.request.id = nextRequest_++;
    thread.request.request = {.started = now_, .thread = thread.id, .run = run.id, .load = thread.owner};
    run.run.request = thread.request.id;
    run.requester = &thread;
    thread.chain = {.at = now_};
    thread.stage = Stage::Working;
    ++thread.requestsMade;
    observer_.requestStarted(thread.request);
    if (spec.pool != kNone) {
        return submit(thread, run, spec.pool, after(now_, spec.timeout));
    }
    startTask(thread, &run);
    return Control::Next;
}

void Kernel::endRequest(Thread& thread) {
    const Load& spec = scenario_.loads[thread.owner];
    Request& request = thread.request.request;
    const bool succeeded = thread.job->run.outcome == Outcome::Done;
    request.ended = lastEnd_ = now_;
    request.outcome = succeeded ? Outcome::Done : Outcome::Failed;
    request.degraded &= succeeded;
    request.breakdown = thread.chain.spent;
    observer_.requestClosed(thread.request);
    thread.request.id = kNoId;
    thread.job.reset();
    thread.stage = Stage::Ready;
    if (spec.isOpen()) {
        loads_[thread.owner].free.push_back(&thread);
        return;
    }
    // Without this pause, a user who is rejected at once would loop for ever at one instant.
    const Breakdown& spent = request.breakdown;
    const bool tookNoTime = clock_.isReal() ? spent[Cause::Io] + spent[Cause::Computing] + spent[Cause::Batch] == 0
                                            : request.started == now_;
    planRequest(thread, now_ + std::max(draws_.duration(spec.think, spec.stream), tookNoTime ? kMillisecond : 0));
}

} // namespace poolscope
