#include "engine/scenario/document.h"

#include "engine/scenario/copy_budget.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/yaml_events.h"

#include <fmt/format.h>

#include <numeric>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace poolscope {
namespace {

std::string_view keyOfEntry(const Entry& entry) {
    return entry.key->text;
}

} // namespace

bool Element::isNull() const {
    return isScalar() && style == Style::Plain &&
           (text.empty() || text == "~" || (text.size() == 4 && sameKeyword(text, "null")));
}

void Element::sortKeys() {
    constexpr std::size_t mostToSearch = 32;
    keyOrder.reset();
    if (entries.size() > mostToSearch) {
        auto order = std::make_shared<std::vector<std::uint32_t>>(entries.size());
        std::iota(order->begin(), order->end(), 0);
        std::ranges::stable_sort(*order, {}, [this](std::uint32_t index) { return keyOfEntry(entries[index]); });
        keyOrder = std::move(order);
    }
}

const Entry* Element::findEntry(std::string_view key) const {
    if (!keyOrder) {
        const auto found = std::ranges::find(entries, key, keyOfEntry);
        return found == entries.end() ? nullptr : &*found;
    }
    const auto keyAtIndex = [this](std::uint32_t index) { return keyOfEntry(entries[index]); };
    const auto found = std::ranges::lower_bound(*keyOrder, key, {}, keyAtIndex);
    return found == keyOrder->end() || keyAtIndex(*found) != key ? nullptr : &entries[*found];
}

ElementPtr Element::find(std::string_view key) const {
    const Entry* entry = findEntry(key);
    return entry != nullptr ? entry->value : nullptr;
}

ElementPtr Element::findKeyword(std::string_view keyword) const {
    ElementPtr found;
    for (const Entry& entry : entries) {
        if (entry.value && sameKeyword(entry.key->text, keyword) && (!found || !entry.merged)) {
            found = entry.value;
        }
    }
    return found;
}

class DocumentBuilder {
public:
    explicit DocumentBuilder(std::string_view text) : text_(text), events_(text) {}

    std::vector<Document> readAll() {
        std::vector<Document> documents;
        events_.next();
        while (events_.next().type == YAML_DOCUMENT_START_EVENT) {
            anchors_.clear();
            events_.next();
            Document& document = documents.emplace_back();
            document.root_ = read(0).element;
            document.aliases_ = std::exchange(aliases_, {});
            events_.next();
        }
        return documents;
    }

private:
    struct Built {
        ElementPtr element;
        TreeSize size;
    };

    static std::string nameOf(const yaml_char_t* anchor) {
        return anchor == nullptr ? "" : reinterpret_cast<const char*>(anchor);
    }

    /// Reads the element that starts with the current event, and stops at its last event.
    Built read(int depth) {
        const yaml_event_t& event = events_.current();
        Element element;
        element.place = YamlEvents::placeAt(event.start_mark);
        element.start = events_.byteAt(event.start_mark);
        element.span = {element.start, events_.byteAt(event.end_mark)};
        if (event.type == YAML_ALIAS_EVENT) {
            return copyAnchor(element, nameOf(event.data.alias.anchor), depth);
        }
        std::string anchor;
        TreeSize size;
        if (event.type == YAML_SCALAR_EVENT) {
            anchor = nameOf(event.data.scalar.anchor);
            readScalar(element, event);
            size = TreeSize::of(element);
        } else {
            checkNesting(depth + 1, element.place);
            const bool isList = event.type == YAML_SEQUENCE_START_EVENT;
            anchor = nameOf(isList ? event.data.sequence_start.anchor : event.data.mapping_start.anchor);
            size = isList ? readList(element, depth + 1) : readMap(element, depth + 1);
        }
        Built built{std::make_shared<Element>(std::move(element)), size};
        if (!anchor.empty()) {
            anchors_[anchor] = built;
        }
        return built;
    }

    Built copyAnchor(const Element& use, const std::string& name, int depth) {
        const auto found = anchors_.find(name);
        if (found == anchors_.end()) {
            throw InputError(use.place, fmt::format("No anchor {} ends before this alias. Put text that starts with * "
                                                    "in quotes.",
                                                    inQuotes("&" + name)));
        }
        const auto& [anchor, size] = found->second;
        budget_.spend(size, use.place, "Aliases");
        checkNesting(depth + size.depth, use.place);
        auto copy = std::make_shared<Element>(*anchor);
        copy->alias = true;
        copy->place = use.place;
        copy->span = use.span;
        copy->start = use.start;
        aliases_.push_back({use.span, anchor});
        return {copy, size};
    }

    /// Moves the span's beginning past an anchor, a tag and any comments between them and the content.
    void skipProperties(ByteSpan& span) const {
        const auto skipTo = [&](std::size_t at) { span.begin = std::min<std::size_t>(at, span.end); };
        while (span.begin < span.end && std::string_view("&!#").contains(text_[span.begin])) {
            skipTo(text_.find_first_of(text_[span.begin] == '#' ? "\r\n" : " \t\r\n", span.begin));
            skipTo(text_.find_first_not_of(" \t\r\n", span.begin));
        }
    }

    void readScalar(Element& scalar, const yaml_event_t& event) const {
        scalar.text.assign(reinterpret_cast<const char*>(event.data.scalar.value), event.data.scalar.length);
        skipProperties(scalar.span);
        const yaml_scalar_style_t style = event.data.scalar.style;
        if (style == YAML_LITERAL_SCALAR_STYLE || style == YAML_FOLDED_SCALAR_STYLE) {
            scalar.style = Element::Style::Block;
            scalar.span.end = text_.find_last_not_of(" \t\r\n", scalar.span.end - 1) + 1;
        } else if (style != YAML_PLAIN_SCALAR_STYLE) {
            scalar.style = Element::Style::Quoted;
        }
    }

    TreeSize readList(Element& list, int depth) {
        list.kind = Element::Kind::List;
        const bool flow = events_.current().data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE;
        list.style = flow ? Element::Style::Flow : Element::Style::Block;
        // The event ends behind the bracket, before the first dash, or behind it if the list is not indented.
        const bool beforeDash = !flow && (list.span.end == list.start || text_[list.span.end - 1] != '-');
        list.span.begin = list.span.end - (beforeDash ? 0 : 1);
        TreeSize size = TreeSize::of(list);
        while (events_.next().type != YAML_SEQUENCE_END_EVENT) {
            Built item = read(depth);
            size.addChild(item.size);
            list.span.end = item.element->span.end;
            list.items.push_back(std::move(item.element));
        }
        closeBracket(list);
        return size;
    }

    TreeSize readMap(Element& map, int depth) {
        map.kind = Element::Kind::Map;
        if (events_.current().data.mapping_start.style != YAML_FLOW_MAPPING_STYLE) {
            map.style = Element::Style::Block;
            map.span.begin = map.span.end;
        } else if (map.span.end > map.start && text_[map.span.end - 1] == '{') {
            map.style = Element::Style::Flow;
            map.span.begin = map.span.end - 1;
        } else {
            map.style = Element::Style::Pair;
        }
        TreeSize size = TreeSize::of(map);
        while (events_.next().type != YAML_MAPPING_END_EVENT) {
            Built key = read(depth);
            if (!key.element->isScalar()) {
                throw InputError(key.element->place, "A key must be text, not a list or map. Put it in quotes.");
            }
            events_.next();
            Built value = read(depth);
            size.addChild(key.size);
            size.addChild(value.size);
            map.span.end = value.element->span.end;
            map.entries.push_back({std::move(key.element), std::move(value.element)});
        }
        closeBracket(map);
        refuseRepeatedKeys(map);
        merge(map);
        map.sortKeys();
        return size;
    }

    void closeBracket(Element& collection) {
        if (collection.style == Element::Style::Flow) {
            collection.span.end = events_.byteAt(events_.current().end_mark);
        }
    }

    static void refuseRepeatedKeys(const Element& map) {
        if (map.entries.size() < 2) {
            return;
        }
        std::unordered_map<std::string_view, int> lines;
        for (const Entry& entry : map.entries) {
            if (const auto [first, fresh] = lines.emplace(entry.key->text, entry.key->place.line); !fresh) {
                throw InputError(entry.key->place, fmt::format("{} is written twice. The first is at line {}.",
                                                               inQuotes(entry.key->text), first->second));
            }
        }
    }

    /// Replaces `<<` by the entries that the map does not have itself. Of several sources, the first wins.
    static void merge(Element& map) {
        const auto marker = std::ranges::find_if(map.entries, [](const Entry& entry) {
            return entry.key->text == "<<" && entry.key->style == Element::Style::Plain;
        });
        if (marker == map.entries.end()) {
            return;
        }
        std::unordered_set<std::string_view> present;
        for (const Entry& entry : map.entries) {
            present.insert(entry.key->text);
        }
        std::vector<Entry> merged;
        for (const ElementPtr& source : marker->value->isList() ? marker->value->items : std::vector{marker->value}) {
            if (!source->isMap()) {
                throw InputError(source->place, "<< merges a map or a list of maps, as in <<: *defaults.");
            }
            for (const Entry& entry : source->entries) {
                if (present.insert(entry.key->text).second) {
                    merged.push_back({entry.key, entry.value, true});
                }
            }
        }
        map.merge = std::make_shared<Entry>(*marker);
        map.entries.insert(map.entries.erase(marker), merged.begin(), merged.end());
    }

    std::string_view text_;
    YamlEvents events_;
    CopyBudget budget_;
    std::unordered_map<std::string, Built> anchors_;
    std::vector<AliasUse> aliases_;
};

std::vector<Document> Document::parseAll(std::string_view text) {
    return DocumentBuilder(text).readAll();
}

Document Document::parse(std::string_view text) {
    std::vector<Document> documents = parseAll(text);
    std::erase_if(documents, [](const Document& document) { return document.root()->isBlank(); });
    if (documents.size() > 1) {
        throw InputError(documents[1].root()->place, "A second YAML document begins here. Remove the --- above it.");
    }
    if (documents.empty()) {
        const auto end = static_cast<std::uint32_t>(text.size());
        documents.emplace_back().root_ =
            std::make_shared<Element>(Element{.place = {1, 1}, .span = {end, end}, .start = end});
    }
    return std::move(documents.front());
}

} // namespace poolscope
