#include "engine/steps/outline.h"

#include "engine/base/wording.h"
#include "engine/scenario/fields.h"
#include "engine/scenario/step_reader.h"
#include "engine/scenario/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace poolscope {
namespace {

/// A value without its brackets and quotes, cut short.
std::string plainWords(const Element& value) {
    constexpr std::size_t longest = 200;
    std::string text = value.text;
    for (auto item = value.items.begin(); item != value.items.end() && text.size() < longest; ++item) {
        text += (text.empty() ? "" : ", ") + plainWords(**item);
    }
    for (const Entry& entry : value.entries) {
        text += (text.empty() ? "" : ", ") + entry.key->text + " " + plainWords(*entry.value);
    }
    return text;
}

const std::vector<Entry>& entriesOf(const ElementPtr& map) {
    static const std::vector<Entry> none;
    return map ? map->entries : none;
}

double weightOf(const Element& branch) {
    return parseNumber(branch.findKeyword("weight")->text);
}

/// Null if the step leaves it out.
ElementPtr givenOption(const Element& step, const Key& option) {
    const ElementPtr given = step.findKeyword(option.name);
    return given && !leavesOut(option, *given) ? given : nullptr;
}

ElementPtr fallbackOf(const Element& step, Verb verb) {
    const Key* option = findKey(optionsOf(verb), "else");
    return option != nullptr ? givenOption(step, *option) : nullptr;
}

/// The key whose list holds a step's own steps, or null.
const Key* innerStepsKey(const Element& step, Verb verb) {
    for (const Key* key : keysOfStep(verb)) {
        if (key->type == ValueType::StepList && key->name != "else" &&
            (key == &keyOf(verb) || givenOption(step, *key))) {
            return key;
        }
    }
    return nullptr;
}

} // namespace

std::unique_ptr<const OutlineRow> OutlineRow::of(const ScenarioView& view) {
    auto root = std::make_unique<OutlineRow>();
    root->element_ = view.root();
    root->childCount_ =
        static_cast<int>(entriesOf(view.find({"tasks"})).size() + entriesOf(view.find({"graphs"})).size());
    return root;
}

OutlineRow& OutlineRow::addChild(Kind childKind, const ElementPtr& element, const Element* name) const {
    OutlineRow& child = children_.emplace_back();
    child.kind = childKind;
    child.task = task;
    child.parent = this;
    child.position = static_cast<int>(children_.size()) - 1;
    child.element_ = element;
    child.name_ = name;
    return child;
}

void OutlineRow::holdSteps(const ElementPtr& list) {
    takesSteps_ = true;
    list_ = list.get();
    childCount_ = stepCount = list ? static_cast<int>(list->items.size()) : 0;
}

void OutlineRow::addStep(const ElementPtr& step) const {
    OutlineRow& row = addChild(Kind::Step, step);
    row.verb = verbOf(*verbKeyIn(*step));
    if (row.verb == Verb::Choose) {
        row.list_ = step->findKeyword("choose").get();
        row.childCount_ = static_cast<int>(row.list_->items.size());
    } else if (const Key* key = innerStepsKey(*step, row.verb)) {
        row.holdSteps(step->findKeyword(key->name));
    }
    row.childCount_ += fallbackOf(*step, row.verb) ? 1 : 0;
}

const std::vector<OutlineRow>& OutlineRow::children() const {
    if (std::ssize(children_) == childCount_) {
        return children_;
    }
    children_.reserve(childCount_);
    int nextTask = firstTask_;
    if (kind == Kind::Root) {
        for (const Entry& entry : entriesOf(element_->findKeyword("tasks"))) {
            OutlineRow& row = addChild(Kind::Task, entry.value, entry.key.get());
            row.task = nextTask++;
            row.holdSteps(entry.value);
        }
        for (const Entry& entry : entriesOf(element_->findKeyword("graphs"))) {
            OutlineRow& row = addChild(Kind::Graph, entry.value, entry.key.get());
            row.childCount_ = static_cast<int>(entriesOf(entry.value->findKeyword("nodes")).size());
            row.firstTask_ = std::exchange(nextTask, nextTask + row.childCount_);
        }
    } else if (kind == Kind::Graph) {
        for (const Entry& entry : entriesOf(element_->findKeyword("nodes"))) {
            OutlineRow& row = addChild(Kind::Node, entry.value, entry.key.get());
            row.task = nextTask++;
            row.holdSteps(entry.value->findKeyword("do"));
        }
    } else if (!takesSteps_) {
        double total = 0;
        for (const ElementPtr& branch : list_->items) {
            total += weightOf(*branch);
        }
        for (const ElementPtr& branch : list_->items) {
            OutlineRow& row = addChild(Kind::Branch, branch);
            row.totalWeight_ = total;
            row.holdSteps(branch->findKeyword("do"));
        }
    } else {
        for (int index = 0; index < stepCount; ++index) {
            addStep(list_->items[index]);
        }
        if (childCount_ > stepCount) {
            const ElementPtr fallback = fallbackOf(*element_, verb);
            addChild(Kind::Else, fallback).holdSteps(fallback);
        }
    }
    return children_;
}

Path OutlineRow::path() const {
    switch (kind) {
    case Kind::Root: break;
    case Kind::Task: return {"tasks", name_->text};
    case Kind::Graph: return {"graphs", name_->text};
    case Kind::Node: return {"graphs", parent->name_->text, "nodes", name_->text};
    case Kind::Step: return parent->steps() / position;
    case Kind::Branch: return parent->path() / "choose" / position;
    case Kind::Else: return parent->path() / "else";
    }
    return {};
}

Path OutlineRow::steps() const {
    if (!takesSteps_) {
        return {};
    }
    if (kind == Kind::Step) {
        return path() / innerStepsKey(*element_, verb)->name;
    }
    return kind == Kind::Task || kind == Kind::Else ? path() : path() / "do";
}

std::string OutlineRow::title() const {
    if (name_ != nullptr) {
        return name_->text;
    }
    return std::string(kind == Kind::Step ? keyOf(verb).name : kind == Kind::Branch ? "weight" : "else");
}

std::string OutlineRow::value() const {
    if (kind == Kind::Branch) {
        return writeNumber(weightOf(*element_));
    }
    const Key& key = keyOf(verb);
    const bool actsOnValue = kind == Kind::Step && key.type != ValueType::StepList && key.type != ValueType::Branches;
    return actsOnValue ? plainWords(*element_->findKeyword(key.name)) : std::string();
}

std::string OutlineRow::options() const {
    if (kind == Kind::Graph) {
        return "graph of " + counted(childCount_, "node");
    }
    if (kind == Kind::Branch) {
        return formatPercent(weightOf(*element_) / totalWeight_);
    }
    std::string text;
    for (const Key* option : kind == Kind::Step ? optionsOf(verb) : std::vector<const Key*>()) {
        if (const ElementPtr given = givenOption(*element_, *option); given && option->type != ValueType::StepList) {
            const bool switchedOn = option->type == ValueType::Flag && parseFlag(given->text);
            text += fmt::format("{}{}{}", text.empty() ? "" : " · ", option->name,
                                switchedOn ? "" : " " + plainWords(*given));
        }
    }
    return text;
}

const OutlineRow* OutlineRow::nearest(const Path& wanted) const {
    const std::size_t nameDepth = kind == Kind::Root ? 1 : 3;
    const auto row = std::ranges::find_if(children(), [&](const OutlineRow& each) {
        // A look at the name or the number costs far less than making the path.
        const bool mayFit = each.name_ != nullptr
                                ? wanted.size() > nameDepth && wanted[nameDepth] == each.name_->text
                                : !each.isItem() || std::ranges::contains(wanted, std::to_string(each.position));
        return mayFit && startsWith(wanted, each.path());
    });
    if (row == children_.end()) {
        return nullptr;
    }
    const OutlineRow* inner = row->nearest(wanted);
    return inner != nullptr ? inner : &*row;
}

} // namespace poolscope
