// Ends a run once it can no longer meet its goals. Most of the values that a search tries are far too small, and show
// that within the first seconds of their load.
#pragma once

#include "engine/answers/goals.h"
#include "engine/trace/observer.h"

namespace poolscope {

/// It holds the slow and failed requests so far against the most that their load entry could ever make. So it never
/// ends a run that `judge` would pass.
class Referee final : public Observer {
public:
    /// Thrown out of the run.
    struct Hopeless : std::exception {};

    Referee(const std::vector<Goal>& goals, const Scenario& scenario, TimeRange window);

    Detail detail() const override { return Detail::Requests; }
    void requestStarted(const RequestEvent& event) override;
    void requestClosed(const RequestEvent& event) override;

private:
    /// A goal for a percentile or the maximum. A request that is still under way past its limit counts against it.
    struct Deadline {
        Nanos limit = 0;
        double mayMiss = 0;
        std::int64_t met = 0;
        Nanos lastLook = 0;
        std::int64_t startedByLastLook = 0;
    };

    struct Tally {
        std::vector<Deadline> deadlines;
        double mayFail = 0;
        std::int64_t started = 0;
        std::int64_t failed = 0;
    };

    TimeRange window_;
    std::vector<Tally> loads_;
};

} // namespace poolscope
