// The spans and texts of single edits, in block and in flow style.
#include "engine/scenario/text_editor.h"
#include "engine/scenario/yaml_writer.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope {
namespace {

bool inBlockStyle(const Element* collection) {
    return collection == nullptr || collection->style == Element::Style::Block;
}

std::size_t indexOfChild(const std::vector<WrittenChild>& children, const Element* value) {
    const auto found = std::ranges::lower_bound(children, value != nullptr ? value->span.end : 0, {},
                                                [](const WrittenChild& child) { return child.span.end; });
    return found != children.end() && found->value == value ? found - children.begin() : children.size();
}

} // namespace

const std::vector<WrittenChild>& TextEditor::childrenOf(const Element& collection) const {
    const auto [known, fresh] = children_.try_emplace(&collection);
    if (fresh) {
        known->second = layout().children(collection);
    }
    return known->second;
}

TextEditor::Splices TextEditor::replacement(const Trail& trail, const Element& value) const {
    const Element& old = trail.last();
    const Entry* entry = trail.entries.back();
    const bool block = inBlockStyle(trail.parent());
    const bool anchored = old.start < old.span.begin && text_[old.start] == '&';
    // Only when it is needed: the whole text may be one line.
    const auto indent = [&] { return trail.parent() == nullptr ? 0 : layout().column(trail.parent()->span.begin); };
    const bool onOwnLines = !old.alias && !old.isScalar() && old.style == Element::Style::Block;

    Splice splice{old.span,
                  entry == nullptr && trail.parent() != nullptr && !anchored ? yamlFlowItem(value) : yamlFlow(value)};
    const bool fillsIn =
        old.isBlank() || (!old.isScalar() && old.items.empty() && old.entries.empty() && !value.isScalar());
    if (entry != nullptr && (onOwnLines || fillsIn)) {
        const std::size_t anchorEnd = std::min<std::size_t>(text_.find_first_of(" \t\r\n", old.start), old.span.begin);
        splice.span.begin = entry->key->span.end;
        splice.text = ":" + (anchored ? " " + text_.substr(old.start, anchorEnd - old.start) : "") +
                      (block ? layout().valueAfterKey(value, indent()) : " " + splice.text);
    } else if (old.isBlank() && !old.alias) {
        splice.text.insert(0, " ");
    }
    const std::vector<std::string_view> comments = layout().comments(splice.span, old);
    for (const std::string_view comment : comments) {
        splice.text += layout().lineAt(indent() + 2) + std::string(comment);
    }
    if (!comments.empty() && !block) {
        splice.text += layout().lineAt(indent() + 2);
    }
    return {splice};
}

TextEditor::Splices TextEditor::addition(const Trail& map, const std::string& key, const Element& value,
                                         std::string_view before) const {
    const Element& parent = map.last();
    const TextLayout lines = layout();
    const std::vector<WrittenChild>& children = childrenOf(parent);
    if (parent.isScalar() && map.parent() == nullptr) {
        const bool openLine = lines.column(parent.span.begin) > 0;
        return {{parent.span, (openLine ? lines.lineAt(0) : "") + yamlScalar(key) + ":" +
                                  lines.valueAfterKey(value, 0) + lines.lineAt(0)}};
    }
    if (children.empty()) {
        return replacement(map, *nestedIn({key}, std::make_shared<Element>(value)));
    }
    const std::uint32_t end = children.back().span.end;
    if (parent.style == Element::Style::Block) {
        const std::size_t indent = lines.column(children.front().span.begin);
        const std::string entry = yamlScalar(key) + ":" + lines.valueAfterKey(value, indent);
        const std::size_t next = before.empty() ? children.size() : indexOfChild(children, parent.find(before).get());
        if (next == 0) {
            return {{{children[0].span.begin, children[0].span.begin}, entry + lines.lineAt(indent)}};
        }
        const std::uint32_t at = lines.lineEnd(children[next - 1].span.end);
        return {{{at, at}, lines.lineAt(indent) + entry}};
    }
    const std::string entry = yamlScalar(key) + ": " + yamlFlow(value);
    if (parent.style == Element::Style::Pair) {
        return {{{parent.start, parent.start}, "{"}, {{end, end}, ", " + entry + "}"}};
    }
    const std::uint32_t last = children.back().span.begin;
    return {{{end, end}, (lines.startsItsLine(last) ? "," + lines.lineAt(lines.column(last)) : ", ") + entry}};
}

/// Each item is in flow style, or for a block list whole lines that are not indented and start with a dash.
TextEditor::Splices TextEditor::insertion(const Element& list, std::size_t index,
                                          const std::vector<std::string>& items) const {
    const TextLayout text = layout();
    const std::vector<WrittenChild>& children = childrenOf(list);
    const bool atEnd = index == children.size();
    const ByteSpan neighbour = children[atEnd ? index - 1 : index].span;
    const std::size_t indent = text.column(neighbour.begin);
    if (list.style != Element::Style::Block) {
        const std::string comma = text.startsItsLine(neighbour.begin) ? "," + text.lineAt(indent) : ", ";
        const std::string lines = fmt::to_string(fmt::join(items, comma));
        return {atEnd ? Splice{{neighbour.end, neighbour.end}, comma + lines}
                      : Splice{{neighbour.begin, neighbour.begin}, lines + comma}};
    }
    const std::string item = text.reindented(fmt::to_string(fmt::join(items, "\n")), 0, indent);
    if (atEnd) {
        const std::uint32_t at = text.lineEnd(neighbour.end);
        return {{{at, at}, text.lineAt(0) + item}};
    }
    if (!text.startsItsLine(neighbour.begin)) {
        return {{{neighbour.begin, neighbour.begin}, item.substr(indent) + text.lineAt(indent)}};
    }
    const std::uint32_t at = text.commentsAbove(neighbour.begin, index == 0 ? 0 : children[index - 1].span.end);
    return {{{at, at}, item + text.lineAt(0)}};
}

/// The parent has other children too.
TextEditor::Splices TextEditor::removal(const Element& parent, const Element& value) const {
    const TextLayout text = layout();
    const std::vector<WrittenChild>& children = childrenOf(parent);
    const std::size_t index = indexOfChild(children, &value);
    const ByteSpan span = children[index].span;
    const std::uint32_t previousEnd = index == 0 ? 0 : children[index - 1].span.end;
    if (parent.style == Element::Style::Block) {
        if (!text.startsItsLine(span.begin)) {
            return {{{span.begin, text.skipSpace(span.end)}, ""}};
        }
        const std::uint32_t begin = text.lineStart(span.begin);
        const bool lastLine = text.lineEnd(span.end) == text_.size();
        const auto lineEndAbove = static_cast<std::uint32_t>(text_.find_last_not_of("\r\n", begin - 1) + 1);
        return {{{lastLine ? lineEndAbove : begin, text.nextLine(span.end)}, ""}};
    }
    if (index + 1 < children.size()) {
        const std::uint32_t comma = text.skipSpaceAndComments(span.end);
        if (comma == text.skipSpace(span.end)) {
            return {{{span.begin, text.skipSpace(comma + 1)}, ""}};
        }
        return {{span, ""}, {{comma, comma + 1}, ""}};
    }
    const std::uint32_t comma = text.skipSpaceAndComments(previousEnd);
    if (text.skipSpace(previousEnd) == comma && text.skipSpace(comma + 1) == span.begin) {
        return {{{previousEnd, span.end}, ""}};
    }
    return {{{comma, comma + 1}, ""}, {span, ""}};
}

} // namespace poolscope
