#include "engine/trace/critical_chain.h"
#include "engine/trace/find_slice.h"
#include "engine/trace/pool_state.h"
#include "engine/trace/range_statistics.h"
#include "engine/trace/request_detail.h"
#include "tests/support/reports.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QDir>
#include <QTest>

#include <random>

namespace poolscope::test {

class TraceQueriesTest : public QObject {
    Q_OBJECT

    /// Such as "c queued 0-100, c 100-400", in milliseconds.
    static QString chainText(const Recording& recording) {
        QStringList links;
        for (const ChainLink& link : criticalChain(recording.trace, recording.scenario.get(), 0)) {
            links << QString("%1 %2%3-%4")
                         .arg(recording.trace.names[recording.trace.runs[link.run].task].c_str(),
                              link.slice ? "" : "queued ")
                         .arg(toMillis(link.during.from))
                         .arg(toMillis(link.during.to));
        }
        return links.join(", ");
    }

    static void addConformanceCases() {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir(sourcePath("tests/data/conformance")).entryInfoList({"*.yaml"})) {
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
        }
    }

    static std::shared_ptr<const Recording> recordCase() {
        QFETCH(const QString, path);
        return recordText(contentsOf(path).toStdString(), {}, {.traceCap = 20'000});
    }

private slots:
    void runsHaveTheirTimesQueuedRunAndWaitedFor() {
        const auto recording = recordText(kThreeCalls);
        QStringList rows;
        for (const RunDetail& run : requestRuns(recording->trace, 0)) {
            rows << QString("%1: %2 %3 %4")
                        .arg(run.depth)
                        .arg(toMillis(run.queued))
                        .arg(toMillis(run.ran))
                        .arg(toMillis(run.waited));
        }
        QCOMPARE(rows, (QStringList{"0: 0 400 0", "1: 0 100 100", "1: 0 200 100", "1: 100 300 200"}));
        QVERIFY(requestRuns(recording->trace, 1).empty());
    }

    void findsTheMedianTheSlowestAndFailedRequests() {
        // Five users share one thread, so they take 100 to 500 ms, and the last one gives up.
        const auto recording = recordText("pools: {p: {core: 1}}\ntasks: {t: [io: 100ms]}\n"
                                          "load: {u: {run: t, users: 5, pool: p, timeout: 450ms}}");
        const Trace& trace = recording->trace;
        QCOMPARE(medianRequest(trace), 1);
        QCOMPARE(slowestRequest(trace), 4);
        QCOMPARE(failedRequest(trace), 4);
        QCOMPARE(failedRequest(trace, 4), 4);
        QCOMPARE(newestRequestUnderWay(trace), kNoId);
        QCOMPARE(medianRequest(trace, {1, kNever}), kNoId);
        QCOMPARE(requestRuns(trace, 2).at(0).waited, 300 * kMillisecond);
    }

    void theChainFollowsWhatEndedEachWait() {
        QCOMPARE(chainText(*recordText(kThreeCalls)), "c queued 0-100, c 100-400");
        QCOMPARE(chainText(*recordText(R"(
pools: {p: {core: 4}}
tasks: {t: [io: 10ms, graph: g, io: 5ms]}
graphs:
  g:
    pool: p
    nodes:
      top: {do: [io: 100ms]}
      quick: {do: [io: 50ms], needs: [top]}
      slow: {do: [io: 200ms], needs: [top]}
      end: {do: [io: 20ms], needs: [quick, slow]}
load: {u: {run: t}})")),
                 "t 0-10, top 10-110, slow 110-310, end 310-330, t 330-335");
        QCOMPARE(chainText(*recordText("batchers: {b: {run: call, every: 30ms}}\n"
                                       "tasks: {call: [io: 50ms], t: [batch: b, get: all]}\nload: {u: {run: t}}")),
                 "call queued 0-30, call 30-80");
    }

    void theChainAndTheBreakdownAgreeWhenNodesEndTogether() {
        std::mt19937 random(1);
        for (int round = 0; round < 300; ++round) {
            std::string text = "pools: {p: {core: " + std::to_string(1 + random() % 4) + "}}\n" +
                               "tasks: {t: [graph: g]}\nload: {u: {run: t}}\ngraphs:\n  g:\n    pool: p\n    nodes:\n";
            for (unsigned node = 0; node < 9; ++node) {
                QStringList needs;
                for (unsigned parent = 0; parent < node; ++parent) {
                    needs += QStringList(random() % 5 == 0 ? 1 : 0, QString("n%1").arg(parent));
                }
                text += QString("      n%1: {do: [io: %2s], needs: [%3]}\n")
                            .arg(node)
                            .arg(1 + random() % 3)
                            .arg(needs.join(", "))
                            .toStdString();
            }
            const auto recording = recordText(text);
            Nanos queued = 0;
            for (const ChainLink& link : criticalChain(recording->trace, recording->scenario.get(), 0)) {
                queued += link.slice ? 0 : link.during.length();
            }
            QVERIFY2(queued == recording->trace.requests[0].breakdown[Cause::Queued], text.c_str());
        }
    }

    void everyChainCoversItsRequest_data() { addConformanceCases(); }
    void everyChainCoversItsRequest() {
        const auto recording = recordCase();
        const Trace& trace = recording->trace;
        for (Id id = 0; id < std::min<std::size_t>(trace.requests.size(), 200); ++id) {
            Nanos time = trace.requests[id].started;
            for (const ChainLink& link : criticalChain(trace, recording->scenario.get(), id)) {
                QCOMPARE(link.during.from, time);
                QVERIFY(link.during.length() > 0);
                QVERIFY(link.run != kNoId);
                time = link.during.to;
            }
            QCOMPARE(time, trace.requests[id].started + latencyOf(trace, id));
        }
    }

    /// Taking back all of an instant's events must give the state that the gauges and slices show just before it.
    void eventsExplainEveryChangeOfAPool_data() { addConformanceCases(); }
    void eventsExplainEveryChangeOfAPool() {
        const auto recording = recordCase();
        const Trace& trace = recording->trace;
        Nanos previous = nextEventTime(trace, -1);
        int instants = 0;
        for (Nanos time = nextEventTime(trace, previous); time < trace.end && ++instants < 100;
             previous = std::exchange(time, nextEventTime(trace, time))) {
            QCOMPARE(previousEventTime(trace, time), previous);
            const auto events = eventsAt(trace, time);
            for (int group = 0; group < std::ssize(recording->scenario->pools); ++group) {
                const PoolSnapshot before = poolStateAt(trace, group, time - 1);
                const PoolSnapshot rewound = poolStateAt(trace, group, time, events);
                QCOMPARE(std::ssize(before.queue), before.queued);
                QCOMPARE(rewound.queue, before.queue);
                QVERIFY2(std::ranges::equal(rewound.workers, before.workers, {}, &PoolSnapshot::Worker::run,
                                            &PoolSnapshot::Worker::run),
                         qPrintable(QString("at %1 ms").arg(toMillis(time))));
            }
        }
    }

    void aRangeHasItsStatistics() {
        const auto recording = recordText(kThreeCalls);
        const RangeStatistics statistics = rangeStatistics(recording->trace, {0, 250 * kMillisecond});
        QCOMPARE(statistics.requests, 1);
        QCOMPARE(statistics.p95, 400 * kMillisecond);
        QCOMPARE(statistics.groups.at(0).meanBusy, (100 + 200 + 150) / 250.0);
        QCOMPARE(statistics.groups.at(0).meanQueue, 100 / 250.0);
        QCOMPARE(statistics.groups.at(0).longestQueue, 1);
        QStringList names;
        for (const auto& name : statistics.names) {
            names << QString("%1 %2 %3")
                         .arg(recording->trace.names[name.name].c_str())
                         .arg(name.started)
                         .arg(toMillis(name.time));
        }
        QCOMPARE(names, (QStringList{"all3 1 250", "b 1 200", "c 1 150", "a 1 100"}));
    }

    void searchVisitsEachRunOfATaskInTurnAndGoesRound() {
        const auto recording = recordText("tasks: {t: [io: 1ms, cpu: 1ms]}\nload: {u: {run: t, users: 2, loops: 2}}");
        const Trace& trace = recording->trace;
        for (const bool forward : {true, false}) {
            QList<Id> runs;
            for (SliceRef at = findNamed(trace, 0, {}, 0, true); runs.size() < 5;
                 at = findNamed(trace, 0, at, 0, forward)) {
                runs << sliceOf(trace, at).run;
            }
            QCOMPARE(runs, forward ? (QList<Id>{0, 1, 2, 3, 0}) : (QList<Id>{0, 3, 2, 1, 0}));
        }
        QVERIFY(!findNamed(trace, 7, {}, 0, true));
    }
};

POOLSCOPE_SUITE(TraceQueriesTest)

} // namespace poolscope::test

#include "trace_queries_test.moc"
