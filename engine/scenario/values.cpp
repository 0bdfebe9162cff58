#include "engine/scenario/values.h"

#include "engine/scenario/fields.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/yaml_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

namespace poolscope {
namespace {

struct TimeUnit {
    std::string_view name;
    Nanos size;
};

constexpr Nanos kOneMinute = 60 * kSecond;
constexpr Nanos kOneHour = 60 * kOneMinute;
/// Both the micro sign and the Greek letter are in use, and the window shows one of them.
constexpr std::array kTimeUnits{TimeUnit{"h", kOneHour},      TimeUnit{"min", kOneMinute},  TimeUnit{"s", kSecond},
                                TimeUnit{"ms", kMillisecond}, TimeUnit{"us", kMicrosecond}, TimeUnit{"ns", 1},
                                TimeUnit{"µs", kMicrosecond}, TimeUnit{"μs", kMicrosecond}};

struct Quantity {
    double number = 0;
    std::string_view unit;
};

std::optional<Quantity> splitQuantity(std::string_view text) {
    text = trimmed(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || !std::isfinite(number)) {
        return std::nullopt;
    }
    return Quantity{number, trimmed({end, text.end()})};
}

Nanos sizeOfUnit(std::string_view name) {
    const auto* unit = std::ranges::find_if(kTimeUnits, [&](const TimeUnit& each) {
        return each.name.size() == name.size() && sameKeyword(each.name, name);
    });
    return unit == kTimeUnits.end() ? 0 : unit->size;
}

[[noreturn]] void refuseValue(std::string_view text, std::string_view why) {
    const std::size_t comma = text.find(',');
    const bool inNumber = comma != std::string_view::npos && splitQuantity(text.substr(0, comma));
    throw InputError(fmt::format("{} {}{}", inQuotes(text), why,
                                 inNumber ? " Write numbers without commas, and with a decimal point." : ""));
}

int countOr(std::string_view text, const std::vector<std::string_view>& words) {
    if (!splitQuantity(text)) {
        refuseValue(text, "is not a number." + suggestion(text, words));
    }
    return parseCount(text);
}

Nanos durationIn(const Element& element) {
    return readScalar(element, "", parseDuration);
}

std::vector<Nanos> durationsIn(const Element& list, std::string_view key) {
    if (!list.isList() || list.items.empty()) {
        throw InputError(list.place, fmt::format("{0} takes a list of durations, as in {0}: [80ms, 120ms].", key));
    }
    std::vector<Nanos> durations;
    durations.reserve(list.items.size());
    for (const ElementPtr& item : list.items) {
        durations.push_back(durationIn(*item));
    }
    return durations;
}

} // namespace

Nanos parseDuration(std::string_view text) {
    const auto quantity = splitQuantity(text);
    if (quantity && quantity->number < 0) {
        refuseValue(text, "is below 0.");
    }
    if (quantity && quantity->unit.empty()) {
        if (quantity->number == 0) {
            return 0;
        }
        refuseValue(text, fmt::format("needs a unit, as in {0}ms or {0}s.", writeNumber(quantity->number)));
    }
    const Nanos unit = quantity ? sizeOfUnit(quantity->unit) : 0;
    if (unit == 0) {
        refuseValue(text, "is not a duration. Write a number and us, ms, s, min or h, as in 100ms.");
    }
    const double nanos = quantity->number * static_cast<double>(unit);
    if (nanos > static_cast<double>(kLongestTime)) {
        refuseValue(text, "is longer than the limit of 100 years.");
    }
    return std::llround(nanos);
}

double parseRate(std::string_view text) {
    const auto quantity = splitQuantity(text);
    const Nanos unit = quantity && quantity->unit.starts_with('/') ? sizeOfUnit(trimmed(quantity->unit.substr(1))) : 0;
    if (unit == 0) {
        refuseValue(text, "is not a rate. Write a number and /s, /min or /h, as in 80/s.");
    }
    const double perSecond = quantity->number / toSeconds(unit);
    if (perSecond < 0 || perSecond > kUnbounded) {
        refuseValue(text, perSecond < 0 ? "is below 0." : "is above the limit of 2,147,483,647/s.");
    }
    return perSecond;
}

double parseProbability(std::string_view text) {
    const auto quantity = splitQuantity(text);
    if (quantity && (quantity->unit.empty() || quantity->unit == "%")) {
        const double probability = quantity->unit.empty() ? quantity->number : quantity->number / 100;
        if (probability >= 0 && probability <= 1) {
            return probability;
        }
    }
    refuseValue(text, "is not a probability. Write one from 0 to 1, or from 0% to 100%.");
}

int parseCount(std::string_view text) {
    const auto quantity = splitQuantity(text);
    if (!quantity || !quantity->unit.empty() || quantity->number != std::floor(quantity->number)) {
        refuseValue(text, "is not a whole number.");
    }
    if (quantity->number < 0 || quantity->number > kUnbounded) {
        refuseValue(text, quantity->number < 0 ? "is below 0." : "is above the limit of 2,147,483,647.");
    }
    return static_cast<int>(quantity->number);
}

int parseCapacity(std::string_view text) {
    if (trimmed(text) == "-1") {
        refuseValue(text, "is below 0. For no limit, write \"unbounded\".");
    }
    return sameKeyword(trimmed(text), "unbounded") ? kUnbounded : countOr(text, {"unbounded"});
}

int parseThreads(std::string_view text, int cpus) {
    const bool cpuBound = sameKeyword(trimmed(text), "cpu-bound");
    if (!cpuBound && !sameKeyword(trimmed(text), "io-bound")) {
        return countOr(text, {"cpu-bound", "io-bound"});
    }
    const std::int64_t threads = cpuBound ? std::int64_t{cpus} + 1 : std::int64_t{cpus} * 10;
    if (threads > kUnbounded) {
        refuseValue(text, "gives more threads than the limit of 2,147,483,647. Lower cpus.");
    }
    return static_cast<int>(threads);
}

std::uint64_t parseSeed(std::string_view text) {
    const std::string_view digits = trimmed(text);
    std::uint64_t seed = 0;
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), seed);
    if (error != std::errc() || end != digits.end()) {
        refuseValue(text, "is not a whole number from 0 to 18,446,744,073,709,551,615.");
    }
    return seed;
}

double parseNumber(std::string_view text) {
    const auto quantity = splitQuantity(text);
    if (!quantity || !quantity->unit.empty()) {
        refuseValue(text, "is not a number.");
    }
    return quantity->number;
}

bool parseFlag(std::string_view text) {
    const bool on = sameKeyword(trimmed(text), "true");
    if (!on && !sameKeyword(trimmed(text), "false")) {
        refuseValue(text, "is neither true nor false.");
    }
    return on;
}

Distribution readDistribution(const Element& element) {
    using Shape = Distribution::Shape;
    if (element.isScalar()) {
        return {.first = durationIn(element)};
    }
    constexpr const char* kForms =
        "A distribution is one of {exp: D}, {uniform: [D, D]}, {p50: D, p99: D} and {samples: [D, …]}.";
    if (element.isList()) {
        throw InputError(element.place, kForms);
    }
    const Fields fields(element, keysOf(Section::Distribution), "a distribution");
    const bool percentiles = fields.has("p50") && fields.has("p99");
    if (fields.size() != (percentiles ? 2U : 1U) || fields.has("p50") != fields.has("p99")) {
        throw InputError(element.place, kForms);
    }
    if (fields.has("exp")) {
        return {.shape = Shape::Exponential, .first = fields.duration("exp", 0)};
    }
    if (percentiles) {
        Distribution result{Shape::LogNormal, fields.duration("p50", 0), fields.duration("p99", 0)};
        if (result.second < result.first) {
            fields.refuse("p99", "p99 cannot be below p50.");
        }
        return result;
    }
    if (fields.has("samples")) {
        return {.shape = Shape::Samples, .samples = durationsIn(*fields.find("samples"), "samples")};
    }
    const std::vector<Nanos> ends = durationsIn(*fields.find("uniform"), "uniform");
    if (ends.size() != 2 || ends[0] > ends[1]) {
        fields.refuse("uniform", "uniform takes two durations, the shorter first.");
    }
    return {Shape::Uniform, ends[0], ends[1]};
}

std::string writeDuration(Nanos duration) {
    if (duration == 0) {
        return "0ms";
    }
    for (const auto& [name, size] : kTimeUnits) {
        // People write 60s and 90s, and seldom 1.5min.
        const bool suits = size > kSecond ? duration % size == 0 && duration > size
                                          : size == 1 || (duration % (size / 10) == 0 && duration >= size);
        if (suits) {
            const Nanos tenths = duration % size * 10 / size;
            return fmt::format("{}{}{}", duration / size, tenths == 0 ? "" : fmt::format(".{}", tenths), name);
        }
    }
    return {};
}

std::string writeRate(double perSecond) {
    if (perSecond > 0 && perSecond < 1) {
        for (const TimeUnit& unit : {TimeUnit{"min", kOneMinute}, TimeUnit{"h", kOneHour}}) {
            const double count = std::round(perSecond * toSeconds(unit.size));
            if (count / toSeconds(unit.size) == perSecond) {
                return fmt::format("{}/{}", writeNumber(count), unit.name);
            }
        }
    }
    return writeNumber(perSecond) + "/s";
}

std::string writeProbability(double probability) {
    const std::string percent = fmt::format("{:.10g}%", probability * 100);
    return parseProbability(percent) == probability ? percent : writeNumber(probability);
}

std::string writeCapacity(int capacity) {
    return capacity == kUnbounded ? "unbounded" : std::to_string(capacity);
}

std::string writeNumber(double number) {
    return fmt::format("{}", number);
}

std::string writeDistribution(const Distribution& distribution) {
    std::string first = writeDuration(distribution.first);
    const std::string second = writeDuration(distribution.second);
    switch (distribution.shape) {
    case Distribution::Shape::Fixed: return first;
    case Distribution::Shape::Exponential: return fmt::format("{{exp: {}}}", first);
    case Distribution::Shape::Uniform: return fmt::format("{{uniform: [{}, {}]}}", first, second);
    case Distribution::Shape::LogNormal: return fmt::format("{{p50: {}, p99: {}}}", first, second);
    case Distribution::Shape::Samples: break;
    }
    std::vector<std::string> samples(distribution.samples.size());
    std::ranges::transform(distribution.samples, samples.begin(), writeDuration);
    return "{samples: " + yamlList(samples) + "}";
}

double logSigmaOf(const Distribution& distribution) {
    constexpr double normalP99 = 2.3263478740408408;
    return std::log(static_cast<double>(distribution.second) / static_cast<double>(distribution.first)) / normalP99;
}

double meanOf(const Distribution& distribution) {
    const auto first = static_cast<double>(distribution.first);
    switch (distribution.shape) {
    case Distribution::Shape::Fixed:
    case Distribution::Shape::Exponential: return first;
    case Distribution::Shape::Uniform: return (first + static_cast<double>(distribution.second)) / 2;
    case Distribution::Shape::LogNormal: return first * std::exp(std::pow(logSigmaOf(distribution), 2) / 2);
    case Distribution::Shape::Samples: break;
    }
    return std::accumulate(distribution.samples.begin(), distribution.samples.end(), 0.0) /
           static_cast<double>(distribution.samples.size());
}

} // namespace poolscope
