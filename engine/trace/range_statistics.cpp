#include "engine/trace/range_statistics.h"

#include "engine/trace/request_detail.h"
#include "engine/trace/zoom_index.h"

namespace poolscope {

namespace {

void countRequests(const Trace& trace, TimeRange range, RangeStatistics& statistics) {
    const auto [first, last] = requestsStartedIn(trace, range);
    std::vector<Nanos> latencies;
    for (Id id = first; id < last; ++id) {
        statistics.failed += trace.requests[id].outcome == Outcome::Failed ? 1 : 0;
        if (trace.requests[id].outcome == Outcome::Done) {
            latencies.push_back(latencyOf(trace, id));
        }
    }
    statistics.requests = last - first;
    statistics.succeeded = std::ssize(latencies);
    const auto percentile = [&](std::size_t percent) {
        const auto at = latencies.begin() + (latencies.size() * percent + 99) / 100 - 1;
        std::ranges::nth_element(latencies, at);
        return *at;
    };
    if (!latencies.empty()) {
        statistics.median = percentile(50);
        statistics.p95 = percentile(95);
        statistics.slowest = percentile(100);
    }
}

/// Returns the time that the row's slices cover.
Nanos countSlices(const Trace& trace, const Row& row, TimeRange range, std::vector<RangeStatistics::Name>& names) {
    Nanos covered = 0;
    for (std::size_t i = firstEndingAfter(row, range.from - 1); i < row.size() && row[i].start < range.to; ++i) {
        const Slice& slice = row[i];
        const Nanos time = std::min(trace.endOf(slice), range.to) - std::max(slice.start, range.from);
        covered += time;
        const int name = nameOf(trace, slice);
        if (name < 0 || name >= std::ssize(names) || (slice.run == kNoId && isWait(slice.activity))) {
            continue;
        }
        const bool begins = slice.run == kNoId || i == 0 || row[i - 1].run != slice.run;
        names[name].name = name;
        names[name].started += begins && slice.start >= range.from ? 1 : 0;
        names[name].time += time;
    }
    return covered;
}

} // namespace

RangeStatistics rangeStatistics(const Trace& trace, TimeRange range, const std::atomic<bool>* stop) {
    RangeStatistics statistics;
    if (range.length() <= 0) {
        return statistics;
    }
    countRequests(trace, range, statistics);
    statistics.names.resize(trace.names.size());
    const auto length = static_cast<double>(range.length());
    for (int index = 0; index < std::ssize(trace.groups); ++index) {
        RangeStatistics::Group group{index};
        for (const Id thread : trace.groups[index].threads) {
            const auto& rows = trace.threads[thread].rows;
            for (std::size_t depth = 0; depth < rows.size() && !(stop && *stop); ++depth) {
                const Nanos covered = countSlices(trace, rows[depth], range, statistics.names);
                group.meanBusy += depth == 0 ? static_cast<double>(covered) / length : 0;
            }
        }
        if (const int gauge = trace.zoom->queueGauge(index); gauge >= 0) {
            for (const Plateau& part : trace.zoom->plateaus(trace, gauge, range, kNever)) {
                group.meanQueue += part.mean * static_cast<double>(part.end - part.start) / length;
                group.longestQueue = std::max(group.longestQueue, part.peak);
            }
        }
        statistics.groups.push_back(group);
    }
    std::erase_if(statistics.names, [](const auto& name) { return name.started == 0 && name.time == 0; });
    std::ranges::sort(statistics.names, {}, [](const auto& name) { return std::pair{-name.time, name.name}; });
    return statistics;
}

} // namespace poolscope
