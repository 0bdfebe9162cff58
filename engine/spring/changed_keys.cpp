#include "engine/spring/changed_keys.h"

#include "engine/scenario/document.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"
#include "engine/scenario/yaml_writer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace poolscope::spring {
namespace {

constexpr std::string_view kImported = "imported ";
constexpr std::string_view kFrom = " from ";

class KeyLister {
public:
    explicit KeyLister(std::string_view text) : text_(text) {}

    /// `written` is where the file has the size, if it does.
    void add(const ElementPtr& written, int size, const std::string& what) {
        const std::string_view rest = written ? text_.substr(written->span.end) : "";
        std::string_view mark = trimmed(rest.substr(0, rest.find('\n')));
        if (!mark.starts_with("# ") || !mark.substr(2).starts_with(kImported)) {
            return;
        }
        isImported_ = true;
        mark.remove_prefix(2 + kImported.size());
        const std::size_t from = mark.find(kFrom);
        const std::string_view was = mark.substr(0, from);
        const bool differs = was != writeCapacity(size);
        if (from == std::string_view::npos) {
            warnIf(differs, fmt::format("{} is now {}, but the file had no key for it.", what, writeCapacity(size)));
            return;
        }
        const std::string key(mark.substr(from + kFrom.size()));
        const auto [known, isNew] = sizes_.try_emplace(key, size);
        warnIf(known->second != size,
               fmt::format("{} cannot be {}: {} sets both core and max.", what, writeCapacity(size), key));
        if (isNew && differs) {
            lines_ += fmt::format("# was {}\n{}: {}\n", was, yamlScalar(key), size);
        }
    }

    std::optional<Snippet> snippet() const {
        std::string text;
        std::ranges::for_each(caveats_, [&](const std::string& caveat) { text += "# " + caveat + "\n"; });
        text += lines_.empty() && text.empty() ? "# Every size is still as it was imported.\n" : lines_;
        return isImported_ ? std::optional(Snippet{text, caveats_}) : std::nullopt;
    }

private:
    void warnIf(bool applies, const std::string& caveat) { caveats_.insert(caveats_.end(), applies ? 1 : 0, caveat); }

    std::string_view text_;
    bool isImported_ = false;
    std::map<std::string, int> sizes_;
    std::string lines_;
    std::vector<std::string> caveats_;
};

} // namespace

std::string importMark(int size, const std::string& key) {
    return fmt::format("{}{}{}{}", kImported, writeCapacity(size), key.empty() ? "" : kFrom, key);
}

std::optional<Snippet> changedKeys(const ScenarioFile& file, const Scenario& scenario) {
    const auto written = [&](const char* section, const std::string& name) {
        const ElementPtr things = file.document().root()->findKeyword(section);
        return things ? things->find(name) : nullptr;
    };
    KeyLister lister(file.text());
    for (const Pool& pool : scenario.pools) {
        if (const ElementPtr keys = written("pools", pool.name)) {
            for (const auto& [key, size] : {std::pair("core", pool.core), {"max", pool.max}, {"queue", pool.queue}}) {
                lister.add(keys->findKeyword(key), size, fmt::format("The {} of {}", key, inQuotes(pool.name)));
            }
        }
    }
    for (const Resource& resource : scenario.resources) {
        lister.add(written("resources", resource.name), resource.permits, inQuotes(resource.name));
    }
    return lister.snippet();
}

} // namespace poolscope::spring
