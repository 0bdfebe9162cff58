// Corners of docs/scenario.md that a recording from Java cannot pin down, because on a JVM a tie is a race.
// Each expected value is worked out by hand from the rules.
#include "tests/support/reports.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace poolscope;
using namespace poolscope::test;

namespace {

/// `main` is run once by one user, unless `more` has a load of its own.
std::string withMain(const std::string& main, const std::string& more = "") {
    return "tasks:\n  short: [io: 100ms]\n  long: [io: 1s]\n  bad: [io: 50ms, fail: 1]\n  main: " + main + "\n" + more +
           (!more.contains("pools:") ? "\npools: {p: {core: 2}}" : "") +
           (!more.contains("load:") ? "\nload: {u: {run: main}}" : "");
}

/// `facts` is "PATH=VALUE PATH=VALUE …".
void rule(const char* name, const std::string& text, const QString& facts) {
    QTest::newRow(name) << QString::fromStdString(text) << facts;
}

void addInstantRules() {
    rule("io meets an equal timeout",
         withMain("[{io: 100ms, timeout: 100ms}, {submit: short, pool: p}, {get: all, timeout: 100ms}]"),
         "load.u.failed=0 elapsed_ms=200");
    rule("a look sees what ends at that instant", withMain("[{submit: short, pool: p}, {get: all, poll: 50ms}]"),
         "elapsed_ms=100");
    rule("a timeout is seen at a look", withMain("[{submit: long, pool: p}, {get: all, poll: 70ms, timeout: 100ms}]"),
         "load.u.failed_latency_ms.max=140");
    rule("ready counts however late", withMain("[{submit: short, pool: p}, {get: all, poll: 70ms, timeout: 80ms}]"),
         "load.u.latency_ms.max=140 waits.main.short.timeouts=0");
    rule("a thread is free before a new request",
         withMain("[io: 100ms]",
                  "pools: {p: {queue: 0}}\nload: {u: {run: main, pool: p, rate: 10/s, arrivals: even, duration: 1s}}"),
         "load.u.requests=10 load.u.failed=0");
    rule("until comes before new requests",
         withMain("[io: 100ms]", "until: 300ms\nload: {u: {run: main, loops: unbounded}}"),
         "outcome=stopped load.u.requests=3 load.u.unfinished=0 elapsed_ms=300");
    rule("ending at until is finishing", withMain("[io: 100ms]", "until: 100ms"), "outcome=finished");
    rule("an overdue tick takes a new request's item",
         withMain("[batch: b, get: all]", "batchers: {b: {run: short, every: 30ms}}\nload: {u: {run: main, loops: 2}}"),
         "elapsed_ms=230 batchers.b.batches=2");
    rule("empty overdue ticks are used up",
         withMain("[batch: b, get: all]",
                  "batchers: {b: {run: short, every: 30ms}}\nload: {u: {run: main, loops: 2, think: 1ms}}"),
         "elapsed_ms=250");
    rule("a request that takes no time pauses", withMain("[fail: 1]", "load: {u: {run: main, duration: 10ms}}"),
         "load.u.failed=10");
    rule("a quick request does not", withMain("[io: 100us]", "load: {u: {run: main, duration: 10ms}}"),
         "load.u.requests=100");
}

void addInterruptRules() {
    const std::string cancels =
        "[{submit: victim, pool: p}, {get: all, timeout: 50ms, cancel: true, keep-going: true}]\n  victim: ";
    rule("cpu outlasts an interrupt", withMain(cancels + "[cpu: 80ms, cpu: 10ms, io: 1s]"),
         "tasks.victim.run_ms.max=90 tasks.victim.failed=1");
    rule("no try catches an interrupt", withMain(cancels + "[{try: [call: long], retries: 2, else: [call: short]}]"),
         "elapsed_ms=50 tasks.long.runs=1 tasks.short.runs=0");
    rule("a free permit is taken despite an interrupt",
         withMain(cancels + "[cpu: 80ms, {hold: r, do: [cpu: 5ms]}]", "resources: {r: 1}"),
         "tasks.victim.run_ms.max=85");
    rule("an interrupt cancels onward", withMain(cancels + "[{submit: long, pool: p}, {get: all, cancel: true}]"),
         "elapsed_ms=50");
    rule("a graph outlives its waiter",
         withMain(cancels + "[graph: g]",
                  "graphs: {g: {pool: p, nodes: {a: {do: [io: 100ms]}, b: {do: [io: 100ms], needs: [a]}}}}"),
         "tasks.victim.run_ms.max=50 graphs.g.b.runs=1 elapsed_ms=200");
    rule("caller-runs ends with its caller",
         withMain(cancels + "[{submit: long, pool: p}, cpu: 1s]", "pools: {p: {queue: 0, reject: caller-runs}}"),
         "pools.p.caller_ran=1 elapsed_ms=50");
    rule("a cancelled item is served",
         withMain("[batch: b, {get: all, timeout: 1ms, cancel: true}]", "batchers: {b: {run: short, linger: 10ms}}"),
         "batchers.b.items=1 elapsed_ms=110");
    rule("a shutdown fails blocked submitters",
         withMain("[{submit: long, pool: p, times: 2}]\n  stop: [{shutdown: p, drain: true}]",
                  "pools: {p: {queue: 0, reject: block}}\nload: {u: {run: main}, v: {run: stop, start: 30ms}}"),
         "load.u.failed_latency_ms.max=30 pools.p.rejected=1 tasks.long.runs=1");
}

void addFutureRules() {
    rule("an inner try gives back what the outer one made",
         withMain("[{try: [{submit: short, pool: p}, {try: [{get: all, timeout: 10ms}], else: [get: all]}]}]"),
         "waits.main.short.wait_ms.count=2 load.u.degraded=1 load.u.latency_ms.max=100");
    rule("an outer try gives back what an inner one took",
         withMain("[{submit: short, pool: p}, {try: [{try: [get: all]}, fail: 1], else: [get: all]}]"),
         "waits.main.short.wait_ms.count=2");
    rule("a failed attempt forgets its futures",
         withMain("[{try: [{submit: long, pool: p}, fail: 1], else: [get: all]}]"),
         "load.u.latency_ms.max=0 elapsed_ms=1000");
    rule("get-first passes over failures", withMain("[{submit: [bad, short], pool: p}, get-first: all]"),
         "load.u.latency_ms.max=100");
    rule("a dropped task that nobody waits for ends the run",
         withMain("[{submit: short, pool: p, times: 2}]", "pools: {p: {queue: 0, reject: discard}}"),
         "outcome=finished pools.p.discarded=1");
    rule("a task for a new thread is not queued",
         withMain("[{submit: short, pool: p, times: 3}]", "pools: {p: {core: 0}}"),
         "pools.p.longest_queue=2 pools.p.largest_size=1");
}

void addBreakdownRules() {
    const auto parts = [](const QString& facts) { return QString(facts).replace("@", "load.u.breakdown_ms.mean."); };
    rule("the chain that decided",
         withMain("[cpu: 10ms, {submit: [short, short, long], pool: p}, cpu: 50ms, get: all]"),
         parts("@computing=10 @queued=100 @io=1000 @processor=0"));
    rule("sharing a processor", withMain("[cpu: 100ms]", "cpus: 1\nload: {u: {run: main, users: 3}}"),
         parts("@computing=100 @processor=200 processors.utilisation=1"));
    rule("a timeout is charged to the awaited task",
         withMain("[{submit: short, pool: p, times: 2, as: x}, {submit: long, pool: p}, {get: long, timeout: 250ms, "
                  "keep-going: true}]"),
         parts("@queued=100 @io=150"));
    rule(
        "a timeout while it computes",
        withMain("[{submit: spin, pool: p, times: 2}, {get: all, timeout: 100ms, keep-going: true}]\n  spin: [cpu: 1s]",
                 "cpus: 1"),
        parts("@computing=50 @processor=50"));
    rule("polls and back-off",
         withMain("[{submit: short, pool: p}, {get: all, poll: 40ms}, {try: [call: bad], retries: 1, backoff: 7ms, "
                  "else: [io: 0]}]"),
         parts("@io=200 @delay=27"));
    rule("permits and batches",
         withMain("[{hold: r, do: [batch: b, get: all]}]",
                  "resources: {r: 1}\nbatchers: {b: {run: short, linger: 0}}\nload: {u: {run: main, users: 2}}"),
         parts("@permit=50 @batch=100 load.u.breakdown_ms.slowest.permit=100 resources.r.utilisation=1 "
               "resources.r.mean_queue=0.5"));
    rule("a graph's longest path",
         withMain(
             "[graph: g]",
             "graphs: {g: {pool: p, style: asynctool, nodes: {a: {do: [cpu: 10ms]}, b: {do: [io: 20ms], needs: [a]}, "
             "c: {do: [io: 30ms], needs: [a]}}}}"),
         parts("@computing=10 @queued=20 @io=30"));
    rule("utilisation and mean queue", withMain("[{submit: short, pool: p, times: 3}, get: all]"),
         "pools.p.utilisation=0.75 pools.p.mean_busy=1.5 pools.p.mean_queue=0.5");
}

} // namespace

class RulesTest : public QObject {
    Q_OBJECT

private slots:
    void holds_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("facts");
        addInstantRules();
        addInterruptRules();
        addFutureRules();
        addBreakdownRules();
    }

    void holds() {
        QFETCH(QString, text);
        QFETCH(QString, facts);
        const Simulated run = simulateText(text.toStdString());
        for (const QString& fact : facts.split(' ')) {
            const QString path = fact.section('=', 0, 0);
            QCOMPARE(path + "=" + run[path].toVariant().toString(), fact);
        }
    }

    void aWindowKeepsWhatStartedInIt() {
        const Simulated run =
            simulateText(withMain("[{submit: short, pool: p}, get: all]", "load: {u: {run: main, loops: 10}}"), {},
                         {250 * kMillisecond, 600 * kMillisecond});
        QCOMPARE(run["load.u.requests"], 3);
        QCOMPARE(run["load.u.throughput_per_s"].toDouble(), 10.0);
        QCOMPARE(run["pools.p.submitted"], 3);
        QCOMPARE(run["tasks.short.runs"], 3);
        QCOMPARE(run["pools.p.mean_busy"], 1);
        QCOMPARE(run["pools.p.largest_size"], 2);
    }

    void aChangeToAPoolKeepsTheArrivals() {
        const std::string text =
            withMain("[io: {exp: 50ms}]", "load: {u: {run: main, pool: p, rate: 30/s, duration: 5s}}");
        const auto arrivals = [&](const Overlay& overlay) {
            QStringList times;
            for (const QString& row : simulateText(text, overlay).rows) {
                times += row.section(',', 4, 4);
            }
            times.sort();
            return times;
        };
        QCOMPARE(arrivals({}), arrivals({.sets = {"pools.p.core=7"}}));
        QVERIFY(arrivals({}) != arrivals({.sets = {"seed=2"}}));
    }

    void drawsHaveTheirDistributions() {
        const auto latency = [](const std::string& time) {
            return simulateText(
                       withMain("[io: " + time + "]", "load: {u: {run: main, loops: 90000}}"))["load.u.latency_ms"]
                .toObject();
        };
        const auto isNear = [](const QJsonValue& value, double wanted) {
            return std::abs(value.toDouble() / wanted - 1) < 0.05;
        };
        const QJsonObject logNormal = latency("{p50: 20ms, p99: 400ms}");
        QVERIFY(isNear(logNormal["p50"], 20) && isNear(logNormal["p99"], 400));
        const QJsonObject uniform = latency("{uniform: [80ms, 120ms]}");
        QVERIFY(isNear(uniform["min"], 80) && isNear(uniform["p90"], 116) && isNear(uniform["max"], 120));
        QVERIFY(isNear(latency("{exp: 100ms}")["p95"], 100 * std::log(20)));
        QVERIFY(isNear(latency("{samples: [12ms, 15ms, 90ms]}")["mean"], 39));
    }

    void aStuckRunSaysWhoWaitsForWhom() {
        const std::string nested = withMain("[{submit: short, pool: p}, get: all]",
                                            "load: {u: {run: main, pool: p, users: 2, ramp-up: 0}}\npools: {p: {}}");
        QCOMPARE(QString::fromStdString(simulateText(nested).report.blockages.at(0).text),
                 "u-1 waits for main, which runs on p-1. p-1 waits for short, which is queued in pool p, whose only "
                 "thread is "
                 "waiting. These waits form a cycle, so none of them can end.");
        const Report broken = simulateText(nested, {.sets = {"tasks.main.1.timeout=1s"}}).report;
        QCOMPARE(broken.outcome, RunOutcome::Finished);
        QVERIFY(broken.blockages.at(0).brokenByTimeout);
        QVERIFY(simulateText(
                    withMain("[{submit: long, pool: p, times: 3}, {get: all, timeout-each: 1ms, keep-going: true}]"))
                    .report.blockages.empty());
    }

    void limitsAreRefused_data() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("facts");
        rule("submits", withMain("[{submit: short, pool: p, times: 2000000000}]"), "10,000,000 steps");
        rule("retries", withMain("[{try: [fail: 1], retries: 2000000000}]"), "10,000,000 steps");
        rule("users", withMain("[io: 1s]", "load: {u: {run: main, users: 200001}}"), "200,000 simulated threads");
        rule("years", withMain("[{repeat: 200, do: [io: 8760h]}]"), "100 years");
    }

    void limitsAreRefused() {
        QFETCH(QString, text);
        QFETCH(QString, facts);
        try {
            simulateText(text.toStdString());
            QFAIL("It ran.");
        } catch (const InputError& error) {
            QVERIFY2(QString(error.what()).contains(facts), error.what());
        }
    }
};

POOLSCOPE_SUITE(RulesTest)
#include "rules_test.moc"
