#include "ui/panels/ladder.h"

#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace poolscope::ui {
namespace {

constexpr double kEndless = std::numeric_limits<double>::infinity();

bool isTime(ValueType type) {
    return type == ValueType::Duration || type == ValueType::Distribution || type == ValueType::Distributions ||
           type == ValueType::Durations;
}

bool isWhole(ValueType type) {
    return type == ValueType::Count || type == ValueType::Capacity || type == ValueType::Threads;
}

void addRoundNumbers(std::vector<double>& rungs, double from, double to) {
    static constexpr std::array kDigits{10, 11, 12, 13, 14, 15, 16, 18, 20, 22, 25, 28, 30,
                                        35, 40, 45, 50, 55, 60, 65, 70, 75, 80, 85, 90, 95};
    for (int power = static_cast<int>(std::floor(std::log10(from))) - 1; std::pow(10, power + 1) <= to; ++power) {
        for (const int digits : kDigits) {
            // Dividing gives the number nearest to the decimal, which multiplying by 0.1 does not.
            const double value = power < 0 ? digits / std::pow(10, -power) : digits * std::pow(10, power);
            if (value >= from && value <= to) {
                rungs.push_back(value);
            }
        }
    }
}

} // namespace

std::optional<double> Ladder::measure(const Key& key, const std::string& text, int cpus) {
    try {
        if (isWhole(key.type)) {
            return sameKeyword(text, "unbounded") ? kEndless : parseThreads(text, cpus);
        }
        if (isTime(key.type)) {
            return static_cast<double>(parseDuration(text));
        }
        switch (key.type) {
        case ValueType::Rate: return parseRate(text);
        case ValueType::Probability: return parseProbability(text);
        case ValueType::Number: return parseNumber(text);
        default: return std::nullopt;
        }
    } catch (const InputError&) {
        return std::nullopt;
    }
}

Ladder::Ladder(const Key& key, double value) : type_(key.type) {
    const bool usable = value > 0 && value != kEndless;
    if (!key.positive && type_ != ValueType::Rate) {
        rungs_.push_back(0);
    }
    if (isWhole(type_)) {
        const double top = std::clamp(value == kEndless ? 1000 : value * 12, 20.0, 2e9);
        for (int count = 1; count <= std::min(top, 32.0); ++count) {
            rungs_.push_back(count);
        }
        addRoundNumbers(rungs_, 33, top);
        if (type_ == ValueType::Capacity || std::ranges::contains(key.choices, "unbounded")) {
            rungs_.push_back(kEndless);
        }
    } else if (type_ == ValueType::Probability) {
        rungs_.insert(rungs_.end(), {0.001, 0.002, 0.005, 0.01, 0.02, 0.03});
        for (int percent = 5; percent <= 100; percent += 5) {
            rungs_.push_back(percent / 100.0);
        }
    } else if (isTime(type_)) {
        const double middle = usable ? value : 100.0 * kMillisecond;
        addRoundNumbers(rungs_, std::max(middle / 10, 10.0), std::min(middle * 10, static_cast<double>(kLongestTime)));
    } else {
        const double middle = std::clamp(usable ? value : 10, 1e-6, 1e12);
        addRoundNumbers(rungs_, middle / 10, middle * 5);
    }
    rungOf(value);
}

bool Ladder::reaches(double value) const {
    const auto above = std::ranges::lower_bound(rungs_, value);
    if (above == rungs_.end() || *above == value) {
        return above != rungs_.end();
    }
    // Not in the gaps next to 0 and "unbounded".
    return above != rungs_.begin() && *above != kEndless && *(above - 1) > 0;
}

int Ladder::rungOf(double value) {
    auto rung = std::ranges::lower_bound(rungs_, value * (1 - 1e-12));
    if (rung == rungs_.end() || *rung > value * (1 + 1e-12)) {
        rung = rungs_.insert(rung, value);
    }
    return static_cast<int>(rung - rungs_.begin());
}

std::string Ladder::textAt(int rung) const {
    const double value = rungs_[std::clamp(rung, 0, size() - 1)];
    if (isWhole(type_)) {
        return writeCapacity(value == kEndless ? kUnbounded : static_cast<int>(value));
    }
    if (isTime(type_)) {
        return writeDuration(std::llround(value));
    }
    if (type_ == ValueType::Rate) {
        return writeRate(value);
    }
    return type_ == ValueType::Probability ? writeProbability(value) : writeNumber(value);
}

} // namespace poolscope::ui
