#include "engine/answers/referee.h"

#include <algorithm>
#include <cmath>

namespace poolscope {
namespace {

/// In effect no bound, and yet a share of 0 of it is 0.
constexpr double kAnyNumber = 1e30;

/// However quickly they are served.
double mostRequestsOf(const Load& load, Nanos until) {
    const Nanos span = std::min(load.duration, std::max<Nanos>(until - load.start, 0));
    if (load.isOpen()) {
        // By Bernstein's inequality, the chance of more is below 1e-21.
        const double expected = load.rate * toSeconds(span);
        return expected + (load.evenArrivals ? 2 : 10 * std::sqrt(expected) + 35);
    }
    const bool hasLeast =
        load.think.shape == Distribution::Shape::Fixed || load.think.shape == Distribution::Shape::Uniform;
    const Nanos leastGap = std::max(load.pace, hasLeast ? load.think.first : 0);
    const double rounds = leastGap > 0 ? toSeconds(span) / toSeconds(leastGap) + 2 : kAnyNumber;
    return load.users * std::min(rounds, load.loops == kUnbounded ? kAnyNumber : load.loops);
}

/// Of the successful requests. The mean allows any share.
std::optional<double> shareAbove(Metric metric) {
    switch (metric) {
    case Metric::P50: return 0.5;
    case Metric::P90: return 0.1;
    case Metric::P95: return 0.05;
    case Metric::P99: return 0.01;
    case Metric::Max: return 0;
    default: return std::nullopt;
    }
}

} // namespace

Referee::Referee(const std::vector<Goal>& goals, const Scenario& scenario, TimeRange window) : window_(window) {
    // For rounding, and for percentiles that are read from buckets.
    constexpr double kLeeway = 1.005;
    for (const Load& load : scenario.loads) {
        const double most = kLeeway * mostRequestsOf(load, scenario.until);
        Tally& tally = loads_.emplace_back();
        for (const Goal& goal : goals) {
            if (goal.appliesTo(load.name) && goal.metric == Metric::Failed) {
                tally.mayFail = std::max(tally.mayFail, goal.limit * most);
            }
        }
        for (const Goal& goal : goals) {
            if (const std::optional<double> share = shareAbove(goal.metric); share && goal.appliesTo(load.name)) {
                tally.deadlines.push_back(
                    {std::llround(kLeeway * goal.limit * kMillisecond), *share * most + tally.mayFail});
            }
        }
    }
}

void Referee::requestStarted(const RequestEvent& event) {
    const Nanos now = event.request.started;
    Tally& tally = loads_[event.request.load];
    tally.started += window_.contains(now) ? 1 : 0;
    for (Deadline& deadline : tally.deadlines) {
        if (now - deadline.lastLook > deadline.limit) {
            if (static_cast<double>(deadline.startedByLastLook - deadline.met) > deadline.mayMiss) {
                throw Hopeless();
            }
            deadline.lastLook = now;
            deadline.startedByLastLook = tally.started;
        }
    }
}

void Referee::requestClosed(const RequestEvent& event) {
    const Request& request = event.request;
    Tally& tally = loads_[request.load];
    if (!window_.contains(request.started)) {
        return;
    }
    if (request.outcome == Outcome::Done) {
        for (Deadline& deadline : tally.deadlines) {
            deadline.met += request.ended - request.started <= deadline.limit ? 1 : 0;
        }
    } else if (static_cast<double>(++tally.failed) > tally.mayFail) {
        throw Hopeless();
    }
}

} // namespace poolscope
