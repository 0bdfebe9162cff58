#include "engine/spring/binder.h"

#include "engine/scenario/spelling.h"
#include "engine/spring/import.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace poolscope::spring {
namespace {

constexpr int kDeepestPlaceholder = 32;
constexpr std::size_t kMostExpandedBytes = 32'000'000;

/// The first of `wanted` outside any braces that open after `from`.
std::size_t findOutsideBraces(std::string_view text, std::size_t from, char wanted) {
    int depth = 0;
    for (std::size_t at = from; at < text.size(); ++at) {
        if (depth == 0 && text[at] == wanted) {
            return at;
        }
        depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
    }
    return std::string_view::npos;
}

bool looksSecret(std::string_view key) {
    const std::string folded = foldKeyword(key);
    return std::ranges::any_of(std::array{"password", "passwd", "pwd", "secret", "credential", "apikey", "privatekey"},
                               [&](const char* word) { return folded.contains(word); }) ||
           folded.ends_with("token");
}

std::string lowered(std::string text) {
    std::ranges::transform(text, text.begin(), [](char c) { return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c; });
    return text;
}

std::optional<double> takeNumber(std::string_view& text, bool whole) {
    const std::size_t length = std::min(text.find_first_not_of(whole ? "+-0123456789" : "+-.0123456789"), text.size());
    const char* end = text.data() + length;
    double number = 0;
    const auto result = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, number);
    text.remove_prefix(length);
    return result.ec == std::errc() && result.ptr == end ? std::optional(number) : std::nullopt;
}

/// What follows the P of `P1DT2H3M4.5S`, in lower case.
std::optional<double> parseIsoDuration(std::string_view text) {
    constexpr std::string_view order = "dthms";
    constexpr std::array<double, 5> seconds{86'400, 0, 3600, 60, 1};
    std::optional<double> total;
    for (std::size_t next = 0; !text.empty(); text.remove_prefix(1)) {
        const bool separator = text.front() == 't';
        const std::optional<double> number = separator ? 0 : takeNumber(text, false);
        const std::size_t unit = text.empty() ? std::string_view::npos : order.find(text.front(), next);
        if (!number || unit == std::string_view::npos || (unit > 1 && next < 2) || separator != (unit == 1)) {
            return std::nullopt;
        }
        total = separator ? total : total.value_or(0) + *number * seconds[unit] * kSecond;
        next = unit + 1;
    }
    return total;
}

std::optional<double> parseSpringDuration(std::string_view text, Nanos bareUnit) {
    if (text.starts_with('p')) {
        return parseIsoDuration(text.substr(1));
    }
    const std::optional<double> number = takeNumber(text, true);
    const std::initializer_list<std::pair<std::string_view, Nanos>> units{
        {"", bareUnit}, {"ns", 1},           {"us", kMicrosecond},  {"ms", kMillisecond},
        {"s", kSecond}, {"m", 60 * kSecond}, {"h", 3600 * kSecond}, {"d", 86'400 * kSecond}};
    for (const auto& [suffix, unit] : units) {
        if (number && text == suffix) {
            return *number * static_cast<double>(unit);
        }
    }
    return std::nullopt;
}

} // namespace

std::string Binder::expand(std::string_view text, const Setting& owner, int depth) const {
    work_ += text.size() + 16;
    if (work_ > kMostExpandedBytes) {
        throw owner.error("the placeholders in " + owner.key() + " expand to more than 32 MB, which is the limit.");
    }
    if (text.size() > 2 && text.starts_with('@') && text.ends_with('@')) {
        return resolve(text, owner, depth);
    }
    std::string expanded;
    while (true) {
        const std::size_t open = text.find("${");
        const std::size_t close = open == std::string_view::npos ? open : findOutsideBraces(text, open + 2, '}');
        if (close == std::string_view::npos) {
            return expanded.append(text);
        }
        expanded.append(text.substr(0, open)).append(resolve(text.substr(open + 2, close - open - 2), owner, depth));
        text.remove_prefix(close + 1);
    }
}

std::string Binder::resolve(std::string_view placeholder, const Setting& owner, int depth) const {
    if (depth > kDeepestPlaceholder) {
        throw UnknownValue(owner.error("the placeholders in " + owner.key() + " refer to each other in a circle."), "");
    }
    const bool ofBuild = placeholder.starts_with('@');
    const std::size_t colon = ofBuild ? std::string_view::npos : findOutsideBraces(placeholder, 0, ':');
    const std::string name = ofBuild ? std::string(placeholder.substr(1, placeholder.size() - 2))
                                     : expand(placeholder.substr(0, colon), owner, depth + 1);
    if (const auto defined = definitions_.find(name); defined != definitions_.end()) {
        return defined->second;
    }
    if (looksSecret(name)) {
        throw UnknownValue(owner.error(owner.key() + " comes from " + inQuotes(name) + ", which may be a secret."),
                           name);
    }
    // Only a name in canonical form finds other spellings, so `pool-size: ${POOL_SIZE:8}` does not mean itself.
    const bool canonical = name == lowered(name) && !name.contains('_');
    const Setting* other = ofBuild ? nullptr : root_.find(name);
    if (other != nullptr && other->value && (canonical || name.ends_with(other->name()))) {
        return expand(*other->value, owner, depth + 1);
    }
    if (colon == std::string_view::npos) {
        const char* why = ofBuild ? ", which the build fills in." : ", which is not in the file and has no default.";
        throw UnknownValue(owner.error(owner.key() + " comes from " + inQuotes(name) + why), name);
    }
    return expand(placeholder.substr(colon + 1), owner, depth + 1);
}

InputError Binder::malformed(const Setting& setting, const std::string& expected) const {
    // What came through a placeholder is not shown, since it may be any setting.
    const std::string written(trimmed(setting.value.value_or("")));
    const std::string found = !written.contains("${") ? ", not " + inQuotes(written) : "";
    const bool commented = written.contains(" #");
    return setting.error(setting.key() + " must be " + expected + found + "." +
                         (commented ? " In a .properties file, a comment needs a line of its own." : "") +
                         (written.starts_with('"') || written.starts_with('\'')
                              ? " In a .properties file, quotes are part of the value."
                              : ""));
}

std::string Binder::text(const Setting& setting) const {
    std::string text(trimmed(expand(trimmed(setting.value.value_or("")), setting, 0)));
    if (text.starts_with("#{") || text.starts_with("ENC(") || text.starts_with("{cipher}")) {
        const char* what = text.starts_with('#') ? " is an expression" : " is encrypted";
        throw UnknownValue(setting.error(setting.key() + what + ", so only the application knows its value."), "");
    }
    return text;
}

int Binder::integer(const Setting& setting) const {
    std::string digits = lowered(text(setting));
    std::erase(digits, '_');
    const bool hex = digits.starts_with("0x");
    const char* end = digits.data() + digits.size();
    int number = 0;
    const auto result =
        std::from_chars(digits.data() + (hex ? 2 : digits.starts_with('+')), end, number, hex ? 16 : 10);
    if (result.ec != std::errc() || result.ptr != end) {
        throw malformed(setting, result.ec == std::errc::result_out_of_range ? "at most 2147483647" : "a whole number");
    }
    return number;
}

bool Binder::flag(const Setting& setting) const {
    const std::string word = lowered(text(setting));
    const bool yes = word == "true" || word == "on" || word == "yes" || word == "1";
    if (!yes && word != "false" && word != "off" && word != "no" && word != "0") {
        throw malformed(setting, "true or false");
    }
    return yes;
}

Nanos Binder::duration(const Setting& setting, Nanos unit) const {
    std::string word = lowered(text(setting));
    std::erase(word, '_');
    const std::optional<double> nanos = parseSpringDuration(word, unit);
    if (!nanos) {
        throw malformed(setting, "a duration such as 500ms, 60s, 2m or PT1M");
    }
    return std::llround(std::clamp<double>(*nanos, -kLongestTime, kLongestTime));
}

std::vector<std::string> Binder::texts(const Setting& setting) const {
    std::string joined = text(setting);
    if (setting.isList()) {
        for (const auto& item : setting.children()) {
            joined += "," + text(*item);
        }
    }
    return splitList(joined);
}

std::vector<std::string> splitList(std::string_view text) {
    std::vector<std::string> items;
    for (std::size_t from = 0, comma = 0; from < text.size(); from = comma + 1) {
        comma = std::min(text.find(',', from), text.size());
        if (const std::string_view item = trimmed(text.substr(from, comma - from)); !item.empty()) {
            items.emplace_back(item);
        }
    }
    return items;
}

} // namespace poolscope::spring
