#include "ui/window/keyboard.h"

#include <QApplication>
#include <QFileDialog>
#include <QKeyEvent>
#include <QLayout>
#include <QSplitter>

namespace poolscope::ui {
namespace {

void addLaidOut(const QLayout* layout, QList<QWidget*>& widgets) {
    for (int index = 0; layout && index < layout->count(); ++index) {
        QLayoutItem* item = layout->itemAt(index);
        item->widget() ? widgets.append(item->widget()) : addLaidOut(item->layout(), widgets);
    }
}

void addTabStops(QWidget* widget, QList<QWidget*>& stops) {
    if (!widget->focusProxy() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0) {
        stops << widget;
    }
    QList<QWidget*> children;
    addLaidOut(widget->layout(), children);
    const auto* splitter = qobject_cast<QSplitter*>(widget);
    for (int index = 0; splitter && index < splitter->count(); ++index) {
        children << splitter->widget(index);
    }
    for (QWidget* child : widget->findChildren<QWidget*>(Qt::FindDirectChildrenOnly)) {
        if (!children.contains(child)) {
            children << child;
        }
    }
    for (QWidget* child : children) {
        if (child->isVisible() && !child->isWindow()) {
            addTabStops(child, stops);
        }
    }
}

QList<QWidget*> tabStopsOf(QWidget* root) {
    QList<QWidget*> stops;
    addTabStops(root, stops);
    return stops;
}

} // namespace

TabOrder::TabOrder(QObject* parent) : QObject(parent) {
    qApp->installEventFilter(this);
}

bool TabOrder::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress || watched != QApplication::focusWidget()) {
        return false;
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    QWidget* window = QApplication::focusWidget()->window();
    // Qt's own dialog has an order that was made for it.
    if ((key == Qt::Key_Tab || key == Qt::Key_Backtab) && !qobject_cast<QFileDialog*>(window)) {
        const QList<QWidget*> stops = tabStopsOf(window);
        for (qsizetype index = 1; index < stops.size(); ++index) {
            QWidget::setTabOrder(stops[index - 1], stops[index]);
        }
    }
    return false;
}

QWidget* frontWindow(QWidget* window) {
    const QList<QWidget*> children = window->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    const auto cover = std::ranges::find_if(
        children, [](const QWidget* child) { return child->isVisible() && child->isFullScreen(); });
    return cover == children.end() ? window : *cover;
}

void focusNextPart(const QList<QWidget*>& parts, int direction) {
    const auto holdsFocus = [](const QWidget* part) { return part && part->isAncestorOf(QApplication::focusWidget()); };
    const qsizetype from = std::ranges::find_if(parts, holdsFocus) - parts.begin();
    for (qsizetype step = 1; step <= parts.size(); ++step) {
        QWidget* part = parts[(from + parts.size() + step * direction) % parts.size()];
        const QList<QWidget*> stops = part && part->isVisible() ? tabStopsOf(part) : QList<QWidget*>();
        if (!stops.isEmpty()) {
            // Or the style would draw no ring.
            part->window()->setAttribute(Qt::WA_KeyboardFocusChange);
            (part->focusProxy() ? part : stops.front())->setFocus(Qt::TabFocusReason);
            return;
        }
    }
}

} // namespace poolscope::ui
