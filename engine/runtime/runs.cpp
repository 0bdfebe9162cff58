#include "engine/runtime/runs.h"

#include "engine/base/wording.h"

#include <algorithm>

namespace poolscope {

RunStore::RunStore(Observer& observer, std::pmr::memory_resource& memory, std::size_t limit)
    : observer_(observer), limit_(limit), reportsRuns_(observer.detail() >= Detail::Statistics), all_(&memory) {}

RunStore::~RunStore() {
    // These refer to each other, and all go together.
    for (RunState& run : all_) {
        run.join.detach();
    }
    for (GraphState& graph : graphs_) {
        graph.untilTimeout.detach();
    }
}

void RunStore::grow() {
    if (all_.size() == limit_) {
        throw InputError("more than " + formatCount(static_cast<std::int64_t>(limit_)) +
                         " tasks are waiting at once, which is the limit. Give the pool a `queue` or more threads, or "
                         "shorten the run.");
    }
    RunState& added = all_.emplace_back();
    added.store = this;
    added.closed = true;
    // Recycling happens in destructors, so it must never be what runs out of memory.
    if (free_.capacity() < all_.size()) {
        free_.reserve(2 * all_.size());
    }
    free_.push_back(&added);
}

GraphState& RunStore::makeGraph(RunState& execution) {
    if (freeGraphs_.empty()) {
        freeGraphs_.push_back(&graphs_.emplace_back());
    }
    GraphState& graph = *freeGraphs_.back();
    freeGraphs_.pop_back();
    graph.run = &execution;
    graph.timedOut = graph.overtaken = false;
    execution.graph = &graph;
    return graph;
}

void RunStore::closeAll() {
    std::vector<RunState*> open;
    for (RunState& run : all_) {
        if (!run.closed) {
            open.push_back(&run);
        }
    }
    std::ranges::sort(open, {}, &RunState::serial);
    for (RunState* run : open) {
        close(*run);
    }
}

void RunStore::recycle(RunState& run) {
    close(run);
    if (run.graph != nullptr) {
        releaseGraphOf(run);
    }
    free_.push_back(&run);
}

void RunStore::releaseGraphOf(RunState& run) {
    GraphState& graph = *run.graph;
    if (graph.run == &run) {
        for (const NodeProgress& node : graph.nodes) {
            close(*node.run);
            free_.push_back(node.run);
        }
        graph.nodes.clear();
        freeGraphs_.push_back(&graph);
    }
    run.join.reset();
}

} // namespace poolscope
