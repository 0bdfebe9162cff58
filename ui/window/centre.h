// The middle of the window: the headline numbers, the tabs, and the timeline with a page above it.
#pragma once

#include <QWidget>

#include <functional>

class QBoxLayout;
class QLabel;
class QSplitter;
class QStackedWidget;
class QTabBar;

namespace poolscope::ui {

class Banner;
class Session;

class Centre : public QWidget {
    Q_OBJECT

public:
    explicit Centre(Session& session);

    void setTimeline(QWidget* timeline);
    void addPage(const QString& title, std::function<QWidget*()> make);
    /// The timeline alone, if there is no such page.
    QWidget* showPage(const QString& title);
    QString currentTitle() const;
    /// Gives the keyboard to the current page, or to the timeline.
    void focusPage();
    /// Null while the timeline is alone.
    QWidget* page() const;
    QWidget* timeline() const { return pages_.front().widget; }
    /// Above everything, for what the user must decide.
    Banner& question() const { return *question_; }
    /// Just above the timeline, so that it does not move the page in which the mistake is being typed.
    Banner& mistake() const { return *mistake_; }
    QSplitter& splitter() const { return *splitter_; }

private:
    struct Page {
        QString title;
        std::function<QWidget*()> make;
        QWidget* widget = nullptr;
    };

    void turnTo(int tab);

    QTabBar* tabs_;
    Banner* question_;
    Banner* mistake_;
    QSplitter* splitter_;
    QStackedWidget* stack_;
    QLabel* nothing_;
    QBoxLayout* lower_;
    /// By tab. The first is the timeline alone.
    std::vector<Page> pages_;
};

} // namespace poolscope::ui
