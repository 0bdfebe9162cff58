#include "engine/spring/found.h"

#include "engine/scenario/spelling.h"
#include "engine/spring/profiles.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope::spring {
namespace {

/// What ThreadPoolExecutor itself would refuse.
void checkPool(const Pool& pool, const Setting& where) {
    const auto refuse = [&](const std::string& why) {
        throw where.error(fmt::format("{} could not start: {}.", where.key().empty() ? "the pool" : where.key(), why));
    };
    if (pool.core < 0 || pool.max < 1 || pool.keepAlive < 0) {
        refuse("its sizes and keep-alive cannot be negative, and it needs at least one thread");
    }
    if (pool.max < pool.core) {
        refuse(fmt::format("its max size, {}, is below its core size, {}", pool.max, pool.core));
    }
    if (pool.coreTimeout && pool.keepAlive == 0) {
        refuse("its core threads time out, which needs a keep-alive above 0");
    }
}

} // namespace

const Setting* Keys::find(Names names) const {
    for (const Setting* layer : layers_) {
        for (const std::string_view name : names) {
            const Setting* setting = layer == nullptr ? nullptr : layer->find(stem_ + std::string(name));
            if (setting != nullptr && setting->value && !trimmed(*setting->value).empty() &&
                !(setting->value->ends_with(":}") && binder_.text(*setting).empty())) {
                return setting;
            }
        }
    }
    return nullptr;
}

std::string Keys::keyInFile(Names names) const {
    const Setting* found = find(names);
    return found == nullptr ? "" : found->key();
}

std::string Keys::ownKey(Names names) const {
    const std::string written = Keys(binder_, {layers_.front()}, stem_).keyInFile(names);
    return written.empty() ? fmt::format("{}.{}", setting().key(), *names.begin()) : written;
}

std::optional<int> Keys::integer(Names names) const {
    const Setting* setting = find(names);
    return setting == nullptr ? std::nullopt : std::optional(binder_.integer(*setting));
}

std::optional<bool> Keys::flag(Names names) const {
    const Setting* setting = find(names);
    return setting == nullptr ? std::nullopt : std::optional(binder_.flag(*setting));
}

std::optional<Nanos> Keys::duration(Names names, Nanos unit) const {
    const Setting* setting = find(names);
    return setting == nullptr ? std::nullopt : std::optional(binder_.duration(*setting, unit));
}

std::string Keys::keyword(Names names) const {
    const Setting* setting = find(names);
    return setting == nullptr ? "" : foldKeyword(binder_.text(*setting));
}

std::string Keys::name(Names names, Found& found) const {
    try {
        const Setting* setting = find(names);
        std::string name = setting == nullptr ? "" : binder_.text(*setting);
        for (const std::string_view ending : {"%d", "%s", "-"}) {
            name.resize(name.size() - (name.ends_with(ending) ? ending.size() : 0));
        }
        return name;
    } catch (const UnknownValue& unknown) {
        found.remarks.emplace_back(unknown.what());
        return {};
    }
}

void Finder::add(const Keys& keys, const std::function<void(const Keys&, Found&)>& fill, bool presumed) {
    if (found.size() + leftOut.size() == kMaxPools) {
        throw keys.setting().error("the file has more than 1,000 pools, which is the limit.");
    }
    Found one{.key = keys.setting().key()};
    try {
        fill(keys, one);
        if (one.pool) {
            checkPool(*one.pool, keys.setting());
            if (one.pool->reject == Reject::DiscardOldest && one.pool->queue == 0) {
                one.pool->reject = Reject::Discard;
                one.remarks.emplace_back("Without a queue there is no oldest task to drop, so this says discard.");
            }
        } else if (one.permits < 1) {
            leftOut.push_back(keys.setting().error(one.key + " has no limit above 0."));
            return;
        }
        found.push_back(std::move(one));
    } catch (const UnknownValue& error) {
        leftOut.push_back(error);
        if (!error.name().empty()) {
            addOnce(unknown, error.name());
        }
    } catch (const InputError& error) {
        if (!presumed) {
            throw;
        }
        leftOut.push_back(error);
    }
}

const Setting* Finder::claim(std::string_view key) {
    return claimed_.emplace_back(root_.find(key));
}

bool Finder::isClaimed(const Setting& setting) const {
    return std::ranges::contains(claimed_, &setting);
}

void readRejection(const Keys& keys, Found& found) {
    const std::string policy =
        keys.keyword({"rejected-handler-type", "rejected-execution-handler", "rejection-policy", "reject-policy",
                      "rejected-policy", "rejected-handler", "reject-handler", "rejected-execution-policy", "policy"});
    const std::initializer_list<std::pair<std::string_view, Reject>> policies{{"callerrun", Reject::CallerRuns},
                                                                              {"discardold", Reject::DiscardOldest},
                                                                              {"discard", Reject::Discard},
                                                                              {"abort", Reject::Abort},
                                                                              {"block", Reject::Block}};
    for (const auto& [word, reject] : policies) {
        if (policy.contains(word)) {
            found.pool->reject = reject;
            return;
        }
    }
    if (!policy.empty()) {
        found.remarks.emplace_back("Its rejection policy is the application's own. Set reject to the nearest.");
    }
}

std::optional<Nanos> readTimeUnit(const Keys& keys) {
    const Keys::Names names{"unit", "time-unit", "keep-alive-unit", "keep-alive-time-unit"};
    const std::string word = keys.keyword(names);
    const std::initializer_list<std::pair<std::string_view, Nanos>> units{
        {"nanoseconds", 1},        {"microseconds", kMicrosecond}, {"milliseconds", kMillisecond}, {"seconds", kSecond},
        {"minutes", 60 * kSecond}, {"hours", 3600 * kSecond},      {"days", 86'400 * kSecond}};
    for (const auto& [name, unit] : units) {
        if (word == name || word == "timeunit." + std::string(name)) {
            return unit;
        }
    }
    if (!word.empty()) {
        throw keys.find(names)->error(keys.find(names)->key() + " must be a time unit such as SECONDS.");
    }
    return std::nullopt;
}

Pool webServerPool(int core, int max) {
    return {.core = core, .max = max, .prestart = true, .threadsFirst = true};
}

} // namespace poolscope::spring
