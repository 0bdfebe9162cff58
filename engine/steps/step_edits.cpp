#include "engine/steps/step_edits.h"

#include "engine/scenario/names.h"
#include "engine/scenario/step_reader.h"
#include "engine/scenario/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace poolscope {
namespace {

bool hasVerb(const ElementPtr& list, int index, Verb verb) {
    return list && index >= 0 && index < std::ssize(list->items) && verbKeyIn(*list->items[index]) == &keyOf(verb);
}

StepRange widened(const ElementPtr& list, StepRange range, Verb verb) {
    for (; hasVerb(list, range.first - 1, verb); --range.first) {
        ++range.count;
    }
    while (hasVerb(list, range.end(), verb)) {
        ++range.count;
    }
    return range;
}

int countFutureMakers(const Element& element) {
    int count = int{element.findKeyword("submit") || element.findKeyword("batch")};
    for (const ElementPtr& item : element.items) {
        count += countFutureMakers(*item);
    }
    for (const Entry& entry : element.entries) {
        count += countFutureMakers(*entry.value);
    }
    return count;
}

/// Each once, in order.
std::vector<std::string> futureNamesOf(const ScenarioView& view, const StepRange& steps, std::string_view verb) {
    std::vector<std::string> names;
    std::set<std::string> seen;
    for (int index = steps.first; index < steps.end(); ++index) {
        const Path step = steps.list / index;
        for (std::string& name : view.list(view.find(step / "as") ? step / "as" : step / verb)) {
            if (seen.insert(name).second) {
                names.push_back(std::move(name));
            }
        }
    }
    return names;
}

std::vector<Path> keyOfEach(const StepRange& steps, std::string_view key) {
    std::vector<Path> paths;
    for (int index = steps.first; index < steps.end(); ++index) {
        paths.push_back(steps.list / index / key);
    }
    return paths;
}

} // namespace

Path taskStepsOf(const Path& path) {
    return path.front() == "tasks" ? Path{"tasks", path[1]} : Path{"graphs", path[1], "nodes", path[3], "do"};
}

std::optional<StepRange> callsAround(const ScenarioView& view, const StepRange& selected) {
    const ElementPtr list = view.find(selected.list);
    for (int index = selected.first; index < selected.end(); ++index) {
        if (!hasVerb(list, index, Verb::Call)) {
            return std::nullopt;
        }
    }
    return selected.count == 1 ? widened(list, selected, Verb::Call) : selected;
}

std::optional<StepRange> submitsAround(const ScenarioView& view, const StepRange& selected) {
    const ElementPtr list = view.find(selected.list);
    const int submit = hasVerb(list, selected.first, Verb::Get) ? selected.first - 1 : selected.first;
    if (!hasVerb(list, submit, Verb::Submit)) {
        return std::nullopt;
    }
    const StepRange submits = widened(list, {selected.list, submit, 1}, Verb::Submit);
    const bool fits = hasVerb(list, submits.end(), Verb::Get) && selected.end() <= submits.end() + 1;
    return fits ? std::optional(submits) : std::nullopt;
}

void makeParallel(ScenarioEditor& editor, const StepRange& calls, std::string pool, Scope scope) {
    const ScenarioView view = editor.view();
    if (pool.empty()) {
        constexpr std::int64_t mostThreads = 200;
        std::int64_t threads = 0;
        for (int index = calls.first; index < calls.end(); ++index) {
            threads += std::ssize(view.list(calls.list / index / "call")) *
                       parseCount(view.read(calls.list / index / "times").text);
        }
        pool = view.freshName({"pools"}, "workers");
        editor.set({"pools", pool}, fmt::format("{{core: {}}}", std::clamp<std::int64_t>(threads, 1, mostThreads)),
                   scope);
    }
    editor.changeKeys(keyOfEach(calls, "call"), "submit");
    std::vector<Assignment> pools;
    for (Path& path : keyOfEach(calls, "pool")) {
        pools.push_back({std::move(path), yamlScalar(pool)});
    }
    editor.setEach(pools);
    const bool alone = countFutureMakers(*view.find(taskStepsOf(calls.list))) == 0;
    editor.insert(calls.list, calls.end(), "get: " + (alone ? "all" : yamlList(futureNamesOf(view, calls, "call"))));
}

void makeSerial(ScenarioEditor& editor, const StepRange& submits) {
    const ScenarioView view = editor.view();
    const Path get = submits.list / submits.end();
    std::vector<std::string> awaited = view.list(get / "get");
    const std::vector<std::string> made = futureNamesOf(view, submits, "submit");
    std::erase_if(awaited, [&](const std::string& name) { return std::ranges::contains(made, name); });
    const bool alone = countFutureMakers(*view.find(taskStepsOf(submits.list))) == submits.count;
    if (awaited.empty() || alone) {
        editor.remove(get);
    } else if (!meansAll(awaited.front())) {
        editor.set(get / "get", yamlList(awaited));
    }
    editor.changeKeys(keyOfEach(submits, "submit"), "call");
}

void wrapSteps(ScenarioEditor& editor, const StepRange& steps, Verb verb, std::string_view container) {
    editor.insert(steps.list, steps.first, container);
    const Path outer = steps.list / steps.first;
    const Path inner = verb == Verb::Choose ? outer / "choose" / 0 / "do" : outer / (verb == Verb::Try ? "try" : "do");
    moveSteps(editor, {steps.list, steps.first + 1, steps.count}, inner, 0);
}

StepRange moveSteps(ScenarioEditor& editor, const StepRange& steps, const Path& list, int index) {
    const Path moved = editor.move(steps.list / steps.first, list, index, steps.count);
    return {parentOf(moved), *indexIn(moved.back()), steps.count};
}

} // namespace poolscope
