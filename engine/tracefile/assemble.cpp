#include "engine/tracefile/collected.h"
#include "engine/tracefile/event.h"

#include <algorithm>
#include <numeric>
#include <utility>

namespace poolscope::tracefile {
namespace {

struct Extent {
    Nanos first = kNever;
    Nanos last = -kNever;

    void include(Nanos time) {
        first = std::min(first, time);
        last = std::max(last, time);
    }
    bool empty() const { return first == kNever; }
    Nanos length() const { return empty() ? 0 : last - first; }
};

/// Fills in the facts about slices, and returns how far all of them reach.
Extent countSlices(const Collected& collected, TraceFacts& facts) {
    Extent all;
    Extent finished;
    for (const Lane& lane : collected.lanes) {
        const std::int64_t before = facts.slices;
        for (const Slice& slice : lane.slices) {
            const bool open = slice.end == kNever;
            all.include(slice.start);
            all.include(open ? slice.start : slice.end);
            ++(lane.async ? facts.asyncSlices : open ? facts.unfinished : facts.slices);
            if (!lane.async && !open) {
                finished.include(slice.start);
                finished.include(slice.end);
            }
        }
        facts.threads += facts.slices > before ? 1 : 0;
    }
    facts.span = finished.length();
    return all;
}

/// Some producers stamp 0 on an instant whose time they do not know, which would squeeze all else into one pixel.
void dropUnstampedMarks(Collected& collected, Extent slices) {
    if (!collected.zero || slices.empty() || slices.first - *collected.zero < 60 * kSecond ||
        (slices.first - *collected.zero) / 100 < slices.length()) {
        return;
    }
    if (const auto count = collected.marks.eraseIf([&](const Mark& m) { return m.time == *collected.zero; })) {
        collected.passedOver["events without a usable time"] += count;
    }
}

Nanos nextSliceStart(const std::vector<Row>& rows, Nanos time) {
    Nanos next = kNever;
    for (const Row& row : rows) {
        const auto found = std::partition_point(row.begin(), row.end(), [&](const Slice& s) { return s.start < time; });
        next = found == row.end() ? next : std::min(next, found->start);
        if (found == row.begin() || std::prev(found)->end <= time) {
            break; // Nothing encloses this time here, so nothing deeper starts sooner.
        }
    }
    return next == kNever ? time : next;
}

/// Numbers in their order, and then other ids in that of their first use.
auto orderOf(const Label& label) {
    return std::pair(label.sortIndex, parseInteger(label.id).value_or(kNever));
}

std::string nameOfProcess(const CollectedProcess& process) {
    const auto& [id, name, sortIndex] = process.label;
    const bool numbered = parseInteger(id).has_value();
    std::string details = process.remark;
    if (numbered && !name.empty()) {
        details += (details.empty() ? "pid " : ", pid ") + id;
    }
    const std::string known = !name.empty() ? name : numbered ? "Process " + id : id.empty() ? "Threads" : id;
    return details.empty() ? known : known + " (" + details + ")";
}

std::string nameOfLane(const Lane& lane) {
    const auto& [id, name, sortIndex] = lane.label;
    if (lane.async) {
        return id.empty() ? "async" : id + " (async)";
    }
    return !name.empty() ? name : id.empty() ? "thread" : parseInteger(id) ? "thread " + id : id;
}

class Assembler {
public:
    Assembler(Collected& collected, Trace& trace) : collected_(collected), trace_(trace) {}

    void run(Extent extent) {
        matchFlows();
        for (const Mark& mark : collected_.marks) {
            extent.include(mark.time);
            collected_.lanes[mark.thread].used = true;
        }
        for (const Flow& flow : trace_.flows) {
            extent.include(flow.fromTime);
            extent.include(flow.toTime);
        }
        for (const Log<Level>& levels : collected_.levels) {
            for (const Level& level : levels) {
                extent.include(level.time);
            }
        }
        if (extent.length() > kLongestTime) {
            throw InputError("the trace's times lie more than a hundred years apart. Are they in microseconds?");
        }
        origin_ = extent.empty() ? 0 : extent.first;
        trace_.end = extent.length();
        addNames();
        addGroups();
        addThreads();
        addMarks();
        addGauges();
        placeFlows();
    }

private:
    /// Makes flows between lanes, with times as collected.
    void matchFlows() {
        using Role = FlowPoint::Role;
        std::vector<FlowPoint> points = std::move(collected_.flowPoints);
        std::ranges::stable_sort(points, {}, [](const FlowPoint& point) {
            // A flow that ends where its id is used again is rarer than one that takes no time.
            return std::tuple(point.key, point.time, point.role);
        });
        const FlowPoint* from = nullptr;
        const FlowPoint* lastUsed = nullptr;
        std::int64_t used = 0;
        for (const FlowPoint& point : points) {
            from = from != nullptr && from->key == point.key ? from : nullptr;
            if (from != nullptr && point.role != Role::Start) {
                trace_.flows.push_back({from->time, point.time, from->lane, point.lane});
                endsAtNextSlice_.push_back(point.role == Role::EndAtNextSlice);
                collected_.lanes[from->lane].used = collected_.lanes[point.lane].used = true;
                used += lastUsed != nullptr && lastUsed >= from ? 1 : 2;
                lastUsed = &point;
            }
            from = point.role <= Role::Step ? &point : point.role == Role::EndOfMany ? from : nullptr;
        }
        if (used < std::ssize(points)) {
            collected_.passedOver["flow events without their other end"] += std::ssize(points) - used;
        }
    }

    /// Those with the most time come first, and so get the best colours and a place in the legend.
    void addNames() {
        std::vector<double> totals(collected_.names.size());
        for (const Lane& lane : collected_.lanes) {
            for (const Slice& slice : lane.slices) {
                totals[slice.subject] += 1 + (slice.end == kNever ? 0 : static_cast<double>(slice.end - slice.start));
            }
        }
        nameOf_.resize(totals.size());
        for (const Id name : inOrder(totals.size(), [&](Id index) { return -totals[index]; })) {
            nameOf_[name] = static_cast<Id>(trace_.names.size());
            trace_.names.push_back(std::move(collected_.names[name]));
        }
    }

    void addGroups() {
        std::vector<bool> shown(collected_.processes.size());
        for (const Lane& lane : collected_.lanes) {
            shown[lane.process] = shown[lane.process] || lane.used || !lane.slices.empty();
        }
        for (const Gauge& gauge : collected_.gauges) {
            shown[gauge.subject] = true;
        }
        groupOf_.resize(shown.size());
        for (const Id process : inOrder(shown.size(), [&](Id p) { return orderOf(collected_.processes[p].label); })) {
            if (shown[process]) {
                groupOf_[process] = static_cast<int>(trace_.groups.size());
                trace_.groups.push_back({.name = nameOfProcess(collected_.processes[process])});
            }
        }
    }

    void addThreads() {
        const auto order = [&](Id index) {
            const Lane& lane = collected_.lanes[index];
            return std::tuple(groupOf_[lane.process], orderOf(collected_.lanes[lane.owner].label), lane.owner,
                              lane.async);
        };
        threadOf_.resize(collected_.lanes.size());
        for (const Id index : inOrder(collected_.lanes.size(), order)) {
            Lane& lane = collected_.lanes[index];
            if (!lane.used && lane.slices.empty()) {
                continue;
            }
            for (Slice& slice : lane.slices) {
                slice.subject = nameOf_[slice.subject];
                slice.start -= origin_;
                slice.end -= slice.end == kNever ? 0 : origin_;
            }
            TraceThread thread{.name = nameOfLane(lane), .group = groupOf_[lane.process]};
            if (const std::int64_t tooDeep = nestIntoRows(std::move(lane.slices), thread.rows, trace_.blocks)) {
                collected_.passedOver["slices more than 1,000 rows deep"] += tooDeep;
            }
            threadOf_[index] = static_cast<Id>(trace_.threads.size());
            trace_.groups[thread.group].threads.push_back(threadOf_[index]);
            trace_.threads.push_back(std::move(thread));
        }
    }

    void addMarks() {
        trace_.marks = std::move(collected_.marks);
        for (Mark& mark : trace_.marks) {
            mark.value = nameOf_[mark.value];
            mark.time -= origin_;
            mark.thread = threadOf_[mark.thread];
        }
        std::stable_sort(trace_.marks.begin(), trace_.marks.end(), [](auto& a, auto& b) { return a.time < b.time; });
    }

    void addGauges() {
        trace_.gauges = std::move(collected_.gauges);
        for (std::size_t index = 0; index < trace_.gauges.size(); ++index) {
            Gauge& gauge = trace_.gauges[index];
            gauge.subject = groupOf_[gauge.subject];
            Log<Level> levels = std::move(collected_.levels[index]);
            std::stable_sort(levels.begin(), levels.end(), [](auto& a, auto& b) { return a.time < b.time; });
            for (std::size_t i = 0; i < levels.size(); ++i) {
                if (i + 1 == levels.size() || levels[i + 1].time > levels[i].time) {
                    gauge.levels.add({levels[i].time - origin_, levels[i].value}, trace_.blocks);
                }
            }
        }
    }

    void placeFlows() {
        for (std::size_t i = 0; i < trace_.flows.size(); ++i) {
            Flow& flow = trace_.flows[i];
            flow = {flow.fromTime - origin_, flow.toTime - origin_, threadOf_[flow.fromThread],
                    threadOf_[flow.toThread]};
            if (endsAtNextSlice_[i]) {
                flow.toTime = nextSliceStart(trace_.threads[flow.toThread].rows, flow.toTime);
            }
        }
        std::sort(trace_.flows.begin(), trace_.flows.end(), [](const Flow& a, const Flow& b) {
            return std::tie(a.fromTime, a.toTime, a.toThread) < std::tie(b.fromTime, b.toTime, b.toThread);
        });
    }

    /// The numbers below `count`, sorted by their keys.
    template <class Key>
    static std::vector<Id> inOrder(std::size_t count, Key key) {
        std::vector<Id> order(count);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, {}, key);
        return order;
    }

    Collected& collected_;
    Trace& trace_;
    Nanos origin_ = 0;
    std::vector<Id> nameOf_;
    std::vector<int> groupOf_;
    std::vector<Id> threadOf_;
    std::vector<bool> endsAtNextSlice_;
};

} // namespace

void assemble(Collected collected, TraceFile& file) {
    pairEdges(collected);
    const Extent slices = countSlices(collected, file.facts);
    dropUnstampedMarks(collected, slices);
    Trace& trace = file.recording.trace;
    Assembler(collected, trace).run(slices);
    updateZoomIndex(trace);

    file.facts.events = collected.events;
    file.facts.instants = std::ssize(trace.marks);
    file.facts.counters = std::ssize(trace.gauges);
    file.facts.flows = std::ssize(trace.flows);
    for (const auto& [what, count] : collected.passedOver) {
        file.passedOver.push_back({std::string(what), count});
    }
    std::ranges::stable_sort(file.passedOver, std::greater(), &PassedOver::count);
}

} // namespace poolscope::tracefile
