// tests/data/released holds runs as released versions saved them. They stand for the files that users keep, so they
// are never written anew.
#include "engine/tracefile/run_writer.h"
#include "engine/tracefile/trace_file.h"
#include "tests/support/reports.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QJsonArray>
#include <QTest>

using namespace poolscope;
using namespace poolscope::tracefile;

class ReleasedRunsTest : public QObject {
    Q_OBJECT

    static QDir folder() { return test::sourcePath("tests/data/released"); }

    static TraceFile open(const QString& name) { return readTrace(fileSource(folder().filePath(name).toStdString())); }

    /// A table's rows as objects, so that added columns count as added keys.
    static QJsonArray rowsByName(const QJsonArray& table) {
        const QJsonArray columns = table.first().toArray();
        QJsonArray rows;
        for (qsizetype row = 1; row < table.size(); ++row) {
            QJsonObject cells;
            for (qsizetype column = 0; column < columns.size(); ++column) {
                cells[columns[column].toString()] = table[row][column];
            }
            rows.append(cells);
        }
        return rows;
    }

    static QJsonObject runIn(const QByteArray& text) {
        QJsonObject run = QJsonDocument::fromJson(text)["poolscope"].toObject();
        for (const char* table : {"groups", "threads", "gauges", "requests", "runs", "slices", "marks", "levels"}) {
            run[table] = rowsByName(run[table].toArray());
        }
        return run;
    }

    /// The paths of what `before` holds and `after` does not.
    static QStringList losses(const QJsonValue& before, const QJsonValue& after, const QString& path) {
        QStringList lost;
        if (before.isObject()) {
            for (const QString& key : before.toObject().keys()) {
                lost += losses(before[key], after[key], path + "." + key);
            }
        } else if (before.isArray() && before.toArray().size() == after.toArray().size()) {
            for (qsizetype index = 0; index < before.toArray().size(); ++index) {
                lost += losses(before[index], after[index], path + "." + QString::number(index));
            }
        } else if (before != after) {
            lost += path;
        }
        return lost;
    }

private slots:
    void nothingIsLost_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : folder().entryList({"*.json"})) {
            QTest::newRow(qPrintable(name)) << name;
        }
    }

    void nothingIsLost() {
        QFETCH(QString, name);
        const TraceFile read = open(name);
        QCOMPARE(read.warnings, std::vector<std::string>());
        QVERIFY(read.source);
        QByteArray again;
        writeRun(read.recording, read.source->file, read.source->overlay,
                 [&](std::string_view part) { again.append(part); });
        const QJsonObject released = runIn(test::contentsOf(folder().filePath(name)));
        QVERIFY(!released["slices"].toArray().isEmpty());
        QCOMPARE(losses(released, runIn(again), name).join(' '), "");
    }

    void reportsKeepTheirMeaning_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<QString>("path");
        QTest::addColumn<QJsonValue>("value");
        const auto expect = [](const char* name, const char* path, const QJsonValue& value) {
            QTest::addRow("%s %s", name, path) << name << path << value;
        };
        expect("0.1.0-graphs.json", "graphs.visits.cache.run_ms.max", 50);
        expect("0.1.0-graphs.json", "graphs.visits.extra.runs", 0);
        expect("0.1.0-graphs.json", "load.user.degraded", 1);
        expect("0.1.0-batchers.json", "batchers.ticks.items", 3);
        expect("0.1.0-rejections.json", "pools.aborts.largest_size", 2);
        expect("0.1.0-rejections.json", "pools.oldest.discarded", 1);
        expect("0.1.0-stuck.json", "outcome", "stuck");
        expect("0.1.0-stuck.json", "elapsed_ms", 10);
        expect("0.1.0-real.json", "clock", "real");
        expect("0.1.0-real.json", "load.sleeper.unfinished", 1);
    }

    void reportsKeepTheirMeaning() {
        QFETCH(QString, name);
        QFETCH(QString, path);
        QFETCH(QJsonValue, value);
        const TraceFile read = open(name);
        QVERIFY(read.source);
        const std::string report = reportJson(*read.recording.scenario, read.recording.report);
        QCOMPARE(test::valueAt(QJsonDocument::fromJson(report.c_str()).object(), path), value);
    }
};

POOLSCOPE_SUITE(ReleasedRunsTest)
#include "released_runs_test.moc"
