// What a trace file holds, in words.
#pragma once

#include "engine/tracefile/trace_file.h"

namespace poolscope::tracefile {

/// "1,315 slices on 41 threads over 8.99 s".
std::string describeSlices(const TraceFacts& facts);

/// "3 unfinished slices, 5 counters". Empty if there is nothing but finished slices.
std::string describeRest(const TraceFacts& facts);

} // namespace poolscope::tracefile
