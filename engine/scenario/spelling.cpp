#include "engine/scenario/spelling.h"

#include "engine/scenario/encoding.h"

#include <algorithm>
#include <numeric>

namespace poolscope {
namespace {

constexpr std::size_t kLongestShownWord = 80;

char lowerCase(char letter) {
    return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
}

bool joinsWords(char letter) {
    return letter == '-' || letter == '_';
}

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> older(b.size() + 1);
    std::vector<std::size_t> previous(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= a.size(); ++i) {
        older.swap(previous);
        previous.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = std::min(row[j], older[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

bool sameKeyword(std::string_view a, std::string_view b) {
    std::size_t left = 0;
    std::size_t right = 0;
    while (true) {
        if (left < a.size() && joinsWords(a[left])) {
            ++left;
        } else if (right < b.size() && joinsWords(b[right])) {
            ++right;
        } else if (left == a.size() || right == b.size()) {
            return left == a.size() && right == b.size();
        } else if (lowerCase(a[left++]) != lowerCase(b[right++])) {
            return false;
        }
    }
}

std::string foldKeyword(std::string_view word) {
    std::string folded;
    for (const char letter : word) {
        if (!joinsWords(letter)) {
            folded += lowerCase(letter);
        }
    }
    return folded;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view noBreakSpace = "\xC2\xA0";
    constexpr std::string_view blanks = " \t\r\n";
    while (!text.empty() && (blanks.contains(text.front()) || text.starts_with(noBreakSpace))) {
        text.remove_prefix(text.starts_with(noBreakSpace) ? 2 : 1);
    }
    while (!text.empty() && (blanks.contains(text.back()) || text.ends_with(noBreakSpace))) {
        text.remove_suffix(text.ends_with(noBreakSpace) ? 2 : 1);
    }
    return text;
}

std::string inQuotes(std::string_view word) {
    std::size_t length = std::min(word.size(), kLongestShownWord);
    while (length < word.size() && isContinuationByte(word[length])) {
        ++length;
    }
    std::string shown(word.substr(0, length));
    std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
    return '"' + shown + (length < word.size() ? "…\"" : "\"");
}

std::string_view nearestWord(std::string_view word, const std::vector<std::string_view>& candidates) {
    const std::string folded = foldKeyword(word.substr(0, kLongestShownWord));
    std::string_view nearest;
    std::size_t best = std::max<std::size_t>(1, (folded.size() + 1) / 3) + 1;
    for (const std::string_view candidate : candidates) {
        const std::string other = foldKeyword(candidate.substr(0, kLongestShownWord));
        std::size_t distance = editDistance(folded, other);
        // "core-pool-size" and "queue-capacity" are how Spring says it.
        if (other.size() >= 3 && folded.starts_with(other) && nearest.empty()) {
            distance = std::min(distance, best - 1);
        }
        if (distance < best) {
            best = distance;
            nearest = candidate;
        }
    }
    return nearest;
}

std::string suggestion(std::string_view word, const std::vector<std::string_view>& candidates) {
    constexpr std::size_t longestList = 20;
    if (const std::string_view nearest = nearestWord(word, candidates); !nearest.empty()) {
        return " Did you mean " + inQuotes(nearest) + "?";
    }
    if (candidates.empty() || candidates.size() > longestList) {
        return {};
    }
    std::string text = " Use ";
    for (std::size_t index = 0; index < candidates.size(); ++index) {
        if (index > 0) {
            text += index + 1 == candidates.size() ? " or " : ", ";
        }
        text += inQuotes(candidates[index]);
    }
    return text + ".";
}

} // namespace poolscope
