#include "engine/graphs/graph_model.h"
#include "tests/engine/scenario/scenario_samples.h"

#include <QTest>

#include <random>

namespace poolscope::test {

class GraphAnalysisTest : public QObject {
    Q_OBJECT

    static WorkSpan figuresOf(const std::string& nodes, const std::string& tasks = {}) {
        const std::string text = "pools: {p: {core: 9}}\nload: {u: {run: m}}\ngraphs: {g: {pool: p, nodes: {" + nodes +
                                 "}}}\ntasks:\n  m: [graph: g]\n" + tasks;
        return workAndSpan(ScenarioFile::parse(text).build(), 0);
    }

private slots:
    void aJoinWaitsForAllOrForTheFirst() {
        const std::string fork = "a: {do: [io: 1s]}, b: {do: [io: 3s], needs: a}, c: {do: [cpu: 5s], needs: a}, ";
        const WorkSpan all = figuresOf(fork + "d: {do: [io: 4s], needs: [b, c]}");
        QCOMPARE(all.work, 13e9);
        QCOMPARE(all.span, 10e9);
        QCOMPARE(all.criticalPath, (std::vector{0, 2, 3}));
        QVERIFY(!all.estimated);
        const WorkSpan first = figuresOf(fork + "d: {do: [io: 4s], any: [b, c]}");
        QCOMPARE(first.span, 8e9);
        QCOMPARE(first.criticalPath, (std::vector{0, 1, 3}));
        QCOMPARE(figuresOf(fork + "d: {do: [io: 1s], needs: a, any: [b, c]}").criticalPath, (std::vector{0, 2}));
    }

    void aNodeTakesTheTimeOfItsSteps() {
        const auto timeOf = [](const std::string& steps) {
            return figuresOf("n: {do: [" + steps + "]}", "  x: [io: 1s]\n  y: [io: 3s]\n").span;
        };
        QCOMPARE(timeOf("{call: [x, y], times: 2}"), 8e9);
        QCOMPARE(timeOf("{submit: [x, y], pool: p}, io: 2s, get: all"), 3e9);
        QCOMPARE(timeOf("{submit: [x, y], pool: p}, get-first: all"), 1e9);
        QCOMPARE(timeOf("{repeat: 3, do: [io: {uniform: [1s, 3s]}]}"), 6e9);
        QCOMPARE(timeOf("choose: [{weight: 3, do: [call: x]}, {weight: 1, do: [io: 5s]}]"), 2e9);
        QVERIFY(figuresOf("n: {do: [io: {exp: 1s}]}").estimated);
    }

    void aLongChainOfCallsNeedsNoStack() {
        std::string tasks = "  t50000: [io: 1s]\n";
        for (int task = 0; task < 50'000; ++task) {
            tasks += fmt::format("  t{}: [call: t{}]\n", task, task + 1);
        }
        QCOMPARE(figuresOf("n: {do: [call: t0]}", tasks).span, 1e9);
    }

    void theLayoutIsSymmetricAndUncrossed() {
        QCOMPARE(layeredLayout({{}, {0}, {0}, {1, 2}}),
                 (std::vector<GraphPoint>{{0, 40}, {kColumnPitch, 0}, {kColumnPitch, 80}, {2 * kColumnPitch, 40}}));
        const std::vector<GraphPoint> crossed = layeredLayout({{}, {}, {1}, {0}});
        QCOMPARE(crossed[0].y, crossed[3].y);
        QCOMPARE(crossed[1].y, crossed[2].y);
    }

    void noNodesOverlapAndEdgesPointRight() {
        std::mt19937 random(1);
        for (int round = 0; round < 200; ++round) {
            std::vector<std::vector<int>> parents(1 + random() % 60);
            for (std::size_t node = 1; node < parents.size(); ++node) {
                for (auto count = random() % 4; count > 0; --count) {
                    parents[node].push_back(static_cast<int>(random() % node));
                }
            }
            const std::vector<GraphPoint> at = layeredLayout(parents);
            for (std::size_t node = 0; node < at.size(); ++node) {
                QVERIFY(std::ranges::all_of(parents[node], [&](int parent) { return at[parent].x < at[node].x; }));
                for (std::size_t other = 0; other < node; ++other) {
                    QVERIFY(at[other].x != at[node].x || std::abs(at[other].y - at[node].y) >= kRowPitch);
                }
            }
        }
    }
};

POOLSCOPE_SUITE(GraphAnalysisTest)

} // namespace poolscope::test

#include "graph_analysis_test.moc"
