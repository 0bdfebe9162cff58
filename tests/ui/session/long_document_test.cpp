#include "tests/support/suite.h"
#include "tests/support/window.h"
#include "ui/session/edit.h"
#include "ui/session/text_file.h"
#include "ui/source/source_page.h"

#include <QSignalSpy>
#include <QSlider>
#include <QTemporaryDir>
#include <QUndoStack>

namespace poolscope::test {

/// A long text is read in the background, and must come to the same as a short one.
class LongDocumentTest : public QObject {
    Q_OBJECT

    static std::string textWith(const QString& wait) {
        return ("params: {wait: " + wait + "}\ntasks: {t: [io: $wait]}\nload: {user: {run: t}}\n" +
                "variants: {plain: {}, slow: {params.wait: 9s}}\n" + QString("# a long comment 😀\n").repeated(30'000))
            .toStdString();
    }

    static auto replacing(const std::string& from, const std::string& to) {
        return [=](const ScenarioFile& file) {
            return std::string(file.text()).replace(file.text().find(from), from.size(), to);
        };
    }

private slots:
    void opensWithoutWaiting() {
        ShownWindow window("sum-or-max");
        window.session().openText(textWith("200ms"), "long");
        QVERIFY(window.session().isSimulating() && !window.session().file());
        window.session().setVariant("slow");
        window.settle();
        QCOMPARE(window.figure(0).value, "9.00 s");
    }

    void theLastOfQuickEditsHolds() {
        ShownWindow window;
        window.openText(textWith("200ms"));
        window.session().edit(textWith("a mistake"), "first");
        window.session().edit(textWith("300ms"), "second");
        QCOMPARE(window.session().text(), textWith("300ms"));
        window.settle();
        QVERIFY(!window.session().error());
        QCOMPARE(window.figure(0).value, "300 ms");
        window.press("Ctrl+Z");
        QCOMPARE(window.session().error()->place().line, 1);
        window.press("Ctrl+Z");
        QCOMPARE(window.figure(0).value, "200 ms");
    }

    void aSliderMovesOnWhileItsEditsWait() {
        ShownWindow window;
        window.openText(textWith("100ms"));
        auto* slider = window.part("params.wait")->findChild<QSlider*>();
        const int rung = slider->value();
        for (int step = 0; step < 4; ++step) {
            QTest::keyClick(slider, Qt::Key_Right);
        }
        window.settle();
        QCOMPARE(slider->value(), rung + 4);
        QCOMPARE(window.figure(0).value, window.part("params.wait")->findChild<QLineEdit*>()->text());
        window.press("Ctrl+Z");
        QCOMPARE(window.session().text(), textWith("100ms"));
    }

    void waitingEditsBuildOnEachOtherAndAMistakeIsRefused() {
        ShownWindow window;
        window.openText(textWith("100ms"));
        const QSignalSpy refusals(&window.session(), &ui::Session::editRefused);
        window.session().edit(textWith("200ms"), "typed");
        window.session().submit({"first", replacing("200ms", "300ms")});
        window.session().submit({"wrong", replacing("300ms", "soon")});
        window.session().submit({"last", replacing("300ms", "400ms")});
        window.settle();
        QCOMPARE(window.session().text(), textWith("400ms"));
        QCOMPARE(refusals.size(), 1);
        QCOMPARE(window.session().undoStack().count(), 3);
    }

    void savingIncludesTheEditsThatWait() {
        ShownWindow window;
        window.openText(textWith("100ms"));
        window.session().submit({"change", replacing("100ms", "300ms")});
        QVERIFY(window.session().isModified());
        const QTemporaryDir folder;
        window.session().saveAs(folder.filePath("long.yaml"));
        QCOMPARE(ui::TextFile::read(folder.filePath("long.yaml")).text(), textWith("300ms"));
        window.settle();
        QVERIFY(!window.session().isModified());
        QCOMPARE(window.figure(0).value, "300 ms");
    }

    void theSourceFillsUpAndCatchesUp() {
        ShownWindow window;
        window.openText(textWith("100ms"));
        auto* page = static_cast<ui::SourcePage*>(window.showPage("Source"));
        page->goTo({29'000, 3});
        window.session().edit(textWith("300ms"), "change");
        QTRY_VERIFY(!page->isReadOnly());
        QCOMPARE(page->source().toStdString(), textWith("300ms"));
        QCOMPARE(page->textCursor().blockNumber(), 28'999);
    }
};

POOLSCOPE_SUITE(LongDocumentTest)

} // namespace poolscope::test

#include "long_document_test.moc"
