#include "engine/tracefile/run_writer.h"

#include "engine/tracefile/output.h"
#include "engine/tracefile/report_schema.h"

namespace poolscope::tracefile {
namespace {

template <class T>
void writeValue(const T& value, Output& out);

/// Without the braces.
template <class Record>
void writeMembers(const Record& record, Output& out) {
    std::string_view separator;
    fields(record, [&](std::string_view name, const auto& member) {
        out << std::exchange(separator, ",") << "\"" << name << "\":";
        writeValue(member, out);
    });
}

template <class T>
void writeValue(const T& value, Output& out) {
    if constexpr (std::same_as<T, bool>) {
        out << (value ? "true" : "false");
    } else if constexpr (std::same_as<T, Nanos> || std::same_as<T, Id>) {
        value == std::numeric_limits<T>::max() ? out << "null" : out << value;
    } else if constexpr (std::is_arithmetic_v<T>) {
        out << value;
    } else if constexpr (std::is_enum_v<T>) {
        out << "\"" << wordFor(value) << "\"";
    } else if constexpr (std::same_as<T, std::string>) {
        out << jsonString(value);
    } else if constexpr (std::ranges::range<T>) {
        out << "[";
        std::string_view separator;
        for (const auto& item : value) {
            out << std::exchange(separator, ",");
            writeValue(item, out);
        }
        out << "]";
    } else {
        out << "{";
        writeMembers(value, out);
        out << "}";
    }
}

/// A list of lists, of which the first names the columns.
template <class Record>
class TableWriter {
public:
    TableWriter(std::string_view name, Output& out) : out_(out) {
        out << ",\n\"" << name << "\":[";
        std::string_view separator = "[";
        const Record blank;
        fields(blank, [&](std::string_view column, const auto&) {
            out << std::exchange(separator, ",") << "\"" << column << "\"";
        });
        out << "]";
    }

    void add(const Record& record) {
        std::string_view separator = ",\n[";
        fields(record, [&](std::string_view, const auto& member) {
            out_ << std::exchange(separator, ",");
            writeValue(member, out_);
        });
        out_ << "]";
        out_.flushIfFull();
    }

    void finish() { out_ << "]"; }

private:
    Output& out_;
};

template <class Records>
void writeTable(std::string_view name, const Records& records, Output& out) {
    TableWriter<std::remove_cvref_t<decltype(records[0])>> table(name, out);
    for (const auto& record : records) {
        table.add(record);
    }
    table.finish();
}

void writeRunTable(const Trace& trace, Output& out) {
    TableWriter<SavedRun> table("runs", out);
    for (Id run = 0; run < trace.runs.size(); ++run) {
        table.add({trace.runs[run], trace.waitedFor[run]});
    }
    table.finish();
}

void writeSliceTable(const Trace& trace, Output& out) {
    TableWriter<SavedSlice> table("slices", out);
    for (Id thread = 0; thread < trace.threads.size(); ++thread) {
        const std::vector<Row>& rows = trace.threads[thread].rows;
        for (int depth = 0; depth < std::ssize(rows); ++depth) {
            for (const Slice& s : rows[depth]) {
                table.add({thread, depth, s.start, s.end, s.run, s.subject, s.activity, s.ending});
            }
        }
    }
    table.finish();
}

void writeLevelTable(const Trace& trace, Output& out) {
    TableWriter<SavedLevel> table("levels", out);
    for (Id gauge = 0; gauge < trace.gauges.size(); ++gauge) {
        for (const Level& level : trace.gauges[gauge].levels) {
            table.add({gauge, level});
        }
    }
    table.finish();
}

} // namespace

void writeRun(const Recording& recording, const ScenarioFile& file, const Overlay& overlay, const ByteSink& sink) {
    const Trace& trace = recording.trace;
    const RunHeader header{kRunFormat, file.text(), overlay.variant,  overlay.sets,
                           trace.end,  trace.cut,   recording.report, trace.names};
    Output out(sink);
    out << "{\"" << kRunKey << "\":{";
    writeMembers(header, out);
    writeTable("groups", trace.groups, out);
    writeTable("threads", trace.threads, out);
    writeTable("gauges", trace.gauges, out);
    writeTable("requests", trace.requests, out);
    writeRunTable(trace, out);
    writeSliceTable(trace, out);
    writeTable("marks", trace.marks, out);
    writeLevelTable(trace, out);
    out << "},\n\"traceEvents\":[";
    writeEvents(recording, out);
    out << "\n]}\n";
    out.flush();
}

} // namespace poolscope::tracefile
