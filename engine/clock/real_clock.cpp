// Each modelled thread has a worker, which calls the kernel under one mutex, and sleeps, computes, and starts and
// wakes other workers outside it. A conductor thread starts the run, rings the alarms that belong to no thread, and
// joins the workers.
#include "engine/clock/real_clock.h"

#include "engine/base/platform.h"
#include "engine/runtime/kernel.h"
#include "engine/trace/relays.h"

#include <atomic>
#include <bit>
#include <chrono>
#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace poolscope {

class RealRun::RealClock final : public Clock {
public:
    RealClock(const Scenario& scenario, double speed, Detail detail)
        : speed_(speed), log_(detail), collected_(detail), kernel_(scenario, *this, log_) {
        try {
            conductor_ = std::thread([this] { conduct(); });
        } catch (const std::system_error&) {
            std::rethrow_exception(refusal_);
        }
    }

    ~RealClock() override {
        stop();
        conductor_.join();
    }

    void stop() {
        const std::scoped_lock lock(mutex_);
        if (!over_) {
            kernel_.stop(now());
            end();
        }
    }

    Progress collect(Observer& observer, Nanos patience) {
        Progress progress;
        {
            Lock lock(mutex_);
            ended_.wait_for(lock, std::chrono::nanoseconds(patience), [&] { return end_ || error_; });
            if (error_) {
                std::rethrow_exception(error_);
            }
            log_.swapEvents(collected_);
            progress = {end_ ? end_->reached : now(), end_};
        }
        collected_.drainInto(observer);
        return progress;
    }

    bool isReal() const override { return true; }

    void threadBegan(Alarm& thread) override {
        if (freeWorkers_.empty()) {
            freeWorkers_.push_back(workers_.size());
            workers_.emplace_back();
        }
        thread.slot = freeWorkers_.back();
        freeWorkers_.pop_back();
        Worker& worker = workers_[thread.slot];
        worker.thread = &thread;
        // A worker that leaves has nobody to catch a lack of memory.
        toJoin_.reserve(std::bit_ceil(toJoin_.size() + running_ + 1));
        chores_.toStart.push_back(&worker);
        ++running_;
    }

    void threadEnded(Alarm& thread) override {
        workers_[thread.slot].thread = nullptr;
        freeWorkers_.push_back(thread.slot);
    }

    void set(Alarm& alarm, Nanos time) override {
        if (alarm.kind == Alarm::Kind::Thread) {
            Worker& worker = workers_[alarm.slot];
            worker.due = time;
            if (std::exchange(worker.isAsleep, false)) {
                chores_.toWake.push_back(&worker.bell);
            }
            return;
        }
        clear(alarm);
        alarm.token = ++timersSet_;
        alarm.slot = time;
        timers_.emplace(std::pair(time, alarm.token), &alarm);
        if (timers_.begin()->second == &alarm) {
            chores_.toWake.push_back(&conductorBell_);
        }
    }

    void clear(Alarm& alarm) override { timers_.erase({alarm.slot, alarm.token}); }
    void compute(Alarm& thread, Nanos work) override { workers_[thread.slot].work = work; }
    Nanos workDone(const Alarm& /*thread*/, Nanos work) const override { return work; }

private:
    using Lock = std::unique_lock<std::mutex>;
    using Bell = platform::Bell;
    using Steady = std::chrono::steady_clock;

    /// Never freed during a run, so a late ring can do no more than wake its next user for nothing.
    struct Worker {
        Alarm* thread = nullptr;
        Nanos due = kNever;
        Nanos work = 0;
        bool isAsleep = false;
        Bell bell;
    };

    /// System calls that the kernel's last move asked for.
    struct Chores {
        std::vector<Worker*> toStart;
        std::vector<Bell*> toWake;
    };

    Nanos now() const {
        return isOpen_ ? Draws::rounded(static_cast<double>((Steady::now() - epoch_).count()) * speed_) : 0;
    }

    void sleep(Lock& lock, Bell& bell, Nanos due = kNever) const {
        const bool isTimed = due != kNever && isOpen_;
        lock.unlock();
        if (isTimed) {
            bell.awaitUntil(epoch_ + std::chrono::nanoseconds(Draws::rounded(static_cast<double>(due) / speed_) + 1));
        } else {
            bell.await();
        }
        lock.lock();
    }

    void end() {
        over_ = true;
        conductorBell_.ring();
    }

    template <class Move>
    void callKernel(Lock& lock, Chores& chores, Move move) {
        try {
            move();
        } catch (...) {
            error_ = std::current_exception();
        }
        if (error_ || kernel_.isOver()) {
            end();
        }
        if (!chores_.toStart.empty() || !chores_.toWake.empty()) {
            std::swap(chores, chores_);
            doChores(lock, chores);
        }
    }

    void doChores(Lock& lock, Chores& chores) {
        lock.unlock();
        for (Bell* bell : chores.toWake) {
            bell->ring();
        }
        std::size_t started = 0;
        while (started < chores.toStart.size() && !over_ &&
               platform::startThread([this, worker = chores.toStart[started]] { work(*worker); })) {
            ++started;
        }
        lock.lock();
        if (started < chores.toStart.size()) {
            running_ -= static_cast<int>(chores.toStart.size() - started);
            if (!over_) {
                error_ = refusal_;
            }
            end();
        }
        chores.toStart.clear();
        chores.toWake.clear();
    }

    void work(Worker& worker) {
        Chores chores;
        Lock lock(mutex_);
        if (++arrived_ == running_ && !isOpen_) {
            conductorBell_.ring();
        }
        // Once its thread has retired, the worker may be someone else's as soon as the mutex is let go.
        for (bool retired = false; !retired && !over_;) {
            if (worker.work > 0) {
                burn(lock, std::exchange(worker.work, 0));
                worker.due = 0;
            } else if (const Nanos time = now(); isOpen_ && worker.due <= time) {
                worker.due = kNever;
                callKernel(lock, chores, [&] {
                    kernel_.ring(*worker.thread, time);
                    retired = worker.thread == nullptr;
                });
            } else {
                worker.isAsleep = true;
                sleep(lock, worker.bell, worker.due);
                worker.isAsleep = false;
            }
        }
        toJoin_.push_back(platform::thisThread());
        if (--running_ == 0 || !over_) {
            conductorBell_.ring();
        }
    }

    void burn(Lock& lock, Nanos work) {
        lock.unlock();
        const Nanos until = platform::threadCpuTime() + Draws::rounded(static_cast<double>(work) / speed_);
        while (platform::threadCpuTime() < until && !over_) {
        }
        lock.lock();
    }

    void conduct() {
        platform::sharpenTimers();
        Chores chores;
        Lock lock(mutex_);
        if (!over_) {
            callKernel(lock, chores, [&] { kernel_.start(); });
        }
        // The start gate: time begins once every first thread exists.
        while (arrived_ != running_ && !over_) {
            sleep(lock, conductorBell_);
        }
        callKernel(lock, chores, [&] {
            epoch_ = Steady::now();
            isOpen_ = true;
            for (Worker& worker : workers_) {
                if (worker.due != kNever) {
                    chores_.toWake.push_back(&worker.bell);
                }
            }
        });
        while (!over_) {
            const Nanos due = timers_.empty() ? kNever : timers_.begin()->first.first;
            if (const Nanos time = now(); due <= time) {
                callKernel(lock, chores, [&] { kernel_.ring(*timers_.extract(timers_.begin()).mapped(), time); });
            } else if (!toJoin_.empty()) {
                joinLeaver(lock);
            } else {
                sleep(lock, conductorBell_, due);
            }
        }
        if (!error_) {
            callKernel(lock, chores, [&] { end_ = kernel_.finish(); });
        }
        ended_.notify_all();
        for (Worker& worker : workers_) {
            worker.bell.ring();
        }
        while (running_ > 0) {
            sleep(lock, conductorBell_);
        }
        while (!toJoin_.empty()) {
            joinLeaver(lock);
        }
    }

    void joinLeaver(Lock& lock) {
        const platform::ThreadHandle leaver = toJoin_.back();
        toJoin_.pop_back();
        lock.unlock();
        platform::join(leaver);
        lock.lock();
    }

    const double speed_;
    /// Made in advance, since memory may be what has run out.
    const std::exception_ptr refusal_ = std::make_exception_ptr(
        InputError("the system refused to start another thread. Use fewer users or threads, raise its limit "
                   "(ulimit -u), or simulate."));
    /// Set under the mutex, but also read without it by workers that compute or start others.
    std::atomic<bool> over_ = false;

    /// Guards everything from here to `kernel_`, except `collected_`, which is the collecting thread's.
    std::mutex mutex_;
    bool isOpen_ = false;
    Steady::time_point epoch_;
    std::deque<Worker> workers_;
    std::vector<std::size_t> freeWorkers_;
    int running_ = 0;
    int arrived_ = 0;
    std::vector<platform::ThreadHandle> toJoin_;
    std::map<std::pair<Nanos, std::uint64_t>, Alarm*> timers_;
    std::uint64_t timersSet_ = 0;
    Chores chores_;
    Bell conductorBell_;
    std::condition_variable ended_;
    std::optional<RunEnd> end_;
    std::exception_ptr error_;
    EventLog log_;
    EventLog collected_;
    Kernel kernel_;

    std::thread conductor_;
};

RealRun::RealRun(const Scenario& scenario, double speed, Detail detail)
    : clock_(std::make_unique<RealClock>(scenario, speed, detail)) {}

RealRun::~RealRun() = default;

RealRun::Progress RealRun::collect(Observer& observer, Nanos patience) {
    return clock_->collect(observer, patience);
}

void RealRun::stop() {
    clock_->stop();
}

} // namespace poolscope
