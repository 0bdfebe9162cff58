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
        return freedAside(std::make_shared<const Scenario>(file.build({.variant = name})));
    };
    const std::vector<std::string>& variants = file.variants();
    if (!std::ranges::contains(variants, variant)) {
        variant = unchangedVariant(file);
    }
    const bool isFirst = variant.empty() || variant == variants.front();
    auto scenario = build(variant);
    const ScenarioView view(file.document(), variant);
    // The settings will ask, on the window's thread.
    view.readersOf({});
    return freedAside(std::make_shared<const Reading>(
        Reading{file, view, std::move(scenario), isFirst ? nullptr : build(variants.front())}));
}

bool isSlowToRead(std::size_t bytes, std::size_t variants) {
    constexpr std::size_t bytesReadInAFrame = 50'000;
    return bytes * (1 + variants) > bytesReadInAFrame;
}

std::size_t variantsIn(const std::string& text) {
    try {
        const ElementPtr variants =
            isSlowToRead(text.size(), 0) ? nullptr : Document::parse(text).root()->findKeyword("variants");
        return variants ? variants->entries.size() : 0;
    } catch (const InputError&) {
        return 0;
    }
}

} // namespace poolscope::ui
