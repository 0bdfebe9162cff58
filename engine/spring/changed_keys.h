// The way back from an imported scenario. A comment behind each size says what it was and which key set it, so this
// survives saving, renaming and any editor.
#pragma once

#include "engine/scenario/scenario_file.h"
#include "engine/spring/snippets.h"

#include <optional>

namespace poolscope::spring {

/// The text of that comment. `key` is empty if no key is known.
std::string importMark(int size, const std::string& key);

/// The sizes in which `scenario`, a variant of `file`, differs from the import, under the keys that they came from.
/// The text is both YAML and .properties. Nothing if no size was imported.
std::optional<Snippet> changedKeys(const ScenarioFile& file, const Scenario& scenario);

} // namespace poolscope::spring
