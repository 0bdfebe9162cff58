// The pages that answer questions, on a usual scenario and on one ten times as large. Beside the time that the answer
// takes stands `stall_ms`: the most processor time that the window's thread spent without returning to its events.
#include "ui/answers/compare_page.h"
#include "ui/answers/trials_page.h"
#include "ui/charts/chart_view.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QStandardPaths>
#include <QTimer>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

#include <ctime>

namespace poolscope::bench {
namespace {

/// Each endpoint has its own load entry, pool and resource, and there are as many variants.
std::string serviceOf(std::int64_t endpoints) {
    std::array<std::string, 5> parts{"pools:\n", "resources:\n", "tasks:\n", "load:\n", "variants:\n"};
    for (int index = 0; index < endpoints; ++index) {
        parts[0] += fmt::format("  p{}: {{core: 1}}\n", index);
        parts[1] += fmt::format("  r{}: 4\n", index);
        parts[2] += fmt::format("  t{0}: [cpu: 100us, {{hold: r{0}, do: [io: {{p50: 20ms, p99: 90ms}}]}}]\n", index);
        parts[3] += fmt::format("  l{0}: {{run: t{0}, pool: p{0}, rate: 30/s, duration: 10s}}\n", index);
        parts[4] += fmt::format("  v{0}: {{resources.r{0}: 5}}\n", index);
    }
    return fmt::format("{}", fmt::join(parts, ""));
}

class TimedWindow : public ui::MainWindow {
public:
    explicit TimedWindow(const std::string& text) {
        resize(1600, 960);
        show();
        ticker_.start(5);
        load(text);
        stall = 0;
    }

    void load(const std::string& text) {
        act([&] { session().openText(text, "service"); }, [&] { return !session().isSimulating(); });
    }

    /// Does `action`, and then handles events until `isDone` and the result is painted.
    void act(const std::function<void()>& action, const std::function<bool()>& isDone) {
        timed(action);
        while (!isDone()) {
            timed([] { QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents); });
        }
        timed([] { QCoreApplication::processEvents(); });
    }

    void runTrials(const QString& title, const QString& field, const QString& text) {
        const auto* page = static_cast<ui::TrialsPage*>(showPage(title));
        findChild<QLineEdit*>(field)->setText(text);
        act([&] { findChild<QPushButton*>("run " + title.toLower())->click(); }, [&] { return !page->isRunning(); });
    }

    double stall = 0;

private:
    static double threadMillis() {
        timespec now{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
        return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
    }

    void timed(const std::function<void()>& work) {
        const double start = threadMillis();
        work();
        stall = std::max(stall, threadMillis() - start);
    }

    QTimer ticker_;
};

void timeAnswer(benchmark::State& state, const std::string& text, const std::function<void(TimedWindow&)>& ask) {
    QStandardPaths::setTestModeEnabled(true);
    TimedWindow window(text);
    for ([[maybe_unused]] const auto iteration : state) {
        ask(window);
    }
    state.counters["stall_ms"] = window.stall;
}

void answerWhy(benchmark::State& state) {
    timeAnswer(state, serviceOf(1), [&](TimedWindow& window) {
        window.load(serviceOf(state.range()));
        window.act([] {}, [&] { return window.findChild<QPushButton*>("suggestion") != nullptr; });
    });
}

void answerCharts(benchmark::State& state) {
    timeAnswer(state, serviceOf(state.range()), [](TimedWindow& window) {
        const auto shows = [&](const char* title) {
            const std::vector<ui::Chart>& charts = window.findChild<ui::ChartView*>()->charts();
            return !charts.empty() && charts.front().title.startsWith(title);
        };
        window.act([&] { window.showPage("Charts"); }, [&] { return shows("Latency"); });
        window.act([&] { window.findChild<QPushButton*>("Pools")->click(); }, [&] { return shows("Busy"); });
    });
}

void answerCompare(benchmark::State& state) {
    timeAnswer(state, serviceOf(state.range()), [](TimedWindow& window) {
        window.act([&] { window.showPage("Compare"); },
                   [&] { return window.findChild<ui::ComparePage*>()->isUpToDate(); });
        window.act([&] { window.findChild<QPushButton*>("Timelines")->click(); }, [] { return true; });
    });
}

void answerTune(benchmark::State& state) {
    timeAnswer(state, serviceOf(state.range()),
               [](TimedWindow& window) { window.runTrials("Tune", "goals", "l0:p95<=70ms"); });
}

/// The points lie on one curve, or on a hundred.
void answerSweep(benchmark::State& state) {
    timeAnswer(state, "{pools: {p: {core: 2}}, tasks: {t: [io: 1ms]}, load: {l: {run: t, pool: p, users: 3}}}",
               [&](TimedWindow& window) {
                   window.showPage("Sweep");
                   window.findChild<QComboBox*>("Setting")->setCurrentText("queue of p");
                   window.findChild<QComboBox*>("Second setting")->setCurrentText("processors");
                   window.findChild<QLineEdit*>("Second values")->setText(QString("1..%1").arg(state.range(1)));
                   window.runTrials("Sweep", "Values", QString("1..%1").arg(state.range(0) / state.range(1)));
                   for (const char* view : {"Curves", "Heat map", "Table"}) {
                       window.act([&] { window.findChild<QComboBox*>("View")->setCurrentText(view); },
                                  [] { return true; });
                   }
               });
}

void onceEach(benchmark::internal::Benchmark* each) {
    each->Unit(benchmark::kMillisecond)->MeasureProcessCPUTime()->UseRealTime()->Iterations(1);
}

BENCHMARK(answerWhy)->Arg(5)->Arg(50)->Apply(onceEach);
BENCHMARK(answerCharts)->Arg(5)->Arg(50)->Apply(onceEach);
BENCHMARK(answerCompare)->Arg(5)->Arg(50)->Apply(onceEach);
BENCHMARK(answerTune)->Arg(5)->Arg(50)->Apply(onceEach);
BENCHMARK(answerSweep)->Args({500, 1})->Args({5000, 1})->Args({20'000, 1})->Args({5000, 100})->Apply(onceEach);

} // namespace
} // namespace poolscope::bench
