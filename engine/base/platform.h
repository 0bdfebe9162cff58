// The few things that standard C++ cannot say. This is the only place that calls the operating system.
#pragma once

#include "engine/base/time.h"

#include <semaphore.h>

#include <chrono>
#include <functional>

namespace poolscope::platform {

using ThreadHandle = std::uintptr_t;

/// Starts a thread with a small stack, so that thousands fit. It must be joined. False if the system refuses.
bool startThread(std::function<void()> body);
ThreadHandle thisThread();
void join(ThreadHandle thread);

/// Wakes one sleeper. A ring that finds nobody asleep ends the next sleep. A condition variable costs two more system
/// calls for each waking, and std::binary_semaphore spins and yields before it sleeps.
class Bell {
public:
    Bell();
    Bell(const Bell&) = delete;
    Bell& operator=(const Bell&) = delete;
    ~Bell();

    void ring();
    /// These may also return for no reason.
    void await();
    void awaitUntil(std::chrono::steady_clock::time_point deadline);

private:
    sem_t rings_{};
};

/// Has this thread, and those that it starts, woken as near to their deadlines as the system can.
void sharpenTimers();

/// The processor time that this thread has had.
Nanos threadCpuTime();

/// How many processors this program may use.
int processorCount();

/// A hint, for memory that begins on a page.
void preferLargePages(void* memory, std::size_t bytes);

bool errorsGoToTerminal();

} // namespace poolscope::platform
