#include "engine/answers/trial_output.h"

#include "engine/analysis/findings/findings.h"
#include "engine/base/wording.h"
#include "engine/formats/report_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace poolscope {
namespace {

/// Calls `cellsOf(result, load)` for each load entry that ran. The last cell of every row is `lastCell(result)`.
void addRows(Table& table, const std::vector<LabelledResult>& rows, bool namesLoads, const auto& cellsOf,
             const auto& lastCell) {
    for (const auto& [labels, result] : rows) {
        for (int load = 0; load < (result->ran() ? std::ssize(result->scenario->loads) : 1); ++load) {
            std::vector<std::string>& row = table.rows.emplace_back(labels);
            if (result->ran()) {
                row.resize(row.size() + (namesLoads ? 1 : 0), result->scenario->loads[load].name);
                std::ranges::move(cellsOf(*result, load), std::back_inserter(row));
            }
            row.resize(table.header.size());
            row.back() = lastCell(*result);
        }
    }
}

std::string remarkOn(const TrialResult& result) {
    if (!result.ran()) {
        return result.error.empty() ? "not run" : "invalid";
    }
    const Report& report = result.reports.front();
    if (report.outcome == RunOutcome::Stopped && report.elapsed < result.scenario->until) {
        return "stopped after " + formatDuration(report.elapsed);
    }
    const bool isStuck = std::ranges::contains(result.reports, RunOutcome::Stuck, &Report::outcome);
    const bool hasAlarm = !report.findings.empty() && isAlarm(report.findings.front());
    return std::string(isStuck ? "stuck" : "") + (isStuck && hasAlarm ? ": " : "") +
           (hasAlarm ? report.findings.front().kind : "");
}

void addRemarks(Table& table, const std::vector<LabelledResult>& rows) {
    constexpr int kMostErrors = 5;
    int errors = 0;
    std::int64_t seeds = 0;
    for (const LabelledResult& row : rows) {
        seeds = std::max<std::int64_t>(seeds, std::ssize(row.result->reports));
        if (!row.result->error.empty() && ++errors <= kMostErrors) {
            table.notes.push_back(fmt::format("Invalid ({}): {}", fmt::join(row.labels, ", "), row.result->error));
        }
    }
    if (errors > kMostErrors) {
        table.notes.push_back(fmt::format("{} more are invalid.", formatCount(errors - kMostErrors)));
    }
    if (seeds > 1) {
        table.notes.push_back(
            fmt::format("Each figure is the mean of {} seeds; ± is half the range between them.", seeds));
    }
}

std::string plainNumber(double value) {
    return fmt::format("{}", std::round(value * 1e6) / 1e6);
}

} // namespace

Table figuresTable(std::string title, const std::vector<std::string>& labels, const std::vector<LabelledResult>& rows) {
    const auto anyThatRan = [&](const auto& test) {
        return std::ranges::any_of(rows,
                                   [&](const LabelledResult& row) { return row.result->ran() && test(*row.result); });
    };
    const bool namesLoads = anyThatRan([](const TrialResult& result) { return result.scenario->loads.size() > 1; });
    std::vector metrics{Metric::Throughput, Metric::Mean, Metric::P50, Metric::P95, Metric::P99, Metric::Failed};
    if (anyThatRan([](const TrialResult& result) {
            return std::ranges::any_of(result.reports.front().loads, &LoadReport::degraded);
        })) {
        metrics.push_back(Metric::Degraded);
    }
    Table table{std::move(title), labels};
    table.header.resize(labels.size() + (namesLoads ? 1 : 0), "load");
    table.nameColumns = static_cast<int>(table.header.size());
    std::ranges::for_each(metrics, [&](Metric metric) { table.header.emplace_back(nameOf(metric)); });
    table.header.emplace_back("finding");
    const auto cellsOf = [&](const TrialResult& result, int load) {
        std::vector<std::string> cells;
        std::ranges::transform(metrics, std::back_inserter(cells), [&](Metric metric) {
            return formatSpread(metric, spreadOf(metric, result.reports, load));
        });
        return cells;
    };
    addRows(table, rows, namesLoads, cellsOf, remarkOn);
    addRemarks(table, rows);
    return table;
}

Table figuresForCsv(const std::vector<std::string>& labels, const std::vector<LabelledResult>& rows) {
    Table table{.header = labels, .nameColumns = 0};
    table.header.insert(table.header.end(), {"load", "outcome", "seeds"});
    for (const Metric metric : kMetrics) {
        table.header.insert(table.header.end(), {keyOf(metric), keyOf(metric) + "_min", keyOf(metric) + "_max"});
    }
    table.header.emplace_back("error");
    const auto cellsOf = [](const TrialResult& result, int load) {
        std::vector<std::string> cells{nameOf(result.reports.front().outcome), std::to_string(result.reports.size())};
        for (const Metric metric : kMetrics) {
            const Spread spread = spreadOf(metric, result.reports, load);
            for (const double value : {spread.mean, spread.min, spread.max}) {
                cells.push_back(spread.seeds > 0 ? plainNumber(value) : "");
            }
        }
        return cells;
    };
    addRows(table, rows, true, cellsOf, [](const TrialResult& result) { return result.error; });
    return table;
}

Table loadTestTable(const Scenario& scenario, const Report& report) {
    Table table{"Load test (times in ms)",
                {"Label", "# Samples", "Average", "Median", "90% Line", "95% Line", "99% Line", "Min", "Maximum",
                 "Error %", "Throughput /s"}};
    for (std::size_t index = 0; index < report.loads.size(); ++index) {
        const LoadReport& load = report.loads[index];
        const Summary& latency = load.latency;
        auto& row = table.rows.emplace_back(
            std::vector{scenario.loads[index].name, std::to_string(load.requests + load.unfinished)});
        for (const Nanos time : {static_cast<Nanos>(latency.mean), latency.p50, latency.p90, latency.p95, latency.p99,
                                 latency.min, latency.max}) {
            const int decimals = time >= 100 * kMillisecond ? 0 : time >= 10 * kMillisecond ? 1 : 3;
            row.push_back(latency.count > 0 ? fmt::format("{:.{}f}", toMillis(time), decimals) : "");
        }
        row.push_back(fmt::format("{:.2f}", 100 * *valueOf(Metric::Failed, load)));
        row.push_back(fmt::format("{:.{}f}", load.throughput, load.throughput >= 10 ? 1 : 3));
    }
    return table;
}

void writeResult(JsonWriter& json, const TrialResult& result) {
    if (!result.ran()) {
        json.key("report").literal("null");
        json.field("error", result.error.empty() ? "It was stopped." : result.error);
        return;
    }
    writeReport(json.key("report"), *result.scenario, result.reports.front());
    json.field("seeds", result.reports.size());
    json.key("spread").object([&] {
        for (int load = 0; load < std::ssize(result.scenario->loads); ++load) {
            json.key(result.scenario->loads[load].name).object([&] {
                for (const Metric metric : kMetrics) {
                    if (const Spread spread = spreadOf(metric, result.reports, load); spread.seeds > 0) {
                        json.key(keyOf(metric)).object([&] {
                            json.field("min", spread.min);
                            json.field("mean", spread.mean);
                            json.field("max", spread.max);
                        });
                    }
                }
            });
        }
    });
}

void writeSetting(JsonWriter& json, const Axis& axis, int value) {
    const std::optional<Quantity> quantity = quantityOf(axis.values[value]);
    for (const std::string& path : {axis.path, axis.twin}) {
        if (path.empty()) {
            continue;
        }
        if (quantity && quantity->unit == Quantity::Unit::None && path != kVariantAxis) {
            json.key(path).literal(fmt::format("{}", quantity->size));
        } else {
            json.field(path, axis.values[value]);
        }
    }
}

} // namespace poolscope
