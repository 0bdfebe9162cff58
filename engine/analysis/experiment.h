// The ways to run a scenario. Each throws InputError if the run passes one of the limits.
#pragma once

#include "engine/analysis/report.h"
#include "engine/scenario/scenario.h"
#include "engine/trace/trace.h"

#include <atomic>
#include <memory>

namespace poolscope {

class Observer;

/// Shared between a run and whoever watches it from another thread.
struct RunControl {
    std::atomic<bool> stop = false; ///< Ends the run promptly, as Stopped, with the report so far.
    std::atomic<Nanos> reached = 0;
};

struct RunOptions {
    TimeRange window;
    RunControl* control = nullptr;
    Observer* observer = nullptr; ///< Also gets every event.
    /// The trace ends once it holds this many records, which take some 25 bytes each. The report covers everything.
    std::size_t traceCap = 12'000'000;
};

/// A run with its trace, or an imported trace, which has no scenario and an empty report.
struct Recording {
    std::shared_ptr<const Scenario> scenario;
    Trace trace;
    Report report;
};

/// In memory that does not grow with the length of the run.
Report simulate(const Scenario& scenario, const RunOptions& options = {});

/// Quicker still. It fills in only the outcome, the load entries without their breakdowns, and the pools' `discarded`.
Report simulateRequests(const Scenario& scenario, const RunOptions& options = {});

Recording record(std::shared_ptr<const Scenario> scenario, const RunOptions& options = {});

/// When the load stops starting requests, or kNever if that depends on how the run goes.
Nanos plannedEnd(const Scenario& scenario);

/// A run on real threads, which begins at once. Its owner polls it from one thread, and so holds up no worker.
class LiveRun {
public:
    LiveRun(std::shared_ptr<const Scenario> scenario, double speed, const RunOptions& options = {});
    /// Stops the run, and waits the moment that its threads take to leave.
    ~LiveRun();

    /// Takes what has happened into the trace, after waiting up to `patience` for the run to end.
    /// Returns false once the run is over and the report is final.
    bool poll(Nanos patience = 0);
    /// Brings the report up to the last poll.
    void updateReport();
    void stop();
    std::shared_ptr<const Recording> recording() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace poolscope
