// An editor's commands, which its buttons, its context menu and its keys all share.
#pragma once

#include <QKeySequence>
#include <QList>
#include <QObject>

#include <functional>

class QAction;
class QMenu;
class QPushButton;

namespace poolscope::ui {

class Session;

/// While `view` has the focus its keys win over the window's shortcuts, which may use the same keys for the timeline.
/// A command waits until the session has caught up, so that it acts on what the last one made.
class Commands : public QObject {
    Q_OBJECT

public:
    Commands(QWidget* view, Session& session);

    /// `name` is the action's object name. `possible` is asked whenever it matters.
    QAction* add(const char* name, const QString& text, const QList<QKeySequence>& keys, std::function<bool()> possible,
                 const std::function<void()>& run);
    /// Separates what follows in the menu.
    void beginGroup();

    /// Brings the buttons up to date.
    void refresh();
    QPushButton* makeButton(const char* name, const QString& caption);
    /// With the commands that are possible now.
    void fill(QMenu* menu);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Command {
        QAction* action;
        std::function<bool()> possible;
    };

    QWidget* view_;
    Session& session_;
    std::vector<Command> commands_;
};

} // namespace poolscope::ui
