#include "ui/window/launch.h"

#include "ui/session/lessons.h"
#include "ui/window/documents.h"
#include "ui/window/main_window.h"

#include <QApplication>
#include <QFileInfo>
#include <QIcon>
#include <QScreen>

#include <cstdio>

namespace poolscope::ui {
namespace {

constexpr int kCannotStart = 2;
constexpr int kTitleBarRoom = 40;
constexpr const char* kOpeningLesson = "async-under-load";

/// Qt aborts, with advice to reinstall, when it finds no display.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    if (type == QtFatalMsg) {
        std::fputs(
            qPrintable(QObject::tr("poolscope: the window needs a display, and none could be opened.\n"
                                   "The commands need none: try `poolscope run %1`, or see `poolscope --help`.\n")
                           .arg(kOpeningLesson)),
            stderr);
        std::_Exit(kCannotStart);
    }
    if (type != QtInfoMsg) {
        std::fprintf(stderr, "%s\n", qPrintable(message));
    }
}

} // namespace

int launchWindow(const QString& what) {
    if (!what.isEmpty() && !QFileInfo::exists(pathOfScenario(what))) {
        const QString message =
            QObject::tr("poolscope: \"%1\" is no file, lesson or command. See `poolscope --help`.\n");
        std::fputs(qPrintable(message.arg(what)), stderr);
        return kCannotStart;
    }
    int count = 1;
    std::string program = "poolscope";
    std::array<char*, 2> arguments{program.data(), nullptr};
    const QtMessageHandler usual = qInstallMessageHandler(explainMissingDisplay);
    const QApplication application(count, arguments.data());
    qInstallMessageHandler(usual);
    QApplication::setWindowIcon(QIcon(":/icons/poolscope.svg"));

    MainWindow window;
    if (!what.isEmpty()) {
        window.open(what);
    }
    // Also behind a trace that is still loading, and in place of a file that cannot be read.
    if (window.session().name().isEmpty()) {
        window.open(kOpeningLesson);
    }
    // On a projector's screen, the title bar would push the window's foot out of sight.
    const bool cramped = window.height() + kTitleBarRoom > window.screen()->availableSize().height();
    cramped ? window.showMaximized() : window.show();
    window.documents().recover(what.isEmpty());
    return QApplication::exec();
}

} // namespace poolscope::ui
