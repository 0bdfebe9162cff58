// Thread pools, as java.util.concurrent.ThreadPoolExecutor.
#include "engine/runtime/kernel.h"

namespace poolscope {

Control Kernel::submit(Thread& thread, RunState& job, int poolIndex, Nanos deadline, bool othersFollow) {
    PoolState& pool = pools_[poolIndex];
    const Pool& spec = *pool.spec;
    job.run.submitted = now_;
    job.run.pool = poolIndex;
    if (counts_) {
        job.chain = thread.chain;
    }
    if (pool.isShutDown) {
        place(job, Placement::AfterShutdown);
        if (spec.reject == Reject::Abort || spec.reject == Reject::Block) {
            return reject(thread, job);
        }
        drop(thread, job);
        return Control::Next;
    }

    const bool mayGrow = std::ssize(pool.threads) < spec.max;
    if (std::ssize(pool.threads) < spec.core) {
        place(job, Placement::CoreThread);
        hand(addWorker(pool), &job);
    } else if (!pool.idle.empty()) {
        Thread& worker = spec.queue == 0 ? pool.idle.back() : pool.idle.front();
        pool.idle.erase(WaitLine::s_iterator_to(worker));
        place(job, Placement::IdleThread);
        hand(worker, &job);
    } else if (pool.queued < spec.queue && !(spec.threadsFirst && mayGrow)) {
        place(job, Placement::Queued);
        pool.queue.emplace_back(&job);
        if (pool.threads.empty()) {
            pool.headIsPromised = true;
            hand(addWorker(pool), nullptr);
        }
        // Of a burst that the queue takes, only the last length tells anything.
        if (++pool.queued == spec.queue || !othersFollow) {
            level(GaugeKind::PoolQueue, poolIndex, pool.queued - static_cast<int>(pool.headIsPromised));
        }
    } else if (mayGrow) {
        place(job, Placement::ExtraThread);
        hand(addWorker(pool), &job);
    } else {
        return refuse(thread, job, pool, deadline);
    }
    return Control::Next;
}

Control Kernel::refuse(Thread& thread, RunState& job, PoolState& pool, Nanos deadline) {
    switch (pool.spec->reject) {
    case Reject::Abort: place(job, Placement::Aborted); return reject(thread, job);
    case Reject::CallerRuns:
        place(job, Placement::CallerRan);
        startJob(thread, &job);
        break;
    case Reject::Discard:
        place(job, Placement::Discarded);
        drop(thread, job);
        break;
    case Reject::DiscardOldest:
        place(job, Placement::DisplacedOldest);
        drop(thread, *pool.queue.front());
        pool.queue.pop_front();
        pool.queue.emplace_back(&job);
        break;
    case Reject::Block:
        place(job, Placement::Blocked);
        thread.wait.run = &job;
        return queueUp(thread, pool.blocked, Activity::Room, job.id, deadline);
    }
    return Control::Next;
}

void Kernel::place(RunState& job, Placement placement) {
    job.run.placement = placement;
    announce(job);
}

void Kernel::drop(Thread& thread, RunState& job) {
    mark(MarkKind::Dropped, &thread, &job, job.run.pool);
    resolve(job, Outcome::Discarded);
}

Control Kernel::reject(Thread& thread, RunState& job) {
    mark(MarkKind::Rejected, &thread, &job);
    resolve(job, Outcome::Rejected);
    return Control::Fail;
}

Thread& Kernel::addWorker(PoolState& pool) {
    Thread& worker = makeThread(GroupKind::Pool, pool.index, ++pool.threadsMade, pool.spec->place);
    worker.placeInPool = static_cast<int>(pool.threads.size());
    pool.threads.push_back(&worker);
    level(GaugeKind::PoolSize, pool.index, pool.threads.size());
    return worker;
}

void Kernel::hand(Thread& worker, RunRef job) {
    worker.job = std::move(job);
    worker.stage = Stage::Ready;
    setAlarm(worker, now_, Phase::Workers);
}

/// The head of the queue. The room that it leaves goes to the first blocked submitter.
RunRef Kernel::nextJob(PoolState& pool) {
    pool.headIsPromised = false;
    if (!pool.blocked.empty()) {
        Thread& submitter = pool.blocked.front();
        pool.queue.push_back(submitter.wait.run);
        wake(submitter, Ending::Completed);
    } else if (pool.queued > 0) {
        --pool.queued;
    } else {
        return nullptr;
    }
    level(GaugeKind::PoolQueue, pool.index, pool.queued);
    RunRef job = std::move(pool.queue.front());
    pool.queue.pop_front();
    if (pool.queued > 0) {
        prefetch(pool.queue.front().get(), RunState::kBusyLines);
    }
    return job;
}

void Kernel::startJob(Thread& thread, RunRef job) {
    if (job->run.kind == RunKind::Visit) {
        startVisit(thread, std::move(job));
    } else {
        startTask(thread, std::move(job));
    }
}

Control Kernel::servePool(Thread& thread) {
    PoolState& pool = pools_[thread.owner];
    if (thread.stage == Stage::Idle) {
        // Its keep-alive is over, but others may have retired first.
        if (!pool.spec->coreTimeout && std::ssize(pool.threads) <= pool.spec->core) {
            return Control::Blocked;
        }
        pool.idle.erase(WaitLine::s_iterator_to(thread));
        return retire(thread, pool);
    }
    RunRef job = std::move(thread.job);
    while (!job || job->resolved) {
        thread.interrupted = false;
        job = nextJob(pool);
        if (!job) {
            setBusy(thread, pool, false);
            return pool.isShutDown ? retire(thread, pool) : goIdle(thread, pool);
        }
    }
    setBusy(thread, pool, true);
    if (counts_) {
        thread.chain = job->chain;
        thread.chain.charge(Cause::Queued, now_);
    }
    startJob(thread, std::move(job));
    return Control::Next;
}

Control Kernel::goIdle(Thread& thread, PoolState& pool) {
    thread.stage = Stage::Idle;
    pool.idle.push_back(thread);
    if (pool.spec->coreTimeout || std::ssize(pool.threads) > pool.spec->core) {
        setAlarm(thread, after(now_, pool.spec->keepAlive), Phase::Timeouts, false);
    }
    return Control::Blocked;
}

Control Kernel::retire(Thread& thread, PoolState& pool) {
    pool.threads.back()->placeInPool = thread.placeInPool;
    pool.threads[thread.placeInPool] = pool.threads.back();
    pool.threads.pop_back();
    level(GaugeKind::PoolSize, pool.index, pool.threads.size());
    observer_.threadRetired(eventOf(thread));
    retired_.push_back(&thread);
    clock_.threadEnded(thread);
    while (pool.threads.empty() && !pool.awaitingEnd.empty()) {
        wake(pool.awaitingEnd.front(), Ending::Completed);
    }
    return Control::Blocked;
}

void Kernel::setBusy(Thread& thread, PoolState& pool, bool busy) {
    if (std::exchange(thread.busy, busy) != busy) {
        pool.busy += busy ? 1 : -1;
        level(GaugeKind::PoolBusy, pool.index, pool.busy);
    }
}

Control Kernel::shutDown(Thread& thread, const Step& step) {
    PoolState& pool = pools_[step.target];
    pool.isShutDown = true;
    mark(MarkKind::Shutdown, &thread, thread.current, pool.index);
    while (!pool.blocked.empty()) {
        wake(pool.blocked.front(), Ending::Failed);
    }
    if (!step.drain) {
        for (const RunRef& job : std::exchange(pool.queue, {})) {
            if (!job->resolved) {
                mark(MarkKind::Cancelled, &thread, job.get());
                resolve(*job, Outcome::Cancelled);
            }
        }
        pool.queued = 0;
        level(GaugeKind::PoolQueue, pool.index, 0);
        for (Thread* worker : pool.threads) {
            interrupt(*worker);
        }
    }
    for (; !pool.idle.empty(); pool.idle.pop_front()) {
        hand(pool.idle.front(), nullptr);
    }
    if (step.timeout == 0 || pool.threads.empty()) {
        return Control::Next;
    }
    return queueUp(thread, pool.awaitingEnd, Activity::PoolEnd, pool.index, after(now_, step.timeout));
}

} // namespace poolscope
