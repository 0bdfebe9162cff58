// One map of a scenario, checked against the table of keys and read as typed values.
#pragma once

#include "engine/scenario/document.h"
#include "engine/scenario/keys.h"

namespace poolscope {

/// `error` at `place`, with the key that it concerns in front.
InputError errorAtKey(Place place, std::string_view key, std::string_view message);

/// The text of an element that must be a single value.
const std::string& scalarText(const Element& element, std::string_view key);

/// Applies one of the parse functions of values.h, and gives its error a place.
template <typename Parse>
auto readScalar(const Element& element, std::string_view key, const Parse& parse) {
    const std::string& text = scalarText(element, key);
    try {
        return parse(text);
    } catch (const InputError& error) {
        throw errorAtKey(element.place, key, error.what());
    }
}

/// `null` leaves a key out, and so does `none` where that is the default. Both can be names, though.
bool leavesOut(const Key& key, const Element& value);

/// What to say of a word that stands where a key or step should, if it may be the rest of a value cut off at a comma.
std::string hintForStrayValue(std::string_view word);

/// The items of a list, or a single value as a list of one.
std::vector<const Element*> oneOrMany(const Element& element);

/// Each getter returns `fallback` for a key that is left out. The map must outlive this.
class Fields {
public:
    /// Refuses unknown, repeated and missing keys. `owner` is what messages call the map: `pool "biz"`.
    Fields(const Element& map, const std::vector<const Key*>& keys, std::string owner);

    std::size_t size() const { return fields_.size(); }
    bool has(std::string_view name) const { return find(name) != nullptr; }
    const Element* find(std::string_view name) const;

    std::string text(std::string_view name) const;
    /// A Count, Capacity or Threads.
    int count(std::string_view name, int fallback, int cpus = 0) const;
    /// A Number, Rate or Probability.
    double number(std::string_view name, double fallback) const;
    Nanos duration(std::string_view name, Nanos fallback) const;
    bool flag(std::string_view name, bool fallback = false) const;
    /// An index into the key's choices; the first if it is left out.
    std::size_t choice(std::string_view name) const;
    Distribution distribution(std::string_view name) const;

    /// Throws at the value of that key, or at the map if it is left out.
    [[noreturn]] void refuse(std::string_view name, const std::string& message) const;

private:
    struct Field {
        const Key* key;
        const Entry* entry;
    };

    void add(const Key& key, const Entry& entry);
    const Field* field(std::string_view name) const;
    template <typename Value, typename Parse>
    Value read(std::string_view name, Value fallback, const Parse& parse) const;

    Place place_;
    std::string owner_;
    std::vector<Field> fields_;
};

} // namespace poolscope
