// One lane: its name in the gutter, and what it holds.
#include "ui/timeline/layout/canvas.h"
#include "ui/timeline/layout/words.h"

namespace poolscope::ui {
namespace {

/// Calls `visit(row, top, bottom)` with the place of the bars in each of a lane's rows that is in sight.
void forEachRow(Canvas& canvas, const Lane& lane, double top, auto visit) {
    const double pitch = canvas.plan.rowHeight;
    const double gap = pitch >= 22 ? 2 : 1;
    const int first = std::max(0, static_cast<int>((canvas.clipTop - top) / pitch));
    for (int row = first; row < lane.rows && top + row * pitch < canvas.clipBottom; ++row) {
        canvas.obstacles.clear();
        visit(row, top + row * pitch + (row == 0 ? gap : 0),
              top + (row + 1) * pitch - (row + 1 == lane.rows ? gap : 1));
    }
}

void layOutName(Canvas& canvas, const Lane& lane, double top) {
    const double start = canvas.arrangement.area.left() + (canvas.arrangement.interactive ? 27 : 20);
    const double left = start + std::min(lane.indent, 3) * 8;
    const double height = lane.kind == Lane::Kind::Gauge ? lane.height : canvas.plan.rowHeight;
    // The name of a tall lane stays in sight for as long as the lane does.
    const double middle = std::clamp(canvas.clipTop, top, top + lane.height - height) + height / 2;
    const bool more = lane.kind == Lane::Kind::MoreRuns || lane.kind == Lane::Kind::MoreThreads;
    const bool link = lane.kind == Lane::Kind::MoreRuns && canvas.arrangement.interactive;
    const bool picked = lane.kind == Lane::Kind::Run && lane.id == canvas.spotlight.run;
    const QColor& colour = link ? canvas.theme.accent : more ? canvas.theme.muted : canvas.theme.text;
    QString name = canvas.plan.nameOf(canvas.recording, lane);
    if (lane.pinned && lane.kind == Lane::Kind::Gauge) {
        name = canvas.plan.sections[lane.section].title.section(' ', 1) + ' ' + name;
    }
    canvas.label(left, canvas.axis.left - kGlyphRadius - 2, middle, name, picked ? Face::Bold : Face::Body, colour);
    if (lane.pinned && canvas.arrangement.interactive && canvas.isUncut(middle - 6, middle + 6)) {
        canvas.scene.symbols.push_back({{start - 11, middle}, Glyph::Pin, canvas.theme.accent.rgb(), false});
    }
}

/// A pool's thread has a faint band while it lives, which shows where it is idle.
void layOutLifetime(Canvas& canvas, Id id, double top, double bottom) {
    const TraceThread& thread = canvas.trace.threads[id];
    if (canvas.trace.groups[thread.group].kind != GroupKind::Pool || canvas.shown.length() < 0) {
        return;
    }
    const double left = canvas.xOf(std::min(thread.started, canvas.shown.to));
    const double right = canvas.xOf(std::min(thread.ended, canvas.shown.to));
    canvas.block(left, top, right, bottom, canvas.theme.pale(canvas.theme.line, 0.45));
    const Target target{Target::Kind::Lifetime, id};
    const double middle = (top + bottom) / 2;
    if (canvas.isVisible(thread.started) && left > canvas.axis.left + 2 * kGlyphRadius) {
        canvas.symbol(left - kGlyphRadius - 1, middle, Glyph::Started, target);
    }
    if (canvas.isVisible(thread.ended)) {
        canvas.symbol(right + kGlyphRadius + 1, middle, Glyph::Retired, target);
    }
}

void layOutThread(Canvas& canvas, const Lane& lane, double top) {
    const bool inRequest = lane.kind == Lane::Kind::RequestThread;
    TimeRange during;
    if (inRequest) {
        const Request& request = canvas.trace.requests[canvas.spotlight.request];
        during = {request.started, request.ended};
    }
    forEachRow(canvas, lane, top, [&](int depth, double rowTop, double rowBottom) {
        if (depth == 0) {
            layOutLifetime(canvas, lane.id, rowTop, rowBottom);
            layOutMarks(canvas, canvas.trace.zoom->marksOfThread(lane.id), during, (rowTop + rowBottom) / 2);
        }
        layOutRow(canvas, {lane.id, depth, during, rowTop, rowBottom, inRequest});
    });
}

/// An asynctool node that never started was never queued itself, but a visit to it may have been.
Id queuedFor(const Trace& trace, Id id) {
    const Run& run = trace.runs[id];
    if (run.kind != RunKind::Node || run.submitted != kNever || run.started != kNever) {
        return id;
    }
    for (Id next = id; next != kNoId; next = trace.nextInRequest[next]) {
        const Run& other = trace.runs[next];
        if (other.kind == RunKind::Visit && other.parent == run.parent && other.task == run.task) {
            return next;
        }
    }
    return id;
}

void layOutQueued(Canvas& canvas, Id id, double top, double bottom) {
    const Run& run = canvas.trace.runs[id];
    const Nanos left = std::min({run.started, run.ended, canvas.horizon});
    if (run.submitted >= left || run.submitted > canvas.shown.to || left < canvas.shown.from) {
        return;
    }
    const Look& look = canvas.palette.look(canvas.trace, -1, Form::Queued, false);
    const double inset = queuedInset(bottom - top);
    const QRectF rect(QPointF(canvas.xOf(run.submitted), top + inset), QPointF(canvas.xOf(left), bottom - inset));
    if (!canvas.beginTrack(rect.top(), rect.bottom(), {Target::Kind::Run, id})) {
        return;
    }
    Bar bar = look.bar;
    bar.right = static_cast<float>(rect.left());
    const auto extendTo = [&](double x, Pattern pattern) {
        bar.left = std::exchange(bar.right, static_cast<float>(x));
        bar.pattern = pattern;
        canvas.addBar(bar);
    };
    const QString length = left == kLongestTime ? Words::tr("forever") : durationText(left - run.submitted);
    const QString whole = run.kind == RunKind::Item ? Words::tr("waits for a batch · %1") : Words::tr("queued %1");
    for (const QString& candidate : {whole.arg(length), length}) {
        const Text& text = canvas.typesetter.text(candidate, Face::Small);
        if (text.width + 22 <= rect.width() && !look.muted) {
            // The hatching gives way to the text.
            extendTo(rect.left() + 7, look.bar.pattern);
            extendTo(rect.left() + 13 + text.width, Pattern::None);
            canvas.addLabel(rect.left() + 10, rect.center().y(), text, look.text);
            break;
        }
    }
    extendTo(rect.right(), look.bar.pattern);
}

/// Says beside a run what its bar is too short to hold, or why it has none.
void layOutRunNote(Canvas& canvas, Id id, double middle, bool labelled) {
    const Run& run = canvas.trace.runs[id];
    if (!canvas.isVisible(run.ended) || canvas.palette.look(canvas.trace, run.task, Form::Running, false).muted) {
        return;
    }
    const double x = canvas.xOf(run.ended);
    QStringList parts;
    const double left = x + kGlyphRadius + 4;
    if (run.started != kNever && !labelled) {
        const QString time = durationText(run.ended - run.started);
        const QString whole = Words::tr("%1 on %2").arg(time, threadName(canvas.trace, run.thread));
        // The arrow of the last wake-up passes at the request's end.
        const Nanos end = run.request == kNoId ? kNever : canvas.trace.requests[run.request].ended;
        const bool meetsArrow = end > run.ended && canvas.isVisible(end) &&
                                left + canvas.typesetter.text(whole, Face::Small).width > canvas.xOf(end);
        parts << (meetsArrow ? time : whole);
    }
    if (run.placement == Placement::CallerRan) {
        parts << Words::tr("run by its caller");
    }
    if (const auto glyph = glyphOf(run.outcome)) {
        parts << outcomeText(run.outcome);
        if (run.started == kNever) {
            canvas.symbol(x, middle, *glyph, {Target::Kind::Run, id});
        }
    }
    const Text& text = canvas.typesetter.text(parts.join(" · "), Face::Small);
    if (!parts.isEmpty() && left + text.width <= canvas.arrangement.area.right() - 2) {
        // Its plate hides the grid, but would be a hole in a measured range.
        canvas.addLabel(left, middle, text, canvas.theme.muted.rgb(),
                        canvas.viewport.measured.length() > 0 ? 0 : canvas.scene.background);
    }
}

void layOutRun(Canvas& canvas, const Lane& lane, double top) {
    const Run& run = canvas.trace.runs[lane.id];
    const Id drawn = runDrawnFor(canvas.trace, lane.id);
    const SliceRef first = drawn == kNoId ? SliceRef{} : slicesOf(canvas.trace, drawn).first;
    const TimeRange during{run.started, run.ended};
    forEachRow(canvas, lane, top, [&](int row, double rowTop, double rowBottom) {
        const double middle = (rowTop + rowBottom) / 2;
        if (row == 0) {
            layOutQueued(canvas, queuedFor(canvas.trace, lane.id), rowTop, rowBottom);
        }
        if (row == 0 && first && run.ended > run.started) {
            // Those at its very ends may be the neighbours'.
            layOutMarks(canvas, canvas.trace.zoom->marksOfThread(first.thread), {during.from + 1, during.to - 1},
                        middle);
        }
        const std::size_t labels = canvas.scene.labels.size();
        layOutRow(canvas,
                  {first.thread, first.depth + row, during, rowTop, rowBottom, true, row == 0 ? lane.id : kNoId});
        if (row == 0) {
            const bool timed = std::any_of(canvas.scene.labels.begin() + labels, canvas.scene.labels.end(),
                                           [](const Label& label) { return label.text->string.contains(u'·'); });
            layOutRunNote(canvas, lane.id, middle, timed);
        }
    });
}

void layOutGaugeLane(Canvas& canvas, const Lane& lane, double top) {
    const Section& section = canvas.plan.sections[lane.section];
    if (section.kind == Section::Kind::Group &&
        canvas.trace.zoom->queueGauge(section.subject) == static_cast<int>(lane.id)) {
        layOutMarks(canvas, canvas.trace.zoom->marksOfQueue(section.subject), {}, top + kGlyphRadius + 1);
    }
    layOutGauge(canvas, lane.id, top + 2, top + lane.height - 3);
}

} // namespace

void layOutLane(Canvas& canvas, std::size_t index, double top) {
    const Lane& lane = canvas.plan.lanes[index];
    const QRectF& area = canvas.arrangement.area;
    const double bottom = top + lane.height;
    canvas.addSpot(canvas.scene.regions, QRectF(area.left(), top, area.width(), lane.height),
                   {Target::Kind::Lane, static_cast<Id>(index)});
    canvas.obstacles.clear();
    if (lane.kind == Lane::Kind::Header) {
        layOutSectionHeader(canvas, canvas.plan.sections[lane.section], top, bottom);
        return;
    }
    layOutName(canvas, lane, top);
    if (canvas.arrangement.blank) {
        canvas.block(canvas.axis.left, bottom - 1, canvas.axis.right, bottom, canvas.theme.border);
        return;
    }
    switch (lane.kind) {
    case Lane::Kind::Thread:
    case Lane::Kind::RequestThread: layOutThread(canvas, lane, top); break;
    case Lane::Kind::Run: layOutRun(canvas, lane, top); break;
    case Lane::Kind::Gauge: layOutGaugeLane(canvas, lane, top); break;
    case Lane::Kind::MoreThreads:
        layOutOccupancy(canvas, canvas.plan.sections[lane.section].leftOut, top + 2, bottom - 1);
        break;
    default: break;
    }
}

} // namespace poolscope::ui
