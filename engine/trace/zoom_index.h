// Summaries of a trace's rows and gauges, so that the work of drawing follows the pixels and not the trace.
// A summary covers a fixed number of records, whatever their times: bursts cost nothing extra, and appending never
// changes an earlier summary. They take 4 bytes a slice and 1.3 bytes a level.
#pragma once

#include "engine/trace/lookup.h"

#include <span>

namespace poolscope {

/// A blend tells this many names apart. Those that are equal modulo this count share a hue.
constexpr int kHueCount = 8;

/// Time by what it was spent on: work for each name modulo kHueCount, and then waiting.
using Mix = std::array<float, kHueCount + 1>;

/// Either one slice, or neighbouring slices that are too short to tell apart.
struct Patch {
    Nanos start = 0;
    Nanos end = 0;
    std::size_t first = 0; ///< Index into the row.
    std::size_t count = 0;
    Mix mix{}; ///< In nanoseconds. Only filled in for slices shorter than the grain.
};

/// A stretch of a gauge.
struct Plateau {
    Nanos start = 0;
    Nanos end = 0;
    double mean = 0;
    double peak = 0;
};

class ZoomIndex {
public:
    void update(const Trace& trace);

    /// Replaces `patches` by what a row holds in `range`, in order. Slices shorter than `grain` are gathered into
    /// patches at most three times that long, and each one at least twice as long is a patch of its own. An open slice
    /// lasts to the range's end. Returns how many records it read.
    std::size_t patches(const Trace& trace, Id thread, int depth, TimeRange range, Nanos grain,
                        std::vector<Patch>& patches) const;

    /// For each hue, a name in that row which has it.
    const std::array<std::uint32_t, kHueCount>& hueNames(Id thread, int depth) const {
        return threads_[thread].rows[depth].hueNames;
    }

    /// A gauge over exactly `range`, with changes that are closer than `grain` gathered.
    std::vector<Plateau> plateaus(const Trace& trace, int gauge, TimeRange range, Nanos grain) const;

    /// The highest and the lowest level that a gauge ever had, counting the 0 before its first.
    double peak(int gauge) const { return gauges_[gauge].peak; }
    double floor(int gauge) const { return gauges_[gauge].floor; }

    /// Indices into Trace::marks, in order, without the Polling marks. A group has the marks of its threads, and
    /// a queue those of the runs that it refused or dropped.
    std::span<const Id> marksOfThread(Id thread) const { return threads_[thread].marks; }
    std::span<const Id> marksOfGroup(int group) const { return groups_[group].marks; }
    std::span<const Id> marksOfQueue(int group) const { return groups_[group].refusals; }

    /// Indices into Trace::gauges: of a pool's or batcher's queue, or -1, and of an imported process's counters.
    int queueGauge(int group) const { return groups_[group].queueGauge; }
    std::span<const int> importedGauges(int group) const { return groups_[group].importedGauges; }

    /// Whether it occurs anywhere in the trace.
    bool hasName(int name) const { return namesSeen_[name] != 0; }
    bool has(Activity activity) const { return activities_ >> static_cast<int>(activity) & 1; }
    bool has(Ending ending) const { return endings_ >> static_cast<int>(ending) & 1; }
    bool has(MarkKind kind) const { return markKinds_ >> static_cast<int>(kind) & 1; }

    struct SliceSummary {
        Nanos start = 0;
        float length = 0;
        std::array<std::uint8_t, kHueCount + 1> shares{}; ///< Of the length, in 255ths.
    };

    struct LevelSummary {
        Nanos start = 0;
        Nanos end = 0;
        double area = 0;
        double peak = 0;
    };

private:
    struct RowIndex {
        std::vector<std::vector<SliceSummary>> tiers;
        std::array<std::uint32_t, kHueCount> hueNames{};
        std::size_t seen = 0;
    };
    struct ThreadIndex {
        std::vector<RowIndex> rows;
        std::vector<Id> marks;
    };
    struct GaugeIndex {
        std::vector<std::vector<LevelSummary>> tiers;
        double peak = 0;
        double floor = 0;
        std::size_t seen = 0;
    };
    struct GroupIndex {
        std::vector<Id> marks;
        std::vector<Id> refusals;
        int queueGauge = -1;
        std::vector<int> importedGauges;
    };

    void updateRow(const Row& row, RowIndex& index);
    void assignGauges(const Trace& trace, std::size_t first);
    void updateMarks(const Trace& trace);
    static void updateGauge(const Gauge& gauge, GaugeIndex& index);

    std::vector<ThreadIndex> threads_;
    std::vector<GaugeIndex> gauges_;
    std::vector<GroupIndex> groups_;
    std::vector<std::uint8_t> namesSeen_;
    std::size_t marksSeen_ = 0;
    std::uint32_t activities_ = 0;
    std::uint32_t endings_ = 0;
    std::uint32_t markKinds_ = 0;
};

/// How many threads work and how many wait, on average, in one part of a range.
struct Occupancy {
    float working = 0;
    float waiting = 0;
};

/// Splits `range` into `parts`. It reads about `budget` records: it blurs short slices more the more threads there
/// are, and estimates from a sample of them beyond some thousands.
std::vector<Occupancy> occupancy(const Trace& trace, std::span<const Id> threads, TimeRange range, int parts,
                                 int budget);

} // namespace poolscope
