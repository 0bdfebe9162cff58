#include "ui/editor/graph_painter.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace poolscope::ui {

Figure graphFigure(const GraphPicture& picture, const GraphMarks& marks, const QString& title,
                   const FigureStyle& style) {
    constexpr double largestZoom = 1.6;
    // The title and the figures keep up with nodes that have room to grow.
    const double type = std::clamp(style.size.width() / 920, 1.0, 1.4);
    const QMarginsF margins(24, 56 * type, 24, 52 * type);
    const QRectF content = picture.bounds().adjusted(-10, -10, 10, 10);
    QSizeF size = style.size;
    double zoom = std::min(largestZoom, std::max(1.0, size.shrunkBy(margins).width()) / content.width());
    if (size.height() <= 0) {
        const double tallest = std::min(kLargestFigureSide / 2.0, 3 * size.width()) / style.zoom;
        size.setHeight(std::ceil(std::min(tallest, content.size().height() * zoom + margins.top() + margins.bottom())));
    }
    const QRectF area = QRectF({}, size) - margins;
    zoom = std::min(zoom, std::max(1.0, area.height()) / content.height());
    const GraphMarks shown{.states = marks.states, .criticalPath = marks.criticalPath, .ports = false};
    const auto paint = [=, theme = style.theme](QPainter& painter) {
        painter.fillRect(QRectF({}, size), theme.surface);
        const QRectF page(area.topLeft() / type, QSizeF(area.width(), size.height()) / type);
        painter.save();
        painter.scale(type, type);
        painter.setFont(Theme::font(18, QFont::DemiBold));
        painter.setPen(theme.text);
        painter.drawText(QRectF(page.left(), 16, page.width(), 28), Qt::AlignVCenter | Qt::TextDontClip,
                         QFontMetricsF(painter.font()).elidedText(title, Qt::ElideRight, page.width()));
        paintGraphCaption(painter, {page.left(), page.height() - 40, page.width(), 24}, picture.model(),
                          shown.criticalPath, theme);
        painter.restore();
        painter.save();
        painter.translate(area.center());
        painter.scale(zoom, zoom);
        painter.translate(-content.center());
        // A figure can be enlarged, so it keeps every detail.
        paintGraph(painter, picture, shown, theme, content, 1);
        painter.restore();
    };
    return {size, style.zoom, title, paint};
}

} // namespace poolscope::ui
