// What watching costs a run on 1,000 real threads. Runs with the window and without it take turns, so that both meet
// the same moods of the machine. The time is the median p95 with the window.
#include "tests/bench/turns.h"
#include "tests/bench/window.h"

#include <benchmark/benchmark.h>

namespace poolscope::bench {
namespace {

constexpr int kLivePairs = 5;

/// 200 users and 800 workers. With calls of 20 ms, two cores barely keep up even without a window.
constexpr const char* kThousandThreads = R"(
pools: {biz: {core: 800}}
tasks: {call: [io: %1ms], page: [{submit: call, times: 4, pool: biz}, get: all]}
load: {user: {run: page, users: 200, ramp-up: 500ms, duration: 3s}}
)";

void liveWindow(benchmark::State& state) {
    const auto window = shownWindow();
    ui::Session& session = window->session();
    session.openText(QString(kThousandThreads).arg(state.range(0)).toStdString(), "live");
    waitUntilDrawn(*window);
    for ([[maybe_unused]] const auto iteration : state) {
        std::vector<double> alone;
        std::vector<double> watched;
        std::vector<double> frameRates;
        for (int pair = 0; pair < kLivePairs; ++pair) {
            LiveRun unwatched(session.scenario(), 1, {.traceCap = 0});
            while (unwatched.poll(50 * kMillisecond)) {
            }
            alone.push_back(toSeconds(unwatched.recording()->report.loads[0].latency.p95));

            const FrameCounter counter(*window);
            session.runOnRealThreads();
            while (session.isLive()) {
                QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
            }
            watched.push_back(toSeconds(session.recording()->report.loads[0].latency.p95));
            frameRates.push_back(counter.frames / toSeconds(session.recording()->trace.end));
        }
        state.SetIterationTime(medianOf(watched));
        state.counters = {{"effect_percent", (medianOf(watched) / medianOf(alone) - 1) * 100},
                          {"frames_per_second", medianOf(frameRates)}};
    }
}

BENCHMARK(liveWindow)
    ->Name("live/p95")
    ->ArgName("call_ms")
    ->Arg(100)
    ->Arg(20)
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace poolscope::bench
