#include "ui/window/toast.h"

#include "ui/theme/theme.h"

#include <QAccessible>
#include <QEvent>
#include <QPainter>

namespace poolscope::ui {
namespace {

constexpr int kWidestToast = 620;
constexpr int kToastFlags = Qt::AlignLeft | Qt::AlignVCenter | Qt::TextWordWrap;
constexpr QMargins kToastMargins(16, 10, 16, 10);

} // namespace

Toast::Toast(QWidget* window) : QLabel(window) {
    setObjectName("notice");
    setTextFormat(Qt::PlainText);
    window->installEventFilter(this);
    timer_.setSingleShot(true);
    connect(&timer_, &QTimer::timeout, this, &QWidget::hide);
    hide();
}

void Toast::say(const QString& message) {
    setText(message.left(1000));
    place();
    show();
    raise();
    timer_.start(3000 + 50 * static_cast<int>(text().size()));
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Toast::place() {
    const QSize needed = fontMetrics().boundingRect(0, 0, kWidestToast, 0, kToastFlags, text()).size();
    // Widths are rounded, and a line that lacks one pixel would wrap out of sight.
    resize((needed + QSize(6, 0)).grownBy(kToastMargins).boundedTo(parentWidget()->size()));
    move((parentWidget()->width() - width()) / 2, parentWidget()->height() - height() - 72);
}

bool Toast::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize) {
        place();
    }
    return false;
}

void Toast::mousePressEvent(QMouseEvent* /*event*/) {
    hide();
}

void Toast::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(currentTheme().text);
    painter.drawRoundedRect(rect(), 8, 8);
    painter.setPen(currentTheme().surface);
    painter.drawText(rect().marginsRemoved(kToastMargins), kToastFlags, text());
}

} // namespace poolscope::ui
