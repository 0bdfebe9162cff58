#include "ui/window/documents.h"

#include "ui/figure/export_dialog.h"
#include "ui/session/session.h"
#include "ui/session/text_file.h"
#include "ui/theme/text.h"
#include "ui/window/banner.h"
#include "ui/window/keyboard.h"
#include "ui/window/workbench.h"

#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QPointer>
#include <QSettings>

namespace poolscope::ui {
namespace {

constexpr int kMostRecent = 10;

QStringList recentFiles() {
    return QSettings().value("recent").toStringList();
}

void addToRecent(const QString& path) {
    if (!path.startsWith(':')) {
        QStringList files = recentFiles();
        files.prepend(QFileInfo(path).absoluteFilePath());
        files.removeDuplicates();
        QSettings().setValue("recent", files.mid(0, kMostRecent));
    }
}

QDir lastFolder() {
    return recentFiles().isEmpty() ? QDir::current() : QFileInfo(recentFiles().front()).dir();
}

QString fileNameOf(const QString& path) {
    return QFileInfo(path).fileName();
}

/// What was made from a template is named after the title that its author gave it.
QString proposedFile(const Session& session) {
    const bool fromTemplate = QFileInfo::exists(":/templates/" + session.name() + ".yaml");
    return lastFolder().filePath(asFileName(fromTemplate ? session.title().toLower() : session.name()) + ".yaml");
}

QString reasonFor(const InputError& error) {
    return error.place().line > 0 ? Documents::tr("Line %1: %2").arg(error.place().line).arg(qs(error.what()))
                                  : qs(error.what());
}

int ask(QWidget* window, const QString& question, QMessageBox::StandardButtons answers) {
    QMessageBox box(QMessageBox::NoIcon, "Poolscope", question, answers, frontWindow(window));
    box.setTextFormat(Qt::PlainText);
    return box.exec();
}

} // namespace

Documents::Documents(Workbench& workbench, Banner& question)
    : QObject(workbench.window()), workbench_(workbench), session_(workbench.session()), question_(question),
      recovery_(session_) {
    settled_.setSingleShot(true);
    settled_.setInterval(100);
    connect(&watcher_, &QFileSystemWatcher::fileChanged, &settled_, qOverload<>(&QTimer::start));
    connect(&watcher_, &QFileSystemWatcher::directoryChanged, this, [this] {
        if (watcher_.files().isEmpty()) {
            settled_.start();
        }
    });
    connect(&settled_, &QTimer::timeout, this, &Documents::noticeChange);
    connect(&session_, &Session::opened, this, &Documents::watch);
    connect(&recovery_, &Recovery::failed, this, [this](const QString& why) { workbench_.notify(why); });
}

void Documents::complain(const QString& what, const QString& why) {
    ask(workbench_.window(), what + "\n\n" + why, QMessageBox::Ok);
}

void Documents::open(const QString& path) {
    const bool taken = !path.startsWith(':') && QFileInfo(path).isFile() &&
                       std::ranges::any_of(openers_, [&path](const auto& opener) { return opener(path); });
    try {
        if (!taken) {
            // Nobody is asked to give up their work for a file that cannot be read.
            TextFile::read(path);
            if (!mayReplace()) {
                return;
            }
            session_.openFile(path);
        }
        addToRecent(path);
    } catch (const InputError& error) {
        complain(tr("%1 cannot be opened.").arg(fileNameOf(path)), reasonFor(error));
    }
}

void Documents::chooseAndOpen() {
    const QString path = QFileDialog::getOpenFileName(
        workbench_.window(), tr("Open"), lastFolder().path(),
        tr("Scenarios, traces and Spring settings (*.yaml *.yml *.json *.gz *.properties);;All files (*)"));
    if (!path.isEmpty()) {
        open(path);
    }
}

void Documents::openTemplate(const QString& name) {
    if (mayReplace()) {
        session_.openText(TextFile::read(":/templates/" + name + ".yaml").text(), name);
        workbench_.showPage(session_.scenario()->graphs.empty() ? tr("Steps") : tr("Graph"))
            ->setFocus(Qt::ShortcutFocusReason);
    }
}

void Documents::commitTyping() {
    session_.catchUp();
    if (QWidget* typedIn = workbench_.window()->focusWidget(); typedIn && typedIn->hasFocus()) {
        const QPointer<QWidget> alive(typedIn);
        typedIn->clearFocus();
        if (alive && alive->isVisible()) {
            alive->setFocus();
        }
        session_.catchUp();
    }
}

bool Documents::save() {
    commitTyping();
    if (session_.path().isEmpty()) {
        return saveAs();
    }
    if (session_.changedOnDisk() && !keepsOwnText_) {
        const QString question = tr("Another program has changed %1. Save over its changes?");
        if (ask(workbench_.window(), question.arg(fileNameOf(session_.path())),
                QMessageBox::Save | QMessageBox::Cancel) != QMessageBox::Save) {
            return false;
        }
    }
    return saveTo(session_.path());
}

bool Documents::saveAs() {
    commitTyping();
    QFileDialog dialog(frontWindow(workbench_.window()),
                       session_.isLesson() ? tr("Save a copy of the lesson") : tr("Save as"),
                       session_.path().isEmpty() ? proposedFile(session_) : session_.path(),
                       tr("Scenarios (*.yaml *.yml);;All files (*)"));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix("yaml");
    return dialog.exec() == QDialog::Accepted && saveTo(dialog.selectedFiles().value(0));
}

bool Documents::saveTo(const QString& path) {
    try {
        session_.saveAs(path);
    } catch (const InputError& error) {
        complain(tr("%1 could not be saved.").arg(QDir::toNativeSeparators(path)),
                 tr("%1 Nothing on the disk has changed. Try Save As with another place.").arg(reasonFor(error)));
        return false;
    }
    addToRecent(path);
    watch();
    workbench_.notify(tr("Saved %1").arg(QDir::toNativeSeparators(path)));
    return true;
}

bool Documents::mayReplace() {
    commitTyping();
    const bool fileIsGone = !session_.path().isEmpty() && !QFileInfo::exists(session_.path());
    if (!session_.isModified() && !fileIsGone) {
        return true;
    }
    const QString question = session_.isLesson() ? tr("Save your copy of the lesson “%1”?").arg(session_.title())
                             : fileIsGone        ? tr("The file of “%1” is gone. Save it again?").arg(session_.title())
                                                 : tr("Save the changes to “%1”?").arg(session_.title());
    const int answer =
        ask(workbench_.window(), question, QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void Documents::watch() {
    keepsOwnText_ = false;
    if (std::exchange(asksAboutFile_, false)) {
        question_.hide();
    }
    if (const QStringList watched = watcher_.files() + watcher_.directories(); !watched.isEmpty()) {
        watcher_.removePaths(watched);
    }
    // Many editors replace the file, which ends the watch on it. The folder tells when it is back.
    if (const QFileInfo file(session_.path()); !session_.path().isEmpty()) {
        watcher_.addPaths(file.exists() ? QStringList{file.filePath(), file.path()} : QStringList{file.path()});
    }
}

void Documents::noticeChange() {
    watch();
    if (!session_.changedOnDisk()) {
        return;
    }
    commitTyping();
    if (!session_.isModified()) {
        reload();
        return;
    }
    asksAboutFile_ = true;
    question_.say(
        tr("Another program has changed %1, and you have unsaved changes here.").arg(fileNameOf(session_.path())),
        {{tr("Reload"), [this] { reload(); }}, {tr("Keep mine"), [this] { keepsOwnText_ = true; }}});
}

void Documents::reload() {
    try {
        session_.reload();
        workbench_.notify(tr("Reloaded %1. Undo brings back what was here.").arg(fileNameOf(session_.path())));
    } catch (const InputError& error) {
        workbench_.notify(
            tr("%1 has changed, and cannot be read. %2").arg(fileNameOf(session_.path()), reasonFor(error)));
    }
}

void Documents::recover(bool atOnce) {
    const std::optional<Recovery::Draft> draft = recovery_.findDraft();
    if (!draft) {
        return;
    }
    const auto restore = [this, draft] {
        if (mayReplace()) {
            recovery_.restore(*draft);
            workbench_.notify(tr("Your unsaved work on %1 is back.").arg(draft->name));
        }
        recover(false);
    };
    if (atOnce || (!draft->source.isEmpty() && draft->source == session_.source() && !session_.isModified())) {
        restore();
        return;
    }
    const auto discard = [this] {
        recovery_.discardDraft();
        recover(false);
    };
    asksAboutFile_ = false;
    question_.say(tr("Poolscope ended with unsaved work on %1.").arg(draft->name),
                  {{tr("Restore"), restore}, {tr("Discard"), discard}});
}

void Documents::fillRecent(QMenu* menu) {
    menu->clear();
    for (const QString& path : recentFiles()) {
        menu->addAction(plainCaption(QDir::toNativeSeparators(path)), this, [this, path] { open(path); });
    }
    if (menu->isEmpty()) {
        menu->addAction(tr("No file has been opened yet"))->setEnabled(false);
    }
}

} // namespace poolscope::ui
