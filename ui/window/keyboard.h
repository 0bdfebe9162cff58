// Getting around by keyboard, in every window of the program.
#pragma once

#include <QObject>

namespace poolscope::ui {

/// While it lives, Tab goes through a window's controls in the order of its layouts, whenever they were made.
class TabOrder : public QObject {
public:
    explicit TabOrder(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

/// What a dialog must belong to if it is to be seen: `window`, or Present mode while that covers it.
QWidget* frontWindow(QWidget* window);

/// Gives the keyboard to the part after the one that has it, or with a `direction` of -1 to the part before.
void focusNextPart(const QList<QWidget*>& parts, int direction);

} // namespace poolscope::ui
