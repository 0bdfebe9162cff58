#include "engine/answers/goals.h"

#include "engine/base/wording.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope {
namespace {

Metric metricNamed(std::string_view word) {
    std::vector<std::string_view> names;
    for (const Metric metric : kMetrics) {
        if (sameKeyword(word, names.emplace_back(nameOf(metric)))) {
            return metric;
        }
    }
    throw InputError(fmt::format("A goal cannot be about {}.{}", inQuotes(word), suggestion(word, names)));
}

double parseLimit(Metric metric, std::string_view text) {
    return isLatency(metric)              ? toMillis(parseDuration(text))
           : metric == Metric::Throughput ? parseRate(text)
                                          : parseProbability(text);
}

class Judge {
public:
    Judge(const std::vector<Goal>& goals, const Scenario& scenario, const Report& report)
        : goals_(goals), scenario_(scenario), report_(report) {}

    Verdict verdict() {
        if (report_.outcome == RunOutcome::Stuck) {
            miss(1e12, "The run got stuck.");
        }
        for (std::size_t load = 0; load < scenario_.loads.size(); ++load) {
            judgeLoad(scenario_.loads[load].name, report_.loads[load]);
        }
        judgeDrops();
        return verdict_;
    }

private:
    void miss(double shortfall, std::string sentence) {
        verdict_.shortfall += shortfall;
        verdict_.misses.push_back(std::move(sentence));
    }

    void judgeLoad(const std::string& name, const LoadReport& load) {
        bool mayFail = false;
        bool mayDegrade = false;
        for (const Goal& goal : goals_) {
            if (goal.appliesTo(name)) {
                mayFail |= goal.metric == Metric::Failed;
                mayDegrade |= goal.metric == Metric::Degraded;
                judgeGoal(goal, name, load);
            }
        }
        if (!mayFail && load.failed + load.unfinished > 0) {
            miss(100 * *valueOf(Metric::Failed, load),
                 fmt::format("{} of {} failed{}, and no goal allows that.",
                             counted(load.failed + load.unfinished, "request"), name,
                             load.unfinished > 0 ? " or did not finish" : ""));
        }
        if (!mayDegrade && load.degraded > 0) {
            miss(50 * *valueOf(Metric::Degraded, load),
                 fmt::format("{} of {} {} degraded, and no goal allows that.", counted(load.degraded, "request"), name,
                             load.degraded == 1 ? "was" : "were"));
        }
    }

    void judgeGoal(const Goal& goal, const std::string& name, const LoadReport& load) {
        const std::optional<double> value = valueOf(goal.metric, load);
        if (!value) {
            miss(1e9, fmt::format("No request of {} succeeded, so it has no {}.", name, nameOf(goal.metric)));
            return;
        }
        const bool isFloor = goal.metric == Metric::Throughput;
        const double excess = isFloor ? goal.limit - *value : *value - goal.limit;
        // A figure that equals its limit may have come by other roundings.
        if (excess <= goal.limit * 1e-12) {
            return;
        }
        const std::string shown = formatMetric(goal.metric, *value);
        const std::string limit = formatMetric(goal.metric, goal.limit);
        miss(goal.metric >= Metric::Failed ? 100 * excess : excess / std::max(goal.limit, 1e-6),
             fmt::format("{}: {} is {}, {}{} the goal of {}.", name, nameOf(goal.metric), shown,
                         shown == limit ? "just " : "", isFloor ? "below" : "above", limit));
    }

    /// A dropped task belongs to no load entry, so it counts against the widest allowance for failed or degraded ones.
    void judgeDrops() {
        double requests = 0;
        std::int64_t dropped = 0;
        double allowed = 0;
        for (const LoadReport& load : report_.loads) {
            requests += static_cast<double>(load.requests + load.unfinished);
        }
        for (const PoolReport& pool : report_.pools) {
            dropped += pool.discarded;
        }
        for (const Goal& goal : goals_) {
            allowed = std::max(allowed, goal.metric >= Metric::Failed ? goal.limit : 0);
        }
        const double perRequest = static_cast<double>(dropped) / std::max(requests, 1.0);
        if (std::min(perRequest, 1.0) > allowed * (1 + 1e-12)) {
            miss(50 * perRequest, fmt::format("{} {} dropped, and no goal allows {}.", counted(dropped, "task"),
                                              dropped == 1 ? "was" : "were", allowed > 0 ? "so many" : "that"));
        }
    }

    const std::vector<Goal>& goals_;
    const Scenario& scenario_;
    const Report& report_;
    Verdict verdict_;
};

} // namespace

Goal parseGoal(std::string_view text) {
    const std::size_t sign = text.find_last_of("<>");
    if (sign == std::string_view::npos || text.substr(sign + 1, 1) != "=") {
        throw InputError(fmt::format("{} is not a goal. Write it as in p95<=700ms, throughput>=80/s or failed<=1%, "
                                     "in quotes if a shell reads it.",
                                     inQuotes(text)));
    }
    const std::size_t colon = text.rfind(':', sign);
    const std::size_t nameStart = colon == std::string_view::npos ? 0 : colon + 1;
    Goal goal{.load = std::string(nameStart > 0 ? trimmed(text.substr(0, colon)) : ""),
              .metric = metricNamed(trimmed(text.substr(nameStart, sign - nameStart)))};
    if (const char wanted = goal.metric == Metric::Throughput ? '>' : '<'; text[sign] != wanted) {
        throw InputError(fmt::format("A goal for {} takes {}=.", nameOf(goal.metric), wanted));
    }
    goal.limit = parseLimit(goal.metric, trimmed(text.substr(sign + 2)));
    return goal;
}

void checkGoalNames(const std::vector<Goal>& goals, const Scenario& scenario) {
    std::vector<std::string_view> names;
    std::ranges::transform(scenario.loads, std::back_inserter(names), &Load::name);
    for (const Goal& goal : goals) {
        if (!goal.load.empty() && !std::ranges::contains(names, goal.load)) {
            throw InputError(fmt::format("A goal names {}, but there is no such load entry.{}", inQuotes(goal.load),
                                         suggestion(goal.load, names)));
        }
    }
}

Verdict judge(const std::vector<Goal>& goals, const Scenario& scenario, const Report& report) {
    return Judge(goals, scenario, report).verdict();
}

} // namespace poolscope
