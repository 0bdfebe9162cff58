// The two editors in the real window, driven with the mouse and the keys.
#pragma once

#include "tests/support/window.h"
#include "ui/editor/graph_canvas.h"
#include "ui/editor/steps_page.h"
#include "ui/editor/steps_tree.h"

namespace poolscope::test {

class EditorWindow : public ShownWindow {
public:
    using ShownWindow::ShownWindow;

    void openIn(const QString& page, const std::string& text) {
        openText(text);
        showPage(page)->setFocus();
        settle();
    }

    ui::GraphCanvas& canvas() { return *findChild<ui::GraphCanvas*>(); }
    const GraphModel& graph() { return canvas().document().model(); }
    const ui::GraphPicture& picture() { return canvas().document().picture(); }
    const ui::GraphMarks& marks() { return canvas().document().marks(); }
    QPoint centreOf(const char* node) { return inCanvas(picture().box(graph().findNode(node)).center()); }
    QPoint portOf(const char* node) { return inCanvas(picture().outPort(graph().findNode(node))); }
    QPoint middleOf(const char* from, const char* to) {
        return inCanvas(picture().edges().at(graph().findEdge(graph().findNode(from), graph().findNode(to))).middle);
    }

    void clickAt(QPoint point, Qt::KeyboardModifiers modifiers = {}) {
        canvas().setFocus();
        QTest::mouseClick(&canvas(), Qt::LeftButton, modifiers, point);
        settle();
    }
    void doubleClickAt(QPoint point) {
        clickAt(point);
        QTest::mouseDClick(&canvas(), Qt::LeftButton, {}, point);
        settle();
    }
    void beginDrag(QPoint from, QPoint to) {
        canvas().setFocus();
        QTest::mousePress(&canvas(), Qt::LeftButton, {}, from);
        QTest::mouseMove(&canvas(), (from + to) / 2);
        QTest::mouseMove(&canvas(), to);
    }
    void drop(QPoint at) {
        QTest::mouseRelease(&canvas(), Qt::LeftButton, {}, at);
        settle();
    }
    void drag(QPoint from, QPoint to) {
        beginDrag(from, to);
        drop(to);
    }

    /// A tab and a line end stand for those keys.
    void type(const QString& keys) {
        for (const QChar key : keys) {
            if (key == '\t' || key == '\n') {
                press(key == '\t' ? "Tab" : "Return");
            } else {
                QTest::keyClick(focusWidget(), key.toLatin1());
            }
        }
        settle();
    }

    ui::StepsTree& tree() { return findChild<ui::StepsPage*>()->tree(); }
    void pickRow(const char* path, Qt::KeyboardModifiers modifiers = {}) {
        const QModelIndex item = tree().indexFor(parsePath(path));
        tree().setFocus();
        tree().scrollTo(item);
        QTest::mouseClick(tree().viewport(), Qt::LeftButton, modifiers, tree().visualRect(item).center());
        settle();
    }
    static QMenu* popup() { return qobject_cast<QMenu*>(QApplication::activePopupWidget()); }

    QString valueAt(const char* path) {
        return QString::fromStdString(
            ScenarioView(session().file()->document(), session().variant()).read(parsePath(path)).text);
    }
    double latencyInMs() { return toMillis(session().recording()->report.loads.at(0).latency.max); }

private:
    QPoint inCanvas(QPointF point) { return canvas().toWidget(point).toPoint(); }
};

} // namespace poolscope::test
