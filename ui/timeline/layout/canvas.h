// What the parts of the layout share while they make one frame. Nothing outside this folder uses it.
#pragma once

#include "ui/timeline/layout/timeline_layout.h"

namespace poolscope::ui {

constexpr double kOverviewHeight = 32;
constexpr double kRulerHeight = 24;
constexpr double kLegendLineHeight = 20;
constexpr double kTextPadding = 5;
/// Text needs a bar at least this tall.
constexpr double kLeastLabelledHeight = 12;

/// Time in a queue is a slimmer bar than work.
inline double queuedInset(double rowHeight) {
    return std::max(0.0, std::floor((rowHeight - 14) / 2));
}

/// Where some of a thread's row, or a run's time in a queue, was drawn.
struct RowPlace {
    Id thread = kNoId;
    int depth = 0;
    TimeRange during{0, kNever};
    double top = 0;
    double bottom = 0;
    bool inRequest = false;
    Id run = kNoId; ///< The run whose lane it is, on the lane's first row.
};

struct Canvas {
    Canvas(TimelineLayout& layout, const Viewport& view, Scene& target);

    const Recording& recording;
    const Trace& trace;
    const Arrangement& arrangement;
    const Viewport& viewport;
    const Frame& frame;
    const LanePlan& plan;
    const Spotlight& spotlight;
    const std::vector<LegendEntry>& legend;
    Palette& palette;
    const Theme& theme;
    Typesetter& typesetter;
    Overview& overview;
    std::vector<Patch>& patches;
    Scene& scene;

    const TimeAxis axis;
    /// Nothing later is drawn.
    const Nanos horizon;
    /// The part of the viewport that has anything in it. Its length may be negative.
    const TimeRange shown;
    /// Whether what is not the selected request's is dimmed.
    const bool dims;
    const bool allArrows;

    /// Shapes are cut to these, and text that would cross them is left out.
    double clipTop = 0;
    double clipBottom = 0;
    std::vector<double> gridLines;
    std::vector<RowPlace> places;
    /// The centres of the symbols in the row being laid out, which labels keep clear of.
    std::vector<double> obstacles;

    /// Limited to the plot.
    double xOf(Nanos time) const {
        return axis.left +
               static_cast<double>(std::clamp(time, axis.range.from, axis.range.to) - axis.range.from) * scale_;
    }
    Nanos nanosIn(double units) const { return std::max<Nanos>(1, std::llround(units * axis.nanosPerUnit())); }
    bool isVisible(Nanos time) const { return time >= shown.from && time <= shown.to; }
    bool isUncut(double top, double bottom) const { return top >= clipTop - 0.01 && bottom <= clipBottom + 0.01; }

    void block(double left, double top, double right, double bottom, const QColor& fill);
    /// Bars that follow go into it. False if it is out of sight.
    bool beginTrack(double top, double bottom, Target target = {}, bool plainBehind = false);
    void addBar(const Bar& bar) {
        scene.bars.push_back(bar);
        ++scene.tracks.back().count;
    }
    /// A rounded bar in a track of its own.
    void loneBar(const QRectF& rect, Bar bar, Target target = {});
    void outline(const QRectF& rect, const QColor& colour, double width);
    void addSpot(std::vector<Spot>& spots, const QRectF& rect, Target target) const;

    /// Shortened to end before `right`. Returns where it ends.
    double label(double left, double right, double middle, const QString& string, Face face, const QColor& colour,
                 QRgb plate = 0);
    void addLabel(double left, double middle, const Text& text, QRgb colour, QRgb plate = 0);
    const Text& nameText(int name);
    /// The widest stretch between `left` and `right` that no obstacle touches.
    std::pair<double, double> freeStretch(double left, double right) const;
    /// Left out if the legend has muted it, or if it would touch an obstacle. It then becomes one. False if left out.
    bool symbol(double x, double middle, Glyph glyph, Target target);

private:
    double scale_;
    std::vector<const Text*>& nameTexts_;
};

// The parts, each in a file of its own.

void layOutOverview(Canvas& canvas);
/// Also finds the grid lines.
void layOutRuler(Canvas& canvas);
/// The line at which a run got stuck, or its trace was cut.
void layOutEnd(Canvas& canvas, double bottom);
void layOutLane(Canvas& canvas, std::size_t index, double top);
void layOutRow(Canvas& canvas, const RowPlace& place);
void layOutMarks(Canvas& canvas, std::span<const Id> marks, TimeRange during, double middle);
/// `index` is into Trace::gauges.
void layOutGauge(Canvas& canvas, int index, double top, double bottom);
/// How many of the threads work and wait. Returns the mean over what is shown.
Occupancy layOutOccupancy(Canvas& canvas, std::span<const Id> threads, double top, double bottom);
void layOutSectionHeader(Canvas& canvas, const Section& section, double top, double bottom);
/// Outlines and arrows, over all lanes.
void layOutSelection(Canvas& canvas);

/// Positions are from the top left of the legend. It leaves out the symbols if they would give away the outcome.
std::vector<LegendEntry> arrangeLegend(const Recording& recording, const Spotlight& spotlight, Typesetter& typesetter,
                                       double width, int lines, bool outcomeHidden);
void layOutLegend(Canvas& canvas, const TimelineChoices& choices, QPointF origin);

} // namespace poolscope::ui
