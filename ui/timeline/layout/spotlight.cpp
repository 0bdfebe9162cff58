#include "ui/timeline/layout/spotlight.h"

namespace poolscope::ui {
namespace {

/// More than this many would hide the bars that they join.
constexpr std::size_t kMostArrows = 400;

Spotlight::Point pointInRun(const Trace& trace, Id run, Nanos time) {
    const Id drawn = run == kNoId ? kNoId : runDrawnFor(trace, run);
    const SliceRef first = drawn == kNoId ? SliceRef{} : slicesOf(trace, drawn).first;
    return {first.thread, first.depth, time};
}

/// The run on whose thread this one was submitted, or kNoId for the load's thread.
Id submitterOf(const Recording& recording, Id id) {
    const Trace& trace = recording.trace;
    const Run& run = trace.runs[id];
    if (run.kind != RunKind::Node) {
        return run.parent;
    }
    Id last = kNoId;
    for (const Id parent : recording.scenario ? parentsOfNode(trace, *recording.scenario, id) : std::vector<Id>{}) {
        const Nanos ended = trace.runs[parent].ended;
        if (ended <= run.started && (last == kNoId || ended > trace.runs[last].ended)) {
            last = parent;
        }
    }
    return last == kNoId ? trace.runs[run.parent].parent : last;
}

} // namespace

Spotlight::Spotlight(const Recording& recording, Id selectedRequest, Id selectedRun) {
    const Trace& trace = recording.trace;
    if (selectedRequest >= trace.requests.size()) {
        return;
    }
    request = selectedRequest;
    run = selectedRun < trace.runs.size() ? selectedRun : kNoId;
    runs = requestRuns(trace, request);

    for (Id id = trace.requests[request].run; id < trace.runs.size(); id = trace.nextInRequest[id]) {
        members_.push_back(id);
        handedOver_ = handedOver_ || trace.runs[id].kind > RunKind::Called || trace.runs[id].submitted != kNever;
        if (const Id batch = batchOf(trace, id); batch != kNoId && (batches.empty() || batches.back() != batch)) {
            batches.push_back(batch);
        }
    }
    members_.append_range(batches);
    std::ranges::sort(members_);
    if (!handedOver_) {
        return;
    }
    chain = criticalChain(trace, recording.scenario.get(), request);
    handedOver_ = trace.requests[request].ended != kNever && !chain.empty();
    for (const ChainLink& link : chain) {
        chainRuns_.push_back(link.run);
    }
    std::ranges::sort(chainRuns_);
    addArrows(recording);
}

bool Spotlight::includes(const Trace& trace, const Slice& slice) const {
    const Id id = slice.run != kNoId ? slice.run : awaitedRun(trace, slice);
    return !members_.empty() && id >= members_.front() && id <= members_.back() &&
           std::ranges::binary_search(members_, id);
}

void Spotlight::addArrows(const Recording& recording) {
    const Trace& trace = recording.trace;
    const Request& record = trace.requests[request];
    if (const SliceRef first = sliceAt(trace, record.thread, 0, record.started)) {
        addWakeUps(trace, first, kNoId);
    }
    for (const RunDetail& detail : runs) {
        const Run& each = trace.runs[detail.run];
        if (each.started == kNever || each.thread == kNoId ||
            (arrows.size() > kMostArrows && !decided(detail.run) && detail.run != run)) {
            continue;
        }
        const Id submitter = submitterOf(recording, detail.run);
        const Nanos handedOver = each.kind == RunKind::Node && submitter != kNoId
                                     ? std::min({each.submitted, each.started, trace.runs[submitter].ended})
                                     : each.submitted;
        const Point from =
            submitter == kNoId ? Point{record.thread, 0, handedOver} : pointInRun(trace, submitter, handedOver);
        if (handedOver != kNever && from.thread != each.thread) {
            arrows.push_back(
                {from, pointInRun(trace, detail.run, each.started), false, decided(detail.run), detail.run});
        }
        if (const RunSlices slices = slicesOf(trace, detail.run); slices.count > 0) {
            addWakeUps(trace, slices.first, detail.run);
        }
    }
}

void Spotlight::addWakeUps(const Trace& trace, SliceRef first, Id owner) {
    const Row& row = rowOf(trace, first);
    for (std::size_t i = first.index; i < row.size() && row[i].run == owner && includes(trace, row[i]); ++i) {
        const Slice& wait = row[i];
        const Id awaited = awaitedRun(trace, wait);
        if (awaited == kNoId || wait.activity == Activity::Room || wait.end == kNever ||
            wait.ending == Ending::TimedOut || wait.ending == Ending::Interrupted) {
            continue;
        }
        Id waker = kNoId;
        for (const Id id :
             trace.runs[awaited].kind == RunKind::Graph ? nodesOf(trace, awaited) : std::vector{awaited}) {
            const Run& each = trace.runs[id];
            if (each.started != kNever && each.ended >= wait.start && each.ended <= wait.end &&
                (waker == kNoId || each.ended >= trace.runs[waker].ended)) {
                waker = id;
            }
        }
        if (waker != kNoId && (arrows.size() <= kMostArrows || decided(waker))) {
            arrows.push_back({pointInRun(trace, waker, trace.runs[waker].ended),
                              {first.thread, first.depth, wait.end},
                              true,
                              decided(waker),
                              waker});
        }
    }
}

Id runDrawnFor(const Trace& trace, Id run) {
    return trace.runs[run].kind == RunKind::Item ? batchOf(trace, run) : run;
}

} // namespace poolscope::ui
