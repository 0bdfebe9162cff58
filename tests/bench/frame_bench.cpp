// A 1920 × 1080 frame of the timeline with 10 million slices, from a changed range to pixels in the window, beside
// stock QCustomPlot with 10,000 bars. The argument is how many times longer the run is than the view.
#include "engine/base/platform.h"
#include "tests/bench/turns.h"
#include "tests/support/traces.h"
#include "ui/timeline/timeline_view.h"

#include <QApplication>

#include <qcustomplot.h>

namespace poolscope::test {
namespace {

constexpr QSize kFrameSize(1920, 1080);

/// Its tasks have four steps, so that 10 million slices fit under the cap on a trace.
constexpr std::string_view kBusyPool = R"(
pools: {biz: {core: 200}}
tasks:
  auth:   [{repeat: 4, do: [io: {exp: 2ms}]}]
  query:  [{repeat: 4, do: [io: {exp: 5ms}]}]
  render: [{repeat: 4, do: [io: {exp: 3ms}]}]
  cache:  [{repeat: 4, do: [io: {exp: 1ms}]}]
  fetch:  [{repeat: 4, do: [io: {exp: 9ms}]}]
  page: [{submit: [auth, query, render, cache, fetch], pool: biz}, get: all]
load: {user: {run: page, users: 100, duration: 180s}}
)";

/// The processor time of a frame, in milliseconds.
double timeOfFrames(auto nextFrame) {
    constexpr int kFramesInTurn = 8;
    const Nanos began = platform::threadCpuTime();
    for (int frame = 0; frame < kFramesInTurn; ++frame) {
        nextFrame();
    }
    return toMillis(platform::threadCpuTime() - began) / kFramesInTurn;
}

class StockPlot {
public:
    StockPlot() {
        const auto recording = randomTrace(200, 50);
        for (int lane = 0; lane < 200; ++lane) {
            for (const Slice& slice : recording->trace.threads[lane].rows[0]) {
                auto* bar = new QCPItemRect(&plot_);
                bar->topLeft->setCoords(toSeconds(slice.start), lane + 0.9);
                bar->bottomRight->setCoords(toSeconds(slice.end), lane);
                bar->setPen(Qt::NoPen);
                bar->setBrush(ui::Theme::light().task(slice.subject));
                bar->setAntialiased(false);
            }
        }
        plot_.xAxis->grid()->setVisible(false);
        plot_.yAxis->grid()->setVisible(false);
        plot_.layer("overlay")->setMode(QCPLayer::lmLogical);
        plot_.xAxis->setRange(0, 1);
        plot_.resize(kFrameSize);
        plot_.show();
    }

    void nextFrame() {
        plot_.yAxis->setRange(++frame_ % 4 * 50, 50, Qt::AlignLeft);
        plot_.replot(QCustomPlot::rpQueuedRefresh);
        QApplication::processEvents();
    }

private:
    QCustomPlot plot_;
    int frame_ = 0;
};

void measureFrames(benchmark::State& state, const std::shared_ptr<const Recording>& recording) {
    const Trace& trace = recording->trace;
    ui::Appearance::instance().setTheme(ui::Theme::light());
    ui::Focus focus;
    ui::TimelineView view(focus);
    view.setRecording(recording);
    view.resize(kFrameSize);
    view.show();
    const Nanos length = trace.end / state.range(0);
    int frame = 0;
    const auto nextFrame = [&] {
        // Every frame is at another time and on other lanes, so that no cache is unfairly warm.
        ++frame;
        const Nanos from = (trace.end - length) / 100 * (frame * 37 % 100) + frame;
        focus.setVisible({from, from + length});
        if (trace.requests.empty()) {
            view.pick({ui::Target::Kind::Slice, 0, 0, firstEndingAfter(trace.threads[0].rows[0], from)});
        } else {
            focus.select(requestsStartedIn(trace, {from + length / 3}).first);
        }
        view.scrollTo(frame % 4 * 950);
        QApplication::processEvents();
        QApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    };
    StockPlot stock;
    nextFrame();
    bench::compareInTurns(
        state, bench::Figure::Time, [&] { return timeOfFrames(nextFrame); },
        [&] { return timeOfFrames([&] { stock.nextFrame(); }); });
    std::size_t slices = 0;
    for (const TraceThread& thread : trace.threads) {
        slices += thread.rows.front().size();
    }
    state.counters.insert(
        {{"slices", slices}, {"bars", view.scene().bars.size()}, {"labels", view.scene().labels.size()}});
}

void importedFrame(benchmark::State& state) {
    static const auto recording = randomTrace(200, 50'000);
    measureFrames(state, recording);
}

void simulatedFrame(benchmark::State& state) {
    static const auto recording = recordText(kBusyPool, {}, {.traceCap = kMaxSubject});
    measureFrames(state, recording);
}

void everyZoom(benchmark::internal::Benchmark* benchmark) {
    benchmark->RangeMultiplier(4)->Range(1, 16'384)->Iterations(bench::kTurns);
}

BENCHMARK(importedFrame)->Name("frame/imported")->Apply(everyZoom);
BENCHMARK(simulatedFrame)->Name("frame/simulated")->Apply(everyZoom);

} // namespace
} // namespace poolscope::test
