#include "ui/panels/setting_row.h"

#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"
#include "ui/panels/setting_edit.h"
#include "ui/panels/things.h"
#include "ui/session/edit.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <QSlider>
#include <QStringListModel>

namespace poolscope::ui {
namespace {

constexpr std::array<std::string_view, 2> kSizingRules{"cpu-bound", "io-bound"};

bool hasType(const SettingSpec& spec, ValueType type) {
    return spec.key && spec.key->type == type;
}

bool isParam(const SettingSpec& spec) {
    return spec.path[0] == "params";
}

/// A param that only another variant reads as a flag can hold anything in this one.
bool meansYes(const std::string& text) {
    try {
        return parseFlag(text);
    } catch (const InputError&) {
        return false;
    }
}

/// The number and the unit of "100ms" or "80/s".
QRegularExpressionMatch splitQuantity(const QString& text) {
    static const QRegularExpression quantity(R"(^([0-9]*\.?[0-9]+)\s*([a-zA-Zµ/]*)$)");
    return quantity.match(text);
}

/// What was typed, as YAML. A bare number keeps the unit that the field had.
std::string yamlOfTyped(const SettingSpec& spec, const QString& typed, const QString& before) {
    if (typed.isEmpty()) {
        return {};
    }
    if (hasType(spec, ValueType::Text)) {
        return yamlScalar(typed.toStdString());
    }
    if (const auto quantity = splitQuantity(typed); quantity.hasMatch()) {
        QString unit = quantity.captured(2).isEmpty() ? splitQuantity(before).captured(2) : quantity.captured(2);
        if (unit.isEmpty() && hasType(spec, ValueType::Rate)) {
            unit = "/s";
        }
        return (quantity.captured(1) + unit).toStdString();
    }
    return typed.startsWith('{') || typed.startsWith('[') ? typed.toStdString() : yamlScalar(typed.toStdString());
}

Edit settingEdit(const Session& session, const SettingSpec& spec, const std::string& yaml, Scope scope) {
    return {SettingRow::tr("Change %1").arg(spec.label),
            [variant = session.variant(), path = spec.path, yaml, scope](const ScenarioFile& file) {
                return withSetting(file, variant, path, yaml, scope);
            }};
}

} // namespace

SettingRow::SettingRow(Session& session, SettingSpec spec, int pixels) : session_(session), spec_(std::move(spec)) {
    setObjectName(qs(formatPath(spec_.path)));
    setFont(Theme::font(pixels));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(3);
    auto* line = new QHBoxLayout;
    column->addLayout(line);
    line->setSpacing(6);
    line->setContentsMargins(spec_.task == kNone ? 0 : 19, 0, 0, 0);
    line->addWidget(new ElidedLabel(spec_.label, Tone::Normal, pixels));
    origin_ = new ElidedLabel({}, Tone::Muted, pixels - 2);
    origin_->setObjectName("origin");
    origin_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    line->addWidget(origin_, 1);
    if (!spec_.note.isEmpty()) {
        line->addWidget(plainLabel(spec_.note, Tone::Muted, pixels - 1));
    }
    QWidget* editor = makeEditor();
    if (!flag_) {
        const bool wide = choices_ || hasType(spec_, ValueType::Text);
        editor->setFixedWidth(pixels * (wide ? 9 : 7));
    }
    line->addWidget(editor);
    if (spec_.slider && field_ && spec_.key) {
        addSlider(column);
    }
    if (hasType(spec_, ValueType::Threads) && spec_.key->name == "core") {
        addSizingRules(column);
    }
    for (QWidget* control : findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (control->focusPolicy() != Qt::NoFocus) {
            control->installEventFilter(this);
            control->setContextMenuPolicy(Qt::NoContextMenu);
            control->setFocusPolicy(Qt::StrongFocus);
        }
    }
    editor->setAccessibleName((spec_.label + " " + spec_.note).trimmed());
    editor->setAccessibleDescription(help());
    setFocusProxy(editor);
}

SettingRow::~SettingRow() {
    // A field that has the keyboard finishes editing as it goes, when this object is already half gone.
    for (const QLineEdit* field : findChildren<QLineEdit*>()) {
        field->disconnect(this);
    }
}

QWidget* SettingRow::makeEditor() {
    if (hasType(spec_, ValueType::Flag)) {
        flag_ = new QCheckBox;
        flag_->setMinimumHeight(24);
        connect(flag_, &QCheckBox::clicked, this, [this](bool on) { change(on ? "true" : "false"); });
        return flag_;
    }
    if (hasType(spec_, ValueType::Choice) || hasType(spec_, ValueType::Name)) {
        // There may be thousands of names, and none is measured.
        choices_ = new QComboBox;
        choices_->setModel(new QStringListModel(choices_));
        choices_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        choices_->setMinimumContentsLength(1);
        static_cast<QListView*>(choices_->view())->setUniformItemSizes(true);
        connect(choices_, &QComboBox::activated, this, [this](int index) {
            const std::string choice = words_[index];
            change(choice.empty() ? choice : yamlScalar(choice));
        });
        return choices_;
    }
    field_ = new QLineEdit;
    field_->setAlignment(hasType(spec_, ValueType::Text) ? Qt::AlignLeft : Qt::AlignRight);
    field_->setPlaceholderText(tr("none"));
    connect(field_, &QLineEdit::editingFinished, this, &SettingRow::commitField);
    return field_;
}

void SettingRow::addSlider(QBoxLayout* column) {
    slider_ = new QSlider(Qt::Horizontal);
    slider_->setAccessibleName(spec_.label);
    slider_->setPageStep(5);
    column->addWidget(slider_);
    connect(slider_, &QSlider::valueChanged, this, [this](int rung) { change(ladder_.textAt(rung), true); });
    connect(slider_, &QSlider::sliderReleased, this, [this] {
        session_.endMerge();
        refreshSlider();
    });
}

void SettingRow::addSizingRules(QBoxLayout* column) {
    auto* line = new QHBoxLayout;
    column->addLayout(line);
    line->setContentsMargins(0, 2, 0, 2);
    line->setSpacing(6);
    const std::array captions{tr("CPU-bound"), tr("I/O-bound")};
    const std::array tips{tr("Processors + 1"), tr("10 × processors, for tasks that block 90% of the time")};
    for (std::size_t index = 0; index < kSizingRules.size(); ++index) {
        QPushButton* rule = rules_.emplace_back(button(captions[index]));
        rule->setCheckable(true);
        rule->setToolTip(tips[index]);
        line->addWidget(rule);
        connect(rule, &QPushButton::clicked, this,
                [this, index](bool on) { change(on ? std::string(kSizingRules[index]) : fieldText().toStdString()); });
    }
}

void SettingRow::refresh(const ScenarioView& view) {
    const QString shown = fieldText();
    setting_ = view.read(spec_.path);
    text_ = setting_.text;
    if (text_.empty() && spec_.path[0] == "pools" && spec_.path.back() == "max") {
        const std::vector<Pool>& pools = session_.scenario()->pools;
        const auto pool = std::ranges::find(pools, spec_.path[1], &Pool::name);
        text_ = pool == pools.end() ? text_ : writeCapacity(pool->max);
    } else if (spec_.path[0] == "load" && spec_.path.back() == "users" && view.find(parentOf(spec_.path) / "rate")) {
        text_.clear();
    }
    number_ = spec_.key ? Ladder::measure(*spec_.key, text_, session_.scenario()->cpus) : std::nullopt;
    // What is being typed is kept, unless the value has changed under it.
    if (field_ && (field_->isModified() ? fieldText() != shown : fieldText() != field_->text())) {
        field_->setText(fieldText());
        field_->setCursorPosition(number_ ? field_->cursorPosition() : 0);
        field_->setToolTip(number_ ? QString() : plainTip(fieldText()));
    }
    if (flag_) {
        flag_->setChecked(meansYes(text_));
    }
    for (std::size_t index = 0; index < rules_.size(); ++index) {
        rules_[index]->setChecked(sameKeyword(text_, kSizingRules[index]));
    }
    refreshChoices(view);
    refreshSlider();
    refreshOrigin();
}

QString SettingRow::fieldText() const {
    if (hasType(spec_, ValueType::Threads) && number_ && std::isfinite(*number_)) {
        return QString::number(static_cast<qint64>(*number_));
    }
    const auto quantity = splitQuantity(qs(text_));
    const bool spaced = number_ && quantity.hasMatch() && !quantity.captured(2).startsWith('/');
    return spaced ? (quantity.captured(1) + " " + quantity.captured(2)).trimmed() : qs(text_);
}

void SettingRow::refreshChoices(const ScenarioView& view) {
    if (!choices_) {
        return;
    }
    const bool named = hasType(spec_, ValueType::Name);
    std::vector<std::string> words(spec_.key->choices.begin(), spec_.key->choices.end());
    if (named) {
        words = view.names({std::string(sectionOf(spec_.key->thing))});
        if (!spec_.key->required && !isParam(spec_)) {
            words.insert(words.begin(), "");
        }
    }
    const auto isCurrent = [&](const std::string& word) { return named ? word == text_ : sameKeyword(word, text_); };
    if (std::ranges::none_of(words, isCurrent)) {
        words.push_back(text_);
    }
    if (words != words_) {
        QStringList captions;
        for (const std::string& word : words) {
            captions << (word.empty() ? tr("none") : qs(word));
        }
        static_cast<QStringListModel*>(choices_->model())->setStringList(captions);
        words_ = std::move(words);
    }
    choices_->setCurrentIndex(static_cast<int>(std::ranges::find_if(words_, isCurrent) - words_.begin()));
}

void SettingRow::refreshSlider() {
    if (slider_ && slider_->isSliderDown()) {
        return;
    }
    if (number_ && !ladder_.reaches(*number_)) {
        ladder_ = Ladder(*spec_.key, *number_);
    }
    if (slider_) {
        const QSignalBlocker quiet(slider_);
        const int rung = number_ ? ladder_.rungOf(*number_) : 0;
        slider_->setHidden(!number_);
        slider_->setMaximum(ladder_.size() - 1);
        slider_->setValue(rung);
    }
}

void SettingRow::refreshOrigin() {
    const Origin& origin = setting_.origin;
    const bool local = origin.kind == Origin::Kind::Variant;
    const bool viaParam = !origin.param.empty() && spec_.path != Path{"params", origin.param};
    origin_->setText(local ? tr("this variant") : viaParam ? "$" + qs(origin.param) : QString());
    setTone(origin_, local ? Tone::Accent : Tone::Muted);
    setToolTip(plainTip(help() + "\n" + reach()));
    if (hasFocus() || underMouse()) {
        emit visited();
    }
}

QString SettingRow::help() const {
    if (!isParam(spec_)) {
        return qs(spec_.key->help);
    }
    return spec_.uses.isEmpty() ? tr("Nothing uses it yet. Type $%1 into a field.").arg(spec_.label)
                                : tr("Sets %1. %2").arg(spec_.uses, spec_.key ? qs(spec_.key->help) : QString());
}

QString SettingRow::reach() const {
    const Origin& origin = setting_.origin;
    if (origin.kind == Origin::Kind::Variant || session_.editsVariantOnly()) {
        return tr("Changes only the variant %1.").arg(qs(inQuotes(session_.variant())));
    }
    const QString place = origin.param.empty() ? qs(formatPath(spec_.path)) : tr("the param %1").arg(qs(origin.param));
    const bool hasVariants = session_.file() && !session_.file()->variants().empty();
    return (hasVariants ? tr("Changes %1, for all variants.") : tr("Changes %1.")).arg(place);
}

void SettingRow::commitField() {
    const QString typed = field_->text().trimmed();
    field_->setModified(false);
    if (typed != fieldText()) {
        change(yamlOfTyped(spec_, typed, fieldText()));
    }
}

void SettingRow::stepBy(int rungs) {
    commitField();
    if (number_) {
        change(ladder_.textAt(ladder_.rungOf(*number_) + rungs), true);
    }
}

void SettingRow::change(const std::string& yaml, bool merge) {
    Edit edit = settingEdit(session_, spec_, yaml, session_.editsVariantOnly() ? Scope::Variant : Scope::Origin);
    edit.mergeKey = merge ? objectName() : QString();
    edit.asker = this;
    // If it was refused, or meant the same, the controls go back to what holds.
    edit.then = [this](bool) {
        if (session_.file() && isVisible()) {
            refresh(session_.view());
        }
    };
    session_.submit(std::move(edit));
}

void SettingRow::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const Things things(session_, window());
    const Origin& origin = setting_.origin;
    if (origin.kind == Origin::Kind::Variant && setting_.value) {
        menu->addAction(tr("Use this value in &all variants"), this, [this] {
            session_.submit(settingEdit(session_, spec_, yamlFlow(*setting_.value), Scope::All));
        });
    }
    const bool isThing = spec_.path.size() == 2;
    if (!isThing && spec_.task == kNone && setting_.value && !spec_.key->required) {
        menu->addAction(tr("Reset to the &default"), this, [this] { change({}); });
    }
    if (!isParam(spec_) && origin.param.empty() && !setting_.text.empty() && !hasType(spec_, ValueType::Text)) {
        connect(
            menu->addAction(tr("Make it a &param…")), &QAction::triggered, window(),
            [things, path = spec_.path] { things.makeParam(path); }, Qt::QueuedConnection);
    }
    if (isThing || spec_.path[0] == "tasks") {
        things.addRenameAndRemove(menu, {spec_.path[0], spec_.path[1]});
    }
    if (menu->isEmpty()) {
        menu->deleteLater();
    } else {
        menu->popup(event->globalPos());
    }
}

void SettingRow::enterEvent(QEnterEvent* /*event*/) {
    emit visited();
}

bool SettingRow::eventFilter(QObject* watched, QEvent* event) {
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (event->type() == QEvent::Wheel) {
        // The wheel scrolls the panel. Turning a control that passes under the pointer would be an accident.
        event->ignore();
        return true;
    }
    if (watched == field_ && (key == Qt::Key_Up || key == Qt::Key_Down)) {
        stepBy(key == Qt::Key_Up ? 1 : -1);
        return true;
    }
    if (watched == field_ && key == Qt::Key_Escape) {
        field_->setText(fieldText());
    } else if (event->type() == QEvent::FocusIn) {
        emit visited();
    } else if (event->type() == QEvent::FocusOut || event->type() == QEvent::MouseButtonPress) {
        session_.endMerge();
    }
    return false;
}

void SettingRow::paintEvent(QPaintEvent* /*event*/) {
    if (spec_.task != kNone) {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(currentTheme().task(spec_.task));
        painter.drawRoundedRect(QRectF(0, height() / 2.0 - 6, 12, 12), 3, 3);
    }
}

} // namespace poolscope::ui
