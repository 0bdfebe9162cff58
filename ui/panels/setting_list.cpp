#include "ui/panels/setting_list.h"

#include "ui/panels/reconcile.h"
#include "ui/panels/setting_row.h"

namespace poolscope::ui {

SettingList::SettingList(Session& session, int pixels) : session_(session), pixels_(pixels) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(pixels / 2);
}

void SettingList::showSettings(const std::vector<SettingSpec>& specs, const ScenarioView& view) {
    reconcile(rows_, specs, static_cast<QBoxLayout*>(layout()), [this](const SettingSpec& spec) {
        auto* row = new SettingRow(session_, spec, pixels_);
        connect(row, &SettingRow::visited, this, [this, row] { emit visited(row); });
        return row;
    });
    for (SettingRow* row : rows_) {
        row->refresh(view);
    }
}

void SettingList::removeAll() {
    reconcile(rows_, std::vector<SettingSpec>(), static_cast<QBoxLayout*>(layout()),
              [](const SettingSpec&) -> SettingRow* { return nullptr; });
}

} // namespace poolscope::ui
