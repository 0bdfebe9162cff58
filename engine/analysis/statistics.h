#pragma once

#include "engine/analysis/breakdown_by_latency.h"
#include "engine/analysis/samples.h"
#include "engine/runtime/run_end.h"
#include "engine/trace/layout.h"
#include "engine/trace/observer.h"

namespace poolscope {

/// Makes a report from a run's events, in memory that does not grow with the length of the run.
class Statistics final : public Observer {
public:
    /// `cpus` is how many processors the run's cpu steps share.
    Statistics(const Scenario& scenario, TimeRange window, Detail detail, int cpus);

    Report report(const RunEnd& end) const;

    Detail detail() const override { return detail_; }
    void requestClosed(const RequestEvent& event) override;
    void runClosed(const RunEvent& event) override;
    void futureWaited(const WaitEvent& event) override;
    void permitWaited(const WaitEvent& event) override;
    void levelChanged(const LevelEvent& event) override;
    void marked(const Mark& mark) override;

private:
    struct LoadTally {
        Samples latency;
        Samples failedLatency;
        Nanos firstStart = kNever;
        Nanos lastEnd = 0;
        BreakdownByLatency breakdowns;
    };

    /// A gauge within the window.
    struct Integral {
        Nanos since = 0;
        int value = 0;
        int highest = 0;
        double area = 0;
    };

    void countJob(const Run& run);
    void finishLoad(LoadReport& report, const LoadTally& tally, Nanos elapsed) const;
    void change(Integral& integral, Nanos time, int value) const;
    Integral integralUpTo(GaugeKind kind, int subject, Nanos end) const;

    const Scenario& scenario_;
    TimeRange window_;
    Detail detail_;
    int cpus_;
    GaugeLayout layout_;
    Report counts_;
    std::vector<LoadTally> loads_;
    std::vector<Samples> queueTimes_;
    std::vector<Samples> runTimes_;
    std::vector<Samples> futureWaits_;
    std::vector<Samples> permitWaits_;
    std::vector<Integral> integrals_;
};

} // namespace poolscope
