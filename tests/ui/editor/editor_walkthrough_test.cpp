#include "tests/engine/scenario/scenario_samples.h"
#include "tests/support/reports.h"
#include "tests/ui/editor/editor_driver.h"

#include <QTemporaryDir>
#include <QUndoStack>

namespace poolscope::test {

class EditorWalkthroughTest : public QObject {
    Q_OBJECT

private slots:
    void buildsADiamondWithMouseAndKeys() {
        EditorWindow window("sum-or-max");
        window.press("Ctrl+N");
        QVERIFY(window.canvas().isVisible());
        const QString blank = window.text();

        // a (100 ms), then fast (200 ms) and slow (500 ms), then join (50 ms).
        window.doubleClickAt(window.centreOf("a") + QPoint(220, -60));
        window.type("fast\t200ms\n");
        window.doubleClickAt(window.centreOf("a") + QPoint(220, 60));
        window.type("slow\t500\n");
        window.drag(window.portOf("a"), window.centreOf("fast"));
        window.drag(window.portOf("a"), window.centreOf("slow"));
        window.drag(window.portOf("fast"), window.centreOf("a") + QPoint(400, 0));
        window.type("join\t50ms\n");
        window.drag(window.portOf("slow"), window.centreOf("join"));
        QCOMPARE(window.graph().edges.size(), 4U);
        QCOMPARE(window.latencyInMs(), 100 + 500 + 50);
        QCOMPARE(window.figure(0).value, "650 ms");

        // Now join needs only fast. It is done at 350 ms, and the graph ends with slow.
        window.clickAt(window.middleOf("slow", "join"));
        window.press("Space");
        QCOMPARE(window.valueAt("graphs.main.nodes.join.any"), "[slow]");
        QCOMPARE(window.latencyInMs(), 100 + 500);
        QCOMPARE(window.figure(0).value, "600 ms");

        const QString built = window.text();
        int steps = 0;
        for (; window.session().undoStack().canUndo() && steps < 100; ++steps) {
            window.press("Ctrl+Z");
        }
        QCOMPARE(steps, 10);
        QCOMPARE(window.text(), blank);
        QCOMPARE(window.graph().nodes.size(), 1U);
        QCOMPARE(window.latencyInMs(), 100);
        for (; steps > 0; --steps) {
            window.press("Ctrl+Shift+Z");
        }
        QCOMPARE(window.text(), built);

        const QTemporaryDir folder;
        const QString path = folder.filePath("diamond.yaml");
        const Answers answers{path};
        window.press("Ctrl+S");
        QVERIFY(!window.session().isModified());
        const Scenario saved = ScenarioFile::parse(bytesOfFile(path)).build();
        QCOMPARE(reportJson(saved, simulate(saved)), reportJson(window.ran(), window.session().recording()->report));
        QCOMPARE(simulateText(bytesOfFile(path))["load.user.latency_ms.max"], 600);
    }

    void savingTakesInTheNameThatIsBeingTyped() {
        const QTemporaryDir folder;
        EditorWindow window;
        window.press("Ctrl+N");
        window.session().saveAs(folder.filePath("named.yaml"));
        window.press("N");
        window.type("fetch");
        window.press("Ctrl+S");
        QCOMPARE(ScenarioFile::parse(bytesOfFile(folder.filePath("named.yaml"))).build().tasks.back().name, "fetch");
        QVERIFY(window.canvas().hasFocus());
    }

    void everyCaseAndLessonOpensAndSavesUnchanged() {
        const QTemporaryDir folder;
        EditorWindow window;
        for (const QFileInfo& file : validScenarioFiles()) {
            window.open(file.filePath());
            window.session().stop();
            window.showPage("Graph");
            window.settle();
            QCOMPARE(window.graph().name.empty(), window.session().scenario()->graphs.empty());
            window.canvas().setFocus();
            for (const GraphNode& node : std::vector(window.graph().nodes)) {
                window.doubleClickAt(window.centreOf(node.name.c_str()));
                window.type("\t\n");
            }
            window.showPage("Steps");
            QVERIFY(window.tree().model()->rowCount() > 0);
            window.tree().expandAll();
            // Every form is opened, and its first field entered and left.
            for (QModelIndex row = window.tree().model()->index(0, 0); row.isValid();
                 row = window.tree().indexBelow(row)) {
                window.tree().setFocus();
                window.tree().setCurrentIndex(row);
                QTest::keyClick(&window.tree(), Qt::Key_F2);
            }
            window.showPage("Source");
            QVERIFY2(!window.session().undoStack().canUndo(),
                     qPrintable(file.fileName() + ": " + window.session().undoStack().undoText()));
            window.session().saveAs(folder.filePath(file.fileName()));
            QCOMPARE(contentsOf(folder.filePath(file.fileName())), contentsOf(file.filePath()));
        }
    }
};

POOLSCOPE_SUITE(EditorWalkthroughTest)

} // namespace poolscope::test

#include "editor_walkthrough_test.moc"
