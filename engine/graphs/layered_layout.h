// Places the nodes of a graph in columns, so that every edge points to the right and few edges cross.
#pragma once

#include <vector>

namespace poolscope {

struct GraphPoint {
    double x = 0;
    double y = 0;

    bool operator==(const GraphPoint&) const = default;
};

/// From the centre of one node to the next.
constexpr double kColumnPitch = 180;
constexpr double kRowPitch = 80;

/// `parents` has those of each node, and no cycle. The least x and y are 0. Takes O((nodes + edges) log nodes).
std::vector<GraphPoint> layeredLayout(const std::vector<std::vector<int>>& parents);

} // namespace poolscope
