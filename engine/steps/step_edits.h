// Edits that take several steps of a task at once.
#pragma once

#include "engine/scenario/scenario_editor.h"

namespace poolscope {

/// Neighbours in a list of steps.
struct StepRange {
    Path list;
    int first = 0;
    int count = 1;

    int end() const { return first + count; }
};

/// The path of all the steps of the task or node that `path` lies in.
Path taskStepsOf(const Path& path);

/// The calls that making `selected` parallel would change: a single call brings its neighbouring calls along.
std::optional<StepRange> callsAround(const ScenarioView& view, const StepRange& selected);

/// The consecutive submits that `selected` touches, if a get follows them.
std::optional<StepRange> submitsAround(const ScenarioView& view, const StepRange& selected);

/// Turns calls into submits, and adds a get. Without a pool's name, it adds a pool with a thread for each call.
void makeParallel(ScenarioEditor& editor, const StepRange& calls, std::string pool, Scope scope);

/// Turns submits into calls. The get that follows them goes, unless it waits for other futures too.
void makeSerial(ScenarioEditor& editor, const StepRange& submits);

/// Puts the steps inside a new hold, repeat, try or choose, which `container` spells out with no steps of its own.
void wrapSteps(ScenarioEditor& editor, const StepRange& steps, Verb verb, std::string_view container);

/// Moves the steps, in order, to before what is now `index` of `list`. Returns where they are then.
StepRange moveSteps(ScenarioEditor& editor, const StepRange& steps, const Path& list, int index);

} // namespace poolscope
