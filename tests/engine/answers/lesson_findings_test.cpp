#include "engine/answers/suggestions.h"
#include "tests/engine/answers/samples.h"

#include <QTest>

using namespace poolscope;
using namespace poolscope::test;

namespace {

/// What a variant's answer teaches comes first. After the bar stands what else is true of it; nothing more may be
/// found.
const QMap<QString, QString> kTaught{
    {"sum-or-max/sync", "serial-calls:sync"},
    {"sum-or-max/async", "slowest-task:a5"},
    {"sum-or-max/two threads", "queueing:biz"},
    {"async-under-load/sync", "serial-calls:sync"},
    {"async-under-load/small pool", "queueing:biz"},
    {"async-under-load/large pool", "slowest-task:a5 | unlimited-io:biz"},
    {"async-under-load/shared by mistake", "shared-pool:a5 queueing:biz"},
    {"polled-queries/polling", ""},
    {"polled-queries/blocking get", ""},
    {"polled-queries/same-class call", "serial-calls:report"},
    {"polled-queries/four connections", "resource-bound:database"},
    {"core-queue-max/1/5/10", "caller-runs:workers | queueing:workers"},
    {"core-queue-max/2/5/10", "caller-runs:workers | queueing:workers"},
    {"core-queue-max/2/10/10", "caller-runs:workers | queueing:workers"},
    {"core-queue-max/5/10/10", "caller-runs:workers | queueing:workers"},
    {"core-queue-max/20/20/100", "queueing:workers"},
    {"core-queue-max/long queue", "max-never-reached:workers | queueing:workers"},
    {"core-queue-max/Tomcat", "queueing:workers"},
    {"rejection/abort", "rejections:workers | wasted-work:t1"},
    {"rejection/caller-runs", "caller-runs:workers queueing:workers"},
    {"rejection/discard", "dropped-future:workers rejections:workers"},
    {"rejection/discard-oldest", "dropped-future:workers rejections:workers"},
    {"rejection/discard with timeout", "dropped-future:workers rejections:workers"},
    {"shutdown/drain", "| queueing:workers"},
    {"shutdown/drain and wait", "| queueing:workers"},
    {"shutdown/short wait", "| queueing:workers"},
    {"shutdown/no drain", ""},
    {"task-graphs/chain", ""},
    {"task-graphs/needs both", "slowest-task:checkout/stock"},
    {"task-graphs/needs either", ""},
    {"task-graphs/timeout", "wasted-work:checkout/stock failures:user"},
    {"graph-threads/callbacks", "| slowest-task:diamond/C"},
    {"graph-threads/asyncTool", "queueing:workers"},
    {"graph-threads/three threads", "| slowest-task:diamond/C"},
    {"graph-threads/one thread", "deadlock:workers"},
    {"batching/one by one", "resource-bound:service"},
    {"batching/batched", ""},
    {"batching/add", "rejections:collector"},
    {"batching/put", "batcher-bound:collector"},
    {"batching/lone user", "batch-delay:collector"},
    {"nested-deadlock/three users", "queueing:orders"},
    {"nested-deadlock/four users", "deadlock:orders"},
    {"nested-deadlock/timeout", "deadlock:orders | wasted-work:lookup"},
    {"nested-deadlock/separate pools", ""},
    {"connection-pool/ten threads", "resource-bound:database"},
    {"connection-pool/more threads", "resource-bound:database oversized:server"},
    {"connection-pool/more connections", "resource-bound:database | oversized:server"},
    {"connection-pool/two each", "deadlock:database"},
    {"connection-pool/one spare", "resource-bound:database"},
    {"cpu-or-io/5 threads", "queueing:server"},
    {"cpu-or-io/40 threads", "cpu-bound:server"},
    {"cpu-or-io/200 threads", "cpu-bound:server oversized:server"},
    {"cpu-or-io/only CPU, 5", "cpu-bound:server"},
    {"cpu-or-io/only CPU, 40", "cpu-bound:server oversized:server"},
    {"the-knee/50%", "queueing:server"},
    {"the-knee/80%", "queueing:server"},
    {"the-knee/90%", "queueing:server"},
    {"the-knee/110%", "overload:server queueing:server"},
    {"the-knee/closed", "queueing:server"},
    {"timeouts/timeout each", "wasted-work:ads failures:user"},
    {"timeouts/one deadline", "wasted-work:ads failures:user"},
    {"timeouts/deadline and cancel", "failures:user"},
    {"retry-storm/retries", "retry-storm:backend overload:backend wasted-work:call | queueing:backend"},
    {"retry-storm/no retries", "queueing:backend failures:client | wasted-work:call"},
    {"retry-storm/short queue", "rejections:backend | wasted-work:call"},
    {"bulkhead/shared", "shared-pool:recommend queueing:server"},
    {"bulkhead/bulkhead", "failures:recommendations | oversized:server long-tail:recommend"},
    {"more-threads-slower/three threads", ""},
    {"more-threads-slower/four threads", "queueing:workers"},
    {"more-threads-slower/five threads", ""},
};

} // namespace

class LessonFindingsTest : public QObject {
    Q_OBJECT

private slots:
    void eachVariantHasWhatItTeachesAndNothingFalse_data() {
        QTest::addColumn<QString>("lesson");
        QTest::addColumn<QString>("variant");
        for (const QString& file : lessonFiles()) {
            const QString lesson = file.mid(3).chopped(5);
            const ScenarioFile parsed = lessonNamed(lesson);
            for (const std::string& variant : parsed.variants()) {
                QTest::addRow("%s/%s", qPrintable(lesson), variant.c_str())
                    << lesson << QString::fromStdString(variant);
            }
        }
    }

    void eachVariantHasWhatItTeachesAndNothingFalse() {
        QFETCH(QString, lesson);
        QFETCH(QString, variant);
        QVERIFY2(kTaught.contains(lesson + "/" + variant), "Say in kTaught what this variant teaches.");
        const QString expected = kTaught[lesson + "/" + variant];
        const QStringList taught = expected.section('|', 0, 0).split(' ', Qt::SkipEmptyParts);
        const ScenarioFile file = lessonNamed(lesson);
        const Report report = simulate(file.build({variant.toStdString()}));
        const QStringList found = findingsIn(report);
        for (const QString& finding : taught) {
            QVERIFY2(found.contains(finding), qPrintable(found.join(' ')));
        }
        for (const QString& finding : found) {
            QVERIFY2(expected.split(' ').contains(finding), qPrintable(finding));
        }
        QCOMPARE(found.mid(0, std::min<qsizetype>(taught.size(), 1)), taught.mid(0, 1));

        const bool isLimitedElsewhere = found.value(0).contains("-bound:");
        for (const Finding& finding : withSuggestions(file, {variant.toStdString()}, report)) {
            for (const Suggestion& suggestion : finding.suggestions) {
                QVERIFY(!isLimitedElsewhere || finding.kind == "oversized" || !suggestion.label.ends_with("threads") ||
                        suggestion.label.ends_with("and threads"));
            }
        }
    }
};

POOLSCOPE_SUITE(LessonFindingsTest)
#include "lesson_findings_test.moc"
