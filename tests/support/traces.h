// Recordings for the tests and benchmarks of what reads a trace.
#pragma once

#include "engine/analysis/experiment.h"
#include "engine/scenario/scenario_file.h"

#include <random>

namespace poolscope::test {

inline std::shared_ptr<const Recording> recordText(std::string_view yaml, const Overlay& overlay = {},
                                                   const RunOptions& options = {}) {
    const auto scenario = std::make_shared<const Scenario>(ScenarioFile::parse(yaml).build(overlay));
    return std::make_shared<const Recording>(record(scenario, options));
}

/// Like an imported trace of about one second: slices of five names and random lengths, with gaps between them.
inline std::shared_ptr<const Recording> randomTrace(int threads, int slicesEach) {
    auto recording = std::make_shared<Recording>();
    Trace& trace = recording->trace;
    trace.names = {"auth", "query", "render", "cache", "fetch"};
    trace.groups.push_back({.name = "process"});
    std::mt19937_64 random(1);
    std::exponential_distribution<> length(std::max<double>(slicesEach, 1) / kSecond);
    for (int thread = 0; thread < threads; ++thread) {
        Row row;
        for (Nanos time = 0; std::ssize(row) < slicesEach;) {
            const Nanos start = time + std::llround(0.2 * length(random));
            time = start + std::llround(0.8 * length(random));
            row.add(Slice{.start = start, .end = time, .ending = Ending::Completed}, trace.blocks);
            row.back().subject = random() % 5;
            trace.end = std::max(trace.end, time);
        }
        trace.groups[0].threads.push_back(thread);
        trace.threads.push_back({.name = "worker-" + std::to_string(thread + 1)});
        trace.threads.back().rows.push_back(std::move(row));
    }
    updateZoomIndex(trace);
    return recording;
}

/// One request makes three calls of 100, 200 and 300 ms through a pool of two, so the last is queued for 100 ms.
constexpr std::string_view kThreeCalls = R"(
pools: {biz: {core: 2}}
tasks:
  a: [io: 100ms]
  b: [io: 200ms]
  c: [io: 300ms]
  all3: [{submit: [a, b, c], pool: biz}, get: all]
load: {user: {run: all3}}
)";

} // namespace poolscope::test
