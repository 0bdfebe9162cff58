// Pools that can stand under any prefix, and so are known by their keys.
#include "engine/scenario/spelling.h"
#include "engine/spring/found.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope::spring {
namespace {

const Keys::Names kCoreKeys{"core-pool-size",  "core-thread-pool-size", "core-size",
                            "core-threads",    "core-thread-size",      "core-thread-count",
                            "core-thread-num", "core-pool-num",         "core-thread"};
const Keys::Names kMaxKeys{"max-pool-size",
                           "maximum-pool-size",
                           "max-thread-pool-size",
                           "max-size",
                           "maximum-size",
                           "max-threads",
                           "maximum-threads",
                           "max-thread-size",
                           "max-thread-count",
                           "max-thread-num",
                           "max-pool-num",
                           "max-thread",
                           "max",
                           "maximum"};
const Keys::Names kQueueKeys{"queue-capacity",
                             "queue-size",
                             "max-queue-size",
                             "max-queue-capacity",
                             "block-queue-size",
                             "work-queue-size",
                             "queue-length",
                             "blocking-queue-size",
                             "work-queue-capacity",
                             "queue.capacity",
                             "queue.size",
                             "capacity",
                             "queue"};
const Keys::Names kPrefixKeys{"thread-name-prefix", "name-prefix", "thread-prefix",
                              "name.prefix",        "prefix",      "thread-name"};

/// What is known of a setting from the keys that lead to it.
struct Context {
    bool threads = false;
    bool connections = false;

    Context below(const Setting& setting) const {
        const std::string name = foldKeyword(setting.name());
        const auto mentions = [&](Keys::Names words) {
            return std::ranges::any_of(words, [&](auto word) { return name.contains(word); });
        };
        return {threads || mentions({"thread", "executor", "async"}),
                connections || mentions({"datasource", "hikari", "r2dbc", "jdbc", "redis", "druid", "dbcp"})};
    }
};

/// The innermost part of the key that says more than that this is a pool.
std::string tellingName(const Setting& setting, std::string_view fallback) {
    const Keys::Names dull{"pool",    "pools",    "thread",    "threads",   "threadpool", "config", "spring",
                           "hikari",  "druid",    "dbcp2",     "tomcat",    "lettuce",    "jedis",  "task",
                           "dynamic", "executor", "executors", "execution", "datasource"};
    for (const Setting* part = &setting; part->parent() != nullptr; part = part->parent()) {
        if (!part->parent()->isList() && !std::ranges::contains(dull, foldKeyword(part->name()))) {
            return part->name();
        }
    }
    return std::string(fallback);
}

std::optional<Nanos> readKeepAlive(const Keys& keys, Found& found) {
    if (const auto seconds = keys.duration({"keep-alive-seconds", "keep-alive-second", "keep-alive-time-seconds",
                                            "keep-alive-sec", "keep-alive-in-seconds", "alive-seconds"},
                                           kSecond)) {
        return seconds;
    }
    if (const auto minutes = keys.duration({"keep-alive-minutes", "keep-alive-time-minutes"}, 60 * kSecond)) {
        return minutes;
    }
    if (const auto millis = keys.duration({"keep-alive-millis", "keep-alive-ms", "keep-alive-time-ms",
                                           "keep-alive-time-millis", "keep-alive-milliseconds"})) {
        return millis;
    }
    const Keys::Names plain{"keep-alive", "keep-alive-time", "keep-alive-duration"};
    if (keys.find(plain) == nullptr) {
        return std::nullopt;
    }
    const std::optional<Nanos> unit = readTimeUnit(keys);
    if (!unit && keys.duration(plain, 1) != keys.duration(plain, 2)) {
        found.remarks.emplace_back("The keep-alive has no unit, which to Spring means milliseconds. Check that your "
                                   "code does not take it as seconds.");
    }
    return keys.duration(plain, unit.value_or(kMillisecond));
}

void fillThreadPool(const Keys& keys, const std::string& stem, Found& found) {
    const Setting& setting = keys.setting();
    const Keys outer(keys.binder(), {&setting, sameKeyword(setting.name(), "pool") ? setting.parent() : nullptr}, stem);
    found.names = {outer.name(kPrefixKeys, found),
                   keys.name({"thread-pool-name", "pool-name", "name"}, found),
                   stem,
                   tellingName(setting, ""),
                   found.key,
                   "pool"};
    std::optional<int> core = keys.integer(kCoreKeys);
    core = core ? core : keys.integer({"core"});
    const std::optional<int> max = keys.integer(kMaxKeys);
    const std::optional<int> queue = keys.integer(kQueueKeys);
    found.pool = {.core = core.value_or(1),
                  .max = max.value_or(kUnbounded),
                  .queue = std::max(queue.value_or(kUnbounded), 0),
                  .keepAlive = readKeepAlive(keys, found).value_or(60 * kSecond),
                  .coreTimeout = keys.flag({"allow-core-thread-timeout", "core-thread-timeout"}).value_or(false),
                  .prestart = keys.flag({"prestart-all-core-threads", "prestart"}).value_or(false)};
    found.sizeKeys = {keys.find(kCoreKeys) != nullptr ? keys.keyInFile(kCoreKeys) : keys.keyInFile({"core"}),
                      keys.keyInFile(kMaxKeys), keys.keyInFile(kQueueKeys)};
    readRejection(outer, found);
    for (const auto& [value, which] : {std::pair(core, "core"), {max, "max"}, {queue, "queue"}}) {
        if (!value) {
            found.remarks.push_back(fmt::format(
                "{} is not in the file. This is ThreadPoolTaskExecutor's default: check it against your code.", which));
        }
    }
}

/// Such as Quartz's.
const Keys::Names kFixedSizeKeys{"thread-count", "thread-pool-size", "pool-size"};

void fillFixedPool(const Keys& keys, Found& found) {
    found.names = {keys.name(kPrefixKeys, found), tellingName(keys.setting(), ""), found.key, "pool"};
    const int size = keys.integer(kFixedSizeKeys).value_or(1);
    found.pool = {.core = size, .max = size, .queue = std::max(keys.integer(kQueueKeys).value_or(kUnbounded), 0)};
    found.sizeKeys = {keys.keyInFile(kFixedSizeKeys), keys.keyInFile(kFixedSizeKeys), keys.keyInFile(kQueueKeys)};
    found.remarks.emplace_back("The file gives one size, so this is a fixed pool. Check that against your code.");
}

/// HikariCP, Druid, DBCP, Tomcat JDBC, R2DBC, Jedis or Lettuce.
const Keys::Names kConnectionKeys{"maximum-pool-size", "max-pool-size", "max-active", "max-total", "max-size"};

void fillConnectionPool(const Keys& keys, Found& found) {
    const bool hikari = sameKeyword(keys.setting().name(), "hikari") || keys.find({"maximum-pool-size"}) != nullptr;
    found.names = {keys.name({"pool-name"}, found), tellingName(keys.setting(), "db"), found.key, "db"};
    found.permits = keys.integer(kConnectionKeys).value_or(10);
    found.sizeKeys.max = keys.ownKey(kConnectionKeys);
    const Nanos timeout = hikari ? keys.duration({"connection-timeout"}).value_or(30 * kSecond)
                                 : keys.duration({"max-wait", "max-wait-millis", "max-acquire-time"}).value_or(0);
    found.permitTimeout = timeout > 0 ? timeout : kNever;
}

/// `mail` for `mail-core-pool-size`, and an empty one for `core-pool-size`.
std::vector<std::string> stemsIn(const Setting& setting) {
    static const std::vector<std::string> endings = [] {
        std::vector<std::string> folded;
        std::ranges::transform(kCoreKeys, std::back_inserter(folded), foldKeyword);
        return folded;
    }();
    std::vector<std::string> stems;
    for (const auto& child : setting.children()) {
        const std::string name = foldKeyword(child->name());
        const auto ending = std::ranges::find_if(endings, [&](const std::string& key) { return name.ends_with(key); });
        if (ending != endings.end() && child->value && name.find_first_of(".[") == std::string::npos) {
            stems.push_back(name.substr(0, name.size() - ending->size()));
        }
    }
    std::ranges::sort(stems);
    stems.erase(std::unique(stems.begin(), stems.end()), stems.end());
    return stems;
}

void search(Finder& finder, const Setting& setting, Context context) {
    if (finder.isClaimed(setting) || setting.children().empty()) {
        return;
    }
    const auto has = [&](Keys::Names names) {
        return std::ranges::any_of(names, [&](std::string_view name) {
            const Setting* key = setting.find(name);
            return key != nullptr && key->value;
        });
    };
    const bool connections = context.connections || has({"jdbc-url", "minimum-idle"});
    std::vector<std::string> stems = stemsIn(setting);
    const bool sized = has({"max-pool-size", "maximum-pool-size"});
    if (stems.empty() && !connections &&
        ((has(kMaxKeys) && (has({"queue-capacity"}) || (has({"core"}) && (context.threads || has(kQueueKeys))))) ||
         (sized && (context.threads || has({"keep-alive-seconds", "thread-name-prefix"}))))) {
        stems.emplace_back();
    }
    for (const std::string& stem : stems) {
        finder.add(
            Keys(finder.binder(), {&setting}, stem),
            [&](const Keys& keys, Found& found) { fillThreadPool(keys, stem, found); }, true);
    }
    const bool hikari = sameKeyword(setting.name(), "hikari");
    if (stems.empty() && (hikari || (connections && has(kConnectionKeys)))) {
        finder.add(Keys(finder.binder(), {&setting}), fillConnectionPool, !hikari);
    } else if (stems.empty() && !connections && context.threads && has(kFixedSizeKeys)) {
        finder.add(Keys(finder.binder(), {&setting}), fillFixedPool, true);
    }
    for (const auto& child : setting.children()) {
        search(finder, *child, context.below(*child));
    }
}

} // namespace

void findOtherPools(Finder& finder) {
    search(finder, finder.root(), {});
}

} // namespace poolscope::spring
