#include "tests/bench/window.h"

#include <QSlider>

#include <benchmark/benchmark.h>

namespace poolscope::bench {
namespace {

void moveSlider(benchmark::State& state, ui::MainWindow& window) {
    window.session().simulate();
    waitUntilDrawn(window);
    auto* slider = window.findChild<QWidget*>("params.users")->findChild<QSlider*>();
    int step = 1;
    for ([[maybe_unused]] const auto iteration : state) {
        step = -step;
        slider->setValue(slider->value() + step);
        waitUntilDrawn(window);
    }
}

void slider(benchmark::State& state, const char* variant) {
    const auto window = shownWindow();
    window->session().setVariant(variant);
    moveSlider(state, *window);
}

void sliderAmongTasks(benchmark::State& state) {
    const auto window = shownWindow();
    window->session().openText(manyTasks(static_cast<int>(state.range())), "tasks");
    moveSlider(state, *window);
}

void inWallTime(benchmark::internal::Benchmark* each) {
    each->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime()->UseRealTime();
}

BENCHMARK_CAPTURE(slider, sync, "sync")->Apply(inWallTime);
BENCHMARK_CAPTURE(slider, small_pool, "small pool")->Apply(inWallTime);
BENCHMARK_CAPTURE(slider, large_pool, "large pool")->Apply(inWallTime);
BENCHMARK_CAPTURE(slider, shared_by_mistake, "shared by mistake")->Apply(inWallTime);
BENCHMARK(sliderAmongTasks)->Arg(500)->Arg(5000)->Apply(inWallTime);

} // namespace
} // namespace poolscope::bench
