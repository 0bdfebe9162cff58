#include "ui/panels/things.h"

#include "engine/scenario/scenario_editor.h"
#include "engine/scenario/spelling.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"

#include <QInputDialog>
#include <QMenu>

namespace poolscope::ui {
namespace {

QString nounFor(const Path& thing) {
    return qs(nounOf(thingIn(thing[0])));
}

/// The first task that does I/O itself, which suits a fault or a batch call; or else the first.
std::string plainTask(const Scenario& scenario) {
    for (const Task& task : scenario.tasks) {
        if (task.graph == kNone && !task.steps.empty() && task.steps.front().verb == Verb::Io) {
            return task.name;
        }
    }
    return scenario.tasks.front().name;
}

std::string startingValue(Thing kind, const Scenario& scenario) {
    switch (kind) {
    case Thing::Pool: return "{core: 4}";
    case Thing::Batcher: return "{run: " + yamlScalar(plainTask(scenario)) + ", linger: 10ms}";
    case Thing::Fault: return "{task: " + yamlScalar(plainTask(scenario)) + ", slow: 2}";
    case Thing::Load: return "{run: " + yamlScalar(scenario.tasks[scenario.loads.front().task].name) + "}";
    default: return "10";
    }
}

/// The text with `changes` made to it, for Session::tryEdit.
auto edited(const Session& session, std::function<void(ScenarioEditor&)> changes) {
    return [&session, changes = std::move(changes)](const ScenarioFile& file) {
        ScenarioEditor editor(file.text(), session.variant());
        changes(editor);
        return editor.text();
    };
}

/// A variant's change to the thing itself goes with it, and so is no use of it.
QStringList placesUsing(const ScenarioView& view, const Path& thing) {
    QStringList places;
    for (const Use& use : view.uses(thing)) {
        if (!use.inPath && !startsWith(use.path, thing)) {
            places << Things::tr("%1 (line %2)").arg(qs(formatPath(use.path)), QString::number(use.place.line));
        }
    }
    return places;
}

} // namespace

std::string Things::askName(const QString& title, const std::string& proposal) const {
    return QInputDialog::getText(window_, title, tr("Name"), QLineEdit::Normal, qs(proposal)).trimmed().toStdString();
}

Path Things::add(Thing kind) const {
    if (!session_.canEdit()) {
        return {};
    }
    const Path map{std::string(sectionOf(kind))};
    const std::string noun(nounOf(kind));
    const std::string name =
        askName(tr("Add %1").arg(qs(noun)), session_.view().freshName(map, noun.substr(0, noun.find(' '))));
    if (name.empty()) {
        return {};
    }
    if (kind == Thing::Variant) {
        return addVariant(name) ? map / name : Path();
    }
    const auto addIt = [&](ScenarioEditor& editor) {
        if (editor.view().find(map / name)) {
            throw InputError(tr("There is a %1 called %2 already.").arg(qs(noun), qs(inQuotes(name))).toStdString());
        }
        editor.set(map / name, startingValue(kind, *session_.scenario()),
                   session_.editsVariantOnly() ? Scope::Variant : Scope::All);
    };
    return session_.tryEdit(edited(session_, addIt), tr("Add %1 %2").arg(qs(noun), qs(name))) ? map / name : Path();
}

bool Things::addVariant(const std::string& name) const {
    // It starts as a copy of the one on screen.
    std::vector<std::string> changes;
    if (!session_.variant().empty()) {
        const ElementPtr current =
            session_.file()->document().root()->findKeyword("variants")->find(session_.variant());
        for (const Entry& change : current->entries) {
            changes.push_back(change.key->text + "=" + yamlFlow(*change.value));
        }
    }
    const bool added =
        session_.tryEdit(edited(session_, [&](ScenarioEditor& editor) { editor.addVariant(name, changes); }),
                         tr("Add variant %1").arg(qs(name)), {}, name);
    if (added) {
        session_.setEditsVariantOnly(true);
    }
    return added;
}

void Things::rename(const Path& thing) const {
    const std::string name = askName(tr("Rename %1").arg(nounFor(thing)), thing.back());
    if (name.empty() || name == thing.back()) {
        return;
    }
    const bool isCurrent = thing == Path{"variants", session_.variant()};
    session_.tryEdit(edited(session_, [&](ScenarioEditor& editor) { editor.rename(thing, name); }),
                     tr("Rename %1 %2").arg(nounFor(thing), qs(thing.back())), {},
                     isCurrent ? name : session_.variant());
}

void Things::remove(const Path& thing) const {
    const auto removeIt = [&](ScenarioEditor& editor) {
        QStringList places = thing[0] == "variants" ? QStringList() : placesUsing(editor.view(), thing);
        if (places.size() > 4) {
            places = places.mid(0, 3) << tr("%1 more places").arg(places.size() - 3);
        }
        if (!places.isEmpty()) {
            throw InputError(tr("The %1 %2 is used by %3. Change that first.")
                                 .arg(nounFor(thing), qs(inQuotes(thing.back())), places.join(", "))
                                 .toStdString());
        }
        const bool local = session_.editsVariantOnly() && thing[0] != "variants";
        editor.remove(thing, local ? Scope::Variant : Scope::Origin);
    };
    session_.tryEdit(edited(session_, removeIt), tr("Remove %1 %2").arg(nounFor(thing), qs(thing.back())));
}

void Things::makeParam(const Path& setting) const {
    const std::string name = askName(tr("Make a param"), session_.view().freshName({"params"}, setting.back()));
    if (name.empty()) {
        return;
    }
    const auto extract = [&](ScenarioEditor& editor) {
        if (editor.view().find({"params", name})) {
            throw InputError(tr("There is a param called %1 already.").arg(qs(inQuotes(name))).toStdString());
        }
        const Setting now = editor.view().read(setting);
        editor.set({"params", name}, now.value ? yamlFlow(*now.value) : now.text, Scope::All);
        editor.set(setting, yamlScalar("$" + name), session_.editsVariantOnly() ? Scope::Variant : Scope::Origin);
    };
    session_.tryEdit(edited(session_, extract), tr("Add param %1").arg(qs(name)));
}

void Things::fillAddMenu(QMenu* menu, const std::function<void(const Path&)>& added) const {
    const std::pair<Thing, QString> entries[] = {{Thing::Pool, tr("&Pool…")},         {Thing::Load, tr("&Load entry…")},
                                                 {Thing::Resource, tr("&Resource…")}, {Thing::Batcher, tr("&Batcher…")},
                                                 {Thing::Fault, tr("&Fault…")},       {Thing::Param, tr("P&aram…")},
                                                 {Thing::Variant, tr("&Variant…")}};
    for (const auto& entry : entries) {
        menu->addAction(entry.second, menu, [things = *this, kind = entry.first, added] {
            if (const Path thing = things.add(kind); !thing.empty() && added) {
                added(thing);
            }
        });
    }
}

void Things::addRenameAndRemove(QMenu* menu, const Path& thing) const {
    // Queued, since the change may delete the menu's owner.
    const auto addAction = [&](const QString& caption, void (Things::*act)(const Path&) const) {
        QObject::connect(
            menu->addAction(caption.arg(nounFor(thing))), &QAction::triggered, window_,
            [things = *this, thing, act] { (things.*act)(thing); }, Qt::QueuedConnection);
    };
    addAction(tr("Re&name %1…"), &Things::rename);
    addAction(tr("&Remove %1"), &Things::remove);
}

} // namespace poolscope::ui
