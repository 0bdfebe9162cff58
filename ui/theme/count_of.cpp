#include "ui/theme/count_of.h"

#include "engine/base/wording.h"
#include "ui/theme/text.h"

#include <QCoreApplication>

#include <algorithm>
#include <array>
#include <limits>

namespace poolscope::ui {

QString countOf(std::int64_t count, Noun noun) {
    static constexpr std::array<std::array<const char*, 2>, 12> kForms{{
        {QT_TRANSLATE_NOOP("Nouns", "%1 item"), QT_TRANSLATE_N_NOOP("Nouns", "%1 items")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 lane"), QT_TRANSLATE_N_NOOP("Nouns", "%1 lanes")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 node"), QT_TRANSLATE_N_NOOP("Nouns", "%1 nodes")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 permit"), QT_TRANSLATE_N_NOOP("Nouns", "%1 permits")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 pool"), QT_TRANSLATE_N_NOOP("Nouns", "%1 pools")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 processor"), QT_TRANSLATE_N_NOOP("Nouns", "%1 processors")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 request"), QT_TRANSLATE_N_NOOP("Nouns", "%1 requests")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 resource"), QT_TRANSLATE_N_NOOP("Nouns", "%1 resources")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 step"), QT_TRANSLATE_N_NOOP("Nouns", "%1 steps")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 task"), QT_TRANSLATE_N_NOOP("Nouns", "%1 tasks")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 thread"), QT_TRANSLATE_N_NOOP("Nouns", "%1 threads")},
        {QT_TRANSLATE_NOOP("Nouns", "%1 user"), QT_TRANSLATE_N_NOOP("Nouns", "%1 users")},
    }};
    // Some languages have several plurals, of which the number picks one.
    const auto number = static_cast<int>(std::min<std::int64_t>(count, std::numeric_limits<int>::max()));
    return QCoreApplication::translate("Nouns", kForms.at(static_cast<int>(noun)).at(count == 1 ? 0 : 1), nullptr,
                                       number)
        .arg(qs(formatCount(count)));
}

} // namespace poolscope::ui
