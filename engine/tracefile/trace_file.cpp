#include "engine/tracefile/trace_file.h"

#include "engine/base/wording.h"
#include "engine/scenario/spelling.h"
#include "engine/tracefile/collector.h"
#include "engine/tracefile/file_kind.h"
#include "engine/tracefile/run_reader.h"
#include "engine/tracefile/run_schema.h"

#include <algorithm>

namespace poolscope::tracefile {
namespace {

std::string describeText(std::string_view head) {
    if (const std::string_view foreign = describeForeign(head); !foreign.empty()) {
        return std::string(foreign);
    }
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF")) {
        return "text in UTF-16. Save it as UTF-8.";
    }
    const auto has = [&](std::string_view word) { return head.contains(word); };
    if (has("\"traceEvents\"") || has("\"ph\"") || has("\"poolscope\"")) {
        return "a trace with other text in front. Remove everything before the first [ or {.";
    }
    if (has("tasks:") && has("load:")) {
        return "a scenario. Run it with `poolscope run`.";
    }
    if (has("spring:") || has("spring.") || has("server:") || has("server.")) {
        return "Spring settings. Read them with `poolscope import`.";
    }
    return "text that is not JSON. A trace begins with [ or {.";
}

/// By the keys of its outermost object.
std::string describeJson(const std::vector<std::string>& keys) {
    const auto has = [&](std::string_view key) { return std::ranges::contains(keys, key); };
    if (has("ph")) {
        return "one event on each line. Put a [ before the first, and a comma after each.";
    }
    if (has("tasks") && has("load")) {
        return "a scenario. Run it with `poolscope run`.";
    }
    if (has("clock") && has("outcome")) {
        return "a report of `poolscope run --json`. To save a run, use `--out run.json`.";
    }
    const std::string kind = has("nodes") && has("samples")     ? "a V8 CPU profile"
                             : has("profiles") && has("shared") ? "a speedscope profile"
                             : has("meta") && has("threads")    ? "a Firefox profile"
                             : has("resourceSpans")             ? "OpenTelemetry spans"
                             : keys.empty()                     ? "an empty JSON object"
                                                                : "JSON that begins with the key " + inQuotes(keys[0]);
    return kind + ", and has no list \"traceEvents\".";
}

class FileReader {
public:
    explicit FileReader(ByteSource source) : stream_(std::move(source)) {}

    TraceFile read() && {
        if (stream_.peek() && stream_.ahead().starts_with("\xEF\xBB\xBF")) {
            stream_.advance(3);
        }
        const std::string head(stream_.ahead().substr(0, 4096));
        if (!stream_.peek()) {
            throw InputError("the file is empty.");
        }
        if (stream_.peek() == '[') {
            readEvents();
        } else if (stream_.peek() == '{') {
            readObject();
        } else {
            throw notATrace(stream_.place(), describeText((stream_.place().line == 2 ? "\n" : "") + head));
        }
        warnOfDamage();
        TraceFile events;
        assemble(collector_ ? std::move(*collector_).finish() : Collected(), file_.source ? events : file_);
        if (file_.source) {
            file_.facts = events.facts;
        }
        return std::move(file_);
    }

private:
    static InputError notATrace(Place place, const std::string& description) {
        return {place, "this is not a trace in Trace Event Format. It looks like " + description};
    }

    void readObject() {
        std::vector<std::string> keys;
        stream_.readMembers([&](const std::string& key) {
            if (key == "traceEvents" && stream_.peek() == '[') {
                readEvents();
            } else if (key == kRunKey && stream_.peek() == '{') {
                readSavedRun(stream_, file_);
            } else {
                skipMember(key);
            }
            if (keys.size() < 100) {
                keys.push_back(key);
            }
        });
        if (!collector_ && !file_.source) {
            throw stream_.brokeOff() ? InputError(stream_.place(), "the file breaks off before any \"traceEvents\".")
                                     : notATrace(stream_.place(), describeJson(keys));
        }
    }

    void skipMember(std::string_view key) {
        const std::string_view value = stream_.ahead();
        const bool empty = value.starts_with("[]") || value.starts_with("\"\"");
        if (!empty && (key == "samples" || key == "systemTraceEvents")) {
            file_.warnings.push_back("The file's " + inQuotes(key) + " are not shown.");
        }
        stream_.skipValue();
    }

    void readEvents() {
        const Place start = stream_.place();
        if (!collector_) {
            collector_.emplace(file_.source.has_value());
        }
        std::vector<Event::Argument> arguments;
        std::int64_t count = 0;
        const auto requirePhase = [&] {
            if (count > 0 && !collector_->sawPhase()) {
                throw notATrace(start, "a JSON list of something else: no entry has a phase, \"ph\".");
            }
        };
        stream_.readElements([&](json::array events) {
            forEachItem(events, [&](json::value event) {
                collector_->add(parseEvent(event, arguments));
                ++count;
            });
            if (count > 1000) {
                requirePhase();
            }
        });
        requirePhase();
        if (count == 0 && stream_.halfElement() && !file_.source) {
            throw InputError(*stream_.halfElement(), "the file breaks off before its first event is complete.");
        }
        listWasClosed_ = !stream_.brokeOff();
    }

    void warnOfDamage() {
        const auto lineOf = [](Place place) { return "line " + formatCount(place.line); };
        if (const std::optional<Place> half = stream_.halfElement()) {
            file_.warnings.push_back("The file breaks off within an event on " + lineOf(*half) +
                                     ". Everything before it was read.");
        } else if (stream_.brokeOff() && !listWasClosed_) {
            file_.warnings.emplace_back("The list of events is not closed, so the recording may have been cut short.");
        } else if (stream_.peek()) {
            file_.warnings.push_back("More text follows the trace, from " + lineOf(stream_.place()) +
                                     " on. It was not read.");
        }
        if (stream_.repairedBytes() > 0) {
            file_.warnings.push_back("Some text is not UTF-8, and shows as question marks: " +
                                     counted(stream_.repairedBytes(), "byte") + ".");
        }
        if (file_.recording.trace.cut) {
            file_.warnings.push_back("The trace was cut at its cap, after " +
                                     formatDuration(file_.recording.trace.end) + ". The report covers the whole run.");
        }
    }

    JsonStream stream_;
    std::optional<Collector> collector_;
    TraceFile file_;
    bool listWasClosed_ = true;
};

} // namespace

TraceFile readTrace(ByteSource source) {
    return FileReader(std::move(source)).read();
}

} // namespace poolscope::tracefile
