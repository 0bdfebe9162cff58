// Quantities over time: queues and other gauges, how busy a group is, and the headers that sum them up.
#include "engine/base/wording.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"
#include "ui/timeline/layout/canvas.h"
#include "ui/timeline/layout/words.h"

namespace poolscope::ui {
namespace {

constexpr double kGaugeColumn = 2;
constexpr double kOccupancyColumn = 3;
constexpr int kOccupancyBudget = 16'000;

Plateau overShown(const Canvas& canvas, const Gauge* gauge) {
    if (!gauge || canvas.shown.length() <= 0) {
        return {};
    }
    const auto index = static_cast<int>(gauge - canvas.trace.gauges.data());
    return canvas.trace.zoom->plateaus(canvas.trace, index, canvas.shown, kNever).front();
}

QString amountText(double amount) {
    return amount >= 10 || amount == std::round(amount) ? countText(std::llround(amount))
                                                        : QString::number(amount, 'f', 1);
}

QString gaugeCaption(const Gauge& gauge, const Plateau& whole) {
    if (gauge.kind == GaugeKind::Imported) {
        return Words::tr("mean %1, at most %2").arg(qs(formatNumber(whole.mean)), qs(formatNumber(whole.peak)));
    }
    if (whole.peak == 0) {
        return Words::tr("none");
    }
    const std::int64_t peak = std::llround(whole.peak);
    const bool steady = whole.mean >= 0.8 * whole.peak && peak >= 20 && whole.peak - whole.mean >= 0.5;
    const Noun noun = gauge.kind == GaugeKind::PoolQueue      ? Noun::Task
                      : gauge.kind == GaugeKind::BatcherQueue ? Noun::Item
                      : gauge.kind == GaugeKind::PermitsHeld  ? Noun::Permit
                                                              : Noun::Thread;
    const QString amount = countOf(steady ? std::llround(whole.mean) : peak, noun);
    const bool constant = whole.mean >= whole.peak * 0.999;
    const QString phrase = constant ? amount : (steady ? Words::tr("about %1") : Words::tr("up to %1")).arg(amount);
    const bool queue = gauge.kind != GaugeKind::PermitsHeld && gauge.kind != GaugeKind::Computing;
    return queue ? Words::tr("%1 waiting").arg(phrase) : phrase;
}

QString busyText(double busy, int threads) {
    if (busy >= threads * 0.97) {
        return threads == 1              ? Words::tr("busy")
               : busy >= threads * 0.999 ? Words::tr("all busy")
                                         : Words::tr("nearly all busy");
    }
    if (threads == 1) {
        return Words::tr("busy %1 of the time").arg(qs(formatPercent(busy)));
    }
    return busy == 0 ? Words::tr("all idle") : Words::tr("%1 busy on average").arg(amountText(busy));
}

QString groupNote(const Canvas& canvas, const Section& section, std::optional<Occupancy> mean) {
    const ThreadGroup& group = canvas.trace.groups[section.subject];
    if (section.threads == 0) {
        return group.kind == GroupKind::Process ? QString() : Words::tr("no thread has started");
    }
    QStringList parts{countOf(section.threads, Noun::Thread)};
    if (canvas.shown.length() <= 0) {
        return parts.front();
    }
    if (group.kind == GroupKind::Pool) {
        parts << busyText(overShown(canvas, canvas.trace.findGauge(GaugeKind::PoolBusy, group.subject)).mean,
                          section.threads);
    } else if (mean && mean->waiting > mean->working) {
        const bool all = mean->waiting >= section.threads * (section.threads == 1 ? 0.5 : 0.9);
        parts << (all ? Words::tr("mostly waiting")
                      : Words::tr("%1 waiting on average").arg(amountText(mean->waiting)));
    } else if (mean) {
        parts << busyText(mean->working + mean->waiting, section.threads);
    }
    const auto refusals = canvas.trace.zoom->marksOfQueue(section.subject);
    const auto timeOf = [&](Id mark) { return canvas.trace.marks[mark].time; };
    const auto first = std::ranges::lower_bound(refusals, canvas.shown.from, {}, timeOf);
    if (const auto count = std::ranges::upper_bound(refusals, canvas.shown.to, {}, timeOf) - first; count > 0) {
        const bool dropped = canvas.trace.marks[*first].kind == MarkKind::Dropped;
        parts << (dropped ? Words::tr("%1 dropped") : Words::tr("%1 rejected")).arg(countText(count));
    }
    return parts.join(", ");
}

QString requestNote(const Canvas& canvas) {
    const Request& request = canvas.trace.requests[canvas.spotlight.request];
    if (request.ended > canvas.horizon) {
        const bool stuck = canvas.horizon > canvas.trace.end;
        return stuck ? Words::tr("never ends") : request.started > canvas.horizon ? QString() : Words::tr("under way");
    }
    const QString latency = durationText(request.ended - request.started);
    if (request.outcome == Outcome::Failed) {
        return Words::tr("failed after %1").arg(latency);
    }
    return (request.degraded ? Words::tr("took %1, degraded") : Words::tr("took %1")).arg(latency);
}

QString sectionNote(const Canvas& canvas, const Section& section, std::optional<Occupancy> mean) {
    const Scenario* scenario = canvas.recording.scenario.get();
    switch (section.kind) {
    case Section::Kind::Request: return requestNote(canvas);
    case Section::Kind::Group: return groupNote(canvas, section, mean);
    case Section::Kind::Resource:
        return scenario ? countOf(scenario->resources.at(section.subject).permits, Noun::Permit) : QString();
    case Section::Kind::Processors: break;
    }
    QString caveat = processorsCaveat(canvas.recording);
    if (!caveat.isEmpty() || !scenario) {
        return caveat;
    }
    const auto computing = std::ranges::find(canvas.trace.gauges, GaugeKind::Computing, &Gauge::kind);
    const std::int64_t peak = std::llround(overShown(canvas, &*computing).peak);
    if (peak == 0) {
        return Words::tr("none of %1 in use").arg(scenario->cpus);
    }
    return peak > scenario->cpus
               ? Words::tr("%1, shared by up to %2").arg(scenario->cpus).arg(countOf(peak, Noun::Thread))
               : Words::tr("at most %1 of %2 in use").arg(peak).arg(scenario->cpus);
}

/// The level at which a gauge is full, or 0.
double capacityOf(const Canvas& canvas, const Gauge& gauge) {
    const Scenario* scenario = canvas.recording.scenario.get();
    if (scenario && gauge.kind == GaugeKind::Computing) {
        return canvas.recording.report.machineCpus > 0 ? canvas.recording.report.machineCpus : scenario->cpus;
    }
    return scenario && gauge.kind == GaugeKind::PermitsHeld ? scenario->resources.at(gauge.subject).permits : 0;
}

} // namespace

void layOutGauge(Canvas& canvas, int index, double top, double bottom) {
    if (canvas.shown.length() <= 0) {
        return;
    }
    const ZoomIndex& zoom = *canvas.trace.zoom;
    const Gauge& gauge = canvas.trace.gauges[index];
    const Plateau whole = overShown(canvas, &gauge);
    const double capacity = capacityOf(canvas, gauge);
    // The scale follows what is in view, but not so closely that every ripple fills the lane.
    const double ceiling = std::max({whole.peak, zoom.peak(index) / 4, capacity, 1e-12});
    const double unit = (bottom - top) / (ceiling - zoom.floor(index));
    const double zero = bottom + zoom.floor(index) * unit;
    const auto plateaus = zoom.plateaus(canvas.trace, index, canvas.shown, canvas.nanosIn(kGaugeColumn));
    canvas.scene.visited += plateaus.size();
    for (const bool peaks : {true, false}) {
        const QColor colour = canvas.theme.pale(canvas.theme.neutral, peaks ? 0.5 : 1);
        for (const Plateau& part : plateaus) {
            const double level = peaks ? part.peak : part.mean;
            if (level != 0 && (!peaks || part.peak > part.mean * 1.001)) {
                const double y = zero - std::copysign(std::max(std::abs(level) * unit, 1.0), level);
                canvas.block(canvas.xOf(part.start), std::min(y, zero), canvas.xOf(part.end), std::max(y, zero),
                             colour);
            }
        }
    }
    canvas.block(canvas.axis.left, zero, canvas.xOf(canvas.shown.to), zero + 1, canvas.theme.neutral);
    const bool clearOfMarks = canvas.obstacles.empty() || bottom - top >= 26;
    const double middle = bottom - 8;
    const double captionEnd =
        canvas.label(canvas.axis.left + kTextPadding, canvas.axis.right, middle,
                     clearOfMarks ? gaugeCaption(gauge, whole) : QString(), Face::Small, canvas.theme.text);
    if (capacity > 0 && whole.peak > capacity) {
        const double y = zero - capacity * unit;
        const double left = std::abs(y - middle) < 7 ? captionEnd + kTextPadding : canvas.axis.left;
        canvas.block(left, y, canvas.xOf(canvas.shown.to), y + 1, canvas.theme.hatch);
    }
}

Occupancy layOutOccupancy(Canvas& canvas, std::span<const Id> threads, double top, double bottom) {
    const double left = canvas.axis.left;
    const double width = canvas.xOf(canvas.shown.to) - left;
    if (width <= 0 || threads.empty()) {
        return {};
    }
    const int columns = static_cast<int>(width / kOccupancyColumn) + 1;
    const auto parts = occupancy(canvas.trace, threads, canvas.shown, columns, kOccupancyBudget);
    const double unit = (bottom - top) / static_cast<double>(threads.size());
    Occupancy mean;
    for (const bool all : {true, false}) {
        const QColor colour = canvas.theme.pale(canvas.theme.neutral, all ? 0.4 : 0.9);
        for (int i = 0; i < columns; ++i) {
            const float count = parts[i].working + (all ? parts[i].waiting : 0);
            if (count > 0.01) {
                canvas.block(left + width * i / columns, bottom - std::clamp(count * unit, 1.0, bottom - top),
                             left + width * (i + 1) / columns, bottom, colour);
            }
            (all ? mean.waiting : mean.working) += (all ? parts[i].waiting : parts[i].working) / columns;
        }
    }
    return mean;
}

void layOutSectionHeader(Canvas& canvas, const Section& section, double top, double bottom) {
    const QRectF& area = canvas.arrangement.area;
    const double middle = (top + bottom) / 2;
    const bool folds = canvas.arrangement.interactive;
    canvas.block(area.left(), top, area.right(), bottom, canvas.theme.panel);
    if (folds && canvas.isUncut(middle - 6, middle + 6)) {
        canvas.scene.symbols.push_back({{area.left() + 14, middle},
                                        section.collapsed ? Glyph::Closed : Glyph::Open,
                                        canvas.theme.text.rgb(),
                                        false});
    }
    const double titleEnd = canvas.label(area.left() + (folds ? 22 : 14), area.center().x(), middle, section.title,
                                         Face::Bold, canvas.theme.text);
    if (canvas.arrangement.blank) {
        return;
    }
    std::optional<Occupancy> mean;
    const bool summed = section.collapsed && section.kind == Section::Kind::Group;
    if (summed) {
        mean = layOutOccupancy(canvas, canvas.trace.groups[section.subject].threads, top + 2, bottom - 1);
    }
    QString note = sectionNote(canvas, section, mean);
    if (section.hiddenLanes > 0 && folds) {
        note += Words::tr(" · %1 hidden").arg(countOf(section.hiddenLanes, Noun::Lane));
    }
    const double noteEnd = canvas.label(std::max(canvas.axis.left + (summed ? kTextPadding : 0), titleEnd + 12),
                                        canvas.axis.right, middle, note, Face::Body, canvas.theme.muted);
    if (summed) {
        layOutMarks(canvas, canvas.trace.zoom->marksOfGroup(section.subject),
                    {canvas.axis.timeAt(noteEnd + 2 * kGlyphRadius), kNever}, middle);
    }
}

} // namespace poolscope::ui
