#include "ui/editor/graph_picture.h"

#include <QLineF>
#include <QPolygonF>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace poolscope::ui {
namespace {

constexpr double kArrowLength = 9;
constexpr double kClearance = 13;

void curveTo(QPainterPath& path, QPointF to) {
    const QPointF from = path.currentPosition();
    const double run = to.x() - from.x();
    const double pull = run > 0 ? run / 2 : std::min(120.0, 40 - run / 3);
    // A curve back along one row would run through its own nodes.
    const QPointF sag(0, run < 0 && std::abs(to.y() - from.y()) < kNodeSize.height() ? 90 : 0);
    path.cubicTo(from + QPointF(pull, 0) + sag, to - QPointF(pull, 0) + sag, to);
}

/// Close to where curveTo() passes `x`.
double heightOfCurve(QPointF from, QPointF to, double x) {
    const double share = std::clamp((x - from.x()) / std::max(1.0, to.x() - from.x()), 0.0, 1.0);
    return from.y() + (to.y() - from.y()) * share * share * (3 - 2 * share);
}

double distanceToLine(QPointF point, QPointF from, QPointF to) {
    const QPointF along = to - from;
    const double share = QPointF::dotProduct(point - from, along) / std::max(1e-9, QPointF::dotProduct(along, along));
    return QLineF(point, from + along * std::clamp(share, 0.0, 1.0)).length();
}

} // namespace

QPainterPath edgeCurve(QPointF from, QPointF to) {
    QPainterPath path(from);
    curveTo(path, to);
    return path;
}

GraphPicture::GraphPicture(GraphModel model)
    : model_(std::move(model)), critical_(model_.nodes.size()), leftToRight_(model_.nodes.size()),
      edges_(model_.edges.size()) {
    std::vector<int> criticalParent(model_.nodes.size(), kNone);
    int previous = kNone;
    for (const int node : model_.figures.criticalPath) {
        critical_[node] = true;
        criticalParent[node] = std::exchange(previous, node);
    }
    std::iota(leftToRight_.begin(), leftToRight_.end(), 0);
    std::ranges::sort(leftToRight_, {}, [&](int node) { return model_.nodes[node].at.x; });
    // Looking for nodes in the way takes nodes × edges at worst, and helps nobody to read a graph that large.
    const bool aroundNodes = model_.nodes.size() * model_.edges.size() <= 4'000'000;
    for (int edge = 0; edge < std::ssize(edges_); ++edge) {
        edges_[edge].critical = criticalParent[model_.edges[edge].to] == model_.edges[edge].from;
        route(edge, aroundNodes);
    }
}

QRectF GraphPicture::box(int node) const {
    return {toPoint(model_.nodes[node].at) - QPointF(kNodeSize.width(), kNodeSize.height()) / 2, kNodeSize};
}

QPointF GraphPicture::inPort(int node) const {
    return {box(node).left(), model_.nodes[node].at.y};
}

QPointF GraphPicture::outPort(int node) const {
    return {box(node).right(), model_.nodes[node].at.y};
}

void GraphPicture::route(int edge, bool aroundNodes) {
    EdgeShape& shape = edges_[edge];
    shape.tip = inPort(model_.edges[edge].to);
    const QPointF end = shape.tip - QPointF(kArrowLength, 0);
    shape.path = QPainterPath(outPort(model_.edges[edge].from));
    const auto leftOf = [&](int node) { return box(node).left(); };
    auto node = aroundNodes ? std::ranges::upper_bound(leftToRight_, shape.path.currentPosition().x(), {}, leftOf)
                            : leftToRight_.end();
    for (; node != leftToRight_.end() && box(*node).right() < end.x(); ++node) {
        const QRectF inWay = box(*node).adjusted(0, -kClearance, 0, kClearance);
        const QPointF from = shape.path.currentPosition();
        const double entering = heightOfCurve(from, end, inWay.left());
        const double leaving = heightOfCurve(from, end, inWay.right());
        if (inWay.left() > from.x() && std::max(entering, leaving) > inWay.top() + 4 &&
            std::min(entering, leaving) < inWay.bottom() - 4) {
            const double y = (entering + leaving) / 2 < inWay.center().y() ? inWay.top() : inWay.bottom();
            curveTo(shape.path, {inWay.left(), y});
            shape.path.lineTo(inWay.right(), y);
        }
    }
    curveTo(shape.path, end);
    shape.middle =
        shape.path.elementCount() == 4 ? (shape.path.elementAt(0) + end) / 2 : shape.path.pointAtPercent(0.5);
    shape.bounds = shape.path.boundingRect().adjusted(-24, -10, 24, 10);
}

void GraphPicture::moveNodes(const std::map<int, GraphPoint>& places) {
    for (const auto& [node, at] : places) {
        model_.nodes[node].at = at;
    }
    std::ranges::sort(leftToRight_, {}, [&](int node) { return model_.nodes[node].at.x; });
    for (int edge = 0; edge < std::ssize(edges_); ++edge) {
        if (places.contains(model_.edges[edge].from) || places.contains(model_.edges[edge].to)) {
            route(edge, places.size() < 50);
        }
    }
}

QRectF GraphPicture::bounds() const {
    QRectF all;
    for (int node = 0; node < std::ssize(model_.nodes); ++node) {
        all |= box(node);
    }
    for (const EdgeShape& edge : edges_) {
        all |= edge.bounds.adjusted(20, 0, -20, 0);
    }
    return all;
}

int GraphPicture::nodeAt(QPointF point, double reach) const {
    // The last is painted on top.
    for (int node = static_cast<int>(model_.nodes.size()) - 1; node >= 0; --node) {
        if (box(node).adjusted(-reach, 0, reach, 0).contains(point)) {
            return node;
        }
    }
    return kNone;
}

int GraphPicture::edgeAt(QPointF point, double reach) const {
    int nearest = kNone;
    for (int edge = 0; edge < std::ssize(edges_); ++edge) {
        const EdgeShape& shape = edges_[edge];
        const QPolygonF outline = shape.bounds.contains(point) ? shape.path.toSubpathPolygons().value(0) : QPolygonF();
        for (qsizetype index = 1; index < outline.size(); ++index) {
            if (const double distance = distanceToLine(point, outline[index - 1], outline[index]); distance < reach) {
                reach = distance;
                nearest = edge;
            }
        }
    }
    return nearest;
}

int GraphPicture::neighbour(int node, QPointF direction) const {
    int nearest = kNone;
    double least = 0;
    for (int other = 0; other < std::ssize(model_.nodes); ++other) {
        const QPointF offset = box(other).center() - box(node).center();
        const double ahead = QPointF::dotProduct(offset, direction);
        const double cost = ahead + 2 * (offset - direction * ahead).manhattanLength();
        if (ahead > 1 && (nearest == kNone || cost < least)) {
            nearest = other;
            least = cost;
        }
    }
    return nearest;
}

} // namespace poolscope::ui
