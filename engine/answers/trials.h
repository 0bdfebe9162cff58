// Runs many versions of a scenario, each with several seeds, on all processors.
#pragma once

#include "engine/analysis/experiment.h"
#include "engine/scenario/scenario_file.h"

#include <functional>

namespace poolscope {

constexpr int kMostSeeds = 1000;

struct Trial {
    std::string name;
    ScenarioFile file;
    Overlay overlay;
};

struct TrialResult {
    std::shared_ptr<const Scenario> scenario;
    /// One for each seed. The first is whole; the others hold what `simulateRequests` fills in.
    std::vector<Report> reports;
    std::string error; ///< Why it is not a valid scenario, or what limit its run passed.

    /// False also if the work was cancelled before it began.
    bool ran() const { return !reports.empty(); }
};

struct Progress {
    std::atomic<std::int64_t> done = 0;
    std::atomic<std::int64_t> total = 0;
};

struct TrialOptions {
    int seeds = 0; ///< 0 for five if the scenario draws random numbers, and else one.
    TimeRange window;
    RunControl* control = nullptr;
    Progress* progress = nullptr;
    /// Called as each trial ends, on any thread.
    std::function<void(int trial, const TrialResult&)> onResult;

    bool isCancelled() const { return control != nullptr && control->stop; }
    int seedsFor(const Scenario& scenario) const;
};

/// The results have the trials' order.
std::vector<TrialResult> runTrials(const std::vector<Trial>& trials, const TrialOptions& options = {});

/// Calls `work` with 0, 1, 2… on all processors, until `count` or until a call returns false. Every index below that
/// call's is still served. An exception ends the work and comes out here.
void inParallel(std::int64_t count, const std::function<bool(std::int64_t index)>& work);

} // namespace poolscope
