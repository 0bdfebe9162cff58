#include "engine/trace/zoom_index.h"

#include <bit>
#include <numeric>

namespace poolscope {

namespace {

using SliceSummary = ZoomIndex::SliceSummary;
using LevelSummary = ZoomIndex::LevelSummary;

// A summary of tier 0 covers 2^leafBits records, and one of each further tier covers four of the tier below.
constexpr int kSliceLeafBits = 3;
constexpr int kLevelLeafBits = 5;
constexpr int kTierBits = 2;
constexpr std::size_t kFanOut = 1 << kTierBits;

void addTo(Mix& mix, const Slice& slice, Nanos length) {
    mix[isWait(slice.activity) ? kHueCount : slice.subject % kHueCount] += static_cast<float>(length);
}

void addTo(Mix& mix, const SliceSummary& summary) {
    const float unit = summary.length * (1.0F / 255);
    // A copy, which the compiler knows that `mix` does not overlap, so that it can use vector instructions.
    const auto shares = summary.shares;
    for (int i = 0; i < kHueCount; ++i) {
        mix[i] += unit * shares[i];
    }
    mix[kHueCount] += unit * shares[kHueCount];
}

SliceSummary summaryOf(Nanos start, float length, const Mix& mix) {
    SliceSummary summary{start, length};
    const float scale = 255 / std::max(length, 1.0F);
    for (std::size_t i = 0; i < mix.size(); ++i) {
        summary.shares[i] = static_cast<std::uint8_t>(std::min(mix[i] * scale + 0.49F, 255.0F));
    }
    return summary;
}

SliceSummary joined(std::span<const SliceSummary> parts) {
    Mix mix{};
    for (const SliceSummary& part : parts) {
        addTo(mix, part);
    }
    const Nanos start = parts.front().start;
    return summaryOf(start, static_cast<float>(parts.back().start - start) + parts.back().length, mix);
}

LevelSummary joined(std::span<const LevelSummary> parts) {
    LevelSummary whole{parts.front().start, parts.back().end, 0, parts.front().peak};
    for (const LevelSummary& part : parts) {
        whole.area += part.area;
        whole.peak = std::max(whole.peak, part.peak);
    }
    return whole;
}

template <class Summary>
void appendLeaf(std::vector<std::vector<Summary>>& tiers, Summary summary) {
    for (std::size_t tier = 0;; ++tier) {
        if (tier == tiers.size()) {
            tiers.emplace_back();
        }
        tiers[tier].push_back(summary);
        if (tiers[tier].size() % kFanOut != 0) {
            return;
        }
        summary = joined(std::span<const Summary>(tiers[tier]).last(kFanOut));
    }
}

/// The largest summary that begins with record `index` and `fits`, and the number of records in it.
template <class Summary>
std::pair<const Summary*, std::size_t> largestSummary(const std::vector<std::vector<Summary>>& tiers, int leafBits,
                                                      std::size_t index, auto fits) {
    const int alignment = std::countr_zero(index);
    if (alignment >= leafBits) {
        for (int tier = std::min<int>((alignment - leafBits) / kTierBits, std::ssize(tiers) - 1); tier >= 0; --tier) {
            const int bits = leafBits + tier * kTierBits;
            if ((index >> bits) < tiers[tier].size() && fits(tiers[tier][index >> bits])) {
                return {&tiers[tier][index >> bits], std::size_t{1} << bits};
            }
        }
    }
    return {nullptr, 1};
}

LevelSummary stepOf(const PackedLog<Level>& levels, std::size_t index, TimeRange range) {
    const Nanos start = std::max(levels[index].time, range.from);
    const Nanos end = index + 1 < levels.size() ? std::min(levels[index + 1].time, range.to) : range.to;
    return {start, end, levels[index].value * static_cast<double>(end - start), levels[index].value};
}

} // namespace

void updateZoomIndex(Trace& trace) {
    if (!trace.zoom) {
        trace.zoom = std::make_shared<ZoomIndex>();
    }
    trace.zoom->update(trace);
}

void ZoomIndex::update(const Trace& trace) {
    threads_.resize(trace.threads.size());
    namesSeen_.resize(trace.names.size() + 1);
    groups_.resize(trace.groups.size());
    assignGauges(trace, gauges_.size());
    gauges_.resize(trace.gauges.size());
    for (std::size_t thread = 0; thread < threads_.size(); ++thread) {
        const auto& rows = trace.threads[thread].rows;
        threads_[thread].rows.resize(rows.size());
        for (std::size_t depth = 0; depth < rows.size(); ++depth) {
            updateRow(rows[depth], threads_[thread].rows[depth]);
        }
    }
    for (std::size_t gauge = 0; gauge < gauges_.size(); ++gauge) {
        updateGauge(trace.gauges[gauge], gauges_[gauge]);
    }
    updateMarks(trace);
}

void ZoomIndex::assignGauges(const Trace& trace, std::size_t first) {
    for (auto index = static_cast<int>(first); index < std::ssize(trace.gauges); ++index) {
        const Gauge& gauge = trace.gauges[index];
        const bool pooled = gauge.kind == GaugeKind::PoolQueue;
        if (gauge.kind == GaugeKind::Imported && static_cast<std::size_t>(gauge.subject) < groups_.size()) {
            groups_[gauge.subject].importedGauges.push_back(index);
        } else if (pooled || gauge.kind == GaugeKind::BatcherQueue) {
            if (const int group = findGroup(trace, pooled ? GroupKind::Pool : GroupKind::Batcher, gauge.subject);
                group >= 0) {
                groups_[group].queueGauge = index;
            }
        }
    }
}

[[gnu::flatten]] void ZoomIndex::updateRow(const Row& row, RowIndex& index) {
    constexpr std::size_t leaf = 1 << kSliceLeafBits;
    std::uint32_t activities = 0;
    std::uint32_t endings = 0;
    const auto note = [&](const Slice& slice) {
        activities |= 1U << static_cast<int>(slice.activity);
        endings |= 1U << static_cast<int>(slice.ending);
        if (!isWait(slice.activity)) {
            index.hueNames[slice.subject % kHueCount] = slice.subject;
            namesSeen_[std::min<std::size_t>(slice.subject, namesSeen_.size() - 1)] = 1;
        }
    };
    // The last slice may still change, so it is never summarised.
    for (; index.seen + leaf < row.size(); index.seen += leaf) {
        Mix mix{};
        Nanos start = kNever;
        Nanos end = 0;
        row.forEachFrom<leaf>(index.seen, [&](const Slice& slice) {
            start = std::min(start, slice.start);
            end = slice.end;
            addTo(mix, slice, slice.end - slice.start);
            note(slice);
        });
        appendLeaf(index.tiers, summaryOf(start, static_cast<float>(end - start), mix));
    }
    std::for_each(row.begin() + index.seen, row.end(), note);
    activities_ |= activities;
    endings_ |= endings;
}

void ZoomIndex::updateGauge(const Gauge& gauge, GaugeIndex& index) {
    constexpr std::size_t leaf = 1 << kLevelLeafBits;
    const auto& levels = gauge.levels;
    const auto note = [&](const Level& level) {
        index.peak = std::max(index.peak, level.value);
        index.floor = std::min(index.floor, level.value);
    };
    // A level's length is known once the next one is final, and the last may yet be replaced.
    for (; index.seen + leaf + 1 < levels.size(); index.seen += leaf) {
        Level last = levels[index.seen];
        LevelSummary summary{last.time, levels[index.seen + leaf].time, 0, last.value};
        levels.forEachFrom<leaf>(index.seen, [&](const Level& level) {
            summary.area += last.value * static_cast<double>(level.time - last.time);
            summary.peak = std::max(summary.peak, level.value);
            note(level);
            last = level;
        });
        summary.area += last.value * static_cast<double>(summary.end - last.time);
        appendLeaf(index.tiers, summary);
    }
    std::for_each(levels.begin() + index.seen, levels.end(), note);
}

void ZoomIndex::updateMarks(const Trace& trace) {
    for (; marksSeen_ < trace.marks.size(); ++marksSeen_) {
        const Mark& mark = trace.marks[marksSeen_];
        markKinds_ |= 1U << static_cast<int>(mark.kind);
        if (mark.kind != MarkKind::Polling && mark.thread < threads_.size()) {
            threads_[mark.thread].marks.push_back(marksSeen_);
            groups_[trace.threads[mark.thread].group].marks.push_back(marksSeen_);
        }
        if ((mark.kind == MarkKind::Rejected || mark.kind == MarkKind::Dropped) && mark.run < trace.runs.size()) {
            if (const int group = queueGroupOf(trace, trace.runs[mark.run]); group >= 0) {
                groups_[group].refusals.push_back(marksSeen_);
            }
        }
    }
}

std::size_t ZoomIndex::patches(const Trace& trace, Id thread, int depth, TimeRange range, Nanos grain,
                               std::vector<Patch>& patches) const {
    const Row& row = trace.threads[thread].rows[depth];
    const auto& tiers = threads_[thread].rows[depth].tiers;
    const auto fits = [&, limit = 2 * static_cast<float>(grain)](const SliceSummary& summary) {
        return summary.length < limit && summary.start + static_cast<Nanos>(summary.length) <= range.to;
    };
    patches.clear();
    Patch* open = nullptr;
    const auto gather = [&](Nanos start, Nanos end, std::size_t first, std::size_t count) -> Mix& {
        if (!open || start - open->start >= grain) {
            open = &patches.emplace_back();
            open->start = start;
            open->first = first;
        }
        open->end = end;
        open->count += count;
        return open->mix;
    };

    std::size_t read = 0;
    // From one nanosecond earlier, for the slices without length at the range's very start.
    for (std::size_t i = firstEndingAfter(row, range.from - 1); i < row.size(); ++read) {
        const auto [summary, count] = largestSummary(tiers, kSliceLeafBits, i, fits);
        if (summary) {
            addTo(gather(summary->start, summary->start + static_cast<Nanos>(summary->length), i, count), *summary);
        } else {
            const Slice& slice = row[i];
            const Nanos end = slice.end == kNever ? range.to : slice.end;
            if (slice.start > range.to) {
                break;
            }
            if (end - slice.start >= grain) {
                patches.push_back({slice.start, end, i, 1});
                open = nullptr;
            } else {
                addTo(gather(slice.start, end, i, 1), slice, end - slice.start);
            }
        }
        i += count;
    }
    return read;
}

std::vector<Plateau> ZoomIndex::plateaus(const Trace& trace, int gauge, TimeRange range, Nanos grain) const {
    const auto& levels = trace.gauges[gauge].levels;
    const auto fits = [&](const LevelSummary& summary) {
        return summary.end - summary.start < grain && summary.start >= range.from && summary.end <= range.to;
    };
    std::vector<LevelSummary> gathered;
    const auto gather = [&](const LevelSummary& next) {
        if (!gathered.empty() && gathered.back().end - gathered.back().start < grain && next.end - next.start < grain) {
            gathered.back() = joined(std::array{gathered.back(), next});
        } else if (next.end > next.start) {
            gathered.push_back(next);
        }
    };

    const auto earlier = [&](const Level& level) { return level.time <= range.from; };
    std::size_t i = std::partition_point(levels.begin(), levels.end(), earlier) - levels.begin();
    if (i == 0) {
        gather({range.from, levels.empty() ? range.to : std::min(levels[0].time, range.to)});
    } else {
        --i;
    }
    while (i < levels.size() && levels[i].time < range.to) {
        const auto [summary, count] = largestSummary(gauges_[gauge].tiers, kLevelLeafBits, i, fits);
        gather(summary ? *summary : stepOf(levels, i, range));
        i += count;
    }

    std::vector<Plateau> result;
    result.reserve(gathered.size());
    for (const LevelSummary& part : gathered) {
        result.push_back({part.start, part.end, part.area / static_cast<double>(part.end - part.start), part.peak});
    }
    return result;
}

std::vector<Occupancy> occupancy(const Trace& trace, std::span<const Id> threads, TimeRange range, int parts,
                                 int budget) {
    constexpr std::size_t fewestPatchesForAThread = 8;
    if (threads.empty() || range.length() <= 0 || parts <= 0) {
        return std::vector<Occupancy>(std::max(parts, 0));
    }
    const std::size_t sample = std::min(threads.size(), budget / fewestPatchesForAThread);
    const Nanos grain = std::max<Nanos>(1, range.length() / std::min<Nanos>(parts, budget / sample));
    const double weight = static_cast<double>(threads.size()) / static_cast<double>(sample);
    const double partsPerNano = parts / static_cast<double>(range.length());

    // Each patch adds a step up and a step down, shared between two neighbouring parts. Their running sum is the
    // answer.
    std::vector<std::array<double, 2>> steps(parts + 2);
    const auto addStep = [&](Nanos time, double working, double waiting) {
        const double position = static_cast<double>(std::clamp(time, range.from, range.to) - range.from) * partsPerNano;
        const auto part = static_cast<int>(position);
        const double late = position - part;
        steps[part][0] += working * (1 - late);
        steps[part][1] += waiting * (1 - late);
        steps[part + 1][0] += working * late;
        steps[part + 1][1] += waiting * late;
    };
    std::vector<Patch> patches;
    for (std::size_t i = 0; i < sample; ++i) {
        const Id thread = threads[i * threads.size() / sample];
        if (trace.threads[thread].rows.empty()) {
            continue;
        }
        trace.zoom->patches(trace, thread, 0, range, grain, patches);
        for (const Patch& patch : patches) {
            const double length = std::max<Nanos>(1, patch.end - patch.start);
            double waiting = patch.mix[kHueCount] / length;
            double working = std::accumulate(patch.mix.begin(), patch.mix.end() - 1, 0.0F) / length;
            if (patch.count == 1) {
                waiting = isWait(trace.threads[thread].rows[0][patch.first].activity) ? 1 : 0;
                working = 1 - waiting;
            }
            addStep(patch.start, working * weight, waiting * weight);
            addStep(patch.end, -working * weight, -waiting * weight);
        }
    }

    std::vector<Occupancy> result;
    std::array<double, 2> sum{};
    for (int part = 0; part < parts; ++part) {
        sum = {sum[0] + steps[part][0], sum[1] + steps[part][1]};
        result.push_back({static_cast<float>(std::max(sum[0], 0.0)), static_cast<float>(std::max(sum[1], 0.0))});
    }
    return result;
}

} // namespace poolscope
