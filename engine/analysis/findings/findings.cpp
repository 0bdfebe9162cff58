#include "engine/analysis/findings/findings.h"

#include "engine/analysis/findings/inquiry.h"

namespace poolscope {

std::vector<Finding> findingsOf(const Scenario& scenario, const Report& report, const Evidence& evidence, int cpus) {
    using namespace findings;
    Inquiry inquiry(scenario, report, evidence, cpus);
    findBlockages(inquiry);
    // In a stuck run, how long things waited says nothing of capacity.
    if (report.outcome == RunOutcome::Stuck) {
        findRefusals(inquiry);
        return inquiry.ranked();
    }
    for (const auto rule : {findRetryStorm, findOverloads, findLimits, findRefusals, findBatchDelays, findWaste,
                            findFailures, findLongTails, findShapes, findOversizedPools, findUnlimitedIo}) {
        rule(inquiry);
    }
    return inquiry.ranked();
}

bool isAlarm(const Finding& finding) {
    return finding.kind != "serial-calls" && finding.kind != "slowest-task" && finding.kind != "oversized" &&
           finding.kind != "unlimited-io" && finding.kind != "long-tail";
}

} // namespace poolscope
