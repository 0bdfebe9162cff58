#include "app/command.h"
#include "engine/scenario/spelling.h"
#include "ui/session/atomic_file.h"
#include "ui/window/launch.h"

#include <QApplication>

#include <cstdio>
#include <system_error>

namespace poolscope::app {
namespace {

std::vector<Command> commands() {
    return {runCommand(),     compareCommand(), sweepCommand(),  tuneCommand(),
            inspectCommand(), importCommand(),  lessonsCommand()};
}

QString overview() {
    QString text = QObject::tr("Poolscope shows what thread pools do with your tasks.\n\n"
                               "Usage: poolscope [FILE or LESSON]   opens the window\n"
                               "       poolscope COMMAND [options]  needs no display\n\nCommands:\n");
    QString examples;
    for (const Command& command : commands()) {
        text += QString("  %1%2\n").arg(command.name.leftJustified(9), command.summary);
        examples += "  poolscope " + command.examples.value(0) + "\n";
    }
    return text + QObject::tr("\nExamples:\n%1\n`poolscope COMMAND --help` lists a command's options.\n").arg(examples);
}

QString helpFor(const Command& command, const QCommandLineParser& line) {
    const QString options = line.helpText().section('\n', 1).trimmed();
    return QObject::tr("Usage: poolscope %1 %2 [options]\n%3\n\n%4\n\nExamples:\n  poolscope %5\n")
        .arg(command.name, command.arguments, command.summary, options, command.examples.join("\n  poolscope "));
}

int refusedAThread() {
    std::fputs("poolscope: the system refused to start another thread. Raise its limit (ulimit -u).\n", stderr);
    return kBadInput;
}

/// Standard error is for what the user can act on, not for Qt's remarks about a missing desktop.
void reportQtMessage(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message) {
    // Qt converts pictures on several threads, and would wait for ever for one that never started.
    if (message.startsWith("QThread::start")) {
        std::_Exit(refusedAThread());
    }
    if (type == QtCriticalMsg || type == QtFatalMsg) {
        std::fprintf(stderr, "%s\n", qPrintable(message));
    }
}

int runWithoutWindow(const Command& command, int argc, char** argv) {
    // Pictures need fonts, and so a GUI application, but never a display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qInstallMessageHandler(reportQtMessage);
    const bool mayDraw =
        std::any_of(argv, argv + argc, [](std::string_view word) { return word.starts_with("--out"); });
    // Qt would take options such as -style and -title out of the line, even where they are a value.
    int ownArguments = 1;
    const std::unique_ptr<QCoreApplication> application = mayDraw
                                                              ? std::make_unique<QApplication>(ownArguments, argv)
                                                              : std::make_unique<QCoreApplication>(ownArguments, argv);
    QCommandLineParser line;
    line.addOptions(command.options);
    line.addOption({{"h", "help"}, QObject::tr("Shows this text.")});
    if (!line.parse(QStringList(argv + 1, argv + argc))) {
        throw badUsage(QObject::tr("%1 See `poolscope %2 --help`.").arg(line.errorText(), command.name));
    }
    if (line.isSet("help")) {
        print(helpFor(command, line).toStdString());
        return 0;
    }
    return command.run(line);
}

Failure unknownCommand(const QString& word) {
    std::vector<std::string> names;
    std::ranges::transform(commands(), std::back_inserter(names),
                           [](const Command& each) { return each.name.toStdString(); });
    const std::string hint = suggestion(word.toStdString(), {names.begin(), names.end()});
    return badUsage(QObject::tr("\"%1\" is not a command.%2 The window takes one file or lesson, and no options. See "
                                "`poolscope --help`.")
                        .arg(word, hint.c_str()));
}

int dispatch(int argc, char** argv) {
    const QString first = argc > 1 ? argv[1] : "";
    for (const Command& command : commands()) {
        if (command.name == first) {
            return runWithoutWindow(command, argc, argv);
        }
    }
    if (first == "--help" || first == "-h" || first == "help") {
        print(overview().toStdString());
        return 0;
    }
    if (first == "--version") {
        print("poolscope " POOLSCOPE_VERSION "\n");
        return 0;
    }
    if (argc > 2 || first.startsWith('-')) {
        throw unknownCommand(first);
    }
    return ui::launchWindow(first);
}

} // namespace
} // namespace poolscope::app

int main(int argc, char** argv) {
    QCoreApplication::setOrganizationName("poolscope");
    QCoreApplication::setApplicationName("poolscope");
    QCoreApplication::setApplicationVersion(POOLSCOPE_VERSION);
    try {
        return poolscope::app::dispatch(argc, argv);
    } catch (const poolscope::app::Failure& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        return failure.status();
    } catch (const poolscope::ui::WriteError& error) {
        std::fprintf(stderr, "Cannot write %s: %s\n", qPrintable(error.path()), error.what());
        return poolscope::app::kNotMet;
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::resource_unavailable_try_again) {
            return poolscope::app::refusedAThread();
        }
        std::fprintf(stderr, "poolscope: %s\n", error.what());
        return poolscope::app::kBadInput;
    } catch (const std::bad_alloc&) {
        std::fputs("poolscope: there is not enough memory for this.\n", stderr);
        return poolscope::app::kBadInput;
    }
}
