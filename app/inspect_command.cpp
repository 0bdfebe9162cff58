#include "app/inputs.h"
#include "app/outputs.h"
#include "app/supervision.h"
#include "engine/base/wording.h"
#include "engine/formats/report_json.h"
#include "engine/formats/report_tables.h"
#include "engine/tracefile/name_table.h"
#include "engine/tracefile/summary.h"

#include <fmt/format.h>

#include <span>

namespace poolscope::app {
namespace {

constexpr std::size_t kNamesPrinted = 20;

std::string inspectionAsJson(const tracefile::TraceFile& file) {
    const tracefile::TraceFacts& facts = file.facts;
    JsonWriter json;
    json.object([&] {
        json.field("threads", facts.threads);
        json.field("slices", facts.slices);
        json.field("span_ms", toMillis(facts.span));
        json.field("unfinished", facts.unfinished);
        json.field("events", facts.events);
        if (file.source) {
            json.field("cut", file.recording.trace.cut);
            writeReport(json.key("report"), *file.recording.scenario, file.recording.report);
        } else {
            json.field("async_slices", facts.asyncSlices);
            json.field("instants", facts.instants);
            json.field("counters", facts.counters);
            json.field("flows", facts.flows);
        }
        json.key("passed_over").object([&] {
            for (const auto& [what, count] : file.passedOver) {
                json.field(what, count);
            }
        });
        json.key("warnings").array([&] {
            for (const std::string& warning : file.warnings) {
                json.value(warning);
            }
        });
    });
    return json.text();
}

/// For people, the first `most` names. For a spreadsheet, `millis` gives plain numbers.
Table tableOfNames(const Trace& trace, std::size_t most, bool millis = false) {
    const std::vector<tracefile::NameRow> rows = tracefile::nameTable(trace);
    Table table{.title = "By name", .header = {"name", "count"}};
    for (const char* column : {"total", "mean", "p50", "p95", "max"}) {
        table.header.push_back(column + std::string(millis ? "_ms" : ""));
    }
    for (const auto& [name, total, times, longest] : std::span(rows).first(std::min(rows.size(), most))) {
        auto& cells = table.rows.emplace_back(
            std::vector{trace.names[name], millis ? std::to_string(times.count) : formatCount(times.count)});
        for (const Nanos time : {total, static_cast<Nanos>(times.mean), times.p50, times.p95, times.max}) {
            cells.push_back(millis ? fmt::format("{:.6f}", toMillis(time)) : formatDuration(time));
        }
    }
    if (rows.size() > most) {
        table.notes.push_back("And " + counted(rows.size() - most, "more name") + ". --out names.csv lists them all.");
    }
    return table;
}

std::vector<Table> inspectionTables(const tracefile::TraceFile& file) {
    Table summary{.title = file.source ? "Saved run" : "Trace", .notes = {tracefile::describeSlices(file.facts) + "."}};
    if (const std::string rest = tracefile::describeRest(file.facts); !rest.empty() && !file.source) {
        summary.notes.push_back("Also " + rest + ".");
    }
    summary.notes.append_range(file.warnings);
    Table passedOver{.title = "Passed over", .header = {"what", "count"}};
    for (const auto& [what, count] : file.passedOver) {
        passedOver.rows.push_back({what, formatCount(count)});
    }
    std::vector<Table> tables = file.source ? reportTables(*file.recording.scenario, file.recording.report)
                                            : std::vector{tableOfNames(file.recording.trace, kNamesPrinted)};
    tables.insert(tables.begin(), {summary, passedOver});
    return tables;
}

tracefile::TraceFile readWithProgress(const QString& path) {
    std::atomic<double> done = 0;
    const Supervision supervision([&] { return QString::fromStdString(formatPercent(done)); });
    return tracefile::readTrace(tracefile::fileSource(path.toStdString(), [&](double share) {
        done = share;
        if (Supervision::control().stop) {
            throw Failure(kNotMet, QObject::tr("%1: stopped before it was read.").arg(path));
        }
    }));
}

int inspectTrace(const QCommandLineParser& line) {
    const QString path = onlyArgument(line, QObject::tr("trace file"));
    const QStringList outputs = outputsOf(line, {"csv", "md"});
    if ((line.isSet("from") || line.isSet("to")) && std::ranges::none_of(outputs, isPicture)) {
        throw badUsage(QObject::tr("here --from and --to limit only the picture. Add --out chart.png."));
    }
    const tracefile::TraceFile file = blaming(path, [&] { return readWithProgress(path); });
    print(line.isSet("json") ? inspectionAsJson(file) : toText(inspectionTables(file)));
    for (const QString& output : outputs) {
        if (isPicture(output)) {
            writeTimeline(output, file.recording, line);
        } else {
            ui::writeAtomically(output, endingOf(output) == "md"
                                            ? toMarkdown(inspectionTables(file))
                                            : toCsv(tableOfNames(file.recording.trace, SIZE_MAX, true)));
        }
    }
    return 0;
}

} // namespace

Command inspectCommand() {
    return {.name = "inspect",
            .arguments = "TRACE",
            .summary = QObject::tr("Reads a trace in Trace Event Format, or a saved run, and prints what it holds."),
            .examples = {"inspect trace.json.gz", "inspect run.json --out chart.png --from 1s --to 2s"},
            .options =
                QList{jsonOption()} + windowOptions() +
                outputOptions(QObject::tr(".png, .svg or .pdf (the picture), .csv (every name), .md (the tables)")),
            .run = inspectTrace};
}

} // namespace poolscope::app
