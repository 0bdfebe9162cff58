// A trace's events as they were read, sorted by thread and kind but not yet by time.
#pragma once

#include "engine/tracefile/trace_file.h"

#include <map>

namespace poolscope::tracefile {

/// How a process or thread is known, named and ordered.
struct Label {
    std::string id;
    std::string name;
    double sortIndex = 0;
};

struct CollectedProcess {
    Label label;
    std::string remark; ///< Its process_labels.
};

/// A B or an E event.
struct Edge {
    Nanos time = 0;
    std::uint32_t name = 0;
    bool begins = false;
};

/// A thread, or the async events of one category in one process.
struct Lane {
    Label label;
    std::uint32_t process = 0;
    Id owner = 0; ///< The lane that it stands with: itself, or the thread of its first async event.
    bool async = false;
    bool used = false; ///< By a mark or a flow.
    std::vector<Slice> slices;
    std::vector<Edge> edges;
};

struct AsyncEdge {
    Edge edge;
    std::uint64_t key = 0; ///< A hash of all that ties the events of one operation together.
    Id lane = 0;
};

struct FlowPoint {
    /// In the order in which they are taken at one instant.
    enum class Role : std::uint8_t { Start, Step, End, EndAtNextSlice, EndOfMany };

    Nanos time = 0;
    std::uint64_t key = 0;
    Id lane = 0;
    Role role = Role::Start;
};

/// Times count from the first event's, and so may be negative. Marks name lanes as their threads, and gauges name
/// processes as their groups.
struct Collected {
    std::vector<std::string> names;
    std::vector<CollectedProcess> processes;
    std::vector<Lane> lanes;
    std::vector<AsyncEdge> asyncEdges;
    std::vector<FlowPoint> flowPoints;
    Log<Mark> marks;
    std::vector<Gauge> gauges;
    std::vector<Log<Level>> levels; ///< Of each gauge, in the order of the file.
    std::int64_t events = 0;
    /// What a `ts` of 0 comes to, if it is within reach.
    std::optional<Nanos> zero;
    std::map<std::string_view, std::int64_t> passedOver;
};

/// The first of the names, which events without one have.
constexpr std::uint32_t kUnnamed = 0;

/// Turns each lane's edges, and the async edges, into slices of the lanes.
void pairEdges(Collected& collected);

/// Nests a lane's slices into rows in which none overlap, and returns how many lay too deep for that.
std::int64_t nestIntoRows(std::vector<Slice> slices, std::vector<Row>& rows, BlockMemory& memory);

/// Fills in the file's trace, its facts and what was passed over.
void assemble(Collected collected, TraceFile& file);

} // namespace poolscope::tracefile
