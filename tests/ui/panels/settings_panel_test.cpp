#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/panels/setting_group.h"
#include "ui/panels/setting_row.h"
#include "ui/panels/settings_panel.h"
#include "ui/session/lessons.h"

#include <QComboBox>
#include <QContextMenuEvent>
#include <QDirIterator>
#include <QSlider>
#include <QUndoStack>

namespace poolscope::test {

class SettingsPanelTest : public QObject {
    Q_OBJECT

    const std::string shop_ = R"(params:
  users: 3  # at noon
pools:
  biz: {core: 2, max: 4}
  spare: {core: 1}
tasks:
  call: [io: 100ms]
  page:
    - {submit: call, pool: biz}
    - get: all
load:
  user: {run: page, users: $users}
variants:
  usual: {}
  tight: {pools.biz.max: 3}
  busy: {params.users: 9}
)";

    /// Unfolds what it has to.
    static ui::SettingRow* row(ShownWindow& window, const QString& path) {
        for (auto* group : window.findChildren<ui::SettingGroup*>()) {
            if (path.startsWith(group->objectName().mid(6)) && group->objectName().size() > 6) {
                group->setOpen(true);
                if (!window.findChild<ui::SettingRow*>(path)) {
                    group->findChild<QAbstractButton*>("more")->click();
                }
            }
        }
        return window.part<ui::SettingRow>(path);
    }

    static void type(ShownWindow& window, const QString& path, const QString& text) {
        auto* field = row(window, path)->findChild<QLineEdit*>();
        field->setFocus();
        field->selectAll();
        QTest::keyClick(field, Qt::Key_Delete);
        QTest::keyClicks(field, text);
        QTest::keyClick(field, Qt::Key_Return);
        window.settle();
    }

    static QMenu* contextMenuOf(QWidget* widget) {
        QContextMenuEvent event(QContextMenuEvent::Keyboard, {}, {});
        QApplication::sendEvent(widget, &event);
        return qobject_cast<QMenu*>(QApplication::activePopupWidget());
    }

    static QMenu* optionsOf(ShownWindow& window, const QString& thing) {
        auto* group = window.part<ui::SettingGroup>("group " + thing);
        group->setOpen(true);
        group->findChild<QAbstractButton*>("options")->click();
        return qobject_cast<QMenu*>(QApplication::activePopupWidget());
    }

    QString shopWith(const QString& before, const QString& after) const {
        return QString::fromStdString(shop_).replace(before, after);
    }

private slots:
    void aMedianTakesItsP99Along() {
        ShownWindow window;
        window.openText("{tasks: {t: [io: {p50: 10ms, p99: 30ms}]}, load: {l: {run: t}}}");
        type(window, "tasks.t.0.io.p50", "20");
        QVERIFY(window.text().contains("{p50: 20ms, p99: 30ms}"));
        type(window, "tasks.t.0.io.p50", "200");
        QVERIFY(window.text().contains("{p50: 200ms, p99: 300ms}"));
    }

    void aControlEditsAndNamesThePlaceItsValueComesFrom() {
        ShownWindow window;
        window.openText(shop_);
        QCOMPARE(row(window, "load.user.users")->findChild<QLabel*>("origin")->text(), "$users");
        type(window, "load.user.users", "5");
        QCOMPARE(window.text(), shopWith("users: 3 ", "users: 5 "));
        QVERIFY(window.part<QLabel>("help")->text().startsWith("Changes the param users, for all variants."));
        window.press("Ctrl+Z");

        window.click("variant busy");
        QCOMPARE(row(window, "load.user.users")->findChild<QLabel*>("origin")->text(), "this variant");
        type(window, "load.user.users", "12");
        QCOMPARE(window.text(), shopWith("params.users: 9", "params.users: 12"));
    }

    void anEditCanBeKeptToThisVariant() {
        ShownWindow window;
        window.openText(shop_);
        window.click("this variant");
        type(window, "tasks.call.0.io", "250");
        QCOMPARE(window.figure(0).value, "500 ms");
        window.click("variant tight");
        QCOMPARE(window.figure(0).value, "200 ms");
        window.click("variant usual");
        choose(contextMenuOf(row(window, "tasks.call.0.io")), "Use this value in all variants");
        QCOMPARE(window.text(), shopWith("100ms", "250ms"));
    }

    void coreAndMaxTakeEachOtherAlong() {
        ShownWindow window;
        window.openText(shop_);
        type(window, "pools.biz.core", "6");
        QCOMPARE(window.text(), shopWith("core: 2, max: 4", "core: 6, max: 6").replace("max: 3", "max: 6"));
        type(window, "pools.biz.max", "1");
        QCOMPARE(window.ran().pools[0].core, 1);
        QCOMPARE(window.session().undoStack().count(), 2);
    }

    void aBadValueIsRefusedWithItsReason() {
        ShownWindow window;
        window.openText(shop_);
        for (const QString typed : {"lots", "-1", "3, queue: 0", "{", "$nothing"}) {
            type(window, "pools.biz.core", typed);
            QCOMPARE(window.session().text(), shop_);
            QCOMPARE(row(window, "pools.biz.core")->findChild<QLineEdit*>()->text(), "2");
            QVERIFY(!window.notice().isEmpty());
        }
        QVERIFY(window.notice().contains("nothing"));
    }

    void anEmptyFieldGoesBackToTheDefault() {
        ShownWindow window;
        window.openText(shop_);
        type(window, "pools.biz.max", "");
        QCOMPARE(window.text(), shopWith(", max: 4", ""));
        QCOMPARE(row(window, "pools.biz.max")->findChild<QLineEdit*>()->text(), "2");
    }

    void choicesAndArrowKeysEdit() {
        ShownWindow window;
        window.openText(shop_);
        QTest::keyClick(row(window, "pools.biz.reject")->findChild<QComboBox*>(), Qt::Key_Down);
        QTest::keyClick(row(window, "tasks.call.0.io")->findChild<QLineEdit*>(), Qt::Key_Up);
        QCOMPARE(window.text(), shopWith("max: 4", "max: 4, reject: caller-runs").replace("100ms", "110ms"));
    }

    void aRateReplacesTheUsersAndBack() {
        ShownWindow window;
        window.openText(shop_);
        type(window, "load.user.rate", "5");
        QCOMPARE(window.ran().loads[0].rate, 5);
        type(window, "load.user.users", "2");
        QVERIFY(!window.ran().loads[0].isOpen());
    }

    void everyKindOfThingIsAddedRenamedAndRemoved_data() {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("map");
        QTest::newRow("pool") << "Pool" << "pools";
        QTest::newRow("load") << "Load" << "load";
        QTest::newRow("resource") << "Resource" << "resources";
        QTest::newRow("batcher") << "Batcher" << "batchers";
        QTest::newRow("fault") << "Fault" << "faults";
        QTest::newRow("param") << "Param" << "params";
        QTest::newRow("variant") << "Variant" << "variants";
    }

    void everyKindOfThingIsAddedRenamedAndRemoved() {
        QFETCH(QString, kind);
        QFETCH(QString, map);
        ShownWindow window;
        window.openText(shop_);
        const auto menuOf = [&](const QString& name) {
            if (map == "variants") {
                return contextMenuOf(window.part("variant " + name));
            }
            return map == "params" || map == "resources" ? contextMenuOf(row(window, map + "." + name))
                                                         : optionsOf(window, map + "." + name);
        };
        const auto exists = [&](const char* name) {
            const ElementPtr things = window.session().file()->document().root()->find(map.toStdString());
            return things && things->find(name);
        };
        const Answers answers{"one", "two"};
        choose(window.part<QPushButton>("add")->menu(), kind);
        QVERIFY2(exists("one"), qPrintable(window.notice()));
        choose(menuOf("one"), "Rename");
        QVERIFY(exists("two") && !exists("one"));
        choose(menuOf("two"), "Remove");
        QVERIFY2(!exists("two"), qPrintable(window.notice()));
        QCOMPARE(window.session().undoStack().count(), 3);
        window.session().undoStack().setIndex(0);
        QCOMPARE(window.session().text(), shop_);
        QCOMPARE(window.session().variant(), "usual");
    }

    void renamingUpdatesEveryUse() {
        ShownWindow window;
        window.openText(shop_);
        const Answers answers{"work"};
        choose(optionsOf(window, "pools.biz"), "Rename");
        QCOMPARE(window.text(), shopWith("biz", "work"));
    }

    void removingWhatIsInUseSaysWhere() {
        ShownWindow window;
        window.openText(shop_);
        choose(optionsOf(window, "pools.biz"), "Remove");
        QCOMPARE(window.session().text(), shop_);
        QVERIFY2(window.notice().contains("tasks.page.0.pool (line 9)"), qPrintable(window.notice()));
    }

    void aNewVariantCopiesTheCurrentOneAndTakesTheEdits() {
        ShownWindow window;
        window.openText(shop_);
        window.click("variant busy");
        const Answers answers{"R&D <b>"};
        window.click("add variant");
        type(window, "pools.biz.core", "3");
        QCOMPARE(window.ran().variant, "R&D <b>");
        QCOMPARE(window.ran().loads[0].users, 9);
        QCOMPARE(window.ran().pools[0].core, 3);
        QCOMPARE(window.session().file()->build().pools[0].core, 2);
        QCOMPARE(window.part<QPushButton>("variant R&D <b>")->text(), "R&&D <b>");
    }

    void aSettingBecomesAParamWithASlider() {
        ShownWindow window;
        window.openText(shop_);
        const Answers answers{"wait"};
        choose(contextMenuOf(row(window, "tasks.call.0.io")), "Make it a param");
        QTest::keyClick(row(window, "params.wait")->findChild<QSlider*>(), Qt::Key_Left);
        window.settle();
        QCOMPARE(window.ran().tasks[0].steps[0].time.first, 95 * kMillisecond);
    }

    void everySliderOfEveryLessonCanGoToBothEnds() {
        ShownWindow window;
        for (const ui::Lesson& lesson : ui::lessons()) {
            window.session().openFile(lesson.path);
            const QList<QSlider*> sliders = window.part("group params")->findChildren<QSlider*>();
            QVERIFY2(!sliders.isEmpty(), qPrintable(lesson.name));
            for (QSlider* slider : sliders) {
                for (const Qt::Key end : {Qt::Key_Home, Qt::Key_End}) {
                    QTest::keyClick(slider, end);
                    // One policy rightly refuses a queue of 0.
                    QVERIFY2(window.notice().isEmpty() || window.notice().contains("discard-oldest"),
                             qPrintable(lesson.name + ": " + window.notice()));
                }
                window.session().undoStack().setIndex(0);
            }
        }
    }

    void everySettingOfEveryKindOfFileIsShown() {
        ShownWindow window;
        int files = 0;
        for (QDirIterator paths(sourcePath("tests/data"), {"*.yaml"}, QDir::Files, QDirIterator::Subdirectories);
             paths.hasNext();) {
            try {
                window.session().openFile(paths.next());
            } catch (const InputError&) {
                continue;
            }
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            for (auto* group : window.findChildren<ui::SettingGroup*>()) {
                group->setOpen(true);
                group->findChild<QAbstractButton*>("more")->click();
            }
            // Leaving a field as it is must not write it anew.
            for (QLineEdit* field : window.findChild<ui::SettingsPanel*>()->findChildren<QLineEdit*>()) {
                QTest::keyClick(field, Qt::Key_Return);
            }
            QVERIFY2(!window.session().isModified() && window.notice().isEmpty(), qPrintable(paths.filePath()));
            files += window.session().canEdit() ? 1 : 0;
        }
        QVERIFY(files > 50);
    }

    void theControlsDoNotGrowWithTheScenario() {
        std::string text = "load: {user: {run: t0}}\ntasks:\n";
        for (int task = 0; task < 2000; ++task) {
            text += "  t" + std::to_string(task) + ": [io: 1ms]\n";
        }
        ShownWindow window;
        window.openText(text);
        type(window, "tasks.t0.0.io", "7");
        QCOMPARE(window.figure(0).value, "7.00 ms");
        QVERIFY(window.findChildren<ui::SettingRow*>().size() < 30);
    }
};

POOLSCOPE_SUITE(SettingsPanelTest)

} // namespace poolscope::test

#include "settings_panel_test.moc"
