// Simulated tasks, or events, for each second of processor time.
#include "engine/base/platform.h"
#include "engine/trace/observer.h"
#include "tests/bench/turns.h"
#include "tests/support/reports.h"

#include <QCoreApplication>

#include <malloc.h>
#include <unistd.h>

#include <fstream>

using namespace poolscope;

namespace {

enum class Keeping { Latency, Report, Trace };

std::shared_ptr<const Scenario> fanOutOf(int users, int threads, int seconds) {
    const QByteArray text = test::contentsOf(POOLSCOPE_SOURCE_DIR "/tests/peers/fan-out.yaml");
    return std::make_shared<const Scenario>(
        ScenarioFile::parse(text.toStdString())
            .build({.sets = {"params.users=" + std::to_string(users), "params.threads=" + std::to_string(threads),
                             "params.duration=" + std::to_string(seconds) + "s"}}));
}

constexpr int kTasksInRequest = 5;

/// `work` gives how many things it did.
double rateOf(auto work) {
    const Nanos began = platform::threadCpuTime();
    const auto done = static_cast<double>(work());
    return done / toSeconds(platform::threadCpuTime() - began);
}

void fanOut(benchmark::State& state, Keeping keeping, int users, int threads, int seconds) {
    // A trace has a cap, so its runs are a third as long as the peer's.
    const auto scenario = fanOutOf(users, threads, keeping == Keeping::Trace ? seconds / 3 : seconds);
    const auto run = [&] {
        const Report report = keeping == Keeping::Trace    ? record(scenario).report
                              : keeping == Keeping::Report ? simulate(*scenario)
                                                           : simulateRequests(*scenario);
        return kTasksInRequest * report.loads[0].requests;
    };
    const auto systemC = [&] {
        return bench::figureOfPeer(QCoreApplication::applicationDirPath() + "/peer-systemc",
                                   {QString::number(users), QString::number(threads), QString::number(seconds)});
    };
    bench::compareInTurns(state, bench::Figure::Rate, [&] { return rateOf(run); }, systemC);
}

double residentBytes() {
    malloc_trim(0);
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

/// All that the process grows by, with the zoom index and the allocator's waste.
void traceMemory(benchmark::State& state, int users, int threads, int seconds) {
    const auto scenario = fanOutOf(users, threads, seconds / 3);
    for ([[maybe_unused]] auto round : state) {
        const double before = residentBytes();
        const Recording recording = record(scenario);
        state.counters["bytes_per_task"] =
            (residentBytes() - before) / static_cast<double>(kTasksInRequest * recording.trace.requests.size());
    }
}

/// An event is a thread's blocking, or the start of a run.
struct EventCount final : Observer {
    Detail detail() const override { return Detail::Slices; }
    void sliceOpened(const SliceEvent& /*event*/) override { ++events; }
    void runClosed(const RunEvent& /*event*/) override { ++events; }

    std::int64_t events = 0;
};

/// A function that simulates the scenario, and gives its events for each second.
auto eventRateOf(const std::string& text) {
    const Scenario scenario = ScenarioFile::parse(text).build();
    EventCount count;
    simulate(scenario, {.observer = &count});
    return [scenario, events = count.events] {
        return rateOf([&] {
            benchmark::DoNotOptimize(simulate(scenario));
            return events;
        });
    };
}

std::string featureText(const std::string& request, const std::string& load) {
    return R"(
pools: {p: {core: 17}, wide: {core: 200}}
resources: {r: 10}
batchers: {b: {run: a, every: 20ms}}
graphs:
  g: &diamond
    pool: wide
    nodes:
      A: {do: [io: {exp: 10ms}]}
      B: {do: [io: {exp: 10ms}], needs: [A]}
      C: {do: [io: {exp: 10ms}], needs: [A]}
      D: {do: [io: {exp: 10ms}], needs: [B, C]}
  visits: {<<: *diamond, style: asynctool, timeout: 10s}
tasks:
  a: [io: {exp: 100ms}]
  request: )" +
           request + "\nload: {user: {run: request, " + load + "}}";
}

void addFeature(const std::string& name, const std::string& request, const std::string& load) {
    const auto measure = [text = featureText(request, load)](benchmark::State& state) {
        const std::string plain =
            featureText("[{submit: a, pool: p, times: 5}, get: all]", "users: 50, duration: 5000s");
        bench::compareInTurns(state, bench::Figure::Rate, eventRateOf(text), eventRateOf(plain));
    };
    benchmark::RegisterBenchmark(("feature/" + name).c_str(), measure)->Iterations(bench::kTurns);
}

const bool kSimulationsAreRegistered = [] {
    for (const auto& [size, users, threads, seconds] :
         {std::tuple{"small", 50, 17, 100'000}, {"large", 2000, 680, 2500}}) {
        const std::string prefix = std::string("fan-out/") + size;
        for (const auto& [name, keeping] :
             {std::pair{"/latency", Keeping::Latency}, {"/report", Keeping::Report}, {"/trace", Keeping::Trace}}) {
            benchmark::RegisterBenchmark((prefix + name).c_str(), fanOut, keeping, users, threads, seconds)
                ->Iterations(bench::kTurns);
        }
        benchmark::RegisterBenchmark((prefix + "/memory").c_str(), traceMemory, users, threads, seconds)->Iterations(1);
    }
    const std::string submit = "[{submit: a, pool: p, times: 5}, ";
    addFeature("graphs", "[graph: g]", "users: 50, duration: 200s");
    addFeature("asynctool", "[graph: visits]", "users: 50, duration: 200s");
    addFeature("cpu-sharing", "[cpu: {exp: 10ms}, io: {exp: 10ms}]", "users: 50, duration: 1000s");
    addFeature("batchers", "[batch: b, get: all]", "users: 50, duration: 2000s");
    addFeature("permits", "[{hold: r, timeout: 300ms, do: [call: a]}]", "users: 50, duration: 5000s");
    addFeature("timeouts", submit + "{get: all, timeout: 1500ms, cancel: true}]", "users: 50, duration: 5000s");
    addFeature("polling", submit + "{get: all, poll: 1ms}]", "users: 50, duration: 5000s");
    addFeature("open-load", submit + "get: all]", "rate: 30/s, duration: 5000s");
    addFeature("100000-users", "[call: a]", "users: 100000, duration: 2s");
    return true;
}();

} // namespace
