#include "ui/editor/commands.h"

#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QAction>
#include <QKeyEvent>
#include <QMenu>

namespace poolscope::ui {

Commands::Commands(QWidget* view, Session& session) : QObject(view), view_(view), session_(session) {
    view->installEventFilter(this);
}

QAction* Commands::add(const char* name, const QString& text, const QList<QKeySequence>& keys,
                       std::function<bool()> possible, const std::function<void()>& run) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcuts(keys);
    action->setShortcutVisibleInContextMenu(true);
    connect(action, &QAction::triggered, this, [this, possible, run] {
        session_.whenCaughtUp(this, [possible, run] {
            if (possible()) {
                run();
            }
        });
    });
    commands_.push_back({action, std::move(possible)});
    return action;
}

void Commands::beginGroup() {
    add("", {}, {}, [] { return true; }, [] {})->setSeparator(true);
}

void Commands::refresh() {
    for (const Command& command : commands_) {
        command.action->setEnabled(command.possible());
    }
}

QPushButton* Commands::makeButton(const char* name, const QString& caption) {
    auto* action = findChild<QAction*>(name);
    QPushButton* made = button(caption, ButtonLook::Quiet);
    const QString text = action->iconText();
    const QString keys = action->shortcut().toString(QKeySequence::NativeText);
    made->setObjectName(name);
    made->setAccessibleName(text);
    made->setToolTip(plainTip(keys.isEmpty() ? text : tr("%1 (%2)").arg(text, keys)));
    made->setFocusPolicy(Qt::TabFocus);
    connect(action, &QAction::enabledChanged, made, &QWidget::setEnabled);
    connect(made, &QPushButton::clicked, action, [this, action] {
        view_->setFocus();
        action->trigger();
    });
    return made;
}

void Commands::fill(QMenu* menu) {
    refresh();
    for (const Command& command : commands_) {
        if (command.action->isEnabled()) {
            menu->addAction(command.action);
        }
    }
}

bool Commands::eventFilter(QObject* /*watched*/, QEvent* event) {
    if ((event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) || !view_->hasFocus()) {
        return false;
    }
    const auto* press = static_cast<QKeyEvent*>(event);
    Qt::KeyboardModifiers modifiers = press->modifiers() & ~Qt::KeypadModifier;
    // Many keyboards need Shift to type a plus.
    modifiers.setFlag(Qt::ShiftModifier, modifiers.testFlag(Qt::ShiftModifier) && press->key() != Qt::Key_Plus);
    const QKeySequence keys(QKeyCombination(modifiers, static_cast<Qt::Key>(press->key())));
    for (const Command& command : commands_) {
        if (command.action->shortcuts().contains(keys) && command.possible()) {
            event->accept();
            if (event->type() == QEvent::KeyPress) {
                command.action->setEnabled(true);
                command.action->trigger();
            }
            return true;
        }
    }
    return false;
}

} // namespace poolscope::ui
