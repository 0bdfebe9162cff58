#pragma once

#include <string>
#include <string_view>

namespace poolscope::ui {

/// The smallest span in which two texts differ.
class TextChange {
public:
    TextChange(std::string_view before, std::string_view now);

    bool isEmpty() const { return removed_.empty() && inserted_.empty(); }
    std::string applied(std::string before) const;
    std::string undone(std::string now) const;

private:
    std::size_t at_;
    std::string removed_;
    std::string inserted_;
};

} // namespace poolscope::ui
