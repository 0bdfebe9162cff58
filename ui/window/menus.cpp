#include "ui/panels/details_panel.h"
#include "ui/panels/settings_panel.h"
#include "ui/panels/things.h"
#include "ui/teach/about_dialog.h"
#include "ui/theme/theme.h"
#include "ui/window/banner.h"
#include "ui/window/centre.h"
#include "ui/window/documents.h"
#include "ui/window/keyboard.h"
#include "ui/window/main_window.h"
#include "ui/window/variant_bar.h"

#include <QMenuBar>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QUndoStack>

namespace poolscope::ui {

void MainWindow::makeMenus() {
    menus_ = {{Menu::File, menuBar()->addMenu(tr("&File"))}, {Menu::Edit, menuBar()->addMenu(tr("&Edit"))},
              {Menu::View, menuBar()->addMenu(tr("&View"))}, {Menu::Run, menuBar()->addMenu(tr("&Run"))},
              {Menu::Help, menuBar()->addMenu(tr("&Help"))}, {Menu::Import, new QMenu(tr("&Import"), this)},
              {Menu::Export, new QMenu(tr("&Export"), this)}};
    fillFileMenu();
    fillEditMenu();
    fillViewMenu();
}

void MainWindow::fillFileMenu() {
    QMenu* file = menus_.at(Menu::File);
    QMenu* fresh = file->addMenu(tr("&New"));
    const auto addTemplate = [&](const QString& caption, const QString& name) {
        QAction* action = fresh->addAction(caption, this, [this, name] { documents_->openTemplate(name); });
        action->setObjectName("new " + name);
        return action;
    };
    addTemplate(tr("Blank &Graph"), "blank-graph")->setShortcut(QKeySequence::New);
    addTemplate(tr("&Fan-out"), "fan-out");
    addTemplate(tr("&Web Service"), "web-service");
    file->addAction(tr("&Lessons…"), QKeySequence("Ctrl+L"), this, &MainWindow::chooseLesson);
    file->addAction(tr("&Open…"), QKeySequence::Open, documents_, &Documents::chooseAndOpen);
    QMenu* recent = file->addMenu(tr("Open &Recent"));
    recent->setObjectName("recent");
    connect(recent, &QMenu::aboutToShow, this, [this, recent] { documents_->fillRecent(recent); });
    file->addMenu(menus_.at(Menu::Import));
    file->addSeparator();
    for (QAction* save :
         {file->addAction(tr("&Save"), QKeySequence::Save, documents_, &Documents::save),
          file->addAction(tr("Save &As…"), QKeySequence("Ctrl+Shift+S"), documents_, &Documents::saveAs)}) {
        save->setEnabled(false);
        connect(&session_, &Session::opened, save, [this, save] { save->setEnabled(session_.hasDocument()); });
    }
    file->addMenu(menus_.at(Menu::Export));
}

void MainWindow::fillEditMenu() {
    QMenu* edit = menus_.at(Menu::Edit);
    QAction* undo = session_.undoStack().createUndoAction(this, tr("&Undo"));
    undo->setShortcuts(QKeySequence::Undo);
    QAction* redo = session_.undoStack().createRedoAction(this, tr("&Redo"));
    redo->setShortcuts({QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")});
    // The edit that is still being made is the one to undo.
    for (const auto& [action, step] : {std::pair(undo, &QUndoStack::undo), std::pair(redo, &QUndoStack::redo)}) {
        disconnect(action, &QAction::triggered, &session_.undoStack(), nullptr);
        connect(action, &QAction::triggered, this, [this, step = step] {
            const auto take = [this, step] { (session_.undoStack().*step)(); };
            session_.hasEditsWaiting() ? session_.whenCaughtUp(this, take) : take();
        });
    }
    connect(&session_, &Session::statusChanged, undo,
            [this, undo] { undo->setEnabled(session_.undoStack().canUndo() || session_.hasEditsWaiting()); });
    edit->addActions({undo, redo});
    edit->addSeparator();
    const Things things(session_, this);
    QMenu* add = edit->addMenu(tr("&Add"));
    things.fillAddMenu(add, [this](const Path& thing) { settings_->reveal(thing); });
    QAction* rename = edit->addAction(tr("Re&name Variant…"), this,
                                      [this, things] { things.rename({"variants", session_.variant()}); });
    QAction* remove = edit->addAction(tr("Remove &Variant"), this,
                                      [this, things] { things.remove({"variants", session_.variant()}); });
    QAction* describe = edit->addAction(tr("&Title, Question and Answer…"), QKeySequence("Ctrl+I"), this,
                                        [this] { AboutDialog::edit(session_, this); });
    edit->addSeparator();
    connect(&session_, &Session::scenarioChanged, this, [this, add, rename, remove, describe] {
        describe->setEnabled(session_.canEdit());
        add->setEnabled(session_.canEdit());
        for (QAction* action : {rename, remove}) {
            action->setEnabled(session_.canEdit() && !session_.variant().empty());
        }
    });
}

void MainWindow::fillViewMenu() {
    QMenu* view = menus_.at(Menu::View);
    afterPages_ = view->addSeparator();
    view->addAction(tr("&Next Variant"), QKeySequence("Ctrl+PgDown"), this, [this] { variants_->step(1); });
    view->addAction(tr("&Previous Variant"), QKeySequence("Ctrl+PgUp"), this, [this] { variants_->step(-1); });
    const auto moveOn = [this](int direction) {
        focusNextPart({topBar_, settings_, &centre_->question(), centre_->page(), centre_->timeline(), details_},
                      direction);
    };
    view->addAction(tr("Ne&xt Part of the Window"), QKeySequence("F6"), this, [moveOn] { moveOn(1); });
    view->addAction(tr("Pre&vious Part of the Window"), QKeySequence("Shift+F6"), this, [moveOn] { moveOn(-1); });
    view->addSeparator();
}

void MainWindow::finishMenus() {
    QMenu* view = menus_.at(Menu::View);
    view->addSeparator();
    const auto addSwitch = [&](const QString& caption, const char* keys, const QString& setting, bool on) {
        QAction* action = view->addAction(caption, QKeySequence(keys));
        action->setCheckable(true);
        action->setChecked(on);
        connect(action, &QAction::toggled, this, [setting](bool checked) { QSettings().setValue(setting, checked); });
        return action;
    };
    for (const QAction* panel : {addSwitch(tr("&Settings Panel"), "Ctrl+[", "window/settings", !settings_->isHidden()),
                                 addSwitch(tr("&Details Panel"), "Ctrl+]", "window/details", !details_->isHidden())}) {
        connect(panel, &QAction::toggled, this, &MainWindow::showPanels);
    }
    connect(addSwitch(tr("Dar&k Theme"), "Ctrl+Shift+D", "window/dark", currentTheme().kind == Theme::Kind::Dark),
            &QAction::toggled, this,
            [](bool on) { Appearance::instance().setTheme(on ? Theme::dark() : Theme::light()); });

    menus_.at(Menu::File)->addSeparator();
    menus_.at(Menu::File)->addAction(tr("&Quit"), QKeySequence("Ctrl+Q"), this, &QWidget::close);
    menus_.at(Menu::Help)->addAction(tr("&About Poolscope"), this, [this] {
        QMessageBox::about(this, tr("About Poolscope"),
                           tr("Poolscope %1 shows what thread pools do with your tasks.\n\nIt is free software under "
                              "the GNU GPL, version 3 or later, and is built with Qt and QCustomPlot.")
                               .arg(POOLSCOPE_VERSION));
    });
    for (const auto& [which, each] : menus_) {
        each->menuAction()->setVisible(!each->isEmpty());
    }
    export_->setHidden(menus_.at(Menu::Export)->isEmpty());
}

} // namespace poolscope::ui
