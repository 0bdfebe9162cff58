// Everything that happened in a run or in an imported trace, arranged for drawing and for queries.
// A trace belongs to one thread while it grows. It only ever gains entries and completes open ones.
#pragma once

#include "engine/trace/columns.h"
#include "engine/trace/packed_log.h"

#include <memory>
#include <string>
#include <vector>

namespace poolscope {

/// The slices of one thread at one depth of calls, in order of time. They never overlap, and may have no length.
using Row = PackedLog<Slice>;

struct TraceThread {
    std::string name;
    int group = 0;
    Nanos started = 0;
    Nanos ended = kNever; ///< When a pool's thread retired.
    std::vector<Row> rows;
};

struct ThreadGroup {
    GroupKind kind = GroupKind::Process;
    int subject = -1; ///< Which pool, batcher or load entry.
    std::string name;
    std::vector<Id> threads;
};

/// It is 0 before its first level. Times rise strictly: of several changes at one instant the last is kept.
struct Gauge {
    GaugeKind kind = GaugeKind::Imported;
    int subject = -1; ///< Which pool, resource or batcher; for an imported gauge, the group.
    std::string name;
    PackedLog<Level> levels;
};

/// An arrow of an imported trace. Those of a run follow from its runs and slices.
struct Flow {
    Nanos fromTime = 0;
    Nanos toTime = 0;
    Id fromThread = kNoId;
    Id toThread = kNoId;
};

class ZoomIndex;

struct Trace {
    /// What slices are called. For a scenario these are its tasks and nodes, with the same indices.
    std::vector<std::string> names;
    std::vector<ThreadGroup> groups; ///< For a scenario: its pools, batchers and load entries, in that order.
    std::vector<TraceThread> threads;
    std::vector<Gauge> gauges;
    PackedTable<Run> runs;
    /// For each run, the next one made for the same request, or kNoId. The list begins at Request::run.
    Log<Id> nextInRequest;
    /// For each run, whether a get reached its future, even if it did not have to block.
    Log<bool> waitedFor;
    PackedTable<Request> requests;
    Log<Mark> marks; ///< In order of time.
    Log<Flow> flows; ///< In order of `fromTime`.
    /// How far the trace reaches. It begins at 0, and whatever is open is drawn up to here.
    Nanos end = 0;
    /// The trace reached its cap at `end`, and the run went on.
    bool cut = false;
    std::shared_ptr<ZoomIndex> zoom;
    BlockMemory blocks; ///< Of its runs, requests, slices and levels.

    Nanos endOf(const Slice& slice) const { return slice.end == kNever ? end : slice.end; }

    const Gauge* findGauge(GaugeKind kind, int subject) const {
        for (const Gauge& gauge : gauges) {
            if (gauge.kind == kind && gauge.subject == subject) {
                return &gauge;
            }
        }
        return nullptr;
    }
};

/// Brings `trace.zoom` up to date, in time proportional to what was added. Whoever grows a trace calls this before
/// it is drawn.
void updateZoomIndex(Trace& trace);

} // namespace poolscope
