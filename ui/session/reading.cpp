#include "ui/session/reading.h"

#include "ui/session/job.h"
#include "ui/session/variants.h"

#include <algorithm>

namespace poolscope::ui {

ReadingPtr readDocument(const std::string& text, std::string variant, const ReadingPtr& known) {
    const bool sameText = known && known->file.text() == text;
    if (sameText && known->scenario->variant == variant) {
        return known;
    }
    const ScenarioFile file = sameText ? known->file : ScenarioFile::parse(text);
    const auto build = [&](const std::string& name) {
        return std::make_shared<const Scenario>(file.build({.variant = name}));
    };
    const std::vector<std::string>& variants = file.variants();
    if (std::ranges::find(variants, variant) == variants.end()) {
        variant = unchangedVariant(file);
    }
    const bool isFirst = variant.empty() || variant == variants.front();
    auto scenario = build(variant);
    return freedAside(
        std::make_shared<const Reading>(Reading{file, ScenarioView(file.document(), variant), std::move(scenario),
                                                isFirst ? nullptr : build(variants.front())}));
}

bool isSlowToRead(const std::string& text, const ReadingPtr& known) {
    constexpr std::size_t bytesReadInAFrame = 50'000;
    return text.size() * (1 + (known ? known->file.variants().size() : 0)) > bytesReadInAFrame;
}

} // namespace poolscope::ui
