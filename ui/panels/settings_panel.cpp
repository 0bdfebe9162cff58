#include "ui/panels/settings_panel.h"

#include "ui/panels/lesson_card.h"
#include "ui/panels/reconcile.h"
#include "ui/panels/setting_group.h"
#include "ui/panels/setting_list.h"
#include "ui/panels/setting_row.h"
#include "ui/panels/things.h"
#include "ui/session/session.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QMenu>
#include <QResizeEvent>
#include <QScrollArea>
#include <QScrollBar>
#include <QTimer>

namespace poolscope::ui {
namespace {

constexpr std::size_t kGroupPortion = 40;
constexpr int kFoldedHeight = 39;

} // namespace

SettingsPanel::SettingsPanel(Session& session)
    : session_(session), scroll_(new QScrollArea), lesson_(new LessonCard(session)),
      nothing_(paragraph(tr("The settings appear here once the source has no mistake."), Tone::Muted)),
      groupsBox_(new QWidget), moreGroups_(button(tr("More…"), ButtonLook::Quiet)), add_(button(tr("Add"))) {
    setMinimumWidth(232);
    nothing_->setContentsMargins(16, 16, 16, 16);
    auto* groups = new QVBoxLayout(groupsBox_);
    groups->setContentsMargins(0, 0, 0, 0);
    groups->setSpacing(0);
    add_->setAccessibleName(tr("Add a pool, load entry, resource, batcher, fault, param or variant"));
    add_->setObjectName("add");
    add_->setMenu(new QMenu(add_));
    Things(session, this).fillAddMenu(add_->menu(), [this](const Path& thing) { reveal(thing); });
    auto* buttons = new QHBoxLayout;
    buttons->setContentsMargins(16, 10, 16, 10);
    buttons->addWidget(add_);
    buttons->addStretch();
    buttons->addWidget(moreGroups_);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(nothing_);
    column->addWidget(lesson_);
    column->addWidget(groupsBox_);
    column->addLayout(buttons);
    column->addStretch(1);
    scroll_->setWidget(content);
    scroll_->setWidgetResizable(true);
    scroll_->setFrameShape(QFrame::NoFrame);
    scroll_->setFocusPolicy(Qt::NoFocus);
    scroll_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    auto* outer = new QVBoxLayout(this);
    outer->setContentsMargins(0, 0, 0, 0);
    outer->setSpacing(0);
    outer->addWidget(scroll_, 1);
    outer->addWidget(makeFooter());

    connect(moreGroups_, &QPushButton::clicked, this, [this] {
        groupLimit_ += kGroupPortion;
        refresh();
    });
    connect(&session, &Session::opened, this, [this] { fresh_ = true; });
    connect(&session, &Session::scenarioChanged, this, &SettingsPanel::refresh);
    connect(&session, &Session::statusChanged, this, &SettingsPanel::refreshScope);
    refresh();
}

QWidget* SettingsPanel::makeFooter() {
    footer_ = new QWidget;
    help_ = paragraph({}, Tone::Muted, 11);
    help_->setObjectName("help");
    help_->setAlignment(Qt::AlignTop);
    help_->setFixedHeight(help_->fontMetrics().lineSpacing() * 4);
    scopeBox_ = new QWidget;
    auto* scopes = new QHBoxLayout(scopeBox_);
    scopes->setContentsMargins(0, 0, 0, 0);
    scopes->setSpacing(4);
    scopes->addWidget(plainLabel(tr("Edit"), Tone::Muted, 12));
    allVariants_ = button(tr("all variants"));
    allVariants_->setToolTip(tr("A change goes to where the value is written. What this variant sets stays its own."));
    thisVariant_ = button(tr("this variant"));
    thisVariant_->setObjectName("this variant");
    thisVariant_->setToolTip(tr("A change goes into this variant, and leaves the others as they are."));
    for (QPushButton* scope : {allVariants_, thisVariant_}) {
        scope->setCheckable(true);
        scope->setAutoExclusive(true);
        scope->setFont(Theme::font(12));
        scope->setFixedHeight(24);
        scope->setMinimumWidth(60);
        scopes->addWidget(scope, 1);
    }
    connect(thisVariant_, &QPushButton::toggled, this, [this](bool on) {
        session_.setEditsVariantOnly(on);
        explain(nullptr);
    });
    auto* inner = new QVBoxLayout;
    inner->setContentsMargins(16, 8, 16, 6);
    inner->setSpacing(6);
    inner->addWidget(scopeBox_);
    inner->addWidget(help_);
    auto* column = new QVBoxLayout(footer_);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(hairline());
    column->addLayout(inner);
    return footer_;
}

void SettingsPanel::refresh() {
    const auto make = [this](const GroupSpec& spec) {
        auto* group = new SettingGroup(session_, spec);
        connect(group->list(), &SettingList::visited, this, &SettingsPanel::explain);
        connect(group, &SettingGroup::foldedByUser, this, [this] { foldedByUser_ = true; });
        return group;
    };
    auto* column = static_cast<QBoxLayout*>(groupsBox_->layout());
    const ScenarioFile* file = session_.file();
    if (fresh_) {
        reconcile(groups_, std::vector<GroupSpec>(), column, make);
        groupLimit_ = kGroupPortion;
        foldedByUser_ = false;
        scroll_->verticalScrollBar()->setValue(0);
        explain(nullptr);
    }
    nothing_->setVisible(!file && session_.error());
    add_->setVisible(file);
    footer_->setVisible(file);
    groupsBox_->setEnabled(session_.canEdit());
    add_->setEnabled(session_.canEdit());
    refreshScope();
    if (!file) {
        moreGroups_->hide();
        return;
    }
    const ScenarioView& view = session_.view();
    std::vector<GroupSpec> specs = groupsOf(view);
    moreGroups_->setVisible(specs.size() > groupLimit_);
    specs.resize(std::min(specs.size(), groupLimit_));
    reconcile(groups_, specs, column, make);
    for (SettingGroup* group : groups_) {
        group->refresh(view);
    }
    if (std::exchange(fresh_, false)) {
        foldToFit();
    }
}

void SettingsPanel::refreshScope() {
    scopeBox_->setVisible(!session_.variant().empty());
    (session_.editsVariantOnly() ? thisVariant_ : allVariants_)->setChecked(true);
}

void SettingsPanel::foldToFit() {
    if (foldedByUser_ || !session_.file() || groups_.empty()) {
        return;
    }
    const ScenarioView& view = session_.view();
    int room = height() - footer_->sizeHint().height() - add_->sizeHint().height() - 20 -
               (lesson_->isHidden() ? 0 : lesson_->heightForWidth(width())) -
               kFoldedHeight * static_cast<int>(groups_.size());
    for (SettingGroup* group : groups_) {
        // What a load asks for is of a piece with it.
        const bool first = group == groups_.front() || (group == groups_[1] && group->spec().path == Path{"tasks"} &&
                                                        startsWith(groups_[0]->spec().path, {"load"}));
        const int needed = first || room > 0 ? group->openHeight(view) : 1;
        group->setOpen(first || needed <= room);
        room -= group->isOpen() ? needed : 0;
    }
}

void SettingsPanel::leaveEvent(QEvent* /*event*/) {
    if (!isAncestorOf(window()->focusWidget())) {
        explain(nullptr);
    }
}

void SettingsPanel::resizeEvent(QResizeEvent* event) {
    if (event->size().height() != event->oldSize().height()) {
        foldToFit();
    }
}

void SettingsPanel::reveal(const Path& thing) {
    for (SettingGroup* group : groups_) {
        if (!group->spec().path.empty() && startsWith(thing, group->spec().path)) {
            foldedByUser_ = true;
            group->setOpen(true);
            // Once it has been laid out.
            QTimer::singleShot(0, group, [this, group] { scroll_->ensureWidgetVisible(group, 0, 0); });
        }
    }
}

void SettingsPanel::explain(const SettingRow* row) {
    help_->setText(row ? row->reach() + " " + row->help()
                       : tr("Every change runs again at once. Point at a setting to see what it means in Java."));
}

} // namespace poolscope::ui
