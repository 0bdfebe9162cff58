#include "engine/base/platform.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <ctime>
#include <memory>

namespace poolscope::platform {

bool startThread(std::function<void()> body) {
    using Body = std::function<void()>;
    constexpr std::size_t kStackBytes = 256 * 1024;
    const auto enter = [](void* owned) -> void* {
        const std::unique_ptr<Body> run(static_cast<Body*>(owned));
        (*run)();
        return nullptr;
    };
    // Each further heap would reserve 64 MB of address space, for threads that allocate under one mutex anyway.
    [[maybe_unused]] static const int heapsAreLimited = mallopt(M_ARENA_MAX, 2);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    auto* owned = new (std::nothrow) Body(std::move(body));
    pthread_t thread;
    const bool started = owned != nullptr && pthread_create(&thread, &attributes, enter, owned) == 0;
    if (!started) {
        delete owned;
    }
    pthread_attr_destroy(&attributes);
    return started;
}

ThreadHandle thisThread() {
    return pthread_self();
}

void join(ThreadHandle thread) {
    pthread_join(thread, nullptr);
}

Bell::Bell() {
    sem_init(&rings_, 0, 0);
}

Bell::~Bell() {
    sem_destroy(&rings_);
}

void Bell::ring() {
    sem_post(&rings_);
}

void Bell::await() {
    sem_wait(&rings_);
}

void Bell::awaitUntil(std::chrono::steady_clock::time_point deadline) {
    const Nanos time = deadline.time_since_epoch().count();
    const timespec until{time / kSecond, time % kSecond};
    sem_clockwait(&rings_, CLOCK_MONOTONIC, &until);
}

void sharpenTimers() {
    prctl(PR_SET_TIMERSLACK, 1);
    // Since Linux 6.12, a thread that asks for short turns does not wait for another's turn to end when it wakes.
    // This is the system's sched_attr, which the C library does not declare.
    struct {
        std::uint32_t size, policy;
        std::uint64_t flags;
        std::uint32_t nice, priority;
        std::uint64_t turn, deadline, period;
    } scheduling{};
    if (syscall(SYS_sched_getattr, 0, &scheduling, sizeof scheduling, 0) == 0) {
        scheduling.turn = 100 * kMicrosecond;
        syscall(SYS_sched_setattr, 0, &scheduling, 0);
    }
}

Nanos threadCpuTime() {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return time.tv_sec * kSecond + time.tv_nsec;
}

int processorCount() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

void preferLargePages(void* memory, std::size_t bytes) {
    const std::size_t intoPage = reinterpret_cast<std::uintptr_t>(memory) % sysconf(_SC_PAGESIZE);
    madvise(static_cast<char*>(memory) - intoPage, bytes + intoPage, MADV_HUGEPAGE);
}

bool errorsGoToTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

} // namespace poolscope::platform
