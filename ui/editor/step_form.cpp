#include "ui/editor/step_form.h"

#include "ui/editor/editing.h"
#include "ui/editor/step_fields.h"
#include "ui/panels/setting_row.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>

#include <fmt/format.h>

namespace poolscope::ui {
namespace {

const OutlineRow* stepShownFor(const OutlineRow& row) {
    if (row.standsForItsStep()) {
        return &row.children().front();
    }
    return row.kind == OutlineRow::Kind::Step ? &row : nullptr;
}

} // namespace

StepForm::StepForm(Session& session) : session_(session) {
    setAccessibleName(tr("The selected step"));
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFixedWidth(292);
}

StepForm::~StepForm() {
    // A field that has the keyboard finishes editing as it goes, when this object is already half gone.
    for (const QLineEdit* field : findChildren<QLineEdit*>()) {
        field->disconnect(this);
    }
}

void StepForm::showRow(const OutlineRow* row, const ScenarioView* view) {
    const OutlineRow* step = row != nullptr ? stepShownFor(*row) : nullptr;
    const std::string wanted = row == nullptr ? "nothing"
                                              : fmt::format("{} {} {}", formatPath(row->path()), row->task,
                                                            step != nullptr ? step->title() : std::string());
    if (std::exchange(shown_, wanted) != wanted) {
        if (QWidget* old = widget()) {
            // It may be in the middle of the edit that brought this about, and must not make another as it goes.
            for (QObject* part : old->findChildren<QObject*>()) {
                part->blockSignals(true);
            }
            takeWidget()->deleteLater();
        }
        refreshers_.clear();
        auto* content = new QWidget;
        column_ = new QVBoxLayout(content);
        column_->setContentsMargins(14, 8, 14, 10);
        column_->setSpacing(6);
        row != nullptr ? build(*row) : addHeading(tr("Nothing is selected"), tr("Pick a task or a step to change it."));
        column_->addStretch();
        setWidget(content);
        fillWithSurface(content);
    }
    for (const auto& refresh : refreshers_) {
        refresh(*view);
    }
    for (QLineEdit* field : widget()->findChildren<QLineEdit*>()) {
        field->setFixedWidth(kFieldWidth);
    }
    widget()->setEnabled(session_.canEdit());
}

void StepForm::focusFirstField() {
    for (QWidget* control : widget()->findChildren<QWidget*>()) {
        if (control->isVisible() && (control->focusPolicy() & Qt::TabFocus) != 0) {
            control->setFocus(Qt::TabFocusReason);
            return;
        }
    }
}

void StepForm::build(const OutlineRow& row) {
    switch (row.kind) {
    case OutlineRow::Kind::Task:
    case OutlineRow::Kind::Graph:
    case OutlineRow::Kind::Node: addName(row); break;
    case OutlineRow::Kind::Branch:
        addHeading(tr("Branch"), qs(findKey(Section::Branch, "weight")->help));
        addKey(row.path(), *findKey(Section::Branch, "weight"), row.task);
        break;
    case OutlineRow::Kind::Else: addHeading(tr("Else"), qs(findKey(Section::Step, "else")->help)); break;
    case OutlineRow::Kind::Root:
    case OutlineRow::Kind::Step: break;
    }
    if (row.kind == OutlineRow::Kind::Node) {
        addKey(row.path(), *findKey(Section::Node, "skippable"), row.task);
    }
    if (const OutlineRow* step = stepShownFor(row)) {
        column_->addSpacing(step == &row ? 0 : 6);
        addStep(*step);
    }
}

void StepForm::addHeading(const QString& title, const QString& help) {
    column_->addWidget(plainLabel(title, Tone::Normal, 14, QFont::DemiBold));
    column_->addWidget(paragraph(help, Tone::Muted, 12));
    column_->addSpacing(2);
}

void StepForm::addName(const OutlineRow& row) {
    const QString noun = qs(nounOf(keyAt(parentOf(row.path()))->thing));
    auto* name = new QLineEdit(qs(row.title()));
    name->setObjectName("taskName");
    name->setAccessibleName(tr("Name of the %1").arg(noun));
    auto* line = new QHBoxLayout;
    line->addWidget(new ElidedLabel(tr("Name")), 1);
    line->addWidget(name);
    column_->addLayout(line);
    connect(name, &QLineEdit::editingFinished, this, [this, name, noun, path = row.path()] {
        if (!name->isModified()) {
            return;
        }
        const std::string wanted = name->text().trimmed().toStdString();
        name->setText(qs(path.back()));
        const auto follow = [this, thing = parentOf(path) / wanted](bool made) {
            if (made) {
                emit renamed(thing);
            }
        };
        applyEdit(session_, {.label = tr("Rename %1").arg(noun), .asker = this, .then = follow},
                  [path, wanted](ScenarioEditor& editor, Scope) { editor.rename(path, wanted); });
    });
}

void StepForm::addStep(const OutlineRow& step) {
    const Key& verb = keyOf(step.verb);
    addHeading(qs(verb.label), qs(verb.help));
    for (const Key* key : keysOfStep(step.verb)) {
        addKey(step.path(), *key, step.task);
    }
}

template <class Field>
void StepForm::addField(Field* field) {
    column_->addWidget(field);
    refreshers_.emplace_back([field](const ScenarioView& view) { field->refresh(view); });
}

void StepForm::addKey(const Path& map, const Key& key, int task) {
    const Path path = map / key.name;
    switch (key.type) {
    case ValueType::Distribution:
    case ValueType::Distributions: addField(new DistributionField(session_, path, key)); break;
    case ValueType::Name:
    case ValueType::Names: addField(new NamesField(session_, path, key, task)); break;
    case ValueType::Branches: break;
    case ValueType::StepList:
        if (!key.required) {
            addElseSwitch(path, key);
        }
        break;
    default: addField(new SettingRow(session_, {.path = path, .key = &key, .label = qs(key.label)}, 13));
    }
}

void StepForm::addElseSwitch(const Path& path, const Key& key) {
    auto* box = new QCheckBox;
    box->setObjectName(qs(formatPath(path)));
    box->setAccessibleName(tr("Fall back with else"));
    box->setToolTip(plainTip(qs(key.help)));
    auto* line = new QHBoxLayout;
    line->addWidget(plainLabel(box->accessibleName()), 1);
    line->addWidget(box);
    column_->addLayout(line);
    refreshers_.emplace_back([box, path](const ScenarioView& view) { box->setChecked(view.find(path) != nullptr); });
    connect(box, &QCheckBox::clicked, this, [this, box, path](bool on) {
        applyEdit(session_,
                  {.label = on ? tr("Add a fallback") : tr("Remove the fallback"),
                   .asker = box,
                   .then = [box, on](bool made) { box->setChecked(made == on); }},
                  [path, on](ScenarioEditor& editor, Scope scope) {
                      on ? editor.set(path, "[]", scope) : editor.remove(path, scope);
                  });
    });
}

} // namespace poolscope::ui
