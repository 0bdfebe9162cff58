#include "engine/scenario/scenario_file.h"

#include "engine/scenario/encoding.h"
#include "engine/scenario/names.h"
#include "engine/scenario/overlay.h"
#include "engine/scenario/params.h"
#include "engine/scenario/scenario_reader.h"
#include "engine/scenario/spelling.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope {
namespace {

/// Checking a variant takes as long as checking the file. Once this many elements have been checked, the remaining
/// variants have only their syntax checked until they are built, so that loading stays linear in the file's size.
constexpr std::int64_t kVariantCheckBudget = 4'000'000;

std::int64_t countElements(const Element& element) {
    std::int64_t count = 1 + std::ssize(element.text) / 64;
    for (const ElementPtr& item : element.items) {
        count += countElements(*item);
    }
    for (const Entry& entry : element.entries) {
        count += countElements(*entry.value);
    }
    return count;
}

/// The file itself is sound, so an error is the variant's: it points there, and names the other line concerned.
Scenario readVariant(const ElementPtr& root, std::string_view name, const std::vector<Change>& changes) {
    try {
        return readScenario(applyChanges(root, changes));
    } catch (const InputError& error) {
        if (changes.empty()) {
            throw;
        }
        const int line = error.place().line;
        const bool inVariant = std::ranges::any_of(changes, [&](const Change& change) {
            return change.key->place.line == line || change.value->place.line == line;
        });
        const bool between = line >= changes.front().key->place.line && line <= changes.back().key->place.line;
        const bool here = inVariant || between;
        throw InputError(here ? error.place() : changes.front().key->place,
                         fmt::format("In variant {}{}: {}", inQuotes(name),
                                     here ? "" : fmt::format(", at line {}", line), error.what()));
    }
}

/// Returns the variants' names.
std::vector<std::string> checkVariants(const ElementPtr& root, const Scenario& plain) {
    std::vector<std::string> names;
    const NameTable variants(Thing::Variant, root->findKeyword("variants").get());
    // Params may copy more than the file spells out, which shows in the streams of the steps.
    const std::int64_t cost = variants.entries().empty() ? 0 : countElements(*root) + std::ssize(plain.streams);
    std::int64_t spent = 0;
    for (const Entry& variant : variants.entries()) {
        names.push_back(variant.key->text);
        const bool isParam = paramNamedBy(*variant.value).has_value();
        if (isParam && spent >= kVariantCheckBudget) {
            continue;
        }
        const std::vector<Change> changes = changesIn(variant.value, *root);
        if ((isParam || !changes.empty()) && spent < kVariantCheckBudget) {
            readVariant(root, variant.key->text, changes);
            spent += cost;
        }
    }
    return names;
}

} // namespace

struct ScenarioFile::Parsed {
    std::string text;
    Document document;
    Scenario asWritten;
    std::vector<std::string> variants;
};

ScenarioFile ScenarioFile::parse(std::string_view bytes) {
    auto parsed = std::make_shared<Parsed>();
    parsed->text = decodeText(bytes);
    try {
        parsed->document = Document::parse(parsed->text);
        parsed->asWritten = readScenario(parsed->document.root());
        parsed->variants = checkVariants(parsed->document.root(), parsed->asWritten);
    } catch (const InputError& error) {
        throw withLookalikeHint(error, parsed->text);
    }
    ScenarioFile file;
    file.parsed_ = std::move(parsed);
    return file;
}

const std::string& ScenarioFile::text() const {
    return parsed_->text;
}

const Document& ScenarioFile::document() const {
    return parsed_->document;
}

const std::vector<std::string>& ScenarioFile::variants() const {
    return parsed_->variants;
}

Scenario ScenarioFile::build(const Overlay& overlay) const {
    const ElementPtr& root = parsed_->document.root();
    std::vector<Change> changes = changesOfVariant(*root, overlay.variant);
    Scenario scenario;
    if (overlay.sets.empty()) {
        scenario = changes.empty() ? parsed_->asWritten : readVariant(root, overlay.variant, changes);
    } else {
        try {
            std::ranges::transform(overlay.sets, std::back_inserter(changes), parseChange);
            scenario = readScenario(applyChanges(root, changes));
        } catch (const InputError& error) {
            throw InputError(fmt::format("With {}: {}", fmt::join(overlay.sets, ", "), error.what()));
        }
    }
    scenario.variant = overlay.variant;
    return scenario;
}

} // namespace poolscope
