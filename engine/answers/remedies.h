// Changes that might answer a finding. They are only guesses until suggest() has simulated them.
#pragma once

#include "engine/analysis/report.h"
#include "engine/scenario/scenario_file.h"

namespace poolscope {

/// Ever stronger doses of one change, each without its `gain`.
using Remedy = std::vector<Suggestion>;

/// The fewest changes, each PATH=VALUE, with which a pool runs `size` tasks before it queues any. With `atMost`, it
/// never runs more.
std::vector<std::string> resizing(const ScenarioFile& file, Overlay overlay, const Pool& pool, std::int64_t size,
                                  bool atMost);

std::vector<Remedy> remediesFor(const Finding& finding, const ScenarioFile& file, const Overlay& overlay,
                                const Scenario& scenario, const Report& report);

} // namespace poolscope
