// Where requests' time went, summed for each bucket of latency, so that the slowest can be told from the rest.
#pragma once

#include "engine/trace/records.h"

#include <vector>

namespace poolscope {

class BreakdownByLatency {
public:
    void add(Nanos latency, const Breakdown& breakdown);
    Breakdown meanOfSlowest(double requests) const;

private:
    struct Sum {
        double requests = 0;
        std::array<double, kCauseCount> parts{};
    };

    /// For each octave that is in use, each bucket's place in `sums_`, counted from 1.
    std::vector<std::vector<std::uint16_t>> places_;
    std::vector<Sum> sums_;
};

} // namespace poolscope
