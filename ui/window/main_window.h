#pragma once

#include "ui/session/session.h"
#include "ui/window/workbench.h"

#include <QMainWindow>
#include <QPointer>

#include <map>

class QBoxLayout;
class QLabel;
class QPushButton;
class QSplitter;

namespace poolscope::ui {

class Centre;
class DetailsPanel;
class Documents;
class Gallery;
class SettingsPanel;
class Toast;
class VariantBar;

/// It starts with no document: give it one with `open`, or through its session.
class MainWindow : public QMainWindow, public Workbench {
    Q_OBJECT

public:
    MainWindow();
    ~MainWindow() override;

    /// A file of any kind that Poolscope reads, or a lesson's name.
    void open(const QString& what);
    Documents& documents() { return *documents_; }

    Session& session() override { return session_; }
    QWidget* window() override { return this; }
    QMenu* menu(Menu menu) override { return menus_.at(menu); }
    void place(Slot slot, QWidget* widget) override;
    void addPage(const QString& title, std::function<QWidget*()> make) override;
    QWidget* showPage(const QString& title) override;
    void addOpener(std::function<bool(const QString& path)> open) override;
    void chooseLesson() override;
    bool mayReplaceDocument() override;
    void notify(const QString& message) override;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    // In menus.cpp.
    void makeMenus();
    void fillFileMenu();
    void fillEditMenu();
    void fillViewMenu();
    void finishMenus();

    QWidget* makeTopBar();
    void showTitle();
    void showMistake();
    void showPanels();
    void restoreLayout();
    void rememberLayout() const;

    Session session_;
    std::map<Menu, QMenu*> menus_;
    QAction* afterPages_ = nullptr;
    int pageCount_ = 0;
    QWidget* topBar_ = nullptr;
    QLabel* title_ = nullptr;
    QLabel* edited_ = nullptr;
    VariantBar* variants_ = nullptr;
    QBoxLayout* besideVariants_ = nullptr;
    QBoxLayout* topRight_ = nullptr;
    QPushButton* export_ = nullptr;
    SettingsPanel* settings_ = nullptr;
    Centre* centre_ = nullptr;
    DetailsPanel* details_ = nullptr;
    QSplitter* columns_ = nullptr;
    Toast* toast_ = nullptr;
    Documents* documents_ = nullptr;
    QPointer<Gallery> gallery_;
};

} // namespace poolscope::ui
