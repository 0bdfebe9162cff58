#include "engine/trace/critical_chain.h"
#include "tests/support/suite.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/figure/export_dialog.h"

#include <QUndoStack>

#include <fmt/format.h>

namespace poolscope::test {
namespace {

/// On its one thread: a 0-100, b 100-400, c 400-900, d 900-950.
const std::string kDiamond = R"(pools:
  p: {core: 1}
graphs:
  g:
    pool: p
    nodes:
      a: {do: [io: 100ms]}  # first
      b: {do: [io: 300ms], needs: [a]}
      c: {do: [io: 500ms], needs: [a]}
      d: {do: [io: 50ms], needs: [b, c]}
tasks:
  main: [graph: g]
load:
  user: {run: main}
variants:
  plain: {}
  slow: {graphs.g.nodes.b.do.0.io: 1s}
)";

} // namespace

class GraphEditorTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorWindow> window_;

    QStringList states() {
        QStringList words;
        std::ranges::transform(window_->marks().states, std::back_inserter(words), ui::describeState);
        return words;
    }

private slots:
    void init() {
        window_ = std::make_unique<EditorWindow>();
        window_->openIn("Graph", kDiamond);
    }

    void cleanup() { window_.reset(); }

    void refusesACycleWhileDragging() {
        window_->beginDrag(window_->portOf("d"), window_->centreOf("a"));
        QCOMPARE(window_->canvas().refusal(), R"(That would close a cycle: "a" → "b" → "d" → "a".)");
        window_->drop(window_->centreOf("a"));
        QCOMPARE(window_->session().text(), kDiamond);
    }

    void aDragIsOneStepAndMovesNothingElse() {
        const QPoint a = window_->centreOf("a");
        const QPoint d = window_->centreOf("d");
        window_->drag(d, d + QPoint(40, 20));
        QCOMPARE(window_->centreOf("d"), d + QPoint(40, 20));
        QCOMPARE(window_->centreOf("a"), a);
        QCOMPARE(window_->session().undoStack().count(), 1);
        QVERIFY(window_->text().contains("at: [0, 40]}  # first"));
        window_->click("tidy");
        QCOMPARE(window_->valueAt("graphs.g.nodes.d.at"), "[360, 40]");
    }

    void editsANodeInPlace() {
        window_->doubleClickAt(window_->centreOf("b"));
        window_->type("b: <i>\t20ms\t\t \n");
        QCOMPARE(window_->valueAt("graphs.g.nodes.b: <i>.do"), "[cpu: 20ms]");
        QCOMPARE(window_->valueAt("graphs.g.nodes.d.needs"), R"(["b: <i>", c])");
        QVERIFY(window_->text().contains(R"("graphs.g.nodes.b: <i>.do.0.cpu": 1s)"));
        QCOMPARE(window_->session().undoStack().count(), 1);
    }

    void aMistakeKeepsTheFieldsOpen() {
        window_->doubleClickAt(window_->centreOf("b"));
        window_->type("c\n");
        QCOMPARE(window_->notice(), R"(There is already a node named "c".)");
        QVERIFY(window_->part("nodeName")->isVisible());
        window_->press("Esc");
        QVERIFY(window_->canvas().hasFocus());
        QCOMPARE(window_->session().text(), kDiamond);
    }

    void copiesPastesAndDeletesSeveralNodes() {
        window_->drag(window_->centreOf("a") - QPoint(100, 20), window_->centreOf("b"));
        QCOMPARE(window_->marks().nodes, (std::set{0, 1}));
        window_->clickAt(window_->centreOf("d"), Qt::ShiftModifier);
        window_->press("Ctrl+C");
        window_->press("Ctrl+V");
        QCOMPARE(window_->marks().nodes, (std::set{4, 5, 6}));
        QCOMPARE(window_->valueAt("graphs.g.nodes.d2.needs"), "[b2]");
        QCOMPARE(window_->latencyInMs(), 950 + 450);
        window_->press("Del");
        window_->press("F");
        window_->clickAt(window_->centreOf("b"));
        window_->press("Del");
        QCOMPARE(window_->valueAt("graphs.g.nodes.d.needs"), "[c]");
        QVERIFY(window_->text().contains("slow: {}"));
        QCOMPARE(window_->latencyInMs(), 650);
    }

    void aDeletedNodeLeavesTheVariantsEdgesToo() {
        window_->openIn("Graph", kDiamond + "  race: {graphs.g.nodes.d.needs: null, graphs.g.nodes.d.any: [b, c]}\n");
        window_->clickAt(window_->centreOf("c"));
        window_->press("Del");
        QVERIFY(window_->text().contains("graphs.g.nodes.d.any: [b]}"));
    }

    void worksByKeysAlone() {
        window_->press("Right");
        window_->press("N");
        window_->type("e\t1s\n");
        QCOMPARE(window_->valueAt("graphs.g.nodes.e.needs"), "[a]");
        window_->press("C");
        window_->press("Return");
        QCOMPARE(window_->valueAt("graphs.g.nodes.d.needs"), "[b, c, e]");
        window_->press("E");
        window_->press("Space");
        QCOMPARE(window_->valueAt("graphs.g.nodes.d.any"), "[e]");
        window_->press("Del");
        QCOMPARE(window_->valueAt("graphs.g.nodes.d.any"), "");
    }

    void changesOneVariantAlone() {
        window_->session().setVariant("slow");
        window_->session().setEditsVariantOnly(true);
        window_->clickAt(window_->centreOf("c"));
        window_->press("Del");
        QCOMPARE(window_->latencyInMs(), 1150);
        window_->session().setVariant("plain");
        window_->settle();
        QCOMPARE(window_->latencyInMs(), 950);
    }

    void showsStatesAtThePlayheadAndTheCriticalPath() {
        window_->session().focus().setPlayhead(250 * kMillisecond);
        QCOMPARE(states(), (QStringList{"done", "running", "queued", "waiting"}));
        QCOMPARE(window_->marks().states[1].progress, 0.5);
        QVERIFY(window_->picture().isCritical(2) && !window_->picture().isCritical(1));
        QCOMPARE(window_->part("graphCaption")->accessibleName(), "Work 950 ms, Span 650 ms, Best speed-up 1.46×");
        window_->session().setResultsHidden(true);
        QVERIFY(states().isEmpty() && !window_->marks().criticalPath);
    }

    void sharesItsSelectionWithTheTimeline() {
        ui::Focus& focus = window_->session().focus();
        window_->clickAt(window_->centreOf("c"));
        const Trace& trace = window_->session().recording()->trace;
        const Run& selected = trace.runs[focus.run()];
        QCOMPARE(selected.started, 400 * kMillisecond);
        focus.select(0, nodesOf(trace, selected.parent)[3]);
        QCOMPARE(window_->marks().nodes, std::set{3});
    }

    void aScenarioWithoutAGraphGetsOneThatRuns() {
        window_->openIn("Graph", "tasks: {t: [io: 1ms]}\nload: {u: {run: t}}\n");
        const QPoint point(300, 100);
        window_->doubleClickAt(point);
        QVERIFY((window_->centreOf("a") - point).manhattanLength() <= 10);
        QCOMPARE(window_->session().recording()->report.loads.at(1).latency.max, 100 * kMillisecond);
    }

    void anEdgeGoesRoundANodeInItsWay() {
        window_->drag(window_->centreOf("b"), (window_->centreOf("a") + window_->centreOf("d")) / 2 - QPoint(0, 10));
        window_->drag(window_->portOf("a"), window_->centreOf("d"));
        const ui::GraphPicture& picture = window_->picture();
        QVERIFY(!QPainterPathStroker()
                     .createStroke(picture.edges()[window_->graph().findEdge(0, 3)].path)
                     .intersects(picture.box(1)));
    }

    void exportsAFigure() {
        window_->click("export");
        const QByteArray svg = ui::toSvg(window_->findChild<ui::ExportDialog*>()->figure());
        QVERIFY(svg.contains(">I/O 500 ms<") && svg.contains(">650 ms<") && svg.contains(">Critical path<"));
    }

    void editsFiveHundredNodes() {
        std::string text = "pools: {p: {core: 50}}\ntasks: {m: [graph: g]}\nload: {u: {run: m}}\ngraphs:\n  g:\n    "
                           "pool: p\n    nodes:\n";
        for (int node = 0; node < 500; ++node) {
            const std::string needs =
                node < 25 ? "" : fmt::format("n{}, n{}", node - 25, node / 25 * 25 - 25 + (node + 3) % 25);
            text += fmt::format("      n{}: {{do: [io: 10ms], needs: [{}]}}\n", node, needs);
        }
        window_->openIn("Graph", text);
        QCOMPARE(window_->graph().figures.speedUp(), 25);
        window_->press("Ctrl+A");
        window_->press("Ctrl+D");
        QCOMPARE(window_->graph().nodes.size(), 1000U);
        window_->press("Del");
        QCOMPARE(window_->graph().edges.size(), 950U);
        QCOMPARE(window_->latencyInMs(), 200);
    }
};

POOLSCOPE_SUITE(GraphEditorTest)

} // namespace poolscope::test

#include "graph_editor_test.moc"
