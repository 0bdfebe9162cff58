// What a stretch of a trace holds. It reads every slice in the stretch, so long ones belong in the background.
#pragma once

#include "engine/trace/trace.h"

#include <atomic>

namespace poolscope {

struct RangeStatistics {
    struct Name {
        int name = 0;
        std::int64_t started = 0; ///< Runs, or an imported trace's slices, that began in the range.
        Nanos time = 0;           ///< Within the range, on all threads, with what they called and waited for.
    };
    struct Group {
        int group = 0;
        double meanBusy = 0; ///< Threads.
        double meanQueue = 0;
        double longestQueue = 0;
    };

    // Of the requests that started in the range. The latencies are those of the successful ones.
    std::int64_t requests = 0;
    std::int64_t failed = 0;
    std::int64_t succeeded = 0;
    Nanos median = 0;
    Nanos p95 = 0;
    Nanos slowest = 0;

    std::vector<Group> groups;
    std::vector<Name> names; ///< The most time first.
};

/// The result is incomplete if `stop` was set meanwhile.
RangeStatistics rangeStatistics(const Trace& trace, TimeRange range, const std::atomic<bool>* stop = nullptr);

} // namespace poolscope
