#pragma once

#include "engine/analysis/findings/evidence.h"
#include "engine/analysis/statistics.h"

namespace poolscope {

/// Makes a report with its findings. It wraps the statistics, which spares a second virtual call for each event.
class Witness final : public Observer {
public:
    /// `cpus` is how many processors the run's cpu steps share.
    Witness(const Scenario& scenario, TimeRange window, int cpus);

    Report report(const RunEnd& end) const;

    [[gnu::flatten]] void requestStarted(const RequestEvent& event) override;
    [[gnu::flatten]] void requestClosed(const RequestEvent& event) override;
    [[gnu::flatten]] void runClosed(const RunEvent& event) override;
    [[gnu::flatten]] void futureWaited(const WaitEvent& event) override;
    void permitWaited(const WaitEvent& event) override;
    [[gnu::flatten]] void levelChanged(const LevelEvent& event) override;
    void marked(const Mark& mark) override;

private:
    /// When the latest requests or runs were given up. Each id has one place, which a later one may take.
    class GivenUp {
    public:
        [[gnu::noinline]] void note(Id id, Nanos time);
        Nanos timeOf(Id id) const;
        bool isEmpty() const { return places_.empty(); }

    private:
        std::vector<std::pair<Id, Nanos>> places_;
    };

    [[gnu::noinline]] void noteRefusalOrItem(const Run& run);
    [[gnu::noinline]] void noteWaste(const RunEvent& event);

    const Scenario& scenario_;
    TimeRange window_;
    int cpus_;
    Statistics statistics_;
    Evidence evidence_;
    std::vector<bool> awaited_;
    bool hasRaces_ = false; ///< A get-first leaves its losers running, though the request succeeds.
    GivenUp requests_;
    GivenUp runs_;
};

} // namespace poolscope
