#include "engine/graphs/work_span.h"

#include "engine/scenario/digraph.h"
#include "engine/scenario/recursion.h"
#include "engine/scenario/values.h"

#include <algorithm>
#include <map>

namespace poolscope {
namespace {

/// Times one task, given the times of everything that it runs.
class TaskTimer {
public:
    TaskTimer(const Scenario& scenario, const std::vector<double>& times, bool& estimated)
        : scenario_(scenario), times_(times), estimated_(estimated) {}

    double timeOf(const Steps& steps) {
        const double start = now_;
        for (const Step& step : steps) {
            advance(step);
            now_ = std::min(now_, static_cast<double>(kLongestTime));
        }
        return now_ - start;
    }

private:
    void advance(const Step& step) {
        const auto limit = static_cast<double>(step.timeout);
        const double start = now_;
        switch (step.verb) {
        case Verb::Io:
        case Verb::Cpu:
            now_ += std::min(meanOf(step.time), limit);
            estimated_ = estimated_ || step.time.shape != Distribution::Shape::Fixed;
            return;
        case Verb::Call:
            for (const int task : step.tasks) {
                now_ += times_[task] * step.count;
            }
            return;
        case Verb::Repeat: now_ = start + timeOf(step.body) * step.count; return;
        case Verb::Submit:
            for (std::size_t index = 0; index < step.tasks.size(); ++index) {
                ends_[step.futures[index]] = now_ + times_[step.tasks[index]];
            }
            break;
        case Verb::Batch: ends_[step.futures.front()] = now_ + times_[scenario_.batchers[step.target].task]; break;
        case Verb::Get:
        case Verb::GetFirst: now_ = std::clamp(takeFutures(step), now_, now_ + limit); break;
        case Verb::Graph: now_ += times_[scenario_.tasks.size() + step.target]; break;
        case Verb::Hold:
        case Verb::Try: timeOf(step.body); break;
        case Verb::Choose: now_ = start + meanOfBranches(step); break;
        case Verb::Fail:
        case Verb::Shutdown: break;
        }
        estimated_ = true;
    }

    /// When the wait for them ends.
    double takeFutures(const Step& step) {
        std::vector<double> taken;
        std::erase_if(ends_, [&](const auto& future) {
            const bool named = step.futures.empty() || std::ranges::contains(step.futures, future.first);
            if (named) {
                taken.push_back(future.second);
            }
            return named;
        });
        if (taken.empty()) {
            return now_;
        }
        return step.verb == Verb::Get ? std::ranges::max(taken) : std::ranges::min(taken);
    }

    double meanOfBranches(const Step& step) {
        const double start = now_;
        double weights = 0;
        for (const Branch& branch : step.branches) {
            weights += branch.weight;
        }
        double mean = 0;
        for (const Branch& branch : step.branches) {
            now_ = start;
            mean += branch.weight / weights * timeOf(branch.steps);
        }
        return mean;
    }

    const Scenario& scenario_;
    const std::vector<double>& times_;
    bool& estimated_;
    double now_ = 0;
    std::map<int, double> ends_; ///< Of each future not yet waited for.
};

WorkSpan scheduleWithoutLimits(const Graph& graph, const std::vector<double>& times) {
    WorkSpan result;
    std::vector<std::vector<int>> children;
    for (const Node& node : graph.nodes) {
        children.push_back(node.children);
        result.nodeTimes.push_back(times[node.task]);
        result.work += times[node.task];
    }
    std::vector<double> ends(graph.nodes.size(), 0);
    std::vector<int> startedBy(graph.nodes.size(), kNone);
    const auto endOf = [&](int node) { return ends[node]; };
    int last = kNone;
    for (const int index : topologicalOrder(children)) {
        const Node& node = graph.nodes[index];
        if (!node.needs.empty()) {
            startedBy[index] = std::ranges::max(node.needs, {}, endOf);
        } else if (!node.any.empty()) {
            startedBy[index] = std::ranges::min(node.any, {}, endOf);
        }
        ends[index] = (startedBy[index] == kNone ? 0 : ends[startedBy[index]]) + result.nodeTimes[index];
        if (last == kNone || ends[index] > result.span || (ends[index] == result.span && startedBy[index] == last)) {
            last = index;
            result.span = ends[index];
        }
    }
    for (int node = last; node != kNone; node = startedBy[node]) {
        result.criticalPath.push_back(node);
    }
    std::ranges::reverse(result.criticalPath);
    return result;
}

} // namespace

WorkSpan workAndSpan(const Scenario& scenario, int graph) {
    const auto tasks = static_cast<int>(scenario.tasks.size());
    const std::vector<std::vector<int>> edges = reachEdges(scenario);
    const std::vector<int> reached = waysFrom(edges, tasks + graph);
    std::vector<double> times(edges.size(), 0);
    bool estimated = false;
    for (const int vertex : topologicalOrder(reversed(edges))) {
        if (reached[vertex] != kNone) {
            times[vertex] = vertex < tasks ? TaskTimer(scenario, times, estimated).timeOf(scenario.tasks[vertex].steps)
                                           : scheduleWithoutLimits(scenario.graphs[vertex - tasks], times).span;
        }
    }
    WorkSpan result = scheduleWithoutLimits(scenario.graphs[graph], times);
    result.estimated = estimated;
    return result;
}

} // namespace poolscope
