#include "engine/analysis/findings/findings.h"
#include "engine/analysis/findings/history.h"
#include "engine/answers/suggestions.h"
#include "tests/engine/answers/samples.h"

#include <QTest>

using namespace poolscope;
using namespace poolscope::test;

class FindingsTest : public QObject {
    Q_OBJECT

    static Suggestion firstAdvice(const ScenarioFile& file, const Overlay& overlay = {}) {
        return withSuggestions(file, overlay, simulate(file.build(overlay))).at(0).suggestions.at(0);
    }

private slots:
    void alarmsFollowTheCause_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("alarms");
        const auto row = [](const char* name, const char* text, const char* alarms) {
            QTest::newRow(name) << QString("{%1}").arg(text) << alarms;
        };
        row("a pool at half its capacity",
            "pools: {p: {core: 20}}, tasks: {t: [cpu: 2ms, io: {exp: 98ms}]},"
            "load: {l: {run: t, pool: p, rate: 100/s, duration: 60s}}",
            "");
        row("long requests pile up without waiting",
            "tasks: {t: [io: 100s]}, load: {l: {run: t, rate: 1/s, duration: 60s}}", "");
        row("a ramp-up is no overload",
            "pools: {p: {core: 2}}, tasks: {t: [io: 100ms]},"
            "load: {l: {run: t, pool: p, users: 80, ramp-up: 30s, duration: 30s}}",
            "queueing:p");
        row("a queue that drains after a fault is no overload",
            "pools: {p: {core: 10}}, tasks: {t: [io: 100ms]}, faults: {f: {task: t, from: 5s, to: 10s, slow: 9}},"
            "load: {l: {run: t, pool: p, rate: 80/s, duration: 60s}}",
            "queueing:p");
        row("too much for the processors",
            "cpus: 2, pools: {p: {core: 4}}, tasks: {t: [cpu: 10ms]},"
            "load: {l: {run: t, pool: p, rate: 300/s, duration: 20s}}",
            "cpu-bound:p overload:p");
        row("too much for a resource",
            "resources: {db: 2}, tasks: {t: [{hold: db, do: [io: 10ms]}]}, load: {l: {run: t, rate: 300/s, duration: "
            "9s}}",
            "overload:db resource-bound:db");
        row("the inner pool is the limit, not the outer",
            "pools: {web: {core: 10}, inner: {core: 2}},"
            "tasks: {q: [io: 50ms], t: [{submit: q, pool: inner}, get: all]},"
            "load: {l: {run: t, pool: web, users: 60, duration: 20s}}",
            "queueing:inner");
        row("a resource behind two pools",
            "pools: {web: {core: 10}, inner: {core: 4}}, resources: {db: 2},"
            "tasks: {q: [{hold: db, do: [io: 50ms]}], t: [{submit: q, pool: inner}, get: all]},"
            "load: {l: {run: t, pool: web, users: 60, duration: 20s}}",
            "resource-bound:db");
        row("busy processors do not excuse a pool that only waits",
            "cpus: 1, pools: {p: {core: 1}}, tasks: {hog: [cpu: 1s], t: [io: 50ms]},"
            "load: {hogs: {run: hog, duration: 10s}, l: {run: t, pool: p, users: 5, duration: 10s}}",
            "queueing:p");
        row("refusals because the processors are full",
            "cpus: 2, pools: {p: {core: 2, queue: 0}}, tasks: {t: [cpu: 10ms]},"
            "load: {l: {run: t, pool: p, rate: 400/s, duration: 9s}}",
            "rejections:p cpu-bound:p");
        row("a backlog that nobody waits for",
            "pools: {p: {core: 1, max: 8}}, tasks: {mail: [io: 100ms], t: [{submit: mail, pool: p}]},"
            "load: {l: {run: t, rate: 20/s, duration: 30s}}",
            "overload:p max-never-reached:p queueing:p");
        row("a storm after a burst of load",
            "pools: {p: {core: 10}}, tasks: {q: [io: 100ms],"
            "t: [{try: [{submit: q, pool: p}, {get: all, timeout: 400ms}], retries: 2}]},"
            "load: {l: {run: t, rate: 70/s, duration: 60s}, burst: {run: t, rate: 200/s, start: 5s, duration: 3s}}",
            "retry-storm:p overload:p queueing:p wasted-work:q");
        row("retries of a flaky call are no storm",
            "tasks: {q: [io: 10ms, fail: 30%], t: [{try: [call: q], retries: 9}]},"
            "faults: {f: {task: q, from: 5s, to: 10s, slow: 5}}, load: {l: {run: t, rate: 70/s, duration: 60s}}",
            "");
        row("the loser of a race runs on",
            "pools: {p: {core: 2}}, tasks: {a: [io: 10ms], b: [io: 1s], t: [{submit: [a, b], pool: p}, get-first: "
            "all]},"
            "load: {l: {run: t}}",
            "wasted-work:b");
        row("a stall of one second in 120 shows only in the tail",
            "pools: {p: {core: 20}}, tasks: {t: [io: 100ms]}, faults: {f: {task: t, from: 50s, to: 51s, slow: 12}},"
            "load: {l: {run: t, pool: p, rate: 100/s, arrivals: even, duration: 120s}}",
            "queueing:p");
        row("the cause of a backlog comes before it",
            "pools: {p: {core: 8}}, resources: {db: 2}, tasks: {t: [{hold: db, do: [io: 10ms]}]},"
            "load: {l: {run: t, pool: p, rate: 300/s, duration: 9s}}",
            "resource-bound:db overload:p");
        row("a few failures in a hundred", "tasks: {t: [io: 1ms, fail: 2%]}, load: {l: {run: t, loops: 2000}}",
            "failures:l");
        row("two loads of like tasks share the blame",
            "pools: {p: {core: 2}}, tasks: {a: [io: 10ms], b: [io: 20ms]},"
            "load: {x: {run: a, pool: p, users: 4, duration: 9s}, y: {run: b, pool: p, users: 9, duration: 9s}}",
            "queueing:p");
    }

    void alarmsFollowTheCause() {
        QFETCH(QString, text);
        QFETCH(QString, alarms);
        Report report = simulateText(text.toStdString()).report;
        std::erase_if(report.findings, std::not_fn(isAlarm));
        QCOMPARE(findingsIn(report).join(' '), alarms);
    }

    void saysWhenUsersInflateRejections() {
        const std::string text = "{pools: {p: {core: 1, queue: 0}}, tasks: {t: [io: 100ms]},"
                                 "load: {l: {run: t, pool: p, users: 3, duration: 2s}}}";
        QVERIFY(simulateText(text).report.findings.at(0).text.contains("inflate"));
        const Report paused = simulateText(text, {.sets = {"load.l.think=100ms"}}).report;
        QCOMPARE(paused.findings.at(0).kind, "rejections");
        QVERIFY(!paused.findings.at(0).text.contains("inflate"));
    }

    void coversOnlyTheWindow() {
        const Scenario scenario = lessonNamed("bulkhead").build({"shared"});
        QVERIFY(std::ranges::any_of(simulate(scenario).findings, isAlarm));
        QVERIFY(std::ranges::none_of(simulate(scenario, {.window = {0, 4 * kSecond}}).findings, isAlarm));
    }

    void quotesTheRunsNumbers() {
        // With two threads the 600 ms call starts after 200 ms.
        const Finding finding = simulate(lessonNamed("sum-or-max").build({"two threads"})).findings.at(0);
        QVERIFY(finding.text.starts_with("Requests spend 25% of their time"));
        QCOMPARE(finding.request, 0U);
        QCOMPARE(finding.range, (TimeRange{0, 800 * kMillisecond}));
    }

    void aSuggestionGainsWhatItSays() {
        const ScenarioFile file = lessonNamed("sum-or-max");
        const Overlay overlay{"two threads"};
        const Suggestion suggestion =
            withSuggestions(file, overlay, simulate(file.build(overlay))).at(0).suggestions.at(0);
        QCOMPARE(suggestion.gain, "Simulated: p95 falls from 800 ms to 600 ms.");
        const Scenario changed = file.build({.sets = changesOf(file, {overlay.variant, suggestion.sets})});
        QCOMPARE(simulate(changed).loads[0].latency.p95, 600 * kMillisecond);
    }

    void aSlowNeighbourGetsASeparatePool() {
        const Suggestion suggestion = firstAdvice(lessonNamed("bulkhead"), {"shared"});
        const Report after = simulate(lessonNamed("bulkhead").build({"shared", suggestion.sets}));
        // With the pool to themselves, pages take just their own 20 ms.
        QCOMPARE(after.loads[0].latency.max, 20 * kMillisecond);

        const ScenarioFile mixed = lessonNamed("async-under-load");
        const Overlay moved{"shared by mistake", firstAdvice(mixed, {"shared by mistake"}).sets};
        QCOMPARE(simulate(mixed.build(moved)).loads[1].latency.max, 20 * kMillisecond);

        const auto submitted = ScenarioFile::parse(
            "{pools: {p: {core: 2}}, tasks: {a: [io: 1ms], b: [io: 1s], x: [{submit: a, pool: p}, get: all],"
            "y: [{submit: b, pool: p}, get: all]}, load: {x: {run: x, think: 50ms, duration: 9s}, y: {run: y, users: "
            "2, duration: 9s}}}");
        QCOMPARE(simulate(submitted.build({.sets = firstAdvice(submitted).sets})).loads[0].latency.max, kMillisecond);
    }

    void morePermitsComeWithThreadsToUseThem() {
        const ScenarioFile file = lessonNamed("connection-pool");
        // Forty users of 100 ms each need forty of both.
        const Scenario changed = file.build({"ten threads", firstAdvice(file, {"ten threads"}).sets});
        QCOMPARE(changed.resources[0].permits, 40);
        QCOMPARE(changed.pools[0].core, 40);
    }

    void aPoolThatGrowsFirstNeedsOnlyItsMax() {
        const auto file =
            ScenarioFile::parse("{pools: {p: {core: 2, max: 4, grow: threads-first}}, tasks: {t: [io: 1s]},"
                                "load: {l: {run: t, pool: p, users: 8, loops: 5}}}");
        QCOMPARE(firstAdvice(file).sets, std::vector<std::string>{"pools.p.max=8"});
    }

    void anIdleWebServerKeepsItsMax() {
        const auto file = ScenarioFile::parse(
            "{pools: {p: {core: 100, max: 800, grow: threads-first, prestart: true}}, tasks: {t: [io: 1s]},"
            "load: {l: {run: t, pool: p, users: 4, loops: 5}}}");
        const Pool pool = file.build({.sets = firstAdvice(file).sets}).pools[0];
        QCOMPARE(pool.max, 800);
        QVERIFY(pool.core >= 2 * 4 && pool.core < 50);
    }

    void adviceThatRestsOnLuckIsWithheld() {
        // A request that submits twice waits for the one thread. A second thread gains nothing on the other seeds.
        const auto file = ScenarioFile::parse(
            "{pools: {p: {core: 1}}, load: {l: {run: t}}, tasks: {a: [io: 1s], t: [{submit: a, pool: p},"
            "choose: [{weight: 1, do: [{submit: a, pool: p}]}, {weight: 9, do: [io: 0]}], get: all]}}");
        int unlucky = 0;
        for (int seed = 1; seed <= 60; ++seed) {
            const Overlay overlay{.sets = {"seed=" + std::to_string(seed)}};
            for (const Finding& finding : withSuggestions(file, overlay, simulate(file.build(overlay)))) {
                unlucky += finding.kind == "queueing" ? 1 : 0;
                QVERIFY(finding.suggestions.empty());
            }
        }
        QVERIFY(unlucky > 0);
    }

    void aLongTailNamesItsTask() {
        const Report report = simulateText("{tasks: {cache: [io: 2ms], search: [io: {p50: 20ms, p99: 1500ms}],"
                                           "t: [call: [cache, search]]}, load: {l: {run: t, loops: 2000}}}")
                                  .report;
        QCOMPARE(findingsIn(report), QStringList("long-tail:search"));
    }

    void namesACallMadeWhileAPermitIsHeld() {
        const Report report = simulateText("{resources: {db: 1}, tasks: {pay: [io: 90ms], t: [{hold: db, do: [io: 10ms,"
                                           "call: pay]}]}, load: {l: {run: t, users: 3, loops: 9}}}")
                                  .report;
        QVERIFY(report.findings.at(0).text.contains("About 90% of that is t calling pay"));
    }

    void historyStaysSmallAndTrue() {
        History history(1, {});
        for (int second = 0; second < 100'000; ++second) {
            history.set(0, second * kSecond, second);
        }
        QVERIFY(history.size() >= 250 && history.size() <= 512);
        for (int snapshot = 0; snapshot < history.size(); ++snapshot) {
            QCOMPARE(history.at(snapshot, 0), history.timeOf(snapshot) / kSecond);
        }
        QCOMPARE(history.peak(0), 99'999);
    }
};

POOLSCOPE_SUITE(FindingsTest)
#include "findings_test.moc"
