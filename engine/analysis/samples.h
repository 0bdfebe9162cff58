// Durations in bounded memory: kept exactly up to 100,000, and after that counted in buckets 0.2% wide, whose
// middles are within 0.1% of any value in them.
#pragma once

#include "engine/analysis/report.h"

#include <bit>

namespace poolscope {

class Samples {
public:
    static constexpr std::int64_t kExactUpTo = 100'000;
    static constexpr int kPrecision = 9;
    static constexpr std::uint64_t kBucketsPerOctave = 1U << kPrecision;

    void add(Nanos value) {
        if (pending_.size() == pending_.capacity()) [[unlikely]] {
            makeRoom();
        }
        pending_.push_back(value);
    }

    Summary summary() const;

    /// Rises with the value. Values below 1,024 have a bucket each.
    static std::size_t bucketOf(Nanos value) {
        // A double's exponent and first bits of mantissa, since finding an integer's highest bit takes far longer.
        constexpr std::size_t kBeforeFirstOctave = (1023 + kPrecision - 1) * kBucketsPerOctave;
        const std::size_t bucket =
            (std::bit_cast<std::uint64_t>(static_cast<double>(value)) >> (52 - kPrecision)) - kBeforeFirstOctave;
        return static_cast<std::uint64_t>(value) < kBucketsPerOctave ? value : bucket;
    }

private:
    static Nanos middleOf(std::size_t bucket);
    [[gnu::noinline]] void makeRoom();
    void countPending();

    /// All the values, or past kExactUpTo the latest. Counted many at a time, their cache misses overlap.
    std::vector<Nanos> pending_;

    // Of the values that have been counted.
    std::int64_t count_ = 0;
    double sum_ = 0;
    Nanos min_ = kNever;
    Nanos max_ = 0;
    /// A bucket's count is in two parts, so that the busy part stays in the processor's cache.
    std::vector<std::uint8_t> units_;
    std::vector<std::int64_t> carries_;
};

} // namespace poolscope
