#include "ui/session/text_change.h"

#include <algorithm>

namespace poolscope::ui {

TextChange::TextChange(std::string_view before, std::string_view now)
    : at_(std::ranges::mismatch(before, now).in1 - before.begin()) {
    before.remove_prefix(at_);
    now.remove_prefix(at_);
    const std::size_t tail =
        std::mismatch(before.rbegin(), before.rend(), now.rbegin(), now.rend()).first - before.rbegin();
    removed_ = before.substr(0, before.size() - tail);
    inserted_ = now.substr(0, now.size() - tail);
}

std::string TextChange::applied(std::string before) const {
    return std::move(before.replace(at_, removed_.size(), inserted_));
}

std::string TextChange::undone(std::string now) const {
    return std::move(now.replace(at_, inserted_.size(), removed_));
}

} // namespace poolscope::ui
