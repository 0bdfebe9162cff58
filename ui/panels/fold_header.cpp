#include "ui/panels/fold_header.h"

#include "ui/theme/lines.h"
#include "ui/theme/theme.h"

#include <QPainter>
#include <QStyleOption>

namespace poolscope::ui {

FoldHeader::FoldHeader(const QString& heading) : heading_(heading) {
    setCheckable(true);
    setAccessibleName(heading);
    setAttribute(Qt::WA_Hover);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void FoldHeader::setSummary(const QString& summary) {
    if (std::exchange(summary_, summary) != summary) {
        update();
    }
}

void FoldHeader::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    QStyleOption option;
    option.initFrom(this);
    style()->drawPrimitive(QStyle::PE_FrameFocusRect, &option, &painter);
    option.rect.setWidth(10);
    style()->drawPrimitive(isChecked() ? QStyle::PE_IndicatorArrowDown : QStyle::PE_IndicatorArrowRight, &option,
                           &painter);
    QRect box = rect().adjusted(16, 0, 0, 0);
    if (!isChecked()) {
        painter.setFont(Theme::font(12));
        painter.setPen(theme.muted);
        writeLine(painter, box, summary_, Qt::AlignRight);
        box.adjust(0, 0, -widthOfLine(summary_, painter.font()) - 8, 0);
    }
    painter.setFont(Theme::font(12, QFont::DemiBold));
    painter.setPen(underMouse() ? theme.text : theme.muted);
    writeLine(painter, box, heading_);
}

} // namespace poolscope::ui
