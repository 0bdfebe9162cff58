// What the real clock costs, read from the reports of real runs, in microseconds. tests/peers/Threads.java measures the
// JVM alike.
#include "engine/analysis/experiment.h"
#include "engine/scenario/scenario_file.h"
#include "tests/bench/turns.h"

using namespace poolscope;

namespace {

void measureRealRun(benchmark::State& state, const char* name, const char* text, double (*nanosOf)(const Report&)) {
    const auto scenario = std::make_shared<const Scenario>(ScenarioFile::parse(text).build());
    const auto ours = [&] {
        LiveRun run(scenario, 1, {.traceCap = 0});
        while (run.poll(50 * kMillisecond)) {
        }
        return nanosOf(run.recording()->report) / kMicrosecond;
    };
    const auto jdk = [&] {
        return bench::figureOfPeer("java", {POOLSCOPE_SOURCE_DIR "/tests/peers/Threads.java", name});
    };
    bench::compareInTurns(state, bench::Figure::Time, ours, jdk);
}

const bool kRealRunsAreRegistered = [] {
    const auto add = [](const char* name, const char* text, double (*nanosOf)(const Report&)) {
        benchmark::RegisterBenchmark((std::string("real/") + name).c_str(), measureRealRun, name, text, nanosOf)
            ->Iterations(bench::kTurns);
    };
    add("oversleep", "tasks: {t: [io: 1ms]}\nload: {u: {run: t, loops: 500}}",
        [](const Report& report) { return static_cast<double>(report.loads[0].latency.p50 - kMillisecond); });
    add("submit-and-get",
        "pools: {p: {core: 2}}\ntasks: {nothing: [io: 0], t: [{repeat: 10000, do: [{submit: nothing, pool: p}, get: "
        "all]}]}\n"
        "load: {u: {run: t}}",
        [](const Report& report) { return report.loads[0].latency.mean / 10'000; });
    add("start-1000",
        "pools: {p: {core: 1000}}\ntasks: {nothing: [io: 0], t: [{submit: nothing, pool: p, times: 1000}, get: all]}\n"
        "load: {u: {run: t}}",
        [](const Report& report) { return report.loads[0].latency.mean; });
    return true;
}();

} // namespace
