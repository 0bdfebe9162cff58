#include "ui/editor/steps_page.h"

#include "ui/editor/commands.h"
#include "ui/editor/editing.h"
#include "ui/editor/step_form.h"
#include "ui/editor/steps_tree.h"
#include "ui/session/held_input.h"
#include "ui/session/job.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QMenu>

namespace poolscope::ui {

StepsPage::StepsPage(Session& session)
    : session_(session), tree_(new StepsTree), form_(new StepForm(session)), commands_(new Commands(tree_, session)) {
    addCreatingCommands();
    addMovingCommands();
    fillWithSurface(this);
    auto* left = new QVBoxLayout;
    left->addLayout(makeTools());
    left->addWidget(tree_, 1);
    left->setContentsMargins(8, 0, 0, 0);
    auto* line = new QHBoxLayout(this);
    line->setContentsMargins(0, 0, 0, 0);
    line->setSpacing(0);
    line->addLayout(left, 1);
    line->addWidget(hairline(Qt::Vertical));
    line->addWidget(form_);
    setFocusProxy(tree_);
    new HeldInput(this, session, &Session::isBehind);

    tree_->setContextMenuPolicy(Qt::CustomContextMenu);
    connect(tree_, &QWidget::customContextMenuRequested, this, [this](QPoint position) {
        auto* menu = new QMenu(this);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        commands_->fill(menu);
        menu->popup(tree_->viewport()->mapToGlobal(position));
    });
    connect(tree_, &StepsTree::picked, this, &StepsPage::showSelection);
    connect(tree_, &StepsTree::dropped, this, &StepsPage::moveTo);
    connect(form_, &StepForm::renamed, this, &StepsPage::reveal);
    connect(&session, &Session::opened, this, [this] {
        tree_->showOutline(nullptr);
        view_.reset();
        showSelection();
    });
    connect(&session, &Session::scenarioChanged, this, [this] {
        if (isVisible()) {
            reload();
        }
    });
}

QLayout* StepsPage::makeTools() {
    auto* tools = new QHBoxLayout;
    tools->setContentsMargins(0, 6, 6, 4);
    tools->setSpacing(0);
    tools->addWidget(commands_->makeButton("addStep", tr("+ Step")));
    tools->addWidget(commands_->makeButton("addTask", tr("+ Task")));
    for (const auto& [name, caption] : {std::pair("moveUp", "↑"), std::pair("moveDown", "↓"), std::pair("moveOut", "←"),
                                        std::pair("moveIn", "→"), std::pair("delete", "✕")}) {
        QPushButton* small = commands_->makeButton(name, caption);
        small->setFixedWidth(26);
        tools->addWidget(small);
    }
    tools->addWidget(commands_->makeButton("wrap", tr("Wrap")));
    tools->addStretch();
    convert_ = commands_->makeButton("convert", {});
    setLook(convert_, ButtonLook::Soft);
    tools->addWidget(convert_);
    return tools;
}

void StepsPage::showEvent(QShowEvent* /*event*/) {
    reload();
}

void StepsPage::reload() {
    view_ = session_.file() != nullptr ? freedAside(std::make_shared<const ScenarioView>(session_.view())) : nullptr;
    tree_->showOutline(view_ ? freedAside<OutlineRow>(OutlineRow::of(*view_)) : nullptr);
    if (view_ && tree_->currentRow() == nullptr) {
        const Scenario& scenario = *session_.scenario();
        tree_->select(Path{"tasks", scenario.tasks[scenario.loads.front().task].name, "0"});
    }
    showSelection();
}

void StepsPage::reveal(const Path& path) {
    if (!isVisible()) {
        reload();
    }
    tree_->select(path);
    tree_->setFocus();
}

void StepsPage::showSelection() {
    form_->showRow(tree_->currentRow(), view_.get());
    commands_->refresh();
    const bool calls = steps() && callsAround(*view_, *steps());
    auto* action = commands_->findChild<QAction*>("convert");
    action->setText(calls ? tr("Run these calls in &parallel") : tr("Call these in &turn"));
    convert_->setText(calls ? tr("Run in parallel") : tr("Call in turn"));
    convert_->setAccessibleName(action->iconText());
    convert_->setToolTip(
        plainTip(calls ? tr("Turns the calls into submit and get (P)") : tr("Turns submit and get into calls (P)")));
    convert_->setVisible(action->isEnabled());
}

} // namespace poolscope::ui
