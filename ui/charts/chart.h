// A chart as plain data. Only chart_view.cpp knows how it is drawn.
#pragma once

#include "engine/answers/metrics.h"

#include <QCoreApplication>
#include <QPointF>
#include <QStringList>

#include <optional>
#include <vector>

namespace poolscope::ui {

/// Gives the code that builds charts its `tr`.
struct ChartWords {
    Q_DECLARE_TR_FUNCTIONS(Chart)
};

struct ChartAxis {
    enum class Unit : std::uint8_t { Number, Count, Milliseconds, PerSecond, Share };

    Unit unit = Unit::Number;
    QString label;
    QStringList categories; ///< If there are any, they stand at 0, 1, 2…
    /// Without one, it fits the data. Points outside it are not clipped in SVG, so there must be none.
    std::optional<std::pair<double, double>> range;
    bool logarithmic = false; ///< It needs a `range` above 0.

    /// With three significant figures, or for a tick with as many as `step` needs.
    QString format(double value, double step = 0) const;
};

ChartAxis::Unit unitOf(Metric metric);
/// "p95 latency".
QString titleOf(Metric metric);

struct ChartPoint {
    double x = 0;
    double y = 0; ///< NaN leaves a gap.
    double low = 0;
    double high = 0; ///< Above `low`, the two make a band. In a heat map, `high` is the cell's value.
    int id = -1;     ///< What clicking it picks.
};

struct Series {
    enum class Style : std::uint8_t { Line, Dots, Steps, Bars, Crosses, Cells };

    QString name;
    Style style = Style::Line;
    int colour = 0; ///< Index among the theme's task colours, or -1 for its alarm.
    std::vector<ChartPoint> points;
};

struct Guide {
    Qt::Orientation orientation = Qt::Vertical;
    double at = 0;
    QString label;
    bool strong = false;
};

struct Chart {
    QString title;
    ChartAxis x;
    ChartAxis y;
    std::vector<Series> series;
    std::vector<Guide> guides;
    ChartAxis cells;       ///< What a heat map's values are.
    bool overTime = false; ///< `x` is the run's time, which the user may zoom.
};

} // namespace poolscope::ui
