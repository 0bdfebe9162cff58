#pragma once

#include <functional>
#include <string>
#include <vector>

class QMenu;

namespace poolscope::ui {

/// Has `addEntry` put an action or a submenu into a menu for each name. Of hundreds, the menu holds the first, and the
/// rest are reached by typing.
void fillWithNames(QMenu* menu, const std::vector<std::string>& names,
                   const std::function<void(QMenu*, const std::string&)>& addEntry);

} // namespace poolscope::ui
