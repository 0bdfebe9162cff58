// The tasks, nodes and steps of a scenario as one tree, for an editor.
#pragma once

#include "engine/scenario/scenario_view.h"

namespace poolscope {

/// A row makes its children and its words only when it is asked, so a huge scenario costs what is looked at.
/// Rows refer to their parents, and last as long as the root.
class OutlineRow {
public:
    enum class Kind : std::uint8_t { Root, Task, Graph, Node, Step, Branch, Else };

    /// The root. Its children are the tasks, and then the graphs with their nodes.
    static std::unique_ptr<const OutlineRow> of(const ScenarioView& view);

    Kind kind = Kind::Root;
    Verb verb = Verb::Io; ///< Of a step.
    int task = kNone;     ///< The task or node that it belongs to.
    int stepCount = 0;
    const OutlineRow* parent = nullptr;
    int position = 0; ///< Among the parent's children.

    Path path() const;
    bool takesSteps() const { return takesSteps_; }
    /// The list that this row's child steps are in. Empty if it takes none.
    Path steps() const;
    /// A name or a verb.
    std::string title() const;
    /// What the verb acts on: "100ms", "a, b".
    std::string value() const;
    /// "pool biz · times 3".
    std::string options() const;

    int childCount() const { return childCount_; }
    const std::vector<OutlineRow>& children() const;
    /// The row inside this one at `wanted`, or else the nearest above it. Null if there is none.
    const OutlineRow* nearest(const Path& wanted) const;

    /// A task or node of one step, which can be shown and changed without unfolding it.
    bool standsForItsStep() const { return (kind == Kind::Task || kind == Kind::Node) && stepCount == 1; }
    bool isItem() const { return kind == Kind::Step || kind == Kind::Branch; }

private:
    OutlineRow& addChild(Kind childKind, const ElementPtr& element, const Element* name = nullptr) const;
    void addStep(const ElementPtr& step) const;
    void holdSteps(const ElementPtr& list);

    ElementPtr element_;
    const Element* name_ = nullptr;
    /// The list of its steps or branches, if it has one.
    const Element* list_ = nullptr;
    bool takesSteps_ = false;
    int childCount_ = 0;
    /// For a graph, the task of its first node.
    int firstTask_ = 0;
    /// For a branch, the weight of all.
    double totalWeight_ = 0;
    mutable std::vector<OutlineRow> children_;
};

} // namespace poolscope
