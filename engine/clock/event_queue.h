// Alarms in order of time, then phase, then age. Setting and taking cost O(log n), and O(1) within one instant.
#pragma once

#include "engine/clock/tournament.h"

#include <array>
#include <bit>

namespace poolscope {

class EventQueue {
public:
    Nanos now() const { return now_; }
    const Tournament& later() const { return later_; }

    /// Takes the alarm's place in line, for a later `push`.
    void stamp(Alarm& alarm) { alarm.token = static_cast<std::uint64_t>(alarm.phase) << kPhaseShift | ++age_; }

    void set(Alarm& alarm, Nanos time) {
        clear(alarm);
        if (time > now_) {
            stamp(alarm);
            later_.enter(alarm, time);
        } else {
            const auto phase = static_cast<int>(alarm.phase);
            due_[phase].push_back(alarm);
            duePhases_ |= 1U << phase;
        }
    }

    /// For an alarm that was stamped earlier.
    void push(Alarm& alarm, Nanos time) {
        laterMayBeDue_ = true;
        later_.enter(alarm, time);
    }

    void clear(Alarm& alarm) { later_.withdraw(alarm); }

    /// The next alarm that is due at or before `limit`, or null. Moves the time on to it.
    Alarm* take(Nanos limit) {
        while (duePhases_ != 0) {
            const int phase = std::countr_zero(duePhases_);
            AlarmLine& line = due_[phase];
            if (line.empty()) {
                duePhases_ &= duePhases_ - 1;
            } else if (laterMayBeDue_ && laterGoesFirst(phase)) {
                break;
            } else {
                Alarm& first = line.front();
                line.pop_front();
                duePhases_ &= duePhases_ - static_cast<unsigned>(line.empty());
                return &first;
            }
        }
        const Tournament::Entry& first = later_.first();
        if (first.time > limit) {
            return nullptr;
        }
        now_ = first.time;
        Alarm* const alarm = first.alarm;
        laterMayBeDue_ = later_.take();
        return alarm;
    }

private:
    static constexpr int kPhaseShift = 60;

    /// Within a phase, whatever was set at an earlier instant is older.
    bool laterGoesFirst(int phase) {
        const Tournament::Entry& first = later_.first();
        laterMayBeDue_ = first.time == now_;
        return laterMayBeDue_ && static_cast<int>(first.token >> kPhaseShift) <= phase;
    }

    Nanos now_ = 0;
    std::uint64_t age_ = 0;
    Tournament later_;
    bool laterMayBeDue_ = false;
    unsigned duePhases_ = 0;
    std::array<AlarmLine, kPhaseCount> due_; ///< Set for the present instant.
};

} // namespace poolscope
