// What the kernel asks of a clock. The kernel itself never reads the time, sleeps or locks.
#pragma once

#include "engine/base/time.h"

#include <boost/intrusive/list.hpp>

#include <cstddef>

namespace poolscope {

/// The order in which things move at one instant of simulated time.
enum class Phase : std::uint8_t { Workers, Load, Timeouts, Until, NewRequests, Batches };
constexpr int kPhaseCount = 6;

using AlarmHook = boost::intrusive::list_base_hook<boost::intrusive::tag<struct Alarm>,
                                                   boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

/// Something that a clock can ring, through Kernel::ring. It is set for at most one time.
struct Alarm : AlarmHook {
    enum class Kind : std::uint8_t { Thread, GraphTimeout, Arrival, Until };

    explicit Alarm(Kind what) : kind(what) {}

    Kind kind;
    Phase phase = Phase::Workers;
    bool keepsRunAlive = false;
    // The clock's own notes about this alarm.
    std::uint32_t leaf = 0;
    std::uint64_t token = 0;
    std::size_t slot = 0;
};

class Clock {
public:
    virtual ~Clock() = default;

    virtual bool isReal() const = 0;
    virtual void threadBegan(Alarm& /*thread*/) {}
    /// Called by the thread itself.
    virtual void threadEnded(Alarm& /*thread*/) {}
    /// Rings the alarm at `time`, in place of any earlier setting.
    virtual void set(Alarm& alarm, Nanos time) = 0;
    virtual void clear(Alarm& alarm) = 0;
    /// Rings a thread once it has had `work` of processor time. Nothing cuts that short.
    virtual void compute(Alarm& thread, Nanos work) = 0;
    /// At most this much of what `compute` was given has been done.
    virtual Nanos workDone(const Alarm& thread, Nanos work) const = 0;
};

} // namespace poolscope
