#include "tests/support/reports.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/timeline/timeline_window.h"
#include "ui/teach/narration.h"
#include "ui/teach/player.h"
#include "ui/teach/pool_view.h"
#include "ui/theme/markdown_view.h"

#include <QComboBox>
#include <QDir>
#include <QSlider>

namespace poolscope::test {

class TimelineTeachTest : public QObject {
    Q_OBJECT

    static constexpr Nanos ms = kMillisecond;

    /// Five tasks meet each rule of the pool in turn.
    static constexpr auto kEveryRule = R"(
pools: {biz: {core: 2, max: 3, queue: 1, reject: caller-runs, keep-alive: 1s}}
tasks:
  a: [io: 100ms]
  b: [io: 200ms]
  c: [io: 300ms]
  d: [io: 350ms]
  e: [io: 50ms]
  main: [{submit: [a, b, c, d, e], pool: biz}, get: c]
load: {user: {run: main}}
)";

    static QStringList story(const Recording& recording, int mostInstants = 1000) {
        QStringList sentences;
        for (Nanos time = -1; (time = nextEventTime(recording.trace, time)) != kNever && mostInstants-- > 0;) {
            const auto events = eventsAt(recording.trace, time);
            for (std::size_t i = 0; i < std::min<std::size_t>(events.size(), 200); ++i) {
                sentences << ui::narrate(recording, time, events, i);
            }
        }
        return sentences;
    }

private slots:
    void eachEventIsToldWithItsRule() {
        const QStringList expected{
            "user-1 starts request 1.",
            "biz has 0 of 2 core threads, so it starts biz-1 for a.",
            "biz has 1 of 2 core threads, so it starts biz-2 for b.",
            "biz has 2 of 2 core threads and none is idle, so c joins its queue as number 1.",
            "biz has 2 of 2 core threads and its queue is full, so it starts biz-3 for d.",
            "biz is at its maximum of 3 threads and its queue is full, so its caller user-1 runs e itself.",
            "user-1 finishes e, after 50.0 ms.",
            "user-1 waits for c, which has not ended, and can do nothing else meanwhile.",
            "biz-1 finishes a, after 100 ms.",
            "biz-1 is free, and takes c from the head of the queue, where it waited 100 ms.",
            "biz-2 finishes b, after 200 ms.",
            "biz-3 finishes d, after 350 ms.",
            "biz-1 finishes c, after 300 ms.",
            "user-1 wakes with the result of c, after waiting 350 ms.",
            "Request 1 is done, after 400 ms."};
        QCOMPARE(story(*recordText(kEveryRule)), expected);
    }

    void aCauseIsToldBeforeItsEffect_data() {
        QTest::addColumn<QString>("cause");
        QTest::addColumn<QString>("effect");
        QTest::newRow("batcher-reject-block") << "b-1 takes 2 items" << "finds room";
        QTest::newRow("shutdown-now") << "shuts p down" << "is interrupted";
        QTest::newRow("shutdown-now awaited") << "its pool is shut down" << "threads have ended";
        QTest::newRow("resource-order-and-timeout") << "Request 1 is done" << "gets a permit";
        QTest::newRow("reject-discard-oldest") << "drops b, the oldest in it, to make room for d" << "drops c";
    }
    void aCauseIsToldBeforeItsEffect() {
        QFETCH(const QString, cause);
        QFETCH(const QString, effect);
        const QString path = sourcePath(
            QString("tests/data/conformance/%1.yaml").arg(QString(QTest::currentDataTag()).section(' ', 0, 0)));
        const QString told = story(*recordText(contentsOf(path).toStdString())).join('\n');
        QVERIFY2(told.contains(cause) && told.indexOf(cause) < told.indexOf(effect), qPrintable(told));
    }

    void everyRunCanBeTold_data() {
        QTest::addColumn<QString>("path");
        for (const QFileInfo& file : QDir(sourcePath("tests/data/conformance")).entryInfoList({"*.yaml"})) {
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
        }
    }
    void everyRunCanBeTold() {
        QFETCH(const QString, path);
        const QStringList sentences = story(*recordText(contentsOf(path).toStdString(), {}, {.traceCap = 20'000}), 40);
        QVERIFY(sentences.size() >= 2);
        for (const QString& sentence : sentences) {
            // A missing name would leave a gap.
            QVERIFY2(sentence.endsWith('.') && !sentence.contains(QRegularExpression("^ |  | [,.]|%|a task")),
                     qPrintable(sentence));
        }
    }

    void steppingFillsThePoolOneTaskAtATimeAndBack() {
        TimelineWindow window;
        window.openText(kEveryRule);
        auto* pools = window.findChild<ui::PoolView*>();
        QVERIFY(!pools->isVisible());
        const auto state = [&] {
            const PoolSnapshot& pool = pools->entries().at(0).state;
            return QString("%1+%2").arg(pool.workers.size()).arg(pool.queued);
        };
        QStringList states;
        for (int i = 0; i < 5; ++i) {
            window.click("stepForward");
            states << state();
        }
        QCOMPARE(states, (QStringList{"0+0", "1+0", "2+0", "2+1", "3+1"}));
        QVERIFY(pools->isVisible());
        QVERIFY(window.part<QLabel>("narration")
                    ->text()
                    .startsWith("biz has 2 of 2 core threads and its queue is full, so it starts biz-3"));
        window.key(Qt::Key_BracketLeft);
        QCOMPARE(state(), "2+1");
        for (int i = 0; i < 6; ++i) {
            window.key(Qt::Key_BracketRight);
        }
        QCOMPARE(window.focus().playhead(), 100 * ms);
        QCOMPARE(state(), "3+0");
        window.click("stepBack");
        window.click("stepBack");
        QCOMPARE(window.focus().playhead(), 50 * ms);
    }

    void thePlayheadIsPlacedScrubbedPlayedAndPaused() {
        TimelineWindow window;
        window.openText(kEveryRule);
        window.focus().setVisible({0, 600 * ms});
        window.clickAt(window.at(120 * ms));
        QCOMPARE(window.focus().playhead(), 120 * ms);
        window.drag(window.at(120 * ms), window.at(220 * ms));
        QCOMPARE(window.focus().playhead(), 220 * ms);
        QCOMPARE(window.part<QLabel>("narration")->text(), "biz-2 finishes b, after 200 ms.");

        auto* player = window.findChild<ui::Player*>();
        QTest::keyClick(window.part("playbackSpeed"), Qt::Key_Home);
        player->advance(10);
        QCOMPARE(window.focus().playhead(), 230 * ms);
        window.key(Qt::Key_Space);
        QTRY_VERIFY(window.focus().playhead() > 230 * ms);
        window.click("play");
        QVERIFY(!player->isPlaying());
        QTest::keyClick(window.part("playbackSpeed"), Qt::Key_End);
        window.click("play");
        QTRY_VERIFY(!player->isPlaying());
        QCOMPARE(window.focus().playhead(), 400 * ms);
        window.key(Qt::Key_Escape);
        QCOMPARE(window.focus().playhead(), kNever);
    }

    void presentingAsksFirstAndRevealsOnlyWhenAsked() {
        TimelineWindow window("sum-or-max");
        window.session().setVariant("async");
        window.settle();
        window.click("present");
        const QPointer<QWidget> stage = window.part("presentation");
        auto* view = stage->findChild<ui::TimelineView*>();
        const auto results = [&] { return stage->findChild<QLabel*>("results")->text(); };
        const auto prose = [&](const char* name) {
            return static_cast<ui::MarkdownView*>(stage->findChild<QWidget*>(name))->plainText();
        };
        QVERIFY(stage->isFullScreen() && view->magnification() > 1);
        QVERIFY(prose("question").contains("How long"));
        QVERIFY(stage->findChild<QSlider*>()->isVisible());
        QVERIFY(results().isEmpty() && prose("answer").isEmpty());
        const auto barsInLanes = [&] {
            const ui::Scene& scene = view->scene();
            std::vector<ui::Bar> bars;
            for (const ui::Track& track : scene.tracks) {
                if (track.top < view->timeline().frame().lanesBottom) {
                    std::ranges::copy(scene.barsOf(track), std::back_inserter(bars));
                }
            }
            return bars;
        };
        QVERIFY(barsInLanes().empty() && !view->timeline().legend().empty());
        QVERIFY(window.range().to >= kSecond);

        window.focus().setPlayhead(300 * ms);
        QVERIFY(std::ranges::all_of(barsInLanes(),
                                    [&](const ui::Bar& bar) { return bar.right <= view->axis().xOf(300 * ms) + 1; }));
        QVERIFY(!barsInLanes().empty() && textsOf(view->scene()).filter("· 600 ms").isEmpty());

        QTest::keyClick(view, Qt::Key_Return);
        QTRY_COMPARE(results(), "Latency 600 ms (0.60× sync)");
        QVERIFY(textsOf(view->scene()).contains("took 600 ms") && prose("answer").isEmpty());
        QTest::keyClick(view, Qt::Key_1);
        QTRY_COMPARE(results(), "Latency 1.00 s");
        QTest::keyClick(view, Qt::Key_Return);
        QVERIFY(prose("answer").contains("1,000 ms"));
        QTest::mouseClick(stage->findChild<QAbstractButton*>("revealResults"), Qt::LeftButton);
        QTest::keyClick(view, Qt::Key_Escape);
        QTRY_VERIFY(!stage);
        QVERIFY(!window.session().resultsHidden());
    }
};

POOLSCOPE_SUITE(TimelineTeachTest)

} // namespace poolscope::test

#include "timeline_teach_test.moc"
