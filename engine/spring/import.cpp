#include "engine/spring/import.h"

#include "engine/scenario/document.h"
#include "engine/scenario/spelling.h"
#include "engine/spring/found.h"
#include "engine/spring/profiles.h"
#include "engine/tracefile/file_kind.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace poolscope::spring {
namespace {

/// A byte past the limit is enough for the decoder to refuse it.
ConfigFile readConfigFile(const std::filesystem::path& path) {
    std::ifstream stream(path, std::ios::binary);
    std::string bytes(kLargestFile + 1, '\0');
    if (!stream || stream.read(bytes.data(), std::ssize(bytes)).bad()) {
        throw InputError(std::string("cannot read the file: ") + std::strerror(errno) + ".");
    }
    return {path.filename().string(), bytes.substr(0, stream.gcount())};
}

bool startsALine(std::string_view text, const std::string& key) {
    return text.starts_with(key) || text.contains("\n" + key);
}

/// Enough to find plain words in any spelling, and in UTF-16 too.
std::string foldedHead(std::string_view head) {
    std::string text(head.substr(head.starts_with("\xEF\xBB\xBF") ? 3 : head.starts_with("\xFF\xFE") ? 2 : 0));
    std::erase(text, '\0');
    return foldKeyword(text);
}

void refuseOtherKinds(std::string_view bytes) {
    const std::string_view head = bytes.substr(0, 64 << 10);
    std::string_view kind = tracefile::describeForeign(head);
    kind = kind.empty() && tracefile::looksLikeTrace(head) ? "a trace. Read it with `poolscope inspect`." : kind;
    if (!kind.empty()) {
        throw InputError({1, 1}, "these are not Spring settings. The file looks like " + std::string(kind));
    }
}

void warnOfWhatIsNotRead(const Finder& finder, Import& result) {
    const Setting* virtualThreads = finder.root().find("spring.threads.virtual.enabled");
    try {
        if (virtualThreads != nullptr && finder.binder().flag(*virtualThreads)) {
            result.warnings.emplace_back("spring.threads.virtual.enabled is true, so on Java 21 and later Spring Boot "
                                         "ignores the sizes of its task and Tomcat pools.");
        }
    } catch (const InputError& error) {
        result.warnings.emplace_back(error.what());
    }
    if (finder.root().find("spring.config.import") != nullptr) {
        result.warnings.emplace_back("spring.config.import was not followed, and may change these pools.");
    }
    for (const InputError& error : finder.leftOut) {
        result.warnings.push_back(std::string("A pool was left out: ") + error.what());
    }
}

InputError nothingFound(const Finder& finder, const Configuration& configuration, const Import& result) {
    if (!finder.leftOut.empty()) {
        return finder.leftOut.front();
    }
    if (trimmed(configuration.main.bytes).empty()) {
        return InputError("the file is empty.");
    }
    if (looksLikeScenario(configuration.main.bytes)) {
        return InputError("these are not Spring settings. The file looks like a scenario: use `poolscope run`.");
    }
    std::vector<std::string> others = result.knownProfiles;
    std::erase_if(others, [&](const std::string& name) { return std::ranges::contains(result.activeProfiles, name); });
    others.resize(std::min<std::size_t>(others.size(), 10));
    return InputError(
        "the file sets no pool. Poolscope looks for spring.task, server.tomcat.threads, HikariCP, Resilience4j, "
        "dynamic-tp, and keys such as core-pool-size under any prefix." +
        (others.empty() ? "" : fmt::format(" Try another profile: {}.", fmt::join(others, ", "))));
}

} // namespace

Configuration openConfiguration(const std::filesystem::path& path) {
    Configuration configuration{readConfigFile(path), {}};
    const std::string start = path.stem().string() + "-";
    // In the order in which Spring lets one override another.
    for (const char* ending : {".yaml", ".yml", ".properties"}) {
        std::error_code unlistable;
        for (const auto& entry : std::filesystem::directory_iterator(absolute(path).parent_path(), unlistable)) {
            const std::string stem = entry.path().stem().string();
            if (entry.path().extension() == ending && stem.starts_with(start) && entry.is_regular_file(unlistable)) {
                configuration.profileFiles.emplace(stem.substr(start.size()), [file = entry.path()] {
                    try {
                        return readConfigFile(file);
                    } catch (const InputError& error) {
                        throw errorIn(file.filename().string(), {}, error.what());
                    }
                });
            }
        }
    }
    return configuration;
}

Import importSettings(const Configuration& configuration, const ImportOptions& options) {
    refuseOtherKinds(configuration.main.bytes);
    const Documents documents = readDocuments(configuration.main.bytes, configuration.main.name);
    Import result;
    try {
        Setting root;
        applyProfiles(documents, configuration, options, root, result);
        Finder finder(root, options.definitions);
        findBootPools(finder);
        findLibraryPools(finder);
        findOtherPools(finder);
        warnOfWhatIsNotRead(finder, result);
        result.unknown = finder.unknown;
        if (finder.found.empty()) {
            throw nothingFound(finder, configuration, result);
        }
        result.pools = static_cast<int>(std::ranges::count_if(finder.found, [](const Found& f) { return !!f.pool; }));
        result.resources = static_cast<int>(finder.found.size()) - result.pools;
        const std::string profiles = fmt::format(" ({})", fmt::join(result.activeProfiles, ", "));
        result.scenario = writeScenario(
            finder.found, "Pools of " + configuration.main.name + (result.activeProfiles.empty() ? "" : profiles),
            result.warnings);
    } catch (const InputError& error) {
        result.failure = error;
    }
    return result;
}

bool looksLikeScenario(std::string_view head) {
    const std::string folded = foldedHead(head);
    const auto has = [&](const std::string& key) {
        return startsALine(folded, key + ":") || folded.contains('"' + key + "\":");
    };
    return has("tasks") ? has("load") || has("pools") || has("format") || has("title") : has("pools") && has("load");
}

bool looksLikeSettings(std::string_view fileName, std::string_view head) {
    const std::string name = foldKeyword(fileName);
    if (name.ends_with(".properties")) {
        return true;
    }
    if (looksLikeScenario(head)) {
        return false;
    }
    const std::string text = foldedHead(head);
    const auto startsKey = [&](const std::string& key) {
        return startsALine(text, key + ":") || startsALine(text, key + ".");
    };
    const auto mentions = [&](const char* key) { return text.contains(key); };
    return name.starts_with("application") || name.starts_with("bootstrap") ||
           std::ranges::any_of(std::array{"spring", "server", "resilience4j", "dynamictp", "hystrix"}, startsKey) ||
           (!startsKey("pools") && std::ranges::any_of(std::array{"poolsize", "coresize", "queuecapacity"}, mentions));
}

} // namespace poolscope::spring
