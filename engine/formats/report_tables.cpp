#include "engine/formats/report_tables.h"

#include "engine/base/wording.h"
#include "engine/formats/report_json.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace poolscope {
namespace {

std::string timeCell(const Summary& summary, Nanos Summary::* figure) {
    return summary.count > 0 ? formatDuration(summary.*figure) : "-";
}

std::string meanCell(const Summary& summary) {
    return summary.count > 0 ? formatDuration(std::llround(summary.mean)) : "-";
}

Table headingOf(const Scenario& scenario, const Report& report) {
    Table table{.title = scenario.title};
    if (!scenario.variant.empty()) {
        table.title += (table.title.empty() ? "" : ": ") + scenario.variant;
    }
    const std::string clock = !report.real        ? fmt::format("Simulated with seed {}", scenario.seed)
                              : report.speed == 1 ? "On real threads"
                                                  : fmt::format("On real threads at {}× speed", report.speed);
    table.notes.push_back(
        fmt::format("{}; {} after {}.", clock, nameOf(report.outcome), formatDuration(report.elapsed)));
    if (report.window != TimeRange{}) {
        table.notes.push_back(fmt::format("The figures cover what started from {} to {}.",
                                          formatDuration(report.window.from),
                                          report.window.to == kNever ? "the end" : formatDuration(report.window.to)));
    }
    if (report.machineCpus > 0) {
        table.notes.push_back(fmt::format("The cpu steps shared this machine's {}, not the scenario's {}.",
                                          counted(report.machineCpus, "processor"), scenario.cpus));
    }
    if (report.cpuUtilisation > 0) {
        table.notes.push_back(fmt::format("The processors were {} busy.", formatPercent(report.cpuUtilisation)));
    }
    return table;
}

Table requestsOf(const Scenario& scenario, const Report& report) {
    Table table{
        "Requests",
        {"load", "ended", "failed", "degraded", "unfinished", "throughput", "mean", "p50", "p95", "p99", "max"}};
    for (std::size_t index = 0; index < report.loads.size(); ++index) {
        const LoadReport& load = report.loads[index];
        table.rows.push_back({scenario.loads[index].name, formatCount(load.requests), formatCount(load.failed),
                              formatCount(load.degraded), formatCount(load.unfinished), formatRate(load.throughput),
                              meanCell(load.latency), timeCell(load.latency, &Summary::p50),
                              timeCell(load.latency, &Summary::p95), timeCell(load.latency, &Summary::p99),
                              timeCell(load.latency, &Summary::max)});
    }
    return table;
}

Table breakdownsOf(const Scenario& scenario, const Report& report) {
    Table table{"Where the time went", {"load", "cause", "mean request", "share", "slowest 5%", "share"}, {}, 2};
    const auto share = [](const Breakdown& breakdown, Cause cause) {
        return formatPercent(static_cast<double>(breakdown[cause]) /
                             static_cast<double>(std::max<Nanos>(breakdown.total(), 1)));
    };
    for (std::size_t index = 0; index < report.loads.size(); ++index) {
        const LoadReport& load = report.loads[index];
        for (int part = 0; part < kCauseCount; ++part) {
            if (const auto cause = static_cast<Cause>(part); load.meanBreakdown[cause] > 0) {
                table.rows.push_back({scenario.loads[index].name, nameOf(cause),
                                      formatDuration(load.meanBreakdown[cause]), share(load.meanBreakdown, cause),
                                      formatDuration(load.slowBreakdown[cause]), share(load.slowBreakdown, cause)});
            }
        }
    }
    return table;
}

Table poolsOf(const Scenario& scenario, const Report& report) {
    Table table{"Pools",
                {"pool", "submitted", "rejected", "caller ran", "dropped", "threads", "busy", "mean queue", "longest",
                 "p95 queued"}};
    for (std::size_t index = 0; index < report.pools.size(); ++index) {
        const PoolReport& pool = report.pools[index];
        table.rows.push_back({scenario.pools[index].name, formatCount(pool.submitted), formatCount(pool.rejected),
                              formatCount(pool.callerRan), formatCount(pool.discarded), formatCount(pool.largestSize),
                              formatPercent(pool.utilisation), formatNumber(pool.meanQueue),
                              formatCount(pool.longestQueue), timeCell(pool.queueTime, &Summary::p95)});
    }
    return table;
}

Table resourcesOf(const Scenario& scenario, const Report& report) {
    Table table{"Resources",
                {"resource", "permits", "busy", "mean queue", "granted", "timeouts", "mean wait", "p95 wait"}};
    for (std::size_t index = 0; index < report.resources.size(); ++index) {
        const ResourceReport& resource = report.resources[index];
        table.rows.push_back({scenario.resources[index].name, formatCount(scenario.resources[index].permits),
                              formatPercent(resource.utilisation), formatNumber(resource.meanQueue),
                              formatCount(resource.waitTime.count), formatCount(resource.timeouts),
                              meanCell(resource.waitTime), timeCell(resource.waitTime, &Summary::p95)});
    }
    return table;
}

Table batchersOf(const Scenario& scenario, const Report& report) {
    Table table{"Batchers", {"batcher", "batches", "items", "rejected"}};
    for (std::size_t index = 0; index < report.batchers.size(); ++index) {
        const BatcherReport& batcher = report.batchers[index];
        table.rows.push_back({scenario.batchers[index].name, formatCount(batcher.batches), formatCount(batcher.items),
                              formatCount(batcher.rejected)});
    }
    return table;
}

Table tasksOf(const Scenario& scenario, const Report& report) {
    Table table{"Tasks", {"task", "runs", "failed", "mean", "p95", "max"}};
    for (int index = 0; index < std::ssize(report.tasks); ++index) {
        if (const TaskReport& task = report.tasks[index]; task.runs > 0) {
            table.rows.push_back({scenario.fullName(index), formatCount(task.runs), formatCount(task.failed),
                                  meanCell(task.runTime), timeCell(task.runTime, &Summary::p95),
                                  timeCell(task.runTime, &Summary::max)});
        }
    }
    return table;
}

Table waitsOf(const Scenario& scenario, const Report& report) {
    Table table{"Waits for futures", {"task", "future", "waits", "timeouts", "mean", "p95", "max"}, {}, 2};
    for (std::size_t index = 0; index < report.waits.size(); ++index) {
        if (const WaitReport& wait = report.waits[index]; wait.began) {
            table.rows.push_back({scenario.fullName(scenario.futures[index].task), scenario.futures[index].name,
                                  formatCount(wait.waitTime.count), formatCount(wait.timeouts), meanCell(wait.waitTime),
                                  timeCell(wait.waitTime, &Summary::p95), timeCell(wait.waitTime, &Summary::max)});
        }
    }
    return table;
}

/// As options that can be pasted into a shell.
std::string asSetOptions(const std::vector<std::string>& sets) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || std::string_view("._-=/%").contains(letter);
    };
    std::string options;
    for (const std::string& set : sets) {
        const std::string_view quote = std::ranges::all_of(set, isPlain) ? "" : "'";
        options.append(options.empty() ? "--set " : " --set ").append(quote);
        for (const char& letter : set) {
            options += letter == '\'' ? R"('\'')" : std::string_view(&letter, 1);
        }
        options += quote;
    }
    return options;
}

Table findingsOf(const Report& report) {
    Table table{"Why"};
    for (const Finding& finding : report.findings) {
        table.notes.push_back(fmt::format("{}. {}", finding.title, finding.text));
        for (const Suggestion& suggestion : finding.suggestions) {
            table.notes.push_back(
                fmt::format("→ {} ({}): {}", suggestion.label, asSetOptions(suggestion.sets), suggestion.gain));
        }
    }
    return table;
}

} // namespace

std::vector<Table> reportTables(const Scenario& scenario, const Report& report) {
    return {headingOf(scenario, report), requestsOf(scenario, report),  breakdownsOf(scenario, report),
            poolsOf(scenario, report),   resourcesOf(scenario, report), batchersOf(scenario, report),
            tasksOf(scenario, report),   waitsOf(scenario, report),     findingsOf(report)};
}

} // namespace poolscope
