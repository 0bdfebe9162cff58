#include "engine/analysis/experiment.h"
#include "engine/answers/referee.h"
#include "engine/scenario/scenario_file.h"
#include "tests/engine/runtime/random_scenario.h"
#include "tests/support/suite.h"

#include <QTest>

namespace poolscope::test {

class RefereeTest : public QObject {
    Q_OBJECT

    /// The time at which the run was ended, or kNever.
    static Nanos endOf(const Scenario& scenario, const std::vector<Goal>& goals, TimeRange window = {}) {
        struct Watch final : Observer {
            explicit Watch(Referee watched) : referee(std::move(watched)) {}
            Detail detail() const override { return referee.detail(); }
            void requestStarted(const RequestEvent& event) override {
                now = event.request.started;
                referee.requestStarted(event);
            }
            void requestClosed(const RequestEvent& event) override {
                now = event.request.outcome == Outcome::Unfinished ? now : event.request.ended;
                referee.requestClosed(event);
            }

            Referee referee;
            Nanos now = 0;
        } watch(Referee(goals, scenario, window));
        try {
            simulateRequests(scenario, {.window = window, .observer = &watch});
            return kNever;
        } catch (const Referee::Hopeless&) {
            return watch.now;
        }
    }

    static Scenario serving(const std::string& load, const std::string& more = {}) {
        return ScenarioFile::parse("pools: {p: {core: 1}}\ntasks: {t: [io: 100ms]}\nload: {u: {run: t, pool: p, " +
                                   load + "}}\n" + more)
            .build();
    }

private slots:
    void anOverloadedPoolIsGivenUpEarly_data() {
        QTest::addColumn<QString>("load");
        QTest::newRow("even") << "rate: 100/s, arrivals: even, duration: 100s";
        QTest::newRow("random") << "rate: 100/s, duration: 100s";
        QTest::newRow("loops") << "users: 10, loops: 100";
        QTest::newRow("paced") << "users: 20, pace: 2s, duration: 100s";
        QTest::newRow("thinking") << "users: 20, think: 1s, duration: 50s";
    }

    /// A twentieth of the requests that there could be have started within some 5 s, and nearly all are slow.
    void anOverloadedPoolIsGivenUpEarly() {
        QFETCH(QString, load);
        QVERIFY(endOf(serving(load.toStdString()), {parseGoal("p95<=200ms")}) < 10 * kSecond);
    }

    void aSlowStartIsNotHeldAgainstARun() {
        // Of 1,000 requests, the first 40 take 200 ms. Of closed load, there may come any number of quick ones.
        const std::string fault = "faults: {f: {task: t, slow: 2, to: 40s}}";
        const Scenario open = serving("rate: 1/s, arrivals: even, duration: 1000s", fault);
        QCOMPARE(endOf(open, {parseGoal("p95<=100ms")}), kNever);
        QVERIFY(endOf(open, {parseGoal("p99<=100ms")}) < 15 * kSecond);
        QCOMPARE(endOf(open, {parseGoal("max<=100ms")}, {40 * kSecond}), kNever);
        QCOMPARE(endOf(serving("duration: 1000s", fault), {parseGoal("p95<=100ms")}), kNever);
    }

    void aFailureEndsARunUnlessAGoalAllowsIt() {
        const Scenario scenario = serving("loops: 100", "faults: {f: {task: t, fail: 1, to: 250ms}}");
        QCOMPARE(endOf(scenario, {parseGoal("mean<=1s")}), 100 * kMillisecond);
        QCOMPARE(endOf(scenario, {parseGoal("failed<=2%")}), 300 * kMillisecond);
        QCOMPARE(endOf(scenario, {parseGoal("failed<=3%"), parseGoal("max<=100ms")}), kNever);
    }

    /// Each run is held to the very figures that it reached, and then to half its latency.
    void noRunThatMeetsItsGoalsIsEnded() {
        int ended = 0;
        for (int seed = 0; seed < 1000; ++seed) {
            const Scenario scenario = ScenarioFile::parse(RandomScenario(seed).text()).build();
            const TimeRange window{seed % 3 * 20 * kMillisecond};
            const Report report = simulateRequests(scenario, {.window = window});
            std::vector<Goal> goals;
            for (std::size_t load = 0; load < scenario.loads.size(); ++load) {
                for (const Metric metric : kMetrics) {
                    if (const std::optional<double> reached = valueOf(metric, report.loads[load])) {
                        goals.push_back({scenario.loads[load].name, metric, *reached});
                    }
                }
            }
            QCOMPARE(endOf(scenario, goals, window), kNever);
            for (Goal& goal : goals) {
                goal.limit /= isLatency(goal.metric) ? 2 : 1;
            }
            if (endOf(scenario, goals, window) != kNever) {
                QVERIFY(!judge(goals, scenario, report).isMet());
                ++ended;
            }
        }
        QVERIFY(ended > 0);
    }
};

POOLSCOPE_SUITE(RefereeTest)

} // namespace poolscope::test

#include "referee_test.moc"
