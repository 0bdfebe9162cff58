// Turns a document's text into what the window shows and runs. It shares nothing, so any thread can do it.
#pragma once

#include "engine/scenario/scenario_file.h"
#include "engine/scenario/scenario_view.h"

namespace poolscope::ui {

struct Reading {
    ScenarioFile file;
    ScenarioView view;
    std::shared_ptr<const Scenario> scenario;
    /// The first variant, if `scenario` is another.
    std::shared_ptr<const Scenario> against;
};
using ReadingPtr = std::shared_ptr<const Reading>;

/// A `known` reading of the same text saves work. If the file has no such variant, it is read as written.
/// Throws InputError.
ReadingPtr readDocument(const std::string& text, std::string variant, const ReadingPtr& known);

/// Whether reading such a text would hold up the window. Each variant is checked.
bool isSlowToRead(std::size_t bytes, std::size_t variants);
/// For a text that has not been read yet. It is 0 if the text is slow to read in any case, or is no YAML.
std::size_t variantsIn(const std::string& text);

} // namespace poolscope::ui
