#pragma once

#include <QTimer>
#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace poolscope::ui {

class Session;

/// Which clock the run on screen had and how it ended, or how far the one under way has come.
class RunStatus : public QWidget {
    Q_OBJECT

public:
    explicit RunStatus(Session& session);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void refresh();
    void showProgress();
    void showOutcome();

    Session& session_;
    QLabel* text_;
    QProgressBar* progress_;
    QPushButton* stop_;
    QPushButton* simulate_;
    /// Its first tick comes late enough that a quick simulation shows no progress at all.
    QTimer tick_;
};

} // namespace poolscope::ui
