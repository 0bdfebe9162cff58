#include "ui/panels/setting_edit.h"

#include "engine/answers/axis.h"
#include "engine/scenario/values.h"

#include <cmath>

namespace poolscope::ui {
namespace {

void removeRivals(ScenarioEditor& editor, const Path& path, Scope scope) {
    const Path thing = parentOf(path);
    const auto removeAll = [&](std::initializer_list<const char*> keys) {
        for (const char* key : keys) {
            editor.remove(thing / key, scope);
        }
    };
    if (path[0] == "load" && path[2] == "rate") {
        removeAll({"users", "loops", "ramp-up", "think", "pace"});
        if (!editor.view().find(thing / "duration")) {
            editor.set(thing / "duration", "10s", scope);
        }
    } else if (path[0] == "load" && path[2] == "users") {
        removeAll({"rate", "arrivals"});
    } else if (path[0] == "batchers" && (path[2] == "every" || path[2] == "linger")) {
        removeAll({path[2] == "every" ? "linger" : "every"});
    }
}

/// A median that passes its p99 takes that along, in proportion, and the other way round.
void keepPercentilesInOrder(ScenarioEditor& editor, const Path& path, const std::string& yaml, Scope scope) {
    const Path other = parentOf(path) / (path.back() == "p50" ? "p99" : "p50");
    const std::optional<Quantity> wanted = quantityOf(yaml);
    const std::optional<Quantity> own = quantityOf(editor.view().read(path).text);
    const std::optional<Quantity> rival = quantityOf(editor.view().read(other).text);
    if (wanted && own && rival && wanted->unit == Quantity::Unit::Milliseconds && own->size > 0 &&
        (path.back() == "p50" ? wanted->size > rival->size : wanted->size < rival->size)) {
        const double micros = std::clamp(1000 * rival->size * wanted->size / own->size, 1.0, 1e15);
        editor.set(other, writeDuration(std::llround(micros) * kMicrosecond), scope);
    }
}

/// kNone for what is no number of threads, which the check of the whole file will report.
int threadsAt(const ScenarioView& view, const Path& path) {
    try {
        return parseThreads(view.read(path).text, parseCount(view.read({"cpus"}).text));
    } catch (const InputError&) {
        return kNone;
    }
}

std::string withCoreBelowMax(std::string text, const ScenarioFile& before) {
    std::vector<std::string> variants = before.variants();
    variants.insert(variants.begin(), "");
    Document document = Document::parse(text);
    for (const std::string& variant : variants) {
        const ScenarioView view(document, variant);
        for (const std::string& name : view.names({"pools"})) {
            const Path pool{"pools", name};
            const int max = view.find(pool / "max") ? threadsAt(view, pool / "max") : kNone;
            const int core = max > 0 ? threadsAt(view, pool / "core") : kNone;
            if (max <= 0 || core <= max) {
                continue;
            }
            const bool coreMoved = core != threadsAt(ScenarioView(before.document(), variant), pool / "core");
            const Path follower = pool / (coreMoved ? "max" : "core");
            const bool local = view.read(follower).origin.kind == Origin::Kind::Variant;
            ScenarioEditor editor(text, variant);
            editor.set(follower, std::to_string(coreMoved ? core : max),
                       local || variant.empty() ? Scope::Origin : Scope::Variant);
            text = editor.text();
            document = Document::parse(text);
        }
    }
    return text;
}

} // namespace

std::string withSetting(const ScenarioFile& file, const std::string& variant, const Path& path, const std::string& yaml,
                        Scope scope) {
    ScenarioEditor editor(file, variant);
    if (yaml.empty()) {
        editor.remove(path, scope);
    } else {
        if (path.size() == 3 && !editor.view().find(path)) {
            removeRivals(editor, path, scope);
        }
        if (path.size() > 3 && (path.back() == "p50" || path.back() == "p99")) {
            keepPercentilesInOrder(editor, path, yaml, scope);
        }
        editor.set(path, yaml, scope);
    }
    const bool maySizePools = path[0] == "pools" || path[0] == "params" || path[0] == "cpus";
    return maySizePools ? withCoreBelowMax(editor.text(), file) : editor.text();
}

} // namespace poolscope::ui
