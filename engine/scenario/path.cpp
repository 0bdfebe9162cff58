#include "engine/scenario/path.h"

#include "engine/base/input_error.h"
#include "engine/scenario/spelling.h"

#include <algorithm>
#include <charconv>

namespace poolscope {
namespace {

/// Takes a part in quotes from the front of `rest`.
std::string takeQuotedPart(std::string_view& rest, std::string_view whole) {
    std::string part;
    for (std::size_t at = 1; at < rest.size(); ++at) {
        if (rest[at] == '"') {
            rest = trimmed(rest.substr(at + 1));
            return part;
        }
        if (rest[at] == '\\' && at + 1 < rest.size()) {
            ++at;
        }
        part += rest[at];
    }
    throw InputError("The path " + inQuotes(whole) + " opens a quote and does not close it.");
}

/// Takes a path from the front of `rest`, up to its end or to one of `stops` other than a dot.
Path takePath(std::string_view& rest, std::string_view stops) {
    const std::string_view whole = rest;
    Path path;
    while (true) {
        rest = trimmed(rest);
        if (rest.starts_with('"')) {
            path.push_back(takeQuotedPart(rest, whole));
        } else {
            const std::size_t end = std::min(rest.find_first_of(stops), rest.size());
            path.emplace_back(trimmed(rest.substr(0, end)));
            rest.remove_prefix(end);
        }
        if (path.back().empty() || (!rest.empty() && !stops.contains(rest.front()))) {
            throw InputError(inQuotes(whole) + " is not a path. Write one such as pools.biz.core.");
        }
        if (!rest.starts_with('.')) {
            return path;
        }
        rest.remove_prefix(1);
    }
}

} // namespace

Path parsePath(std::string_view text) {
    return takePath(text, ".");
}

std::string formatPath(const Path& path) {
    std::string text;
    for (const std::string& part : path) {
        text += text.empty() ? "" : ".";
        if (!part.empty() && part.find_first_of(".\"=") == std::string::npos && trimmed(part) == part) {
            text += part;
            continue;
        }
        text += '"';
        for (const char letter : part) {
            text += letter == '"' || letter == '\\' ? "\\" : "";
            text += letter;
        }
        text += '"';
    }
    return text;
}

Assignment parseAssignment(std::string_view text) {
    std::string_view rest = text;
    Path path = takePath(rest, ".=");
    if (rest.empty() || trimmed(rest.substr(1)).empty()) {
        throw InputError(inQuotes(text) + " has no value. Write PATH=VALUE, such as pools.biz.core=20.");
    }
    return {std::move(path), std::string(trimmed(rest.substr(1)))};
}

Path operator/(Path path, std::string_view part) {
    path.emplace_back(part);
    return path;
}

Path operator/(Path path, int index) {
    path.push_back(std::to_string(index));
    return path;
}

Path operator/(Path path, const Path& rest) {
    path.append_range(rest);
    return path;
}

Path parentOf(Path path) {
    if (!path.empty()) {
        path.pop_back();
    }
    return path;
}

Path tailOf(const Path& path, std::size_t first) {
    return {path.begin() + static_cast<std::ptrdiff_t>(std::min(first, path.size())), path.end()};
}

bool startsWith(const Path& path, const Path& prefix) {
    return path.size() >= prefix.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

std::optional<int> indexIn(std::string_view part) {
    int index = 0;
    const auto [end, error] = std::from_chars(part.begin(), part.end(), index);
    return error == std::errc() && end == part.end() && index >= 0 ? std::optional(index) : std::nullopt;
}

} // namespace poolscope
