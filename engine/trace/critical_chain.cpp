#include "engine/trace/critical_chain.h"

#include "engine/scenario/scenario.h"

namespace poolscope {

namespace {

/// Of the runs that had ended by `time`, the last to have done so. A request's breakdown follows the same one.
Id lastToEnd(const Trace& trace, const std::vector<Id>& runs, Nanos time) {
    Id last = kNoId;
    for (const Id id : runs) {
        const Run& run = trace.runs[id];
        if (run.started < time && run.ended <= time &&
            (last == kNoId ||
             std::pair(run.ended, run.endOrder) >= std::pair(trace.runs[last].ended, trace.runs[last].endOrder))) {
            last = id;
        }
    }
    return last;
}

/// Moves back through time, standing in one run at a time.
class ChainWalk {
public:
    ChainWalk(const Trace& trace, const Scenario* scenario, const Request& request)
        : trace_(trace), scenario_(scenario), request_(request), run_(request.run),
          time_(reached(trace, request.ended)) {}

    std::vector<ChainLink> links() {
        // Each step goes back in time or on to another run, but a damaged trace file could lead in a circle.
        std::size_t idleSteps = 0;
        while (time_ > request_.started && run_ < trace_.runs.size() && idleSteps <= 2 * trace_.runs.size()) {
            const Nanos before = time_;
            step(trace_.runs[run_]);
            idleSteps = time_ == before ? idleSteps + 1 : 0;
        }
        run_ = kNoId;
        goBackTo(request_.started, {});
        std::ranges::reverse(links_);
        return std::move(links_);
    }

private:
    void step(const Run& run) {
        if (run.started < time_) {
            stepWithin(run);
            return;
        }
        if (run.submitted < time_) {
            goBackTo(run.submitted, {});
        }
        run_ = run.kind == RunKind::Node ? whatReadied(run) : run.parent;
    }

    void stepWithin(const Run& run) {
        const RunSlices slices = slicesOf(trace_, run.kind == RunKind::Item ? batchOrSelf() : run_);
        const SliceRef at = sliceAt(trace_, slices.first.thread, slices.first.depth, time_ - 1);
        if (!at) {
            goBackTo(run.started, {});
            return;
        }
        const Slice& slice = sliceOf(trace_, at);
        const Id next = run.kind == RunKind::Item ? kNoId : whatItWaitedFor(at);
        if (next == kNoId) {
            goBackTo(slice.start, at);
            return;
        }
        goBackTo(std::min(trace_.runs[next].ended, time_), at); // A poll notices late.
        run_ = next;
    }

    Id batchOrSelf() const {
        const Id batch = batchOf(trace_, run_);
        return batch == kNoId ? run_ : batch;
    }

    Id whatItWaitedFor(SliceRef at) const {
        const Slice& slice = sliceOf(trace_, at);
        if (slice.activity == Activity::Calling) {
            const SliceRef callee = sliceAt(trace_, at.thread, at.depth + 1, time_ - 1);
            return callee ? sliceOf(trace_, callee).run : kNoId;
        }
        Id awaited = awaitedRun(trace_, slice);
        if (awaited == kNoId || slice.activity == Activity::Room || slice.ending == Ending::TimedOut) {
            return kNoId;
        }
        if (trace_.runs[awaited].kind == RunKind::Graph) {
            awaited = lastToEnd(trace_, nodesOf(trace_, awaited), time_);
        }
        const bool endedTheWait =
            awaited != kNoId && trace_.runs[awaited].ended > slice.start && trace_.runs[awaited].ended <= time_;
        return endedTheWait ? awaited : kNoId;
    }

    Id whatReadied(const Run& node) {
        const auto parents = scenario_ ? parentsOfNode(trace_, *scenario_, run_) : nodesOf(trace_, node.parent);
        const Id parent = lastToEnd(trace_, parents, time_);
        const Run& graph = trace_.runs[node.parent];
        goBackTo(parent == kNoId ? creationTime(trace_, graph) : trace_.runs[parent].ended, {});
        return parent == kNoId ? graph.parent : parent;
    }

    void goBackTo(Nanos from, SliceRef slice) {
        from = std::max(from, request_.started);
        if (from >= time_) {
            return;
        }
        if (!links_.empty() && links_.back().run == run_ && links_.back().slice.thread == slice.thread) {
            links_.back().during.from = from;
            links_.back().slice = slice;
        } else {
            links_.push_back({run_, {from, time_}, slice});
        }
        time_ = from;
    }

    const Trace& trace_;
    const Scenario* scenario_;
    const Request request_;
    Id run_;
    Nanos time_;
    std::vector<ChainLink> links_;
};

} // namespace

std::vector<ChainLink> criticalChain(const Trace& trace, const Scenario* scenario, Id request) {
    if (request >= trace.requests.size()) {
        return {};
    }
    return ChainWalk(trace, scenario, trace.requests[request]).links();
}

std::vector<Id> nodesOf(const Trace& trace, Id graph) {
    std::vector<Id> nodes;
    for (Id id = graph + 1; id < trace.runs.size(); ++id) {
        if (trace.runs[id].kind != RunKind::Node || trace.runs[id].parent != graph) {
            break;
        }
        nodes.push_back(id);
    }
    return nodes;
}

bool isVisitedNode(const Trace& trace, const Run& run) {
    if (run.kind != RunKind::Node) {
        return false;
    }
    // A graph's first visit is made right after its nodes.
    const auto isSibling = [&](const Run& other) { return other.kind == RunKind::Node && other.parent == run.parent; };
    const auto next = std::partition_point(trace.runs.begin() + run.parent + 1, trace.runs.end(), isSibling);
    return next != trace.runs.end() && next->kind == RunKind::Visit && next->parent == run.parent;
}

std::vector<Id> parentsOfNode(const Trace& trace, const Scenario& scenario, Id node) {
    const Id graphRun = trace.runs[node].parent;
    const Node& definition = scenario.graphs.at(trace.runs[graphRun].pool).nodes.at(node - graphRun - 1);
    std::vector<Id> parents;
    for (const auto* list : {&definition.needs, &definition.any}) {
        for (const int parent : *list) {
            if (graphRun + 1 + parent < trace.runs.size()) {
                parents.push_back(graphRun + 1 + parent);
            }
        }
    }
    return parents;
}

} // namespace poolscope
