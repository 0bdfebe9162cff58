#include "engine/scenario/scenario_editor.h"

#include "engine/scenario/locator.h"
#include "engine/scenario/names.h"
#include "engine/scenario/params.h"
#include "engine/scenario/references.h"
#include "engine/scenario/scenario_file.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/text_editor.h"
#include "engine/scenario/variant_paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace poolscope {
namespace {

using Params = Locator::Params;

ElementPtr parseEditedValue(std::string_view yaml) {
    try {
        return Document::parse(yaml).root();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{} is not a value. {}", inQuotes(yaml), error.what()));
    }
}

std::vector<const Key*> optionsLost(std::string_view oldVerb, std::string_view newVerb) {
    const Key* from = findKey(keysOf(Section::Step), oldVerb);
    const Key* to = findKey(keysOf(Section::Step), newVerb);
    if (from == nullptr || to == nullptr) {
        return {};
    }
    std::vector<const Key*> lost = optionsOf(verbOf(*from));
    std::erase_if(lost, [&](const Key* option) { return findKey(optionsOf(verbOf(*to)), option->name) != nullptr; });
    return lost;
}

/// Whether a step anywhere below says `as: name`.
bool keepsFutureAs(const Element& element, const std::string& name) {
    const ElementPtr as = element.isMap() ? element.findKeyword("as") : nullptr;
    return (as && as->text == name) ||
           std::ranges::any_of(element.items, [&](const ElementPtr& item) { return keepsFutureAs(*item, name); }) ||
           std::ranges::any_of(element.entries, [&](const Entry& entry) { return keepsFutureAs(*entry.value, name); });
}

void refuseTakenName(const ElementPtr& root, const Path& thing) {
    const Thing kind = keyAt(parentOf(thing))->thing;
    checkName(thing.back(), kind);
    if (std::ranges::any_of(findReferences(root, thing),
                            [](const Reference& each) { return each.kind != Reference::Kind::Value; })) {
        throw InputError(fmt::format("There is already a {} named {}.", nounOf(kind), inQuotes(thing.back())));
    }
}

} // namespace

struct ScenarioEditor::State {
    TextEditor text;
    std::string variant;

    Locator locator() { return {text.root(), variant}; }
    Locator fileLocator() { return {text.root(), {}, {}}; }

    /// Variants themselves can only be changed in the file.
    Scope effective(Scope scope, const Path& path) const {
        return variant.empty() || path.front() == "variants" ? Scope::All : scope;
    }

    /// A new section goes where the table has it.
    void write(const Path& written, const Element& value, const Element& root) {
        const Key* section = findKey(Section::Top, written.front());
        const auto next = std::ranges::find_if(
            root.entries, [&](const Entry& entry) { return findKey(Section::Top, entry.key->text) > section; });
        const bool fresh = !root.find(written.front()) && next != root.entries.end();
        text.set(written, value, fresh ? next->key->text : std::string());
    }

    /// Drops this variant's changes inside the paths, and with `itself` those of the paths too.
    void dropChanges(const std::vector<Path>& paths, bool itself) {
        const Locator own = locator();
        const std::set<Path> wanted(paths.begin(), paths.end());
        for (const Change& change : own.changes()) {
            Path above = itself ? change.path : parentOf(change.path);
            while (!above.empty() && !wanted.contains(above)) {
                above.pop_back();
            }
            if (!above.empty()) {
                text.remove(own.pathOf(change));
            }
        }
    }

    void setInVariant(const Locator& own, const ElementPtr& seen, Path path, ElementPtr value) {
        const Location location = own.locate(path, Params::Keep);
        if (location.inVariant && location.param.empty()) {
            text.set(location.written, *value);
            return;
        }
        // Only the last part of a variant's path, or a whole section, may be new.
        while (path.size() > 2 && !elementAt(seen, parentOf(path))) {
            value = nestedIn({path.back()}, value);
            path.pop_back();
        }
        text.set(own.locate({"variants", variant}, Params::Follow).written / formatPath(path), *value);
    }

    /// Where a list is written, ready to have its items renumbered. If this variant adds or removes items, it first
    /// gets a copy, so that its numbers and the text's agree.
    Path listToRearrange(ScenarioEditor& editor, const Path& list) {
        const ElementPtr seen = editor.view().find(list);
        const Locator own = locator();
        const Location location = own.locate(list, Params::Follow);
        const auto size = [](const ElementPtr& element) { return element ? element->items.size() : 0; };
        if (size(seen) != size(location.element) || std::ranges::any_of(own.changes(), [&](const Change& change) {
                return change.value->isNull() && parentOf(change.path) == canonical(list);
            })) {
            editor.copyToVariant(list);
        }
        Path written = locator().locate(list, Params::Follow).written;
        text.makeLocal(written);
        return written;
    }

    void insertItems(ScenarioEditor& editor, const Path& list, int index, const std::vector<ElementPtr>& items) {
        const Path written = listToRearrange(editor, list);
        VariantPaths paths(text.root());
        paths.itemsInserted(locator().locate(list, Params::Follow).element, index, static_cast<int>(items.size()));
        text.insert(written, index, items);
        paths.writeTo(text);
    }

    void removeWhereWritten(const std::vector<Path>& paths) {
        const Locator own = locator();
        VariantPaths variants(text.root());
        std::vector<Path> written;
        for (const Path& path : paths) {
            const Location location = own.locate(path, Params::Keep);
            if (location.element) {
                written.push_back(location.written);
                variants.keyRemoved(location.element, path);
            }
        }
        for (const Path& path : written) {
            text.remove(path);
        }
        variants.writeTo(text);
    }
};

ScenarioEditor::ScenarioEditor(const std::string& text, std::string variant)
    : state_(std::make_unique<State>(State{TextEditor(text), std::move(variant)})) {}

ScenarioEditor::ScenarioEditor(const ScenarioFile& file, std::string variant)
    : state_(std::make_unique<State>(State{TextEditor(file.text(), file.document()), std::move(variant)})) {}

ScenarioEditor::~ScenarioEditor() = default;

std::string ScenarioEditor::text() const {
    return state_->text.text();
}

ScenarioView ScenarioEditor::view() {
    return ScenarioView(state_->text.document(), state_->variant);
}

void ScenarioEditor::forEveryVariant(const std::function<void()>& edit) {
    const std::string own = std::exchange(state_->variant, {});
    edit();
    for (const std::string& variant : view().names({"variants"})) {
        state_->variant = variant;
        edit();
    }
    state_->variant = own;
}

void ScenarioEditor::set(const Path& path, std::string_view yaml, Scope scope) {
    setEach({{path, std::string(yaml)}}, scope);
}

void ScenarioEditor::setEach(const std::vector<Assignment>& assignments, Scope scope) {
    if (assignments.empty()) {
        return;
    }
    scope = state_->effective(scope, canonical(assignments.front().path));
    std::vector<Path> paths;
    paths.reserve(assignments.size());
    for (const Assignment& assignment : assignments) {
        paths.push_back(canonical(assignment.path));
    }
    state_->dropChanges(paths, false);
    if (scope == Scope::All) {
        dropOwnValues(paths);
    }
    const ElementPtr root = state_->text.root();
    const Locator own = state_->locator();
    const ElementPtr seen = scope == Scope::Variant ? view().root() : nullptr;
    VariantPaths variants(root);
    for (std::size_t index = 0; index < paths.size(); ++index) {
        const ElementPtr value = parseEditedValue(assignments[index].value);
        if (scope == Scope::Variant) {
            state_->setInVariant(own, seen, paths[index], value);
            continue;
        }
        // Writing `$name` ties the place to a param, and must not overwrite the param that it had.
        const Location location = own.locate(paths[index], paramNamedBy(*value) ? Params::Keep : Params::Follow);
        variants.valueReplaced(location.element, value);
        state_->write(location.written, *value, *root);
    }
    variants.writeTo(state_->text);
}

void ScenarioEditor::dropOwnValues(const std::vector<Path>& paths) {
    // Twice, since dropping the variant's value may uncover a param that it changes too.
    for (int pass = 0; pass < 2 && !state_->variant.empty(); ++pass) {
        const Locator own = state_->locator();
        const Locator file = state_->fileLocator();
        for (const Path& path : paths) {
            const Location location = own.locate(path, Params::Follow);
            const Location direct = own.locate(path, Params::Keep);
            const Location& dropped = direct.inVariant ? direct : location;
            // What only this variant has, such as a pool of its own, stays there.
            if (dropped.inVariant && dropped.written.size() == 3 &&
                (path.size() < 3 || file.locate(parentOf(path), Params::Follow).element)) {
                state_->text.remove(dropped.written);
            }
        }
    }
}

void ScenarioEditor::remove(const Path& path, Scope scope) {
    if (!isListItem(path)) {
        removeEach({path}, scope);
    } else if (view().find(path)) {
        if (state_->effective(scope, canonical(path)) == Scope::Variant) {
            copyToVariant(parentOf(path));
        }
        removeItems(path, 1);
    }
}

void ScenarioEditor::removeItems(const Path& item, int count) {
    const Path list = state_->listToRearrange(*this, parentOf(item));
    VariantPaths paths(state_->text.root());
    paths.itemsRemoved(state_->locator().locate(parentOf(item), Params::Follow).element, *indexIn(item.back()), count);
    state_->text.removeItems(list / item.back(), count);
    paths.writeTo(state_->text);
}

void ScenarioEditor::removeEach(const std::vector<Path>& given, Scope scope) {
    if (given.empty()) {
        return;
    }
    std::vector<Path> paths(given.size());
    std::ranges::transform(given, paths.begin(), canonical);
    scope = state_->effective(scope, paths.front());
    std::vector<Path> forVariant;
    std::vector<Path> atOrigin;
    const Locator before = state_->locator();
    for (const Path& path : paths) {
        const Location location = before.locate(path, Params::Keep);
        const bool insideChange = location.inVariant && location.written.size() > 3 && location.param.empty();
        const bool alone = scope == Scope::Variant || (scope == Scope::Origin && location.inVariant);
        (alone && !insideChange ? forVariant : atOrigin).push_back(path);
    }
    state_->dropChanges(paths, true);
    state_->removeWhereWritten(atOrigin);
    if (std::ranges::contains(paths, Path{"variants", state_->variant})) {
        state_->variant.clear();
    }
    const Locator own = state_->locator();
    for (const Path& path : forVariant) {
        if (own.locate(path, Params::Keep).element) {
            state_->text.set(own.locate({"variants", state_->variant}, Params::Follow).written / formatPath(path),
                             Element{.text = "null"});
        }
    }
}

ElementPtr ScenarioEditor::withParams(const Path& path) {
    const ElementPtr value = elementAt(applyChanges(state_->text.root(), state_->locator().changes()), path);
    return value && !paramNamedBy(*value) ? value : view().find(path);
}

void ScenarioEditor::copyToVariant(const Path& path) {
    if (const ElementPtr value = state_->variant.empty() ? nullptr : withParams(path)) {
        set(path, value->isNull() ? "[]" : yamlFlow(*value), Scope::Variant);
    }
}

void ScenarioEditor::duplicate(const Path& item, int count) {
    const ElementPtr list = withParams(parentOf(item));
    const int first = *indexIn(item.back());
    if (!list || first + count > std::ssize(list->items)) {
        return;
    }
    std::vector<ElementPtr> copies(list->items.begin() + first, list->items.begin() + first + count);
    const ScenarioView seen = view();
    for (int index = 0; index < count; ++index) {
        copies[index] = paramNamedBy(*copies[index]) ? seen.find(parentOf(item) / (first + index)) : copies[index];
    }
    state_->insertItems(*this, parentOf(item), first + count, copies);
}

void ScenarioEditor::insert(const Path& list, int index, std::string_view yaml) {
    state_->insertItems(*this, list, index, {parseEditedValue(yaml)});
}

Path ScenarioEditor::move(const Path& item, const Path& list, int index, int count) {
    Path from = canonical(item);
    const Path to = canonical(list);
    const int first = isListItem(from) ? *indexIn(from.back()) : kNone;
    const bool leadsThroughList = to.size() >= from.size() && startsWith(to, parentOf(from));
    const int through = leadsThroughList ? indexIn(to[from.size() - 1]).value_or(kNone) : kNone;
    if (first == kNone || !view().find(parentOf(from) / (first + count - 1)) ||
        (through >= first && through < first + count)) {
        throw InputError("A step cannot be moved into itself, and only an item of a list can be moved.");
    }
    if (to == parentOf(from) && index >= first && index <= first + count) {
        return from;
    }
    state_->listToRearrange(*this, to);
    const Path source = state_->listToRearrange(*this, parentOf(from));
    const Locator own = state_->locator();
    const Location target = own.locate(to, Params::Follow);
    Path moved = afterRemoval(to / index, from, count);
    VariantPaths paths(state_->text.root());
    paths.itemsMoved(own.locate(parentOf(from), Params::Follow).element, first, count, target.element, index, moved);
    state_->text.move(source / first, target.written, index, count);
    paths.writeTo(state_->text);
    return moved;
}

void ScenarioEditor::changeKeys(const std::vector<Path>& paths, std::string_view keyword) {
    for (const Path& path : paths) {
        state_->text.makeLocal(state_->locator().locate(parentOf(path), Params::Follow).written);
    }
    const Locator own = state_->locator();
    VariantPaths variants(state_->text.root());
    // Several paths may lead to one param.
    std::set<Path> changed;
    std::vector<std::pair<Path, std::string>> renames;
    for (const Path& path : paths) {
        const Location map = own.locate(parentOf(path), Params::Follow);
        if (!map.element) {
            throw InputError("There is nothing to edit at " + inQuotes(formatPath(path)) + ".");
        }
        if (!changed.insert(map.written).second) {
            continue;
        }
        variants.keyChanged(map.element, path.back(), keyword);
        const std::vector<const Key*> lost = optionsLost(path.back(), keyword);
        for (const Key* option : lost) {
            variants.keyChanged(map.element, option->name, {});
        }
        for (const Entry& entry : map.element->entries) {
            if (sameKeyword(entry.key->text, path.back())) {
                renames.emplace_back(map.written / entry.key->text, keyword);
            } else if (findKey(lost, entry.key->text) != nullptr) {
                state_->text.remove(map.written / entry.key->text);
            }
        }
    }
    state_->text.renameKeys(renames);
    variants.writeTo(state_->text);
}

void ScenarioEditor::rename(const Path& thing, const std::string& name) {
    if (name == thing.back()) {
        return;
    }
    const std::vector<Reference> references = findReferences(state_->text.root(), thing, name);
    refuseTakenName(state_->text.root(), parentOf(thing) / name);
    // Futures are named after their task or batcher, so a get would take both kinds.
    const Path section = canonical(parentOf(thing));
    if ((section == Path{"tasks"} || section == Path{"batchers"}) && keepsFutureAs(*state_->text.root(), name)) {
        throw InputError(fmt::format("A step already keeps a future as {}. Choose another name.", inQuotes(name)));
    }
    std::vector<std::pair<Path, std::string>> keys;
    for (const Reference& reference : references) {
        if (reference.kind == Reference::Kind::Value) {
            state_->text.set(reference.path, Element{.style = Element::Style::Quoted, .text = reference.renamed});
        } else {
            keys.emplace_back(reference.path, reference.renamed);
        }
    }
    if (keys.empty()) {
        throw InputError(fmt::format("There is no {}.", describeThing(keyAt(parentOf(thing))->thing, thing.back())));
    }
    state_->text.renameKeys(keys);
    if (canonical(thing) == Path{"variants", state_->variant}) {
        state_->variant = name;
    }
}

void ScenarioEditor::addVariant(const std::string& name, const std::vector<std::string>& changes) {
    refuseTakenName(state_->text.root(), {"variants", name});
    Element variant{.kind = Element::Kind::Map};
    for (const std::string& assignment : changes) {
        const Change change = parseChange(assignment);
        // The last change of a path wins, as on the command line.
        std::erase_if(variant.entries, [&](const Entry& entry) {
            return startsWith(canonical(parsePath(entry.key->text)), change.path);
        });
        variant.entries.push_back({change.key, change.value});
    }
    state_->text.set(state_->fileLocator().locate({"variants", name}, Params::Keep).written, variant);
}

} // namespace poolscope
