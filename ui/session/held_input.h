#pragma once

#include <QEvent>
#include <QObject>

#include <deque>
#include <memory>

class QWidget;

namespace poolscope::ui {

class Session;

/// Keeps the keys and clicks for a page while its view is about to change, and plays them once it has. So a name that
/// is typed ahead goes to the new node's field, and is not taken for commands. The rest of the window goes on working.
class HeldInput : public QObject {
public:
    /// `mustWait` is Session::isBehind, or something narrower.
    HeldInput(QWidget* page, Session& session, bool (Session::*mustWait)() const);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    bool isForPage(const QEvent& event) const;
    void play();

    QWidget* page_;
    Session& session_;
    bool (Session::*mustWait_)() const;
    std::deque<std::unique_ptr<QEvent>> held_;
};

} // namespace poolscope::ui
