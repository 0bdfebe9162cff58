#pragma once

#include "engine/answers/axis.h"
#include "engine/scenario/scenario_view.h"

#include <QString>

namespace poolscope::ui {

/// A setting that is worth sweeping, with values around its present one.
struct SweepChoice {
    QString label;
    QString values;
    std::string path;
    std::string pool; ///< Set if it is that pool at fixed sizes.

    /// Throws InputError.
    Axis axis() const;
};

/// The first is the first load entry's users or rate.
std::vector<SweepChoice> sweepChoices(const ScenarioView& view, const Scenario& scenario);
/// What one might want as little of as will do. Pools come first, without values, since tuning finds its own.
std::vector<SweepChoice> tuningChoices(const ScenarioView& view, const Scenario& scenario);

} // namespace poolscope::ui
