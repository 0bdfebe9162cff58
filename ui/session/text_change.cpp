#include "ui/session/text_change.h"

namespace poolscope::ui {

TextChange::TextChange(std::string_view before, std::string_view now) {
    const auto [head, tail] = sharedEnds(before, now);
    at_ = head;
    removed_.assign(before.begin() + head, before.end() - tail);
    inserted_.assign(now.begin() + head, now.end() - tail);
}

std::string TextChange::applied(std::string before) const {
    return std::move(before.replace(at_, removed_.size(), inserted_));
}

std::string TextChange::undone(std::string now) const {
    return std::move(now.replace(at_, inserted_.size(), removed_));
}

} // namespace poolscope::ui
