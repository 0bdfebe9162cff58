#include "engine/graphs/graph_edits.h"
#include "engine/steps/step_choices.h"
#include "ui/editor/commands.h"
#include "ui/editor/editing.h"
#include "ui/editor/step_form.h"
#include "ui/editor/steps_page.h"
#include "ui/editor/steps_tree.h"
#include "ui/panels/name_menu.h"
#include "ui/panels/things.h"
#include "ui/theme/text.h"

#include <QMenu>
#include <QPushButton>

namespace poolscope::ui {
namespace {

QString whatToAddFirst(Thing thing) {
    switch (thing) {
    case Thing::Task: return StepsPage::tr("needs another task");
    case Thing::Future: return StepsPage::tr("needs a submit or batch");
    default: return StepsPage::tr("needs a %1").arg(qs(nounOf(thing)));
    }
}

/// The `choose` that a row is, or is a branch of.
const OutlineRow* chooseOf(const StepsTree& tree) {
    const OutlineRow* row = tree.currentRow();
    if (row != nullptr && row->kind == OutlineRow::Kind::Branch) {
        row = row->parent;
    }
    return row != nullptr && row->kind == OutlineRow::Kind::Step && row->verb == Verb::Choose ? row : nullptr;
}

} // namespace

void StepsPage::addCreatingCommands() {
    const auto onRow = [this] { return session_.canEdit() && tree_->currentRow() != nullptr; };
    commands_->add(
        "addStep", tr("&Add a step…"), {Qt::Key_N, Qt::Key_Insert}, [this] { return placeForNewStep().has_value(); },
        [this] {
            std::vector<Verb> verbs;
            for (const Key* key : keysOf(Section::Step)) {
                verbs.push_back(verbOf(*key));
            }
            offerVerbs("addStep", verbs, &StepsPage::addStep);
        });
    commands_->add(
        "addBranch", tr("Add a &branch"), {Qt::Key_B}, [this, onRow] { return onRow() && chooseOf(*tree_) != nullptr; },
        [this] { addBranch(); });
    commands_->add(
        "addTask", tr("Add a tas&k"), {Qt::Key_T}, [this] { return session_.canEdit(); }, [this] { addTask(); });
    commands_->add("edit", tr("&Edit"), {Qt::Key_Return, Qt::Key_Enter, Qt::Key_F2}, onRow,
                   [this] { form_->focusFirstField(); });
    commands_->add(
        "duplicate", tr("D&uplicate"), {Qt::CTRL | Qt::Key_D}, [this] { return items().has_value(); },
        [this] {
            const StepRange range = *items();
            rearrange(tr("Duplicate steps"), {range.list}, [range](ScenarioEditor& editor, Scope) {
                editor.duplicate(range.list / range.first, range.count);
                return StepRange{range.list, range.end(), range.count};
            });
        });
    commands_->add(
        "delete", tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace},
        [this, onRow] { return items() || (onRow() && tree_->hasOneSelected()); }, [this] { removeSelection(); });
    commands_->beginGroup();
    commands_->add(
        "wrap", tr("&Wrap in…"), {Qt::Key_W}, [this] { return steps().has_value(); },
        [this] { offerVerbs("wrap", {Verb::Repeat, Verb::Try, Verb::Hold, Verb::Choose}, &StepsPage::wrap); });
    commands_->add(
        "convert", {}, {Qt::Key_P},
        [this] { return steps() && (callsAround(*view_, *steps()) || submitsAround(*view_, *steps())); },
        [this] { convertCalls(); });
}

void StepsPage::addMovingCommands() {
    const auto add = [this](const char* name, const QString& text, Qt::Key arrow,
                            const std::function<std::optional<StepRange>()>& place) {
        commands_->add(
            name, text, {Qt::ALT | arrow, Qt::CTRL | arrow}, [place] { return place().has_value(); },
            [this, place] { moveTo(*items(), place()->list, place()->first); });
    };
    commands_->beginGroup();
    add("moveUp", tr("Move up"), Qt::Key_Up, [this] {
        const auto range = items();
        return range && range->first > 0 ? std::optional(StepRange{range->list, range->first - 1}) : std::nullopt;
    });
    add("moveDown", tr("Move down"), Qt::Key_Down, [this] {
        const auto range = items();
        return range && view_->find(range->list / range->end())
                   ? std::optional(StepRange{range->list, range->end() + 1})
                   : std::nullopt;
    });
    add("moveIn", tr("Move into the step above"), Qt::Key_Right, [this] { return placeInside(); });
    add("moveOut", tr("Move out of the enclosing step"), Qt::Key_Left, [this] { return placeOutside(); });
}

std::optional<StepRange> StepsPage::items() const {
    return session_.canEdit() && view_ ? tree_->selectedRange() : std::nullopt;
}

std::optional<StepRange> StepsPage::steps() const {
    const OutlineRow* row = session_.canEdit() && tree_->hasOneSelected() ? tree_->currentRow() : nullptr;
    if (row != nullptr && row->standsForItsStep()) {
        return StepRange{row->steps()};
    }
    const std::optional<StepRange> range = items();
    return range && slotAt(range->list).section == Section::Step ? range : std::nullopt;
}

std::optional<StepRange> StepsPage::placeForNewStep() const {
    const OutlineRow* row = tree_->currentRow();
    if (row == nullptr || !session_.canEdit() || row->kind == OutlineRow::Kind::Graph) {
        return std::nullopt;
    }
    const bool inside = row->kind != OutlineRow::Kind::Step || (row->takesSteps() && row->stepCount == 0);
    return inside ? StepRange{row->steps(), row->stepCount}
                  : StepRange{parentOf(row->path()), *indexIn(row->path().back()) + 1};
}

std::optional<StepRange> StepsPage::placeInside() const {
    const std::optional<StepRange> range = steps();
    const OutlineRow* above = range && range->first > 0 ? tree_->nearestRow(range->list / (range->first - 1)) : nullptr;
    // What is right above on the screen is the last branch, or the else.
    if (above != nullptr && !above->children().empty() && above->children().back().kind != OutlineRow::Kind::Step) {
        above = &above->children().back();
    }
    return above != nullptr && above->takesSteps() ? std::optional(StepRange{above->steps(), above->stepCount})
                                                   : std::nullopt;
}

std::optional<StepRange> StepsPage::placeOutside() const {
    const std::optional<StepRange> range = steps();
    const OutlineRow* outer = range ? tree_->nearestRow(range->list) : nullptr;
    if (outer != nullptr && (outer->kind == OutlineRow::Kind::Branch || outer->kind == OutlineRow::Kind::Else)) {
        outer = outer->parent;
    }
    if (outer == nullptr || outer->kind != OutlineRow::Kind::Step) {
        return std::nullopt;
    }
    return StepRange{parentOf(outer->path()), *indexIn(outer->path().back()) + 1};
}

QMenu* StepsPage::popUp(const char* command) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    const auto* origin = findChild<QPushButton*>(command);
    menu->move(origin->mapToGlobal(origin->rect().bottomLeft()));
    return menu;
}

void StepsPage::offerVerbs(const char* command, const std::vector<Verb>& verbs,
                           void (StepsPage::*use)(Verb, const std::string&)) {
    QMenu* menu = popUp(command);
    const StepChoices choices(*session_.scenario(), tree_->currentRow()->task);
    if (use == &StepsPage::addStep && chooseOf(*tree_) != nullptr) {
        menu->addAction(commands_->findChild<QAction*>("addBranch"));
        menu->addSeparator();
    }
    for (const Verb verb : verbs) {
        const Key& key = keyOf(verb);
        const Thing lacking = choices.lacking(verb);
        QAction* action =
            menu->addAction(qs(key.label) + "\t" + (lacking == Thing::None ? qs(key.name) : whatToAddFirst(lacking)));
        action->setObjectName(qs(key.name));
        action->setToolTip(plainTip(qs(key.help)));
        action->setEnabled(lacking == Thing::None);
        if (action->isEnabled()) {
            connect(action, &QAction::triggered, this,
                    [this, use, verb, yaml = choices.newStep(verb)] { (this->*use)(verb, yaml); });
        }
    }
    menu->popup(menu->pos());
}

void StepsPage::rearrange(const QString& label, const std::vector<Path>& inTasks,
                          const std::function<StepRange(ScenarioEditor&, Scope)>& change) {
    const auto result = std::make_shared<StepRange>();
    const auto select = [this, result](bool made) {
        if (made) {
            tree_->select(*result);
        }
    };
    applyEdit(session_, {.label = label, .asker = this, .then = select},
              [inTasks, change, result](ScenarioEditor& editor, Scope scope) {
                  for (const Path& path : scope == Scope::Variant ? inTasks : std::vector<Path>()) {
                      editor.copyToVariant(taskStepsOf(path));
                  }
                  *result = change(editor, scope);
              });
}

void StepsPage::addStep(Verb verb, const std::string& yaml) {
    if (const std::optional<StepRange> place = placeForNewStep()) {
        rearrange(tr("Add a %1 step").arg(qs(keyOf(verb).name)), {place->list}, [=](ScenarioEditor& editor, Scope) {
            editor.insert(place->list, place->first, yaml);
            return *place;
        });
    }
}

void StepsPage::wrap(Verb verb, const std::string& yaml) {
    if (const std::optional<StepRange> range = steps()) {
        rearrange(tr("Wrap in %1").arg(qs(keyOf(verb).name)), {range->list}, [=](ScenarioEditor& editor, Scope) {
            wrapSteps(editor, *range, verb, yaml);
            return StepRange{range->list, range->first};
        });
    }
}

void StepsPage::addTask() {
    const Path task{"tasks", view_->freshName({"tasks"}, "task")};
    const auto select = [this, task](bool made) {
        if (made) {
            tree_->select(task);
            form_->focusFirstField();
        }
    };
    applyEdit(session_, {.label = tr("Add a task"), .asker = this, .then = select},
              [task](ScenarioEditor& editor, Scope scope) { editor.set(task, "[io: 100ms]", scope); });
}

void StepsPage::addBranch() {
    StepRange place{chooseOf(*tree_)->path() / "choose", chooseOf(*tree_)->childCount()};
    rearrange(tr("Add a branch"), {place.list}, [=](ScenarioEditor& editor, Scope) {
        editor.insert(place.list, place.first, "{weight: 1, do: []}");
        return place;
    });
}

void StepsPage::removeSelection() {
    const Path path = tree_->currentRow()->path();
    if (const std::optional<StepRange> range = items()) {
        rearrange(tr("Delete steps"), {range->list}, [=](ScenarioEditor& editor, Scope) {
            const int size = static_cast<int>(editor.view().find(range->list)->items.size());
            editor.removeItems(range->list / range->first, range->count);
            return StepRange{range->list, range->end() < size ? range->first : range->first - 1};
        });
    } else if (tree_->currentRow()->kind == OutlineRow::Kind::Else) {
        applyEdit(session_, {tr("Remove the fallback")},
                  [=](ScenarioEditor& editor, Scope scope) { editor.remove(path, scope); });
    } else if (tree_->currentRow()->kind == OutlineRow::Kind::Node) {
        applyEdit(session_, {tr("Delete nodes")},
                  [path, scenario = session_.scenario(), task = tree_->currentRow()->task](ScenarioEditor& editor,
                                                                                           Scope scope) {
                      const GraphModel graph = GraphModel::of(editor.view(), *scenario, scenario->tasks[task].graph);
                      GraphEdits(editor, graph, scope).removeNodes({graph.findNode(path.back())});
                  });
    } else {
        Things(session_, window()).remove(path);
    }
}

void StepsPage::moveTo(const StepRange& moved, const Path& list, int index) {
    rearrange(tr("Move steps"), {moved.list, list},
              [=](ScenarioEditor& editor, Scope) { return moveSteps(editor, moved, list, index); });
}

void StepsPage::convertCalls() {
    if (const std::optional<StepRange> submits = submitsAround(*view_, *steps())) {
        rearrange(tr("Call in turn"), {submits->list}, [=](ScenarioEditor& editor, Scope) {
            makeSerial(editor, *submits);
            return *submits;
        });
        return;
    }
    const auto submitTo = [this, calls = *callsAround(*view_, *steps())](const std::string& pool) {
        rearrange(tr("Run in parallel"), {calls.list}, [=](ScenarioEditor& editor, Scope scope) {
            makeParallel(editor, calls, pool, scope);
            return calls;
        });
    };
    const std::vector<std::string> pools = view_->names({"pools"});
    if (pools.size() < 2) {
        submitTo(pools.empty() ? "" : pools.front());
        return;
    }
    QMenu* menu = popUp("convert");
    fillWithNames(menu, pools, [this, submitTo](QMenu* into, const std::string& pool) {
        into->addAction(tr("On the pool %1").arg(plainCaption(qs(pool))), this, [submitTo, pool] { submitTo(pool); });
    });
    menu->addAction(tr("On a new pool"), this, [submitTo] { submitTo({}); });
    menu->popup(menu->pos());
}

} // namespace poolscope::ui
