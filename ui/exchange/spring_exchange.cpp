#include "ui/exchange/spring_exchange.h"

#include "ui/exchange/copy_dialog.h"
#include "ui/exchange/import_dialog.h"
#include "ui/session/session.h"
#include "ui/window/workbench.h"

#include <QFileDialog>
#include <QMenu>

namespace poolscope::ui {
namespace {

struct FirstImport {
    std::shared_ptr<const spring::Configuration> configuration;
    spring::Import imported;

    bool leavesAChoice() const { return !imported.knownProfiles.empty() || !imported.unknown.empty(); }
};

FirstImport importUnasked(const QString& path) {
    auto configuration = std::make_shared<const spring::Configuration>(spring::openConfiguration(path.toStdString()));
    FirstImport first{configuration, spring::importSettings(*configuration)};
    if (first.imported.failure && !first.leavesAChoice()) {
        throw InputError(*first.imported.failure);
    }
    return first;
}

} // namespace

SpringExchange::SpringExchange(Workbench& workbench)
    : QObject(&workbench.session()), workbench_(workbench), reading_(workbench.window()) {
    reading_.cancelWhenAnotherOpens(workbench.session());
    workbench.menu(Workbench::Menu::Import)->addAction(tr("&Spring Settings…"), this, [this] {
        const QString path =
            QFileDialog::getOpenFileName(workbench_.window(), tr("Import Spring Settings"), {},
                                         tr("Spring settings (*.yml *.yaml *.properties);;All files (*)"));
        if (!path.isEmpty()) {
            open(path);
        }
    });
    addCopyAction();
}

void SpringExchange::addCopyAction() {
    Session& session = workbench_.session();
    QAction* copy = workbench_.menu(Workbench::Menu::Export)->addAction(tr("Copy P&ool As…"), this, [this, &session] {
        CopyDialog::offer(session, workbench_.window());
    });
    copy->setObjectName("copyPoolAs");
    copy->setStatusTip(tr("Gives a pool as Spring Boot YAML, a bean or a ThreadPoolExecutor."));
    workbench_.menu(Workbench::Menu::Edit)->addAction(copy);
    const auto refresh = [copy, &session] { copy->setEnabled(CopyDialog::hasSomething(session)); };
    connect(&session, &Session::scenarioChanged, copy, refresh);
    refresh();
}

void SpringExchange::open(const QString& path) {
    reading_.start(
        tr("Reading %1…").arg(QFileInfo(path).fileName()), path,
        [path](const tracefile::Progress&) { return importUnasked(path); },
        [this, path](const FirstImport& first) {
            if (!first.leavesAChoice() && first.imported.warnings.empty()) {
                present(first.imported);
                return;
            }
            auto* dialog = new ImportDialog(path, first.configuration, first.imported, workbench_.window());
            connect(dialog, &QDialog::finished, this, [this, dialog](int result) {
                if (result == QDialog::Accepted) {
                    present(dialog->imported());
                }
                dialog->deleteLater();
            });
            dialog->open();
        });
}

void SpringExchange::present(const spring::Import& imported) {
    if (workbench_.mayReplaceDocument()) {
        workbench_.session().openText(imported.scenario, tr("service"), true);
        workbench_.notify(tr("Imported %1. Put in your own rate and times on the left, and then open Tune.")
                              .arg(describeImport(imported)));
    }
}

} // namespace poolscope::ui
