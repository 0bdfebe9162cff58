#include "engine/analysis/samples.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace poolscope {

Nanos Samples::middleOf(std::size_t bucket) {
    const std::size_t shift = std::max<std::size_t>(bucket / kBucketsPerOctave, 1) - 1;
    return static_cast<Nanos>(((bucket - shift * kBucketsPerOctave) << shift) + (std::uint64_t{1} << shift) / 2);
}

void Samples::makeRoom() {
    constexpr std::size_t kBatch = 256;
    if (count_ > 0) {
        countPending();
    } else if (std::ssize(pending_) >= kExactUpTo) {
        countPending();
        pending_.shrink_to_fit();
        pending_.reserve(kBatch);
    }
}

void Samples::countPending() {
    double sum = sum_;
    Nanos least = min_;
    Nanos most = max_;
#pragma GCC unroll 4
    for (const Nanos value : pending_) {
        sum += static_cast<double>(value);
        least = std::min(least, value);
        most = std::max(most, value);
    }
    sum_ = sum;
    min_ = least;
    max_ = most;
    count_ += std::ssize(pending_);
    units_.resize(bucketOf(max_) + 1);
    carries_.resize(units_.size());
    std::uint8_t* const units = units_.data();
#pragma GCC unroll 4
    for (const Nanos value : pending_) {
        if (const std::size_t bucket = bucketOf(value); ++units[bucket] == 0) {
            carries_[bucket] += UINT8_MAX + 1;
        }
    }
    pending_.clear();
}

Summary Samples::summary() const {
    const std::int64_t count = count_ + std::ssize(pending_);
    if (count == 0) {
        return {};
    }
    // Each percentile goes on from where the one before stopped.
    const auto summarise = [&](double sum, Nanos least, Nanos most, auto valueOfRank) -> Summary {
        const auto percentile = [&](int percent) { return valueOfRank((count * percent + 99) / 100); };
        return {count,          sum / static_cast<double>(count),
                least,          percentile(50),
                percentile(90), percentile(95),
                percentile(99), most};
    };
    Samples all = *this;
    if (count <= kExactUpTo) {
        std::vector<Nanos>& values = all.pending_;
        const auto [least, most] = std::ranges::minmax(values);
        auto unsorted = values.begin();
        return summarise(std::accumulate(values.begin(), values.end(), 0.0), least, most, [&](std::int64_t rank) {
            const auto wanted = values.begin() + rank - 1;
            std::nth_element(std::exchange(unsorted, wanted), wanted, values.end());
            return *wanted;
        });
    }
    all.countPending();
    std::size_t next = 0;
    std::int64_t reached = 0;
    return summarise(all.sum_, all.min_, all.max_, [&](std::int64_t rank) {
        for (; reached < rank; ++next) {
            reached += all.carries_[next] + all.units_[next];
        }
        return std::clamp(middleOf(next - 1), all.min_, all.max_);
    });
}

} // namespace poolscope
