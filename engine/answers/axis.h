// A setting, and the values that a sweep or a search gives it.
#pragma once

#include "engine/scenario/scenario_file.h"

#include <optional>

namespace poolscope {

constexpr int kMostCombinations = 20'000;

/// In place of a path, this goes through variants.
constexpr std::string_view kVariantAxis = "variant";

struct Axis {
    std::string path;
    std::vector<std::string> values; ///< YAML, or names of variants.
    std::string twin;                ///< Another path that takes the same value, as a fixed pool's `max` does.
    std::string label;               ///< What a chart calls it, if not its path.

    void apply(int value, Overlay& overlay) const;
};

/// PATH=VALUES, where the values are `10,20,50`, `1..200`, `100ms..1s:100ms` or a mix. Throws InputError.
Axis parseAxis(std::string_view text);
std::vector<std::string> parseValues(std::string_view text);

struct Quantity {
    enum class Unit : std::uint8_t { None, Milliseconds, PerSecond, Percent };

    double size = 0;
    Unit unit = Unit::None;
};

/// Of a number, duration, rate or percentage.
std::optional<Quantity> quantityOf(std::string_view value);

} // namespace poolscope
