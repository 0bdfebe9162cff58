#include "ui/panels/breakdown_bar.h"

#include "engine/base/wording.h"
#include "ui/theme/lines.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QPainter>

namespace poolscope::ui {
namespace {

constexpr int kBarHeight = 14;
constexpr int kThinBarHeight = 9;
/// A smaller part would take a pixel of the bar, and a line of the legend.
constexpr double kLeastShare = 0.005;
constexpr int kLegendLine = 18;
constexpr int kSwatchRoom = 15;

void fillCause(QPainter& painter, const QRectF& box, Cause cause) {
    const Theme& theme = currentTheme();
    if (cause != Cause::Queued) {
        painter.fillRect(box, theme.cause(cause));
        return;
    }
    painter.save();
    painter.setClipRect(box, Qt::IntersectClip);
    painter.fillRect(box, theme.pale(theme.hatch, 0.16));
    painter.setPen(QPen(theme.hatch, 1.3));
    for (int x = qFloor(box.left() - box.height()); x < box.right(); x += 6) {
        painter.drawLine(QPointF(x, box.bottom()), QPointF(x + box.height(), box.top()));
    }
    painter.restore();
}

} // namespace

BreakdownBar::BreakdownBar(QWidget* parent) : QWidget(parent) {
    QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setFont(Theme::font(12));
    setAccessibleName(tr("Where the time went"));
}

void BreakdownBar::setBreakdown(const Breakdown& breakdown, const QString& title) {
    const int before = heightForWidth(width());
    parts_.clear();
    title_ = title;
    total_ = qs(formatDuration(breakdown.total()));
    QStringList times;
    for (int index = 0; index < kCauseCount; ++index) {
        const auto cause = static_cast<Cause>(index);
        if (breakdown[cause] > 0) {
            const double share = static_cast<double>(breakdown[cause]) / static_cast<double>(breakdown.total());
            const QString caption = qs(nameOf(cause)) + " " + qs(formatPercent(share));
            if (share >= kLeastShare) {
                parts_.push_back({cause, share, caption});
            }
            times << caption + ": " + qs(formatDuration(breakdown[cause]));
        }
    }
    setToolTip(plainTip(times.join('\n')));
    setAccessibleDescription((title + " " + times.join(", ")).trimmed());
    if (heightForWidth(width()) != before) {
        updateGeometry();
    }
    update();
}

std::vector<QRect> BreakdownBar::legend(int width) const {
    std::vector<QRect> boxes;
    QPoint next(0, kBarHeight + 5);
    for (const Part& part : parts_) {
        const int needed = kSwatchRoom + widthOfLine(part.caption, font());
        if (next.x() > 0 && next.x() + needed > width) {
            next = {0, next.y() + kLegendLine};
        }
        boxes.emplace_back(next, QSize(needed, kLegendLine));
        next.rx() += needed + 14;
    }
    return boxes;
}

int BreakdownBar::heightForWidth(int width) const {
    if (!title_.isEmpty()) {
        return kLegendLine + 1 + kThinBarHeight;
    }
    return parts_.empty() ? kBarHeight + 5 + kLegendLine : legend(width).back().bottom() + 1;
}

void BreakdownBar::paintTitle(QPainter& painter) const {
    QRect line(0, 0, width(), kLegendLine);
    const int totalWidth = widthOfLine(": " + total_, font());
    const int titleWidth = std::min(widthOfLine(title_, font()), width() * 2 / 3 - totalWidth);
    painter.setPen(currentTheme().text);
    writeLine(painter, {0, 0, titleWidth, kLegendLine}, title_);
    line.setLeft(titleWidth);
    writeLine(painter, line, ": " + total_);
    line.setLeft(titleWidth + totalWidth + 8);
    painter.setPen(currentTheme().muted);
    if (!parts_.empty()) {
        writeLine(painter, line, std::ranges::max(parts_, {}, &Part::share).caption, Qt::AlignRight, Qt::ElideLeft);
    }
}

void BreakdownBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRect bar =
        title_.isEmpty() ? QRect(0, 0, width(), kBarHeight) : QRect(0, kLegendLine + 1, width(), kThinBarHeight);
    painter.fillRect(bar, currentTheme().line);
    double reached = 0;
    for (const Part& part : parts_) {
        const int left = qRound(reached * width());
        reached = &part == &parts_.back() ? 1 : reached + part.share;
        fillCause(painter, QRectF(left, bar.top(), qRound(reached * width()) - left, bar.height()), part.cause);
        if (left > 0) {
            painter.fillRect(left, bar.top(), 1, bar.height(), currentTheme().surface);
        }
    }
    if (!title_.isEmpty()) {
        return paintTitle(painter);
    }
    painter.setPen(currentTheme().muted);
    const std::vector<QRect> boxes = legend(width());
    for (std::size_t index = 0; index < parts_.size(); ++index) {
        fillCause(painter, QRectF(boxes[index].x(), boxes[index].y() + 4, 10, 10), parts_[index].cause);
        writeLine(painter, boxes[index].adjusted(kSwatchRoom, 0, 0, 0), parts_[index].caption);
    }
}

} // namespace poolscope::ui
