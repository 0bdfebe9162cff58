#pragma once

#include "ui/panels/setting_row.h"
#include "ui/panels/setting_spec.h"

#include <QWidget>

namespace poolscope::ui {

class Session;

class SettingList : public QWidget {
    Q_OBJECT

public:
    SettingList(Session& session, int pixels);

    void showSettings(const std::vector<SettingSpec>& specs, const ScenarioView& view);
    void removeAll();

signals:
    void visited(const poolscope::ui::SettingRow* row);

private:
    Session& session_;
    int pixels_;
    std::vector<SettingRow*> rows_;
};

} // namespace poolscope::ui
