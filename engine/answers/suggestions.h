#pragma once

#include "engine/analysis/experiment.h"
#include "engine/scenario/scenario_file.h"

namespace poolscope {

/// The report's findings, the first few with changes that were simulated and found to help. It simulates at most 65
/// times as many requests as the run had. For a run on real threads, the gains are those in simulation.
std::vector<Finding> withSuggestions(const ScenarioFile& file, const Overlay& overlay, const Report& report,
                                     RunControl* control = nullptr);

/// The changes, each PATH=VALUE, of one variant that does what the overlay's variant and sets do together.
std::vector<std::string> changesOf(const ScenarioFile& file, const Overlay& overlay);

} // namespace poolscope
