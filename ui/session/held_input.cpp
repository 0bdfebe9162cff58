#include "ui/session/held_input.h"

#include "ui/session/session.h"

#include <QApplication>
#include <QKeyEvent>
#include <QWidget>
#include <QWindow>

namespace poolscope::ui {
namespace {

bool isKeyOrClick(QEvent::Type type) {
    return type == QEvent::ShortcutOverride || type == QEvent::KeyPress || type == QEvent::KeyRelease ||
           type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick || type == QEvent::MouseMove ||
           type == QEvent::MouseButtonRelease || type == QEvent::ContextMenu;
}

} // namespace

HeldInput::HeldInput(QWidget* page, Session& session, bool (Session::*mustWait)() const)
    : QObject(page), page_(page), session_(session), mustWait_(mustWait) {
    qApp->installEventFilter(this);
    connect(&session, &Session::opened, this, [this] { held_.clear(); });
}

bool HeldInput::isForPage(const QEvent& event) const {
    const QWidget* window = page_->window();
    switch (event.type()) {
    case QEvent::ShortcutOverride:
    case QEvent::KeyPress: return page_->isAncestorOf(window->focusWidget());
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        return page_->isAncestorOf(window->childAt(static_cast<const QMouseEvent&>(event).position().toPoint()));
    // A drag that has begun goes on.
    default: return false;
    }
}

bool HeldInput::eventFilter(QObject* watched, QEvent* event) {
    // Events are taken before Qt has chosen a widget for them, since that choice may change too.
    const QEvent::Type type = event->type();
    if (!isKeyOrClick(type) || watched != page_->window()->windowHandle() || !session_.isBehind() ||
        (held_.empty() && !((session_.*mustWait_)() && session_.file() && isForPage(*event)))) {
        return false;
    }
    event->accept();
    // A key that is kept down must not go on acting after it is let go.
    const auto* key = dynamic_cast<QKeyEvent*>(event);
    if (type == QEvent::ShortcutOverride || (key != nullptr && key->isAutoRepeat() && !held_.empty())) {
        return true;
    }
    if (held_.empty()) {
        session_.whenCaughtUp(this, [this] { play(); });
    } else if (type == QEvent::MouseMove && held_.back()->type() == type) {
        held_.pop_back();
    }
    held_.emplace_back(event->clone());
    return true;
}

void HeldInput::play() {
    while (!held_.empty() && !session_.isBehind()) {
        const std::unique_ptr<QEvent> event = std::move(held_.front());
        held_.pop_front();
        QCoreApplication::sendEvent(page_->window()->windowHandle(), event.get());
    }
    if (!held_.empty()) {
        session_.whenCaughtUp(this, [this] { play(); });
    }
}

} // namespace poolscope::ui
