#pragma once

#include <QWidget>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace poolscope::ui {

class MarkdownView;
class Player;
class Session;
class TimelineView;
class Workbench;

/// Present mode: a window for a projector that asks the lesson's question first. The timeline shows nothing beyond
/// the playhead, and the results and the answer stay hidden, until they are asked for. It deletes itself when closed.
class Presentation : public QWidget {
    Q_OBJECT

public:
    Presentation(Workbench& workbench, Player& player);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    int scaled(int pixels) const;
    QPushButton* makeButton(const QString& caption, const char* name) const;
    QLayout* makeHeader();
    QWidget* makeOpening();
    QWidget* makeSide();
    /// Goes back to the question, with nothing played or revealed.
    void askAgain();
    void showScenario();
    void showVariants();
    void showResults();
    void showOpening();

    Workbench& workbench_;
    Session& session_;
    Player& player_;
    double scale_;
    TimelineView* view_;
    QLabel* title_ = nullptr;
    QBoxLayout* variants_ = nullptr;
    /// Covers the timeline until there is something to see in it.
    QWidget* opening_ = nullptr;
    MarkdownView* description_ = nullptr;
    MarkdownView* openingQuestion_ = nullptr;
    MarkdownView* question_ = nullptr;
    MarkdownView* answer_ = nullptr;
    QLabel* results_ = nullptr;
    QPushButton* revealResults_ = nullptr;
    QPushButton* revealAnswer_ = nullptr;
};

} // namespace poolscope::ui
