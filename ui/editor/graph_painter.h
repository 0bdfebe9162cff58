// Paints a graph, for the screen and for figures alike.
#pragma once

#include "engine/graphs/node_states.h"
#include "ui/editor/graph_picture.h"
#include "ui/figure/figure.h"

#include <set>

namespace poolscope::ui {

/// What is shown on top of the graph itself.
struct GraphMarks {
    std::vector<NodeState> states; ///< For each node, or empty.
    std::set<int> nodes;           ///< Selected.
    int edge = kNone;              ///< Selected.
    int hoveredNode = kNone;
    int hoveredEdge = kNone;
    bool criticalPath = true;
    bool ports = true;
};

/// Paints what lies in `visible`, with less detail at a small `zoom`. The painter is in the picture's units.
void paintGraph(QPainter& painter, const GraphPicture& picture, const GraphMarks& marks, const Theme& theme,
                const QRectF& visible, double zoom);

/// One line: work, span and speed-up if `withFigures`, and then as much as fits of the legend and the critical path.
void paintGraphCaption(QPainter& painter, const QRectF& line, const GraphModel& model, bool withFigures,
                       const Theme& theme);

constexpr int kMostOfAPath = 30;
/// "cart → stock → page". Of more than `most` nodes, the middle ones are left out.
QString describeCriticalPath(const GraphModel& model, int most = kMostOfAPath);
/// "Work 1.05 s, span 650 ms, best speed-up 1.62×".
QString describeFigures(const WorkSpan& figures);
/// "running", "timed out". Empty if it is unknown.
QString describeState(const NodeState& state);
/// "I/O 100 ms", "3 steps ≈ 210 ms".
QString describeWork(const GraphModel& model, int node);

Figure graphFigure(const GraphPicture& picture, const GraphMarks& marks, const QString& title,
                   const FigureStyle& style);

} // namespace poolscope::ui
