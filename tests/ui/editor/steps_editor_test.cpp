#include "tests/support/suite.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/editor/distribution_plot.h"

#include <QComboBox>
#include <QInputDialog>
#include <QPushButton>

namespace poolscope::test {
namespace {

const std::string kPage = R"(pools:
  p: {core: 4}
resources: {db: 1}
batchers:
  lookups: {run: a, linger: 1ms}
graphs:
  g: {pool: p, nodes: {n: {do: [io: 1ms]}}}
tasks:
  a: [io: 100ms]
  b: [io: 300ms]
  page:
    - call: a  # the price
    - call: b
    - cpu: 5ms
load:
  user: {run: page}
variants:
  plain: {}
  heavy: {tasks.page.2.cpu: 50ms}
)";

} // namespace

class StepsEditorTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorWindow> window_;

    void pickVerb(const QString& key, const Key& verb) {
        window_->press(key);
        choose(EditorWindow::popup(), QString::fromStdString(std::string(verb.label)) + "\t");
        window_->settle();
    }

    static QStringList offered() {
        QStringList captions;
        for (const QAction* action : EditorWindow::popup()->actions()) {
            if (action->isEnabled()) {
                captions << action->text().section('\t', -1);
            }
        }
        EditorWindow::popup()->close();
        return captions;
    }

private slots:
    void init() {
        window_ = std::make_unique<EditorWindow>();
        window_->openIn("Steps", kPage);
    }

    void cleanup() { window_.reset(); }

    void addsEveryVerb() {
        window_->pickRow("tasks.page.2");
        for (const Key* verb : keysOf(Section::Step)) {
            const Steps before = window_->ran().tasks[2].steps;
            pickVerb("N", *verb);
            QCOMPARE(window_->tree().currentRow()->verb, verbOf(*verb));
            QCOMPARE(window_->ran().tasks[2].steps.size(), before.size() + 1);
            window_->pickRow(verb->name == "submit" ? "tasks.page.3" : "tasks.page.2");
        }
    }

    void offersOnlyWhatIsValid() {
        // `a` is called by `page` and run by the batcher, and makes no future.
        window_->pickRow("tasks.a");
        window_->press("N");
        QCOMPARE(offered().join(' '), "io cpu call submit graph hold repeat choose try fail shutdown");
        pickVerb("N", keyOf(Verb::Call));
        QMenu* tasks = window_->part("tasks.a.1.call")->findChild<QMenu*>();
        tasks->popup({});
        QCOMPARE(offered(), QStringList{"b"});
    }

    void ticksSeveralTasks() {
        window_->pickRow("tasks.page.1");
        QMenu* tasks = window_->part("tasks.page.1.call")->findChild<QMenu*>();
        tasks->popup({});
        choose(tasks, "a");
        QCOMPARE(window_->valueAt("tasks.page.1.call"), "[b, a]");
    }

    void turnsCallsIntoSubmitAndGetAndBack() {
        QCOMPARE(window_->latencyInMs(), 405);
        window_->pickRow("tasks.page.0");
        window_->click("convert");
        QCOMPARE(window_->valueAt("tasks.page"), "[{submit: a, pool: p}, {submit: b, pool: p}, get: all, cpu: 5ms]");
        QCOMPARE(window_->latencyInMs(), 305);
        QVERIFY(window_->text().contains("tasks.page.3.cpu"));
        window_->click("convert");
        QCOMPARE(window_->session().text(), kPage);
    }

    void reordersAndNestsWithVariantsFollowing() {
        window_->pickRow("tasks.page.0");
        window_->pickRow("tasks.page.1", Qt::ShiftModifier);
        pickVerb("W", keyOf(Verb::Repeat));
        QCOMPARE(window_->latencyInMs(), 805);
        window_->pickRow("tasks.page.1");
        window_->press("Alt+Right");
        window_->press("Alt+Up");
        QCOMPARE(window_->valueAt("tasks.page"), "[{repeat: 2, do: [call: a, cpu: 5ms, call: b]}]");
        QVERIFY(window_->text().contains("tasks.page.0.do.1.cpu: 50ms") && window_->text().contains("# the price"));
        window_->press("Alt+Left");
        QVERIFY(window_->text().contains("tasks.page.1.cpu: 50ms"));
        window_->press("Del");
        QVERIFY(window_->text().contains("heavy: {}"));
        QCOMPARE(window_->latencyInMs(), 800);
    }

    void changesOneVariantAlone() {
        window_->session().setVariant("heavy");
        window_->session().setEditsVariantOnly(true);
        window_->pickRow("tasks.page.1");
        window_->press("Del");
        QVERIFY(window_->text().contains("heavy: {tasks.page: [call: a, cpu: 50ms]}"));
        QVERIFY(window_->text().contains("    - call: b\n"));
    }

    void editsOptionsAndAFallback() {
        window_->pickRow("tasks.page.1");
        pickVerb("W", keyOf(Verb::Try));
        window_->press("Return");
        window_->type("3\n");
        window_->click("tasks.page.1.else");
        window_->pickRow("tasks.page.1.else");
        pickVerb("N", keyOf(Verb::Io));
        QCOMPARE(window_->valueAt("tasks.page.1"), "{try: [call: b], retries: 3, else: [io: 100ms]}");
    }

    void aDistributionShowsItsShape() {
        window_->pickRow("tasks.a");
        QVERIFY(!window_->findChild<ui::DistributionPlot*>()->isVisible());
        QTest::keyClick(window_->part<QComboBox>("shape"), Qt::Key_Down);
        QCOMPARE(window_->valueAt("tasks.a"), "[io: {exp: 100ms}]");
        const auto* plot = window_->findChild<ui::DistributionPlot*>();
        QVERIFY(plot->isVisible());
        // 100 ms × ln 2, and × ln 100.
        QCOMPARE(plot->accessibleDescription(), "p50 69.3 ms · mean 100 ms · p99 461 ms");
    }

    void addsAndRenamesATask() {
        window_->click("addTask");
        window_->type("Order.find\n");
        QCOMPARE(window_->valueAt("tasks.\"Order.find\""), "[io: 100ms]");
        QCOMPARE(window_->tree().currentRow()->title(), "Order.find");
    }

    void oneOfHundredsOfTasksIsFoundByName() {
        QString text = "load: {u: {run: m}}\ntasks:\n  m: [call: t1, io: 5ms]\n";
        for (int task = 1; task <= 300; ++task) {
            text += QString("  t%1: [io: %1ms]\n").arg(task);
        }
        window_->openIn("Steps", text.toStdString());
        window_->tree().select(parsePath("tasks.m.0"));
        window_->settle();
        auto* menu = window_->findChild<QWidget*>("tasks.m.0.call")->findChild<QMenu*>();
        emit menu->aboutToShow();
        QCOMPARE(menu->actions().constFirst()->text(), "Find among all 300…");
        menu->actions().constFirst()->trigger();
        auto* dialog = window_->findChild<QInputDialog*>();
        dialog->setTextValue("t250");
        dialog->accept();
        window_->settle();
        QCOMPARE(window_->valueAt("tasks.m.0.call"), "[t1, t250]");
        QCOMPARE(window_->latencyInMs(), 1 + 250 + 5);
    }
};

POOLSCOPE_SUITE(StepsEditorTest)

} // namespace poolscope::test

#include "steps_editor_test.moc"
