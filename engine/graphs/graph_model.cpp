#include "engine/graphs/graph_model.h"

#include "engine/scenario/digraph.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"
#include "engine/scenario/yaml_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace poolscope {
namespace {

GraphNode describeNode(const Scenario& scenario, const Node& node, const Element& written) {
    const Task& task = scenario.tasks[node.task];
    GraphNode result{.name = task.name, .task = node.task, .stepCount = static_cast<int>(task.steps.size())};
    const std::optional<GraphPoint> at = writtenPlace(written);
    result.at = at.value_or(GraphPoint());
    result.placed = at.has_value();
    if (task.steps.size() == 1 && (task.steps[0].verb == Verb::Io || task.steps[0].verb == Verb::Cpu)) {
        result.verb = task.steps[0].verb;
        result.time = yamlFlow(*written.findKeyword("do")->items[0]->findKeyword(keyOf(*result.verb).name));
    }
    return result;
}

/// Nodes without a place take theirs from the layout, below those that have one.
void placeTheRest(GraphModel& model) {
    std::optional<GraphPoint> corner;
    for (const GraphNode& node : model.nodes) {
        if (node.placed) {
            corner = {std::min(corner.value_or(node.at).x, node.at.x), std::max(corner.value_or(node.at).y, node.at.y)};
        }
    }
    if (std::ranges::all_of(model.nodes, &GraphNode::placed)) {
        return;
    }
    const GraphPoint offset = corner ? GraphPoint{corner->x, corner->y + kRowPitch} : GraphPoint();
    const std::vector<GraphPoint> layout = layeredLayout(model.parents());
    for (std::size_t index = 0; index < layout.size(); ++index) {
        if (!model.nodes[index].placed) {
            model.nodes[index].at = {layout[index].x + offset.x, layout[index].y + offset.y};
        }
    }
}

} // namespace

std::optional<GraphPoint> writtenPlace(const Element& node) {
    const ElementPtr at = node.findKeyword("at");
    if (!at || at->items.size() != 2) {
        return std::nullopt;
    }
    // Far beyond any real picture, and well within what a painter can take.
    constexpr double farthest = 1e7;
    const auto coordinate = [&](int index) {
        return std::clamp(parseNumber(at->items[index]->text), -farthest, farthest);
    };
    return GraphPoint{coordinate(0), coordinate(1)};
}

GraphModel GraphModel::of(const ScenarioView& view, const Scenario& scenario, int graph) {
    const std::vector<Node>& nodes = scenario.graphs[graph].nodes;
    GraphModel model{.name = scenario.graphs[graph].name, .figures = workAndSpan(scenario, graph)};
    const ElementPtr written = view.find(model.nodesPath());
    for (int index = 0; index < std::ssize(nodes); ++index) {
        const Element& entry = *written->entries[index].value;
        model.nodes.push_back(describeNode(scenario, nodes[index], entry));
        model.nodeByName.emplace(model.nodes.back().name, index);
        // The scenario counts an only parent as needed, however it is written.
        const ElementPtr needs = entry.findKeyword("needs");
        const bool writtenAsAny = !needs || needs->isBlank() || (needs->isList() && needs->items.empty());
        for (const int parent : nodes[index].needs) {
            model.edges.push_back({parent, index, writtenAsAny ? EdgeKind::Any : EdgeKind::Needs});
        }
        for (const int parent : nodes[index].any) {
            model.edges.push_back({parent, index, EdgeKind::Any});
        }
    }
    placeTheRest(model);
    return model;
}

int GraphModel::findNode(std::string_view nodeName) const {
    const auto found = nodeByName.find(nodeName);
    return found == nodeByName.end() ? kNone : found->second;
}

int GraphModel::findEdge(int from, int to) const {
    const auto found =
        std::ranges::find_if(edges, [&](const GraphEdge& edge) { return edge.from == from && edge.to == to; });
    return found == edges.end() ? kNone : static_cast<int>(found - edges.begin());
}

std::vector<std::vector<int>> GraphModel::parents() const {
    std::vector<std::vector<int>> result(nodes.size());
    for (const GraphEdge& edge : edges) {
        result[edge.to].push_back(edge.from);
    }
    return result;
}

std::string GraphModel::whyNotConnect(int from, int to) const {
    if (from == to) {
        return "A node cannot wait for itself.";
    }
    if (findEdge(from, to) != kNone) {
        return fmt::format("{} already waits for {}.", inQuotes(nodes[to].name), inQuotes(nodes[from].name));
    }
    const std::vector<int> towardsFrom = waysFrom(parents(), from);
    if (towardsFrom[to] == kNone) {
        return {};
    }
    std::vector<int> cycle{to};
    while (cycle.back() != from) {
        cycle.push_back(towardsFrom[cycle.back()]);
    }
    return "That would close a cycle: " + describeCycle(cycle, [&](int node) { return nodes[node].name; }) + ".";
}

GraphPoint GraphModel::freePlaceNear(GraphPoint wanted) const {
    std::vector<double> column;
    for (const GraphNode& node : nodes) {
        if (std::abs(node.at.x - wanted.x) < kColumnPitch * 0.75) {
            column.push_back(node.at.y);
        }
    }
    std::ranges::sort(column);
    for (const double y : column) {
        while (std::abs(y - wanted.y) < kRowPitch * 0.75) {
            wanted.y += kRowPitch;
        }
    }
    return wanted;
}

} // namespace poolscope
