#include "engine/scenario/encoding.h"

#include "engine/scenario/document.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace poolscope {
namespace {

constexpr const char* kSaveAsUtf8 = " Save the file as UTF-8.";

void appendUtf8(std::string& text, char32_t code) {
    const int following = int{code >= 0x80} + int{code >= 0x800} + int{code >= 0x10000};
    const unsigned lead = following == 0 ? 0 : 0xFF80U >> following;
    text += static_cast<char>(lead | code >> (6 * following));
    for (int index = following - 1; index >= 0; --index) {
        text += static_cast<char>(0x80 | (code >> (6 * index) & 0x3F));
    }
}

std::string fromUtf16(std::string_view bytes, bool bigEndian) {
    std::string text;
    std::size_t at = 0;
    const auto broken = [&] {
        return InputError(placeOfByte(text, text.size()), std::string("This is not valid UTF-16.") + kSaveAsUtf8);
    };
    const auto nextUnit = [&]() -> char32_t {
        if (at + 2 > bytes.size()) {
            throw broken();
        }
        const auto first = static_cast<unsigned char>(bytes[at++]);
        const auto second = static_cast<unsigned char>(bytes[at++]);
        return bigEndian ? first << 8 | second : second << 8 | first;
    };
    while (at < bytes.size()) {
        char32_t code = nextUnit();
        if (code >= 0xD800 && code < 0xE000) {
            const char32_t low = nextUnit();
            if (code >= 0xDC00 || low < 0xDC00 || low >= 0xE000) {
                throw broken();
            }
            code = 0x10000 + ((code - 0xD800) << 10) + (low - 0xDC00);
        }
        appendUtf8(text, code);
    }
    return text;
}

/// The length of the character that `text` starts with, or 0 if that is not UTF-8.
std::size_t characterLength(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    if (lead < 0x80) {
        return 1;
    }
    const std::size_t length = 2 + int{lead >= 0xE0} + int{lead >= 0xF0};
    if (lead < 0xC2 || lead > 0xF4 || text.size() < length ||
        !std::all_of(text.begin() + 1, text.begin() + length, isContinuationByte)) {
        return 0;
    }
    const auto second = static_cast<unsigned char>(text[1]);
    const bool overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
    const bool noCharacter = (lead == 0xED && second >= 0xA0) || (lead == 0xF4 && second >= 0x90);
    return overlong || noCharacter ? 0 : length;
}

void checkUtf8(std::string_view text) {
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t length = characterLength(text.substr(at));
        if (length == 0 || text[at] == '\0') {
            const std::string cause = length == 0 ? "The file's encoding is not UTF-8."
                                                  : "The file has a zero byte: it is not text, or is UTF-16 with no "
                                                    "byte-order mark, or UTF-32.";
            throw InputError(placeOfByte(text, at), cause + kSaveAsUtf8);
        }
        at += length;
    }
}

} // namespace

std::string decodeText(std::string_view bytes) {
    if (bytes.size() > kLargestFile) {
        throw InputError({1, 1}, "The file is larger than the limit of 8 MB.");
    }
    const bool bigEndian = bytes.starts_with("\xFE\xFF");
    std::string text =
        bigEndian || bytes.starts_with("\xFF\xFE") ? fromUtf16(bytes.substr(2), bigEndian) : std::string(bytes);
    std::size_t marks = 0;
    while (std::string_view(text).substr(marks).starts_with("\xEF\xBB\xBF")) {
        marks += 3;
    }
    text.erase(0, marks);
    checkUtf8(text);
    return text;
}

InputError withLookalikeHint(const InputError& error, std::string_view text) {
    constexpr auto lookalikes = std::to_array<std::pair<std::string_view, const char*>>(
        {{"\u00A0", "a no-break space, which YAML takes for a letter"},
         {"\u3000", "a full-width space, which YAML takes for a letter"},
         {"\u200B", "a zero-width space, which YAML takes for a letter"},
         {"：", "a full-width colon, which YAML takes for a letter"},
         {"，", "a full-width comma, which YAML takes for a letter"},
         {"“", "a curly quote, which YAML takes for a letter"},
         {"  – ", "a long dash, which YAML takes for a letter"},
         {"// ", "//, but a comment in YAML starts with #"},
         {"${", "${, but a param is written $name"},
         {"<<<<<<< ", "the mark of a merge conflict"}});
    int line = 1;
    for (std::size_t start = 0; start < text.size() && line <= error.place().line; ++line) {
        const std::string_view content = text.substr(start, text.find('\n', start) - start);
        for (const auto& [character, name] : lookalikes) {
            if (line + 1 >= error.place().line && content.contains(character)) {
                return {error.place(), fmt::format("{} Line {} holds {}.", error.what(), line, name)};
            }
        }
        start += content.size() + 1;
    }
    return error;
}

Place placeOfByte(std::string_view text, std::size_t offset) {
    Place place{1, 1};
    for (std::size_t at = 0; at < std::min(offset, text.size()); ++at) {
        if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n"))) {
            place = {place.line + 1, 1};
        } else if (!isContinuationByte(text[at])) {
            ++place.column;
        }
    }
    return place;
}

} // namespace poolscope
