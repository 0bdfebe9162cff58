#include "app/inputs.h"
#include "app/outputs.h"
#include "app/supervision.h"
#include "app/trials.h"
#include "engine/answers/suggestions.h"
#include "engine/base/wording.h"
#include "engine/formats/report_json.h"
#include "engine/formats/report_tables.h"
#include "engine/formats/run_rows.h"

#include <ctime>
#include <deque>

namespace poolscope::app {
namespace {

Recording perform(const std::shared_ptr<const Scenario>& scenario, const QCommandLineParser& line, RunOptions options) {
    const double speed = speedOf(line);
    const Nanos planned = plannedEnd(*scenario);
    const Supervision supervision([planned] {
        const std::string reached = formatDuration(Supervision::control().reached);
        return QString::fromStdString(planned == kNever ? reached : reached + " / " + formatDuration(planned));
    });
    options.control = &Supervision::control();
    if (line.isSet("real")) {
        return runOnRealThreads(scenario, speed, options);
    }
    return options.traceCap > 0 ? record(scenario, options) : Recording{scenario, {}, simulate(*scenario, options)};
}

/// Trying changes takes some twenty times as long as the run, so a long run gets them only on request.
void addSuggestions(Report& report, const ScenarioFile& file, const QCommandLineParser& line, bool wasSlow) {
    constexpr std::int64_t kMostRunsUnasked = 100'000;
    std::int64_t runs = 0;
    std::ranges::for_each(report.tasks, [&](const TaskReport& task) { runs += task.runs; });
    if (((runs <= kMostRunsUnasked && !wasSlow) || line.isSet("suggest")) && !Supervision::control().stop) {
        const Supervision supervision([] { return QObject::tr("Trying changes"); });
        report.findings = withSuggestions(file, overlayOf(line), report, &Supervision::control());
    }
}

int runScenario(const QCommandLineParser& line) {
    const QString name = onlyArgument(line, QObject::tr("scenario"));
    const QStringList outputs = outputsOf(line, {"csv", "md", "json"});
    const ScenarioFile file = loadScenario(name);
    const auto scenario = std::make_shared<const Scenario>(blaming(name, [&] { return file.build(overlayOf(line)); }));

    const std::vector<Goal> goals = goalsOf(line);
    blaming(name, [&] { checkGoalNames(goals, *scenario); });

    RunOptions options{.window = windowOf(line)};
    if (std::ranges::none_of(outputs,
                             [](const QString& path) { return isPicture(path) || endingOf(path) == "json"; })) {
        options.traceCap = 0;
    }
    std::deque<ui::AtomicFile> rowFiles;
    for (const QString& path : outputs) {
        if (endingOf(path) == "csv") {
            rowFiles.emplace_back(path);
        }
    }
    RunRows rows(*scenario, [&](std::string_view text) {
        for (ui::AtomicFile& rowFile : rowFiles) {
            rowFile.write(text);
        }
    });
    options.observer = rowFiles.empty() ? nullptr : &rows;

    const std::clock_t before = std::clock();
    Recording recording = blaming(name, [&] { return perform(scenario, line, options); });
    Verdict verdict = goals.empty() ? Verdict{} : judge(goals, *scenario, recording.report);
    if (!goals.empty() && Supervision::control().stop) {
        verdict.misses.emplace_back("The run was stopped.");
    }
    blaming(name, [&] {
        addSuggestions(recording.report, file, line, !line.isSet("real") && std::clock() - before > CLOCKS_PER_SEC);
    });
    std::vector<Table> tables = reportTables(*scenario, recording.report);
    if (!goals.empty()) {
        tables.push_back({.title = verdict.isMet() ? "Goals" : "Goals not met",
                          .notes = verdict.isMet() ? std::vector<std::string>{"All are met."} : verdict.misses});
    }
    print(line.isSet("json") ? reportJson(*scenario, recording.report) : toText(tables));

    rows.flush();
    std::ranges::for_each(rowFiles, &ui::AtomicFile::commit);
    for (const QString& path : outputs) {
        if (endingOf(path) == "md") {
            ui::writeAtomically(path, toMarkdown(tables));
        } else if (endingOf(path) == "json") {
            writeTrace(path, recording, file, overlayOf(line));
        } else if (isPicture(path)) {
            writeTimeline(path, recording, line);
        }
    }
    if (!verdict.isMet() && line.isSet("json")) {
        throw Failure(kNotMet, QString::fromStdString(toText({tables.back()})).trimmed());
    }
    return verdict.isMet() ? 0 : kNotMet;
}

} // namespace

Command runCommand() {
    const QList<QCommandLineOption> own{
        {"real", QObject::tr("Runs on real threads.")},
        speedOption(),
        goalOption(),
        {"suggest", QObject::tr("Tries changes that might help even if the run is long.")},
        jsonOption()};
    return {.name = "run",
            .arguments = "SCENARIO",
            .summary = QObject::tr("Runs a scenario, simulated or on real threads, and prints the report."),
            .examples = {"run async-under-load --variant 'small pool'", "run sum-or-max --real --out chart.png",
                         "run shop.yaml --set pools.biz.core=40 --json", "run shop.yaml --goal 'p95<=700ms'"},
            .options = overlayOptions() + own + windowOptions() +
                       outputOptions(QObject::tr(
                           ".png, .svg or .pdf (the picture), .csv (the rows), .md (the tables), .json (the trace)")),
            .run = runScenario};
}

} // namespace poolscope::app
