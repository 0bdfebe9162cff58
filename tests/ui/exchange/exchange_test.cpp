#include "engine/formats/report_json.h"
#include "engine/tracefile/run_writer.h"
#include "tests/support/suite.h"
#include "ui/exchange/copy_dialog.h"
#include "ui/exchange/import_dialog.h"
#include "ui/exchange/trace_exchange.h"
#include "ui/exchange/trace_panel.h"
#include "ui/session/atomic_file.h"
#include "ui/window/main_window.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QPushButton>
#include <QTemporaryDir>
#include <QTest>
#include <QTreeView>

using namespace poolscope;
using namespace poolscope::ui;

class ExchangeTest : public QObject {
    Q_OBJECT

    QTemporaryDir folder_;
    std::unique_ptr<MainWindow> window_;

    Session& session() { return window_->session(); }

    QString fileWith(const QString& name, const QByteArray& bytes) {
        writeAtomically(folder_.filePath(name), bytes);
        return folder_.filePath(name);
    }

    static void press(const QWidget* parent, const QString& caption) {
        for (QPushButton* button : parent->findChildren<QPushButton*>()) {
            if (button->text().remove('&') == caption) {
                return button->click();
            }
        }
        QFAIL(qPrintable("No button says " + caption));
    }

    QString shownReport() {
        return reportJson(*session().recording()->scenario, session().recording()->report).c_str();
    }

    void openWorkersTrace() {
        window_->open(test::sourcePath("tests/data/traces/workers.json.gz"));
        QTRY_VERIFY(!session().hasDocument());
    }

private slots:
    void init() {
        window_ = std::make_unique<MainWindow>();
        window_->open("async-under-load");
        window_->show();
        QTRY_VERIFY(!session().isSimulating());
    }

    void cleanup() { window_.reset(); }

    void showsATraceByName() {
        openWorkersTrace();
        const auto* panel = window_->findChild<TracePanel*>();
        QVERIFY(panel->isVisible());
        QCOMPARE(panel->findChild<QLabel*>("traceSummary")->text(), "5 slices on 3 threads over 40.0 ms");
        QVERIFY(panel->findChild<QLabel*>("tracePassedOver")->text().contains("profiler samples (1)"));
        QVERIFY(!window_->findChild<QAction*>("saveRun")->isEnabled());
        QVERIFY(!window_->findChild<QAction*>("copyPoolAs")->isEnabled());

        const QAbstractItemModel* names = panel->findChild<QTreeView*>()->model();
        QCOMPARE(names->index(0, 0).data(), "query <b>&");
        QCOMPARE(names->index(0, 2).data(), "60.0 ms");
        panel->findChild<QLineEdit*>()->setText("REND");
        QCOMPARE(names->rowCount(), 1);
        press(panel, "Show longest");
        QVERIFY(session().focus().visible().contains(33 * kMillisecond));
        QVERIFY(session().focus().visible().length() < 10 * kMillisecond);
    }

    void usesATracesDurations() {
        openWorkersTrace();
        press(window_.get(), "Copy task");
        QTRY_VERIFY(QApplication::clipboard()->text().contains("samples: [10ms, 20ms, 30ms]"));
        press(window_.get(), "Use these durations");
        QTRY_VERIFY(session().scenario() && !session().isSimulating());
        QCOMPARE(session().scenario()->pools[0].core, 2);
        QCOMPARE(session().recording()->report.tasks[0].runTime.max, 30 * kMillisecond);
        QVERIFY(!window_->findChild<TracePanel*>()->isVisible());
    }

    void aSavedRunComesBack() {
        session().setVariant(session().file()->variants().back());
        QTRY_VERIFY(!session().isSimulating());
        const std::string variant = session().variant();
        const QString report = shownReport();
        const QString path = folder_.filePath("saved.json");
        session().findChild<TraceExchange*>()->saveRun(path);
        QTRY_VERIFY(QFile::exists(path));

        window_->open("sum-or-max");
        window_->open(path);
        QTRY_COMPARE(session().name(), "saved");
        QCOMPARE(session().variant(), variant);
        QCOMPARE(shownReport(), report);
        QVERIFY(session().focus().request() != kNoId);
        QVERIFY(window_->findChild<QAction*>("saveRun")->isEnabled());
    }

    void aCutRunSaysSoAndKeepsItsSets() {
        const auto file = ScenarioFile::parse("pools: {p: {core: 1, queue: 9}}\r\ntasks: {a: [io: 1ms]}\r\n"
                                              "load: {u: {run: a, pool: p, loops: 100}}\r\n");
        const Overlay overlay{.sets = {"pools.p.core=7", "pools.p.queue=null"}};
        QByteArray bytes;
        tracefile::writeRun(record(std::make_shared<Scenario>(file.build(overlay)), {.traceCap = 50}), file, overlay,
                            [&](std::string_view part) { bytes.append(QByteArrayView(part)); });
        window_->open(fileWith("cut.json", bytes));
        QTRY_COMPARE(session().name(), "cut");
        QCOMPARE(session().scenario()->pools[0].core, 7);
        QCOMPARE(session().scenario()->pools[0].queue, kUnbounded);
        QVERIFY(window_->findChild<QLabel*>("traceWarnings")->text().contains("cut at its cap"));
    }

    void importsSettingsAndCopiesThemBack() {
        window_->open(fileWith("plain.yml", "spring.task.execution: {thread-name-prefix: mail-, pool.core-size: 3}"));
        QTRY_COMPARE(session().scenario()->pools[0].name, "mail");
        QVERIFY(session().isModified());
        window_->findChild<QAction*>("copyPoolAs")->trigger();
        press(window_->findChild<CopyDialog*>(), "ThreadPoolTaskExecutor bean");
        press(window_->findChild<CopyDialog*>(), "Copy");
        QVERIFY(QApplication::clipboard()->text().contains("setThreadNamePrefix(\"mail-\")"));
        QVERIFY(QApplication::clipboard()->text().contains("setCorePoolSize(3)"));
    }

    void asksForTheProfileAndMissingValues() {
        window_->open(fileWith("shop.properties", "#---\nspring.profiles=prod\nserver.tomcat.threads.max=${MAX}"));
        QTRY_VERIFY(window_->findChild<ImportDialog*>());
        auto* dialog = window_->findChild<ImportDialog*>();
        QVERIFY(dialog->findChild<QLabel*>("importOutcome")->text().contains("sets no pool"));
        dialog->findChild<QComboBox*>()->setCurrentText("prod");
        QTRY_COMPARE(dialog->findChildren<QLineEdit*>().size(), 2);
        dialog->findChild<QLineEdit*>({}, Qt::FindDirectChildrenOnly)->setText("64");
        dialog->accept();
        QTRY_COMPARE(session().scenario()->pools[0].max, 64);
    }

    void aScenarioInJsonIsNoTrace() {
        window_->open(fileWith("application.json", "{\"tasks\": {\"a\": []}, \"load\": {\"u\": {\"run\": \"a\"}}}"));
        QCOMPARE(session().scenario()->loads[0].name, "u");
    }

    void aForeignFileChangesNothing() {
        window_->open(fileWith("x.jfr", QByteArray("FLR\0\0\2", 6)));
        QTRY_VERIFY(window_->findChild<QMessageBox*>());
        QVERIFY(window_->findChild<QMessageBox*>()->text().contains("Flight Recorder"));
        QCOMPARE(session().name(), "async-under-load");
    }

    void openingAnotherDocumentCancelsTheReading() {
        window_->open(test::sourcePath("tests/data/traces/workers.json"));
        window_->open("sum-or-max");
        QStringList opened;
        connect(&session(), &Session::opened, this, [&] { opened << session().name(); });
        // One thread reads both, so the first would have arrived before the second.
        window_->open(test::sourcePath("tests/data/traces/run-format-1.json"));
        QTRY_COMPARE(opened, QStringList{"run-format-1"});
    }
};

POOLSCOPE_SUITE(ExchangeTest)
#include "exchange_test.moc"
