#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/source/source_page.h"
#include "ui/window/banner.h"

#include <QSlider>
#include <QUndoStack>

namespace poolscope::test {

class SourcePageTest : public QObject {
    Q_OBJECT

    const std::string text_ =
        "params: {wait: 100ms}  # no\u00a0break 😀\ntasks:\n  t: [io: $wait]\nload: {user: {run: t}}\n";

    ui::SourcePage* openSource(ShownWindow& window) const {
        window.openText(text_);
        return static_cast<ui::SourcePage*>(window.showPage("Source"));
    }

private slots:
    void typingRunsAtOnceAndMovesTheControls() {
        ShownWindow window;
        ui::SourcePage* page = openSource(window);
        page->goTo({1, 16});
        QTest::keyClicks(page, "20");
        window.settle();
        QCOMPARE(window.figure(0).value, "20.1 s");
        QCOMPARE(window.part("params.wait")->findChild<QLineEdit*>()->text(), "20100 ms");
        QCOMPARE(window.text(), QString::fromStdString(text_).replace("100ms", "20100ms"));
    }

    void oneHistoryCoversTheSourceAndTheControls() {
        ShownWindow window;
        ui::SourcePage* page = openSource(window);
        QTest::keyClick(window.part("params.wait")->findChild<QSlider*>(), Qt::Key_Right);
        QVERIFY(page->source().contains("wait: 110ms"));
        page->goTo({1, 16});
        QTest::keyClicks(page, "2");
        window.press("Ctrl+Z");
        QVERIFY(page->source().contains("wait: 110ms"));
        window.press("Ctrl+Z");
        QCOMPARE(page->source().toStdString(), text_);
        window.press("Ctrl+Shift+Z");
        window.press("Ctrl+Y");
        QVERIFY(page->source().contains("wait: 2110ms"));
    }

    void aMistakeIsMarkedWhileTheLastGoodRunStays() {
        ShownWindow window;
        ui::SourcePage* page = openSource(window);
        const auto good = window.session().recording();
        const auto* banner = static_cast<ui::Banner*>(window.part("mistake banner"));
        page->goTo({4, 18});
        QTest::keyClicks(page, "n");
        window.settle();
        QVERIFY2(banner->message().startsWith("Line 4, column 15") && banner->message().contains("\"run\""),
                 qPrintable(banner->message()));
        QCOMPARE(page->extraSelections().back().cursor.selectedText(), "runn");
        QCOMPARE(window.session().recording(), good);
        QVERIFY(!window.part("params.wait")->isEnabled());

        QTest::keyClick(page, Qt::Key_Backspace);
        QVERIFY(banner->message().isEmpty() && page->extraSelections().isEmpty());
        QVERIFY(window.part("params.wait")->isEnabled());
    }

    void aFileWithAMistakeOpensOnItsSource() {
        ShownWindow window("sum-or-max");
        window.open(sourcePath("tests/data/scenarios/typo-in-key.yaml"));
        QVERIFY(window.part("source")->isVisible());
        QCOMPARE(window.figure(0).value, "600 ms");
        QVERIFY(static_cast<ui::Banner*>(window.part("mistake banner"))->message().contains("Sum or max"));
    }

    void linesAreIndentedWithSpaces() {
        ShownWindow window;
        ui::SourcePage* page = openSource(window);
        page->goTo({2, 7});
        QTest::keyClick(page, Qt::Key_Return);
        QTest::keyClicks(page, "u:");
        QTest::keyClick(page, Qt::Key_Return);
        QTest::keyClick(page, Qt::Key_Tab);
        QTest::keyClicks(page, "- cpu: 1ms");
        QTest::keyClick(page, Qt::Key_Backtab);
        QVERIFY(window.text().contains("tasks:\n  u:\n    - cpu: 1ms\n  t:"));
    }

    void typingInALongTextIsNotLostToAnotherDocument() {
        ShownWindow window;
        window.openText(text_ + QString("# a long comment\n").repeated(20'000).toStdString());
        auto* page = static_cast<ui::SourcePage*>(window.showPage("Source"));
        QTRY_VERIFY(!page->isReadOnly());
        page->goTo({1, 16});
        QTest::keyClicks(page, "2");
        const Answers answers{"Cancel"};
        window.open("sum-or-max");
        QVERIFY(window.text().startsWith("params: {wait: 2100ms}"));
    }
};

POOLSCOPE_SUITE(SourcePageTest)

} // namespace poolscope::test

#include "source_page_test.moc"
