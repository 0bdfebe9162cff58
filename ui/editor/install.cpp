#include "ui/editor/graph_canvas.h"
#include "ui/editor/graph_page.h"
#include "ui/editor/steps_page.h"
#include "ui/session/session.h"
#include "ui/window/workbench.h"

#include <QMenu>

namespace poolscope::ui {

void installEditors(Workbench& workbench) {
    Session& session = workbench.session();
    const QString graphTitle = GraphPage::tr("Graph");
    const QString stepsTitle = StepsPage::tr("Steps");
    workbench.addPage(graphTitle, [&workbench, stepsTitle] {
        auto* page = new GraphPage(workbench.session());
        QObject::connect(&page->canvas(), &GraphCanvas::stepsWanted, page, [&workbench, stepsTitle](const Path& node) {
            qobject_cast<StepsPage*>(workbench.showPage(stepsTitle))->reveal(node);
        });
        return page;
    });
    workbench.addPage(stepsTitle, [&session] { return new StepsPage(session); });

    QAction* exportGraph =
        workbench.menu(Workbench::Menu::Export)
            ->addAction(GraphPage::tr("&Graph…"), QKeySequence("Ctrl+Shift+E"), [&workbench, graphTitle] {
                qobject_cast<GraphPage*>(workbench.showPage(graphTitle))->exportFigure();
            });
    exportGraph->setEnabled(false);
    QObject::connect(&session, &Session::scenarioChanged, exportGraph, [&session, exportGraph] {
        exportGraph->setEnabled(session.scenario() && !session.scenario()->graphs.empty());
    });
}

} // namespace poolscope::ui
