#include "ui/editor/commands.h"
#include "ui/editor/graph_canvas.h"
#include "ui/session/session.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QKeyEvent>

namespace poolscope::ui {

void GraphCanvas::addNodeCommands() {
    const auto editable = [this] { return document_.canEdit() && gesture_ != Gesture::LinkingByKeys; };
    const auto onNode = [this, editable] { return editable() && document_.current() != kNone; };
    commands_->add("addNode", tr("&Add a node"), {Qt::Key_N, Qt::Key_Insert}, editable,
                   [this] { addNodeAfterSelection(); });
    commands_->add("editNode", tr("&Edit the node"), {Qt::Key_Return, Qt::Key_Enter, Qt::Key_F2}, onNode,
                   [this] { editNode(document_.current(), NodeEditor::Field::Name); });
    commands_->add("editSteps", tr("Edit its &steps"), {Qt::Key_S}, onNode,
                   [this] { emit stepsWanted(document_.model().pathOf(document_.current())); });
    commands_->add(
        "connect", tr("C&onnect to…"), {Qt::Key_C},
        [this, onNode] { return onNode() && document_.model().nodes.size() > 1; },
        [this] {
            link_ = {document_.current()};
            setGesture(Gesture::LinkingByKeys);
            for (const QPointF direction : {QPointF(1, 0), QPointF(0, 1), QPointF(0, -1), QPointF(-1, 0)}) {
                if (link_.target == kNone) {
                    goTowards(direction, {});
                }
            }
        });
    commands_->add(
        "nextEdge", tr("Select the ne&xt edge"), {Qt::Key_E},
        [this] { return gesture_ == Gesture::None && !document_.model().edges.empty(); }, [this] { selectNextEdge(); });
    commands_->add(
        "switchEdge", tr("S&witch between needs and any"), {Qt::Key_Space, Qt::Key_Return},
        [this, editable] { return editable() && document_.marks().edge != kNone; },
        [this] { document_.switchEdge(document_.marks().edge); });
}

void GraphCanvas::addSelectionCommands() {
    const auto selected = [this] { return !document_.marks().nodes.empty(); };
    const auto changeable = [this, selected] { return selected() && document_.canEdit(); };
    const auto paste = [this](const std::string& yaml) {
        const bool showedAll = shows(document_.picture().bounds());
        document_.paste(yaml, menuPoint_, [this, showedAll](bool made) {
            if (!made) {
                return;
            }
            if (showedAll) {
                makeRoomToGrow();
            }
            QRectF pasted;
            for (const int node : document_.marks().nodes) {
                pasted |= document_.picture().box(node);
            }
            reveal(pasted);
        });
    };
    commands_->beginGroup();
    commands_->add("cut", tr("Cu&t"), {QKeySequence::Cut}, changeable, [this] {
        document_.copy();
        document_.removeSelection();
    });
    commands_->add("copy", tr("&Copy"), {QKeySequence::Copy}, selected, [this] { document_.copy(); });
    commands_->add(
        "paste", tr("&Paste"), {QKeySequence::Paste},
        [this] { return document_.canEdit() && !document_.model().name.empty(); },
        [paste] { paste(QGuiApplication::clipboard()->text().toStdString()); });
    commands_->add("duplicate", tr("D&uplicate"), {Qt::CTRL | Qt::Key_D}, changeable,
                   [this, paste] { paste(document_.selectionAsYaml()); });
    commands_->add(
        "delete", tr("&Delete"), {Qt::Key_Delete, Qt::Key_Backspace},
        [this, selected] { return document_.canEdit() && (selected() || document_.marks().edge != kNone); },
        [this] { document_.removeSelection(); });
    commands_->add(
        "selectAll", tr("Select a&ll"), {QKeySequence::SelectAll}, [this] { return !document_.model().nodes.empty(); },
        [this] {
            std::set<int> all;
            while (all.size() < document_.model().nodes.size()) {
                all.insert(all.end(), static_cast<int>(all.size()));
            }
            document_.selectNodes(all, document_.current());
        });
}

void GraphCanvas::addViewCommands() {
    const auto drawn = [this] { return !document_.model().nodes.empty(); };
    const auto centre = [this] { return QRectF(rect()).center(); };
    commands_->beginGroup();
    commands_->add(
        "tidy", tr("Tid&y the layout"), {Qt::Key_T}, [this, drawn] { return drawn() && document_.canEdit(); },
        [this] { document_.tidy(); });
    commands_->add("fit", tr("&Fit the graph"), {Qt::Key_F, Qt::Key_0}, drawn, [this] { fit(); });
    commands_->add("zoomIn", tr("Zoom &in"), {Qt::Key_Plus, Qt::Key_Equal, Qt::CTRL | Qt::Key_Plus}, drawn,
                   [this, centre] { zoomBy(1.25, centre()); });
    commands_->add("zoomOut", tr("&Zoom out"), {Qt::Key_Minus, Qt::CTRL | Qt::Key_Minus}, drawn,
                   [this, centre] { zoomBy(0.8, centre()); });
}

void GraphCanvas::addNodeAt(QPointF at, const std::vector<int>& parents, int child) {
    fitting_ = false;
    holdingView_ = true;
    document_.addNode(at, parents, child, [this, showedAll = shows(document_.picture().bounds())](bool made) {
        holdingView_ = false;
        if (made && showedAll) {
            makeRoomToGrow();
        }
        if (made) {
            editNode(document_.current(), NodeEditor::Field::Name);
        }
    });
}

void GraphCanvas::addNodeAfterSelection() {
    const std::vector<int> parents(document_.marks().nodes.begin(), document_.marks().nodes.end());
    const QRectF bounds = document_.picture().bounds();
    QPointF at = bounds.isEmpty() ? toGraph({120, height() / 2.0})
                                  : bounds.topLeft() + QPointF(kNodeSize.width(), kNodeSize.height()) / 2;
    if (!parents.empty()) {
        at = {std::numeric_limits<double>::lowest(), 0};
        for (const int parent : parents) {
            const GraphPoint own = document_.model().nodes[parent].at;
            at = {std::max(at.x(), own.x + kColumnPitch), at.y() + own.y / static_cast<double>(parents.size())};
        }
    }
    addNodeAt(menuPoint_.value_or(toPoint(document_.model().freePlaceNear({at.x(), at.y()}))), parents);
}

void GraphCanvas::editNode(int node, NodeEditor::Field field) {
    if (document_.canEdit() && node != kNone) {
        document_.selectNodes({node}, node);
        reveal(document_.picture().box(node));
        editor_->open(node, field, boxInWidget(node));
    }
}

void GraphCanvas::selectNextEdge() {
    const std::vector<GraphEdge>& edges = document_.model().edges;
    const int selected = document_.marks().edge;
    edgesOf_ = selected == kNone ? document_.current() : edgesOf_;
    for (int step = 1; step <= std::ssize(edges); ++step) {
        const int edge = (selected + step) % static_cast<int>(edges.size());
        if (edgesOf_ == kNone || edges[edge].from == edgesOf_ || edges[edge].to == edgesOf_) {
            document_.selectEdge(edge);
            reveal(document_.picture().edges()[edge].label());
            return;
        }
    }
}

void GraphCanvas::goTowards(QPointF direction, Qt::KeyboardModifiers modifiers) {
    const GraphPicture& picture = document_.picture();
    int next = kNone;
    if (gesture_ == Gesture::LinkingByKeys) {
        next = picture.neighbour(link_.target == kNone ? link_.anchor : link_.target, direction);
        next = next == link_.anchor ? picture.neighbour(next, direction) : next;
        aimLink(next == kNone ? link_.target : next);
    } else if (modifiers & Qt::ControlModifier) {
        fitting_ = false;
        document_.previewMove(direction * 20);
        document_.commitMove("move nodes by keys");
        next = document_.current();
    } else if (!picture.model().nodes.empty()) {
        const int edge = document_.marks().edge;
        const int start = edge == kNone       ? 0
                          : direction.x() < 0 ? picture.model().edges[edge].from
                                              : picture.model().edges[edge].to;
        next = document_.current() == kNone ? start : picture.neighbour(document_.current(), direction);
        if (next != kNone) {
            std::set<int> nodes = modifiers & Qt::ShiftModifier ? document_.marks().nodes : std::set<int>();
            nodes.insert(next);
            document_.session().endMerge();
            document_.selectNodes(nodes, next);
        }
    }
    if (next != kNone) {
        reveal(picture.box(next));
    }
}

void GraphCanvas::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF direction(int{key == Qt::Key_Right} - int{key == Qt::Key_Left},
                            int{key == Qt::Key_Down} - int{key == Qt::Key_Up});
    if (!hasFocus()) {
        event->ignore();
    } else if (!direction.isNull()) {
        goTowards(direction, event->modifiers());
    } else if (key == Qt::Key_Escape && gesture_ != Gesture::None) {
        abandonGesture();
    } else if (key == Qt::Key_Escape) {
        document_.selectNodes({}, kNone);
    } else if (gesture_ == Gesture::LinkingByKeys && (key == Qt::Key_Return || key == Qt::Key_Enter)) {
        finishLink();
    } else {
        QWidget::keyPressEvent(event);
    }
}

void GraphCanvas::focusInEvent(QFocusEvent* event) {
    QWidget::focusInEvent(event);
    // The selection is what shows where the keys will act.
    const bool byKeys = event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason;
    if (byKeys && document_.current() == kNone && document_.marks().edge == kNone) {
        goTowards({1, 0}, {});
    }
}

} // namespace poolscope::ui
