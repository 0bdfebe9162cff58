#include "ui/window/figures.h"

#include "engine/base/wording.h"
#include "ui/session/session.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"

#include <algorithm>

namespace poolscope::ui {
namespace {

/// Closer than this to the baseline is neither better nor worse.
constexpr double kNoticeable = 0.03;

struct Compared {
    QString name;
    const LoadReport* load = nullptr;
};

Compared baselineFor(const Baseline* baseline, const Scenario& scenario, int load) {
    if (!baseline) {
        return {};
    }
    const std::vector<Load>& loads = baseline->scenario->loads;
    const auto same = std::ranges::find(loads, scenario.loads[load].name, &Load::name);
    if (same == loads.end() && (loads.size() > 1 || scenario.loads.size() > 1)) {
        return {};
    }
    return {baseline->name, &baseline->report.loads[same == loads.end() ? 0 : same - loads.begin()]};
}

void addRatio(HeadlineFigure& figure, double value, double base, const QString& name, bool moreIsBetter) {
    if (value <= 0 || base <= 0) {
        return;
    }
    const double ratio = value / base;
    const QString number = ratio >= 0.1 && ratio < 1 ? QString::number(ratio, 'f', 2) : qs(formatNumber(ratio));
    const bool likeANumber = !name.isEmpty() && name.front().isDigit();
    figure.note = (likeANumber ? QObject::tr("%1× “%2”") : QObject::tr("%1× %2")).arg(number, name);
    if (std::abs(ratio - 1) > kNoticeable) {
        figure.tone = (ratio > 1) == moreIsBetter ? Tone::Good : Tone::Alarm;
    }
}

HeadlineFigure latencyFigure(const LoadReport& load, const Compared& base) {
    const Summary& latency = load.latency;
    HeadlineFigure figure{.caption = latency.count == 1 ? QObject::tr("Latency") : QObject::tr("p95 latency"),
                          .value = "–"};
    if (latency.count > 0) {
        figure.value = qs(formatDuration(latency.p95));
        figure.help = QObject::tr("Of %1 that succeeded\nmedian %2, p99 %3, slowest %4")
                          .arg(countOf(latency.count, Noun::Request), qs(formatDuration(latency.p50)),
                               qs(formatDuration(latency.p99)), qs(formatDuration(latency.max)));
        if (base.load) {
            addRatio(figure, toMillis(latency.p95), toMillis(base.load->latency.p95), base.name, false);
        }
    }
    return figure;
}

HeadlineFigure throughputFigure(const LoadReport& load, const Compared& base) {
    HeadlineFigure figure{.caption = QObject::tr("Throughput"),
                          .value = qs(formatRate(load.throughput)),
                          .help = QObject::tr("Successful requests a second")};
    if (base.load) {
        addRatio(figure, load.throughput, base.load->throughput, base.name, true);
    }
    return figure;
}

HeadlineFigure failureFigure(const LoadReport& load, RunOutcome outcome) {
    HeadlineFigure figure{.caption = QObject::tr("Failed"), .value = qs(formatCount(load.failed)), .tone = Tone::Alarm};
    figure.help = QObject::tr("%1 ended: %2 failed and %3 degraded. %4 did not end.")
                      .arg(countOf(load.requests, Noun::Request), qs(formatCount(load.failed)),
                           qs(formatCount(load.degraded)), qs(formatCount(load.unfinished)));
    if (outcome == RunOutcome::Stuck && load.unfinished > 0) {
        figure.note = QObject::tr("%1 stuck").arg(qs(formatCount(load.unfinished)));
    } else if (load.failed > 0) {
        figure.note = qs(formatPercent(static_cast<double>(load.failed) / static_cast<double>(load.requests)));
    } else if (load.degraded > 0) {
        figure.note = QObject::tr("%1 degraded").arg(qs(formatCount(load.degraded)));
    }
    return figure;
}

void addPoolFigures(std::vector<HeadlineFigure>& figures, const Scenario& scenario, const Report& report) {
    if (report.pools.empty()) {
        return;
    }
    const auto busiest = std::ranges::max_element(report.pools, {}, &PoolReport::utilisation);
    const QString name = qs(scenario.pools[busiest - report.pools.begin()].name);
    // A pool that never grew to its limit is not full, however busy its threads are.
    const int most = scenario.pools[busiest - report.pools.begin()].max;
    const QString threads =
        busiest->largestSize < most && most != kUnbounded
            ? QObject::tr("%1 of %2").arg(qs(formatCount(busiest->largestSize)), countOf(most, Noun::Thread))
            : QObject::tr("of %1").arg(countOf(busiest->largestSize, Noun::Thread));
    figures.push_back(
        {.caption = QObject::tr("%1 busy").arg(name),
         .value = qs(formatPercent(busiest->utilisation)),
         .note = busiest->submitted == 0 ? QObject::tr("not used") : threads,
         .help = QObject::tr("The share of their lifetime in which the threads that %1 started had a task").arg(name)});
    const auto longest = std::ranges::max_element(report.pools, {}, &PoolReport::longestQueue);
    const Pool& pool = scenario.pools[longest - report.pools.begin()];
    const bool bounded = pool.queue != kUnbounded && pool.queue > 0;
    figures.push_back({.caption = report.pools.size() > 1 && longest->longestQueue > 0
                                      ? QObject::tr("Longest queue, %1").arg(qs(pool.name))
                                      : QObject::tr("Longest queue"),
                       .value = qs(formatCount(longest->longestQueue)),
                       .note = bounded ? QObject::tr("of %1").arg(qs(formatCount(pool.queue))) : QString(),
                       .tone = bounded && longest->longestQueue >= pool.queue ? Tone::Alarm : Tone::Muted,
                       .help = QObject::tr("The most tasks that waited for a thread at one time")});
}

std::vector<HeadlineFigure> traceFigures(const Trace& trace) {
    std::int64_t slices = 0;
    std::int64_t threads = 0;
    for (const TraceThread& thread : trace.threads) {
        const std::int64_t before = slices;
        for (const Row& row : thread.rows) {
            slices += std::ssize(row);
        }
        threads += slices > before ? 1 : 0;
    }
    return {{.caption = QObject::tr("Length"), .value = qs(formatDuration(trace.end))},
            {.caption = QObject::tr("Lanes"), .value = qs(formatCount(threads))},
            {.caption = QObject::tr("Bars"), .value = qs(formatCount(slices))}};
}

} // namespace

std::vector<HeadlineFigure> headlineFigures(const Session& session) {
    const Recording& recording = *session.recording();
    const Report& report = recording.report;
    if (!recording.scenario) {
        return recording.trace.threads.empty() ? std::vector<HeadlineFigure>() : traceFigures(recording.trace);
    }
    const Scenario& scenario = *recording.scenario;
    const int index = session.shownLoad();
    const LoadReport load = index < std::ssize(report.loads) ? report.loads[index] : LoadReport();
    // Part of a run says nothing about how the whole compares.
    const bool partial = session.isLive() || (report.outcome == RunOutcome::Stopped && report.elapsed < scenario.until);
    const Compared base = baselineFor(partial ? nullptr : session.baseline().get(), scenario, index);
    std::vector figures{latencyFigure(load, base), throughputFigure(load, base), failureFigure(load, report.outcome)};
    addPoolFigures(figures, scenario, report);
    if (session.resultsHidden()) {
        for (HeadlineFigure& figure : figures) {
            figure = {.caption = figure.caption, .value = "?"};
        }
    }
    return figures;
}

} // namespace poolscope::ui
