#include "engine/scenario/overlay.h"

#include "engine/scenario/copy_budget.h"
#include "engine/scenario/names.h"
#include "engine/scenario/params.h"
#include "engine/scenario/spelling.h"

#include <fmt/format.h>

#include <utility>

namespace poolscope {
namespace {

Change checkedChange(const Path& path, ElementPtr value, ElementPtr key) {
    checkNesting(path.size(), key->place);
    Change change{canonical(path), std::move(value), std::move(key)};
    if (change.path.front() == "variants") {
        throw InputError(change.key->place, "A change cannot reach into \"variants\".");
    }
    return change;
}

/// Drops the entries that were removed, and lets those that were added be found.
void settleEntries(Element& map) {
    const std::size_t removed = std::erase_if(map.entries, [](const Entry& entry) { return !entry.value; });
    if (removed > 0 || !map.keyOrder || map.keyOrder->size() != map.entries.size()) {
        map.sortKeys();
    }
}

/// Copies each list and map on a path once, and from then on changes the copy.
class Overlayer {
public:
    explicit Overlayer(ElementPtr root) : root_(std::move(root)) {}

    void apply(const Change& change) {
        ElementPtr* at = &root_;
        Slot slot;
        for (std::size_t depth = 0; at != nullptr; ++depth) {
            Copy& parent = own(*at, slot, change, depth);
            at = parent.element->isList() ? inList(*parent.element, change, depth) : inMap(parent, slot, change, depth);
            slot = slot.child(change.path[depth]);
        }
    }

    ElementPtr finish() {
        for (auto& [address, copy] : copies_) {
            settleEntries(*copy.element);
        }
        return root_;
    }

private:
    /// A removed entry keeps its place, without a value, until finish().
    struct Copy {
        std::shared_ptr<Element> element;
        bool keywords = false;
        std::unordered_map<std::string, std::size_t> indices;

        std::string indexKey(const std::string& key) const { return keywords ? foldKeyword(key) : key; }
    };

    [[noreturn]] static void refuse(const Change& change, const std::string& why) {
        throw InputError(change.key->place,
                         fmt::format("The path {} leads nowhere. {}", inQuotes(change.key->text), why));
    }

    Copy& own(ElementPtr& at, const Slot& slot, const Change& change, std::size_t depth) {
        if (const auto found = copies_.find(at.get()); found != copies_.end()) {
            return found->second;
        }
        auto element = std::make_shared<Element>(*follow(at, change));
        if (element->isNull()) {
            element->kind = slot.form == Slot::Form::Listed ? Element::Kind::List : Element::Kind::Map;
            element->text.clear();
        } else if (element->isScalar()) {
            refuse(change, inQuotes(change.path[depth - 1]) + " is a single value. Set it as a whole.");
        }
        at = element;
        Copy& copy = copies_[element.get()];
        copy.element = element;
        // Below a param's name, only keywords have keys.
        copy.keywords = slot.form != Slot::Form::Named;
        for (std::size_t index = 0; index < element->entries.size(); ++index) {
            Entry& entry = element->entries[index];
            const auto [first, fresh] = copy.indices.emplace(copy.indexKey(entry.key->text), index);
            if (!fresh && !entry.merged) {
                element->entries[std::exchange(first->second, index)].value = nullptr;
            } else if (!fresh) {
                entry.value = nullptr;
            }
        }
        return copy;
    }

    /// A path through `$name` changes a copy of the param's value, for this use alone.
    ElementPtr follow(ElementPtr element, const Change& change) {
        for (int hops = 0; hops < kDeepestNesting && paramNamedBy(*element); ++hops) {
            const ElementPtr value = paramValue(std::string(*paramNamedBy(*element)), change);
            if (!value) {
                break;
            }
            element = detached(value, change.key->place);
        }
        return element;
    }

    /// As the changes so far have left it, or null.
    ElementPtr paramValue(const std::string& name, const Change& change) {
        const Copy& top = copies_.at(root_.get());
        const auto section = top.indices.find("params");
        ElementPtr* map = section == top.indices.end() ? nullptr : &top.element->entries[section->second].value;
        if (map == nullptr || !*map || !(*map)->isMap()) {
            return nullptr;
        }
        const Copy& params = own(*map, slotAt({"params"}), change, 1);
        const auto found = params.indices.find(name);
        return found == params.indices.end() ? nullptr : params.element->entries[found->second].value;
    }

    /// Copies what is still being changed, so that no two places share it.
    ElementPtr detached(const ElementPtr& element, Place place) {
        budget_.spend({std::ssize(element->items) + std::ssize(element->entries)}, place, "Params");
        if (!copies_.contains(element.get())) {
            return element;
        }
        auto copy = std::make_shared<Element>(*element);
        settleEntries(*copy);
        for (Entry& entry : copy->entries) {
            entry.value = detached(entry.value, place);
        }
        for (ElementPtr& item : copy->items) {
            item = detached(item, place);
        }
        return copy;
    }

    /// These two return where the path goes on, or null once the change is made.
    static ElementPtr* inList(Element& list, const Change& change, std::size_t depth) {
        const bool last = depth + 1 == change.path.size();
        const bool adds = last && !change.value->isNull();
        const auto index = indexIn(change.path[depth]);
        const auto size = static_cast<int>(list.items.size());
        if (!index || *index > size || (*index == size && !adds)) {
            refuse(change, fmt::format("{} is a list of {}, numbered from 0, and has no {}.",
                                       inQuotes(change.path[depth - 1]), size, inQuotes(change.path[depth])));
        }
        if (!last) {
            return &list.items[*index];
        }
        if (!adds) {
            list.items.erase(list.items.begin() + *index);
        } else {
            list.items.resize(std::max(size, *index + 1));
            list.items[*index] = change.value;
        }
        return nullptr;
    }

    static ElementPtr* inMap(Copy& map, const Slot& slot, const Change& change, std::size_t depth) {
        const std::string& part = change.path[depth];
        const bool last = depth + 1 == change.path.size();
        std::vector<Entry>& entries = map.element->entries;
        const auto found = map.indices.find(map.indexKey(part));
        if (found != map.indices.end() && entries[found->second].value) {
            ElementPtr& value = entries[found->second].value;
            if (last) {
                value = change.value->isNull() ? nullptr : change.value;
            }
            return last ? nullptr : &value;
        }
        const bool keyword = slot.holdsKeywords() && slot.child(part).key != nullptr;
        if (last && change.value->isNull() && keyword) {
            return nullptr;
        }
        if (last ? change.value->isNull() : depth > 0 || !keyword) {
            refuse(change, describeMissing(entries, slot, change.path, depth));
        }
        map.indices[map.indexKey(part)] = entries.size();
        const Place place = change.key->place;
        entries.push_back({std::make_shared<Element>(Element{.place = place, .text = part}),
                           last ? change.value : std::make_shared<Element>(Element{.place = place})});
        return last ? nullptr : &entries.back().value;
    }

    static std::string describeMissing(std::vector<Entry> entries, const Slot& slot, const Path& path,
                                       std::size_t depth) {
        const std::string& part = path[depth];
        std::erase_if(entries, [](const Entry& entry) { return !entry.value; });
        std::string hint = suggestion(part, depth == 0 ? namesOf(keysOf(Section::Top)) : keyTexts(entries));
        for (const Entry& entry : entries) {
            if (entry.key->text.starts_with(part + ".")) {
                hint = " Put a name that holds a dot in double quotes: " + formatPath({entry.key->text}) + ".";
            }
        }
        const bool named = slot.form == Slot::Form::Named;
        return fmt::format("There is no {} {}.{}", named ? std::string(nounOf(slot.key->thing)) + " named" : "key",
                           inQuotes(part), hint);
    }

    ElementPtr root_;
    std::unordered_map<const Element*, Copy> copies_;
    CopyBudget budget_;
};

/// Errors in a value from the command line have no place in the file.
ElementPtr withoutPlaces(const Element& element) {
    auto copy = std::make_shared<Element>(element);
    copy->place = {};
    for (ElementPtr& item : copy->items) {
        item = withoutPlaces(*item);
    }
    for (Entry& entry : copy->entries) {
        entry = {withoutPlaces(*entry.key), withoutPlaces(*entry.value), entry.merged};
    }
    return copy;
}

} // namespace

std::vector<Change> changesIn(const ElementPtr& variant, const Element& root) {
    const ElementPtr map = followParams(variant, root.findKeyword("params").get());
    if (!map->isMap() && !map->isNull()) {
        throw InputError(map->place, "A variant holds paths and their new values, as in {pools.biz.core: 20}.");
    }
    std::vector<Change> changes;
    std::unordered_map<std::string, int> lines;
    for (const Entry& entry : map->entries) {
        Path path;
        try {
            path = parsePath(entry.key->text);
        } catch (const InputError& error) {
            throw InputError(entry.key->place, error.what());
        }
        changes.push_back(checkedChange(path, entry.value, entry.key));
        if (entry.merged) {
            continue;
        }
        if (const auto [first, fresh] = lines.emplace(formatPath(changes.back().path), entry.key->place.line); !fresh) {
            throw InputError(entry.key->place, fmt::format("{} is changed twice. The first change is at line {}.",
                                                           inQuotes(entry.key->text), first->second));
        }
    }
    return changes;
}

std::vector<Change> changesOfVariant(const Element& root, std::string_view name) {
    if (name.empty()) {
        return {};
    }
    const ElementPtr variants = root.findKeyword("variants");
    const ElementPtr variant = variants ? variants->find(name) : nullptr;
    if (!variant) {
        throw InputError(NameTable(Thing::Variant, variants.get()).describeMissing(name));
    }
    return changesIn(variant, root);
}

Change parseChange(std::string_view assignment) {
    const auto [path, value] = parseAssignment(assignment);
    return checkedChange(path, withoutPlaces(*Document::parse(value).root()),
                         std::make_shared<Element>(Element{.text = formatPath(path)}));
}

ElementPtr applyChanges(const ElementPtr& root, const std::vector<Change>& changes) {
    Overlayer overlayer(root);
    for (const Change& change : changes) {
        overlayer.apply(change);
    }
    return overlayer.finish();
}

} // namespace poolscope
