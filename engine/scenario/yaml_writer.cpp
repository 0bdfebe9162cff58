#include "engine/scenario/yaml_writer.h"

#include "engine/scenario/spelling.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope {
namespace {

struct Escape {
    std::size_t length = 0; ///< 0 for a character that can stand for itself.
    unsigned code = 0;
};

/// Control characters, and those that YAML takes for line breaks or marks.
Escape escapeAt(std::string_view rest) {
    const auto byte = [&](std::size_t at) { return at < rest.size() ? static_cast<unsigned char>(rest[at]) : 0U; };
    if (byte(0) < 0x20 || byte(0) == 0x7F) {
        return {1, byte(0)};
    }
    if (byte(0) == 0xC2 && byte(1) < 0xA0) {
        return {2, byte(1)};
    }
    if (byte(0) == 0xE2 || byte(0) == 0xEF) {
        const unsigned code = (byte(0) & 0xF) << 12 | (byte(1) & 0x3F) << 6 | (byte(2) & 0x3F);
        if (code == 0x2028 || code == 0x2029 || code == 0xFEFF || code >= 0xFFFE) {
            return {3, code};
        }
    }
    return {};
}

bool needsEscapes(std::string_view text) {
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (escapeAt(text.substr(at)).length > 0) {
            return true;
        }
    }
    return false;
}

bool canBePlain(std::string_view text) {
    if (text.empty() || trimmed(text) != text || text == "~" || text == "<<" || sameKeyword(text, "null") ||
        text.starts_with("...")) {
        return false;
    }
    const bool negative = text.size() > 1 && text[0] == '-' && text[1] >= '0' && text[1] <= '9';
    return (negative || !std::string_view("-&*!|>'\"%@`").contains(text[0])) &&
           text.find_first_of(",[]{}:#?") == std::string_view::npos;
}

std::string doubleQuoted(std::string_view text) {
    std::string quoted = "\"";
    for (std::size_t at = 0; at < text.size();) {
        if (const Escape escape = escapeAt(text.substr(at)); escape.length > 0) {
            quoted += escape.code == '\n' ? "\\n" : fmt::format("\\u{:04X}", escape.code);
            at += escape.length;
            continue;
        }
        quoted += text[at] == '"' || text[at] == '\\' ? "\\" : "";
        quoted += text[at++];
    }
    return quoted + '"';
}

template <typename Range, typename Write>
std::string commaSeparated(const Range& range, Write write) {
    std::string text;
    for (const auto& each : range) {
        text += text.empty() ? "" : ", ";
        text += write(each);
    }
    return text;
}

std::string flowEntry(const Entry& entry) {
    return yamlScalar(entry.key->text) + ": " + yamlFlow(*entry.value);
}

} // namespace

std::string yamlScalar(std::string_view text) {
    if (needsEscapes(text)) {
        return doubleQuoted(text);
    }
    if (canBePlain(text)) {
        return std::string(text);
    }
    const bool singleReadsBetter = text.find_first_of("\"\\") != std::string_view::npos && !text.contains('\'');
    return singleReadsBetter ? fmt::format("'{}'", text) : doubleQuoted(text);
}

std::string yamlList(const std::vector<std::string>& texts) {
    return "[" + commaSeparated(texts, yamlScalar) + "]";
}

std::string yamlFlow(const Element& element) {
    if (element.isScalar()) {
        if (element.isNull()) {
            return element.isBlank() ? "null" : element.text;
        }
        return yamlScalar(element.text);
    }
    if (element.isList()) {
        return "[" + commaSeparated(element.items, [](const ElementPtr& item) { return yamlFlowItem(*item); }) + "]";
    }
    return "{" + commaSeparated(element.entries, flowEntry) + "}";
}

std::string yamlFlowItem(const Element& element) {
    return element.entries.size() == 1 ? flowEntry(element.entries.front()) : yamlFlow(element);
}

} // namespace poolscope
