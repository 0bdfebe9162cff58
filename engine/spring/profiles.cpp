#include "engine/spring/profiles.h"

#include "engine/scenario/document.h"
#include "engine/scenario/spelling.h"
#include "engine/spring/binder.h"

#include <algorithm>

namespace poolscope::spring {
namespace {

constexpr std::size_t kMaxProfiles = 1000;

void addProfile(std::vector<std::string>& profiles, const std::string& profile) {
    addOnce(profiles, profile);
    if (profiles.size() > kMaxProfiles) {
        throw InputError("the file names more than 1,000 profiles, which is the limit.");
    }
}

/// `prod & (eu | !cloud)`.
class ProfileExpression {
public:
    ProfileExpression(std::string_view text, const Setting& owner, const std::function<bool(const std::string&)>& test)
        : rest_(text), owner_(owner), test_(test) {}

    bool holds() {
        const bool result = chain(0);
        require(trimmed(rest_).empty());
        return result;
    }

private:
    bool take(char mark) {
        rest_ = trimmed(rest_);
        const bool found = rest_.starts_with(mark);
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    /// Spring allows no mix of & and | without brackets.
    bool chain(int depth) {
        bool result = operand(depth);
        const char mark = trimmed(rest_).starts_with('&') ? '&' : '|';
        while (take(mark)) {
            const bool next = operand(depth);
            result = mark == '&' ? result && next : result || next;
        }
        return result;
    }

    bool operand(int depth) {
        require(depth < kDeepestNesting);
        if (take('!')) {
            return !operand(depth + 1);
        }
        if (take('(')) {
            const bool result = chain(depth + 1);
            require(take(')'));
            return result;
        }
        const std::string_view name = rest_.substr(0, rest_.find_first_of("&|()!"));
        rest_.remove_prefix(name.size());
        require(!trimmed(name).empty());
        return test_(std::string(trimmed(name)));
    }

    void require(bool wellFormed) const {
        if (!wellFormed) {
            throw owner_.error(owner_.key() + " must be a profile, or an expression such as \"prod & (eu | us)\".");
        }
    }

    std::string_view rest_;
    const Setting& owner_;
    const std::function<bool(const std::string&)>& test_;
};

/// Before Spring Boot 2.4 it was `spring.profiles`.
const Setting* conditionOf(const Setting& document) {
    const Setting* condition = document.find("spring.config.activate.on-profile");
    condition = condition != nullptr ? condition : document.find("spring.profiles");
    return condition != nullptr && (condition->isList() || !condition->value.value_or("").empty()) ? condition
                                                                                                   : nullptr;
}

class Profiles {
public:
    Profiles(const ImportOptions& options, Import& result) : options_(options), result_(result) {}

    void choose(const Documents& documents) {
        Setting base;
        for (const auto& document : documents) {
            if (conditionOf(*document) == nullptr) {
                base.overlay(*document);
            }
        }
        const Binder binder(base, options_.definitions);
        std::vector<std::string> chosen = listAt(base, "spring.profiles.include", binder);
        const auto active = options_.profiles ? *options_.profiles : listAt(base, "spring.profiles.active", binder);
        chosen.append_range(active);
        chosen = chosen.empty() ? listAt(base, "spring.profiles.default", binder) : chosen;
        const Setting* groups = base.find("spring.profiles.group");
        for (const std::string& profile : chosen) {
            activate(profile, groups, binder);
        }
        if (groups != nullptr) {
            for (const auto& group : groups->children()) {
                addProfile(result_.knownProfiles, group->name());
            }
        }
    }

    void overlayActive(const Documents& documents, Setting& root) {
        for (const auto& document : documents) {
            if (isActive(*document)) {
                root.overlay(*document);
            }
        }
    }

    std::vector<std::string> effective() const {
        return result_.activeProfiles.empty() ? std::vector<std::string>{"default"} : result_.activeProfiles;
    }

private:
    std::vector<std::string> listAt(const Setting& base, std::string_view key, const Binder& binder) {
        try {
            const Setting* list = base.find(key);
            return list == nullptr ? std::vector<std::string>() : binder.texts(*list);
        } catch (const UnknownValue& unknown) {
            result_.warnings.push_back(std::string(unknown.what()) + " Choose the profile yourself.");
            return {};
        }
    }

    void activate(const std::string& profile, const Setting* groups, const Binder& binder) {
        if (std::ranges::contains(result_.activeProfiles, profile)) {
            return;
        }
        addProfile(result_.activeProfiles, profile);
        if (const Setting* members = groups == nullptr || profile.empty() ? nullptr : groups->find(profile)) {
            for (const std::string& member : binder.texts(*members)) {
                activate(member, groups, binder);
            }
        }
    }

    bool isActive(const Setting& document) {
        const std::function<bool(const std::string&)> test = [&](const std::string& profile) {
            addProfile(result_.knownProfiles, profile);
            return result_.activeProfiles.empty() ? profile == "default"
                                                  : std::ranges::contains(result_.activeProfiles, profile);
        };
        const Setting* condition = conditionOf(document);
        bool active = condition == nullptr;
        if (condition != nullptr) {
            for (const std::string& expression : Binder(document, options_.definitions).texts(*condition)) {
                active = ProfileExpression(expression, *condition, test).holds() || active;
            }
        }
        if (active && document.find("spring.config.activate.on-cloud-platform") != nullptr) {
            addOnce(result_.warnings, "Documents that apply only on a cloud platform were not read.");
            return false;
        }
        return active;
    }

    const ImportOptions& options_;
    Import& result_;
};

} // namespace

void addOnce(std::vector<std::string>& list, const std::string& item) {
    if (!std::ranges::contains(list, item)) {
        list.push_back(item);
    }
}

void applyProfiles(const Documents& documents, const Configuration& configuration, const ImportOptions& options,
                   Setting& root, Import& result) {
    Profiles profiles(options, result);
    profiles.choose(documents);
    profiles.overlayActive(documents, root);
    for (const auto& [profile, read] : configuration.profileFiles) {
        addProfile(result.knownProfiles, profile);
    }
    for (const std::string& profile : profiles.effective()) {
        for (auto [file, last] = configuration.profileFiles.equal_range(profile); file != last; ++file) {
            const ConfigFile read = file->second();
            profiles.overlayActive(readDocuments(read.bytes, read.name, read.name), root);
        }
    }
    for (const std::string& profile : options.profiles.value_or(std::vector<std::string>())) {
        if (!std::ranges::contains(result.knownProfiles, profile) && profile != "default") {
            const std::vector<std::string_view> known(result.knownProfiles.begin(), result.knownProfiles.end());
            result.warnings.push_back("No document or file is for the profile " + inQuotes(profile) + "." +
                                      (known.empty() ? "" : suggestion(profile, known)));
        }
    }
}

} // namespace poolscope::spring
