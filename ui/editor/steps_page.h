// The Steps page: a bar of tools, the tree of all tasks, and the form of the selected row.
#pragma once

#include "engine/steps/outline.h"
#include "engine/steps/step_edits.h"

#include <QWidget>

class QMenu;
class QPushButton;

namespace poolscope::ui {

class Commands;
class Session;
class StepForm;
class StepsTree;

class StepsPage : public QWidget {
    Q_OBJECT

public:
    explicit StepsPage(Session& session);

    StepsTree& tree() const { return *tree_; }
    /// Selects a task, a node or a step.
    void reveal(const Path& path);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeTools();
    void reload();
    void showSelection();

    // In steps_commands.cpp.
    void addCreatingCommands();
    void addMovingCommands();
    /// The selection, if it is steps and they may be changed.
    std::optional<StepRange> steps() const;
    /// The same, or branches.
    std::optional<StepRange> items() const;
    std::optional<StepRange> placeForNewStep() const;
    std::optional<StepRange> placeInside() const;
    std::optional<StepRange> placeOutside() const;
    QMenu* popUp(const char* command);
    void offerVerbs(const char* command, const std::vector<Verb>& verbs,
                    void (StepsPage::*use)(Verb, const std::string&));
    void addStep(Verb verb, const std::string& yaml);
    void wrap(Verb verb, const std::string& yaml);
    void addTask();
    void addBranch();
    void removeSelection();
    void moveTo(const StepRange& moved, const Path& list, int index);
    void convertCalls();
    /// Changes lists of steps in these tasks, and selects the range that `change` returns. It must own what it reads.
    void rearrange(const QString& label, const std::vector<Path>& inTasks,
                   const std::function<StepRange(ScenarioEditor&, Scope)>& change);

    Session& session_;
    std::shared_ptr<const ScenarioView> view_;
    StepsTree* tree_;
    StepForm* form_;
    Commands* commands_;
    QPushButton* convert_ = nullptr;
};

} // namespace poolscope::ui
