// Reads JSON of any length in constant memory. simdjson needs a whole document, so this follows the outer brackets
// itself, and hands over a list's elements a few thousand at a time, while they are still in the processor's cache.
#pragma once

#include "engine/base/input_error.h"
#include "engine/tracefile/byte_source.h"

#include <simdjson.h>

#include <optional>
#include <vector>

namespace poolscope::tracefile {

namespace json = simdjson::ondemand;

constexpr bool isJsonSpace(char c) {
    return c <= ' ' && (c == ' ' || c == '\n' || c == '\r' || c == '\t');
}

/// A string with a bad escape, such as that of a Windows path, stays as it was written.
std::string_view unescapedText(json::value value, std::string_view written);

/// A string without its quotes and escapes, or any other scalar as it is written. Empty for a list or an object.
/// It lasts as long as the value does.
inline std::string_view scalarText(const json::value& value) {
    std::string_view token = json::value(value).raw_json_token();
    while (isJsonSpace(token.back())) {
        token.remove_suffix(1);
    }
    if (token.front() != '"') {
        return token.front() == '{' || token.front() == '[' ? std::string_view() : token;
    }
    token = token.substr(1, token.size() - 2);
    for (const char c : token) {
        if (c == '\\') [[unlikely]] {
            return unescapedText(value, token);
        }
    }
    return token;
}

/// simdjson 3.0 loses count of its brackets, and runs off the end of the text, if it skips a value that is missing or
/// has a colon behind it. So every value is visited through the functions below, which refuse those.
inline json::value wellPlaced(json::value value) {
    const std::string_view token = value.raw_json_token();
    const char first = token.front();
    if (first == ',' || first == ':' || first == ']' || first == '}' || *(token.data() + token.size()) == ':') {
        throw simdjson::simdjson_error(simdjson::TAPE_ERROR);
    }
    return value;
}

void forEachItem(json::array items, const auto& visit) {
    for (json::value item : items) {
        visit(wellPlaced(item));
    }
}

/// False if it is no list.
bool forEachItem(json::value list, const auto& visit) {
    json::array items;
    return list.get_array().get(items) == simdjson::SUCCESS && (forEachItem(items, visit), true);
}

/// False if it is no object.
bool forEachField(json::value object, const auto& visit) {
    json::object members;
    if (object.get_object().get(members) != simdjson::SUCCESS) {
        return false;
    }
    for (json::field member : members) {
        wellPlaced(member.value());
        visit(member);
    }
    return true;
}

/// Faults of syntax are thrown as InputError. A text that merely breaks off is no fault: see brokeOff().
class JsonStream {
public:
    explicit JsonStream(ByteSource source) : source_(std::move(source)) {}

    /// The next character after any white space, or nothing at the end.
    std::optional<char> peek();
    /// The text from here on, as far as it has been read.
    std::string_view ahead() const { return {buffer_.data() + begin_, end_ - begin_}; }
    void advance(std::size_t bytes) { begin_ += bytes; }
    Place place() const { return placeOf(begin_); }

    /// At an object: calls `member` with each key, and it reads or skips the value.
    void readMembers(const std::function<void(const std::string& key)>& member);
    /// At a list: calls `some` with one stretch of its elements after another.
    void readElements(const std::function<void(json::array)>& some);
    void readValue(const std::function<void(json::value)>& use);
    void skipValue();

    /// Whether the text ended with a bracket open.
    bool brokeOff() const { return brokeOff_; }
    /// Where the element begins that the end of the text cut in two, if it did.
    std::optional<Place> halfElement() const { return halfElement_; }
    std::size_t repairedBytes() const { return repairedBytes_; }

private:
    /// Drops what lies before `begin_`, and reads on. False at the end.
    bool fill();
    Place placeOf(std::size_t offset) const;
    /// Like peek, where the end means that the text broke off.
    std::optional<char> peekInside();
    /// Steps over the comma after a member or element. False if `closer` or the end comes instead.
    bool goesOn(char closer);
    /// The length of the value here. Unless it is to be kept, only of its last part. Nothing if it breaks off.
    std::optional<std::size_t> measureValue(bool keep);
    /// The length of as many whole elements as are at hand, which is 0 only if the text breaks off in the first.
    std::size_t measureElements();
    void parse(std::size_t length, const std::function<void(json::array)>& use);
    /// Throws if there is a fault within so many bytes from here.
    void failOnSyntax(std::size_t length) const;
    [[noreturn]] void failAsDamaged(std::size_t length) const;

    ByteSource source_;
    json::parser parser_;
    /// One byte before the text stays free for a bracket.
    std::vector<char> buffer_ = std::vector<char>(1);
    std::size_t begin_ = 1;
    std::size_t end_ = 1;
    std::uint64_t bytesRead_ = 0;
    Place bufferPlace_{1, 1};
    bool brokeOff_ = false;
    std::optional<Place> halfElement_;
    std::size_t repairedBytes_ = 0;
};

} // namespace poolscope::tracefile
