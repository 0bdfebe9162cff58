#include "engine/formats/run_rows.h"

#include "engine/formats/table.h"
#include "engine/trace/layout.h"

#include <fmt/format.h>

namespace poolscope {

RunRows::RunRows(const Scenario& scenario, std::function<void(std::string_view)> write)
    : write_(std::move(write)), groups_(groupsOf(scenario)),
      pending_("task,graph,request,thread,submitted_ms,started_ms,ended_ms,outcome\n") {
    for (const Task& task : scenario.tasks) {
        taskCells_.push_back(csvText(task.name) + "," +
                             (task.graph == kNone ? "" : csvText(scenario.graphs[task.graph].name)) + ",");
    }
}

void RunRows::flush() {
    write_(pending_);
    pending_.clear();
}

void RunRows::threadStarted(const ThreadEvent& event) {
    threadCells_[event.thread] = csvText(threadName(groups_[event.group], event.number));
}

void RunRows::threadRetired(const ThreadEvent& event) {
    threadCells_.erase(event.thread);
}

/// Milliseconds, exactly, and without trailing zeros.
void RunRows::addTime(Nanos time) {
    if (time != kNever) {
        const fmt::format_int whole(time / kMillisecond);
        pending_.append(whole.data(), whole.size());
        if (time % kMillisecond != 0) {
            // The leading 1 keeps the fraction's leading zeros.
            const fmt::format_int digits(kMillisecond + time % kMillisecond);
            const std::string_view fraction(digits.data() + 1, digits.size() - 1);
            pending_ += '.';
            pending_ += fraction.substr(0, fraction.find_last_not_of('0') + 1);
        }
    }
    pending_ += ',';
}

void RunRows::runClosed(const RunEvent& event) {
    constexpr std::size_t kWriteAt = 1 << 16;
    const Run& run = event.run;
    if (!run.isTask()) {
        return;
    }
    const bool started = run.started != kNever;
    pending_ += taskCells_[run.task];
    if (run.request != kNoId) {
        pending_ += fmt::format_int(run.request + 1).c_str();
    }
    pending_ += ',';
    if (started) {
        pending_ += threadCells_[run.thread];
    }
    pending_ += ',';
    addTime(run.submitted);
    addTime(run.started);
    addTime(started ? run.ended : kNever);
    pending_ += nameOf(run.outcome);
    pending_ += '\n';
    if (pending_.size() >= kWriteAt) {
        flush();
    }
}

} // namespace poolscope
