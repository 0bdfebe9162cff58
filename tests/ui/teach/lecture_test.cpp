// What a teacher and a student do from start to finish.
#include "tests/support/suite.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/figure/export_dialog.h"

#include <QComboBox>
#include <QListWidget>
#include <QPlainTextEdit>
#include <QPointer>
#include <QSettings>
#include <QTemporaryDir>
#include <QUndoStack>

namespace poolscope::test {

class LectureTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { QSettings().clear(); }

    void aLessonsWordsAreEditedAsOneStepAndStayText() {
        ShownWindow window("rejection");
        const QString before = window.text();
        window.press("Ctrl+I");
        auto* dialog = window.findChild<QDialog*>();
        dialog->findChild<QLineEdit*>("title")->setText("Full: what now? # 1");
        dialog->findChild<QPlainTextEdit*>("question")->setPlainText("$threads\n\n- \"or\" {not}");
        dialog->findChild<QPlainTextEdit*>("answer")->clear();
        dialog->accept();
        window.settle();
        QCOMPARE(window.ran().title, "Full: what now? # 1");
        QCOMPARE(window.ran().question, "$threads\n\n- \"or\" {not}");
        QVERIFY(!window.text().contains("answer"));
        QVERIFY(window.text().contains("description: >\n  Six tasks"));
        window.session().undoStack().undo();
        QCOMPARE(window.text(), before);
    }

    void theNextLessonOpensOnItsQuestionWithoutLeavingPresentMode() {
        ShownWindow window("async-under-load");
        window.click("present");
        QWidget* stage = window.part("presentation");
        const QWidget* opening = window.part("opening");
        QVERIFY(opening->isVisible());
        QTest::keyClick(stage, Qt::Key_BracketRight);
        QVERIFY(!opening->isVisible());
        QTest::keyClick(stage, Qt::Key_Return);
        QTest::keyClick(stage, Qt::Key_Backspace);
        QVERIFY(opening->isVisible() && window.session().resultsHidden());

        QTest::keyClick(stage, Qt::Key_Return);
        window.click("anotherLesson");
        auto* lessons = stage->findChild<QListWidget*>();
        QCOMPARE(lessons->currentRow(), 1);
        lessons->setCurrentRow(4);
        QTest::keyClick(lessons, Qt::Key_Return);
        window.settle();
        QCOMPARE(window.session().name(), "rejection");
        QVERIFY(opening->isVisible() && window.session().resultsHidden());
        QTest::keyClick(stage, Qt::Key_3);
        QCOMPARE(window.session().variant(), "discard");
    }

    void theNextSlideKeepsTheLastOnesChoices() {
        const QTemporaryDir folder;
        ShownWindow window("rejection");
        window.press("Ctrl+E");
        const QPointer first = window.findChild<ui::ExportDialog*>();
        first->findChild<QComboBox*>("format")->setCurrentText("PDF");
        first->findChild<QComboBox*>("size")->setCurrentText("Slide, 16:9");
        first->saveTo(folder.filePath("one.pdf"));
        QTRY_VERIFY(!first);
        QCOMPARE(window.notice(), "Saved " + folder.filePath("one.pdf"));
        window.press("Ctrl+E");
        QCOMPARE(window.part<QComboBox>("format")->currentText(), "PDF");
        QCOMPARE(window.findChild<ui::ExportDialog*>()->figure().pixels(), QSize(1920, 1080));
    }

    void aGraphIsBuiltAndHandedInByKeyboardAlone() {
        EditorWindow window("rejection");
        window.resize(1280, 700);
        window.press("Ctrl+N");
        for (const char* branch : {"nb\t10\nnc\t10\nnd\t10\nne\t10\nnf\t10\n", "ng\t20\nnh\t20\nni\t20\n"}) {
            window.type(branch);
            for (int step = 0; step < 6; ++step) {
                window.press("Left");
            }
        }
        window.type("nj\t5\nnk\t5\nnl\t5\n");
        QCOMPARE(window.graph().nodes.size(), 12);
        QCOMPARE(window.latencyInMs(), 100 + 3 * 20);
        QCOMPARE(window.part("graphCaption")->accessibleDescription(), "Critical path: a → g → h → i");
        for (const GraphNode& node : window.graph().nodes) {
            QVERIFY(window.canvas().rect().contains(window.centreOf(node.name.c_str())));
        }
        window.press("Ctrl+Shift+E");
        QVERIFY(ui::toSvg(window.findChild<ui::ExportDialog*>()->figure()).contains(">a → g → h → i<"));
    }
};

POOLSCOPE_SUITE(LectureTest)

} // namespace poolscope::test

#include "lecture_test.moc"
