// The format of java.util.Properties, with Spring Boot's `#---` between documents.
#include "engine/scenario/spelling.h"
#include "engine/spring/settings.h"

#include <charconv>
#include <utility>

namespace poolscope::spring {
namespace {

constexpr std::string_view kBlanks = " \t\f";

std::string_view afterBlanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(kBlanks), text.size()));
}

std::string_view takeLine(std::string_view& text) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    text.remove_prefix(line.size());
    text.remove_prefix(text.starts_with("\r\n") ? 2 : text.empty() ? 0 : 1);
    return line;
}

bool isContinued(std::string_view line) {
    const std::size_t last = line.find_last_not_of('\\');
    return (last == std::string_view::npos ? line.size() : line.size() - last - 1) % 2 == 1;
}

void appendUtf8(std::string& text, char32_t code) {
    const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>(more == 0 ? code : 0xFF80 >> more | code >> (6 * more));
    for (int i = more - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3F));
    }
}

/// The UTF-16 unit of a `\uXXXX` at the start of the text, which it takes.
std::optional<char32_t> takeUnit(std::string_view& text) {
    unsigned unit = 0;
    if (text.size() < 6 || !text.starts_with("\\u") ||
        std::from_chars(&text[2], text.data() + 6, unit, 16).ptr != text.data() + 6) {
        return std::nullopt;
    }
    text.remove_prefix(6);
    return unit;
}

std::string unescaped(std::string_view text) {
    std::string plain;
    while (!text.empty()) {
        if (std::optional<char32_t> code = takeUnit(text)) {
            if (*code >= 0xD800 && *code < 0xE000) {
                const char32_t low = *code < 0xDC00 ? takeUnit(text).value_or(0) : 0;
                code = low >= 0xDC00 && low < 0xE000 ? 0x10000 + ((*code - 0xD800) << 10) + (low - 0xDC00) : 0xFFFD;
            }
            appendUtf8(plain, *code);
        } else if (text.front() == '\\' && text.size() > 1) {
            const std::size_t control = std::string_view("tnrf").find(text[1]);
            plain += control == std::string_view::npos ? text[1] : "\t\n\r\f"[control];
            text.remove_prefix(2);
        } else {
            plain += text.front();
            text.remove_prefix(1);
        }
    }
    return plain;
}

Property splitProperty(std::string_view line, Place place) {
    std::size_t keyEnd = 0;
    while (keyEnd < line.size() && !std::string_view("=: \t\f").contains(line[keyEnd])) {
        keyEnd = std::min(keyEnd + (line[keyEnd] == '\\' ? 2 : 1), line.size());
    }
    std::string_view value = afterBlanks(line.substr(keyEnd));
    if (value.starts_with('=') || value.starts_with(':')) {
        value = afterBlanks(value.substr(1));
    }
    return {unescaped(line.substr(0, keyEnd)), unescaped(value), place};
}

} // namespace

std::vector<Property> parseProperties(std::string_view text) {
    std::vector<Property> properties;
    bool separated = false;
    for (int number = 1; !text.empty(); ++number) {
        const std::string_view whole = takeLine(text);
        std::string_view part = afterBlanks(whole);
        if (part.empty() || part.front() == '#' || part.front() == '!') {
            separated = separated || (part == whole && !part.empty() && trimmed(part.substr(1)) == "---");
            continue;
        }
        const Place place{number, static_cast<int>(whole.size() - part.size()) + 1};
        std::string line;
        for (; isContinued(part); ++number) {
            line += part.substr(0, part.size() - 1);
            part = afterBlanks(takeLine(text));
        }
        properties.push_back(splitProperty(line.append(part), place));
        properties.back().startsDocument = std::exchange(separated, false);
        if (properties.size() > kMaxSettings) {
            throw InputError(place, "the file has more than 500,000 keys, which is the limit.");
        }
    }
    return properties;
}

} // namespace poolscope::spring
