#include "ui/editor/step_fields.h"

#include "engine/scenario/names.h"
#include "engine/scenario/values.h"
#include "engine/steps/step_choices.h"
#include "ui/editor/distribution_plot.h"
#include "ui/editor/editing.h"
#include "ui/panels/name_menu.h"
#include "ui/panels/setting_list.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QMenu>

#include <cmath>

namespace poolscope::ui {
namespace {

/// Follows the values of Distribution::Shape, for a back-off that is a list.
constexpr int kPauseForEachRetry = static_cast<int>(Distribution::Shape::Samples) + 1;

QLayout* labelledLine(const QString& label, const Key& key, QWidget* editor) {
    auto* line = new QHBoxLayout;
    line->setContentsMargins(0, 0, 0, 0);
    line->addWidget(new ElidedLabel(label), 1);
    line->addWidget(editor);
    editor->setFixedWidth(kFieldWidth);
    editor->setAccessibleName(label);
    editor->setAccessibleDescription(qs(key.help));
    editor->setToolTip(plainTip(qs(key.help)));
    return line;
}

Nanos roundedToTwoFigures(double nanos) {
    const double unit = std::pow(10, std::floor(std::log10(std::max(nanos, 10.0))) - 1);
    return std::llround(std::min(std::round(nanos / unit) * unit, static_cast<double>(kLongestTime)));
}

/// Of the same size as `from`, so that the run changes in its spread and little else.
std::string reshaped(const Distribution& from, int shape) {
    const double mean = meanOf(from) > 0 ? meanOf(from) : 100 * kMillisecond;
    const auto times = [&](double factor) { return roundedToTwoFigures(mean * factor); };
    using Shape = Distribution::Shape;
    switch (shape) {
    case kPauseForEachRetry: return yamlList({writeDuration(times(1)), writeDuration(times(2))});
    case static_cast<int>(Shape::Uniform): return writeDistribution({Shape::Uniform, times(0.5), times(1.5)});
    case static_cast<int>(Shape::LogNormal): return writeDistribution({Shape::LogNormal, times(0.8), times(3.8)});
    case static_cast<int>(Shape::Samples):
        return writeDistribution({.shape = Shape::Samples, .samples = {times(0.5), times(1), times(1.5)}});
    default: return writeDistribution({static_cast<Shape>(shape), times(1)});
    }
}

} // namespace

NamesField::NamesField(Session& session, Path path, const Key& key, int task)
    : session_(session), path_(std::move(path)), key_(key), task_(task), button_(button({})), menu_(new QMenu(this)) {
    const QString noun = qs(nounOf(key.thing));
    setObjectName(qs(formatPath(path_)));
    setLayout(
        labelledLine(noun.left(1).toUpper() + noun.mid(1) + (key.type == ValueType::Names ? "s" : ""), key, button_));
    setFocusProxy(button_);
    button_->setMenu(menu_);
    menu_->installEventFilter(this);
    connect(menu_, &QMenu::aboutToShow, this, &NamesField::fillMenu);
}

void NamesField::refresh(const ScenarioView& view) {
    names_ = view.list(path_);
    QStringList words;
    for (const std::string& name : names_) {
        words << qs(name);
    }
    button_->setText(
        plainCaption(button_->fontMetrics().elidedText(words.join(", "), Qt::ElideRight, kFieldWidth - 44)));
    for (QAction* action : menu_->actions()) {
        action->setChecked(words.contains(action->data().toString()));
    }
}

void NamesField::fillMenu() {
    menu_->clear();
    std::vector<std::string> choices = StepChoices(*session_.scenario(), task_).names(key_.thing);
    if (key_.thing == Thing::Future) {
        choices.insert(choices.begin(), "all");
    }
    fillWithNames(menu_, choices, [this](QMenu* menu, const std::string& name) {
        QAction* action = menu->addAction(plainCaption(qs(name)), this, [this, name] {
            session_.whenCaughtUp(this, [this, name] { toggle(name); });
        });
        action->setData(qs(name));
        action->setCheckable(true);
    });
    refresh(*viewOf(session_));
}

void NamesField::toggle(const std::string& name) {
    std::vector<std::string> names = names_;
    if (key_.type == ValueType::Name || meansAll(name) || (!names.empty() && meansAll(names.front()))) {
        names = {name};
    } else if (std::erase(names, name) == 0) {
        names.push_back(name);
    }
    applyEdit(session_,
              {.label = tr("Change %1").arg(qs(key_.name)),
               .asker = this,
               .then = [this](bool) { refresh(session_.view()); }},
              [path = path_, names](ScenarioEditor& editor, Scope scope) {
                  if (names.empty()) {
                      throw InputError(tr("The step needs at least one. Tick another first.").toStdString());
                  }
                  editor.set(path, names.size() == 1 ? yamlScalar(names.front()) : yamlList(names), scope);
              });
}

bool NamesField::eventFilter(QObject* /*watched*/, QEvent* event) {
    // A menu of several names stays open while they are ticked.
    const bool clicks = event->type() == QEvent::MouseButtonRelease &&
                        menu_->actionAt(static_cast<QMouseEvent*>(event)->pos()) != nullptr;
    const bool spaces = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
    if (key_.type != ValueType::Names || (!clicks && !spaces) || menu_->activeAction() == nullptr ||
        !menu_->activeAction()->isCheckable()) {
        return false;
    }
    menu_->activeAction()->trigger();
    return true;
}

DistributionField::DistributionField(Session& session, Path path, const Key& key)
    : session_(session), path_(std::move(path)), key_(key), shapes_(new QComboBox),
      values_(new SettingList(session, 13)), plot_(new DistributionPlot) {
    shapes_->setObjectName("shape");
    shapes_->addItems(
        {tr("Always the same"), tr("Exponential"), tr("Uniform"), tr("From p50 and p99"), tr("From samples")});
    if (key.type == ValueType::Distributions) {
        shapes_->addItem(tr("One for each retry"));
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(6);
    column->addLayout(labelledLine(key.verb.empty() ? tr("Time") : qs(key.label), key, shapes_));
    column->addWidget(values_);
    column->addWidget(plot_);
    setFocusProxy(shapes_);
    connect(shapes_, &QComboBox::activated, this, &DistributionField::changeShape);
}

void DistributionField::refresh(const ScenarioView& view) {
    using Shape = Distribution::Shape;
    const ElementPtr value = view.read(path_).value;
    const bool isList = value && value->isList();
    const ElementPtr first = !isList ? value : value->items.empty() ? nullptr : value->items.front();
    distribution_ = first ? readDistribution(*first) : Distribution();
    shape_ = isList ? kPauseForEachRetry : static_cast<int>(distribution_.shape);
    shapes_->setCurrentIndex(shape_);

    const auto part = [&](const char* name) {
        const Key* key = findKey(Section::Distribution, name);
        return SettingSpec{.path = path_ / name, .key = key, .label = qs(key->label)};
    };
    static const Key end{
        .type = ValueType::Duration, .help = findKey(Section::Distribution, "uniform")->help, .required = true};
    std::vector<SettingSpec> specs;
    if (isList || distribution_.shape == Shape::Fixed) {
        specs = {{.path = path_,
                  .key = &key_,
                  .label = isList ? tr("Pauses") : tr("Duration"),
                  .slider = !isList && key_.verb.empty()}};
    } else if (distribution_.shape == Shape::Uniform) {
        specs = {{path_ / "uniform" / 0, &end, tr("Shortest")}, {path_ / "uniform" / 1, &end, tr("Longest")}};
    } else if (distribution_.shape == Shape::LogNormal) {
        specs = {part("p50"), part("p99")};
    } else {
        specs = {part(distribution_.shape == Shape::Samples ? "samples" : "exp")};
    }
    values_->showSettings(specs, view);

    plot_->setVisible(!isList && distribution_.shape != Shape::Fixed);
    plot_->setDistribution(distribution_);
}

void DistributionField::changeShape(int shape) {
    if (shape != shape_) {
        applyEdit(session_,
                  {.label = tr("Change the distribution"),
                   .asker = this,
                   .then = [this](bool) { shapes_->setCurrentIndex(shape_); }},
                  [path = path_, yaml = reshaped(distribution_, shape)](ScenarioEditor& editor, Scope scope) {
                      editor.set(path, yaml, scope);
                  });
    }
}

} // namespace poolscope::ui
