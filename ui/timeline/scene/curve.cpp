#include "ui/timeline/scene/curve.h"

#include "ui/timeline/scene/scene.h"

namespace poolscope::ui {
namespace {

constexpr double kClearanceOfText = 1.5;

/// De Casteljau's steps with a parameter each. With all three alike, it is the curve's point there.
QPointF blossom(const Curve& curve, double a, double b, double c) {
    const auto between = [](QPointF from, QPointF to, double t) { return from + (to - from) * t; };
    const QPointF middle = between(curve[1], curve[2], a);
    return between(between(between(curve[0], curve[1], a), middle, b),
                   between(middle, between(curve[2], curve[3], a), b), c);
}

Curve partOf(const Curve& curve, double from, double to) {
    return {blossom(curve, from, from, from), blossom(curve, from, from, to), blossom(curve, from, to, to),
            blossom(curve, to, to, to)};
}

QRectF hullOf(const Curve& curve) {
    const auto [left, right] = std::minmax({curve[0].x(), curve[1].x(), curve[2].x(), curve[3].x()});
    const auto [top, bottom] = std::minmax({curve[0].y(), curve[1].y(), curve[2].y(), curve[3].y()});
    return QRectF(QPointF(left, top), QPointF(right, bottom))
        .adjusted(-kClearanceOfText, -0.01, kClearanceOfText, 0.01);
}

/// Halves the stretch until each piece is clear of the boxes, or hidden by one. Boxes that it misses move to the back.
void findClear(const Curve& curve, double from, double to, std::span<QRectF> boxes,
               std::vector<std::pair<double, double>>& clear) {
    const QRectF hull = hullOf(partOf(curve, from, to));
    boxes = {boxes.begin(),
             std::ranges::partition(boxes, [&](const QRectF& box) { return box.intersects(hull); }).begin()};
    if (boxes.empty()) {
        if (clear.empty() || clear.back().second != from) {
            clear.emplace_back(from, to);
        }
        clear.back().second = to;
    } else if (hull.width() + hull.height() > 2 * kClearanceOfText + 1.5 && !boxes.front().contains(hull)) {
        findClear(curve, from, (from + to) / 2, boxes, clear);
        findClear(curve, (from + to) / 2, to, boxes, clear);
    }
}

} // namespace

QPainterPath pathBehind(const Curve& curve, std::span<const Label> labels) {
    const QRectF hull = hullOf(curve);
    std::vector<QRectF> boxes;
    for (const Label& label : labels) {
        if (label.left < hull.right() && label.left + label.text->width > hull.left()) {
            boxes.push_back(label.bounds());
        }
    }
    std::vector<std::pair<double, double>> clear;
    findClear(curve, 0, 1, boxes, clear);
    QPainterPath path;
    for (const auto& [from, to] : clear) {
        const Curve part = partOf(curve, from, to);
        path.moveTo(part[0]);
        path.cubicTo(part[1], part[2], part[3]);
    }
    return path;
}

} // namespace poolscope::ui
