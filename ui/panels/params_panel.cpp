#include "ui/panels/params_panel.h"

#include "ui/panels/setting_list.h"
#include "ui/session/session.h"

#include <QBoxLayout>

namespace poolscope::ui {

ParamsPanel::ParamsPanel(Session& session, int pixels, QWidget* parent) : QWidget(parent) {
    auto* list = new SettingList(session, pixels);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(list);
    const auto refresh = [&session, list] {
        list->setEnabled(session.canEdit());
        if (session.file()) {
            const ScenarioView& view = session.view();
            list->showSettings(contentOf({"params"}, 0, view, *session.scenario()).settings, view);
        }
    };
    connect(&session, &Session::opened, list, &SettingList::removeAll);
    connect(&session, &Session::scenarioChanged, this, refresh);
    refresh();
}

} // namespace poolscope::ui
