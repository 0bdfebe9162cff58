// The view of a graph, and everything that the mouse and the keys do in it.
#pragma once

#include "ui/editor/graph_document.h"
#include "ui/editor/node_editor.h"

#include <QWidget>

namespace poolscope::ui {

class Commands;

class GraphCanvas : public QWidget {
    Q_OBJECT

public:
    explicit GraphCanvas(GraphDocument& document);

    GraphDocument& document() const { return document_; }
    Commands& commands() const { return *commands_; }
    QPointF toWidget(QPointF point) const { return point * zoom_ + origin_; }
    QPointF toGraph(QPointF point) const { return (point - origin_) / zoom_; }
    double zoom() const { return zoom_; }
    /// While an edge is being drawn to a node that cannot take it, why not.
    const QString& refusal() const { return link_.refusal; }
    /// What can be done now, in a line.
    QString hint() const;

signals:
    void hintChanged();
    void stepsWanted(const poolscope::Path& node);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    enum class Gesture : std::uint8_t { None, Pressed, Moving, Banding, Panning, Linking, LinkingByKeys };
    enum class Part : std::uint8_t { Nothing, Node, OutPort, InPort, Edge, EdgeLabel };

    struct Hit {
        Part part = Part::Nothing;
        int index = kNone;
    };
    /// An edge that is being drawn from `anchor`, or with `backwards` into it.
    struct Link {
        int anchor = kNone;
        bool backwards = false;
        int target = kNone;
        QString refusal;
    };

    // The view.
    double zoomToShow(const QRectF& area) const;
    bool shows(const QRectF& area) const;
    void fit();
    /// Zooms out to a graph that has outgrown the view, as long as it can still be read.
    void makeRoomToGrow();
    void zoomBy(double factor, QPointF around);
    void reveal(const QRectF& area);
    QRectF boxInWidget(int node) const;
    void paintGrid(QPainter& painter) const;
    void paintLink(QPainter& painter) const;
    void paintNotice(QPainter& painter) const;
    QString tipAt(QPointF position) const;

    // The mouse.
    Hit hitAt(QPointF position) const;
    void hover(Hit hit);
    void pressNode(int node, bool extend);
    void dragBand();
    void aimLink(int target);
    void finishLink();
    void setGesture(Gesture gesture);
    void abandonGesture();

    // Commands and keys.
    void addNodeCommands();
    void addSelectionCommands();
    void addViewCommands();
    void addNodeAt(QPointF at, const std::vector<int>& parents = {}, int child = kNone);
    void addNodeAfterSelection();
    void editNode(int node, NodeEditor::Field field);
    void selectNextEdge();
    void goTowards(QPointF direction, Qt::KeyboardModifiers modifiers);

    GraphDocument& document_;
    Commands* commands_;
    NodeEditor* editor_;
    double zoom_ = 1;
    QPointF origin_;
    /// Until the user touches the view, it follows the graph and the widget's size.
    bool fitting_ = true;
    /// While a node is added, which must stay under the pointer that made it.
    bool holdingView_ = false;
    Gesture gesture_ = Gesture::None;
    Hit hovered_;
    QPointF pressed_; ///< In the graph's units.
    QPointF pointer_; ///< In the widget's.
    std::optional<QPointF> menuPoint_;
    std::set<int> beforeBand_;
    Link link_;
    int edgesOf_ = kNone; ///< The node whose edges the keys go through.
    bool labelClicked_ = false;
};

} // namespace poolscope::ui
