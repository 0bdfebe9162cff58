// A run as other viewers see it. Each pool, batcher and load entry is a process; each run of a task is a slice, with
// what it did and waited for nested inside.
#include "engine/trace/critical_chain.h"
#include "engine/tracefile/output.h"
#include "engine/tracefile/run_schema.h"

namespace poolscope::tracefile {
namespace {

class EventWriter {
public:
    EventWriter(const Recording& recording, Output& out)
        : scenario_(*recording.scenario), trace_(recording.trace), out_(out),
          machine_(static_cast<int>(trace_.groups.size())) {
        for (int task = 0; task < std::ssize(scenario_.tasks); ++task) {
            taskNames_.push_back(escaped(scenario_.fullName(task)));
        }
    }

    void write() {
        writeNames();
        // Viewers keep the file's order within one instant, so outer rows go first, and arrows after their slices.
        for (Id thread = 0; thread < trace_.threads.size(); ++thread) {
            for (const Row& row : trace_.threads[thread].rows) {
                writeRow(thread, row);
            }
        }
        writeFlows();
        for (const Mark& mark : trace_.marks) {
            writeMark(mark);
        }
        for (const Gauge& gauge : trace_.gauges) {
            writeGauge(gauge);
        }
        if (trace_.cut) {
            beginInProcess("i", machine_) << R"(,"s":"g","name":"The trace reached its cap here, and the run went on")";
            writeTime("ts", trace_.end) << "}";
        }
    }

private:
    /// For between quotes.
    static std::string escaped(std::string_view text) {
        const std::string inQuotes = jsonString(text);
        return inQuotes.substr(1, inQuotes.size() - 2);
    }

    Output& beginInProcess(std::string_view phase, int group, std::size_t tid = 0) {
        out_.flushIfFull();
        return out_ << std::exchange(separator_, ",\n") << R"({"ph":")" << phase << R"(","pid":)" << group + 1
                    << R"(,"tid":)" << tid;
    }

    /// Threads are numbered after the processes, since one with its process's number passes for the main thread.
    Output& begin(std::string_view phase, Id thread) {
        return beginInProcess(phase, trace_.threads[thread].group, trace_.groups.size() + 2 + thread);
    }

    Output& writeTime(std::string_view key, Nanos time) {
        out_ << ",\"" << key << "\":" << time / kMicrosecond;
        if (const Nanos nanos = time % kMicrosecond; nanos != 0) {
            out_ << (nanos < 10 ? ".00" : nanos < 100 ? ".0" : ".") << nanos;
        }
        return out_;
    }

    void writeNames() {
        const auto nameProcess = [&](int group, const std::string& name) {
            beginInProcess("M", group) << R"(,"name":"process_name","args":{"name":)" << jsonString(name) << "}}";
            beginInProcess("M", group) << R"(,"name":"process_sort_index","args":{"sort_index":)" << group << "}}";
        };
        for (int index = 0; index < machine_; ++index) {
            const ThreadGroup& group = trace_.groups[index];
            nameProcess(index, std::string(wordFor(group.kind)) + " " + group.name);
        }
        nameProcess(machine_, "machine");
        for (Id thread = 0; thread < trace_.threads.size(); ++thread) {
            begin("M", thread) << R"(,"name":"thread_name","args":{"name":)" << jsonString(trace_.threads[thread].name)
                               << "}}";
        }
    }

    /// What has not ended is a B without an E. Leaves the event open after its name's opening quote.
    Output& beginSlice(Id thread, Nanos start, Nanos end, std::string_view category) {
        begin(end == kNever ? "B" : "X", thread);
        writeTime("ts", start);
        if (end != kNever) {
            writeTime("dur", end - start);
        }
        return out_ << R"(,"cat":")" << category << R"(","name":")";
    }

    void writeRow(Id thread, const Row& row) {
        for (std::size_t first = 0, last = 0; first < row.size(); first = last) {
            const Id run = row[first].run;
            for (last = first + 1; run != kNoId && last < row.size() && row[last].run == run;) {
                ++last;
            }
            const bool simple = last == first + 1 && row[first].activity <= Activity::Cpu;
            if (run != kNoId) {
                const bool open = trace_.runs[run].ended == kNever;
                writeRunSlice(thread, trace_.runs[run], row[first], open ? kNever : row[last - 1].end, simple);
            }
            for (std::size_t i = first; i < last && !simple; ++i) {
                writeActivity(thread, row[i]);
            }
        }
    }

    void writeRunSlice(Id thread, const Run& run, const Slice& first, Nanos end, bool simple) {
        const bool visit = run.kind == RunKind::Visit;
        beginSlice(thread, first.start, end, visit ? "visit" : "task") << (visit ? "visit " : "") << taskName(run);
        out_ << R"(","args":{"outcome":")" << wordFor(run.outcome) << "\"";
        if (run.request != kNoId) {
            out_ << R"(,"request":)" << run.request + 1;
        }
        if (run.submitted < first.start) {
            writeTime("queued_us", first.start - run.submitted);
        }
        if (simple && first.activity != Activity::Plain) {
            out_ << R"(,"activity":")" << wordFor(first.activity) << "\"";
        }
        out_ << "}}";
    }

    void writeActivity(Id thread, const Slice& slice) {
        if (slice.activity == Activity::Plain || slice.activity == Activity::Calling) {
            return;
        }
        beginSlice(thread, slice.start, slice.end, isWait(slice.activity) ? "wait" : "step");
        const Id awaited = awaitedRun(trace_, slice);
        if (slice.activity == Activity::Permit) {
            out_ << "waits for a permit of " << escaped(scenario_.resources[slice.subject].name);
        } else if (slice.activity == Activity::PoolEnd) {
            out_ << "waits for the end of " << escaped(scenario_.pools[slice.subject].name);
        } else if (slice.activity == Activity::Room || slice.activity == Activity::Children) {
            out_ << (slice.activity == Activity::Room ? "waits for room in the queue" : "waits for its children");
        } else if (awaited != kNoId) {
            out_ << (slice.activity == Activity::Poll ? "polls " : "waits for ") << taskName(trace_.runs[awaited]);
        } else {
            out_ << wordFor(slice.activity);
        }
        if (slice.ending > Ending::Completed) {
            out_ << R"(","args":{"ending":")" << wordFor(slice.ending) << "\"}}";
        } else {
            out_ << "\"}";
        }
    }

    std::string taskName(const Run& run) const {
        if (run.kind == RunKind::Graph) {
            return escaped(scenario_.graphs[run.pool].name);
        }
        return run.task < 0 ? "task" : taskNames_[run.task];
    }

    /// The thread that handed a run to its pool or batcher, or kNoId.
    Id submitterOf(Id id) const {
        const Run& run = trace_.runs[id];
        if (run.parent == kNoId) {
            return run.request == kNoId ? kNoId : trace_.requests[run.request].thread;
        }
        const Run& parent = trace_.runs[run.parent];
        if (parent.kind != RunKind::Graph) {
            return parent.thread;
        }
        // A node is submitted by whoever ran the last of its parents to end before then.
        const Id node = run.parent + 1 + (run.task - parent.task);
        std::optional<Run> last;
        for (const Id before : parentsOfNode(trace_, scenario_, node)) {
            const Run& other = trace_.runs[before];
            if (other.started <= run.submitted && other.ended <= run.started && (!last || other.ended > last->ended)) {
                last = other;
            }
        }
        return last ? last->thread : parent.parent == kNoId ? kNoId : trace_.runs[parent.parent].thread;
    }

    void writeFlows() {
        for (Id id = 0; id < trace_.runs.size(); ++id) {
            const Run& run = trace_.runs[id];
            // The cap may have come between a run's start and its first slice.
            const Nanos limit = trace_.cut ? trace_.end : kNever;
            if (run.submitted > run.started || run.started >= limit || run.thread == kNoId) {
                continue;
            }
            if (const Id from = submitterOf(id); from != kNoId) {
                begin("s", from);
                writeTime("ts", run.submitted) << R"(,"cat":"submit","name":"submit","id":)" << id + 1 << "}";
                begin("f", run.thread);
                writeTime("ts", run.started) << R"(,"cat":"submit","name":"submit","bp":"e","id":)" << id + 1 << "}";
            }
        }
    }

    void writeMark(const Mark& mark) {
        mark.thread == kNoId ? beginInProcess("i", machine_) << R"(,"s":"p")"
                             : begin("i", mark.thread) << R"(,"s":"t")";
        writeTime("ts", mark.time) << R"(,"cat":"mark","name":")" << wordFor(mark.kind);
        if (mark.run != kNoId) {
            out_ << ": " << taskName(trace_.runs[mark.run]);
        }
        out_ << "\"}";
    }

    void writeGauge(const Gauge& gauge) {
        const auto [group, name] = placeOf(gauge);
        for (const Level& level : gauge.levels) {
            beginInProcess("C", group);
            writeTime("ts", level.time) << R"(,"name":")" << name << R"(","args":{"value":)" << level.value << "}}";
        }
    }

    /// A gauge's process and name.
    std::pair<int, std::string> placeOf(const Gauge& gauge) const {
        const auto within = [&](GroupKind kind, const char* what) {
            const int group = findGroup(trace_, kind, gauge.subject);
            return group < 0 ? std::pair(machine_, std::string(what))
                             : std::pair(group, escaped(trace_.groups[group].name) + " " + what);
        };
        const auto ofResource = [&](const char* what) {
            return std::pair(machine_, escaped(scenario_.resources[gauge.subject].name) + " " + what);
        };
        switch (gauge.kind) {
        case GaugeKind::PoolQueue: return within(GroupKind::Pool, "queue");
        case GaugeKind::PoolBusy: return within(GroupKind::Pool, "busy threads");
        case GaugeKind::PoolSize: return within(GroupKind::Pool, "threads");
        case GaugeKind::BatcherQueue: return within(GroupKind::Batcher, "queue");
        case GaugeKind::PermitsHeld: return ofResource("permits held");
        case GaugeKind::PermitQueue: return ofResource("queue");
        case GaugeKind::Computing: return {machine_, "threads computing"};
        case GaugeKind::Imported: break;
        }
        return {machine_, escaped(gauge.name)};
    }

    const Scenario& scenario_;
    const Trace& trace_;
    Output& out_;
    int machine_; ///< The process of what belongs to no group.
    std::vector<std::string> taskNames_;
    std::string_view separator_ = "\n";
};

} // namespace

void writeEvents(const Recording& recording, Output& out) {
    EventWriter(recording, out).write();
}

} // namespace poolscope::tracefile
