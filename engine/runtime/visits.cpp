// Graphs in the style of JD's asyncTool, where the pool's jobs are visits that walk from node to node.
#include "engine/runtime/kernel.h"

namespace poolscope {

/// A visit from an `any` parent never starts a node that has `needs`.
bool Kernel::mayStartChild(const GraphState& graph, int parent, std::size_t child) const {
    if (parent == kNone || plans_[graph.index].neededByChild[parent][child]) {
        return true;
    }
    const std::vector<Node>& nodes = scenario_.graphs[graph.index].nodes;
    return nodes[nodes[parent].children[child]].needs.empty();
}

RunState& Kernel::makeVisit(RunState& join, int node, bool mayStart) {
    GraphState& graph = *join.graph;
    RunState& visit = runs_.make(RunKind::Visit, graph.nodes[node].run->run.task, graph.run);
    visit.graph = &graph;
    visit.join = &join;
    visit.node = node;
    visit.mayStart = mayStart;
    return visit;
}

void Kernel::startVisit(Thread& thread, RunRef visit) {
    visit->run.started = now_;
    visit->run.thread = thread.id;
    visit->thread = &thread;
    announce(*visit);
    Frame& frame = thread.frames.emplace_back(Frame::Kind::Visit);
    frame.node = visit->node;
    frame.run = std::move(visit);
}

bool Kernel::isUnwanted(const GraphState& graph, int node) const {
    const std::vector<Node>& nodes = scenario_.graphs[graph.index].nodes;
    const auto isPast = [&](int index) {
        const RunState& run = *graph.nodes[index].run;
        return run.resolved || run.run.started != kNever;
    };
    if (!graph.overtaken || isPast(node)) {
        return false;
    }
    while (nodes[node].children.size() == 1) {
        node = nodes[node].children.front();
        if (isPast(node)) {
            return true;
        }
    }
    return false;
}

Control Kernel::visitNode(Thread& thread) {
    Frame& frame = thread.frames.back();
    const RunState& visit = *frame.run;
    GraphState& graph = *visit.graph;
    NodeProgress& node = graph.nodes[frame.node];
    const Node& spec = scenario_.graphs[graph.index].nodes[frame.node];
    if (spec.skippable && isUnwanted(graph, frame.node)) {
        endWithoutRunning(*node.run, Outcome::Skipped);
    }
    const bool isReady = node.readyThrough != kNone || (spec.needs.empty() && spec.any.empty());
    const bool runsIt = node.run->run.outcome == Outcome::Unfinished && isReady && visit.mayStart;
    if (node.passedOn || !(runsIt || node.run->resolved)) {
        return returnFromVisit(thread, Control::Next);
    }
    node.passedOn = true;
    frame.kind = Frame::Kind::Onward;
    if (runsIt) {
        if (frame.node == visit.node) {
            node.run->run.submitted = visit.run.submitted;
        }
        graph.overtaken |= !spec.any.empty();
        startTask(thread, node.run);
    }
    return Control::Next;
}

Control Kernel::goOnward(Thread& thread) {
    Frame& frame = thread.frames.back();
    GraphState& graph = *frame.run->graph;
    const std::vector<int>& children = scenario_.graphs[graph.index].nodes[frame.node].children;
    if (children.empty() || graph.timedOut) {
        return returnFromVisit(thread, Control::Next);
    }
    if (children.size() == 1) {
        frame.kind = Frame::Kind::Visit;
        frame.run->mayStart = mayStartChild(graph, frame.node, 0);
        frame.node = children.front();
        return Control::Next;
    }
    RunState& join = runs_.makeUnreported(RunKind::Graph);
    join.id = graph.run->id;
    join.run.started = now_;
    join.graph = &graph;
    join.node = kNone;
    join.join = graph.run;
    join.openParts = static_cast<int>(children.size());
    join.chain = thread.chain;
    frame.kind = Frame::Kind::Return;
    frame.join = &join;
    pushLaunch(thread, join, frame.node);
    return Control::Next;
}

Control Kernel::returnFromVisit(Thread& thread, Control control) {
    Frame& frame = thread.frames.back();
    const GraphState& graph = *frame.run->graph;
    if (const RunRef join = std::move(frame.join);
        join && !join->resolved && control == Control::Next && !graph.timedOut) {
        return await(thread, *join, Activity::Children, graph.deadline);
    }
    const RunRef visit = std::move(frame.run);
    thread.frames.pop_back();
    visit->run.ended = now_;
    resolve(*visit, control == Control::Next ? Outcome::Done : Outcome::Failed);
    visit->thread = nullptr;
    runs_.close(*visit);
    return control;
}

void Kernel::visitEnded(RunState& visit) {
    GraphState& graph = *visit.graph;
    RunState& node = *graph.nodes[visit.node].run;
    // The fate of a visit that never began is its node's.
    if (visit.run.started == kNever && node.run.started == kNever && node.run.outcome == Outcome::Unfinished) {
        node.run.submitted = visit.run.submitted;
        resolve(node, visit.run.outcome);
    }
    RunState& join = *visit.join;
    if (!visit.resolved) {
        join.node = visit.node;
        return;
    }
    if (--join.openParts > 0 || join.resolved) {
        return;
    }
    if (counts_) {
        join.chain = chainOf(visit);
    }
    if (&join == graph.run) {
        settleGraph(graph);
    } else {
        resolve(join, Outcome::Done);
    }
}

} // namespace poolscope
