#include "engine/tracefile/json_syntax.h"

#include <simdjson.h>

#include <algorithm>
#include <bit>

namespace poolscope::tracefile {
namespace {

/// What the grammar allows next.
class JsonGrammar {
public:
    /// Takes a token by its first character. False if it cannot stand here.
    bool accept(char token) {
        const bool closes = token == closers_.back() && (next_ == Next::Comma || justOpened_);
        justOpened_ = false;
        if (closes && closers_.size() > 1) {
            closers_.pop_back();
            next_ = Next::Comma;
            return true;
        }
        switch (next_) {
        case Next::Key: next_ = token == '"' ? Next::Colon : next_; return token == '"';
        case Next::Colon: next_ = token == ':' ? Next::Value : next_; return token == ':';
        case Next::Comma: next_ = token == ',' ? afterComma() : next_; return token == ',';
        case Next::Value: return acceptValue(token);
        }
        return false;
    }

    std::string expected() const {
        switch (next_) {
        case Next::Key: return "a key in double quotes";
        case Next::Colon: return "a colon";
        case Next::Comma: return std::string("a comma or ") + closers_.back();
        case Next::Value: break;
        }
        return "a value";
    }

private:
    enum class Next { Value, Key, Colon, Comma };

    Next afterComma() const { return closers_.back() == '}' ? Next::Key : Next::Value; }

    bool acceptValue(char token) {
        if (std::string_view(",:]}\\").contains(token)) {
            return false;
        }
        justOpened_ = token == '{' || token == '[';
        if (justOpened_) {
            closers_ += token == '{' ? '}' : ']';
        }
        next_ = justOpened_ ? afterComma() : Next::Comma;
        return true;
    }

    std::string closers_ = "]";
    Next next_ = Next::Value;
    bool justOpened_ = false;
};

/// Where the closing quote is, or the control character that comes before it.
std::size_t endOfString(std::string_view text, std::size_t quote) {
    std::size_t at = quote + 1;
    while (at < text.size() && text[at] != '"' && static_cast<unsigned char>(text[at]) >= ' ') {
        at += text[at] == '\\' ? 2 : 1;
    }
    return at;
}

} // namespace

std::optional<SyntaxFault> findSyntaxFault(std::string_view elements) {
    JsonGrammar grammar;
    for (std::size_t at = 0; (at = elements.find_first_not_of(kJsonSpace, at)) < elements.size();) {
        const char token = elements[at];
        if (!grammar.accept(token)) {
            return SyntaxFault{at, "expected " + grammar.expected() + " here"};
        }
        if (token == '"') {
            const std::size_t end = endOfString(elements, at);
            if (end < elements.size() && elements[end] != '"' &&
                elements.find_first_not_of(kJsonSpace, end) != std::string_view::npos) {
                return SyntaxFault{at, "this string has no closing quote, or holds a raw tab or line break"};
            }
            at = end + 1;
        } else if (std::string_view("{}[],:").contains(token)) {
            ++at;
        } else {
            at = elements.find_first_of("{}[],:\"\\ \t\r\n", at);
        }
    }
    return std::nullopt;
}

std::size_t repairUtf8(std::span<char> text) {
    std::size_t repaired = 0;
    for (std::size_t at = 0; at < text.size();) {
        const int ones = std::countl_one(static_cast<unsigned char>(text[at]));
        const std::size_t length = std::min<std::size_t>(std::max(ones, 1), text.size() - at);
        if (ones == 0 || simdjson::validate_utf8(&text[at], length)) {
            at += length;
        } else {
            text[at++] = '?';
            ++repaired;
        }
    }
    return repaired;
}

} // namespace poolscope::tracefile
