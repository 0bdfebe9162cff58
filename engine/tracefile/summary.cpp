#include "engine/tracefile/summary.h"

#include "engine/base/wording.h"

namespace poolscope::tracefile {

std::string describeSlices(const TraceFacts& facts) {
    if (facts.slices == 0) {
        return "No finished slices on threads";
    }
    return counted(facts.slices, "slice") + " on " + counted(facts.threads, "thread") + " over " +
           formatDuration(facts.span);
}

std::string describeRest(const TraceFacts& facts) {
    std::string text;
    for (const auto& [count, noun] : {std::pair(facts.unfinished, "unfinished slice"),
                                      {facts.asyncSlices, "async slice"},
                                      {facts.instants, "instant"},
                                      {facts.counters, "counter"},
                                      {facts.flows, "flow"}}) {
        if (count > 0) {
            text += (text.empty() ? "" : ", ") + counted(count, noun);
        }
    }
    return text;
}

} // namespace poolscope::tracefile
