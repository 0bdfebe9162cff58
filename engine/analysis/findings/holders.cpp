// Findings on who takes up the threads or permits that others wait for.
#include "engine/analysis/findings/inquiry.h"
#include "engine/base/wording.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope::findings {

void findHog(Inquiry& inquiry, int pool, int load, double weight, const Exhibit& exhibit) {
    const std::set<int>& own = inquiry.loadReach[load].tasks;
    int hog = kNone;
    double all = 0;
    double longestOwn = 0;
    for (const int task : inquiry.poolTasks[pool]) {
        all += inquiry.timeIn(task);
        if (own.contains(task)) {
            longestOwn = std::max(longestOwn, inquiry.report.tasks[task].runTime.mean);
        } else if (hog == kNone || inquiry.timeIn(task) > inquiry.timeIn(hog)) {
            hog = task;
        }
    }
    if (hog == kNone || inquiry.timeIn(hog) < all / 2 || inquiry.report.tasks[hog].runTime.mean < 5 * longestOwn) {
        return;
    }
    const std::string name = inquiry.scenario.fullName(hog);
    inquiry.add(
        weight,
        {"shared-pool", name, fmt::format("Task {} holds up the others", name),
         fmt::format("It takes {} of the busy time of pool {}. {} never run it, yet queue behind it for up "
                     "to {}. A bulkhead would protect them: a separate pool, or a limit on its calls.",
                     formatPercent(inquiry.timeIn(hog) / all), inquiry.scenario.pools[pool].name,
                     inquiry.requestsOf(load), formatDuration(inquiry.evidence.loads[load].worst[Cause::Queued]))},
        exhibit);
}

std::string mainHolderOf(const Inquiry& inquiry, int resource) {
    const Scenario& scenario = inquiry.scenario;
    const double held =
        inquiry.report.resources[resource].utilisation * scenario.resources[resource].permits * inquiry.span();
    std::string sentence;
    for (int task = 0; task < std::ssize(scenario.tasks); ++task) {
        forEachStep(scenario.tasks[task].steps, [&](const Step& hold) {
            // A call that is all that the permit is taken for surely needs it.
            if (hold.verb != Verb::Hold || hold.target != resource || hold.body.size() < 2) {
                return;
            }
            for (const Step& step : hold.body) {
                for (const int called : step.tasks) {
                    const TaskReport& calls = inquiry.report.tasks[called];
                    const auto runs = std::min(calls.runs, inquiry.report.tasks[task].runs * step.count);
                    const double share = shareOf(static_cast<double>(runs) * calls.runTime.mean, held);
                    if (step.verb == Verb::Call && share >= 0.6) {
                        sentence = fmt::format(" About {} of that is {} calling {}: if that call needs no permit, move "
                                               "it out of the hold.",
                                               formatPercent(std::min(share, 0.99)), scenario.fullName(task),
                                               scenario.fullName(called));
                    }
                }
            }
        });
    }
    return sentence;
}

} // namespace poolscope::findings
