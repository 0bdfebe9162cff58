// Where everything of a graph lies, in the units of its `at`. The screen, exports, hit tests and tests all use this.
#pragma once

#include "engine/graphs/graph_model.h"

#include <QPainterPath>

#include <map>

namespace poolscope::ui {

constexpr QSizeF kNodeSize{132, 50};

struct EdgeShape {
    QPainterPath path; ///< Up to the base of its arrowhead.
    QRectF bounds;
    QPointF tip;
    QPointF middle;
    bool critical = false;

    /// Where it says its kind.
    QRectF label() const { return {middle - QPointF(23, 9), QSizeF(46, 18)}; }
};

class GraphPicture {
public:
    explicit GraphPicture(GraphModel model = {});

    const GraphModel& model() const { return model_; }
    QRectF box(int node) const;
    QPointF inPort(int node) const;
    QPointF outPort(int node) const;
    bool isCritical(int node) const { return critical_[node]; }
    const std::vector<EdgeShape>& edges() const { return edges_; }
    QRectF bounds() const;

    /// Each gives an index or kNone. `reach` is how far off a point may be.
    int nodeAt(QPointF point, double reach = 0) const;
    int edgeAt(QPointF point, double reach) const;
    /// The nearest node that lies that way from `node`.
    int neighbour(int node, QPointF direction) const;

    /// For a drag. Only the edges of these nodes are routed again.
    void moveNodes(const std::map<int, GraphPoint>& places);

private:
    void route(int edge, bool aroundNodes);

    GraphModel model_;
    std::vector<bool> critical_;
    std::vector<int> leftToRight_;
    std::vector<EdgeShape> edges_;
};

/// A curve that leaves `from` to the right and reaches `to` from the left.
QPainterPath edgeCurve(QPointF from, QPointF to);

inline QPointF toPoint(GraphPoint at) {
    return {at.x, at.y};
}

} // namespace poolscope::ui
