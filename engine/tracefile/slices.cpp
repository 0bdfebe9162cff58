// From begin and end events to slices, and from slices to rows.
#include "engine/tracefile/collected.h"
#include "engine/tracefile/limits.h"

#include <algorithm>

namespace poolscope::tracefile {
namespace {

/// How many open slices an end is compared with, which keeps pairing linear however many never end.
constexpr std::ptrdiff_t kLookBack = 64;

Slice openedBy(const Edge& begin) {
    Slice slice{.start = begin.time};
    slice.subject = begin.name;
    return slice;
}

/// Takes out the innermost of the open slices that is wanted.
template <class T, class Wanted>
std::optional<T> takeInnermost(std::vector<T>& open, Wanted wanted) {
    const auto last = open.rbegin() + std::min(std::ssize(open), kLookBack);
    const auto found = std::find_if(open.rbegin(), last, wanted);
    if (found == last) {
        return std::nullopt;
    }
    const T taken = *found;
    open.erase(std::next(found).base());
    return taken;
}

/// An E ends the innermost slice. Its name is heeded where it fits one, which mends events out of order.
void pairThreadEdges(Lane& lane, Collected& collected) {
    std::vector<Edge> edges = std::move(lane.edges);
    if (!std::ranges::is_sorted(edges, {}, &Edge::time)) {
        std::ranges::stable_sort(edges, {}, &Edge::time);
    }
    // A slice is added when it begins, so that of two with the same times the outer comes first.
    lane.slices.reserve(lane.slices.size() + std::ranges::count(edges, true, &Edge::begins));
    std::vector<std::size_t> open;
    for (const Edge& edge : edges) {
        if (edge.begins) {
            open.push_back(lane.slices.size());
            lane.slices.push_back(openedBy(edge));
            continue;
        }
        auto ended = takeInnermost(
            open, [&](std::size_t slice) { return edge.name == kUnnamed || lane.slices[slice].subject == edge.name; });
        ended = ended ? ended : takeInnermost(open, [](std::size_t) { return true; });
        if (ended) {
            lane.slices[*ended].end = edge.time;
            lane.slices[*ended].ending = Ending::Completed;
        } else {
            ++collected.passedOver["ends without a beginning"];
        }
    }
}

/// Takes the edges of one operation, in order of time. Processes may reuse each other's ids, so an end prefers its own.
void pairOperation(std::span<const AsyncEdge> edges, Collected& collected) {
    struct Begun {
        Id lane = 0;
        std::size_t slice = 0;
    };
    const auto sliceAt = [&](const Begun& begun) -> Slice& { return collected.lanes[begun.lane].slices[begun.slice]; };
    std::vector<Begun> open;
    for (const AsyncEdge& async : edges) {
        if (async.edge.begins) {
            open.push_back({async.lane, collected.lanes[async.lane].slices.size()});
            collected.lanes[async.lane].slices.push_back(openedBy(async.edge));
            continue;
        }
        const auto named = [&](const Begun& begun) {
            return async.edge.name == kUnnamed || sliceAt(begun).subject == async.edge.name;
        };
        auto ended = takeInnermost(open, [&](const Begun& begun) { return begun.lane == async.lane && named(begun); });
        ended = ended ? ended : takeInnermost(open, named);
        if (ended) {
            sliceAt(*ended).end = async.edge.time;
            sliceAt(*ended).ending = Ending::Completed;
        } else {
            ++collected.passedOver["async ends without a beginning"];
        }
    }
}

/// The row for a slice, given where each row's last slice ends: the first free one below all that enclose it.
/// That is its depth if slices nest, and slices that only overlap step aside.
std::size_t rowFor(const Slice& slice, std::vector<Nanos>& ends) {
    while (!ends.empty() && ends.back() <= slice.start) {
        ends.pop_back();
    }
    std::size_t row = ends.size();
    for (std::size_t above = ends.size(); above-- > 0;) {
        if (ends[above] <= slice.start) {
            row = above;
        } else if (ends[above] >= slice.end) {
            break;
        }
    }
    return row;
}

} // namespace

void pairEdges(Collected& collected) {
    for (Lane& lane : collected.lanes) {
        pairThreadEdges(lane, collected);
    }
    std::vector<AsyncEdge> edges = std::move(collected.asyncEdges);
    std::ranges::stable_sort(edges, {}, [](const AsyncEdge& async) { return std::pair(async.key, async.edge.time); });
    for (auto first = edges.begin(); first != edges.end();) {
        const auto last = std::find_if(first, edges.end(), [&](const auto& async) { return async.key != first->key; });
        pairOperation({first, last}, collected);
        first = last;
    }
}

std::int64_t nestIntoRows(std::vector<Slice> slices, std::vector<Row>& rows, BlockMemory& memory) {
    const auto outerFirst = [](const Slice& a, const Slice& b) {
        return a.start != b.start ? a.start < b.start : a.end > b.end;
    };
    if (!std::ranges::is_sorted(slices, outerFirst)) {
        std::ranges::stable_sort(slices, outerFirst);
    }
    std::vector<Nanos> ends;
    std::int64_t tooDeep = 0;
    for (const Slice& slice : slices) {
        const std::size_t row = rowFor(slice, ends);
        if (row == kMaxRows) {
            ++tooDeep;
            continue;
        }
        ends.resize(std::max(ends.size(), row + 1));
        ends[row] = slice.end;
        rows.resize(std::max(rows.size(), row + 1));
        rows[row].add(slice, memory);
    }
    return tooDeep;
}

} // namespace poolscope::tracefile
