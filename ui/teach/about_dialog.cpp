#include "ui/teach/about_dialog.h"

#include "ui/editor/editing.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QShortcut>

namespace poolscope::ui {

void AboutDialog::edit(Session& session, QWidget* window) {
    if (session.canEdit()) {
        (new AboutDialog(session, window))->open();
    }
}

AboutDialog::AboutDialog(Session& session, QWidget* window)
    : QDialog(window), session_(session), refusal_(paragraph({}, Tone::Alarm, 12)) {
    setWindowTitle(tr("Title, question and answer"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(18, 10, 18, 14);
    column->setSpacing(4);
    const auto add = [&](const char* key, const QString& caption, QWidget* editor, int stretch, auto typed) {
        QLabel* label = plainLabel(caption, Tone::Normal, 13, QFont::DemiBold);
        label->setBuddy(editor);
        editor->setObjectName(key);
        column->addSpacing(6);
        column->addWidget(label);
        column->addWidget(editor, stretch);
        fields_.push_back({key, typed(), typed});
    };
    const auto addProse = [&](const char* key, const QString& caption, const std::string& text, const QString& help,
                              int stretch) {
        auto* editor = new QPlainTextEdit(qs(text).trimmed());
        editor->setPlaceholderText(help);
        editor->setTabChangesFocus(true);
        editor->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
        add(key, caption, editor, stretch, [editor] { return editor->toPlainText().trimmed(); });
    };
    const Scenario& scenario = *session.scenario();
    auto* title = new QLineEdit(qs(scenario.title));
    title->selectAll();
    add("title", tr("&Title"), title, 0, [title] { return title->text().trimmed(); });
    addProse("description", tr("&Description"), scenario.description, tr("What the experiment is about"), 3);
    addProse("question", tr("&Question"), scenario.question, tr("What the class predicts before it sees the run"), 2);
    addProse("answer", tr("&Answer"), scenario.answer, tr("Hidden until it is asked for"), 4);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* foot = new QHBoxLayout;
    foot->addWidget(plainLabel(tr("Markdown works: **bold**, `code`, - lists"), Tone::Muted, 12), 1);
    foot->addWidget(buttons);
    column->addWidget(refusal_);
    column->addLayout(foot);
    resize(600, 540);
    connect(buttons, &QDialogButtonBox::accepted, this, &AboutDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(new QShortcut(Qt::CTRL | Qt::Key_Return, this), &QShortcut::activated, this, &AboutDialog::accept);
    connect(&session, &Session::editRefused, refusal_, &QLabel::setText);
}

void AboutDialog::accept() {
    std::vector<Assignment> changed;
    for (const Field& field : fields_) {
        if (const QString typed = field.typed(); typed != field.before) {
            changed.push_back({{field.key}, typed.isEmpty() ? "" : yamlScalar(typed.toStdString())});
        }
    }
    const auto close = [this](bool made) {
        if (made) {
            QDialog::accept();
        }
    };
    applyEdit(session_, {.label = tr("Describe the scenario"), .asker = this, .then = close},
              [changed](ScenarioEditor& editor, Scope scope) {
                  for (const auto& [path, yaml] : changed) {
                      yaml.empty() ? editor.remove(path, scope) : editor.set(path, yaml, scope);
                  }
              });
}

} // namespace poolscope::ui
