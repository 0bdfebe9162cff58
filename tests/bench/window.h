// The real window, off screen, for the benchmarks that drive it.
#pragma once

#include "ui/window/main_window.h"

#include <QApplication>
#include <QStandardPaths>

namespace poolscope::bench {

/// Counts the timeline's frames while it lives.
class FrameCounter : public QObject {
public:
    explicit FrameCounter(const ui::MainWindow& window) {
        window.findChild<QWidget*>("timeline")->findChild<QWidget*>()->installEventFilter(this);
    }

    int frames = 0;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        frames += event->type() == QEvent::Paint ? 1 : 0;
        return false;
    }
};

/// Until the simulation under way has ended and the timeline has painted it.
inline void waitUntilDrawn(ui::MainWindow& window) {
    FrameCounter counter(window);
    QObject::connect(&window.session(), &ui::Session::recordingChanged, &counter, [&counter] { counter.frames = 0; });
    while (window.session().isSimulating() || counter.frames == 0) {
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
}

inline std::unique_ptr<ui::MainWindow> shownWindow() {
    // Keeps the layout and the unsaved work apart from the user's own.
    QStandardPaths::setTestModeEnabled(true);
    auto window = std::make_unique<ui::MainWindow>();
    window->resize(1600, 960);
    window->open("async-under-load");
    window->show();
    waitUntilDrawn(*window);
    return window;
}

/// A scenario with a param `users`, and that many tasks, of which one runs.
inline std::string manyTasks(int count) {
    std::string text = "params: {users: 50}\nload: {user: {run: t0, users: $users}}\ntasks:\n";
    for (int task = 0; task < count; ++task) {
        text += "  t" + std::to_string(task) + ": [io: 10ms, cpu: 1ms]\n";
    }
    return text;
}

} // namespace poolscope::bench
