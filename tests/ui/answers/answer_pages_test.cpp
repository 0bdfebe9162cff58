#include "engine/answers/suggestions.h"
#include "tests/support/reports.h"
#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/answers/compare_page.h"
#include "ui/answers/sweep_page.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/sweep_charts.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialog>
#include <QPushButton>
#include <QTableView>
#include <QTemporaryDir>
#include <QUndoStack>

using namespace poolscope;
using namespace poolscope::test;

class AnswerPagesTest : public QObject {
    Q_OBJECT

    static void finish(ui::TrialsPage* page) {
        QVERIFY(QTest::qWaitFor([&] { return !page->isRunning(); }, 60'000));
    }

    static void finish(ui::ComparePage* page) {
        QVERIFY(QTest::qWaitFor([&] { return page->isUpToDate(); }, 60'000));
    }

    static void type(ShownWindow& window, const QString& field, const QString& text) {
        auto* edit = window.part<QLineEdit>(field);
        edit->selectAll();
        QTest::keyClicks(edit, text);
    }

private slots:
    void aSuggestionBecomesAVariant() {
        ShownWindow window("sum-or-max");
        window.session().setVariant("two threads");
        window.settle();
        QCOMPARE(window.part<QLabel>("finding title")->text(), "Pool biz is too small");
        QTRY_VERIFY_WITH_TIMEOUT(window.findChild<QPushButton*>("suggestion"), 60'000);
        const QString before = window.text();
        window.click("suggestion");
        QCOMPARE(window.session().file()->variants().size(), 4U);
        QCOMPARE(window.session().recording()->report.elapsed, 600 * kMillisecond);
        window.session().undoStack().undo();
        QCOMPARE(window.text(), before);
    }

    void showMeMovesTheTimeline() {
        ShownWindow window("bulkhead");
        window.session().focus().setVisible({0, kSecond});
        window.click("show me");
        const Request& request = window.session().recording()->trace.requests[window.session().focus().request()];
        QVERIFY(request.breakdown[Cause::Queued] > 5 * kSecond);
        QVERIFY(window.session().focus().visible().contains(request.started));
        QVERIFY(window.part<QWidget>("slow breakdown")->isVisible());
    }

    void aNewVariantKeepsItsParamsWired() {
        ShownWindow window("async-under-load");
        QCOMPARE(changesOf(*window.session().file(), {"large pool", {"pools.biz.core=85", "pools.biz.queue=9"}}),
                 std::vector<std::string>({"params.threads=85", "pools.biz.queue=9"}));
    }

    void theOtherFindingsUnfold() {
        ShownWindow window("retry-storm");
        QVERIFY(!window.part("finding overload")->isVisible());
        window.click("more findings");
        window.click("finding overload");
        QCOMPARE(window.part<QLabel>("finding title")->text(), "Pool backend cannot keep up");
        window.session().setResultsHidden(true);
        QVERIFY(!window.part("why")->isVisible());
    }

    void chartsShareTheTimelinesAxis() {
        ShownWindow window;
        window.openText("{pools: {p: {core: 9}}, tasks: {t: [io: 100ms]},"
                        "load: {l: {run: t, pool: p, rate: 50/s, arrivals: even, duration: 60s}}}");
        QWidget* page = window.showPage("Charts");
        const auto* view = page->findChild<ui::ChartView*>();
        window.session().focus().setVisible({10 * kSecond, 20 * kSecond});
        QTRY_VERIFY(!view->charts().empty() && view->charts()[0].x.range == std::pair(10'000.0, 20'000.0));
        QCOMPARE(view->charts()[0].series.at(1).points.at(3).y, 100);
        QCOMPARE(view->charts()[1].series.at(0).points.at(3).y, 50);
        window.click("Pools");
        QTRY_COMPARE(view->charts()[0].title, "Busy threads");
        QCOMPARE(view->charts()[0].series.at(0).points.at(0).y, 5);
        window.click("Load test");
        QTRY_VERIFY(page->findChild<QTableView*>());
        QCOMPARE(page->findChild<QTableView*>()->model()->index(0, 1).data(), "3000");
    }

    void aSweepsPointOpensItsRun() {
        ShownWindow window("async-under-load");
        auto* page = static_cast<ui::SweepPage*>(window.showPage("Sweep"));
        const std::size_t variants = window.session().file()->variants().size();
        type(window, "Values", "10,30,50");
        window.click("users by variants");
        finish(page);
        auto* view = page->findChild<ui::ChartView*>();
        QCOMPARE(view->charts().at(0).series.size(), variants);
        for (const int point : {1, 2}) {
            QTest::mouseClick(view, Qt::LeftButton, {}, view->positionOf(view->charts()[0].series[1].points[point]));
            window.settle();
            QCOMPARE(window.ran().loads[0].users, 10 + 20 * point);
            QCOMPARE(window.ran().pools[0].core, 17);
            QCOMPARE(window.session().file()->variants().size(), variants + 1);
        }
        window.part<QComboBox>("View")->setCurrentText("Heat map");
        QCOMPARE(view->charts().at(0).series.at(0).points.size(), 3 * variants);

        QTemporaryDir folder;
        const Answers answers{folder.filePath("sweep.csv")};
        choose(window.part<QPushButton>("export sweep")->menu(), "Table as CSV");
        QVERIFY(contentsOf(folder.filePath("sweep.csv")).contains("\n10,sync,user,finished,1,1000,"));
    }

    void badValuesAreExplainedAndASweepCanBeStopped() {
        ShownWindow window("the-knee");
        auto* page = static_cast<ui::SweepPage*>(window.showPage("Sweep"));
        type(window, "Values", "9/s..1/s");
        window.click("run sweep");
        QVERIFY(window.part<QLabel>("sweep status")->text().contains("must go upwards"));
        type(window, "Values", "100/s..9000/s");
        window.click("run sweep");
        window.click("run sweep");
        finish(page);
        QVERIFY(!page->sweep().results.back().ran());
    }

    void tunesAPool() {
        ShownWindow window("sum-or-max");
        window.session().setVariant("async");
        auto* page = static_cast<ui::TrialsPage*>(window.showPage("Tune"));
        type(window, "goals", "p95<=700ms");
        window.click("run tune");
        finish(page);
        QCOMPARE(window.part<QLabel>("tuned value")->text(), "3 threads");
        QCOMPARE(page->findChild<ui::ChartView*>()->charts().at(0).guides.at(0).at, 3);
        window.click("use answer");
        QCOMPARE(window.ran().pools[0].max, 3);

        type(window, "goals", "p95<=500ms");
        window.click("run tune");
        finish(page);
        QVERIFY(window.part<QLabel>("tuned detail")->text().contains("600"));
        QVERIFY(!window.part("use answer")->isVisible());
    }

    void anImportedPoolIsTunedConfirmedAndCopiedBack() {
        ShownWindow window;
        window.openText("pools:\n  web:\n    core: 1\n    max: 2 # imported 2 from server.tomcat.threads.max\n"
                        "    grow: threads-first\ntasks: {t: [io: 100ms]}\nload: {l: {run: t, pool: web, users: 6}}");
        auto* page = static_cast<ui::TrialsPage*>(window.showPage("Tune"));
        type(window, "goals", "max<=200ms");
        window.click("run tune");
        finish(page);
        window.click("confirm answer");
        QTRY_VERIFY_WITH_TIMEOUT(window.part<QLabel>("tuned detail")->text().contains("on real threads"), 60'000);
        QVERIFY(window.session().recording()->report.real);
        QCOMPARE(window.ran().pools[0].core, 1);
        window.click("copy answer");
        window.findChild<QDialog*>()->accept();
        QCOMPARE(QApplication::clipboard()->text(), "# was 2\nserver.tomcat.threads.max: 3\n");
    }

    void latenciesFarApartGetALogScale() {
        const auto file = ScenarioFile::parse("{tasks: {t: [io: 1ms]}, load: {l: {run: t}}}");
        for (const auto& [values, isLog] : {std::pair("1ms,5ms", false), {"1ms,1s", true}}) {
            Sweep sweep = planSweep(file, {}, {parseAxis(std::string("tasks.t.0.io=") + values)});
            sweep.results = runTrials(sweep.trials);
            QCOMPARE(ui::sweepCurves(sweep, Metric::P95).y.logarithmic, isLog);
        }
    }

    void comparesVariantsFilesAndClocks() {
        ShownWindow window("sum-or-max");
        auto* page = static_cast<ui::ComparePage*>(window.showPage("Compare"));
        QTemporaryDir folder;
        writeFile(folder.filePath("other.yaml"), "{tasks: {t: [io: 2s]}, load: {user: {run: t}}}");
        page->addFile(folder.filePath("other.yaml"));
        window.session().runOnRealThreads(50);
        QVERIFY(window.part("why")->isVisible());
        QTRY_VERIFY_WITH_TIMEOUT(!window.session().isLive(), 60'000);
        finish(page);
        QCOMPARE(page->comparison().results.size(), 5U);
        QVERIFY(page->comparison().results[3].reports.at(0).real);

        window.part<QComboBox>("Baseline")->setCurrentText("other.yaml");
        finish(page);
        window.click("pin");
        QCOMPARE(window.session().baseline()->report.elapsed, 2 * kSecond);
        window.click("Timelines");
        window.click("Latencies");
        QCOMPARE(page->findChild<ui::ChartView*>()->charts().at(0).series.at(1).points.back().x, 1000);
    }

    void namesStayTextInAChart() {
        const ui::Chart chart{.title = "<b>&", .series = {{"a<i>", ui::Series::Style::Dots, 0, {{1, 1}, {2, 2}}}}};
        const QByteArray svg = ui::toSvg(ui::chartFigure({chart}, {}, {}));
        QVERIFY(svg.contains("&lt;b&gt;&amp;") && svg.contains("a&lt;i&gt;"));
    }
};

POOLSCOPE_SUITE(AnswerPagesTest)
#include "answer_pages_test.moc"
