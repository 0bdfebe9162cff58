// Task graphs: what both styles share, and the callbacks style.
#include "engine/runtime/kernel.h"

#include <algorithm>

namespace poolscope {

void Kernel::planGraphs() {
    for (const Graph& graph : scenario_.graphs) {
        GraphPlan& plan = plans_.emplace_back();
        for (const Node& node : graph.nodes) {
            plan.neededByChild.emplace_back(node.children.size());
        }
        for (int index = 0; index < std::ssize(graph.nodes); ++index) {
            const Node& node = graph.nodes[index];
            if (node.needs.empty() && node.any.empty()) {
                plan.roots.push_back(index);
            }
            for (const int parent : node.needs) {
                const std::vector<int>& children = graph.nodes[parent].children;
                plan.neededByChild[parent][std::ranges::lower_bound(children, index) - children.begin()] = true;
            }
        }
    }
}

void Kernel::startGraph(Thread& thread, const Step& step) {
    const Graph& spec = scenario_.graphs[step.target];
    countSteps(std::ssize(spec.nodes), step.place);
    RunState& execution = runs_.make(RunKind::Graph, spec.nodes.empty() ? kNone : spec.nodes[0].task, thread.current);
    thread.frames.emplace_back(Frame::Kind::AwaitGraph).run = &execution;
    execution.run.pool = step.target;
    execution.run.started = now_;
    execution.chain = thread.chain;
    execution.node = kNone;
    execution.openParts = static_cast<int>(plans_[step.target].roots.size());
    announce(execution);

    GraphState& graph = runs_.makeGraph(execution);
    graph.index = step.target;
    graph.openNodes = static_cast<int>(spec.nodes.size());
    graph.deadline = after(now_, spec.timeout);
    for (const Node& node : spec.nodes) {
        RunState& run = runs_.make(RunKind::Node, node.task, &execution);
        run.anchor = &execution;
        run.graph = &graph;
        run.node = static_cast<int>(graph.nodes.size());
        graph.nodes.push_back({.run = &run, .missingParents = static_cast<int>(node.needs.size())});
        announce(run);
    }
    if (graph.deadline != kNever) {
        graph.untilTimeout = &execution;
        setAlarm(graph, graph.deadline, Phase::Timeouts);
    }
    settleGraph(graph);
    pushLaunch(thread, execution, kNone);
}

void Kernel::pushLaunch(Thread& thread, RunState& join, int parent) {
    Frame& frame = thread.frames.emplace_back(Frame::Kind::Launch);
    frame.run = &join;
    frame.node = parent;
}

/// Submitting is a frame, and not a loop, because the thread may have to block or run a job itself.
Control Kernel::launchNext(Thread& thread) {
    Frame& frame = thread.frames.back();
    GraphState& graph = *frame.run->graph;
    const Graph& spec = scenario_.graphs[graph.index];
    const std::vector<int>& nodes = frame.node == kNone ? plans_[graph.index].roots : spec.nodes[frame.node].children;
    while (frame.progress < std::ssize(nodes) && !graph.timedOut) {
        const std::size_t position = frame.progress++;
        const NodeProgress& node = graph.nodes[nodes[position]];
        if (spec.style == Graph::Style::AsyncTool) {
            const RunRef visit = &makeVisit(*frame.run, nodes[position], mayStartChild(graph, frame.node, position));
            return submit(thread, *visit, spec.pool, graph.deadline);
        }
        if (node.readyThrough == frame.node && !node.run->resolved) {
            return submit(thread, *node.run, spec.pool, graph.deadline);
        }
    }
    const bool wasInterrupted = frame.wasInterrupted;
    thread.frames.pop_back();
    return wasInterrupted ? Control::Interrupt : Control::Next;
}

Control Kernel::awaitGraph(Thread& thread) {
    RunState& execution = *thread.frames.back().run;
    if (!execution.resolved) {
        return await(thread, execution, Activity::Graph, kNever);
    }
    const Control control = controlOf(endingOf(execution.run.outcome));
    thread.frames.pop_back();
    return control;
}

void Kernel::graphPartEnded(RunState& part) {
    if (part.run.kind == RunKind::Visit) {
        visitEnded(part);
    }
    if (part.run.kind != RunKind::Node || !part.resolved) {
        return;
    }
    GraphState& graph = *part.graph;
    --graph.openNodes;
    graph.overtaken |= part.run.started == kNever;
    if (graph.timedOut) {
        return;
    }
    // A failure runs down the graph through this list, since a long chain would overflow the stack.
    graph.justEnded.push_back(part.node);
    if (graph.justEnded.size() > 1) {
        return;
    }
    for (std::size_t next = 0; next < graph.justEnded.size(); ++next) { // NOLINT(modernize-loop-convert): it grows.
        tellChildren(graph, graph.justEnded[next]);
    }
    graph.justEnded.clear();
    if (counts_ && graph.openNodes == 0 && scenario_.graphs[graph.index].style == Graph::Style::Callbacks) {
        graph.run->chain = chainOf(part);
    }
    settleGraph(graph);
}

void Kernel::tellChildren(GraphState& graph, int parent) {
    const Graph& spec = scenario_.graphs[graph.index];
    const Outcome outcome = graph.nodes[parent].run->run.outcome;
    const std::vector<int>& children = spec.nodes[parent].children;
    for (std::size_t position = 0; position < children.size(); ++position) {
        NodeProgress& child = graph.nodes[children[position]];
        if (plans_[graph.index].neededByChild[parent][position]) {
            if (outcome != Outcome::Done) {
                endWithoutRunning(*child.run, outcome == Outcome::Skipped ? outcome : Outcome::Failed);
            } else if (--child.missingParents == 0) {
                child.readyThrough = parent;
            }
        } else if (spec.nodes[children[position]].needs.empty() && child.readyThrough == kNone) {
            child.readyThrough = parent;
            if (outcome != Outcome::Done && spec.style == Graph::Style::Callbacks) {
                endWithoutRunning(*child.run, Outcome::Failed);
            }
        }
    }
}

void Kernel::endWithoutRunning(RunState& node, Outcome outcome) {
    if (node.run.outcome == Outcome::Unfinished) {
        mark(MarkKind::Skipped, nullptr, &node);
        resolve(node, outcome);
    }
}

/// Lets the step return if it may, and drops the timeout once there is nothing left for it to end.
void Kernel::settleGraph(GraphState& graph) {
    const Graph& spec = scenario_.graphs[graph.index];
    RunState& execution = *graph.run;
    if (!execution.resolved && (spec.style == Graph::Style::Callbacks ? graph.openNodes : execution.openParts) == 0) {
        const bool succeeded = std::ranges::all_of(graph.nodes, [&](const NodeProgress& node) {
            const Outcome outcome = node.run->run.outcome;
            return !spec.nodes[node.run->node].children.empty() || outcome == Outcome::Done ||
                   outcome == Outcome::Skipped;
        });
        execution.run.ended = now_;
        resolve(execution, succeeded ? Outcome::Done : Outcome::Failed);
        runs_.close(execution);
    }
    if (execution.resolved && graph.openNodes == 0 && graph.untilTimeout) {
        clearAlarm(graph);
        graph.untilTimeout.reset();
    }
}

void Kernel::timeOutGraph(GraphState& graph) {
    const RunRef execution = std::move(graph.untilTimeout);
    if (execution->waiter != nullptr) {
        diagnose(*execution->waiter, true);
    }
    if (counts_) {
        execution->chain = chainOf(*execution);
    }
    graph.timedOut = true;
    for (const NodeProgress& node : graph.nodes) {
        if (node.run->run.outcome == Outcome::Unfinished) {
            mark(MarkKind::TimedOut, node.run->thread, node.run);
            resolve(*node.run, Outcome::TimedOut);
        }
    }
    if (!execution->resolved) {
        execution->run.ended = now_;
        resolve(*execution, Outcome::TimedOut);
        runs_.close(*execution);
    }
}

/// What an open graph is waiting for: a node that runs, or else one that is queued.
const RunState* Kernel::runningNode(const GraphState& graph) {
    const RunState* queued = nullptr;
    for (const NodeProgress& node : graph.nodes) {
        if (node.run->thread != nullptr) {
            return node.run;
        }
        if (queued == nullptr && !node.run->resolved && node.run->run.pool != kNone) {
            queued = node.run;
        }
    }
    return queued;
}

} // namespace poolscope
