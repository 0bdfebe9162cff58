#pragma once

#include "engine/scenario/scenario.h"
#include "engine/trace/observer.h"

#include <functional>
#include <unordered_map>

namespace poolscope {

/// Writes a CSV row for each run of a task or node as it ends, so that no length of run needs memory.
class RunRows final : public Observer {
public:
    RunRows(const Scenario& scenario, std::function<void(std::string_view)> write);

    /// Writes what is left, once the run is over.
    void flush();

    void threadStarted(const ThreadEvent& event) override;
    void threadRetired(const ThreadEvent& event) override;
    void runClosed(const RunEvent& event) override;

private:
    void addTime(Nanos time);

    std::function<void(std::string_view)> write_;
    std::vector<ThreadGroup> groups_;
    std::vector<std::string> taskCells_;
    std::unordered_map<Id, std::string> threadCells_;
    std::string pending_;
};

} // namespace poolscope
