#include "ui/editor/graph_painter.h"

#include "engine/base/wording.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"

#include <QPainter>
#include <QRegularExpression>

#include <array>
#include <cmath>

namespace poolscope::ui {
namespace {

using Phase = NodeState::Phase;

constexpr double kNodeRadius = 8;
/// Further out a node is a few pixels, and a curve looks like the line that costs far less.
constexpr double kLeastZoomForCurves = 0.05;
constexpr double kLeastZoomForText = 0.33;
/// Further out, a node's words keep their size on the screen, and take more of its box.
constexpr double kLeastZoomForType = 0.88;
/// Beyond this growth there is room for the name alone.
constexpr double kMostGrowthOfTwoLines = 1.8;

QColor criticalColour(const Theme& theme) {
    return theme.kind == Theme::Kind::Print ? theme.pale(theme.text, 0.2)
                                            : theme.pale(theme.task(4), theme.kind == Theme::Kind::Dark ? 0.55 : 0.42);
}

QPen edgePen(EdgeKind kind, const QColor& colour, double width) {
    QPen pen(colour, width, Qt::SolidLine, Qt::FlatCap);
    if (kind == EdgeKind::Any) {
        pen.setDashPattern({4, 3});
    }
    return pen;
}

/// Solid for "needs", and hollow for "any".
void paintArrowhead(QPainter& painter, QPointF tip, EdgeKind kind, const QColor& colour, const Theme& theme) {
    const std::array corners{tip - QPointF(1, 0), tip + QPointF(-9, -4), tip + QPointF(-9, 4)};
    painter.setPen(QPen(colour, 1));
    painter.setBrush(kind == EdgeKind::Needs ? colour : theme.surface);
    painter.drawConvexPolygon(corners.data(), corners.size());
}

bool endedBadly(const NodeState& state) {
    return state.phase == Phase::Ended && state.outcome != Outcome::Done && state.outcome != Outcome::Skipped;
}

class GraphPainter {
public:
    GraphPainter(QPainter& painter, const GraphPicture& picture, const GraphMarks& marks, const Theme& theme,
                 double zoom)
        : painter_(painter), picture_(picture), marks_(marks), theme_(theme), zoom_(zoom),
          detailed_(zoom >= kLeastZoomForText),
          growth_(std::max(1.0, kLeastZoomForType / std::max(zoom, kLeastZoomForText))) {}

    void paint(const QRectF& visible) {
        std::vector<int> edges;
        std::vector<int> nodes;
        for (int edge = 0; edge < std::ssize(picture_.edges()); ++edge) {
            if (picture_.edges()[edge].bounds.intersects(visible)) {
                edges.push_back(edge);
            }
        }
        for (int node = 0; node < std::ssize(picture_.model().nodes); ++node) {
            if (picture_.box(node).adjusted(-8, -8, 8, 8).intersects(visible)) {
                nodes.push_back(node);
            }
        }
        // Qt draws hairlines many times faster than wider ones.
        edgeWidth_ = detailed_ && edges.size() < 150 ? 1.5 : 0;
        if (marks_.criticalPath && detailed_) {
            paintCriticalPath(edges, nodes, criticalColour(theme_));
        }
        std::ranges::for_each(edges, [this](int edge) { paintEdge(edge); });
        // From afar a pale band under so many edges would be lost.
        if (marks_.criticalPath && !detailed_) {
            paintCriticalPath(edges, nodes, theme_.task(4));
        }
        std::ranges::for_each(nodes, [this](int node) { paintNode(node); });
        std::ranges::for_each(edges, [this](int edge) { paintEdgeLabel(edge); });
    }

private:
    void paintCriticalPath(const std::vector<int>& edges, const std::vector<int>& nodes, const QColor& colour) {
        const double margin = std::max(4.5, 1.5 / zoom_);
        for (const int edge : edges) {
            if (const EdgeShape& shape = picture_.edges()[edge]; shape.critical) {
                painter_.setPen(QPen(colour, 2 * margin));
                paintCourse(shape);
            }
        }
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(colour);
        for (const int node : nodes) {
            if (picture_.isCritical(node)) {
                painter_.drawRoundedRect(picture_.box(node).adjusted(-margin, -margin, margin, margin),
                                         kNodeRadius + margin, kNodeRadius + margin);
            }
        }
    }

    void paintCourse(const EdgeShape& shape) {
        painter_.setBrush(Qt::NoBrush);
        if (zoom_ < kLeastZoomForCurves) {
            painter_.drawLine(QPointF(shape.path.elementAt(0)), shape.tip);
        } else {
            painter_.drawPath(shape.path);
        }
    }

    bool isLit(int edge) const { return edge == marks_.edge || edge == marks_.hoveredEdge; }

    void paintEdge(int edge) {
        const EdgeShape& shape = picture_.edges()[edge];
        const GraphEdge& ends = picture_.model().edges[edge];
        const bool ofSelection =
            marks_.nodes.size() == 1 && (marks_.nodes.contains(ends.from) || marks_.nodes.contains(ends.to));
        const QColor plain = edgeWidth_ > 0 ? theme_.muted : theme_.pale(theme_.muted, detailed_ ? 0.7 : 0.4);
        const QColor colour = isLit(edge) || ofSelection ? theme_.accent : plain;
        painter_.setPen(edgePen(ends.kind, colour, edge == marks_.edge ? std::max(2.5, 2 / zoom_) : edgeWidth_));
        paintCourse(shape);
        if (detailed_) {
            paintArrowhead(painter_, shape.tip, ends.kind, colour, theme_);
        }
    }

    void paintEdgeLabel(int edge) {
        const bool any = picture_.model().edges[edge].kind == EdgeKind::Any;
        if (!isLit(edge) && !(any && detailed_)) {
            return;
        }
        const QRectF label = picture_.edges()[edge].label().adjusted(any ? 6 : 0, 0, any ? -6 : 0, 0);
        const QColor colour = isLit(edge) ? theme_.accent : theme_.muted;
        painter_.setPen(QPen(colour, 1));
        painter_.setBrush(edge == marks_.edge ? theme_.accentSoft : theme_.surface);
        painter_.drawRoundedRect(label, 9, 9);
        painter_.setFont(Theme::font(11));
        painter_.drawText(label, Qt::AlignCenter, any ? QObject::tr("any") : QObject::tr("needs"));
    }

    void paintNode(int node) {
        const QRectF box = picture_.box(node);
        const NodeState state = marks_.states.empty() ? NodeState() : marks_.states[node];
        const QColor colour = theme_.task(picture_.model().nodes[node].task);
        const bool selected = marks_.nodes.contains(node);
        const bool idle = state.phase == Phase::Waiting || state.outcome == Outcome::Skipped;
        if (!detailed_) {
            const bool faint = idle || state.phase == Phase::Queued;
            const double strength = faint ? 0.2 : state.phase != Phase::Running ? 0.55 : 1;
            // Two fills cost far less than a wide pen.
            const QMarginsF rim = QMarginsF(1, 1, 1, 1) * (selected ? 1 / zoom_ : 0);
            if (selected) {
                painter_.fillRect(box + rim, theme_.text);
            }
            if (const QRectF inner = box - rim; inner.isValid()) {
                painter_.fillRect(inner, endedBadly(state) ? theme_.alarm : theme_.pale(colour, strength));
            }
            return;
        }
        paintFill(box, state, colour);
        QPen outline(node == marks_.hoveredNode ? theme_.muted : theme_.neutral, growth_,
                     idle ? Qt::DashLine : Qt::SolidLine);
        if (selected || endedBadly(state) || state.phase == Phase::Running) {
            outline = QPen(selected ? theme_.accent : endedBadly(state) ? theme_.alarm : colour, 2 * growth_);
        }
        painter_.setPen(outline);
        painter_.setBrush(Qt::NoBrush);
        painter_.drawRoundedRect(box, kNodeRadius, kNodeRadius);
        paintWords(node, state, idle);
        if (!marks_.ports) {
            return;
        }
        const bool offersPorts = selected || node == marks_.hoveredNode;
        painter_.setPen(QPen(offersPorts ? theme_.accent : theme_.muted, offersPorts ? 1.5 : 1));
        painter_.setBrush(theme_.surface);
        const double radius = (offersPorts ? 5.5 : 3.5) * std::min(growth_, 1.5);
        painter_.drawEllipse(picture_.outPort(node), radius, radius);
    }

    void paintFill(const QRectF& box, const NodeState& state, const QColor& colour) {
        const bool done = state.phase == Phase::Ended && state.outcome == Outcome::Done;
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(endedBadly(state) ? theme_.alarmSoft : done ? theme_.pale(colour, 0.12) : theme_.surface);
        painter_.drawRoundedRect(box, kNodeRadius, kNodeRadius);
        if (state.phase == Phase::Running) {
            QPainterPath rounded;
            rounded.addRoundedRect(box, kNodeRadius, kNodeRadius);
            QPainterPath part;
            part.addRect(QRectF(box.topLeft(), QSizeF(box.width() * state.progress, box.height())));
            painter_.fillPath(rounded & part, theme_.pale(colour, 0.35));
        } else if (state.phase == Phase::Queued) {
            // Lines, and not a pattern, which SVG would lose.
            const QRectF inner = box.adjusted(3, 3, -3, -3);
            painter_.setPen(QPen(theme_.pale(theme_.hatch, 0.45), 1));
            for (int along = 4; along < inner.width() + inner.height(); along += 7) {
                const double across = std::min<double>(along, inner.width());
                const double down = std::min<double>(along, inner.height());
                painter_.drawLine(inner.topLeft() + QPointF(across, along - across),
                                  inner.topLeft() + QPointF(along - down, down));
            }
        }
    }

    void paintWords(int node, const NodeState& state, bool idle) {
        const GraphNode& shown = picture_.model().nodes[node];
        const QRectF box = picture_.box(node);
        painter_.setPen(Qt::NoPen);
        painter_.setBrush(theme_.task(shown.task));
        painter_.drawRoundedRect(QRectF(box.left() + 6, box.top() + 9, 5, box.height() - 18), 2.5, 2.5);

        const bool twoLines = growth_ <= kMostGrowthOfTwoLines;
        const double pitch = twoLines ? std::min(19 * growth_, 22.0) : 0;
        const QRectF first = box.adjusted(17, 0, -7, 0).translated(0, -pitch / 2);
        const QString name = qs(shown.name).simplified();
        // A long name gives up its growth before it gives up letters.
        const double excess = QFontMetricsF(large_).horizontalAdvance(name) / first.width();
        write(first, name,
              excess <= 1 ? large_
                          : Theme::font(std::max(12, static_cast<int>(large_.pixelSize() / excess)), QFont::DemiBold),
              idle ? theme_.muted : theme_.text, Qt::AlignLeft);
        if (twoLines) {
            paintWorkAndState(first.translated(0, pitch), describeWork(picture_.model(), node), state, idle);
        }
    }

    void paintWorkAndState(const QRectF& line, const QString& work, const NodeState& state, bool idle) {
        const QFontMetricsF metrics(small_);
        const QString phase = describeState(state);
        const double room = line.width() - (phase.isEmpty() ? 0 : metrics.horizontalAdvance(phase) + 5);
        const QString shown = metrics.horizontalAdvance(work) <= room ? work : work.section(' ', -2);
        const bool both = phase.isEmpty() || metrics.horizontalAdvance(shown) <= room;
        write(line, both ? shown : QString(), small_, theme_.muted, Qt::AlignLeft);
        const QColor& plain = idle ? theme_.muted : theme_.text;
        write(line, phase, small_, endedBadly(state) ? theme_.alarm : plain, both ? Qt::AlignRight : Qt::AlignLeft);
    }

    void write(const QRectF& line, const QString& text, const QFont& font, const QColor& colour, Qt::Alignment side) {
        if (!text.isEmpty()) {
            painter_.setFont(font);
            painter_.setPen(colour);
            painter_.drawText(line, side | Qt::AlignVCenter | Qt::TextDontClip,
                              QFontMetricsF(font).elidedText(text, Qt::ElideRight, line.width() + 1));
        }
    }

    QPainter& painter_;
    const GraphPicture& picture_;
    const GraphMarks& marks_;
    const Theme& theme_;
    double zoom_;
    bool detailed_;
    double growth_;
    double edgeWidth_ = 0;
    QFont large_ = Theme::font(qRound(13 * growth_), QFont::DemiBold);
    QFont small_ = Theme::font(qRound(11 * growth_));
};

QString roughDuration(double nanos, bool estimated) {
    // Whoever typed 80 would wonder at 80.0.
    static const QRegularExpression noughts(R"(\.0+(?= ))");
    return (estimated ? "≈" : "") +
           qs(formatDuration(std::llround(std::min(nanos, static_cast<double>(kLongestTime))))).remove(noughts);
}

std::array<std::pair<QString, QString>, 3> labelledFigures(const WorkSpan& figures) {
    return {{{QObject::tr("Work"), roughDuration(figures.work, figures.estimated)},
             {QObject::tr("Span"), roughDuration(figures.span, figures.estimated)},
             {QObject::tr("Best speed-up"), qs(formatNumber(figures.speedUp())) + "×"}}};
}

} // namespace

void paintGraph(QPainter& painter, const GraphPicture& picture, const GraphMarks& marks, const Theme& theme,
                const QRectF& visible, double zoom) {
    painter.setRenderHint(QPainter::Antialiasing);
    GraphPainter(painter, picture, marks, theme, zoom).paint(visible);
}

void paintGraphCaption(QPainter& painter, const QRectF& line, const GraphModel& model, bool withFigures,
                       const Theme& theme) {
    painter.setRenderHint(QPainter::Antialiasing);
    double x = line.left();
    const auto write = [&](const QString& text, const QColor& colour, QFont::Weight weight, double gap) {
        painter.setFont(Theme::font(12, weight));
        painter.setPen(colour);
        painter.drawText(QRectF(x, line.top(), 0, line.height()), Qt::AlignVCenter | Qt::TextDontClip, text);
        x += QFontMetricsF(painter.font()).horizontalAdvance(text) + gap;
    };
    if (withFigures) {
        for (const auto& [label, value] : labelledFigures(model.figures)) {
            write(label, theme.muted, QFont::Normal, 5);
            write(value, theme.text, QFont::DemiBold, 16);
        }
    }
    // One kind of edge needs no legend.
    const bool mixed = std::ranges::contains(model.edges, EdgeKind::Any, &GraphEdge::kind);
    for (const EdgeKind kind : {EdgeKind::Needs, EdgeKind::Any}) {
        if (const QPointF tip(x + 28, line.center().y()); mixed && x + 70 < line.right()) {
            painter.setPen(edgePen(kind, theme.muted, 1.5));
            painter.drawLine(tip - QPointF(28, 0), tip - QPointF(9, 0));
            paintArrowhead(painter, tip, kind, theme.muted, theme);
            x += 34;
            write(kind == EdgeKind::Any ? QObject::tr("any") : QObject::tr("needs"), theme.muted, QFont::Normal, 14);
        }
    }
    if (withFigures && x + 100 < line.right()) {
        painter.setPen(QPen(criticalColour(theme), 8, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(x + 4, line.center().y()), QPointF(x + 16, line.center().y()));
        x += 26;
        write(QObject::tr("Critical path"), theme.muted, QFont::Normal, 5);
        const QFontMetricsF metrics(Theme::font(12, QFont::DemiBold));
        int most = kMostOfAPath;
        while (most > 2 && metrics.horizontalAdvance(describeCriticalPath(model, most)) > line.right() - x) {
            --most;
        }
        write(metrics.elidedText(describeCriticalPath(model, most), Qt::ElideMiddle, line.right() - x), theme.text,
              QFont::DemiBold, 0);
    }
}

QString describeCriticalPath(const GraphModel& model, int most) {
    const std::vector<int>& path = model.figures.criticalPath;
    QStringList names;
    for (int index = 0; index < std::ssize(path); ++index) {
        if (index < most - most / 2 || index >= std::ssize(path) - most / 2) {
            names << qs(model.nodes[path[index]].name).simplified();
        } else if (index == most - most / 2) {
            names << "…";
        }
    }
    return names.join(" → ");
}

QString describeFigures(const WorkSpan& figures) {
    QStringList parts;
    for (const auto& [label, value] : labelledFigures(figures)) {
        parts << label + " " + value;
    }
    return parts.join(", ");
}

QString describeState(const NodeState& state) {
    switch (state.phase) {
    case Phase::Unknown: return {};
    case Phase::Waiting: return QObject::tr("waiting");
    case Phase::Queued: return QObject::tr("queued");
    case Phase::Running: return QObject::tr("running");
    case Phase::Ended: break;
    }
    return QString(nameOf(state.outcome)).replace('-', ' ');
}

QString describeWork(const GraphModel& model, int node) {
    const GraphNode& shown = model.nodes[node];
    if (shown.stepCount == 0) {
        return QObject::tr("no steps");
    }
    const QString what = !shown.verb              ? countOf(shown.stepCount, Noun::Step) + ","
                         : shown.verb == Verb::Io ? QObject::tr("I/O")
                                                  : QObject::tr("CPU");
    return what + " " +
           roughDuration(model.figures.nodeTimes[node],
                         shown.verb ? shown.time.starts_with('{') : model.figures.estimated);
}

} // namespace poolscope::ui
