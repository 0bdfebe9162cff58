// How long the window can go without answering, on inputs far larger than usual. Each counter is the longest pause, in
// milliseconds, from one action until all that follows from it has been drawn. The time is the longest of all.
#include "tests/bench/large_graph.h"
#include "tests/bench/window.h"
#include "ui/editor/steps_tree.h"
#include "ui/source/source_page.h"
#include "ui/timeline/timeline_view.h"

#include <QAction>
#include <QElapsedTimer>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QTableView>
#include <QTemporaryDir>
#include <QThread>
#include <QUndoStack>

#include <benchmark/benchmark.h>

namespace poolscope::bench {
namespace {

class Impatience {
public:
    explicit Impatience(benchmark::State& state)
        : state_(state), window_(shownWindow()), session_(window_->session()),
          view_(*window_->findChild<ui::TimelineView*>()) {}

    void open(const QString& name, const std::string& text) {
        QFile file(folder_.filePath(name));
        file.open(QIODevice::WriteOnly);
        file.write(text.data(), std::ssize(text));
        file.close();
        time("open", [&] { window_->open(file.fileName()); });
        while (session_.isLesson()) {
            time("open", [] {});
        }
        if (session_.error()) {
            state_.SkipWithError(session_.error()->what());
        }
    }

    void explore() {
        const QPoint middle = view_.rect().center();
        time("zoom", [&] { view_.showWholeRun(); });
        time("zoom", [&] { view_.zoom(0.1, middle.x()); });
        time("hover", [&] { send(&view_, QHelpEvent(QEvent::ToolTip, middle, middle)); });
        for (const Qt::Key key : {Qt::Key_Period, Qt::Key_Down, Qt::Key_Down, Qt::Key_Period}) {
            time("select", [&] { press(&view_, key); });
        }
        for (const bool folded : {true, false}) {
            time("fold", [&] {
                view_.changeChoices([&](ui::TimelineChoices& choices) {
                    for (const ui::Section& section : view_.timeline().plan().sections) {
                        choices.collapsed[section.key] = folded;
                    }
                    choices.hidden.insert("a lane");
                });
            });
        }
        auto* search = window_->findChild<QLineEdit*>("search");
        time("search", [&] { press(search, Qt::Key_A, "a"); });
        time("search", [&] { press(search, Qt::Key_Return); });
        time("measure", [&] { view_.measure({0, session_.recording()->trace.end}); });
        time("sort", [&] { press(&view_, Qt::Key_R); });
        time("sort", [&] { window_->findChild<QTableView*>("requests")->sortByColumn(1, Qt::AscendingOrder); });
        time("select", [&] { window_->findChild<QPushButton*>("median")->click(); });
        time("step", [&] { session_.focus().setPlayhead(0); });
        for (const Qt::Key key : {Qt::Key_BracketLeft, Qt::Key_BracketRight, Qt::Key_BracketRight, Qt::Key_BracketRight,
                                  Qt::Key_BracketRight}) {
            time("step", [&] { press(&view_, key); });
        }
        session_.focus().setPlayhead(kNever);
    }

    void edit() {
        auto* slider = window_->findChild<QWidget*>("params.users")->findChild<QSlider*>();
        time("slider", [&] { slider->setValue(slider->value() + 1); });
        time("undo", [&] { session_.undoStack().undo(); });
        time("source", [&] { window_->showPage("Source"); });
        auto* source = window_->findChild<ui::SourcePage*>();
        time("type", [&] { press(source, Qt::Key_NumberSign, "#\n"); });
        time("type", [&] { emit source->paused(); });
        time("save", [&] { session_.saveAs(folder_.filePath("saved.yaml")); });
        time("undo", [&] { session_.undoStack().undo(); });
        for (const char* page : {"Steps", "Graph", "Charts", "Sweep", "Compare"}) {
            time(QString(page).toLower().toStdString(), [&] { window_->showPage(page); });
        }
        if (const std::vector<std::string>& variants = session_.file()->variants(); !variants.empty()) {
            time("variant", [&] { session_.setVariant(std::string(variants.back())); });
        }
    }

    void editSteps() {
        const QWidget* page = window_->showPage("Steps");
        auto* tree = page->findChild<ui::StepsTree*>();
        command(page, "addTask");
        const Scenario& scenario = *session_.scenario();
        const Task& task = scenario.tasks[scenario.loads.front().task];
        const StepRange half{{"tasks", task.name}, 0, static_cast<int>(task.steps.size() + 1) / 2};
        for (const char* name : {"duplicate", "moveDown", "convert", "delete"}) {
            time("selectSteps", [&] { tree->select(half); });
            command(page, name);
        }
    }

    void editGraph() {
        if (session_.scenario()->graphs.empty()) {
            return;
        }
        const QWidget* page = window_->showPage("Graph");
        for (const char* name : {"tidy", "addNode", "selectAll", "copy", "duplicate", "selectAll", "delete"}) {
            command(page, name);
        }
    }

    void finish() {
        time("close", [&] { session_.openText(manyTasks(1), "small"); });
        state_.SetIterationTime(longest_ / 1000);
    }

private:
    static void send(QWidget* widget, QEvent&& event) { QApplication::sendEvent(widget, &event); }
    static void press(QWidget* widget, Qt::Key key, const QString& text = {}) {
        send(widget, QKeyEvent(QEvent::KeyPress, key, {}, text));
    }

    void command(const QWidget* page, const char* name) {
        time(name, [&] { page->findChild<QAction*>(name)->trigger(); });
    }

    /// Whether the last turn took a millisecond of processor time, on any thread.
    bool isBusy() {
        const std::clock_t before = std::exchange(processorTime_, std::clock());
        return processorTime_ - before > CLOCKS_PER_SEC / 1000 || session_.isSimulating();
    }

    void time(const std::string& name, const std::function<void()>& action) {
        double& pause = state_.counters[name].value;
        const auto watch = [&](const std::function<void()>& turn) {
            QElapsedTimer clock;
            clock.start();
            turn();
            pause = std::max(pause, static_cast<double>(clock.nsecsElapsed()) / 1e6);
        };
        watch(action);
        // Some work begins only after a rest.
        for (int calm = 0; calm < kCalmTurns; ++calm) {
            watch([] { QCoreApplication::processEvents(); });
            calm = isBusy() ? 0 : calm;
            QThread::msleep(5);
        }
        longest_ = std::max(longest_, pause);
    }

    static constexpr int kCalmTurns = 20;

    benchmark::State& state_;
    QTemporaryDir folder_;
    std::unique_ptr<ui::MainWindow> window_;
    ui::Session& session_;
    ui::TimelineView& view_;
    double longest_ = 0;
    std::clock_t processorTime_ = 0;
};

void pausesOfScenario(benchmark::State& state, std::string (*make)()) {
    for ([[maybe_unused]] const auto iteration : state) {
        Impatience user(state);
        user.open("large.yaml", make());
        user.explore();
        user.edit();
        user.editSteps();
        user.editGraph();
        user.finish();
    }
}

/// 1,000 processes of 20 threads, and 200,000 names among a million slices.
void pausesOfTrace(benchmark::State& state) {
    std::string text = "[";
    for (int i = 0; i < 1'000'000; ++i) {
        text += QString::asprintf(R"({"name":"call %d","ph":"X","ts":%d,"dur":900,"pid":%d,"tid":%d},)", i % 200'000,
                                  i / 20'000 * 1000, i % 1000, i % 20'000)
                    .toStdString();
    }
    text.back() = ']';
    for ([[maybe_unused]] const auto iteration : state) {
        Impatience user(state);
        user.open("large.json", text);
        user.explore();
        user.finish();
    }
}

std::string fanOut(int users, int calls, int loops) {
    return QString(
               "params: {users: %1}\npools: {biz: {core: 200}}\nload: {user: {run: page, users: $users, loops: %3}}\n"
               "tasks: {a: [io: {exp: 10ms}], page: [{submit: a, times: %2, pool: biz}, get: all]}\n")
        .arg(users)
        .arg(calls)
        .arg(loops)
        .toStdString();
}

std::string manyPools() {
    QString pools = "pools:\n";
    QString steps = "tasks:\n  a: [io: 1ms]\n  page:\n";
    for (int pool = 0; pool < 2000; ++pool) {
        pools += QString("  p%1: {core: 2}\n").arg(pool);
        steps += QString("    - {submit: a, pool: p%1}\n").arg(pool);
    }
    return ("params: {users: 10}\nload: {user: {run: page, users: $users}}\n" + pools + steps + "    - get: all\n")
        .toStdString();
}

/// `line` for each number below `count`, which stands for its %1.
std::string numbered(const QString& line, int count) {
    QString lines;
    for (int number = 0; number < count; ++number) {
        lines += line.arg(number);
    }
    return lines.toStdString();
}

std::string manyVariants() {
    return manyTasks(200) + "variants:\n" + numbered("  v%1: {tasks.t0.0.io: %1ms}\n", 1000);
}

std::string manyParams() {
    return "load: {user: {run: t0, users: $users}}\nparams:\n  users: 5\n" + numbered("  p%1: 1ms\n", 20'000) +
           "tasks:\n" + numbered("  t%1: [io: $p%1]\n", 20'000);
}

std::string manyGraphs() {
    return manyTasks(1) + "pools: {p: {core: 4}}\ngraphs:\n" +
           numbered("  g%1: {pool: p, nodes: {a: {do: [io: 1ms]}, b: {do: [io: 2ms], needs: a}}}\n", 5000);
}

/// As a program writes JSON.
std::string oneLine() {
    return "{params: {users: 1}, pools: {p: {}}, load: {u: {run: m, users: $users}}, tasks: {m: [graph: g]}, "
           "graphs: {g: {pool: p, nodes: {" +
           numbered("n%1: {do: [io: 1ms], at: [0, %1]}, ", 5000) + "}}}}";
}

std::string manySteps(int count) {
    return "params: {users: 2}\nload: {user: {run: page, users: $users}}\ntasks:\n  a: [io: 1ms]\n  page:\n" +
           numbered("    - call: a # %1\n", count);
}

/// 100 steps that are each 40 deep.
std::string deepSteps() {
    const QString step = QString("{repeat: 1, do: [").repeated(40) + "io: %1ms" + QString("]}").repeated(40);
    return manySteps(0) + numbered("    - " + step + "\n", 100);
}

const bool kPausesAreRegistered = [] {
    const auto once = [](benchmark::internal::Benchmark* each) {
        each->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);
    };
    const auto add = [&](const char* name, std::string (*make)()) {
        once(benchmark::RegisterBenchmark(name, pausesOfScenario, make));
    };
    add("pause/5000-tasks", [] { return manyTasks(5000); });
    add("pause/100000-tasks", [] { return manyTasks(100'000); });
    add("pause/2000-pools", manyPools);
    add("pause/800-nodes", [] { return graphOf(800); });
    add("pause/5000-nodes", [] { return graphOf(5000); });
    add("pause/one-line", oneLine);
    add("pause/5000-graphs", manyGraphs);
    add("pause/1000-variants", manyVariants);
    add("pause/20000-params", manyParams);
    add("pause/2000-steps", [] { return manySteps(2000); });
    add("pause/20000-steps", [] { return manySteps(20'000); });
    add("pause/deep-steps", deepSteps);
    add("pause/100000-users", [] { return fanOut(100'000, 2, 1); });
    add("pause/100000-futures", [] { return fanOut(2, 100'000, 1); });
    add("pause/million-requests", [] { return fanOut(100, 1, 10'000); });
    once(benchmark::RegisterBenchmark("pause/trace", pausesOfTrace));
    return true;
}();

} // namespace
} // namespace poolscope::bench
