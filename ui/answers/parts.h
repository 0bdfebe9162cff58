// What the Charts, Sweep and Compare pages and the Why panel share.
#pragma once

#include "engine/formats/table.h"
#include "engine/scenario/scenario_file.h"
#include "ui/figure/figure.h"

#include <QCoreApplication>
#include <QStringList>

class QBoxLayout;
class QButtonGroup;
class QComboBox;
class QPushButton;
class QWidget;

namespace poolscope::ui {

class Session;
class Workbench;

struct AnswerWords {
    Q_DECLARE_TR_FUNCTIONS(Answers)
};

/// A line for a page's controls, at the end of `column`.
QBoxLayout* addControlLine(QBoxLayout* column);
/// Pills of which one is checked, numbered from 0. Each has its caption as its object name.
QButtonGroup* addPills(QBoxLayout* line, const QStringList& captions);
/// It gives way when there is little room.
QComboBox* choiceBox(const QString& name);
/// Keeps the choice if it is still among them, and sends no signal.
void setChoices(QComboBox* box, const QStringList& choices);

struct Exports {
    QString suffix; ///< Of the suggested file name.
    std::function<Figure(const FigureStyle&)> picture;
    std::function<Table()> csv;
    std::function<std::vector<Table>()> tables;
};

QPushButton* exportButton(Workbench& workbench, const Exports& exports);

/// Switches to a variant that does what `overlay` does to `file`, adding it if need be, as one step of the history.
/// A variant named `replaced` goes. `then` gets the variant's name, or nothing if the edit was refused, provided that
/// `asker` is still there.
void showAsVariant(Session& session, const ScenarioFile& file, const Overlay& overlay, const std::string& name,
                   const std::string& replaced = {}, QObject* asker = nullptr,
                   const std::function<void(const std::optional<std::string>&)>& then = {});

} // namespace poolscope::ui
