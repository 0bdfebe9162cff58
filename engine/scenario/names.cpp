#include "engine/scenario/names.h"

#include "engine/scenario/encoding.h"
#include "engine/scenario/fields.h"
#include "engine/scenario/spelling.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope {

bool meansAll(std::string_view name) {
    return name.size() == 3 && sameKeyword(name, "all");
}

void checkName(std::string_view name, Thing thing, Place place) {
    // YAML allows a key of 1,024 characters, and a variant's path needs room around the name.
    constexpr std::ptrdiff_t longestName = 1000;
    const char* fault = nullptr;
    if (name.empty()) {
        fault = "a name cannot be empty";
    } else if (meansAll(name)) {
        fault = "that word stands for all futures";
    } else if (name.starts_with('$')) {
        fault = "a $ in front stands for a param";
    } else if (std::ssize(name) - std::ranges::count_if(name, isContinuationByte) > longestName) {
        fault = "the limit is 1,000 characters";
    }
    if (fault != nullptr) {
        throw InputError(place, fmt::format("A {} cannot be named {}: {}.", nounOf(thing), inQuotes(name), fault));
    }
}

std::string unusedName(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken) {
    const std::string stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
    std::string name = wanted;
    for (int number = 2; isTaken(name); ++number) {
        name = stem + std::to_string(number);
    }
    return name;
}

std::string describeThing(Thing thing, std::string_view name) {
    return fmt::format("{} {}", nounOf(thing), inQuotes(name));
}

std::vector<std::string_view> keyTexts(const std::vector<Entry>& entries) {
    std::vector<std::string_view> texts;
    texts.reserve(entries.size());
    for (const Entry& entry : entries) {
        texts.emplace_back(entry.key->text);
    }
    return texts;
}

NameTable::NameTable(Thing thing, const Element* map) : thing_(thing) {
    static const std::vector<Entry> none;
    entries_ = map == nullptr ? &none : &map->entries;
    if (map != nullptr && !map->isMap() && !map->isNull() && !(map->isList() && map->items.empty())) {
        throw InputError(map->place,
                         fmt::format("Expected \"NAME: …\" for each {} under {}, but found {}.", nounOf(thing),
                                     sectionOf(thing), map->isList() ? "a list" : inQuotes(map->text)));
    }
    indices_.reserve(entries_->size());
    for (const Entry& entry : *entries_) {
        checkName(entry.key->text, thing, entry.key->place);
        indices_.emplace(entry.key->text, static_cast<int>(indices_.size()));
    }
}

int NameTable::indexOf(std::string_view name) const {
    const auto found = indices_.find(name);
    return found == indices_.end() ? kNone : found->second;
}

int NameTable::resolve(const Element& name, std::string_view key) const {
    const int index = indexOf(scalarText(name, key));
    if (index == kNone) {
        throw InputError(name.place, describeMissing(name.text));
    }
    return index;
}

std::string NameTable::describeMissing(std::string_view name) const {
    std::string hint = suggestion(name, keyTexts(*entries_));
    hint = hint.empty() ? fmt::format(" Add it under \"{}\".", sectionOf(thing_)) : hint;
    if (thing_ == Thing::Param && name.find_first_of("{*+/") != std::string_view::npos) {
        hint += " A $name stands alone for a whole value, and nothing is calculated.";
    } else if (name.contains(',')) {
        hint += " Several names go in brackets, as in [a, b].";
    }
    return fmt::format("There is no {} named {}.{}", nounOf(thing_), inQuotes(name), hint);
}

} // namespace poolscope
