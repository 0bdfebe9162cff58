#include "engine/scenario/recursion.h"

#include "engine/scenario/digraph.h"

#include <algorithm>

namespace poolscope {
namespace {

struct Reach {
    std::vector<int> vertices;
    std::vector<Place> places;
};

void collectReach(const Steps& steps, const Scenario& scenario, Reach& reach) {
    for (const Step& step : steps) {
        reach.vertices.append_range(step.tasks);
        if (step.verb == Verb::Graph) {
            reach.vertices.push_back(static_cast<int>(scenario.tasks.size()) + step.target);
        } else if (step.verb == Verb::Batch) {
            reach.vertices.push_back(scenario.batchers[step.target].task);
        }
        reach.places.resize(reach.vertices.size(), step.place);
        collectReach(step.body, scenario, reach);
        collectReach(step.otherwise, scenario, reach);
        for (const Branch& branch : step.branches) {
            collectReach(branch.steps, scenario, reach);
        }
    }
}

Reach reachOf(const Scenario& scenario, int task) {
    Reach reach;
    collectReach(scenario.tasks[task].steps, scenario, reach);
    return reach;
}

} // namespace

std::vector<std::vector<int>> reachEdges(const Scenario& scenario) {
    const auto tasks = static_cast<int>(scenario.tasks.size());
    std::vector<std::vector<int>> edges(tasks + scenario.graphs.size());
    for (int task = 0; task < tasks; ++task) {
        edges[task] = reachOf(scenario, task).vertices;
        if (scenario.tasks[task].graph != kNone) {
            edges[tasks + scenario.tasks[task].graph].push_back(task);
        }
    }
    return edges;
}

void refuseRecursion(const Scenario& scenario) {
    const auto tasks = static_cast<int>(scenario.tasks.size());
    std::vector<int> cycle = findCycle(reachEdges(scenario));
    if (cycle.empty()) {
        return;
    }
    // The message points at the step that closes the cycle, so that must be a task's.
    if (cycle.back() >= tasks) {
        std::rotate(cycle.begin(), cycle.end() - 1, cycle.end());
    }
    const Reach last = reachOf(scenario, cycle.back());
    const auto nameOf = [&](int vertex) {
        return vertex < tasks ? scenario.fullName(vertex) : scenario.graphs[vertex - tasks].name;
    };
    throw InputError(last.places[std::ranges::find(last.vertices, cycle.front()) - last.vertices.begin()],
                     "A task cannot reach itself: " + describeCycle(cycle, nameOf) + ". Use repeat or try instead.");
}

} // namespace poolscope
