// The editors, playback and pictures in the whole window, on a large input and one ten times as large. The CPU column
// is the window's own thread, which is the time for which it does not answer.
#include "tests/bench/large_graph.h"
#include "ui/editor/graph_canvas.h"
#include "ui/figure/export_dialog.h"
#include "ui/teach/player.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QApplication>
#include <QDir>
#include <QStandardPaths>
#include <QUndoStack>

#include <benchmark/benchmark.h>
#include <fmt/format.h>

namespace poolscope::bench {
namespace {

/// With about that many slices, on 200 threads.
std::string runOf(std::int64_t slices) {
    return fmt::format(
        "pools: {{p: {{core: 100}}}}\ntasks: {{a: [io: {{exp: 10ms}}], m: [{{submit: [a, a, a], pool: p}}, "
        "get: all]}}\nload: {{u: {{run: m, users: 100, loops: {}}}}}",
        slices / 500);
}

struct BusyWindow {
    ui::MainWindow window;

    BusyWindow(const std::string& text, const QString& page) {
        window.resize(1600, 960);
        window.session().openText(text, "bench");
        window.show();
        settle();
        window.showPage(page);
        settle();
    }

    void settle() {
        while (window.session().isSimulating()) {
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        }
        QCoreApplication::processEvents();
    }

    ui::GraphCanvas& canvas() const { return *window.findChild<ui::GraphCanvas*>(); }
    void command(const char* name) const { window.findChild<QAction*>(name)->trigger(); }
};

std::unique_ptr<BusyWindow> windowOn(const std::string& text, const QString& page) {
    QStandardPaths::setTestModeEnabled(true);
    return std::make_unique<BusyWindow>(text, page);
}

/// The second argument is the least zoom, in percent.
void graphDragFrame(benchmark::State& state) {
    const auto busy = windowOn(graphOf(state.range(0)), "Graph");
    while (busy->canvas().zoom() < static_cast<double>(state.range(1)) / 100) {
        busy->command("zoomIn");
    }
    busy->canvas().document().selectNodes({250}, 250);
    int step = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        busy->canvas().document().previewMove({10.0 * (++step % 8), 0});
        QCoreApplication::processEvents();
    }
}

/// From the command until the new run is drawn.
void editorCommand(benchmark::State& state, const char* page, const char* command, bool onAll) {
    const auto busy = windowOn(graphOf(state.range()), page);
    // A graph's first edit also writes every node's place, which is what Tidy measures.
    if (std::string_view(command) == "addNode") {
        busy->command("tidy");
        busy->settle();
    }
    for ([[maybe_unused]] const auto iteration : state) {
        if (onAll) {
            busy->command("selectAll");
        }
        busy->command(command);
        busy->settle();
        state.PauseTiming();
        busy->window.session().undoStack().undo();
        busy->settle();
        state.ResumeTiming();
    }
}

void playbackStep(benchmark::State& state, std::string (*scenario)(std::int64_t), const char* page) {
    const auto busy = windowOn(scenario(state.range()), page);
    busy->window.session().focus().setPlayhead(busy->window.session().recording()->trace.end / 2);
    for ([[maybe_unused]] const auto iteration : state) {
        busy->window.findChild<ui::Player*>()->stepForward();
        QCoreApplication::processEvents();
    }
}

/// The dialog lays the whole run or graph out on the window's thread, and writes it on another, here this one.
void pictureExport(benchmark::State& state, std::string (*scenario)(std::int64_t), const char* page,
                   const char* command) {
    const auto busy = windowOn(scenario(state.range(0)), page);
    busy->window.session().focus().setVisible({0, busy->window.session().recording()->trace.end});
    busy->command(command);
    auto* dialog = busy->window.findChild<ui::ExportDialog*>();
    const QString path =
        QDir::temp().filePath(QString("poolscope-bench.") + std::array{"", "png", "svg", "pdf"}.at(state.range(1)));
    for ([[maybe_unused]] const auto iteration : state) {
        if (state.range(1) == 0) {
            dialog->refresh();
        } else {
            state.PauseTiming();
            const ui::Figure figure = dialog->figure();
            state.ResumeTiming();
            ui::saveFigure(figure, path);
        }
    }
    QFile::remove(path);
}

void onGraphs(benchmark::internal::Benchmark* each) {
    each->Arg(500)->Arg(5000)->Iterations(3)->Unit(benchmark::kMillisecond);
}

BENCHMARK(graphDragFrame)->ArgsProduct({{500, 5000}, {0, 33}})->Iterations(20)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(editorCommand, addNode, "Graph", "addNode", false)->Apply(onGraphs);
BENCHMARK_CAPTURE(editorCommand, tidy, "Graph", "tidy", false)->Apply(onGraphs);
BENCHMARK_CAPTURE(editorCommand, duplicateAll, "Graph", "duplicate", true)->Apply(onGraphs);
BENCHMARK_CAPTURE(editorCommand, deleteAll, "Graph", "delete", true)->Apply(onGraphs);
BENCHMARK_CAPTURE(editorCommand, addTask, "Steps", "addTask", false)->Apply(onGraphs);
BENCHMARK_CAPTURE(playbackStep, graph, graphOf, "Graph")->Apply(onGraphs);
BENCHMARK_CAPTURE(playbackStep, run, runOf, "Timeline")
    ->Arg(100'000)
    ->Arg(1'000'000)
    ->Iterations(20)
    ->Unit(benchmark::kMillisecond);
// The second argument is 0 for the layout, and then PNG, SVG and PDF.
BENCHMARK_CAPTURE(pictureExport, graph, graphOf, "Graph", "export")
    ->ArgsProduct({{500, 5000}, {0, 1, 2, 3}})
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(pictureExport, run, runOf, "Timeline", "exportPicture")
    ->ArgsProduct({{100'000, 1'000'000}, {0, 1, 2, 3}})
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace poolscope::bench
