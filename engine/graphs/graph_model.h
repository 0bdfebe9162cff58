// One graph of a scenario as an editor shows it: nodes with places, and edges as they are written.
#pragma once

#include "engine/graphs/layered_layout.h"
#include "engine/graphs/work_span.h"
#include "engine/scenario/scenario_view.h"

#include <map>
#include <optional>

namespace poolscope {

enum class EdgeKind : std::uint8_t { Needs, Any };

struct GraphEdge {
    int from = kNone;
    int to = kNone;
    EdgeKind kind = EdgeKind::Needs;
};

struct GraphNode {
    std::string name;
    int task = kNone;
    GraphPoint at;       ///< Of its centre.
    bool placed = false; ///< `at` is in the file, and not from the layout.
    int stepCount = 0;
    /// Io or Cpu, if the node is that one step. `time` is then the step's value as it is written.
    std::optional<Verb> verb;
    std::string time;
};

/// The `at` of a node's map, if it has one.
std::optional<GraphPoint> writtenPlace(const Element& node);

struct GraphModel {
    std::string name; ///< Empty if the scenario has no graph.
    std::vector<GraphNode> nodes;
    std::vector<GraphEdge> edges;
    WorkSpan figures;
    std::map<std::string, int, std::less<>> nodeByName;

    /// The view and the scenario are of the same text and variant.
    static GraphModel of(const ScenarioView& view, const Scenario& scenario, int graph);

    Path nodesPath() const { return {"graphs", name, "nodes"}; }
    Path pathOf(int node) const { return nodesPath() / nodes[node].name; }
    /// An index, or kNone.
    int findNode(std::string_view nodeName) const;
    int findEdge(int from, int to) const;
    std::vector<std::vector<int>> parents() const;

    /// Why there can be no such edge, or nothing if there can.
    std::string whyNotConnect(int from, int to) const;
    /// The free place nearest to `wanted`, at it or below.
    GraphPoint freePlaceNear(GraphPoint wanted) const;
};

} // namespace poolscope
