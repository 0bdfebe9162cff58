// From the start of the program to its first chart on the screen, seen from outside: in the memory of an X server.
#include "ui/theme/theme.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QProcess>
#include <QSize>
#include <QTemporaryDir>
#include <QThread>

#include <benchmark/benchmark.h>

#include <span>

namespace poolscope::bench {
namespace {

constexpr QSize kScreen(1600, 960);
constexpr int kPatienceMillis = 10'000;

/// Whether a column through the timeline crosses a bar of the lesson's longest task.
bool showsChart(std::span<const QRgb> screen) {
    const QRgb wanted = ui::Theme::light().task(4).rgb();
    for (int y = 0; y < kScreen.height(); ++y) {
        if ((screen[y * kScreen.width() + kScreen.width() * 7 / 10] | 0xff000000) == wanted) {
            return true;
        }
    }
    return false;
}

void firstChart(benchmark::State& state) {
    const QTemporaryDir folder;
    QProcess server;
    server.start("Xvfb", {"-displayfd", "1", "-fbdir", folder.path(), "-noreset", "-screen", "0",
                          QString("%1x%2x24").arg(kScreen.width()).arg(kScreen.height())});
    QFile memory(folder.filePath("Xvfb_screen0"));
    if (!server.waitForReadyRead() || !memory.open(QIODevice::ReadOnly)) {
        state.SkipWithError("Xvfb did not start");
        return;
    }
    // The pixels follow a header.
    const qint64 bytes = qint64{4} * kScreen.width() * kScreen.height();
    const std::span screen(reinterpret_cast<const QRgb*>(memory.map(memory.size() - bytes, bytes)), bytes / 4);

    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("DISPLAY", ':' + server.readLine().trimmed());
    environment.insert("QT_QPA_PLATFORM", "xcb");
    for (const char* place : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        environment.insert(place, folder.path());
    }
    const auto waitUntilChartIs = [&](bool shown) {
        const QDeadlineTimer deadline(kPatienceMillis);
        while (showsChart(screen) != shown && !deadline.hasExpired()) {
            QThread::msleep(1);
        }
        return !deadline.hasExpired();
    };
    for ([[maybe_unused]] const auto iteration : state) {
        QProcess program;
        program.setProcessEnvironment(environment);
        QElapsedTimer clock;
        clock.start();
        program.start(QCoreApplication::applicationDirPath() + "/poolscope", {});
        const bool drawn = waitUntilChartIs(true);
        state.SetIterationTime(static_cast<double>(clock.nsecsElapsed()) / 1e9);
        program.kill();
        program.waitForFinished();
        if (!drawn || !waitUntilChartIs(false)) {
            state.SkipWithError("No chart was seen. Is poolscope built?");
            break;
        }
    }
    server.terminate();
    server.waitForFinished();
}

BENCHMARK(firstChart)->Name("start/first-chart")->UseManualTime()->Iterations(10)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace poolscope::bench
