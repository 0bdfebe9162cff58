#include "ui/editor/graph_canvas.h"

#include "ui/editor/commands.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"

#include <QAction>
#include <QHelpEvent>
#include <QPainter>
#include <QStyleOption>
#include <QToolTip>

#include <cmath>

namespace poolscope::ui {
namespace {

constexpr double kLeastZoom = 0.02;
constexpr double kMostZoom = 3;
constexpr double kLeastZoomToBuild = 0.42;
/// Enough empty space to drop an edge on.
constexpr double kRoomToGrow = 60;

bool isOverruled(const GraphModel& model, const GraphEdge& edge) {
    return edge.kind == EdgeKind::Any && std::ranges::any_of(model.edges, [&](const GraphEdge& other) {
               return other.to == edge.to && other.kind == EdgeKind::Needs;
           });
}

bool isArrowKey(int key) {
    return key == Qt::Key_Left || key == Qt::Key_Right || key == Qt::Key_Up || key == Qt::Key_Down;
}

} // namespace

GraphCanvas::GraphCanvas(GraphDocument& document)
    : document_(document), commands_(new Commands(this, document.session())), editor_(new NodeEditor(document, this)) {
    setAccessibleName(tr("Graph"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumHeight(110);
    addNodeCommands();
    addSelectionCommands();
    addViewCommands();
    connect(&document, &GraphDocument::replaced, this, [this] {
        if (!holdingView_) {
            fit();
        }
        // A lone node is where the next one will hang.
        if (document_.model().nodes.size() == 1) {
            document_.selectNodes({0}, 0);
        }
    });
    connect(&document.session(), &Session::opened, this, [this] { holdingView_ = false; });
    connect(&document, &GraphDocument::pictureChanged, this, [this] {
        hovered_ = {};
        edgesOf_ = kNone;
        setGesture(Gesture::None);
        if (fitting_) {
            fit();
        }
    });
    connect(&document, &GraphDocument::statesChanged, this, qOverload<>(&QWidget::update));
    connect(&document, &GraphDocument::selectionChanged, this, [this] {
        const int node = document_.current();
        setAccessibleDescription(node == kNone ? hint() : tipAt(boxInWidget(node).center()));
        // It was picked in the timeline.
        if (node != kNone && !hasFocus() && editor_->isHidden()) {
            reveal(document_.picture().box(node));
        }
        commands_->refresh();
        emit hintChanged();
        update();
    });
    connect(editor_, &NodeEditor::stepsWanted, findChild<QAction*>("editSteps"), &QAction::trigger);
}

double GraphCanvas::zoomToShow(const QRectF& area) const {
    const QSizeF room = size().shrunkBy({16, 10, 16, 10});
    return area.isEmpty()
               ? 1
               : std::clamp(std::min(room.width() / area.width(), room.height() / area.height()), kLeastZoom, 1.0);
}

bool GraphCanvas::shows(const QRectF& area) const {
    return QRectF(rect()).contains(QRectF(toWidget(area.topLeft()), toWidget(area.bottomRight())));
}

void GraphCanvas::makeRoomToGrow() {
    const QRectF wanted = document_.picture().bounds().adjusted(0, 0, kRoomToGrow, 0);
    if (!shows(wanted) && zoomToShow(wanted) >= kLeastZoomToBuild) {
        zoom_ = zoomToShow(wanted);
        origin_ = QPointF(16 - wanted.left() * zoom_, height() / 2.0 - wanted.center().y() * zoom_).toPoint();
    }
}

void GraphCanvas::fit() {
    const QRectF bounds = document_.picture().bounds();
    zoom_ = zoomToShow(bounds);
    origin_ = (QRectF(rect()).center() - bounds.center() * zoom_).toPoint();
    // A lone node is a beginning, and needs room to its right.
    if (document_.model().nodes.size() == 1) {
        origin_.setX(std::round(std::min(origin_.x(), 48 - bounds.left() * zoom_)));
    }
    fitting_ = true;
    update();
}

void GraphCanvas::zoomBy(double factor, QPointF around) {
    const QPointF fixed = toGraph(around);
    zoom_ = std::clamp(zoom_ * factor, kLeastZoom, kMostZoom);
    origin_ = around - fixed * zoom_;
    fitting_ = false;
    update();
}

void GraphCanvas::reveal(const QRectF& area) {
    const QRectF shown = QRectF(toWidget(area.topLeft()), toWidget(area.bottomRight())).adjusted(-10, -10, 10, 10);
    origin_ += QPointF(std::max(-shown.left(), std::min(0.0, width() - shown.right())),
                       std::max(-shown.top(), std::min(0.0, height() - shown.bottom())));
    update();
}

QRectF GraphCanvas::boxInWidget(int node) const {
    const QRectF box = document_.picture().box(node);
    return {toWidget(box.topLeft()), toWidget(box.bottomRight())};
}

void GraphCanvas::resizeEvent(QResizeEvent* event) {
    if (fitting_) {
        fit();
    } else if (event->oldSize().isValid()) {
        origin_ += QPointF(width() - event->oldSize().width(), height() - event->oldSize().height()) / 2;
    }
}

bool GraphCanvas::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip) {
        const auto* help = static_cast<QHelpEvent*>(event);
        QToolTip::showText(help->globalPos(), gesture_ == Gesture::None ? plainTip(tipAt(help->pos())) : QString(),
                           this);
        return true;
    }
    if (event->type() == QEvent::ShortcutOverride && hasFocus()) {
        const int key = static_cast<QKeyEvent*>(event)->key();
        if (isArrowKey(key) || (gesture_ != Gesture::None && (key == Qt::Key_Escape || key == Qt::Key_Return))) {
            event->accept();
            return true;
        }
    }
    return QWidget::event(event);
}

QString GraphCanvas::tipAt(QPointF position) const {
    const GraphModel& model = document_.model();
    const Hit hit = hitAt(position);
    if (hit.part == Part::Nothing) {
        return {};
    }
    if (hit.part == Part::Edge || hit.part == Part::EdgeLabel) {
        const GraphEdge& edge = model.edges[hit.index];
        const bool overruled = isOverruled(model, edge);
        const QString sentence = edge.kind == EdgeKind::Needs ? tr("%1 starts only once %2 is done.")
                                 : overruled ? tr("%1 waits for the parents that it needs, and not for %2.")
                                             : tr("%1 starts when %2 or any other parent has ended.");
        return sentence.arg(qs(model.nodes[edge.to].name), qs(model.nodes[edge.from].name));
    }
    const GraphMarks& marks = document_.marks();
    QStringList lines{qs(model.nodes[hit.index].name), describeWork(model, hit.index)};
    lines << (marks.states.empty() ? QString() : describeState(marks.states[hit.index]));
    lines << (marks.criticalPath && document_.picture().isCritical(hit.index) ? tr("on the critical path") : QString());
    lines.removeAll(QString());
    return lines.join('\n');
}

QString GraphCanvas::hint() const {
    if (gesture_ == Gesture::LinkingByKeys) {
        return tr("Arrows pick the node that waits · Enter connects");
    }
    if (gesture_ == Gesture::Linking) {
        return tr("Drop on a node to connect, or on empty space to add one");
    }
    if (!document_.canEdit()) {
        return document_.session().error() ? tr("Correct the mistake in Source to edit again") : QString();
    }
    if (const int edge = document_.marks().edge; edge != kNone) {
        const GraphModel& model = document_.model();
        return isOverruled(model, model.edges[edge]) ? tr("To race them, switch the other edges into %1 too")
                                                           .arg(qs(model.nodes[model.edges[edge].to].name))
                                                     : tr("Space or a click on its label switches needs and any");
    }
    if (document_.current() != kNone) {
        return tr("N adds a node · C or ○ connects · Enter edits");
    }
    return tr("Double-click or N adds a node · drag ○ to connect");
}

void GraphCanvas::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.surface);
    paintGrid(painter);
    GraphMarks marks = document_.marks();
    const bool onEdge = hovered_.part == Part::Edge || hovered_.part == Part::EdgeLabel;
    (onEdge ? marks.hoveredEdge : marks.hoveredNode) = hovered_.index;
    painter.save();
    painter.translate(origin_);
    painter.scale(zoom_, zoom_);
    paintGraph(painter, document_.picture(), marks, theme, {toGraph({0, 0}), toGraph(QRectF(rect()).bottomRight())},
               zoom_);
    painter.restore();
    painter.setRenderHint(QPainter::Antialiasing);
    if (gesture_ == Gesture::Banding) {
        QColor fill = theme.accent;
        fill.setAlphaF(0.08F);
        painter.setPen(theme.accent);
        painter.setBrush(fill);
        painter.drawRect(QRectF(toWidget(pressed_), pointer_).normalized());
    } else if (link_.anchor != kNone) {
        paintLink(painter);
    }
    if (document_.model().nodes.empty()) {
        paintNotice(painter);
    }
    QStyleOption ring;
    ring.initFrom(this);
    style()->drawPrimitive(QStyle::PE_FrameFocusRect, &ring, &painter, this);
}

void GraphCanvas::paintGrid(QPainter& painter) const {
    double pitch = 20 * zoom_;
    while (pitch < 16) {
        pitch *= 2;
    }
    const QPointF first(std::fmod(origin_.x(), pitch), std::fmod(origin_.y(), pitch));
    QPolygon dots;
    for (int row = 0; row <= height() / pitch + 1; ++row) {
        for (int column = 0; column <= width() / pitch + 1; ++column) {
            dots << (first + QPointF(column, row) * pitch).toPoint();
        }
    }
    painter.setPen(currentTheme().border);
    painter.drawPoints(dots);
}

void GraphCanvas::paintLink(QPainter& painter) const {
    const Theme& theme = currentTheme();
    const GraphPicture& picture = document_.picture();
    const auto port = [&](int node, bool in) { return toWidget(in ? picture.inPort(node) : picture.outPort(node)); };
    const bool refused = !link_.refusal.isEmpty();
    const QPointF anchor = port(link_.anchor, link_.backwards);
    const QPointF loose = link_.target == kNone ? pointer_ : port(link_.target, !link_.backwards);
    painter.setPen(QPen(refused ? theme.alarm : theme.accent, 2, refused ? Qt::DotLine : Qt::SolidLine));
    painter.setBrush(Qt::NoBrush);
    painter.drawPath(link_.backwards ? edgeCurve(loose, anchor) : edgeCurve(anchor, loose));
    if (link_.target == kNone) {
        return;
    }
    const QRectF box = boxInWidget(link_.target);
    painter.setPen(QPen(refused ? theme.alarm : theme.accent, 2));
    painter.drawRoundedRect(box, 8 * zoom_, 8 * zoom_);
    if (refused) {
        painter.setFont(Theme::font(12, QFont::Medium));
        const QString text = painter.fontMetrics().elidedText(link_.refusal, Qt::ElideRight, width() - 40);
        QRectF bubble(0, 0, painter.fontMetrics().horizontalAdvance(text) + 20, 26);
        bubble.moveTo(std::max(4.0, std::min(box.center().x() - bubble.width() / 2, width() - bubble.width() - 4)),
                      box.top() > 36 ? box.top() - 34 : box.bottom() + 8);
        painter.setPen(theme.alarm);
        painter.setBrush(theme.alarmSoft);
        painter.drawRoundedRect(bubble, 6, 6);
        painter.drawText(bubble, Qt::AlignCenter, text);
    }
}

void GraphCanvas::paintNotice(QPainter& painter) const {
    const QRectF upper(0, 0, width(), height() / 2.0);
    const bool noGraph = document_.model().name.empty();
    painter.setFont(Theme::font(15, QFont::DemiBold));
    painter.setPen(currentTheme().text);
    painter.drawText(upper, Qt::AlignHCenter | Qt::AlignBottom,
                     document_.canEdit() ? tr("Double-click anywhere to add the first node")
                                         : tr("There is no graph to show"));
    if (document_.canEdit()) {
        painter.setFont(Theme::font(13));
        painter.setPen(currentTheme().muted);
        painter.drawText(
            upper.translated(0, upper.height() + 6).adjusted(20, 0, -20, 0), Qt::AlignHCenter | Qt::TextWordWrap,
            noGraph ? tr("This scenario has no graph yet. It will get one, with a user who runs it.")
                    : tr("Then drag from a node's ○ to another node, or to empty space, to say what waits for it."));
    }
}

} // namespace poolscope::ui
