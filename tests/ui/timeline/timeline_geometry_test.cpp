#include "tests/support/reports.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/ui/timeline/scenes.h"
#include "ui/session/lessons.h"
#include "ui/timeline/layout/describe.h"
#include "ui/timeline/layout/timeline_layout.h"
#include "ui/timeline/layout/words.h"
#include "ui/timeline/picture.h"

#include <QDir>
#include <QTest>

namespace poolscope::test {

class TimelineGeometryTest : public QObject {
    Q_OBJECT

    static ui::Scene sceneOf(const Recording& recording, TimeRange range, double scroll = 0) {
        ui::TimelineLayout layout(recording, ui::Theme::light());
        layout.arrange({.area = {0, 0, 1920, 1080}});
        ui::Scene scene{.size = {1920, 1080}};
        layout.layOut({range, scroll}, scene);
        return scene;
    }

    static ui::Scene pictureOfCase(const QString& name) {
        const QByteArray text = contentsOf(sourcePath("tests/data/conformance/" + name + ".yaml"));
        return ui::pictureScene(*recordText(text.toStdString()), {.range = TimeRange{}});
    }

    static void checkLabels(const ui::Scene& scene) {
        for (std::size_t i = 0; i < scene.labels.size(); ++i) {
            const QRectF bounds = scene.labels[i].bounds();
            const QString& text = scene.labels[i].text->string;
            QVERIFY2(QRectF({}, scene.size).contains(bounds), qPrintable(text));
            for (std::size_t k = 0; k < i; ++k) {
                QVERIFY2(!bounds.intersects(scene.labels[k].bounds()),
                         qPrintable(text + " | " + scene.labels[k].text->string));
            }
            for (const ui::Symbol& symbol : scene.symbols) {
                QVERIFY2(!bounds.intersects(QRectF(symbol.centre - QPointF(4, 4), QSizeF(8, 8))), qPrintable(text));
            }
        }
    }

    /// An arrow's line is the only one that does not end where it began.
    static void checkArrows(const ui::Scene& scene) {
        for (const ui::Stroke& stroke : scene.strokes) {
            const QPainterPath& path = stroke.path;
            if (stroke.width == 0 || path.isEmpty() || QPointF(path.elementAt(0)) == path.currentPosition()) {
                continue;
            }
            for (int step = 0; step <= 100; ++step) {
                const QPointF point = path.pointAtPercent(step / 100.0);
                for (const ui::Label& label : scene.labels) {
                    QVERIFY2(!label.bounds().contains(point), qPrintable(label.text->string));
                }
            }
        }
    }

    static void checkBars(const Recording& recording, const ui::Scene& scene) {
        using enum ui::Target::Kind;
        for (const ui::Track& track : scene.tracks) {
            for (const ui::Bar& bar : track.target.kind == None ? std::span<const ui::Bar>() : scene.barsOf(track)) {
                const QRectF rect(QPointF(bar.left, track.top), QPointF(bar.right, track.bottom));
                QVERIFY(QRectF({}, scene.size).contains(rect));
                const ui::Target hit = scene.targetAt(rect.center());
                QVERIFY(!ui::describe(recording, hit).isEmpty());
                const bool covered = std::ranges::any_of(
                    scene.spots, [&](const ui::Spot& spot) { return spot.rect.contains(rect.center()); });
                if (!covered && !bar.blend && rect.width() > 6) {
                    QCOMPARE(hit.id, track.target.id);
                    QCOMPARE(hit.index, bar.index);
                }
            }
        }
        for (const ui::Symbol& symbol : scene.symbols) {
            QVERIFY(symbol.halo ? !ui::describe(recording, scene.targetAt(symbol.centre)).isEmpty()
                                : scene.targetAt(symbol.centre).kind != None);
        }
    }

private slots:
    void everythingDrawnCanBeClickedAndNoLabelOverlaps_data() {
        QTest::addColumn<QString>("path");
        for (const ui::Lesson& lesson : ui::lessons()) {
            QTest::newRow(qPrintable("lesson " + lesson.name)) << lesson.path;
        }
        for (const QFileInfo& file : QDir(sourcePath("tests/data/conformance")).entryInfoList({"*.yaml"})) {
            QTest::newRow(qPrintable(file.baseName())) << file.filePath();
        }
        for (const char* name : {"cjk-names", "markup-names"}) {
            QTest::newRow(name) << sourcePath(QString("tests/data/scenarios/%1.yaml").arg(name));
        }
    }
    void everythingDrawnCanBeClickedAndNoLabelOverlaps() {
        QFETCH(const QString, path);
        const std::string text = contentsOf(path).toStdString();
        std::vector<std::string> variants = ScenarioFile::parse(text).variants();
        variants.resize(std::max<std::size_t>(variants.size(), 1));
        for (const std::string& variant : variants) {
            const auto recording = recordText(text, {variant}, {.traceCap = 200'000});
            for (const ui::PictureOptions& options : {ui::PictureOptions{},
                                                      {.style = {.size = {420, 0}}},
                                                      {.style = {.size = {900, 400}}, .range = TimeRange{}}}) {
                const ui::Scene scene = ui::pictureScene(*recording, options);
                checkLabels(scene);
                checkArrows(scene);
                checkBars(*recording, scene);
            }
        }
    }

    void aBarLiesAtItsTimes() {
        const auto recording = recordText(kThreeCalls);
        const ui::Scene scene = ui::pictureScene(*recording, {.range = TimeRange{0, 500 * kMillisecond}});
        const QPointF label = placeOfText(scene, "c on biz-1 · 300 ms");
        const auto track = std::ranges::find_if(scene.tracks, [&](const ui::Track& each) {
            return each.target.kind == ui::Target::Kind::Slice && each.top < label.y() && each.bottom > label.y();
        });
        QVERIFY(track != scene.tracks.end());
        QVERIFY(std::abs(scene.bars[track->first].left - placeOfText(scene, "100 ms").x()) <= 1);
        QVERIFY(std::abs(scene.bars[track->first].right - placeOfText(scene, "400 ms").x()) <= 1.5);
        QVERIFY(textsOf(scene).contains("queued 100 ms"));
        QVERIFY(textsOf(scene).contains("waits for c · 200 ms"));
    }

    void aBarIsLabelledWithItsOwnLength() {
        const auto recording = recordText("tasks: {t: [io: 2s], m: [call: t, io: 5s]}\nload: {u: {run: m}}");
        const QStringList texts = textsOf(ui::pictureScene(*recording, {.range = TimeRange{0, 8 * kSecond}}));
        QVERIFY(texts.contains("m · 2.00 s"));
        QVERIFY(texts.contains("m · 5.00 s"));
    }

    void workFollowsThePixelsAndNotTheTrace() {
        const auto small = randomTrace(8, 5'000);
        const auto large = randomTrace(8, 500'000);
        // A row has some 600 patches, each of which takes a few records.
        constexpr std::size_t most = 8 * 600 * 10;
        for (const Nanos length : {kSecond, kSecond / 7, kSecond / 50, kSecond / 400, kSecond / 10'000}) {
            QVERIFY(sceneOf(*small, {0, length}).visited < most);
            QVERIFY(sceneOf(*large, {0, length}).visited < most);
        }
        QVERIFY(sceneOf(*large, {0, kSecond}).visited > 8 * 200);
    }

    void onlyTheLanesInSightAreRead() {
        const ui::Scene scene = sceneOf(*randomTrace(20'000, 10), {0, kSecond}, 200'000);
        QVERIFY(scene.visited < 60 * 11);
        QVERIFY(textsOf(scene).contains("worker-10550"));
    }

    void aMicrosecondIsExactAfterAHundredHours() {
        const auto recording = recordText("tasks: {t: [io: 1us]}\nload: {u: {run: t, start: 100h}}");
        const Nanos start = kSecond * 3600 * 100;
        const ui::Scene scene = sceneOf(*recording, {start - kMicrosecond, start + 3 * kMicrosecond});
        const ui::Bar& bar = scene.bars.back();
        QVERIFY(std::abs(bar.left - placeOfText(scene, "100:00:00.0000000").x()) <= 1);
        QVERIFY(std::abs(bar.right - placeOfText(scene, "100:00:00.0000010").x()) <= 1.5);
    }

    void timesAreWrittenExactly() {
        QCOMPARE(ui::timeText(11'357 * kMillisecond), "11.357 s");
        QCOMPARE(ui::timeText(250 * kMicrosecond), "250 µs");
        QCOMPARE(ui::timeText(0), "0 ms");
        QCOMPARE(ui::timeText(3723 * kSecond + kSecond / 2), "1:02:03.5");
        QCOMPARE(ui::timeText(9 * kSecond, kSecond / 2, 12 * kSecond), "9.0 s");
    }

    void everyKindOfEventHasItsSymbol_data() {
        using enum ui::Glyph;
        QTest::addColumn<int>("glyph");
        for (const auto& [name, glyph] : {std::pair{"reject-abort", Rejected},
                                          {"reject-discard", Dropped},
                                          {"cancel-keeps-queue-slot", Cancelled},
                                          {"get-timeout", TimedOut},
                                          {"graph-timeout", TimedOut},
                                          {"asynctool-skip", Skipped},
                                          {"graph-failure", Failed},
                                          {"io-timeout-backoff-list", Retry},
                                          {"try-retries-else", Fallback},
                                          {"shutdown-drain", Shutdown},
                                          {"pool-keep-alive", Retired},
                                          {"pool-below-core", Started}}) {
            QTest::newRow(name) << static_cast<int>(glyph);
        }
    }
    void everyKindOfEventHasItsSymbol() {
        QFETCH(const int, glyph);
        QVERIFY(countGlyphs(pictureOfCase(QTest::currentDataTag()), static_cast<ui::Glyph>(glyph)) > 0);
    }

    void everyKindOfWaitIsNamed_data() {
        QTest::addColumn<QString>("phrase");
        QTest::newRow("get-poll") << "polls ";
        QTest::newRow("get-first") << "waits for the first result";
        QTest::newRow("graph-needs") << "waits for graph ";
        QTest::newRow("asynctool-diamond-needs") << "is held for its children";
        QTest::newRow("reject-block") << "waits for room in ";
        QTest::newRow("resource-order-and-timeout") << "waiting for a permit";
        QTest::newRow("io-timeout-backoff-list") << "backs off";
        QTest::newRow("shutdown-drain") << " to end";
        QTest::newRow("batcher-limit") << " items";
        QTest::newRow("stuck-nested-submit") << "forever";
        QTest::newRow("cpu-sharing") << "shared by up to";
    }
    void everyKindOfWaitIsNamed() {
        QFETCH(const QString, phrase);
        QVERIFY(!textsOf(pictureOfCase(QTest::currentDataTag())).filter(phrase).isEmpty());
    }

    void saysWhereTheTraceWasCutAndWhichClockItHad() {
        Recording recording =
            *recordText("cpus: 16\ntasks: {t: [cpu: 1ms]}\nload: {u: {run: t, loops: 1000}}", {}, {.traceCap = 100});
        QStringList texts = textsOf(ui::pictureScene(recording, {.range = TimeRange{}}));
        QVERIFY(texts.contains("trace full: the run went on"));
        QVERIFY(texts.contains("simulated"));
        recording.report.real = true;
        recording.report.machineCpus = 2;
        texts = textsOf(ui::pictureScene(recording, {}));
        QVERIFY(texts.contains("real threads"));
        QVERIFY(texts.contains("cpu steps shared this machine's 2 processors, not the scenario's 16"));
    }

    void detailsNameTheCauseOfAWaitAndWhatANodeHad() {
        const auto calls = recordText(kThreeCalls, {.sets = {"tasks.all3.1.get=c"}});
        QVERIFY(ui::describe(*calls, {ui::Target::Kind::Slice, 0, 0, 0})
                    .contains("Meanwhile c was queued in biz for 100 ms, and ran on biz-1 for 300 ms."));
        const auto graph = recordText(R"(
pools: {p: {core: 4}}
tasks: {t: [graph: g]}
graphs: {g: {pool: p, nodes: {quick: {do: [io: 50ms]}, slow: {do: [io: 200ms]}, end: {do: [io: 20ms], any: [quick, slow]}}}}
load: {u: {run: t}})");
        const QStringList lines = ui::describe(*graph, {ui::Target::Kind::Run, 4});
        QVERIFY(lines.contains("Its result, done, was delivered at 70 ms."));
        QVERIFY(lines.contains("By then it had the results of quick (done)."));
        QVERIFY(lines.contains("It did not yet have those of slow."));
    }
};

POOLSCOPE_SUITE(TimelineGeometryTest)

} // namespace poolscope::test

#include "timeline_geometry_test.moc"
