#include "engine/answers/compare.h"
#include "engine/answers/tune.h"
#include "tests/engine/answers/samples.h"

#include <QTest>

#include <thread>

using namespace poolscope;
using namespace poolscope::test;

class TrialsTest : public QObject {
    Q_OBJECT

    using Texts = std::vector<std::string>;

    static Sweep swept(const ScenarioFile& file, const Overlay& base, const std::vector<Axis>& axes) {
        Sweep sweep = planSweep(file, base, axes);
        sweep.results = runTrials(sweep.trials);
        return sweep;
    }

    static bool meets(const std::string& text, const Texts& goalTexts) {
        std::vector<Goal> goals;
        std::ranges::transform(goalTexts, std::back_inserter(goals), parseGoal);
        const Scenario scenario = ScenarioFile::parse(text).build();
        return judge(goals, scenario, simulateRequests(scenario)).isMet();
    }

    static std::string bestOf(const Tuning& tuning) { return tuning.curve.axes.at(0).values.at(tuning.best); }

private slots:
    void readsValues() {
        QCOMPARE(parseValues("10, 20,50"), (Texts{"10", "20", "50"}));
        QCOMPARE(parseValues("1..3,10..35:10"), (Texts{"1", "2", "3", "10", "20", "30"}));
        QCOMPARE(parseValues("0..1s:500ms").back(), "1s");
        QCOMPARE(parseValues("0.1..0.3:0.1"), (Texts{"0.1", "0.2", "0.3"}));
        QCOMPARE(parseValues("10/s..20/s:10/s"), (Texts{"10/s", "20/s"}));
        QCOMPARE(parseValues("{uniform: [1s, 2s]},abort"), (Texts{"{uniform: [1s, 2s]}", "abort"}));
        for (const char* bad : {"", "1,,2", "5..1", "1..5:0", "1..x", "1s..5s", "1s..5:1", "1..2000000000"}) {
            QVERIFY_THROWS_EXCEPTION(InputError, parseValues(bad));
        }
    }

    void readsGoals() {
        const Goal goal = parseGoal("GET a:b: P99 <= 1.5s");
        QCOMPARE(goal.load, "GET a:b");
        QCOMPARE(goal.metric, Metric::P99);
        QCOMPARE(goal.limit, 1500);
        QCOMPARE(parseGoal("throughput>=60/min").limit, 1);
        for (const char* bad :
             {"", "p95", "p95<1s", "p95>=1s", "p96<=1s", "p95<=700", "throughput<=1/s", "failed<=200%"}) {
            QVERIFY_THROWS_EXCEPTION(InputError, parseGoal(bad));
        }
    }

    void judgesAsTheSpecSays() {
        const std::string two = "{tasks: {a: [io: 100ms], b: [io: 1s]}, load: {x: {run: a}, y: {run: b}}}";
        QVERIFY(meets(two, {"p95<=1s", "x:max<=100ms", "x:throughput>=10/s"}));
        QVERIFY(!meets(two, {"p95<=999ms"}));
        const std::string half =
            "{pools: {p: {queue: 0}}, tasks: {a: [io: 1ms]}, load: {x: {run: a, pool: p, users: 2}}}";
        QVERIFY(!meets(half, {"p95<=1s"}));
        QVERIFY(!meets(half, {"failed<=49%"}));
        QVERIFY(meets(half, {"p95<=1s", "failed<=50%"}));
        const std::string degraded = "{tasks: {a: [{try: [fail: 1], else: [io: 1ms]}]}, load: {x: {run: a}}}";
        QVERIFY(!meets(degraded, {"failed<=100%"}));
        QVERIFY(meets(degraded, {"degraded<=100%"}));
        QVERIFY(!meets("{until: 1.5s, tasks: {a: [io: 1s]}, load: {x: {run: a, loops: 2}}}", {"failed<=49%"}));
        const std::string drops = "{pools: {p: {queue: 0, reject: discard}}, load: {x: {run: b}},"
                                  "tasks: {a: [io: 1ms], b: [{submit: a, pool: p, times: 2}";
        QVERIFY(!meets(drops + "]}}", {"p95<=1s"}));
        QVERIFY(!meets(drops + ", get: all]}}", {"failed<=100%"}));
    }

    void theSmallPoolFallsBehindSyncAtAboutSeventeenUsers() {
        const Sweep sweep = swept(lessonNamed("async-under-load"), {},
                                  {parseAxis("params.users=1..30"), parseAxis("variant=sync,small pool")});
        int users = 1;
        while (sweep.results.at(2 * users - 1).reports[0].loads[0].latency.mean <=
               sweep.results.at(2 * users - 2).reports[0].loads[0].latency.mean) {
            ++users;
        }
        QVERIFY2(users >= 16 && users <= 18, qPrintable(QString::number(users)));
    }

    void anInvalidCombinationDoesNotStopASweep() {
        const Sweep sweep =
            swept(lessonNamed("core-queue-max"), {}, {parseAxis("params.core=9,2"), parseAxis("params.max=5,10")});
        QVERIFY(!sweep.results[0].ran() && !sweep.results[0].error.empty());
        QCOMPARE(sweep.results[2].reports[0].elapsed, 748 * kSecond);
        QCOMPARE(sweep.results[3].reports[0].elapsed, 440 * kSecond);
        QCOMPARE(sweepTable(sweep).rows.at(0).back(), "invalid");
    }

    void seedsFollowWhetherAnythingIsDrawn() {
        const ScenarioFile file = ScenarioFile::parse("{seed: 7, tasks: {a: [io: 1s]}, load: {x: {run: a}}}");
        const Sweep sweep = swept(file, {}, {parseAxis("tasks.a.0.io=1s,{exp: 1s}")});
        QCOMPARE(sweep.results[0].reports.size(), 1U);
        QCOMPARE(sweep.results[1].reports.size(), 5U);
        QCOMPARE(sweep.results[1].reports[2].elapsed,
                 simulate(file.build({.sets = {"tasks.a.0.io={exp: 1s}", "seed=9"}})).elapsed);
    }

    void cancellingKeepsWhatIsDone() {
        RunControl control;
        const Sweep sweep = planSweep(lessonNamed("sum-or-max"), {}, {parseAxis("params.threads=1..5000")});
        const auto results = runTrials(
            sweep.trials, {.control = &control, .onResult = [&](int, const TrialResult&) { control.stop = true; }});
        QVERIFY(std::ranges::any_of(results, &TrialResult::ran));
        QVERIFY(!results.back().ran());
    }

    void aRunThatIsStoppedKeepsItsReportSoFar() {
        RunControl control;
        const auto file = ScenarioFile::parse("{tasks: {a: [io: 1ms]}, load: {x: {run: a, duration: 9000h}}}");
        const std::jthread stopper([&] {
            while (control.reached == 0) {
                std::this_thread::yield();
            }
            control.stop = true;
        });
        Sweep sweep = planSweep(file, {}, {parseAxis("cpus=1")});
        sweep.results = runTrials(sweep.trials, {.control = &control});
        QCOMPARE(sweep.results[0].reports.size(), 1U);
        QCOMPARE(sweep.results[0].reports[0].loads[0].latency.p50, kMillisecond);
        QVERIFY(sweepTable(sweep).rows.at(0).back().starts_with("stopped after"));
    }

    void tuneAgreesWithAFullSweep_data() {
        QTest::addColumn<QString>("lesson");
        QTest::addColumn<QString>("axis");
        QTest::addColumn<QString>("goal");
        QTest::newRow("fixed") << "async-under-load" << "pools.biz.core=1..120" << "p95<=700ms";
        QTest::newRow("drawn") << "cpu-or-io" << "pools.server.core=1..20" << "throughput>=150/s";
    }

    void tuneAgreesWithAFullSweep() {
        QFETCH(QString, lesson);
        QFETCH(QString, axis);
        QFETCH(QString, goal);
        const ScenarioFile file = lessonNamed(lesson);
        const Axis sizes = parseAxis(axis.toStdString());
        const std::vector goals{parseGoal(goal.toStdString())};
        const Sweep sweep = swept(file, {}, {sizes});
        const auto first = std::ranges::find_if(sweep.results, [&](const TrialResult& result) {
            return std::ranges::all_of(
                result.reports, [&](const Report& report) { return judge(goals, *result.scenario, report).isMet(); });
        });
        const std::string smallest = sizes.values.at(first - sweep.results.begin());
        QCOMPARE(bestOf(tune(file, {}, sizes, goals)), smallest);
        QCOMPARE(bestOf(tune(file, {}, sizesOfPool(file, {}, axis.section('.', 1, 1).toStdString(), {}), goals)),
                 smallest);
    }

    void tuneDoesNotAssumeThatMoreIsBetter() {
        // Graham's graph takes 1,200 ms on three threads, 1,500 on four and 1,200 on five.
        const ScenarioFile file = lessonNamed("more-threads-slower");
        const std::vector goals{parseGoal("max<=1200ms")};
        QCOMPARE(bestOf(tune(file, {}, parseAxis("params.threads=7,6,5,4,3,2,1"), goals)), "3");
        QCOMPARE(bestOf(tune(file, {}, parseAxis("params.threads=4..7"), goals)), "5");
    }

    void tuneSaysWhatIsInTheWay() {
        const auto obstacles = [](const QString& lesson, const std::string& pool, const char* goal) {
            const ScenarioFile file = lessonNamed(lesson);
            const Tuning tuning = tune(file, {}, sizesOfPool(file, {}, pool, {}), {parseGoal(goal)});
            return tuning.isMet ? QString() : QString::fromStdString(toText({tuningTables(tuning).front()}));
        };
        QVERIFY(obstacles("connection-pool", "server", "throughput>=150/s").contains("Resource database is the limit"));
        QVERIFY(obstacles("sum-or-max", "biz", "p95<=500ms").contains("need 600 ms"));
    }

    void givesTheTextbookSizes() {
        // 4 processors, 10 ms of computing and 90 ms of I/O, at 50 a second.
        const ScenarioFile file =
            ScenarioFile::parse("{cpus: 4, pools: {p: {}}, tasks: {t: [cpu: 10ms, io: 90ms]},"
                                "load: {l: {run: t, pool: p, rate: 50/s, arrivals: even, duration: 60s}}}");
        const Tuning tuning = tune(file, {}, sizesOfPool(file, {}, "p", {}), {parseGoal("p99<=100ms")});
        QCOMPARE(bestOf(tuning), "5");
        QCOMPARE(tuning.textbook.at(0).threads, 5);
        QCOMPARE(tuning.textbook.at(1).threads, 40);
        QCOMPARE(tuning.textbook.at(2).threads, 5);
    }

    void comparesFiguresAndSettings() {
        const ScenarioFile file =
            ScenarioFile::parse("{tasks: {a: [io: {exp: 100ms}]}, load: {x: {run: a, loops: 500}},"
                                "variants: {=base: {}, reseeded: {seed: 3}, slow: {tasks.a.0.io: {exp: 300ms}}}}");
        Comparison comparison{trialsOfVariants(file, "file", false, file.variants())};
        comparison.results = runTrials(comparison.trials);
        const std::vector<Table> tables = comparisonTables(comparison);
        QCOMPARE(tables.at(1).rows.at(0).at(3), "within the spread");
        QCOMPARE(tables.at(1).rows.at(1).at(3), "3.00×");
        QCOMPARE(tables.at(2).rows,
                 (std::vector<Texts>{{"tasks.a.0.io", "{exp: 100ms}", "{exp: 100ms}", "{exp: 300ms}"},
                                     {"seed", "1", "3", "1"}}));
        QVERIFY(toCsv(comparisonCsv(comparison)).contains("\n'=base,x,finished,5,"));
    }
};

POOLSCOPE_SUITE(TrialsTest)
#include "trials_test.moc"
