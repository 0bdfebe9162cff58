#include "engine/analysis/breakdown_by_latency.h"

#include "engine/analysis/samples.h"

#include <algorithm>
#include <cmath>
#include <ranges>

namespace poolscope {

void BreakdownByLatency::add(Nanos latency, const Breakdown& breakdown) {
    const std::size_t bucket = Samples::bucketOf(latency);
    const std::size_t octave = bucket / Samples::kBucketsPerOctave;
    if (octave >= places_.size() || places_[octave].empty()) [[unlikely]] {
        places_.resize(std::max(places_.size(), octave + 1));
        places_[octave].resize(Samples::kBucketsPerOctave);
    }
    std::uint16_t& place = places_[octave][bucket % Samples::kBucketsPerOctave];
    if (place == 0) [[unlikely]] {
        sums_.emplace_back();
        place = static_cast<std::uint16_t>(sums_.size());
    }
    Sum& sum = sums_[place - 1];
    ++sum.requests;
    for (int cause = 0; cause < kCauseCount; ++cause) {
        sum.parts[cause] += static_cast<double>(breakdown.parts[cause]);
    }
}

Breakdown BreakdownByLatency::meanOfSlowest(double requests) const {
    std::array<double, kCauseCount> totals{};
    double left = requests;
    for (const auto& octave : std::views::reverse(places_)) {
        for (const std::uint16_t place : std::views::reverse(octave)) {
            if (place == 0) {
                continue;
            }
            const Sum& sum = sums_[place - 1];
            const double taken = std::min(left, sum.requests);
            left -= taken;
            for (int cause = 0; cause < kCauseCount; ++cause) {
                totals[cause] += sum.parts[cause] * (taken / sum.requests);
            }
        }
    }
    Breakdown mean;
    std::ranges::transform(totals, mean.parts.begin(),
                           [&](double total) { return requests > 0 ? std::llround(total / requests) : 0; });
    return mean;
}

} // namespace poolscope
