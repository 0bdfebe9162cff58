// Adding, renaming and removing what a scenario names. Each asks for what it needs, and is one step of the history.
#pragma once

#include "engine/scenario/keys.h"

#include <QCoreApplication>

#include <functional>

class QMenu;
class QWidget;

namespace poolscope::ui {

class Session;

class Things {
    Q_DECLARE_TR_FUNCTIONS(Things)

public:
    Things(Session& session, QWidget* window) : session_(session), window_(window) {}

    /// `added` hears of the new thing.
    void add(Thing kind, const std::function<void(const Path&)>& added = {}) const;
    void rename(const Path& thing) const;
    /// Refuses, and says where, if it is in use.
    void remove(const Path& thing) const;
    /// Moves a setting's value into a new param.
    void makeParam(const Path& setting) const;

    /// An entry for each kind of thing that can be added. `added` hears of each new thing.
    void fillAddMenu(QMenu* menu, const std::function<void(const Path&)>& added = {}) const;
    void addRenameAndRemove(QMenu* menu, const Path& thing) const;

private:
    /// Empty if the user cancels.
    std::string askName(const QString& title, const std::string& proposal) const;

    Session& session_;
    QWidget* window_;
};

} // namespace poolscope::ui
