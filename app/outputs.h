// The files that --out asks for.
#pragma once

#include "app/command.h"
#include "ui/session/atomic_file.h"

namespace poolscope {
class ScenarioFile;
struct Overlay;
struct Recording;
namespace ui {
struct Figure;
struct FigureStyle;
} // namespace ui
} // namespace poolscope

namespace poolscope::app {

/// --out, with a line on what each ending gives, and --size and --theme.
QList<QCommandLineOption> outputOptions(const QString& endings);

/// In lower case, without the dot.
QString endingOf(const QString& path);
bool isPicture(const QString& path);

/// The files of --out. Throws Failure for one whose ending is neither a picture's nor among `otherEndings`, and
/// WriteError for one that cannot be made.
QStringList outputsOf(const QCommandLineParser& line, const QStringList& otherEndings);

/// From --size and --theme.
ui::FigureStyle figureStyleOf(const QCommandLineParser& line);
void writeFigure(const QString& path, const ui::Figure& figure);

/// The timeline as a picture, as --size, --theme, --from and --to say.
void writeTimeline(const QString& path, const Recording& recording, const QCommandLineParser& line);
void writeTrace(const QString& path, const Recording& recording, const ScenarioFile& file, const Overlay& overlay);

} // namespace poolscope::app
