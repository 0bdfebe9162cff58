#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/timeline/timeline_window.h"

#include <QDialog>
#include <QHeaderView>
#include <QPointingDevice>
#include <QTableView>
#include <QToolTip>

namespace poolscope::test {

class TimelineExploreTest : public QObject {
    Q_OBJECT

    static constexpr Nanos ms = kMillisecond;

    /// Six users share two threads, so they take 100, 100, 200, 200 and 300 ms, and the sixth is rejected.
    static constexpr auto kSixUsers = "pools: {web: {core: 2, queue: 3}}\ntasks: {page: [io: 100ms]}\n"
                                      "load: {user: {run: page, users: 6, pool: web}}\n";

    static QRgb fillAt(TimelineWindow& window, QPoint point) {
        QCoreApplication::processEvents();
        return window.view.grab().toImage().pixel(point + QPoint(0, 4));
    }

private slots:
    void wheelAndPinchZoomAtThePointer() {
        TimelineWindow window("async-under-load");
        const QPoint pointer(600, 400);
        const TimeRange before = window.range();
        const Nanos anchor = window.view.axis().timeAt(pointer.x());
        window.turnWheel(pointer, 3);
        QVERIFY(window.range().length() < before.length() * 0.6);
        QVERIFY(std::abs(window.view.axis().timeAt(pointer.x()) - anchor) <= 2);
        const Nanos length = window.range().length();
        QNativeGestureEvent pinch(Qt::ZoomNativeGesture, QPointingDevice::primaryPointingDevice(), 2, pointer, pointer,
                                  pointer, 1.0, {});
        QApplication::sendEvent(&window.view, &pinch);
        QVERIFY(std::abs(window.range().length() - length / 2) <= 1);
        QVERIFY(std::abs(window.view.axis().timeAt(pointer.x()) - anchor) <= 4);
        window.turnWheel(pointer, 500);
        QCOMPARE(window.range().length(), 100);
        window.turnWheel(pointer, -500);
        QCOMPARE(window.range().from, 0);
        QVERIFY(window.range().to >= window.trace().end && window.range().to < window.trace().end * 1.1);
    }

    void draggingPansAndSelectsNothing() {
        TimelineWindow window("async-under-load");
        const Id request = window.focus().request();
        const Nanos grabbed = window.view.axis().timeAt(700);
        window.drag({700, 450}, {400, 450});
        QVERIFY(std::abs(window.view.axis().timeAt(400) - grabbed) <= 2);
        QCOMPARE(window.focus().request(), request);
        QVERIFY(!window.focus().pickedByUser());
    }

    void keysZoomPanAndFit() {
        TimelineWindow window("async-under-load");
        const TimeRange start = window.range();
        window.key(Qt::Key_W);
        QVERIFY(window.range().length() < start.length());
        window.key(Qt::Key_S);
        QVERIFY(std::abs(window.range().length() - start.length()) <= 2);
        window.key(Qt::Key_D);
        QVERIFY(window.range().from > start.from + 100 * ms);
        window.key(Qt::Key_A);
        QVERIFY(std::abs(window.range().from - start.from) <= 4);
        window.key(Qt::Key_Home);
        QVERIFY(window.range().from == 0 && window.range().to >= 60 * kSecond);
        window.key(Qt::Key_F);
        const Request& request = window.trace().requests[window.focus().request()];
        QVERIFY(window.range().contains(request.started) && window.range().contains(request.ended));
        QVERIFY(window.range().length() < 3300 * ms);
        window.key(Qt::Key_Question);
        QVERIFY(window.part("keys")->isVisible());
    }

    void theOverviewMovesTheView() {
        TimelineWindow window("async-under-load");
        const Nanos length = window.range().length();
        const ui::TimeAxis axis = window.view.timeline().axis({0, window.trace().end});
        const int y = window.text("whole run").y();
        window.drag({qRound(axis.xOf(50 * kSecond)), y}, {qRound(axis.xOf(10 * kSecond)), y});
        QCOMPARE(window.range().length(), length);
        QVERIFY(std::abs(window.range().from + length / 2 - 10 * kSecond) < 100 * ms);
    }

    void aClickSelectsTheRequestDimsTheRestAndDrawsArrows() {
        TimelineWindow window;
        window.openText(kSixUsers);
        const QPoint last = window.at(270 * ms, "web-1");
        const QRgb dimmed = fillAt(window, last);
        window.clickAt(last);
        QCOMPARE(window.focus().request(), 4);
        QVERIFY(window.texts().contains("Request 5") && window.texts().contains("queued 200 ms"));
        QCOMPARE(fillAt(window, window.at(270 * ms, "web-1")), ui::currentTheme().task(0).rgb());
        QCOMPARE(fillAt(window, window.at(170 * ms, "web-2")), dimmed);
        QVERIFY(dimmed != ui::currentTheme().task(0).rgb());
        QCOMPARE(countArrows(window.view.scene()), 2);
        QCOMPARE(window.part<QLabel>("pickHeading")->text(), "page does I/O, on web-1");
    }

    void aTooltipKeepsANameAsText() {
        TimelineWindow window;
        window.openText("tasks: {'<b>&': [io: 1s]}\nload: {u: {run: '<b>&'}}");
        const QPoint point = window.at(500 * ms, "u-1");
        QHelpEvent hover(QEvent::ToolTip, point, window.view.mapToGlobal(point));
        QApplication::sendEvent(&window.view, &hover);
        QVERIFY(QToolTip::text().contains("&lt;b&gt;&amp; does I/O"));
        QVERIFY(!QToolTip::text().contains("<b>& "));
    }

    void keysStepBetweenSlices() {
        TimelineWindow window;
        window.openText(kSixUsers);
        window.clickAt(window.at(50 * ms, "web-1"));
        QList<Id> requests;
        for (const Qt::Key key :
             {Qt::Key_Period, Qt::Key_Period, Qt::Key_Period, Qt::Key_Comma, Qt::Key_Down, Qt::Key_Up}) {
            window.key(key);
            requests << window.focus().request();
        }
        QCOMPARE(requests, (QList<Id>{2, 4, 4, 2, 3, 2}));
    }

    void lanesFoldPinHideAndScroll() {
        TimelineWindow window;
        window.openText("pools: {p: {core: 3000}}\ntasks: {t: [io: 1s]}\nload: {u: {run: t, users: 3000, pool: p}}");
        window.chooseAt(window.text("p-3"), "Pin p-3");
        window.chooseAt(window.text("p-2"), "Hide p-2");
        QVERIFY(window.text("p-3").y() < window.text("Pool p").y());
        QVERIFY(window.texts().contains("p-1") && !window.texts().contains("p-2"));
        window.turnWheel({30, 400}, -100);
        QVERIFY(window.texts().contains("p-3") && !window.texts().contains("p-1"));
        window.turnWheel({600, 400}, 200, Qt::ShiftModifier);
        window.clickAt(window.text("Pool p"));
        QVERIFY(!window.texts().contains("p-1"));
        QCOMPARE(window.texts().filter("3,000 threads, all busy").size(), 1);
        window.clickAt(window.text("Pool p"));
        window.chooseAt(window.text("p-1"), "Show everything");
        QVERIFY(window.texts().contains("p-2"));
    }

    void theLegendFilters() {
        TimelineWindow window;
        window.openText(std::string(kThreeCalls));
        // The legend is laid out before the lanes, which have the same names.
        const auto entry = [&](const QString& name) {
            return window.view.scene().labels.at(window.texts().indexOf(name)).bounds().center().toPoint();
        };
        const auto shown = [&] { return window.texts().filter(" on biz-").size(); };
        QCOMPARE(shown(), 3);
        window.clickAt(entry("b"));
        QVERIFY(window.texts().filter("b on biz-").isEmpty());
        QCOMPARE(shown(), 2);
        window.clickAt(entry("b"));
        QCOMPARE(shown(), 3);
        window.clickAt(entry("c"), Qt::ControlModifier);
        QCOMPARE(window.texts().filter(" on biz-"), QStringList{"c on biz-1 · 300 ms"});
    }

    void searchFindsRequestsThreadsAndTasks() {
        TimelineWindow window("async-under-load");
        const auto find = [&](const QString& query) {
            window.press("Ctrl+F");
            QVERIFY(window.part("search")->hasFocus());
            QTest::keyClicks(window.part("search"), query);
            QTest::keyClick(window.part("search"), Qt::Key_Return);
        };
        find("request 194");
        QCOMPARE(window.focus().request(), 193);
        QVERIFY(window.range().contains(window.trace().requests[193].started));
        find("USER-37");
        QVERIFY(window.texts().contains("user-36"));
        find("a5");
        QTRY_VERIFY(window.part<QLabel>("pickHeading")->text().startsWith("a5 "));
        const ui::Target first = window.view.picked();
        QTest::keyClick(window.part("search"), Qt::Key_Return);
        QTRY_VERIFY(window.view.picked() != first);
        QTest::keyClick(window.part("search"), Qt::Key_Return, Qt::ShiftModifier);
        QTRY_VERIFY(window.view.picked() == first);
    }

    void theRequestListSortsAndJumps() {
        TimelineWindow window;
        window.openText(kSixUsers);
        window.key(Qt::Key_R);
        auto* table = window.part<QTableView>("requests");
        const auto top = [&] { return table->model()->index(0, 3).data().toString(); };
        QTRY_COMPARE(top(), "300 ms");
        QTest::mouseClick(table->horizontalHeader()->viewport(), Qt::LeftButton, {},
                          {table->columnViewportPosition(3) + 20, 8});
        QTRY_COMPARE(top(), "0 ms");
        QTest::mouseClick(table->viewport(), Qt::LeftButton, {},
                          table->visualRect(table->model()->index(2, 0)).center());
        QCOMPARE(window.focus().request(), 1);
        for (const auto& [jump, request] : {std::pair{"slowest", 4U}, {"median", 2U}, {"failed", 5U}}) {
            window.click(jump);
            QCOMPARE(window.focus().request(), request);
        }
    }

    void draggingOnTheRulerMeasures() {
        TimelineWindow window;
        window.openText(kSixUsers);
        window.focus().setVisible({0, 600 * ms});
        window.drag(window.at(200 * ms), window.at(0));
        QCOMPARE(window.view.measured(), (TimeRange{0, 200 * ms}));
        QTRY_VERIFY(window.part("range")->isVisible());
        const QString statistics = window.part<QLabel>("statistics")->text();
        QVERIFY(statistics.contains("6 requests started (30.0/s), 1 failed"));
        QVERIFY(statistics.contains("web: 2.00 threads busy, 2.00 queued (at most 3)"));
        window.key(Qt::Key_Escape);
        QVERIFY(!window.part("range")->isVisible());
    }

    void aChangeOfSettingsKeepsTheZoomAndTheSelection() {
        TimelineWindow window;
        window.openText(kSixUsers);
        window.clickAt(window.at(170 * ms, "web-2"));
        window.turnWheel({600, 400}, 2);
        const TimeRange chosen = window.range();
        window.session().edit(QString(kSixUsers).replace("100ms", "120ms").toStdString(), "edit");
        window.settle();
        QCOMPARE(window.range(), chosen);
        QVERIFY(window.texts().contains("Request 4") && window.texts().contains("took 240 ms"));
    }

    void aRealRunGrowsAndIsFollowedUntilTheUserPans() {
        TimelineWindow window;
        window.openText("pools: {p: {core: 2}}\ntasks: {t: [io: 20ms]}\nload: {u: {run: t, users: 3, pool: p, "
                        "duration: 1h}}\nuntil: 600s");
        const Nanos length = window.range().length();
        window.session().runOnRealThreads();
        QTRY_VERIFY_WITH_TIMEOUT(window.trace().end > 2 * length, 30'000);
        QVERIFY(window.range().from > 0 && window.range().contains(window.trace().end));
        QVERIFY(window.texts().contains("real threads") && window.texts().contains("p-2"));
        window.key(Qt::Key_A);
        const TimeRange left = window.range();
        QTRY_VERIFY_WITH_TIMEOUT(window.trace().end > left.to + length, 30'000);
        QCOMPARE(window.range(), left);
        window.click("follow");
        QVERIFY(window.range().contains(window.trace().end));
        window.session().stop();
    }

    void aRealRunWaitsForWhoeverReadsItAndLosesNothing() {
        TimelineWindow window;
        window.openText("tasks: {t: [io: 1ms]}\nload: {u: {run: t, users: 2, loops: 50}}");
        window.session().runOnRealThreads();
        {
            const std::shared_lock reading(*window.session().recordingLock());
            QTest::qWait(100);
            QVERIFY(window.session().isLive() && window.trace().requests.empty());
        }
        window.view.measure({0, 3600 * kSecond});
        QTRY_VERIFY_WITH_TIMEOUT(window.part<QLabel>("statistics")->text().contains("100 requests"), 30'000);
    }

    void aPartThatIsPaintedAloneMatchesTheWhole() {
        const TimelineWindow window("async-under-load");
        const QRect part(301, 123, 400, 250);
        QCOMPARE(window.view.grab(part).toImage(), window.view.grab().toImage().copy(part));
    }

    void anImportedTraceCanBeExploredToo() {
        TimelineWindow window;
        window.session().showRecording(randomTrace(4, 10), "trace");
        window.settle();
        const Slice& slice = window.trace().threads[2].rows[0][3];
        window.clickAt(window.at((slice.start + slice.end) / 2, "worker-3"));
        QCOMPARE(window.view.picked().slice(), (SliceRef{2, 0, 3}));
        window.key(Qt::Key_F);
        QVERIFY(window.range().contains(slice.start) && window.range().length() < 2 * (slice.end - slice.start));
        window.key(Qt::Key_M);
        QTRY_VERIFY(window.part<QLabel>("statistics")->text().contains("process: "));
        QVERIFY(!window.part("showRequests")->isVisible());
    }
};

POOLSCOPE_SUITE(TimelineExploreTest)

} // namespace poolscope::test

#include "timeline_explore_test.moc"
