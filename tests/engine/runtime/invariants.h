// What must hold of any run, on either clock.
#pragma once

#include "engine/analysis/experiment.h"
#include "engine/trace/observer.h"

#include <map>
#include <set>

namespace poolscope::test {

/// Watches a run, and then checks it against its trace and report.
class Invariants final : public Observer {
public:
    explicit Invariants(const Scenario& scenario) : scenario_(scenario) {}

    /// The first thing that is wrong, or nothing.
    std::string check(const Recording& recording);

    void requestClosed(const RequestEvent& event) override {
        require(closedRequests_.insert(event.id).second, "a request is closed once");
    }
    void runChanged(const RunEvent& event) override {
        require(!closings_.contains(event.id), "a run that is closed does not change");
    }
    void runClosed(const RunEvent& event) override { ++closings_[event.id]; }
    void levelChanged(const LevelEvent& event) override;

private:
    void require(bool holds, const char* what);
    void checkRuns(const Recording& recording);
    void checkSlices(const Trace& trace, const TraceThread& thread);
    void checkRequests(const Recording& recording);

    const Scenario& scenario_;
    std::map<Id, int> closings_;
    std::set<Id> closedRequests_;
    std::map<Id, Nanos> drawnTime_;
    std::string fault_;
};

} // namespace poolscope::test
