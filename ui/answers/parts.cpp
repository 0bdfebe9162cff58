#include "ui/answers/parts.h"

#include "engine/answers/suggestions.h"
#include "engine/scenario/scenario_editor.h"
#include "ui/figure/export_dialog.h"
#include "ui/session/atomic_file.h"
#include "ui/session/edit.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>

namespace poolscope::ui {
namespace {

void saveTable(Workbench& workbench, const QString& name, const QString& filter, const std::string& text) {
    QFileDialog dialog(workbench.window(), AnswerWords::tr("Export"), name, filter);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(name.section('.', -1));
    if (dialog.exec() != QDialog::Accepted) {
        return;
    }
    const QString path = dialog.selectedFiles().value(0);
    try {
        writeAtomically(path, text);
        workbench.notify(AnswerWords::tr("Saved %1.").arg(path));
    } catch (const InputError& error) {
        workbench.notify(AnswerWords::tr("%1 was not saved: %2").arg(path, qs(error.what())));
    }
}

} // namespace

QBoxLayout* addControlLine(QBoxLayout* column) {
    auto* line = new QHBoxLayout;
    line->setContentsMargins(12, 6, 12, 0);
    line->setSpacing(6);
    column->addLayout(line);
    return line;
}

QButtonGroup* addPills(QBoxLayout* line, const QStringList& captions) {
    auto* group = new QButtonGroup(line);
    for (int index = 0; index < captions.size(); ++index) {
        QPushButton* pill = button(captions[index]);
        pill->setObjectName(captions[index]);
        pill->setCheckable(true);
        pill->setChecked(index == 0);
        group->addButton(pill, index);
        line->addWidget(pill);
    }
    return group;
}

QComboBox* choiceBox(const QString& name) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(name);
    box->setToolTip(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    box->setMinimumWidth(70);
    box->setMaximumWidth(200);
    return box;
}

void setChoices(QComboBox* box, const QStringList& choices) {
    const QSignalBlocker quiet(box);
    const QString chosen = box->currentText();
    // Measuring thousands of choices would hold up the window.
    box->setSizeAdjustPolicy(choices.size() > 100 ? QComboBox::AdjustToMinimumContentsLengthWithIcon
                                                  : QComboBox::AdjustToContents);
    box->setMinimumContentsLength(choices.size() > 100 ? 16 : 0);
    box->clear();
    box->addItems(choices);
    box->setCurrentIndex(std::max(0, static_cast<int>(choices.indexOf(chosen))));
}

QPushButton* exportButton(Workbench& workbench, const Exports& exports) {
    QPushButton* opener = button(AnswerWords::tr("Export"));
    opener->setObjectName("export " + exports.suffix);
    auto* menu = new QMenu(opener);
    opener->setMenu(menu);
    const auto name = [&workbench, suffix = exports.suffix] { return workbench.session().name() + "-" + suffix; };
    menu->addAction(AnswerWords::tr("&Picture…"), opener, [=] {
        auto* dialog = new ExportDialog(name(), exports.picture, opener);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        dialog->open();
    });
    menu->addAction(AnswerWords::tr("Table as &CSV…"), opener, [=, &workbench] {
        saveTable(workbench, name() + ".csv", AnswerWords::tr("CSV (*.csv)"), toCsv(exports.csv()));
    });
    menu->addAction(AnswerWords::tr("Tables as &Markdown…"), opener, [=, &workbench] {
        saveTable(workbench, name() + ".md", AnswerWords::tr("Markdown (*.md)"), toMarkdown(exports.tables()));
    });
    menu->addAction(AnswerWords::tr("C&opy tables as Markdown"), opener, [=, &workbench] {
        QGuiApplication::clipboard()->setText(qs(toMarkdown(exports.tables())));
        workbench.notify(AnswerWords::tr("The tables are on the clipboard."));
    });
    return opener;
}

void showAsVariant(Session& session, const ScenarioFile& file, const Overlay& overlay, const std::string& name,
                   const std::string& replaced, QObject* asker,
                   const std::function<void(const std::optional<std::string>&)>& then) {
    const auto answer = [then](const std::optional<std::string>& shown) {
        if (then) {
            then(shown);
        }
    };
    if (!session.canEdit()) {
        emit session.editRefused(AnswerWords::tr("Mend the mistake in the source first."));
        answer(std::nullopt);
        return;
    }
    const std::vector<std::string> changes = changesOf(file, overlay);
    const std::vector<std::string>& variants = session.file()->variants();
    const auto exists = [&](const std::string& variant) { return std::ranges::contains(variants, variant); };
    if (exists(name) && changesOf(*session.file(), {name}) == changes) {
        session.setVariant(name);
        session.whenCaughtUp(asker, [=] { answer(name); });
        return;
    }
    const std::string fresh = ScenarioView(session.file()->document()).freshName({"variants"}, name);
    // Without variants the file runs as written, and that run must stay within reach.
    const bool keepsOriginal = variants.empty();
    const bool replaces = exists(replaced);
    const auto add = [=](const ScenarioFile& present) {
        ScenarioEditor editor(present);
        if (keepsOriginal) {
            editor.addVariant(AnswerWords::tr("as written").toStdString(), {});
        }
        editor.addVariant(fresh, changes);
        if (replaces) {
            editor.remove({"variants", replaced});
        }
        return editor.text();
    };
    session.submit({.label = AnswerWords::tr("Add variant %1").arg(qs(fresh)),
                    .change = add,
                    .thenVariant = fresh,
                    .asker = asker,
                    .then = [=](bool made) { answer(made ? std::optional(fresh) : std::nullopt); }});
}

} // namespace poolscope::ui
