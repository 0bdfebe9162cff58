#include "ui/panels/things.h"

#include "engine/scenario/scenario_editor.h"
#include "engine/scenario/spelling.h"
#include "ui/session/edit.h"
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

/// The text with `changes` made to it, for an Edit.
auto edited(const Session& session, std::function<void(ScenarioEditor&)> changes) {
    return [variant = session.variant(), changes = std::move(changes)](const ScenarioFile& file) {
        ScenarioEditor editor(file, variant);
        changes(editor);
        return editor.text();
    };
}

/// A new variant starts as a copy of the one on screen.
std::vector<std::string> changesOfCurrentVariant(const Session& session) {
    std::vector<std::string> changes;
    if (!session.variant().empty()) {
        const ElementPtr current = session.file()->document().root()->findKeyword("variants")->find(session.variant());
        for (const Entry& change : current->entries) {
            changes.push_back(change.key->text + "=" + yamlFlow(*change.value));
        }
    }
    return changes;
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

void Things::add(Thing kind, const std::function<void(const Path&)>& added) const {
    if (!session_.canEdit()) {
        return;
    }
    const Path map{std::string(sectionOf(kind))};
    const std::string noun(nounOf(kind));
    const std::string name =
        askName(tr("Add %1").arg(qs(noun)), session_.view().freshName(map, noun.substr(0, noun.find(' '))));
    if (name.empty()) {
        return;
    }
    Edit edit{.label = tr("Add %1 %2").arg(qs(noun), qs(name)), .asker = window_};
    if (kind == Thing::Variant) {
        edit.change = edited(session_, [name, changes = changesOfCurrentVariant(session_)](ScenarioEditor& editor) {
            editor.addVariant(name, changes);
        });
        edit.thenVariant = name;
    } else {
        const Scope scope = session_.editsVariantOnly() ? Scope::Variant : Scope::All;
        edit.change = edited(session_, [=, value = startingValue(kind, *session_.scenario())](ScenarioEditor& editor) {
            if (editor.view().find(map / name)) {
                throw InputError(
                    tr("There is a %1 called %2 already.").arg(qs(noun), qs(inQuotes(name))).toStdString());
            }
            editor.set(map / name, value, scope);
        });
    }
    edit.then = [&session = session_, kind, added, thing = map / name](bool made) {
        if (made && kind == Thing::Variant) {
            session.setEditsVariantOnly(true);
        }
        if (made && added) {
            added(thing);
        }
    };
    session_.submit(std::move(edit));
}

void Things::rename(const Path& thing) const {
    const std::string name = askName(tr("Rename %1").arg(nounFor(thing)), thing.back());
    if (name.empty() || name == thing.back()) {
        return;
    }
    const bool isCurrent = thing == Path{"variants", session_.variant()};
    session_.submit({.label = tr("Rename %1 %2").arg(nounFor(thing), qs(thing.back())),
                     .change = edited(session_, [=](ScenarioEditor& editor) { editor.rename(thing, name); }),
                     .thenVariant = isCurrent ? std::optional(name) : std::nullopt});
}

void Things::remove(const Path& thing) const {
    const bool local = session_.editsVariantOnly() && thing[0] != "variants";
    const auto removeIt = [=](ScenarioEditor& editor) {
        QStringList places = thing[0] == "variants" ? QStringList() : placesUsing(editor.view(), thing);
        if (places.size() > 4) {
            places = places.mid(0, 3) << tr("%1 more places").arg(places.size() - 3);
        }
        if (!places.isEmpty()) {
            throw InputError(tr("The %1 %2 is used by %3. Change that first.")
                                 .arg(nounFor(thing), qs(inQuotes(thing.back())), places.join(", "))
                                 .toStdString());
        }
        editor.remove(thing, local ? Scope::Variant : Scope::Origin);
    };
    session_.submit({tr("Remove %1 %2").arg(nounFor(thing), qs(thing.back())), edited(session_, removeIt)});
}

void Things::makeParam(const Path& setting) const {
    const std::string name = askName(tr("Make a param"), session_.view().freshName({"params"}, setting.back()));
    if (name.empty()) {
        return;
    }
    const Scope scope = session_.editsVariantOnly() ? Scope::Variant : Scope::Origin;
    const auto extract = [=](ScenarioEditor& editor) {
        if (editor.view().find({"params", name})) {
            throw InputError(tr("There is a param called %1 already.").arg(qs(inQuotes(name))).toStdString());
        }
        const Setting now = editor.view().read(setting);
        editor.set({"params", name}, now.value ? yamlFlow(*now.value) : now.text, Scope::All);
        editor.set(setting, yamlScalar("$" + name), scope);
    };
    session_.submit({tr("Add param %1").arg(qs(name)), edited(session_, extract)});
}

void Things::fillAddMenu(QMenu* menu, const std::function<void(const Path&)>& added) const {
    const std::pair<Thing, QString> entries[] = {{Thing::Pool, tr("&Pool…")},         {Thing::Load, tr("&Load entry…")},
                                                 {Thing::Resource, tr("&Resource…")}, {Thing::Batcher, tr("&Batcher…")},
                                                 {Thing::Fault, tr("&Fault…")},       {Thing::Param, tr("P&aram…")},
                                                 {Thing::Variant, tr("&Variant…")}};
    for (const auto& entry : entries) {
        menu->addAction(entry.second, menu, [things = *this, kind = entry.first, added] { things.add(kind, added); });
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
