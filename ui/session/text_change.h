#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace poolscope::ui {

/// How many units two texts share at their start, and how many of the rest at their end.
template <class Text>
auto sharedEnds(const Text& before, const Text& now) {
    const auto head = std::ranges::mismatch(before, now).in1 - before.begin();
    const auto tail =
        std::mismatch(before.rbegin(), before.rend() - head, now.rbegin(), now.rend() - head).first - before.rbegin();
    return std::pair(head, tail);
}

/// The smallest span in which two texts differ.
class TextChange {
public:
    TextChange(std::string_view before, std::string_view now);

    bool isEmpty() const { return removed_.empty() && inserted_.empty(); }
    std::string applied(std::string before) const;
    std::string undone(std::string now) const;

private:
    std::size_t at_ = 0;
    std::string removed_;
    std::string inserted_;
};

} // namespace poolscope::ui
