#include "ui/window/variant_bar.h"

#include "engine/scenario/yaml_writer.h"
#include "ui/panels/things.h"
#include "ui/session/session.h"
#include "ui/session/variants.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QMenu>

namespace poolscope::ui {
namespace {

constexpr std::size_t kMostPills = 12;
constexpr int kPillGap = 4;
constexpr int kVariantListWidth = 230;

QString changesOf(const ScenarioFile& file, const std::string& variant) {
    QStringList changes;
    if (!variant.empty()) {
        for (const Entry& change : file.document().root()->findKeyword("variants")->find(variant)->entries) {
            changes << qs(change.key->text + ": " + yamlFlow(*change.value)).left(120);
        }
    }
    return changes.isEmpty() ? VariantBar::tr("The file as it is written") : changes.mid(0, 20).join('\n');
}

} // namespace

VariantBar::VariantBar(Session& session)
    : session_(session), line_(new QHBoxLayout(this)), list_(new QComboBox), add_(button("+")) {
    line_->setContentsMargins(0, 0, 0, 0);
    line_->setSpacing(kPillGap);
    line_->setSizeConstraint(QLayout::SetNoConstraint);
    line_->addWidget(list_, 1);
    line_->addWidget(add_);
    line_->addStretch();
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
    list_->setAccessibleName(tr("Variant"));
    list_->setMinimumWidth(60);
    add_->setObjectName("add variant");
    add_->setAccessibleName(tr("Add a variant"));
    add_->setToolTip(tr("Add a variant: a named set of changes to compare with the others"));
    connect(add_, &QPushButton::clicked, this, [this] { Things(session_, window()).add(Thing::Variant); });
    connect(list_, &QComboBox::activated, this, [this](int index) { session_.setVariant(std::string(names_[index])); });
    connect(&session, &Session::scenarioChanged, this, &VariantBar::refresh);
    refresh();
}

int VariantBar::current() const {
    return static_cast<int>(std::ranges::find(names_, session_.variant()) - names_.begin());
}

void VariantBar::step(int direction) {
    if (const int count = static_cast<int>(names_.size()); count > 0) {
        session_.setVariant(std::string(names_[(current() + direction + count) % count]));
    }
}

void VariantBar::refresh() {
    const ScenarioFile* file = session_.file();
    std::vector<std::string> names = file ? file->variants() : std::vector<std::string>();
    if (!names.empty() && (unchangedVariant(*file).empty() || session_.variant().empty())) {
        names.insert(names.begin(), "");
    }
    if (names != names_) {
        names_ = std::move(names);
        rebuild();
    }
    for (int index = 0; index < std::ssize(pills_); ++index) {
        pills_[index]->setChecked(index == current());
        pills_[index]->setToolTip(plainTip(changesOf(*file, names_[index])));
    }
    list_->setCurrentIndex(current());
    add_->setText(names_.empty() ? tr("+ Variant") : "+");
    add_->setVisible(file);
    setEnabled(session_.canEdit());
    fit();
}

void VariantBar::rebuild() {
    qDeleteAll(std::exchange(pills_, {}));
    list_->clear();
    for (const std::string& name : names_) {
        const QString caption = name.empty() ? tr("as written") : qs(name);
        list_->addItem(caption);
        if (names_.size() <= kMostPills) {
            QPushButton* pill = button(plainCaption(caption));
            pill->setObjectName("variant " + qs(name));
            pill->setCheckable(true);
            pill->setAutoExclusive(true);
            line_->insertWidget(static_cast<int>(pills_.size()), pill);
            pills_.push_back(pill);
            connect(pill, &QPushButton::clicked, this, [this, name] { session_.setVariant(name); });
        }
    }
    updateGeometry();
}

QSize VariantBar::sizeHint() const {
    QSize size = add_->sizeHint();
    size.rwidth() += names_.size() > kMostPills ? kVariantListWidth : 0;
    for (const QPushButton* pill : pills_) {
        size.rwidth() += pill->sizeHint().width() + kPillGap;
    }
    return size;
}

QSize VariantBar::minimumSizeHint() const {
    return sizeHint().boundedTo({160, QWIDGETSIZE_MAX});
}

void VariantBar::fit() {
    const bool fits = names_.size() <= kMostPills && sizeHint().width() <= width();
    for (QPushButton* pill : pills_) {
        pill->setVisible(fits);
    }
    list_->setVisible(!fits && !names_.empty());
}

void VariantBar::resizeEvent(QResizeEvent* /*event*/) {
    fit();
}

void VariantBar::contextMenuEvent(QContextMenuEvent* event) {
    const auto pill = std::ranges::find(pills_, childAt(event->pos()));
    const std::string name = pill == pills_.end() ? session_.variant() : names_[pill - pills_.begin()];
    if (!name.empty()) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        Things(session_, window()).addRenameAndRemove(menu, {"variants", name});
        menu->popup(event->globalPos());
    }
}

} // namespace poolscope::ui
