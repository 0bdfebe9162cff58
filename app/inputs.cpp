#include "app/inputs.h"

#include "engine/scenario/document.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"
#include "engine/spring/import.h"
#include "engine/tracefile/file_kind.h"
#include "ui/session/lessons.h"

#include <QFile>
#include <QFileInfo>

namespace poolscope::app {
namespace {

QString pathOfScenario(const QString& name) {
    const QFileInfo file(name);
    if (file.exists() && !file.isDir()) {
        return name;
    }
    std::vector<std::string> names;
    for (const ui::Lesson& lesson : ui::lessons()) {
        if (lesson.name == name) {
            return lesson.path;
        }
        names.push_back(lesson.name.toStdString());
    }
    const std::string problem =
        file.isDir() ? "this is a folder, not a scenario file" : "there is no such file or lesson";
    throw badInput(name, InputError(problem + "." + suggestion(name.toStdString(), {names.begin(), names.end()})));
}

/// For a file that could not be read as a scenario: what it is instead, if that shows.
std::string otherKindOf(const QString& name, std::string_view head) {
    if (head.starts_with("\x1F\x8B") || (!head.empty() && tracefile::looksLikeTrace(head))) {
        return "a trace or a saved run. Read it with `poolscope inspect`.";
    }
    if (const std::string_view foreign = tracefile::describeForeign(head); !foreign.empty()) {
        return std::string(foreign);
    }
    return spring::looksLikeSettings(QFileInfo(name).fileName().toStdString(), head)
               ? "Spring settings. Make a scenario of them with `poolscope import`."
               : "";
}

} // namespace

ScenarioFile loadScenario(const QString& name) {
    QFile file(pathOfScenario(name));
    if (!file.open(QIODevice::ReadOnly)) {
        throw badInput(name, InputError("cannot read it: " + file.errorString().toStdString()));
    }
    // One byte too many is enough for the reader to refuse it.
    const QByteArray bytes = file.read(kLargestFile + 1);
    const std::string_view text(bytes.data(), bytes.size());
    try {
        return ScenarioFile::parse(text);
    } catch (const InputError& error) {
        const std::string kind = otherKindOf(name, text.substr(0, 64 << 10));
        throw badInput(name, {error.place(), error.what() + (kind.empty() ? "" : " The file looks like " + kind)});
    }
}

QList<QCommandLineOption> overlayOptions() {
    return {{"variant", QObject::tr("Which variant."), "NAME"},
            {"set", QObject::tr("A change, written as in a variant and applied after it. May repeat."), "PATH=VALUE"}};
}

Overlay overlayOf(const QCommandLineParser& line) {
    Overlay overlay{.variant = line.value("variant").toStdString()};
    for (const QString& change : line.values("set")) {
        overlay.sets.push_back(change.toStdString());
    }
    return overlay;
}

QList<QCommandLineOption> windowOptions() {
    return {{"from", QObject::tr("Leaves out what started before this time."), "D"},
            {"to", QObject::tr("Leaves out what started at or after this time."), "D"}};
}

TimeRange windowOf(const QCommandLineParser& line) {
    const auto read = [&](const QString& option, Nanos otherwise) {
        return !line.isSet(option)
                   ? otherwise
                   : blaming("poolscope: --" + option, [&] { return parseDuration(line.value(option).toStdString()); });
    };
    const TimeRange window{read("from", 0), read("to", kNever)};
    if (window.length() <= 0) {
        throw badUsage(QObject::tr("--to must be later than --from."));
    }
    return window;
}

QCommandLineOption jsonOption() {
    return {"json", QObject::tr("Prints JSON instead of tables.")};
}

} // namespace poolscope::app
