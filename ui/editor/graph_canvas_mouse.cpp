#include "ui/editor/commands.h"
#include "ui/editor/graph_canvas.h"
#include "ui/theme/text.h"

#include <QApplication>
#include <QMenu>
#include <QMouseEvent>

#include <cmath>

namespace poolscope::ui {

GraphCanvas::Hit GraphCanvas::hitAt(QPointF position) const {
    const GraphPicture& picture = document_.picture();
    const QPointF point = toGraph(position);
    // Far out, ports would take up whole nodes.
    const double portReach = std::min(11 / zoom_, 22.0);
    if (const int node = picture.nodeAt(point, portReach); node != kNone) {
        if (QLineF(point, picture.outPort(node)).length() <= portReach) {
            return {Part::OutPort, node};
        }
        if (QLineF(point, picture.inPort(node)).length() <= portReach * 0.7) {
            return {Part::InPort, node};
        }
    }
    if (const int node = picture.nodeAt(point); node != kNone) {
        return {Part::Node, node};
    }
    const bool hoversEdge = hovered_.part == Part::Edge || hovered_.part == Part::EdgeLabel;
    for (const int lit : {document_.marks().edge, hoversEdge ? hovered_.index : kNone}) {
        if (lit != kNone && picture.edges()[lit].label().contains(point)) {
            return {Part::EdgeLabel, lit};
        }
    }
    const int edge = picture.edgeAt(point, 7 / zoom_);
    return {edge == kNone ? Part::Nothing : Part::Edge, edge};
}

void GraphCanvas::hover(Hit hit) {
    if (hit.part != hovered_.part || hit.index != hovered_.index) {
        hovered_ = hit;
        const bool port = hit.part == Part::OutPort || hit.part == Part::InPort;
        setCursor(port ? Qt::CrossCursor : hit.part == Part::EdgeLabel ? Qt::PointingHandCursor : Qt::ArrowCursor);
        update();
    }
}

void GraphCanvas::setGesture(Gesture gesture) {
    gesture_ = gesture;
    if (gesture != Gesture::Linking && gesture != Gesture::LinkingByKeys) {
        link_ = {};
    }
    emit hintChanged();
    update();
}

void GraphCanvas::abandonGesture() {
    document_.cancelMove();
    setGesture(Gesture::None);
}

void GraphCanvas::mousePressEvent(QMouseEvent* event) {
    editor_->commit();
    abandonGesture();
    const Hit hit = hitAt(event->position());
    const bool extend = event->modifiers() & (Qt::ShiftModifier | Qt::ControlModifier);
    const bool left = event->button() == Qt::LeftButton;
    pointer_ = event->position();
    pressed_ = toGraph(pointer_);
    fitting_ = false;
    labelClicked_ = false;
    if (event->button() == Qt::MiddleButton || (left && event->modifiers() & Qt::AltModifier)) {
        setGesture(Gesture::Panning);
    } else if (hit.part == Part::Edge || hit.part == Part::EdgeLabel) {
        document_.selectEdge(hit.index);
        labelClicked_ = left && hit.part == Part::EdgeLabel;
        if (labelClicked_) {
            document_.switchEdge(hit.index);
        }
    } else if (hit.part == Part::Nothing) {
        beforeBand_ = extend ? document_.marks().nodes : std::set<int>();
        document_.selectNodes(beforeBand_, document_.current());
        setGesture(left ? Gesture::Banding : Gesture::None);
    } else if (left && hit.part != Part::Node && document_.canEdit()) {
        link_ = {hit.index, hit.part == Part::InPort};
        setGesture(Gesture::Linking);
    } else {
        pressNode(hit.index, extend);
        setGesture(left && !extend ? Gesture::Pressed : Gesture::None);
    }
}

void GraphCanvas::pressNode(int node, bool extend) {
    std::set<int> nodes = document_.marks().nodes;
    if (extend && nodes.contains(node)) {
        nodes.erase(node);
    } else if (extend || nodes.contains(node)) {
        nodes.insert(node);
    } else {
        nodes = {node};
    }
    document_.selectNodes(nodes, node);
}

void GraphCanvas::mouseMoveEvent(QMouseEvent* event) {
    pointer_ = event->position();
    const bool dragged = (pointer_ - toWidget(pressed_)).manhattanLength() >= QApplication::startDragDistance() / 2.0;
    if (gesture_ == Gesture::Pressed && dragged && document_.canEdit()) {
        setGesture(Gesture::Moving);
    }
    switch (gesture_) {
    case Gesture::Moving: document_.previewMove(toGraph(pointer_) - pressed_); break;
    case Gesture::Banding: dragBand(); break;
    case Gesture::Panning: origin_ = pointer_ - pressed_ * zoom_; break;
    case Gesture::Linking: aimLink(document_.picture().nodeAt(toGraph(pointer_), 10 / zoom_)); break;
    default: hover(hitAt(pointer_)); return;
    }
    update();
}

void GraphCanvas::dragBand() {
    const QRectF band = QRectF(pressed_, toGraph(pointer_)).normalized();
    std::set<int> nodes = beforeBand_;
    for (int node = 0; node < std::ssize(document_.model().nodes); ++node) {
        if (band.intersects(document_.picture().box(node))) {
            nodes.insert(node);
        }
    }
    if (nodes != document_.marks().nodes) {
        document_.selectNodes(nodes, document_.current());
    }
}

void GraphCanvas::aimLink(int target) {
    target = target == link_.anchor ? kNone : target;
    if (std::exchange(link_.target, target) == target) {
        return;
    }
    const auto [from, to] = link_.backwards ? std::pair(target, link_.anchor) : std::pair(link_.anchor, target);
    link_.refusal = target == kNone ? QString() : qs(document_.model().whyNotConnect(from, to));
    setCursor(link_.refusal.isEmpty() ? Qt::CrossCursor : Qt::ForbiddenCursor);
}

void GraphCanvas::finishLink() {
    const Link link = link_;
    const bool onFreeSpace = gesture_ == Gesture::Linking && QRectF(rect()).contains(pointer_) &&
                             document_.picture().nodeAt(toGraph(pointer_), 30) == kNone;
    setGesture(Gesture::None);
    unsetCursor();
    const QPointF beside(kNodeSize.width() / 2, 0);
    if (link.target != kNone) {
        link.backwards ? document_.connectNodes(link.target, link.anchor)
                       : document_.connectNodes(link.anchor, link.target);
    } else if (onFreeSpace && link.backwards) {
        addNodeAt(toGraph(pointer_) - beside, {}, link.anchor);
    } else if (onFreeSpace) {
        addNodeAt(toGraph(pointer_) + beside, {link.anchor});
    }
}

void GraphCanvas::mouseReleaseEvent(QMouseEvent* /*event*/) {
    if (gesture_ == Gesture::Moving) {
        document_.commitMove();
    } else if (gesture_ == Gesture::Linking) {
        finishLink();
    } else if (gesture_ == Gesture::Pressed) {
        document_.selectNodes({document_.current()}, document_.current());
    }
    setGesture(Gesture::None);
}

void GraphCanvas::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || event->modifiers() != Qt::NoModifier) {
        mousePressEvent(event);
        return;
    }
    const Hit hit = hitAt(event->position());
    const QPointF point = toGraph(event->position());
    if (hit.part == Part::Nothing) {
        addNodeAt(point);
    } else if (hit.part != Part::Edge && hit.part != Part::EdgeLabel) {
        const bool upper = point.y() <= document_.picture().box(hit.index).center().y();
        editNode(hit.index, upper ? NodeEditor::Field::Name : NodeEditor::Field::Time);
    } else if (!labelClicked_) {
        document_.switchEdge(hit.index);
    }
}

void GraphCanvas::wheelEvent(QWheelEvent* event) {
    editor_->commit();
    if (event->modifiers() & Qt::ControlModifier) {
        zoomBy(std::pow(1.2, event->angleDelta().y() / 120.0), event->position());
        return;
    }
    const QPointF delta = event->angleDelta() / 2.0;
    origin_ += event->modifiers() & Qt::ShiftModifier ? delta.transposed() : delta;
    fitting_ = false;
    update();
}

void GraphCanvas::leaveEvent(QEvent* /*event*/) {
    hover({});
}

void GraphCanvas::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    commands_->fill(menu);
    if (event->reason() == QContextMenuEvent::Mouse && hitAt(event->pos()).part == Part::Nothing) {
        menuPoint_ = toGraph(event->pos());
        connect(menu, &QObject::destroyed, commands_, [this] { menuPoint_.reset(); });
    }
    menu->popup(event->globalPos());
}

} // namespace poolscope::ui
