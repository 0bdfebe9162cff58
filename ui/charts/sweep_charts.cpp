#include "ui/charts/sweep_charts.h"

#include "engine/answers/tune.h"
#include "ui/theme/text.h"

#include <algorithm>
#include <cmath>

namespace poolscope::ui {
namespace {

constexpr double kNoValue = std::numeric_limits<double>::quiet_NaN();

/// A setting's values as places on an axis.
struct Scale {
    ChartAxis axis;
    std::vector<double> places;
};

QString labelOf(const Axis& setting) {
    return qs(setting.label.empty() ? setting.path : setting.label);
}

/// Past its knee a queue's latency is so long that, on an even scale, all that matters would lie flat on the axis.
void useLogScaleIfWide(Chart& chart) {
    double least = std::numeric_limits<double>::infinity();
    double most = 0;
    for (const Series& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            least = std::isnan(point.y) ? least : std::min(least, point.low);
            most = std::max(most, point.high);
        }
    }
    if (least > 0 && most > 20 * least) {
        chart.y.logarithmic = true;
        chart.y.range = {least / 1.6, most * 1.4};
        chart.title = ChartWords::tr("%1, on a log scale").arg(chart.title);
    }
}

Scale categoriesOf(const Axis& setting) {
    Scale scale{{.label = labelOf(setting)}};
    for (const std::string& value : setting.values) {
        scale.places.push_back(static_cast<double>(scale.places.size()));
        scale.axis.categories << qs(value);
    }
    return scale;
}

Scale scaleOf(const Axis& setting) {
    Scale scale{{.unit = ChartAxis::Unit::Count, .label = labelOf(setting)}};
    for (const std::string& value : setting.values) {
        const std::optional<Quantity> quantity = quantityOf(value);
        if (!quantity || quantity->size < 0 || setting.path == kVariantAxis) {
            return categoriesOf(setting);
        }
        constexpr std::array kUnits{ChartAxis::Unit::Number, ChartAxis::Unit::Milliseconds, ChartAxis::Unit::PerSecond,
                                    ChartAxis::Unit::Share};
        if (quantity->unit != Quantity::Unit::None ||
            (quantity->size != std::round(quantity->size) && scale.axis.unit == ChartAxis::Unit::Count)) {
            scale.axis.unit = kUnits.at(static_cast<int>(quantity->unit));
        }
        scale.places.push_back(quantity->size / (quantity->unit == Quantity::Unit::Percent ? 100 : 1));
    }
    // The axis holds still while the points come in.
    if (const auto [least, most] = std::ranges::minmax(scale.places); most > least) {
        scale.axis.range = {std::max(0.0, least - (most - least) / 50), most + (most - least) / 50};
    }
    return scale;
}

Spread spreadAt(const TrialResult& result, Metric metric, const std::string& load) {
    if (!result.ran()) {
        return {};
    }
    const std::vector<Load>& loads = result.scenario->loads;
    const auto found = load.empty() ? loads.begin() : std::ranges::find(loads, load, &Load::name);
    return found == loads.end() ? Spread{} : spreadOf(metric, result.reports, static_cast<int>(found - loads.begin()));
}

QString titleFor(const Sweep& sweep, Metric metric, const std::string& load) {
    QString title = titleOf(metric);
    const auto several = std::ranges::find_if(
        sweep.results, [](const TrialResult& result) { return result.ran() && result.scenario->loads.size() > 1; });
    if (several != sweep.results.end()) {
        title = ChartWords::tr("%1 of %2").arg(title, qs(load.empty() ? several->scenario->loads.front().name : load));
    }
    // Latencies leave out what failed, and so can look good for the worst of reasons.
    double failed = 0;
    for (const TrialResult& result : sweep.results) {
        failed = std::max(failed, spreadAt(result, Metric::Failed, load).mean);
    }
    return isLatency(metric) && failed > 0
               ? ChartWords::tr("%1 (up to %2 failed)").arg(title, qs(formatMetric(Metric::Failed, failed)))
               : title;
}

QString curveName(const Sweep& sweep, int trial) {
    QStringList parts;
    for (int axis = 1; axis < std::ssize(sweep.axes); ++axis) {
        const Axis& setting = sweep.axes[axis];
        const QString key =
            setting.path == kVariantAxis ? "" : labelOf(setting).section('.', -1).section(' ', 0, 0) + " ";
        parts << key + qs(setting.values[sweep.valueOf(trial, axis)]);
    }
    return parts.join(", ");
}

} // namespace

Chart sweepCurves(const Sweep& sweep, Metric metric, const std::string& load) {
    const Scale scale = scaleOf(sweep.axes.front());
    Chart chart{titleFor(sweep, metric, load), scale.axis, {unitOf(metric)}};
    const auto curves = static_cast<int>(sweep.trials.size() / scale.places.size());
    for (int curve = 0; curve < curves; ++curve) {
        chart.series.push_back({curveName(sweep, curve), Series::Style::Dots, curve});
    }
    Series invalid{ChartWords::tr("invalid"), Series::Style::Crosses, -1};
    Series empty{ChartWords::tr("no request succeeded"), Series::Style::Crosses, curves};
    for (int trial = 0; trial < std::ssize(sweep.results); ++trial) {
        const TrialResult& result = sweep.results[trial];
        const double x = scale.places[trial / curves];
        const Spread spread = spreadAt(result, metric, load);
        chart.series[trial % curves].points.push_back(
            {x, spread.seeds > 0 ? spread.mean : kNoValue, spread.min, spread.max, trial});
        if (!result.error.empty() || (result.ran() && spread.seeds == 0)) {
            (result.ran() ? empty : invalid).points.push_back({.x = x, .id = trial});
        }
    }
    if (isLatency(metric) && invalid.points.empty() && empty.points.empty()) {
        useLogScaleIfWide(chart);
    }
    for (const Series& marks : {invalid, empty}) {
        if (!marks.points.empty()) {
            chart.series.push_back(marks);
        }
    }
    return chart;
}

Chart sweepHeatMap(const Sweep& sweep, Metric metric, const std::string& load) {
    Chart chart{.title = titleFor(sweep, metric, load),
                .x = categoriesOf(sweep.axes[0]).axis,
                .y = categoriesOf(sweep.axes[1]).axis,
                .series = {{.style = Series::Style::Cells}},
                .cells = {unitOf(metric)}};
    std::vector<double> values;
    for (int trial = 0; trial < std::ssize(sweep.results); ++trial) {
        const TrialResult& result = sweep.results[trial];
        const Spread spread = spreadAt(result, metric, load);
        if (result.ran() || !result.error.empty()) {
            chart.series.front().points.push_back({.x = static_cast<double>(sweep.valueOf(trial, 0)),
                                                   .y = static_cast<double>(sweep.valueOf(trial, 1)),
                                                   .high = spread.seeds > 0 ? spread.mean : kNoValue,
                                                   .id = trial});
        }
        values.resize(values.size() + (spread.seeds > 0 ? 1 : 0), spread.mean);
    }
    if (!values.empty()) {
        const auto [least, most] = std::ranges::minmax(values);
        chart.title +=
            ChartWords::tr(", from %1 (faint) to %2 (strong)").arg(chart.cells.format(least), chart.cells.format(most));
    }
    return chart;
}

Chart tuningCurve(const Tuning& tuning, Metric metric, const std::string& load) {
    Chart chart = sweepCurves(tuning.curve, metric, load);
    const Axis& setting = tuning.curve.axes.front();
    const QString best = qs(setting.values[tuning.best]);
    chart.guides.push_back(
        {Qt::Vertical, scaleOf(setting).places[tuning.best],
         tuning.isMet ? ChartWords::tr("smallest: %1").arg(best) : ChartWords::tr("closest: %1").arg(best),
         tuning.isMet});
    const std::string& shown = load.empty() ? tuning.curve.results[tuning.best].scenario->loads.front().name : load;
    for (const Goal& goal : tuning.goals) {
        if (goal.metric == metric && (goal.load.empty() || goal.load == shown)) {
            chart.guides.push_back(
                {Qt::Horizontal, goal.limit, ChartWords::tr("goal %1").arg(chart.y.format(goal.limit))});
            if (chart.y.logarithmic && goal.limit > 0) {
                chart.y.range->first = std::min(chart.y.range->first, goal.limit / 1.3);
            }
        }
    }
    for (const TextbookSize& size : tuning.textbook) {
        if (size.threads > 0 && chart.x.range) {
            const auto threads = static_cast<double>(size.threads);
            chart.guides.push_back({Qt::Vertical, threads, QString("%1: %2").arg(qs(size.rule)).arg(size.threads)});
            auto& [least, most] = *chart.x.range;
            least = std::min(least, threads * 0.9);
            most = threads < 2 * most ? std::max(most, threads * 1.02) : most;
        }
    }
    return chart;
}

std::vector<Chart> usualCharts(const Sweep& sweep) {
    constexpr std::size_t kMostCurves = 8;
    const bool asMap = sweep.axes.size() == 2 && sweep.axes[1].values.size() > kMostCurves;
    std::vector<Chart> charts;
    for (const Metric metric : {Metric::P95, Metric::Throughput, Metric::Failed}) {
        if (metric != Metric::Failed || std::ranges::any_of(sweep.results, [](const TrialResult& result) {
                return spreadAt(result, Metric::Failed, {}).max > 0;
            })) {
            charts.push_back(asMap ? sweepHeatMap(sweep, metric) : sweepCurves(sweep, metric));
        }
    }
    return charts;
}

} // namespace poolscope::ui
