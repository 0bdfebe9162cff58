#include "engine/clock/simulated_clock.h"

#include "engine/analysis/experiment.h"
#include "engine/clock/event_queue.h"
#include "engine/clock/look_ahead.h"
#include "engine/runtime/kernel.h"

#include <queue>

namespace poolscope {
namespace {

/// Processor sharing. All computing threads advance alike, so one counter of the work done by each serves for all,
/// and a thread is done when that counter reaches its mark.
class Processors {
public:
    explicit Processors(int count) : count_(count) {}

    Nanos nextDone() const { return nextDone_; }

    void add(Alarm& thread, Nanos work, Nanos now) {
        catchUp(now);
        // Starting afresh keeps the counter small, and so exact.
        done_ = jobs_.empty() ? 0 : done_;
        thread.slot = static_cast<std::size_t>(done_);
        jobs_.push({done_ + static_cast<double>(work), &thread});
        plan();
    }

    /// Hands the threads that are done at nextDone() to the queue.
    void finish(EventQueue& events) {
        at_ = nextDone_;
        done_ = jobs_.top().mark;
        while (!jobs_.empty() && jobs_.top().mark < done_ + 0.5) {
            events.push(*jobs_.top().thread, at_);
            jobs_.pop();
        }
        plan();
    }

    Nanos doneFor(const Alarm& thread, Nanos now) const {
        return static_cast<Nanos>(done_ + static_cast<double>(now - at_) / slowdown()) -
               static_cast<Nanos>(thread.slot);
    }

private:
    struct Job {
        double mark;
        Alarm* thread;

        bool operator>(const Job& other) const { return mark > other.mark; }
    };

    double slowdown() const { return std::ssize(jobs_) <= count_ ? 1 : static_cast<double>(jobs_.size()) / count_; }

    void catchUp(Nanos now) { done_ += static_cast<double>(now - std::exchange(at_, now)) / slowdown(); }

    void plan() {
        nextDone_ = jobs_.empty() ? kNever : at_ + Draws::rounded(std::max(0.0, jobs_.top().mark - done_) * slowdown());
    }

    int count_;
    double done_ = 0;
    Nanos at_ = 0;
    Nanos nextDone_ = kNever;
    std::priority_queue<Job, std::vector<Job>, std::greater<>> jobs_;
};

class SimulatedClock final : public Clock {
public:
    explicit SimulatedClock(int cpus) : processors_(cpus) {}

    bool isReal() const override { return false; }
    [[gnu::flatten]] void set(Alarm& alarm, Nanos time) override {
        events_.set(alarm, time);
        if (events_.later().isWide() && time > events_.now()) {
            prefetchContenders(events_.later());
        }
    }

    void clear(Alarm& alarm) override { events_.clear(alarm); }

    void compute(Alarm& thread, Nanos work) override {
        events_.clear(thread);
        events_.stamp(thread);
        processors_.add(thread, work, events_.now());
    }

    Nanos workDone(const Alarm& thread, Nanos work) const override {
        return std::clamp<Nanos>(processors_.doneFor(thread, events_.now()), 0, work);
    }

    void drive(Kernel& kernel, RunControl* control) {
        constexpr int kRingsBetweenLooks = 4096;
        for (int rings = 0; !kernel.isOver(); ++rings) {
            if (rings == kRingsBetweenLooks) {
                rings = 0;
                look(kernel, control);
                continue;
            }
            // Threads that finish computing join the queue before anything at that instant moves.
            const Nanos limit = processors_.nextDone() - 1;
            if (Alarm* alarm = limit < events_.now() ? nullptr : events_.take(limit)) {
                kernel.ring(*alarm, events_.now());
            } else {
                processors_.finish(events_);
            }
        }
    }

private:
    void look(Kernel& kernel, RunControl* control) {
        if (control != nullptr) {
            control->reached.store(events_.now(), std::memory_order_relaxed);
            if (control->stop.load(std::memory_order_relaxed)) {
                kernel.stop(events_.now());
            }
        }
    }

    EventQueue events_;
    Processors processors_;
};

} // namespace

RunEnd runSimulated(const Scenario& scenario, Observer& observer, RunControl* control) {
    SimulatedClock clock(scenario.cpus);
    Kernel kernel(scenario, clock, observer);
    kernel.start();
    clock.drive(kernel, control);
    return kernel.finish();
}

} // namespace poolscope
