// "1 thread", "17 threads": the engine's `counted`, in words that can be translated.
#pragma once

#include <QString>

namespace poolscope::ui {

enum class Noun : std::uint8_t {
    Item,
    Lane,
    Node,
    Permit,
    Pool,
    Processor,
    Request,
    Resource,
    Step,
    Task,
    Thread,
    User
};

QString countOf(std::int64_t count, Noun noun);

} // namespace poolscope::ui
