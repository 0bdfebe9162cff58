// The legend explains only what the trace holds, and each of its entries is a filter.
#include "ui/timeline/layout/canvas.h"
#include "ui/timeline/layout/words.h"

namespace poolscope::ui {
namespace {

constexpr double kSwatchWidth = 22;
constexpr double kChipWidth = 12;
constexpr double kEntryGap = 16;
constexpr double kLongestLegendLabel = 180;

using EntryKind = LegendEntry::Kind;

std::vector<LegendEntry> formEntries(const Recording& recording) {
    const Trace& trace = recording.trace;
    const ZoomIndex& zoom = *trace.zoom;
    std::vector<LegendEntry> entries;
    const auto add = [&](Form form, const QString& label, bool present) {
        if (present) {
            entries.push_back({EntryKind::Form, static_cast<int>(form), label, muteKey(form)});
        }
    };
    bool waits = false;
    for (int activity = 0; activity <= static_cast<int>(Activity::PoolEnd); ++activity) {
        waits = waits ||
                (formOf(static_cast<Activity>(activity)) == Form::Waiting && zoom.has(static_cast<Activity>(activity)));
    }
    bool queues = false;
    for (int i = 0; i < std::ssize(trace.gauges); ++i) {
        const GaugeKind kind = trace.gauges[i].kind;
        queues = queues || ((kind == GaugeKind::PoolQueue || kind == GaugeKind::BatcherQueue) && zoom.peak(i) > 0);
    }
    add(Form::Running, zoom.has(Activity::Cpu) ? Words::tr("I/O") : Words::tr("running (I/O)"),
        zoom.has(Activity::Io) || zoom.has(Activity::PerItem));
    add(Form::Computing, Words::tr("computing"), zoom.has(Activity::Cpu));
    add(Form::Calling, Words::tr("calling"), zoom.has(Activity::Calling));
    add(Form::Queued, Words::tr("queued"), queues);
    add(Form::Waiting, Words::tr("waiting"), waits);
    add(Form::Polling, Words::tr("polling"), zoom.has(Activity::Poll));
    add(Form::Permit, Words::tr("waiting for a permit"), zoom.has(Activity::Permit));
    add(Form::Backoff, Words::tr("backing off"), zoom.has(Activity::Backoff));
    return entries;
}

void addGlyphEntries(const Recording& recording, std::vector<LegendEntry>& entries) {
    const Trace& trace = recording.trace;
    const ZoomIndex& zoom = *trace.zoom;
    const auto add = [&](Glyph glyph, const QString& label, bool present) {
        if (present) {
            entries.push_back({EntryKind::Glyph, static_cast<int>(glyph), label, muteKey(glyph)});
        }
    };
    const auto anyPoolThread = [&](auto test) {
        return std::ranges::any_of(trace.threads, [&](const TraceThread& thread) {
            return trace.groups[thread.group].kind == GroupKind::Pool && test(thread);
        });
    };
    const bool failures =
        std::ranges::any_of(recording.report.tasks, [](const TaskReport& task) { return task.failed > 0; });
    add(Glyph::Failed, Words::tr("failed"), zoom.has(Ending::Failed) || failures);
    add(Glyph::TimedOut, Words::tr("timed out"), zoom.has(Ending::TimedOut) || zoom.has(MarkKind::TimedOut));
    add(Glyph::Cancelled, Words::tr("cancelled"), zoom.has(Ending::Interrupted) || zoom.has(MarkKind::Cancelled));
    add(Glyph::Rejected, Words::tr("rejected"), zoom.has(MarkKind::Rejected));
    add(Glyph::Dropped, Words::tr("dropped"), zoom.has(MarkKind::Dropped));
    add(Glyph::Skipped, Words::tr("did not run"), zoom.has(MarkKind::Skipped));
    add(Glyph::Retry, Words::tr("retry"), zoom.has(MarkKind::Retry));
    add(Glyph::Fallback, Words::tr("fallback"), zoom.has(MarkKind::Fallback));
    add(Glyph::Shutdown, Words::tr("shutdown"), zoom.has(MarkKind::Shutdown));
    add(Glyph::Instant, Words::tr("instant event"), zoom.has(MarkKind::Instant));
    add(Glyph::Started, Words::tr("thread starts"), anyPoolThread([](const auto& t) { return t.started > 0; }));
    add(Glyph::Retired, Words::tr("thread retires"), anyPoolThread([](const auto& t) { return t.ended != kNever; }));
}

double swatchWidth(EntryKind kind) {
    return kind == EntryKind::Note
               ? 0
               : (kind == EntryKind::Task || kind == EntryKind::Glyph ? kChipWidth : kSwatchWidth) + 6;
}

void layOutSwatch(Canvas& canvas, const LegendEntry& entry, const QRectF& rect) {
    const QRectF swatch(rect.left(), rect.center().y() - 6, swatchWidth(entry.kind) - 6, 12);
    if (entry.kind == EntryKind::Form || entry.kind == EntryKind::Task) {
        const bool task = entry.kind == EntryKind::Task;
        const Form form = task ? Form::Running : static_cast<Form>(entry.value);
        canvas.loneBar(swatch, canvas.palette.look(canvas.trace, task ? entry.value : -1, form, false).bar);
    } else if (entry.kind == EntryKind::Glyph) {
        const auto glyph = static_cast<Glyph>(entry.value);
        const QRgb colour = canvas.palette.isMuted(glyph) ? canvas.theme.border.rgb() : canvas.palette.colourOf(glyph);
        canvas.scene.symbols.push_back({swatch.center(), glyph, colour, false});
    } else if (entry.kind == EntryKind::Chain) {
        canvas.outline(swatch.adjusted(1, 1, -1, -1), canvas.theme.text, 1.5);
    }
}

} // namespace

std::vector<LegendEntry> arrangeLegend(const Recording& recording, const Spotlight& spotlight, Typesetter& typesetter,
                                       double width, int lines, bool outcomeHidden) {
    const Trace& trace = recording.trace;
    std::vector<LegendEntry> placed;
    QPointF pen;
    const auto place = [&](LegendEntry entry, double reserve) {
        const double text = std::min<double>(typesetter.text(entry.label, Face::Small).width, kLongestLegendLabel);
        const double needed = swatchWidth(entry.kind) + text;
        const bool lastLine = pen.y() >= (lines - 1) * kLegendLineHeight;
        if (pen.x() > 0 && pen.x() + needed + (lastLine ? reserve : 0) > width) {
            if (lastLine) {
                return false;
            }
            pen = {0, pen.y() + kLegendLineHeight};
        }
        entry.rect = QRectF(pen, QSizeF(std::min(needed, width), kLegendLineHeight));
        pen.rx() += needed + kEntryGap;
        placed.push_back(std::move(entry));
        return true;
    };
    constexpr double roomForTheCount = 90;
    std::vector<LegendEntry> entries = formEntries(recording);
    if (!outcomeHidden) {
        if (spotlight.hasAlternatives()) {
            entries.push_back({EntryKind::Chain, 0, Words::tr("decided the latency")});
        }
        addGlyphEntries(recording, entries);
    }
    std::int64_t leftOut = 0;
    for (const LegendEntry& entry : entries) {
        leftOut += leftOut == 0 && place(entry, roomForTheCount) ? 0 : 1;
    }
    std::set<QString> listed; // Nodes of different graphs may share a name.
    for (int name = 0; name < std::ssize(trace.names); ++name) {
        if (trace.zoom->hasName(name) && (leftOut > 0 || listed.insert(taskName(trace, name)).second)) {
            const bool fits =
                leftOut == 0 &&
                place({EntryKind::Task, name, taskName(trace, name), muteKey(taskName(trace, name))}, roomForTheCount);
            leftOut += fits ? 0 : 1;
        }
    }
    if (leftOut > 0) {
        place({EntryKind::Note, 0, Words::tr("%1 more").arg(countText(leftOut))}, 0);
    }
    return placed;
}

void layOutLegend(Canvas& canvas, const TimelineChoices& choices, QPointF origin) {
    for (std::size_t i = 0; i < canvas.legend.size(); ++i) {
        const LegendEntry& entry = canvas.legend[i];
        const QRectF rect = entry.rect.translated(origin);
        if (!canvas.isUncut(rect.top(), rect.bottom())) {
            continue;
        }
        layOutSwatch(canvas, entry, rect);
        const bool muted = choices.muted.contains(entry.key);
        canvas.label(rect.left() + swatchWidth(entry.kind), rect.right() + 0.5, rect.center().y(), entry.label,
                     Face::Small, muted ? canvas.theme.pale(canvas.theme.muted, 0.45) : canvas.theme.muted);
        canvas.addSpot(canvas.scene.regions, rect.adjusted(-3, 0, 3, 0), {Target::Kind::Legend, static_cast<Id>(i)});
    }
}

} // namespace poolscope::ui
