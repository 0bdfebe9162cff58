#include "ui/panels/setting_group.h"

#include "ui/exchange/copy_dialog.h"
#include "ui/panels/fold_header.h"
#include "ui/panels/name_menu.h"
#include "ui/panels/setting_list.h"
#include "ui/panels/things.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QMenu>

namespace poolscope::ui {

SettingGroup::SettingGroup(Session& session, GroupSpec spec)
    : session_(session), spec_(std::move(spec)), header_(new FoldHeader(spec_.heading)),
      options_(button("···", ButtonLook::Quiet)), list_(new SettingList(session, 13)),
      more_(button({}, ButtonLook::Quiet)) {
    setObjectName("group " + qs(formatPath(spec_.path)));
    options_->setObjectName("options");
    options_->setFixedSize(28, 24);
    options_->setFont(Theme::font(15, QFont::Bold));
    options_->setAccessibleName(tr("Rename or remove"));
    options_->setToolTip(options_->accessibleName());
    more_->setObjectName("more");
    more_->setFont(Theme::font(12));
    more_->setFixedHeight(24);

    auto* top = new QHBoxLayout;
    top->addWidget(header_, 1);
    top->addWidget(options_);
    auto* inner = new QVBoxLayout;
    inner->setContentsMargins(16, 5, 16, 5);
    inner->setSpacing(2);
    inner->addLayout(top);
    inner->addWidget(list_);
    inner->addWidget(more_, 0, Qt::AlignLeft);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(inner);
    column->addWidget(hairline());

    connect(header_, &FoldHeader::toggled, this, [this] { refresh(); });
    connect(header_, &FoldHeader::clicked, this, &SettingGroup::foldedByUser);
    connect(more_, &QPushButton::clicked, this, [this] {
        depth_ = hasMore_ ? depth_ + 1 : 0;
        refresh();
    });
    connect(options_, &QPushButton::clicked, this, [this] {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillMenu(menu);
        menu->popup(options_->mapToGlobal(options_->rect().bottomLeft()));
    });
}

bool SettingGroup::isOpen() const {
    return header_->isChecked();
}

void SettingGroup::setOpen(bool open) {
    header_->setChecked(open);
}

int SettingGroup::openHeight(const ScenarioView& view) const {
    const GroupContent content = contentOf(spec_.path, depth_, view, *session_.scenario());
    int height = content.hasMore ? 26 : 8;
    for (const SettingSpec& setting : content.settings) {
        height += 34 + (setting.slider ? 21 : 0) + (setting.key && setting.key->name == "core" ? 35 : 0);
    }
    return height;
}

void SettingGroup::refresh() {
    if (session_.file()) {
        refresh(session_.view());
    }
}

void SettingGroup::refresh(const ScenarioView& view) {
    const Scenario& scenario = *session_.scenario();
    const GroupContent content = isOpen() ? contentOf(spec_.path, depth_, view, scenario) : GroupContent();
    hasMore_ = content.hasMore;
    header_->setSummary(summaryOf(spec_.path, view, scenario));
    list_->showSettings(content.settings, view);
    list_->setVisible(isOpen());
    options_->setVisible(isOpen() && !spec_.path.empty());
    more_->setText(hasMore_ ? tr("More…") : tr("Fewer"));
    more_->setVisible(isOpen() && (hasMore_ || depth_ > 0));
    if (const int below = more_->isHidden() ? 8 : 2; list_->contentsMargins().bottom() != below) {
        list_->setContentsMargins(0, 0, 0, below);
    }
}

void SettingGroup::fillMenu(QMenu* menu) {
    const Things things(session_, window());
    if (spec_.path.size() == 2) {
        things.addRenameAndRemove(menu, spec_.path);
        if (spec_.path[0] == "pools") {
            menu->addAction(tr("&Copy as Spring or Java…"), this,
                            [this] { CopyDialog::offer(session_, window(), spec_.path[1]); });
        }
        return;
    }
    fillWithNames(menu, session_.view().names(spec_.path),
                  [things, map = spec_.path](QMenu* into, const std::string& name) {
                      things.addRenameAndRemove(into->addMenu(plainCaption(qs(name))), map / name);
                  });
}

} // namespace poolscope::ui
