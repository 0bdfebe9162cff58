#include "engine/formats/report_json.h"
#include "engine/trace/range_statistics.h"
#include "engine/trace/request_detail.h"
#include "engine/tracefile/run_writer.h"
#include "engine/tracefile/trace_file.h"
#include "tests/engine/runtime/random_scenario.h"
#include "tests/support/reports.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <QTest>

using namespace poolscope;
using namespace poolscope::tracefile;

class SavedRunTest : public QObject {
    Q_OBJECT

    static constexpr const char* kFanOut = "title: \"\\\"Quotes\\\" \\\\ and 中文\"\n"
                                           "pools: {biz: {core: 1, queue: 5}}\n"
                                           "resources: {db: 1}\n"
                                           "tasks:\n"
                                           "  a: [io: 100ms]\n"
                                           "  b: [{hold: db, do: [cpu: 50us]}]\n"
                                           "  page: [{submit: [a, b], pool: biz}, get: all]\n"
                                           "load: {user: {run: page}}\n"
                                           "variants: {two: {pools.biz.core: 2}}\n";

    static std::string contentOf(const QString& path) { return test::contentsOf(path).toStdString(); }

    static std::string saved(const Recording& recording, const ScenarioFile& file, const Overlay& overlay = {}) {
        std::string text;
        writeRun(recording, file, overlay, [&](std::string_view part) { text += part; });
        return text;
    }

    static Recording recordOf(const ScenarioFile& file, const Overlay& overlay = {}, const RunOptions& options = {}) {
        return record(std::make_shared<Scenario>(file.build(overlay)), options);
    }

    static void verifyReopens(const Recording& recording, const ScenarioFile& file, const Overlay& overlay = {}) {
        const std::string text = saved(recording, file, overlay);
        const TraceFile read = readTrace(memorySource(text));
        QVERIFY2(read.source, read.warnings.empty() ? "" : read.warnings[0].c_str());
        QCOMPARE(read.warnings.size(), recording.trace.cut ? 1 : 0);
        QCOMPARE(reportJson(*read.recording.scenario, read.recording.report),
                 reportJson(*recording.scenario, recording.report));
        QVERIFY(std::ranges::equal(read.recording.trace.nextInRequest, recording.trace.nextInRequest));
        for (std::size_t group = 0; group < recording.trace.groups.size(); ++group) {
            QCOMPARE(read.recording.trace.groups[group].threads, recording.trace.groups[group].threads);
        }
        QVERIFY(saved(read.recording, read.source->file, read.source->overlay) == text);
    }

    /// What Perfetto asks: slices of a thread nest, and each end of a flow lies on a slice.
    static void verifyEvents(const std::string& text) {
        QJsonParseError error;
        const QJsonArray events =
            QJsonDocument::fromJson(QByteArray::fromStdString(text), &error)["traceEvents"].toArray();
        QCOMPARE(error.error, QJsonParseError::NoError);
        std::map<int, std::vector<TimeRange>> slices;
        for (const auto& entry : events) {
            const QJsonObject event = entry.toObject();
            const Nanos start = std::llround(event["ts"].toDouble() * 1000);
            auto& own = slices[event["tid"].toInt()];
            if (event["ph"] == "X" || event["ph"] == "B") {
                own.push_back(
                    {start, event["ph"] == "B" ? kNever : start + std::llround(event["dur"].toDouble() * 1000)});
            } else if (event["ph"] == "f" || event["ph"] == "s") {
                QVERIFY2(std::ranges::any_of(own, [&](TimeRange s) { return s.from <= start && start <= s.to; }),
                         QJsonDocument(event).toJson(QJsonDocument::Compact));
            }
        }
        for (auto& [thread, own] : slices) {
            std::ranges::sort(own, {}, [](TimeRange slice) { return std::pair(slice.from, -slice.to); });
            std::vector<Nanos> ends;
            for (const TimeRange slice : own) {
                std::erase_if(ends, [&](Nanos end) { return end <= slice.from; });
                QVERIFY(ends.empty() || slice.to <= ends.back());
                ends.push_back(slice.to);
            }
        }
    }

    static std::string firstFormat() { return contentOf(test::sourcePath("tests/data/traces/run-format-1.json")); }

private slots:
    void everyRunReopens_data() {
        QTest::addColumn<QString>("path");
        for (const char* folder : {"resources/lessons", "tests/data/conformance"}) {
            for (const QFileInfo& file : QDir(test::sourcePath(folder)).entryInfoList({"*.yaml"})) {
                QTest::newRow(qPrintable(file.fileName())) << file.filePath();
            }
        }
    }

    void everyRunReopens() {
        QFETCH(QString, path);
        const ScenarioFile file = ScenarioFile::parse(contentOf(path));
        std::vector<std::string> variants = file.variants();
        variants.emplace_back();
        for (const std::string& variant : variants) {
            verifyReopens(recordOf(file, {variant}, {.traceCap = 30'000}), file, {variant});
        }
        verifyEvents(saved(recordOf(file, {}, {.traceCap = 3000}), file));
    }

    void aRunCutAnywhereReopens() {
        for (const char* name : {"asynctool-diamond-any", "graph-timeout", "batcher-linger", "load-pool-timeout"}) {
            const auto file =
                ScenarioFile::parse(contentOf(test::sourcePath("tests/data/conformance/") + name + ".yaml"));
            for (std::size_t cap = 1; cap < 60; ++cap) {
                verifyReopens(recordOf(file, {}, {.traceCap = cap}), file);
            }
        }
    }

    void generatedRunsReopen() {
        for (int seed = 0; seed < 500 && !QTest::currentTestFailed(); ++seed) {
            const ScenarioFile file = ScenarioFile::parse(test::RandomScenario(seed).text());
            verifyReopens(recordOf(file, {}, {.traceCap = seed % 2 == 0 ? 5000 : static_cast<std::size_t>(seed)}),
                          file);
        }
    }

    void aRealRunReopensWithItsOverlay() {
        const ScenarioFile file = ScenarioFile::parse(kFanOut);
        const Overlay overlay{"two", {"load.user.users=3", "tasks.a.0.io=2ms"}};
        LiveRun run(std::make_shared<Scenario>(file.build(overlay)), 1);
        while (run.poll(kSecond)) {
        }
        verifyReopens(*run.recording(), file, overlay);
        verifyEvents(saved(*run.recording(), file, overlay));
        const TraceFile read = readTrace(memorySource(saved(*run.recording(), file, overlay)));
        QVERIFY(read.recording.report.real);
        QCOMPARE(read.recording.scenario->pools[0].core, 2);
        QCOMPARE(read.recording.scenario->loads[0].users, 3);
    }

    void otherViewersGetThreadsFlowsAndCounters() {
        const ScenarioFile file = ScenarioFile::parse(kFanOut);
        std::string text = saved(recordOf(file), file);
        const Trace trace = readTrace(memorySource(text.replace(2, 4, "some"))).recording.trace;
        QCOMPARE(trace.threads[0].name, "biz-1");
        QCOMPARE(trace.threads[1].name, "user-1");
        QCOMPARE(trace.names[trace.threads[1].rows[0][0].subject], "page");
        QCOMPARE(trace.names[trace.threads[1].rows[1][0].subject], "waits for a");
        QCOMPARE(trace.flows.size(), 2);
        QCOMPARE(trace.flows[1].fromThread, 1);
        QCOMPARE(trace.flows[1].toTime, 100 * kMillisecond);
        QCOMPARE(trace.gauges[0].name, "biz queue");
        QCOMPARE(trace.gauges[0].levels[0].value, 1.0);
    }

    /// The file is never written anew: it stands for those that users keep.
    void theFirstFormatOpens() {
        const TraceFile read = readTrace(memorySource(firstFormat()));
        QVERIFY(read.source);
        const Trace& trace = read.recording.trace;
        const Scenario& scenario = *read.recording.scenario;
        QCOMPARE(read.recording.report.loads[0].latency.max, 100 * kMillisecond + 50 * kMicrosecond);
        QCOMPARE(scenario.futures[trace.runs[2].future].name, "b");
        QCOMPARE(scenario.tasks[trace.runs[2].task].name, "b");
        QCOMPARE(trace.runs[2].placement, Placement::Queued);
        QCOMPARE(trace.requests[0].breakdown.total(), read.recording.report.loads[0].latency.max);
    }

    void keysMayBeReorderedOrAdded() {
        QJsonObject json = QJsonDocument::fromJson(QByteArray::fromStdString(firstFormat())).object();
        QJsonObject run = json["poolscope"].toObject();
        run["later"] = QJsonArray{1, 2};
        json["poolscope"] = run;
        const TraceFile sorted = readTrace(memorySource(QJsonDocument(json).toJson().toStdString()));
        const TraceFile original = readTrace(memorySource(firstFormat()));
        QVERIFY(sorted.source);
        QCOMPARE(saved(sorted.recording, sorted.source->file), saved(original.recording, original.source->file));
    }

    void aLaterFormatShowsAsAnOrdinaryTrace() {
        const QString text = QString::fromStdString(firstFormat()).replace("\"format\":1", "\"format\":2");
        const TraceFile read = readTrace(memorySource(text.toStdString()));
        QVERIFY(!read.source && !read.recording.scenario);
        QVERIFY(read.warnings.at(0).contains("newer Poolscope"));
        QCOMPARE(read.facts.threads, 2);
    }

    void noEditedNumberGetsPastTheChecks() {
        const QString text = QString::fromStdString(firstFormat());
        auto numbers =
            QRegularExpression(R"((?<=[\[,:])(-?\d+|null)(?=[,\]}]))").globalMatch(text.section("traceEvents", 0, 0));
        int refused = 0;
        while (numbers.hasNext()) {
            const QRegularExpressionMatch number = numbers.next();
            for (const char* other : {"-2", "null", "2", "4000000", "9223372036854775806"}) {
                const QString edited = QString(text).replace(number.capturedStart(), number.capturedLength(), other);
                const TraceFile read = readTrace(memorySource(edited.toStdString()));
                refused += read.source ? 0 : 1;
                QCOMPARE(read.warnings.size(), read.source ? 0 : 1);
                const Trace& trace = read.recording.trace;
                QVERIFY(requestRuns(trace, 0).size() <= 3);
                QVERIFY(rangeStatistics(trace, {0, trace.end}).requests <= 1);
            }
        }
        QVERIFY(refused > 500);
    }
};

POOLSCOPE_SUITE(SavedRunTest)
#include "saved_run_test.moc"
