#include "engine/scenario/text_editor.h"

#include "engine/scenario/spelling.h"
#include "engine/scenario/yaml_writer.h"

#include <algorithm>

namespace poolscope {
namespace {

Path shiftedPast(Path path, const Path& item, int by) {
    const std::size_t depth = item.size() - 1;
    if (path.size() > depth && startsWith(path, parentOf(item))) {
        if (const auto index = indexIn(path[depth]); index && index >= indexIn(item.back())) {
            path[depth] = std::to_string(*index + by);
        }
    }
    return path;
}

InputError nothingAt(const Path& path) {
    return InputError("There is nothing to edit at " + inQuotes(formatPath(path)) + ".");
}

} // namespace

ElementPtr nestedIn(const Path& keys, ElementPtr value) {
    for (std::size_t depth = keys.size(); depth-- > 0;) {
        const Entry entry{std::make_shared<Element>(Element{.text = keys[depth]}), value};
        value = std::make_shared<Element>(Element{.kind = Element::Kind::Map, .entries = {entry}});
    }
    return value;
}

Path afterRemoval(Path path, const Path& item, int count) {
    return shiftedPast(std::move(path), item, -count);
}

Path afterInsertion(Path path, const Path& item, int count) {
    return shiftedPast(std::move(path), item, count);
}

std::string TextEditor::text() const {
    std::string text;
    std::uint32_t copied = 0;
    for (const auto& [begin, queued] : queued_) {
        text.append(text_, copied, begin - copied).append(queued.splice.text);
        copied = queued.splice.span.end;
    }
    text.append(text_, copied);
    return text;
}

const Document& TextEditor::document() {
    flush();
    return document_;
}

TextEditor::Trail TextEditor::follow(const Path& path) const {
    Trail trail{{document_.root().get()}, {nullptr}};
    for (const std::string& part : path) {
        const Element& at = trail.last();
        const auto index = indexIn(part);
        if (const Entry* entry = at.findEntry(part)) {
            trail.elements.push_back(entry->value.get());
            trail.entries.push_back(entry);
        } else if (index && *index < std::ssize(at.items)) {
            trail.elements.push_back(at.items[*index].get());
            trail.entries.push_back(nullptr);
        } else {
            break;
        }
    }
    return trail;
}

TextEditor::Trail TextEditor::followWhole(const Path& path) const {
    Trail trail = follow(path);
    if (trail.depth() < path.size()) {
        throw nothingAt(path);
    }
    return trail;
}

void TextEditor::flush() {
    if (queued_.empty()) {
        return;
    }
    std::string edited = text();
    queued_.clear();
    touched_.clear();
    removals_.clear();
    children_.clear();
    document_ = Document::parse(edited);
    text_ = std::move(edited);
}

void TextEditor::flushIfTouched(const Path& path) {
    const auto below = touched_.lower_bound(path);
    bool touched = below != touched_.end() && startsWith(*below, path);
    for (Path above = path; !touched && !above.empty();) {
        above.pop_back();
        touched = touched_.contains(above);
    }
    if (touched) {
        flush();
    }
}

bool TextEditor::queue(const Splices& splices, const Path& touched, const Element* appendsTo) {
    for (const Splice& splice : splices) {
        const auto next = queued_.upper_bound(splice.span.end);
        if (next == queued_.begin()) {
            continue;
        }
        const Queued& other = std::prev(next)->second;
        const bool removalsInARow =
            other.splice.span.end == splice.span.begin && splice.text.empty() && other.splice.text.empty();
        const bool additionsInARow = appendsTo != nullptr && other.appendsTo == appendsTo;
        if (other.splice.span.end >= splice.span.begin && !removalsInARow && !additionsInARow) {
            flush();
            return false;
        }
    }
    for (const Splice& splice : splices) {
        queued_.emplace(splice.span.begin, Queued{splice, appendsTo});
    }
    touched_.insert(touched);
    return true;
}

void TextEditor::apply(const Splices& splices) {
    for (const Splice& splice : splices) {
        queued_.emplace(splice.span.begin, Queued{splice, nullptr});
    }
    flush();
}

bool TextEditor::copyFirstShared(const Path& path) {
    const Trail trail = follow(path);
    for (std::size_t depth = 1; depth <= trail.depth(); ++depth) {
        const Element& element = *trail.elements[depth];
        const bool merged = trail.entries[depth] != nullptr && trail.entries[depth]->merged;
        if (!merged && !element.alias) {
            continue;
        }
        if (!queued_.empty()) {
            flush();
        } else if (merged) {
            apply(addition(follow({path.begin(), path.begin() + depth - 1}), path[depth - 1], element, {}));
        } else {
            apply({{element.span, yamlFlow(element)}});
        }
        return true;
    }
    return false;
}

void TextEditor::makeLocal(const Path& path) {
    flushIfTouched(path);
    while (copyFirstShared(path)) {
    }
}

void TextEditor::spellOutMerge(const Path& map) {
    flush();
    for (const Entry& entry : std::vector(followWhole(map).last().entries)) {
        if (entry.merged) {
            apply(addition(follow(map), entry.key->text, *entry.value, {}));
        }
    }
    const Entry written = *follow(map).last().merge;
    releaseAliases({written.key->start, written.value->span.end});
    const Trail trail = follow(map);
    apply(removal(trail.last(), *trail.last().merge->value));
}

bool TextEditor::releaseAliases(ByteSpan span, bool inside) {
    Splices copies;
    for (const AliasUse& use : document_.aliases()) {
        const bool losesAnchor = span.begin <= use.anchor->start && use.anchor->start < span.end;
        if (span.contains(use.span) ? inside : losesAnchor) {
            copies.push_back({use.span, yamlFlow(*use.anchor)});
        }
    }
    if (copies.empty()) {
        return false;
    }
    apply(queued_.empty() ? copies : Splices{});
    return true;
}

void TextEditor::set(const Path& path, const Element& value, std::string_view before) {
    flushIfTouched(path);
    if (const Trail trail = follow(path); trail.depth() == path.size() && yamlFlow(trail.last()) == yamlFlow(value)) {
        return;
    }
    makeLocal(path);
    const Trail trail = follow(path);
    const Element& found = trail.last();
    bool queued = false;
    if (trail.depth() == path.size()) {
        queued = !releaseAliases(
                     {std::max(found.span.begin, found.start + int{found.start < found.span.begin}), found.span.end}) &&
                 queue(replacement(trail, value), path);
    } else if (found.isList() && indexIn(path[trail.depth()]) == std::ssize(found.items) &&
               trail.depth() + 1 == path.size()) {
        insert(parentOf(path), static_cast<int>(found.items.size()), {std::make_shared<Element>(value)});
        return;
    } else if (found.isMap() || found.isNull()) {
        const Path added(path.begin(), path.begin() + trail.depth() + 1);
        const ElementPtr nested = nestedIn(tailOf(path, added.size()), std::make_shared<Element>(value));
        const bool rewritesMap = found.entries.empty() || found.style == Element::Style::Pair;
        if (touched_.contains(added) || removals_.contains(&found)) {
            flush();
        } else {
            queued = queue(addition(trail, added.back(), *nested, before), rewritesMap ? parentOf(added) : added,
                           rewritesMap ? nullptr : &found);
        }
    } else {
        throw nothingAt(path);
    }
    if (!queued) {
        set(path, value, before);
    }
}

void TextEditor::remove(const Path& path) {
    // Removals from one map share a parse. Anything else that is queued for that map comes first.
    flushIfTouched(removals_.contains(&follow(parentOf(path)).last()) ? path : parentOf(path));
    while (copyFirstShared(parentOf(path))) {
    }
    const Trail trail = followWhole(path);
    const Element& parent = *trail.parent();
    const std::size_t siblings = parent.items.size() + parent.entries.size() - 1;
    const bool mergedToo =
        parent.merge &&
        std::ranges::any_of(parent.merge->value->isList() ? parent.merge->value->items
                                                          : std::vector{parent.merge->value},
                            [&](const ElementPtr& source) { return source->find(path.back()) != nullptr; });
    const Entry* entry = trail.entries.back();
    if (mergedToo) {
        spellOutMerge(parentOf(path));
    } else if (releaseAliases({entry != nullptr ? entry->key->start : trail.last().start, trail.last().span.end})) {
        // The text has changed.
    } else if (siblings == 0) {
        set(parentOf(path), Element{.kind = parent.kind});
        return;
    } else if (removals_.contains(&parent) &&
               (removals_[&parent] == siblings ||
                (parent.style == Element::Style::Block && !layout().startsItsLine(parent.span.begin)))) {
        flush();
    } else if (queue(removal(parent, trail.last()), parent.isList() ? parentOf(path) : path)) {
        ++removals_[&parent];
        return;
    }
    remove(path);
}

void TextEditor::removeItems(const Path& item, int count) {
    const Path list = parentOf(item);
    const int first = *indexIn(item.back());
    // The last goes by itself, since it may take the comma before it along, or leave the list empty.
    while (count > 1) {
        flush();
        makeLocal(list);
        const Element& parent = *followWhole(list / (first + count - 1)).parent();
        if (releaseAliases({parent.items[first]->start, parent.items[first + count - 1]->span.end}, true)) {
            continue;
        }
        for (int index = first; count > 1 && queue(removal(parent, *parent.items[index]), list); ++index) {
            --count;
        }
    }
    remove(item);
}

void TextEditor::insert(const Path& list, int index, const std::vector<ElementPtr>& values) {
    flush();
    makeLocal(list);
    const Trail trail = follow(list);
    const Element& found = trail.last();
    const bool exists = trail.depth() == list.size() && !found.isNull();
    if ((exists && !found.isList()) || index < 0 || index > (exists ? std::ssize(found.items) : 0)) {
        throw nothingAt(list / index);
    }
    if (!exists || found.items.empty()) {
        set(list, Element{.kind = Element::Kind::List, .items = values});
        return;
    }
    std::vector<std::string> items(values.size());
    std::ranges::transform(values, items.begin(), [&](const ElementPtr& value) {
        return (found.style == Element::Style::Block ? "- " : "") + yamlFlowItem(*value);
    });
    queue(insertion(found, index, items), list);
}

Element TextEditor::itemsWithComments(const Path& item, int count) const {
    const int first = *indexIn(item.back());
    const Element& list = *followWhole(parentOf(item) / (first + count - 1)).parent();
    return {
        .kind = Element::Kind::List,
        .span = {layout().itemWithComments(list, first).begin, layout().itemWithComments(list, first + count - 1).end},
        .items = {list.items.begin() + first, list.items.begin() + first + count}};
}

void TextEditor::move(const Path& item, const Path& list, int index, int count) {
    flush();
    for (int offset = 0; offset < count; ++offset) {
        makeLocal(parentOf(item) / (*indexIn(item.back()) + offset));
    }
    makeLocal(list);
    releaseAliases({followWhole(item).last().start, itemsWithComments(item, count).items.back()->span.end}, true);
    const Element moved = itemsWithComments(item, count);
    const Element& source = *follow(item).parent();
    const Trail target = follow(list);
    const bool betweenBlocks = source.style == Element::Style::Block && target.depth() == list.size() &&
                               target.last().isList() && target.last().style == Element::Style::Block && index >= 0 &&
                               index <= std::ssize(target.last().items);
    if (betweenBlocks) {
        const std::string lines = text_.substr(moved.span.begin, moved.span.end - moved.span.begin);
        apply(insertion(target.last(), index, {layout().reindented(lines, layout().column(source.span.begin), 0)}));
    } else {
        insert(list, index, moved.items);
        flush();
    }
    // In brackets there is no room for comments, so then they stay where the items were.
    takeOut(afterInsertion(item, list / index, count), count, !betweenBlocks);
}

/// Rewrites the items as one bare word with their comments around it or gone, and then removes that.
void TextEditor::takeOut(const Path& item, int count, bool keepComments) {
    const Element& list = *followWhole(item).parent();
    const Element moved = itemsWithComments(item, count);
    const bool block = list.style == Element::Style::Block;
    const std::string line = layout().lineAt(layout().column(block ? list.span.begin : moved.span.begin));
    std::string text;
    if (keepComments) {
        for (const std::string_view comment : layout().comments(moved.span, moved)) {
            text += (block || !text.empty() ? "" : " ") + std::string(comment) + line;
        }
    }
    apply({{moved.span, text + (block ? "- moved" : "moved")}});
    remove(item);
}

void TextEditor::renameKeys(const std::vector<std::pair<Path, std::string>>& renames) {
    if (renames.empty()) {
        return;
    }
    flush();
    for (const auto& [path, name] : renames) {
        makeLocal(parentOf(path));
        if (followWhole(path).entries.back()->merged) {
            spellOutMerge(parentOf(path));
        }
    }
    Splices splices;
    for (const auto& [path, name] : renames) {
        splices.push_back({follow(path).entries.back()->key->span, yamlScalar(name)});
    }
    apply(splices);
}

} // namespace poolscope
