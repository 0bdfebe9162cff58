#include "tests/support/suite.h"
#include "tests/ui/editor/editor_driver.h"
#include "ui/session/text_file.h"

#include <QAction>
#include <QSignalSpy>
#include <QTemporaryDir>
#include <QUndoStack>

namespace poolscope::test {

/// A long text is edited in the background. Input that comes meanwhile must do what it would have done afterwards.
class LongEditsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<EditorWindow> window_;

    static std::string longText() {
        return R"(pools: {p: {core: 4}}
load: {u: {run: m}}
tasks:
  m: [graph: g]
  t: [io: 1ms, io: 2ms, io: 3ms, io: 4ms]
graphs:
  g:
    pool: p
    nodes:
      first: {do: [io: 10ms], at: [0, 0]}
      second: {do: [io: 20ms], at: [0, 100]}
)" + QString("# a long comment\n").repeated(4000).toStdString();
    }

    /// As a keyboard sends them. No turn of the event loop lies between them, so no edit can end.
    void typeAhead(const QString& keys) {
        for (const QString& key : keys.split(' ')) {
            const QKeyCombination combination = QKeySequence(key)[0];
            const QString text = key.size() == 1 ? key.toLower() : QString();
            for (const QEvent::Type type : {QEvent::KeyPress, QEvent::KeyRelease}) {
                QKeyEvent event(type, combination.key(), combination.keyboardModifiers(), text);
                QCoreApplication::sendEvent(window_->windowHandle(), &event);
            }
        }
    }

    void openGraph() {
        window_->openIn("Graph", longText());
        window_->clickAt(window_->centreOf("first"));
    }

private slots:
    void init() { window_ = std::make_unique<EditorWindow>(); }
    void cleanup() { window_.reset(); }

    void nodesCanBeTypedAhead() {
        openGraph();
        typeAhead("N C A T Tab 5 0 Return N T E N Tab 7 Return");
        QCOMPARE(window_->session().text(), longText());
        window_->settle();
        QCOMPARE(window_->valueAt("graphs.g.nodes.cat.needs"), "[first]");
        QCOMPARE(window_->valueAt("graphs.g.nodes.ten.needs"), "[cat]");
        QCOMPARE(window_->latencyInMs(), 10 + 50 + 7);
        QCOMPARE(window_->session().undoStack().count(), 4);
    }

    void aClickWaitsToo() {
        openGraph();
        const QPoint second = window_->canvas().mapTo(window_.get(), window_->centreOf("second"));
        typeAhead("Ctrl+Up");
        for (const QEvent::Type type : {QEvent::MouseButtonPress, QEvent::MouseButtonRelease}) {
            QMouseEvent event(type, second, window_->mapToGlobal(second), Qt::LeftButton,
                              type == QEvent::MouseButtonPress ? Qt::LeftButton : Qt::NoButton, {});
            QCoreApplication::sendEvent(window_->windowHandle(), &event);
        }
        typeAhead("Del");
        window_->settle();
        QCOMPARE(window_->valueAt("graphs.g.nodes"), "{first: {do: [io: 10ms], at: [0, -20]}}");
    }

    void eachCommandActsOnWhatTheLastOneMade() {
        window_->openIn("Steps", longText());
        window_->pickRow("tasks.t");
        window_->pickRow("tasks.t.0");
        typeAhead("Alt+Down Alt+Down Ctrl+D Up Up Del");
        window_->settle();
        QCOMPARE(window_->valueAt("tasks.t"), "[io: 2ms, io: 1ms, io: 1ms, io: 4ms]");
        for (int count = 0; count < 2; ++count) {
            window_->findChild<ui::StepsPage*>()->findChild<QAction*>("delete")->trigger();
        }
        window_->settle();
        QCOMPARE(window_->valueAt("tasks.t"), "[io: 2ms, io: 4ms]");
    }

    void undoTakesBackTheEditThatWaits() {
        openGraph();
        typeAhead("Del Ctrl+Z");
        window_->settle();
        QCOMPARE(window_->session().text(), longText());
        QCOMPARE(window_->session().undoStack().redoText(), "Delete nodes");

        window_->clickAt(window_->centreOf("second"));
        typeAhead("Ctrl+Up");
        for (QAction* action : window_->findChildren<QAction*>()) {
            if (action->shortcut() == QKeySequence::Undo) {
                action->trigger();
            }
        }
        window_->settle();
        QCOMPARE(window_->session().text(), longText());
        QCOMPARE(window_->session().undoStack().redoText(), "Move nodes");
    }

    void aRefusalIsShownAndTheFieldStaysOpen() {
        openGraph();
        typeAhead("Return S E C O N D Return");
        window_->settle();
        QCOMPARE(window_->notice(), "There is already a node named \"second\".");
        typeAhead("L Y Return");
        window_->settle();
        QCOMPARE(window_->graph().nodes.front().name, "secondly");
    }

    void anEditForAnOlderTextIsRefused() {
        openGraph();
        const QSignalSpy refusals(&window_->session(), &ui::Session::editRefused);
        window_->canvas().document().removeSelection();
        window_->canvas().document().connectNodes(0, 1);
        window_->settle();
        QCOMPARE(refusals.size(), 1);
        QCOMPARE(window_->valueAt("graphs.g.nodes"), "{second: {do: [io: 20ms], at: [0, 100]}}");
    }

    void closingSavesWhatWasTypedAhead() {
        const QTemporaryDir folder;
        const QString path = folder.filePath("long.yaml");
        openGraph();
        window_->session().saveAs(path);
        typeAhead("N C A T");
        const Answers answers{"Save"};
        QVERIFY(window_->close());
        QVERIFY(ui::TextFile::read(path).text().contains("cat: {do: [io: 100ms], needs: [first]"));
    }

    void anotherDocumentGetsNoneOfIt() {
        openGraph();
        typeAhead("Del Ctrl+A Del");
        window_->openText(longText());
        QCOMPARE(window_->session().text(), longText());
    }
};

POOLSCOPE_SUITE(LongEditsTest)

} // namespace poolscope::test

#include "long_edits_test.moc"
