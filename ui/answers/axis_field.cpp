#include "ui/answers/axis_field.h"

#include "ui/answers/parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace poolscope::ui {

AxisField::AxisField(const QString& name, const QString& valuesName)
    : setting_(choiceBox(name)), values_(new QLineEdit) {
    setting_->setEditable(true);
    setting_->setInsertPolicy(QComboBox::NoInsert);
    setting_->setToolTip(tr("Choose a setting, or type any path, such as tasks.query.0.io"));
    values_->setObjectName(valuesName);
    values_->setAccessibleName(valuesName);
    values_->setToolTip(tr("Such as 10,20,50 or 1..200 or 10..200:10"));
    values_->setPlaceholderText("10,20,50");
    values_->setMinimumWidth(60);
    values_->setMaximumWidth(160);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(0, 0, 0, 0);
    line->setSpacing(6);
    line->addWidget(setting_);
    line->addWidget(values_);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    connect(setting_, &QComboBox::currentIndexChanged, this, &AxisField::suggestValues);
    connect(setting_, &QComboBox::editTextChanged, this,
            [this] { values_->setVisible(chosen() < 0 || !choices_[chosen()].values.isEmpty()); });
    connect(values_, &QLineEdit::returnPressed, this, &AxisField::submitted);
}

void AxisField::offer(std::vector<SweepChoice> choices, bool afresh) {
    choices_ = std::move(choices);
    QStringList labels;
    std::ranges::transform(choices_, std::back_inserter(labels), &SweepChoice::label);
    const QString typed = afresh ? QString() : setting_->currentText();
    setting_->setEditText(typed);
    setChoices(setting_, labels);
    if (typed.isEmpty()) {
        suggestValues();
    } else {
        setting_->setEditText(typed);
    }
    setting_->lineEdit()->setCursorPosition(0);
}

void AxisField::choose(int index) {
    if (chosen() != index) {
        setting_->setCurrentIndex(index);
        setting_->setEditText(setting_->itemText(index));
        suggestValues();
    }
}

int AxisField::chosen() const {
    const auto found = std::ranges::find(choices_, setting_->currentText(), &SweepChoice::label);
    return found == choices_.end() ? -1 : static_cast<int>(found - choices_.begin());
}

SweepChoice AxisField::choice() const {
    SweepChoice choice =
        chosen() < 0 ? SweepChoice{.path = setting_->currentText().trimmed().toStdString()} : choices_[chosen()];
    choice.values = values_->text();
    return choice;
}

void AxisField::suggestValues() {
    values_->setText(chosen() < 0 ? QString() : choices_[chosen()].values);
    values_->setCursorPosition(0);
    values_->setVisible(chosen() < 0 || !values_->text().isEmpty());
}

} // namespace poolscope::ui
