// What is drawn over the lanes: outlines of the selected request and of the chain that decided it, and arrows.
#include "ui/timeline/layout/canvas.h"
#include "ui/timeline/scene/curve.h"

namespace poolscope::ui {
namespace {

/// Beyond these, outlines and arrows would cost more than the rest of the frame and hide it.
constexpr std::size_t kMostOutlines = 500;
constexpr std::size_t kMostPlainArrows = 40;
constexpr std::size_t kMostFlows = 60;
constexpr double kLeastWidthForArrows = 60;

/// Empty if none of it is in view.
QRectF rectIn(const Canvas& canvas, const RowPlace& place, TimeRange during) {
    during.to = std::min(during.to, canvas.horizon);
    if (during.from > canvas.shown.to || during.to < canvas.shown.from) {
        return {};
    }
    const double left = std::min(canvas.xOf(during.from), canvas.axis.right - 2);
    return {QPointF(left, place.top), QPointF(std::max(canvas.xOf(during.to) - 1, left + 2), place.bottom)};
}

bool shows(const RowPlace& place, Id thread, int depth, Nanos time) {
    return place.thread == thread && place.depth == depth && time >= place.during.from && time <= place.during.to;
}

/// Among dimmed slices the request's own stand out, also when they are too short to have a bar of their own.
void outlineRuns(Canvas& canvas) {
    const Trace& trace = canvas.trace;
    const auto& runs = canvas.spotlight.runs;
    for (std::size_t i = 0; i < std::min(runs.size(), kMostOutlines); ++i) {
        const Id id = runDrawnFor(trace, runs[i].run);
        const SliceRef first = id == kNoId ? SliceRef{} : slicesOf(trace, id).first;
        for (const RowPlace& place : canvas.places) {
            if (!first || place.inRequest || !shows(place, first.thread, first.depth, 0)) {
                continue;
            }
            const Run& run = trace.runs[id];
            const QRectF rect = rectIn(canvas, place, {run.started, run.ended});
            if (rect.width() >= 5) {
                canvas.outline(rect, canvas.theme.text, 1);
            } else if (!rect.isEmpty() &&
                       canvas.beginTrack(place.top, place.bottom, {Target::Kind::Slice, first.thread, first.depth})) {
                canvas.addBar({.left = static_cast<float>(rect.left()),
                               .right = static_cast<float>(rect.right()),
                               .fill = canvas.palette.look(trace, run.task, Form::Running, false).bar.fill,
                               .index = static_cast<std::uint32_t>(first.index)});
            }
        }
    }
}

void outlineChain(Canvas& canvas) {
    const auto& chain = canvas.spotlight.chain;
    const auto over = [&](const ChainLink& link) { return link.during.to < canvas.shown.from; };
    std::size_t drawn = 0;
    for (auto link = std::partition_point(chain.begin(), chain.end(), over);
         link != chain.end() && link->during.from <= canvas.shown.to && drawn < kMostOutlines; ++link) {
        if (link->during.length() < canvas.nanosIn(3)) {
            continue;
        }
        for (const RowPlace& place : canvas.places) {
            const bool here = link->slice ? shows(place, link->slice.thread, link->slice.depth, link->during.from) &&
                                                link->during.to <= place.during.to
                                          : link->run != kNoId && place.run == link->run;
            if (const QRectF rect = place.inRequest && here ? rectIn(canvas, place, link->during) : QRectF();
                !rect.isEmpty()) {
                const double inset = link->slice ? 0 : queuedInset(rect.height());
                canvas.outline(rect.adjusted(0, inset, 0, -inset), canvas.theme.text, link->slice ? 2 : 1);
                ++drawn;
            }
        }
    }
}

/// The request's own thread is taken where the request is shown, and any other in its own lane.
const RowPlace* placeOf(const Canvas& canvas, Spotlight::Point point) {
    const Id request = canvas.spotlight.request;
    const bool own = request != kNoId && point.thread == canvas.trace.requests[request].thread;
    const RowPlace* found = nullptr;
    for (const RowPlace& place : canvas.places) {
        if (point.thread != kNoId && shows(place, point.thread, point.depth, point.time) &&
            (!found || (place.inRequest == own && found->inRequest != own))) {
            found = &place;
        }
    }
    return found;
}

void addArrowHead(Canvas& canvas, QPointF tip, QPointF direction, QRgb colour) {
    const QPointF across(-direction.y(), direction.x());
    QPainterPath head;
    head.addPolygon(QList{tip, tip - direction * 7 + across * 3.2, tip - direction * 7 - across * 3.2});
    canvas.scene.strokes.push_back({head, colour, 0});
}

/// An arrow runs from a corner of one bar to a corner of another, which keeps its head between the rows' labels. A
/// wake-up swings out to the right. A submit arrives from the left; if it was made before the view begins, it comes in
/// from there.
bool addArrow(Canvas& canvas, const Spotlight::Arrow& arrow, bool strong) {
    const RowPlace* from = placeOf(canvas, arrow.from);
    const RowPlace* to = placeOf(canvas, arrow.to);
    if (!from || !to || from == to || !canvas.isVisible(arrow.to.time) || arrow.from.time > canvas.shown.to) {
        return false;
    }
    // In a future's own lane, its hatched bar already leads from the submit to the start.
    if (!arrow.wakes && from->inRequest && from->run == kNoId && to->run == arrow.run &&
        arrow.to.time - arrow.from.time > canvas.nanosIn(kLeastWidthForArrows)) {
        return false;
    }
    QColor colour = canvas.theme.text;
    colour.setAlphaF(strong ? 0.95F : 0.4F);
    const bool down = to->top > from->top;
    const double sign = down ? 1 : -1;
    // Between neighbours, a wake-up needs the bar's own height to be more than a head.
    const bool fromFarEdge = arrow.wakes && std::abs(to->top - from->top) < 1.5 * canvas.plan.rowHeight;
    const QPointF start(canvas.xOf(arrow.from.time), down != fromFarEdge ? from->bottom : from->top);
    const QPointF tip(canvas.xOf(arrow.to.time), (down ? to->top : to->bottom) + (arrow.wakes ? 0 : 1.5 * sign));
    const double rise = std::abs(tip.y() - start.y());
    const double swing = std::clamp(rise / 8, 12.0, 30.0);
    const QPointF direction = arrow.wakes ? QPointF(-0.45, 0.89 * sign) : QPointF(0.92, 0.39 * sign);
    const double x = arrow.wakes ? std::min(tip.x() + swing, canvas.arrangement.area.right() - 1)
                                 : std::max(std::min(start.x(), tip.x() - swing), canvas.axis.left - 10);
    // How far back from the tip it already has its last direction.
    const double run = std::max(6.0, std::min(rise / 2 / std::abs(direction.y()), (tip.x() - x) / direction.x()));
    const Curve curve{start, QPointF(x, start.y() + sign * rise / 4), tip - direction * run, tip - direction * 6};
    canvas.scene.strokes.push_back({pathBehind(curve, canvas.scene.labels), colour.rgba(), 1});
    addArrowHead(canvas, tip, direction, colour.rgba());
    return true;
}

void addRequestArrows(Canvas& canvas) {
    const Spotlight& spotlight = canvas.spotlight;
    if (spotlight.request == kNoId ||
        latencyOf(canvas.trace, spotlight.request) < canvas.nanosIn(kLeastWidthForArrows)) {
        return;
    }
    std::size_t plain = 0;
    std::size_t strong = 0;
    for (const Spotlight::Arrow& arrow : spotlight.arrows) {
        const bool chosen = arrow.run == spotlight.run;
        if (chosen || (arrow.decided && spotlight.hasAlternatives() && (arrow.wakes || canvas.allArrows) &&
                       strong < kMostPlainArrows)) {
            strong += addArrow(canvas, arrow, true) ? 1 : 0;
        } else if (canvas.allArrows && plain < kMostPlainArrows) {
            plain += addArrow(canvas, arrow, false) ? 1 : 0;
        }
    }
}

/// All flows in view if they are few, and otherwise those that leave the picked slice.
void addFlows(Canvas& canvas) {
    const Trace& trace = canvas.trace;
    const auto flowsFrom = [&](TimeRange range) {
        const auto first = std::ranges::lower_bound(trace.flows, range.from, {}, &Flow::fromTime);
        return std::pair{first, std::max(first, std::ranges::upper_bound(trace.flows, range.to, {}, &Flow::fromTime))};
    };
    const auto pointAt = [&](Id thread, Nanos time) {
        return Spotlight::Point{thread, deepestSliceAt(trace, thread, time).depth, time};
    };
    const SliceRef picked = canvas.viewport.picked;
    const TimeRange pickedRange =
        picked ? TimeRange{sliceOf(trace, picked).start, sliceOf(trace, picked).end} : TimeRange{0, -1};
    const auto touches = [&](Id thread, Nanos time) {
        return thread == picked.thread && time >= pickedRange.from && time <= pickedRange.to;
    };
    const auto [first, last] = flowsFrom(canvas.shown);
    const bool few = static_cast<std::size_t>(last - first) <= kMostFlows;
    // Flows into the picked slice set out before it, so the search starts a little earlier.
    const auto [near, nearEnd] = flowsFrom(pickedRange);
    const auto begin = few ? first : near - std::min<std::ptrdiff_t>(near - trace.flows.begin(), 2000);
    const auto end = few ? last : nearEnd - near > 2000 ? near + 2000 : nearEnd;
    std::size_t drawn = 0;
    for (auto flow = begin; flow < end && drawn < kMostFlows; ++flow) {
        const bool strong = touches(flow->fromThread, flow->fromTime) || touches(flow->toThread, flow->toTime);
        if (few || strong) {
            const Spotlight::Arrow arrow{pointAt(flow->fromThread, flow->fromTime),
                                         pointAt(flow->toThread, flow->toTime)};
            drawn += addArrow(canvas, arrow, strong) ? 1 : 0;
        }
    }
}

void outlinePicked(Canvas& canvas) {
    const SliceRef picked = canvas.viewport.picked;
    const Slice& slice = sliceOf(canvas.trace, picked);
    for (const RowPlace& place : canvas.places) {
        if (shows(place, picked.thread, picked.depth, slice.start) && slice.end <= place.during.to) {
            if (const QRectF rect = rectIn(canvas, place, {slice.start, slice.end}); !rect.isEmpty()) {
                canvas.outline(rect, canvas.theme.accent, 2);
            }
        }
    }
}

} // namespace

void layOutSelection(Canvas& canvas) {
    if (canvas.dims) {
        outlineRuns(canvas);
    }
    if (canvas.spotlight.hasAlternatives() && canvas.arrangement.limits.revealed == kNever) {
        outlineChain(canvas);
    }
    if (canvas.viewport.picked) {
        outlinePicked(canvas);
    }
    addRequestArrows(canvas);
    addFlows(canvas);
}

} // namespace poolscope::ui
