#include "tests/engine/runtime/invariants.h"
#include "tests/engine/runtime/random_scenario.h"
#include "tests/support/reports.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace poolscope;
using namespace poolscope::test;

class PropertiesTest : public QObject {
    Q_OBJECT

private slots:
    /// POOLSCOPE_SCENARIOS=100000 makes a longer search.
    void holdOfGeneratedScenarios() {
        const int scenarios = std::max(2000, qEnvironmentVariableIntValue("POOLSCOPE_SCENARIOS"));
        std::map<RunOutcome, int> outcomes;
        for (int seed = 0; seed < scenarios; ++seed) {
            const std::string text = RandomScenario(seed).text();
            const auto scenario = std::make_shared<const Scenario>(ScenarioFile::parse(text).build());
            Invariants invariants(*scenario);
            const Recording recording = record(scenario, {.observer = &invariants});
            const std::string fault = invariants.check(recording);
            QVERIFY2(fault.empty(), fmt::format("Seed {} breaks \"{}\":\n{}", seed, fault, text).c_str());
            ++outcomes[recording.report.outcome];
        }
        QCOMPARE(outcomes.size(), 3);
    }

    void theSameSeedGivesTheSameRun() {
        for (int seed = 0; seed < 200; ++seed) {
            const std::string text = RandomScenario(seed).text();
            const Simulated first = simulateText(text);
            const Simulated second = simulateText(text);
            QCOMPARE(first.rows, second.rows);
            QCOMPARE(first.json, second.json);
        }
    }

    void detailChangesNoResult() {
        for (int seed = 0; seed < 200; ++seed) {
            const auto scenario =
                std::make_shared<const Scenario>(ScenarioFile::parse(RandomScenario(seed).text()).build());
            const Report full = simulate(*scenario);
            const Report bare = simulateRequests(*scenario);
            QCOMPARE(reportJson(*scenario, record(scenario, {.traceCap = 1 + static_cast<std::size_t>(seed)}).report),
                     reportJson(*scenario, full));
            QCOMPARE(bare.elapsed, full.elapsed);
            QCOMPARE(bare.loads[0].failed, full.loads[0].failed);
            QCOMPARE(bare.loads[0].degraded, full.loads[0].degraded);
            QCOMPARE(bare.loads[0].latency.mean, full.loads[0].latency.mean);
            QCOMPARE(bare.pools[0].discarded, full.pools[0].discarded);
        }
    }

    void aCutTraceRefersOnlyToWhatItHolds() {
        for (int seed = 0; seed < 500; ++seed) {
            const auto scenario =
                std::make_shared<const Scenario>(ScenarioFile::parse(RandomScenario(seed).text()).build());
            const Trace trace = record(scenario, {.traceCap = 1 + static_cast<std::size_t>(seed % 97)}).trace;
            for (const Request& request : trace.requests) {
                QVERIFY(request.run < trace.runs.size() && request.thread < trace.threads.size());
            }
            for (const Mark& mark : trace.marks) {
                QVERIFY(mark.run < trace.runs.size() && mark.time <= trace.end);
            }
            for (Id id = 0; id < trace.runs.size(); ++id) {
                const Run run = trace.runs[id];
                QVERIFY(run.request == kNoId || run.request < trace.requests.size());
                QVERIFY(run.kind != RunKind::Graph || id + scenario->graphs[run.pool].nodes.size() < trace.runs.size());
            }
        }
    }
};

POOLSCOPE_SUITE(PropertiesTest)
#include "properties_test.moc"
