#pragma once

#include "engine/trace/layout.h"
#include "engine/trace/observer.h"

namespace poolscope {

/// Builds a trace from a run's events, until it holds `cap` records.
class Recorder final : public Observer {
public:
    Recorder(const Scenario& scenario, Trace& trace, std::size_t cap);

    /// Makes the trace ready to be read and drawn up to `time`.
    void reach(Nanos time);

    Detail detail() const override { return Detail::Slices; }
    void threadStarted(const ThreadEvent& event) override;
    void threadRetired(const ThreadEvent& event) override;
    [[gnu::flatten]] void requestStarted(const RequestEvent& event) override;
    void requestClosed(const RequestEvent& event) override;
    [[gnu::flatten]] void runChanged(const RunEvent& event) override;
    [[gnu::flatten]] void runClosed(const RunEvent& event) override;
    [[gnu::flatten]] void sliceOpened(const SliceEvent& event) override;
    [[gnu::flatten]] void sliceClosed(const SliceEvent& event) override;
    void futureWaited(const WaitEvent& event) override;
    [[gnu::flatten]] void levelChanged(const LevelEvent& event) override;
    void marked(const Mark& mark) override;

private:
    struct SliceChange {
        SliceEvent event;
        bool opens = false;
    };

    bool admits(Nanos time);
    void defer(const SliceEvent& event, bool opens);
    [[gnu::noinline]] void writeDeferred();
    void update(const RunEvent& event);

    const Scenario& scenario_;
    Trace& trace_;
    GaugeLayout layout_;
    std::size_t room_;
    /// Records that the cap must not part from the last one: a request's run, or a graph's nodes.
    std::size_t promised_ = 0;
    /// Slices are written many at a time, so that the cache misses on their threads' rows overlap.
    std::array<SliceChange, 64> deferred_;
    std::size_t deferredCount_ = 0;
    Id runsEnded_ = 0;
    Log<Id> lastOfRequest_;
};

} // namespace poolscope
