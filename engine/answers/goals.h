#pragma once

#include "engine/answers/metrics.h"
#include "engine/scenario/scenario.h"

namespace poolscope {

struct Goal {
    std::string load; ///< Empty for every load entry.
    Metric metric = Metric::P95;
    double limit = 0; ///< In the unit of valueOf(). The least for throughput, and the most for all others.

    bool appliesTo(const std::string& loadName) const { return load.empty() || load == loadName; }
};

/// `p95<=700ms`, `checkout:throughput>=80/s`. Throws InputError.
Goal parseGoal(std::string_view text);

/// Throws InputError if a goal names a load entry that the scenario lacks.
void checkGoalNames(const std::vector<Goal>& goals, const Scenario& scenario);

struct Verdict {
    std::vector<std::string> misses; ///< Each a sentence.
    double shortfall = 0;            ///< Only for telling which of two runs came closer.

    bool isMet() const { return misses.empty(); }
};

/// Needs only what `simulateRequests` fills in.
Verdict judge(const std::vector<Goal>& goals, const Scenario& scenario, const Report& report);

} // namespace poolscope
