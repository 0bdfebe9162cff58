#pragma once

#include <QPainterPath>

#include <array>
#include <span>

namespace poolscope::ui {

struct Label;

/// A cubic Bézier curve's start, two control points and end.
using Curve = std::array<QPointF, 4>;

/// The curve, with a gap wherever it would run through one of the labels.
QPainterPath pathBehind(const Curve& curve, std::span<const Label> labels);

} // namespace poolscope::ui
