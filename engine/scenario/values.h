// The values of a scenario, read from text and written back exactly. Every parse function throws an InputError that has
// no place and says what is expected.
#pragma once

#include "engine/scenario/scenario.h"

#include <string>
#include <string_view>

namespace poolscope {

struct Element;

/// "250us", "100 ms", "1.5s", "2min", "1h", "0".
Nanos parseDuration(std::string_view text);
/// "80/s", "1/min", "5/h", as arrivals a second.
double parseRate(std::string_view text);
/// "0.01", "1%".
double parseProbability(std::string_view text);
/// A whole number from 0 to 2³¹ − 1.
int parseCount(std::string_view text);
/// A count, or "unbounded" for kUnbounded.
int parseCapacity(std::string_view text);
/// A count, "cpu-bound" or "io-bound".
int parseThreads(std::string_view text, int cpus);
std::uint64_t parseSeed(std::string_view text);
/// Any finite number.
double parseNumber(std::string_view text);
bool parseFlag(std::string_view text);

/// A duration, or one of the maps that draw one. Errors have the element's place.
Distribution readDistribution(const Element& element);

/// In the largest unit that needs no more than one decimal place: "600ms", "1.5s", "60s", "2min".
std::string writeDuration(Nanos duration);
std::string writeRate(double perSecond);
std::string writeProbability(double probability);
std::string writeCapacity(int capacity);
std::string writeNumber(double number);
std::string writeDistribution(const Distribution& distribution);

/// The mean of what a distribution draws, in nanoseconds.
double meanOf(const Distribution& distribution);
/// The standard deviation of the logarithm, for a log-normal distribution.
double logSigmaOf(const Distribution& distribution);

} // namespace poolscope
