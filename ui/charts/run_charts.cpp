#include "ui/charts/run_charts.h"

#include "engine/analysis/experiment.h"
#include "ui/theme/text.h"
#include "ui/timeline/layout/words.h"

#include <algorithm>
#include <cmath>

namespace poolscope::ui {
namespace {

constexpr double kGap = std::numeric_limits<double>::quiet_NaN();
constexpr std::size_t kMostSeries = 12;

Chart chartOverTime(const QString& title, ChartAxis::Unit unit, TimeRange range) {
    return {.title = title,
            .x = {.unit = ChartAxis::Unit::Milliseconds, .range = {{toMillis(range.from), toMillis(range.to)}}},
            .y = {unit},
            .overTime = true};
}

/// Equal stretches of a range of time.
struct Bins {
    TimeRange range;
    int count = 1;

    double width() const { return static_cast<double>(range.length()) / count; }
    int of(Nanos time) const {
        return std::min(count - 1, static_cast<int>(static_cast<double>(time - range.from) / width()));
    }
    Nanos start(int bin) const { return range.from + std::llround(bin * width()); }
    double middle(int bin) const { return toMillis(start(bin)) + width() / 2 / kMillisecond; }
};

bool hasEnded(const Request& request, int load) {
    return request.outcome != Outcome::Unfinished && (load < 0 || request.load == load);
}

std::vector<Nanos> sortedLatencies(const Trace& trace, int load) {
    std::vector<Nanos> latencies;
    for (const Request& request : trace.requests) {
        if (hasEnded(request, load) && request.outcome == Outcome::Done) {
            latencies.push_back(request.ended - request.started);
        }
    }
    std::ranges::sort(latencies);
    return latencies;
}

std::size_t rankOf(double share, std::size_t count) {
    return std::max<std::size_t>(1, static_cast<std::size_t>(std::ceil(share * static_cast<double>(count) - 1e-9))) - 1;
}

Chart percentilesOf(std::vector<std::vector<Nanos>>& latencies, const Bins& bins, TimeRange range) {
    Chart chart = chartOverTime(ChartWords::tr("Latency"), ChartAxis::Unit::Milliseconds, range);
    for (const int percent : {50, 95, 99}) {
        Series& series = chart.series.emplace_back(
            Series{QString("p%1").arg(percent), Series::Style::Dots, static_cast<int>(chart.series.size())});
        for (int bin = 0; bin < bins.count; ++bin) {
            std::vector<Nanos>& some = latencies[bin];
            if (some.empty()) {
                series.points.push_back({bins.middle(bin), kGap});
                continue;
            }
            const auto ranked = some.begin() + static_cast<std::ptrdiff_t>(rankOf(percent / 100.0, some.size()));
            std::ranges::nth_element(some, ranked);
            series.points.push_back({bins.middle(bin), toMillis(*ranked)});
        }
    }
    return chart;
}

/// Every step if there are few, and else the mean of each bin. `valueOf` turns a level into what is drawn.
std::vector<ChartPoint> pointsOf(const Gauge& gauge, TimeRange range, const auto& valueOf) {
    constexpr int kMostSteps = 300;
    auto next = std::ranges::upper_bound(gauge.levels, range.from, {}, &Level::time);
    const auto last = std::ranges::lower_bound(gauge.levels, range.to, {}, &Level::time);
    double value = next == gauge.levels.begin() ? 0 : valueOf(std::prev(next)->value);
    std::vector<ChartPoint> points;
    if (last - next <= kMostSteps) {
        points.push_back({toMillis(range.from), value});
        for (; next < last; ++next) {
            points.push_back({toMillis(next->time), valueOf(next->value)});
        }
    } else {
        const Bins bins{range, kMostSteps / 2};
        for (int bin = 0; bin < bins.count; ++bin) {
            double area = 0;
            Nanos since = bins.start(bin);
            for (; next < last && next->time < bins.start(bin + 1); ++next) {
                area += value * static_cast<double>(next->time - std::exchange(since, next->time));
                value = valueOf(next->value);
            }
            area += value * static_cast<double>(bins.start(bin + 1) - since);
            points.push_back({toMillis(bins.start(bin)),
                              area / static_cast<double>(std::max<Nanos>(bins.start(bin + 1) - bins.start(bin), 1))});
        }
    }
    points.push_back({toMillis(range.to), points.back().y});
    return points;
}

} // namespace

std::vector<Chart> requestCharts(const Recording& recording, int load, TimeRange range) {
    const Trace& trace = recording.trace;
    const TimeRange covered{range.from, std::clamp(trace.end + 1, range.from + 1, std::max(range.to, range.from + 1))};
    const auto counts = [&](const Request& request) {
        return hasEnded(request, load) && covered.contains(request.ended);
    };
    // With too few requests in a bin, its percentiles and its rate would be noise.
    const auto ended = std::ranges::count_if(trace.requests, counts);
    const Bins bins{covered, static_cast<int>(std::clamp<std::ptrdiff_t>(ended / 20, 4, 60))};
    std::vector<std::vector<Nanos>> latencies(bins.count);
    std::vector<std::array<double, 3>> tallies(bins.count);
    for (const Request& request : trace.requests) {
        if (counts(request)) {
            const int bin = bins.of(request.ended);
            const bool succeeded = request.outcome == Outcome::Done;
            ++tallies[bin][succeeded ? 0 : 2];
            tallies[bin][1] += request.degraded ? 1 : 0;
            if (succeeded) {
                latencies[bin].push_back(request.ended - request.started);
            }
        }
    }
    Chart rates = chartOverTime(ChartWords::tr("Throughput"), ChartAxis::Unit::PerSecond, range);
    const std::array names{ChartWords::tr("succeeded"), ChartWords::tr("of those degraded"), ChartWords::tr("failed")};
    for (int kind = 0; kind < 3; ++kind) {
        Series series{names.at(kind), Series::Style::Steps, kind == 2 ? -1 : kind};
        for (int bin = 0; bin <= bins.count; ++bin) {
            const double tally = tallies[std::min(bin, bins.count - 1)].at(kind);
            series.points.push_back({toMillis(bins.start(bin)), tally / bins.width() * kSecond});
        }
        if (kind == 0 || std::ranges::any_of(series.points, &ChartPoint::y)) {
            rates.series.push_back(series);
        }
    }
    return {percentilesOf(latencies, bins, range), rates};
}

std::vector<Chart> capacityCharts(const Recording& recording, TimeRange range) {
    Chart busy = chartOverTime(ChartWords::tr("Busy threads and permits"), ChartAxis::Unit::Count, range);
    Chart queues = chartOverTime(ChartWords::tr("Queue depth"), ChartAxis::Unit::Count, range);
    Chart processors = chartOverTime(ChartWords::tr("Processor use"), ChartAxis::Unit::Share, range);
    processors.y.range = {0, 1.05};
    const Scenario& scenario = *recording.scenario;
    const double cpus = recording.report.machineCpus > 0 ? recording.report.machineCpus : scenario.cpus;
    const TimeRange covered{range.from, std::clamp(recording.trace.end, range.from, range.to)};
    const auto pools = static_cast<int>(scenario.pools.size());
    const auto resources = static_cast<int>(scenario.resources.size());
    const auto add = [&](Chart& chart, const Gauge& gauge, int colour) {
        if (chart.series.size() < kMostSeries) {
            chart.series.push_back(
                {qs(gauge.name), Series::Style::Steps, colour, pointsOf(gauge, covered, std::identity())});
        }
    };
    for (const Gauge& gauge : recording.trace.gauges) {
        switch (gauge.kind) {
        case GaugeKind::PoolBusy: add(busy, gauge, gauge.subject); break;
        case GaugeKind::PoolQueue: add(queues, gauge, gauge.subject); break;
        case GaugeKind::PermitsHeld: add(busy, gauge, pools + gauge.subject); break;
        case GaugeKind::PermitQueue: add(queues, gauge, pools + gauge.subject); break;
        case GaugeKind::BatcherQueue: add(queues, gauge, pools + resources + gauge.subject); break;
        case GaugeKind::Computing:
            processors.series.push_back({{}, Series::Style::Steps, 0, pointsOf(gauge, covered, [&](double computing) {
                                             return std::min(1.0, computing / cpus);
                                         })});
            break;
        default: break;
        }
    }
    if (resources == 0) {
        busy.title = ChartWords::tr("Busy threads");
    }
    return recording.report.cpuUtilisation > 0 ? std::vector{busy, queues, processors} : std::vector{busy, queues};
}

Chart latencyHistogram(const Recording& recording, int load) {
    constexpr int kBars = 50;
    Chart chart{
        ChartWords::tr("Successful requests by latency"), {ChartAxis::Unit::Milliseconds}, {ChartAxis::Unit::Count}};
    const std::vector<Nanos> latencies = sortedLatencies(recording.trace, load);
    if (latencies.empty()) {
        return chart;
    }
    const Bins bins{{0, latencies.back() + latencies.back() / 20 + kBars}, kBars};
    chart.x.range = {0, toMillis(bins.range.to)};
    Series& bars = chart.series.emplace_back(Series{{}, Series::Style::Bars});
    for (int bin = 0; bin < kBars; ++bin) {
        bars.points.push_back({bins.middle(bin)});
    }
    std::ranges::for_each(latencies, [&](Nanos latency) { ++bars.points[bins.of(latency)].y; });
    for (const int percent : {50, 95, 99}) {
        const Nanos latency = latencies[rankOf(percent / 100.0, latencies.size())];
        chart.guides.push_back(
            {Qt::Vertical, toMillis(latency), QString("p%1 %2").arg(percent).arg(durationText(latency))});
    }
    return chart;
}

Series latencyDistribution(const Recording& recording, const QString& name, int colour) {
    constexpr std::size_t kMostPoints = 400;
    const std::vector<Nanos> latencies = sortedLatencies(recording.trace, -1);
    Series series{name, Series::Style::Steps, colour};
    const std::size_t count = std::min(latencies.size(), kMostPoints);
    for (std::size_t point = 0; count > 0 && point <= count; ++point) {
        const double share = static_cast<double>(point) / static_cast<double>(count);
        series.points.push_back({toMillis(latencies[rankOf(share, latencies.size())]), share});
    }
    return series;
}

} // namespace poolscope::ui
