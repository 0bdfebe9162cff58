#include "engine/scenario/text_layout.h"

#include "engine/scenario/yaml_writer.h"

#include <algorithm>

namespace poolscope {
namespace {

constexpr std::size_t kWidestLine = 100;

void collectScalarSpans(const Element& element, std::vector<ByteSpan>& spans) {
    if (element.isScalar() || element.alias) {
        spans.push_back(element.span);
        return;
    }
    for (const ElementPtr& item : element.items) {
        collectScalarSpans(*item, spans);
    }
    for (const Entry& entry : element.entries) {
        if (!entry.merged) {
            spans.push_back(entry.key->span);
            collectScalarSpans(*entry.value, spans);
        }
    }
    if (element.merge) {
        collectScalarSpans(*element.merge->value, spans);
    }
}

} // namespace

std::string_view TextLayout::newline() const {
    const std::uint32_t end = lineEnd(0);
    return end == text_.size() ? "\n" : text_.substr(end, nextLine(0) - end);
}

std::uint32_t TextLayout::lineStart(std::uint32_t at) const {
    return at == 0 ? 0 : text_.find_last_of("\r\n", at - 1) + 1;
}

std::uint32_t TextLayout::lineEnd(std::uint32_t at) const {
    return std::min(text_.find_first_of("\r\n", at), text_.size());
}

std::uint32_t TextLayout::nextLine(std::uint32_t at) const {
    const std::uint32_t end = lineEnd(at);
    return std::min<std::size_t>(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1), text_.size());
}

bool TextLayout::startsItsLine(std::uint32_t at) const {
    const std::size_t before = text_.substr(0, at).find_last_not_of(" \t");
    return before == std::string_view::npos || text_[before] == '\n' || text_[before] == '\r';
}

std::uint32_t TextLayout::skipSpace(std::uint32_t at) const {
    return std::min(text_.find_first_not_of(" \t\r\n", at), text_.size());
}

std::uint32_t TextLayout::skipSpaceAndComments(std::uint32_t at) const {
    at = skipSpace(at);
    while (text_.substr(at).starts_with('#')) {
        at = skipSpace(lineEnd(at));
    }
    return at;
}

std::uint32_t TextLayout::commentsAbove(std::uint32_t at, std::uint32_t limit) const {
    std::uint32_t start = lineStart(at);
    const std::string prefix = std::string(column(at), ' ') + '#';
    while (start > limit) {
        const bool twoBytes = start >= 2 && text_.substr(start - 2, 2) == "\r\n";
        const std::uint32_t above = lineStart(start - (twoBytes ? 2 : 1));
        if (above < limit || !text_.substr(above).starts_with(prefix)) {
            break;
        }
        start = above;
    }
    return start;
}

std::vector<WrittenChild> TextLayout::children(const Element& collection) const {
    std::vector<WrittenChild> children;
    for (const ElementPtr& item : collection.items) {
        std::uint32_t begin = item->start;
        if (collection.style == Element::Style::Block) {
            begin = children.empty() ? collection.span.begin : skipSpaceAndComments(children.back().span.end);
        }
        children.push_back({{begin, item->span.end}, item.get()});
    }
    const auto addEntry = [&](const Entry& entry) {
        // `? key` is the long way to write a key.
        const std::size_t before = entry.key->start == 0 ? 0 : text_.find_last_not_of(' ', entry.key->start - 1);
        const bool marked = before < entry.key->start && text_[before] == '?';
        children.push_back({{marked ? static_cast<std::uint32_t>(before) : entry.key->start, entry.value->span.end},
                            entry.value.get()});
    };
    for (const Entry& entry : collection.entries) {
        if (!entry.merged) {
            addEntry(entry);
        }
    }
    if (collection.merge) {
        addEntry(*collection.merge);
        std::ranges::sort(children, {}, [](const WrittenChild& child) { return child.span.begin; });
    }
    return children;
}

ByteSpan TextLayout::itemWithComments(const Element& list, std::size_t index) const {
    const std::vector<WrittenChild> items = children(list);
    const ByteSpan span = items[index].span;
    if (list.style != Element::Style::Block) {
        return span;
    }
    const std::uint32_t above = commentsAbove(span.begin, index == 0 ? 0 : items[index - 1].span.end);
    return {startsItsLine(span.begin) ? skipSpace(above) : span.begin, lineEnd(span.end)};
}

std::vector<std::string_view> TextLayout::comments(ByteSpan span, const Element& element) const {
    std::vector<ByteSpan> scalars{{span.end, span.end}};
    collectScalarSpans(element, scalars);
    std::ranges::sort(scalars, {}, &ByteSpan::begin);
    std::vector<std::string_view> found;
    std::uint32_t at = span.begin;
    for (const ByteSpan scalar : scalars) {
        for (; at < scalar.begin; ++at) {
            if (text_[at] == '#') {
                found.push_back(text_.substr(at, lineEnd(at) - at));
                at = lineEnd(at);
            }
        }
        at = std::max(at, scalar.end);
    }
    return found;
}

std::string TextLayout::lineAt(std::size_t indent) const {
    return std::string(newline()) + std::string(indent, ' ');
}

std::string TextLayout::valueAfterKey(const Element& value, std::size_t keyIndent) const {
    const std::string flow = yamlFlow(value);
    const bool holdsThings =
        !value.entries.empty() &&
        (keyIndent == 0 || std::ranges::all_of(value.entries, [](const Entry& entry) { return entry.value->isMap(); }));
    if (value.isScalar() || (!holdsThings && keyIndent + flow.size() <= kWidestLine) || flow.size() == 2) {
        return " " + flow;
    }
    std::string lines;
    for (const ElementPtr& item : value.items) {
        lines += lineAt(keyIndent + 2) + "- " + yamlFlowItem(*item);
    }
    for (const Entry& entry : value.entries) {
        lines += lineAt(keyIndent + 2) + yamlScalar(entry.key->text) + ":" + valueAfterKey(*entry.value, keyIndent + 2);
    }
    return lines;
}

std::string TextLayout::reindented(std::string_view lines, std::size_t from, std::size_t to) const {
    const TextLayout source(lines);
    std::string result;
    for (std::uint32_t at = 0; at < lines.size(); at = source.nextLine(at)) {
        std::string_view line = lines.substr(at, source.lineEnd(at) - at);
        line.remove_prefix(std::min({line.find_first_not_of(' '), from, line.size()}));
        result += at == 0 ? "" : newline();
        result += line.empty() ? "" : std::string(to, ' ') + std::string(line);
    }
    return result;
}

} // namespace poolscope
