#include "engine/analysis/findings/reach.h"

#include "engine/scenario/values.h"

#include <algorithm>

namespace poolscope {
namespace {

bool takesFutures(const Step& step) {
    return step.verb == Verb::Get || step.verb == Verb::GetFirst;
}

std::set<int> tasksInUse(const Scenario& scenario) {
    std::vector<int> roots;
    std::ranges::transform(scenario.loads, std::back_inserter(roots), &Load::task);
    return reachOf(scenario, roots, Follow::Everything).tasks;
}

bool varies(const Distribution& distribution) {
    return distribution.shape != Distribution::Shape::Fixed;
}

bool isChance(double probability) {
    return probability > 0 && probability < 1;
}

} // namespace

Reach reachOf(const Scenario& scenario, std::vector<int> tasks, Follow follow) {
    Reach reach;
    while (!tasks.empty()) {
        const int task = tasks.back();
        tasks.pop_back();
        if (!reach.tasks.insert(task).second) {
            continue;
        }
        bool handsOn = follow == Follow::Everything;
        forEachStep(scenario.tasks[task].steps,
                    [&](const Step& step) { handsOn |= follow == Follow::Waits && takesFutures(step); });
        forEachStep(scenario.tasks[task].steps, [&](const Step& step) {
            reach.computes |= step.verb == Verb::Cpu;
            if (step.verb == Verb::Hold) {
                reach.resources.insert(step.target);
            } else if (step.verb == Verb::Call) {
                tasks.append_range(step.tasks);
            } else if (step.verb == Verb::Submit && handsOn) {
                reach.pools.insert(step.target);
                tasks.append_range(step.tasks);
            } else if (step.verb == Verb::Batch && handsOn) {
                reach.batchers.insert(step.target);
                tasks.push_back(scenario.batchers[step.target].task);
            } else if (step.verb == Verb::Graph && follow != Follow::Calls) {
                reach.pools.insert(scenario.graphs[step.target].pool);
                std::ranges::transform(scenario.graphs[step.target].nodes, std::back_inserter(tasks), &Node::task);
            }
        });
    }
    return reach;
}

Reach reachOf(const Scenario& scenario, const Load& load, Follow follow) {
    Reach reach = reachOf(scenario, std::vector{load.task}, follow);
    if (load.pool != kNone) {
        reach.pools.insert(load.pool);
    }
    return reach;
}

std::vector<std::vector<int>> tasksByPool(const Scenario& scenario) {
    std::vector<std::vector<int>> tasks(scenario.pools.size());
    for (const Load& load : scenario.loads) {
        if (load.pool != kNone) {
            tasks[load.pool].push_back(load.task);
        }
    }
    for (const int task : tasksInUse(scenario)) {
        if (const int graph = scenario.tasks[task].graph; graph != kNone) {
            tasks[scenario.graphs[graph].pool].push_back(task);
        }
        forEachStep(scenario.tasks[task].steps, [&](const Step& step) {
            if (step.verb == Verb::Submit) {
                tasks[step.target].append_range(step.tasks);
            }
        });
    }
    for (std::vector<int>& list : tasks) {
        std::ranges::sort(list);
        list.erase(std::unique(list.begin(), list.end()), list.end());
    }
    return tasks;
}

std::vector<bool> awaitedFutures(const Scenario& scenario) {
    std::vector<bool> awaited(scenario.futures.size());
    std::vector<bool> takesAll(scenario.tasks.size());
    for (std::size_t task = 0; task < scenario.tasks.size(); ++task) {
        forEachStep(scenario.tasks[task].steps, [&](const Step& step) {
            if (takesFutures(step)) {
                takesAll[task] = takesAll[task] || step.futures.empty();
                std::ranges::for_each(step.futures, [&](int future) { awaited[future] = true; });
            }
        });
    }
    for (std::size_t future = 0; future < awaited.size(); ++future) {
        awaited[future] = awaited[future] || takesAll[scenario.futures[future].task];
    }
    return awaited;
}

double meanTimeOf(const Steps& steps, Verb verb) {
    double time = 0;
    for (const Step& step : steps) {
        time += step.verb == verb ? meanOf(step.time) : 0;
        time += meanTimeOf(step.body, verb) * (step.verb == Verb::Repeat ? step.count : 1);
        double weights = 0;
        double weighted = 0;
        for (const Branch& branch : step.branches) {
            weights += branch.weight;
            weighted += branch.weight * meanTimeOf(branch.steps, verb);
        }
        time += weights > 0 ? weighted / weights : 0;
    }
    return time;
}

bool drawsRandomNumbers(const Scenario& scenario) {
    bool draws = std::ranges::any_of(scenario.faults, isChance, &Fault::fail) ||
                 std::ranges::any_of(scenario.loads, [](const Load& load) {
                     return varies(load.think) || (load.isOpen() && !load.evenArrivals);
                 });
    for (const int task : tasksInUse(scenario)) {
        forEachStep(scenario.tasks[task].steps, [&](const Step& step) {
            draws |= varies(step.time) || isChance(step.probability) || std::ranges::any_of(step.backoff, varies) ||
                     std::ranges::count_if(step.branches, [](const Branch& branch) { return branch.weight > 0; }) > 1;
        });
    }
    return draws;
}

} // namespace poolscope
