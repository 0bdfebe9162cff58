// With thousands of threads, a simulation would spend most of its time waiting for memory.
#pragma once

#include "engine/clock/tournament.h"
#include "engine/runtime/state.h"

namespace poolscope {

/// Fetches what the threads that are soon to be rung will touch. It goes in stages, for ever closer contenders, since
/// each stage reads addresses that the one before has fetched.
[[gnu::always_inline]] inline void prefetchContenders(const Tournament& later) {
    const auto threadAt = [&](int depth) {
        const Alarm* alarm = later.contender(depth).alarm;
        return alarm != nullptr && alarm->kind == Alarm::Kind::Thread ? static_cast<const Thread*>(alarm) : nullptr;
    };
    prefetch(&later.contender(11), 1);
    prefetch(later.contender(7).alarm, Thread::kWorkerLines);
    later.prefetchPath(later.contender(7));
    if (const Thread* thread = threadAt(3)) {
        prefetch(thread->frames.data(), 3);
        prefetch(thread->current, RunState::kBusyLines);
        if (thread->role == GroupKind::Load) {
            prefetch(thread, Thread::kLines, Thread::kWorkerLines);
            prefetch(thread->job.get(), RunState::kBusyLines);
        }
    }
    if (const Thread* thread = threadAt(1); thread != nullptr && thread->current != nullptr) {
        prefetch(thread->current->waiter, Thread::kLines);
    }
}

} // namespace poolscope
