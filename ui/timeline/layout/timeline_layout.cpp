#include "ui/timeline/layout/timeline_layout.h"

#include "ui/theme/text.h"
#include "ui/timeline/layout/canvas.h"
#include "ui/timeline/layout/words.h"

namespace poolscope::ui {
namespace {

constexpr double kRightMargin = 16;
constexpr double kLegendPadding = 6;
constexpr std::size_t kMostTextsKept = 8'000;

/// Lays out those of the lanes from `first` to `last` that are in sight when the plan's top is at `origin`.
void layOutLanesBetween(Canvas& canvas, std::size_t first, std::size_t last, double origin) {
    const auto& lanes = canvas.plan.lanes;
    const auto above = [&](const Lane& lane) { return origin + lane.top + lane.height <= canvas.clipTop; };
    first = std::partition_point(lanes.begin() + first, lanes.begin() + last, above) - lanes.begin();
    for (std::size_t i = first; i < last && origin + lanes[i].top < canvas.clipBottom; ++i) {
        layOutLane(canvas, i, origin + lanes[i].top);
    }
}

void layOutBackdrop(Canvas& canvas, double bottom) {
    const TimeRange measured = canvas.viewport.measured;
    if (measured.length() > 0) {
        canvas.block(canvas.xOf(measured.from), canvas.frame.lanesTop, canvas.xOf(measured.to), bottom,
                     canvas.theme.accentSoft);
    }
    for (const double x : canvas.gridLines) {
        canvas.block(x, canvas.frame.lanesTop, x + 1, bottom,
                     canvas.arrangement.blank ? canvas.theme.border : canvas.theme.line);
    }
}

} // namespace

TimelineLayout::TimelineLayout(const Recording& recording, const Theme& theme, std::shared_ptr<Typesetter> typesetter)
    : recording_(&recording), typesetter_(std::move(typesetter)), palette_(theme, {}) {}

void TimelineLayout::setTheme(const Theme& theme) {
    palette_ = Palette(theme, choices_.muted);
}

void TimelineLayout::setChoices(const TimelineChoices& choices) {
    choices_ = choices;
    palette_ = Palette(palette_.theme, choices_.muted);
}

void TimelineLayout::select(Id request, Id run, bool allArrows) {
    spotlight_ = Spotlight(*recording_, request, run);
    allArrows_ = allArrows;
}

void TimelineLayout::limitMemory() {
    if (typesetter_->size() > kMostTextsKept) {
        typesetter_ = std::make_shared<Typesetter>();
        nameTexts_.clear();
    }
}

void TimelineLayout::arrange(const Arrangement& arrangement) {
    arrangement_ = arrangement;
    const QRectF& area = arrangement.area;
    const bool hasIndex = recording_->trace.zoom != nullptr;
    plan_ = hasIndex ? LanePlan(*recording_, spotlight_, choices_, arrangement.limits) : LanePlan();
    frame_.plotLeft = area.left() + (arrangement.gutter > 0 ? arrangement.gutter : gutterWidth());
    frame_.plotRight = std::max(frame_.plotLeft + 1, area.right() - kRightMargin);
    frame_.rulerTop = area.top() + (arrangement.overview ? kOverviewHeight : 0);
    frame_.lanesTop = frame_.rulerTop + (arrangement.ruler ? kRulerHeight : 0);

    legend_.clear();
    if (hasIndex && arrangement.legendLines > 0) {
        legend_ = arrangeLegend(*recording_, spotlight_, *typesetter_, area.width() - 28, arrangement.legendLines,
                                arrangement.limits.revealed != kNever);
    }
    const double legendHeight = legend_.empty() ? 0 : legend_.back().rect.bottom() + 2 * kLegendPadding;
    frame_.lanesBottom = std::max(frame_.lanesTop, area.bottom() - legendHeight);
    const double rowHeight = arrangement.rowHeight > 0 ? arrangement.rowHeight : fittingRowHeight();
    plan_.place(recording_->trace, rowHeight, frame_.lanesBottom - frame_.lanesTop);
}

void TimelineLayout::arrangeToFit(Arrangement arrangement) {
    const auto fits = [&] {
        arrange(arrangement);
        return scrollRange() <= 0;
    };
    LaneLimits& limits = arrangement.limits;
    limits.threads =
        std::min(limits.threads, static_cast<std::size_t>(arrangement.area.height() / arrangement.leastRowHeight));
    while (!fits()) {
        if (limits.threads > 6 || (limits.threads > 1 && limits.futures <= 3)) {
            limits.threads -= 1 + limits.threads / 60;
        } else if (limits.futures > 1) {
            --limits.futures;
        } else if (arrangement.legendLines > 0) {
            --arrangement.legendLines;
        } else if (!std::exchange(arrangement.overview, false)) {
            return;
        }
    }
}

double TimelineLayout::gutterWidth() {
    // Only the name with the most bytes is measured, and not the selection's, so that selecting moves nothing.
    const Trace& trace = recording_->trace;
    const std::string gaugeName = Words::tr("computing").toStdString();
    std::string_view longest = gaugeName;
    const auto offer = [&](const std::string& name) { longest = name.size() > longest.size() ? name : longest; };
    for (const TraceThread& thread : trace.threads) {
        offer(thread.name);
    }
    for (std::size_t i = 0; i < trace.names.size() && recording_->scenario; ++i) {
        offer(trace.names[i]);
    }
    for (std::size_t i = 0; i < trace.gauges.size() && !recording_->scenario; ++i) {
        offer(trace.gauges[i].name);
    }
    const double width = arrangement_.area.width();
    const double needed = typesetter_->text(qs(longest), Face::Body).width + (arrangement_.interactive ? 54 : 40);
    return std::round(std::min({std::max(needed, std::min(112.0, width / 7)), width / 4, 240.0}));
}

double TimelineLayout::fittingRowHeight() {
    const double room = frame_.lanesBottom - frame_.lanesTop;
    int height = static_cast<int>(arrangement_.mostRowHeight);
    for (; height > arrangement_.leastRowHeight; --height) {
        if (static_cast<double>(plan_.lanes.size()) * arrangement_.leastRowHeight <= room) {
            plan_.place(recording_->trace, height, room);
            if (plan_.height <= room) {
                break;
            }
        }
    }
    return height;
}

double TimelineLayout::neededHeight() const {
    return arrangement_.area.height() - (frame_.lanesBottom - frame_.lanesTop) + plan_.height;
}

void TimelineLayout::layOut(const Viewport& viewport, Scene& scene) {
    scene.typesetter = typesetter_;
    scene.background = palette_.theme.surface.rgb();
    Canvas canvas(*this, viewport, scene);
    if (arrangement_.overview && recording_->trace.zoom) {
        layOutOverview(canvas);
    }
    layOutRuler(canvas);
    const double bottom = std::min(frame_.lanesBottom, frame_.lanesTop + plan_.height - viewport.scroll);
    layOutBackdrop(canvas, bottom);
    const double legendTop = (arrangement_.interactive ? frame_.lanesBottom : bottom) + kLegendPadding;
    layOutLegend(canvas, choices_, {arrangement_.area.left() + 14, legendTop});

    const double fixedBottom = frame_.lanesTop + plan_.fixedHeight;
    canvas.clipTop = frame_.lanesTop;
    canvas.clipBottom = fixedBottom;
    layOutLanesBetween(canvas, 0, plan_.fixedLanes, frame_.lanesTop);
    if (viewport.scroll > 0) {
        canvas.block(arrangement_.area.left(), fixedBottom - 1, arrangement_.area.right(), fixedBottom,
                     palette_.theme.border);
    }
    canvas.clipTop = fixedBottom;
    canvas.clipBottom = frame_.lanesBottom;
    layOutLanesBetween(canvas, plan_.fixedLanes, plan_.lanes.size(), frame_.lanesTop - viewport.scroll);

    canvas.clipTop = frame_.lanesTop;
    if (!arrangement_.blank) {
        layOutSelection(canvas);
        layOutEnd(canvas, bottom);
    }
}

TimeRange wholeRun(const Recording& recording) {
    const Nanos end = recording.trace.end;
    if (recording.report.outcome == RunOutcome::Stuck) {
        return {0, end > 0 ? end + end / 2 : 100 * kMillisecond};
    }
    return {0, end > 0 ? end : kMillisecond};
}

TimeRange rangeOfRequest(const Recording& recording, Id request) {
    const Request& record = recording.trace.requests[request];
    const Nanos latency = latencyOf(recording.trace, request);
    if (record.ended == kNever && recording.report.outcome == RunOutcome::Stuck) {
        return {record.started,
                record.started + latency + (latency > 0 ? latency / 2 : wholeRun(recording).length() / 20)};
    }
    return {record.started, record.started + latency};
}

TimeRange withMargins(TimeRange range) {
    const Nanos margin = range.length() > 0 ? std::max<Nanos>(range.length() / 25, 50) : kMillisecond;
    return {std::max<Nanos>(0, range.from - margin), range.to + margin};
}

TimeRange typicalRange(const Recording& recording, Id request) {
    // Up to this many bars in a row can all be read.
    constexpr std::size_t fewSlices = 60;
    const Trace& trace = recording.trace;
    const TimeRange whole = withMargins(wholeRun(recording));
    std::size_t longestRow = 0;
    for (const TraceThread& thread : trace.threads) {
        for (const Row& row : thread.rows) {
            longestRow = std::max(longestRow, row.size());
        }
    }
    if (request >= trace.requests.size()) {
        return whole;
    }
    const TimeRange range = rangeOfRequest(recording, request);
    const Nanos fractionStillShort = longestRow <= fewSlices ? 12 : 2;
    if (range.length() * fractionStillShort >= trace.end || (range.length() == 0 && longestRow <= fewSlices)) {
        return whole;
    }
    // A request that is only a bar or two says little without its neighbours.
    const Id second = trace.requests[request].run == kNoId ? kNoId : trace.nextInRequest[trace.requests[request].run];
    const bool simple = second == kNoId || trace.nextInRequest[second] == kNoId;
    const Nanos tenSlices = trace.end / static_cast<Nanos>(longestRow + 1) * 10;
    const Nanos wanted = range.length() == 0 ? tenSlices : simple ? std::min(tenSlices, 3 * range.length()) : 0;
    const Nanos extra = std::max<Nanos>(0, wanted - range.length()) / 2;
    return withMargins({std::max<Nanos>(0, range.from - extra), range.to + extra});
}

} // namespace poolscope::ui
