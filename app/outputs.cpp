#include "app/outputs.h"

#include "app/inputs.h"
#include "engine/tracefile/run_writer.h"
#include "ui/timeline/picture.h"

#include <QFileInfo>

namespace poolscope::app {
namespace {

const QStringList kPictureEndings{"png", "svg", "pdf"};

} // namespace

QList<QCommandLineOption> outputOptions(const QString& endings) {
    return {{"out", QObject::tr("Also writes a file, by its ending: %1. May repeat.").arg(endings), "FILE"},
            {"size", QObject::tr("The picture's size in pixels."), "WxH"},
            {"theme", QObject::tr("The picture's theme: light, dark or print."), "NAME"}};
}

QString endingOf(const QString& path) {
    return QFileInfo(path).suffix().toLower();
}

bool isPicture(const QString& path) {
    return ui::isFigurePath(path);
}

QStringList outputsOf(const QCommandLineParser& line, const QStringList& otherEndings) {
    QStringList paths = line.values("out");
    paths.removeDuplicates();
    const QStringList endings = kPictureEndings + otherEndings;
    for (const QString& path : paths) {
        if (!endings.contains(endingOf(path))) {
            throw badUsage(QObject::tr("--out %1: the name must end in one of .%2.").arg(path, endings.join(", .")));
        }
        for (const QString& input : line.positionalArguments()) {
            if (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(input)) {
                throw badUsage(QObject::tr("--out %1 would overwrite the input. Choose another name.").arg(path));
            }
        }
    }
    // A slip in --size, --theme or a folder's name should not cost a whole run.
    if (std::ranges::any_of(paths, isPicture)) {
        figureStyleOf(line);
    }
    for (const QString& path : paths) {
        const ui::AtomicFile neverCommitted(path);
    }
    return paths;
}

ui::FigureStyle figureStyleOf(const QCommandLineParser& line) {
    const std::optional<ui::Theme> theme =
        line.isSet("theme") ? ui::themeNamed(line.value("theme")) : ui::Theme::light();
    if (!theme) {
        throw badUsage(QObject::tr("--theme must be light, dark or print, not \"%1\".").arg(line.value("theme")));
    }
    try {
        return line.isSet("size") ? ui::FigureStyle::ofPixels(ui::parseFigureSize(line.value("size")), *theme)
                                  : ui::FigureStyle{*theme};
    } catch (const ui::FigureError& error) {
        throw badUsage(QString("--size: ") + error.what());
    }
}

void writeFigure(const QString& path, const ui::Figure& figure) {
    try {
        ui::saveFigure(figure, path);
    } catch (const ui::FigureError& error) {
        throw Failure(kNotMet, error.what());
    }
}

void writeTimeline(const QString& path, const Recording& recording, const QCommandLineParser& line) {
    ui::PictureOptions options{.style = figureStyleOf(line)};
    if (line.optionNames().contains("from") || line.optionNames().contains("to")) {
        options.range = windowOf(line);
    }
    if (ui::pictureTitle(recording).isEmpty()) {
        options.title = QFileInfo(line.positionalArguments().value(0)).fileName();
    }
    writeFigure(path, ui::timelineFigure(recording, options));
}

void writeTrace(const QString& path, const Recording& recording, const ScenarioFile& file, const Overlay& overlay) {
    ui::AtomicFile output(path);
    tracefile::writeRun(recording, file, overlay, [&](std::string_view bytes) { output.write(bytes); });
    output.commit();
}

} // namespace poolscope::app
