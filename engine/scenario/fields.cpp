#include "engine/scenario/fields.h"

#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope {
namespace {

std::string hintForUnknownKey(const Element& map, const Entry& entry, const std::vector<const Key*>& keys) {
    const std::string& word = entry.key->text;
    if (word.find_first_of(":=") != std::string::npos || word.contains("：")) {
        return " Put a plain colon and a space after a key.";
    }
    const bool isStray =
        map.style == Element::Style::Flow && entry.value->isBlank() && nearestWord(word, namesOf(keys)).empty();
    return isStray ? hintForStrayValue(word) : suggestion(word, namesOf(keys));
}

} // namespace

bool leavesOut(const Key& key, const Element& value) {
    if (key.thing != Thing::None || key.type == ValueType::StepList || key.type == ValueType::Text || value.isBlank()) {
        return false;
    }
    return value.isNull() ||
           (key.type == ValueType::Duration && key.fallback.empty() && sameKeyword(value.text, "none"));
}

InputError errorAtKey(Place place, std::string_view key, std::string_view message) {
    return {place, fmt::format("{}{}{}", key, key.empty() ? "" : ": ", message)};
}

const std::string& scalarText(const Element& element, std::string_view key) {
    if (!element.isScalar()) {
        throw errorAtKey(element.place, key,
                         fmt::format("Expected a single value here, not a {}.", element.isList() ? "list" : "map"));
    }
    if (element.isBlank()) {
        throw errorAtKey(element.place, key, "The value is missing.");
    }
    return element.text;
}

std::string hintForStrayValue(std::string_view word) {
    if (word.empty() || word.find_first_of(": ") != std::string_view::npos) {
        return {};
    }
    return word.front() >= '0' && word.front() <= '9' ? " Write numbers without commas, and with a decimal point."
                                                      : " Several names go in brackets, as in call: [a, b].";
}

std::vector<const Element*> oneOrMany(const Element& element) {
    if (!element.isList()) {
        return {&element};
    }
    std::vector<const Element*> items(element.items.size());
    std::ranges::transform(element.items, items.begin(), &ElementPtr::get);
    return items;
}

Fields::Fields(const Element& map, const std::vector<const Key*>& keys, std::string owner)
    : place_(map.place), owner_(std::move(owner)) {
    if (!map.isMap() && !map.isNull()) {
        throw InputError(map.place,
                         fmt::format("Expected keys and values for {}, such as \"{}: …\", but found {}.", owner_,
                                     keys.front()->name, map.isList() ? "a list" : inQuotes(map.text)));
    }
    for (const Entry& entry : map.entries) {
        const Key* key = findKey(keys, entry.key->text);
        if (key == nullptr) {
            throw InputError(entry.key->place, fmt::format("{} is not a key of {}.{}", inQuotes(entry.key->text),
                                                           owner_, hintForUnknownKey(map, entry, keys)));
        }
        add(*key, entry);
    }
    std::erase_if(fields_, [](const Field& each) { return leavesOut(*each.key, *each.entry->value); });
    for (const Key* key : keys) {
        if (key->required && !has(key->name)) {
            refuse(key->name, fmt::format("\"{}\" is missing from {}.{}", key->name, owner_,
                                          key->type == ValueType::Flag ? " Set it to true or false." : ""));
        }
    }
}

void Fields::add(const Key& key, const Entry& entry) {
    const auto earlier = std::ranges::find(fields_, &key, &Field::key);
    if (earlier == fields_.end()) {
        fields_.push_back({&key, &entry});
    } else if (!entry.merged && earlier->entry->merged) {
        earlier->entry = &entry;
    } else if (!entry.merged) {
        throw InputError(entry.key->place,
                         fmt::format("{} is written twice. The first is {} at line {}.", inQuotes(entry.key->text),
                                     inQuotes(earlier->entry->key->text), earlier->entry->key->place.line));
    }
}

const Fields::Field* Fields::field(std::string_view name) const {
    const auto found = std::ranges::find_if(fields_, [&](const Field& each) { return each.key->name == name; });
    return found == fields_.end() ? nullptr : &*found;
}

const Element* Fields::find(std::string_view name) const {
    const Field* found = field(name);
    return found == nullptr ? nullptr : found->entry->value.get();
}

void Fields::refuse(std::string_view name, const std::string& message) const {
    throw InputError(has(name) ? find(name)->place : place_, message);
}

template <typename Value, typename Parse>
Value Fields::read(std::string_view name, Value fallback, const Parse& parse) const {
    const Field* found = field(name);
    if (found == nullptr) {
        return fallback;
    }
    return readScalar(*found->entry->value, name, [&](const std::string& text) {
        const Value value = parse(*found->key, text);
        if (found->key->positive && static_cast<double>(value) <= 0) {
            throw InputError(inQuotes(text) + " must be above 0.");
        }
        if (static_cast<double>(value) < 0) {
            throw InputError(inQuotes(text) + " is below 0.");
        }
        return value;
    });
}

std::string Fields::text(std::string_view name) const {
    const Element* value = find(name);
    if (value != nullptr && !value->isScalar()) {
        refuse(name, fmt::format("{} must be text. Put it in quotes.", name));
    }
    return value == nullptr ? "" : value->text;
}

int Fields::count(std::string_view name, int fallback, int cpus) const {
    return read(name, fallback, [&](const Key& key, std::string_view text) {
        if (key.type == ValueType::Count) {
            return parseCount(text);
        }
        // What resembles no choice, such as Integer.MAX_VALUE or -1, most likely means "unbounded".
        const std::string_view nearest = nearestWord(trimmed(text), key.choices);
        const bool unbounded =
            nearest.empty() ? std::ranges::contains(key.choices, "unbounded") : nearest == "unbounded";
        return key.type == ValueType::Capacity || unbounded ? parseCapacity(text) : parseThreads(text, cpus);
    });
}

double Fields::number(std::string_view name, double fallback) const {
    return read(name, fallback, [](const Key& key, std::string_view text) {
        if (key.type == ValueType::Rate) {
            return parseRate(text);
        }
        return key.type == ValueType::Probability ? parseProbability(text) : parseNumber(text);
    });
}

Nanos Fields::duration(std::string_view name, Nanos fallback) const {
    return read(name, fallback, [](const Key&, std::string_view text) { return parseDuration(text); });
}

bool Fields::flag(std::string_view name, bool fallback) const {
    return read(name, fallback, [](const Key&, std::string_view text) { return parseFlag(text); });
}

std::size_t Fields::choice(std::string_view name) const {
    return read(name, std::size_t{0}, [](const Key& key, std::string_view text) {
        const auto found =
            std::ranges::find_if(key.choices, [&](std::string_view word) { return sameKeyword(word, trimmed(text)); });
        if (found == key.choices.end()) {
            throw InputError(inQuotes(text) + " is not one of the choices." + suggestion(text, key.choices));
        }
        return static_cast<std::size_t>(found - key.choices.begin());
    });
}

Distribution Fields::distribution(std::string_view name) const {
    const Element* value = find(name);
    return value == nullptr || value->isScalar() ? Distribution{.first = duration(name, 0)} : readDistribution(*value);
}

} // namespace poolscope
