// The defaults are those of Resilience4j's ThreadPoolBulkheadConfig and BulkheadConfig, dynamic-tp's TpExecutorProps
// and Hystrix's HystrixThreadPoolProperties.
#include "engine/scenario/spelling.h"
#include "engine/spring/found.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope::spring {
namespace {

using Fill = void (*)(const Keys&, Found&);

int byProcessors(std::optional<int> size, int assumed, std::string_view which, Found& found) {
    if (!size) {
        found.remarks.push_back(
            fmt::format("{} is not set, and its default follows the machine's processors. Check that {} is right.",
                        which, assumed));
    }
    return size.value_or(assumed);
}

void fillThreadPoolBulkhead(const Keys& keys, Found& found) {
    found.names = {keys.setting().name(), "bulkhead"};
    const std::optional<int> max = keys.integer({"max-thread-pool-size"});
    const int core = byProcessors(keys.integer({"core-thread-pool-size"}),
                                  std::min(kAssumedCpus - 1, max.value_or(kUnbounded)), "core", found);
    found.pool = {.core = core,
                  .max = byProcessors(max, std::max(core, kAssumedCpus), "max", found),
                  .queue = std::max(keys.integer({"queue-capacity"}).value_or(100), 0),
                  .keepAlive = keys.duration({"keep-alive-duration"}).value_or(20 * kMillisecond)};
    found.sizeKeys = {keys.ownKey({"core-thread-pool-size"}), keys.ownKey({"max-thread-pool-size"}),
                      keys.ownKey({"queue-capacity"})};
}

void fillSemaphoreBulkhead(const Keys& keys, Found& found) {
    found.names = {keys.setting().name(), "bulkhead"};
    found.permits = keys.integer({"max-concurrent-calls"}).value_or(25);
    found.sizeKeys.max = keys.ownKey({"max-concurrent-calls"});
    found.permitTimeout = std::max<Nanos>(keys.duration({"max-wait-duration"}).value_or(0), 0);
}

/// An instance, the configs that it is based on, and the default config.
std::vector<const Setting*> layersOf(const Setting& instance, const Setting& prefix, const Binder& binder) {
    std::vector<const Setting*> layers{&instance};
    const Setting* configs = prefix.find("configs");
    while (const Setting* base = Keys(binder, {layers.back()}).find({"base-config"})) {
        const std::string name = binder.text(*base);
        const Setting* config = configs == nullptr ? nullptr : configs->find("[" + name + "]");
        if (config == nullptr && name == "default") {
            break;
        }
        if (config == nullptr || layers.size() > 32) {
            throw base->error(base->key() + (config == nullptr ? " names a config that is not in the file."
                                                               : " leads round in a circle."));
        }
        layers.push_back(config);
    }
    layers.push_back(prefix.find("configs.default"));
    return layers;
}

void findBulkheads(Finder& finder, std::string_view key, Fill fill) {
    const Setting* prefix = finder.claim(key);
    if (prefix == nullptr) {
        return;
    }
    // Without instances, the application makes its bulkheads from the configs.
    for (const std::string_view section : {"instances", "backends", "configs"}) {
        if (const Setting* bulkheads = prefix->find(section); bulkheads != nullptr && !bulkheads->children().empty()) {
            for (const auto& instance : bulkheads->children()) {
                finder.add(Keys(finder.binder(), {instance.get()}), [&](const Keys&, Found& found) {
                    fill(Keys(finder.binder(), layersOf(*instance, *prefix, finder.binder())), found);
                });
            }
            return;
        }
    }
}

/// What dynamic-tp sets on its own executors and on those of other libraries alike.
void fillDynamicSizes(const Keys& keys, Found& found) {
    Pool& pool = *found.pool;
    pool.core = keys.integer({"core-pool-size"}).value_or(1);
    pool.max = byProcessors(keys.integer({"maximum-pool-size"}), std::max(pool.core, kAssumedCpus), "max", found);
    pool.keepAlive = keys.duration({"keep-alive-time"}, readTimeUnit(keys).value_or(kSecond)).value_or(60 * kSecond);
    pool.coreTimeout = keys.flag({"allow-core-thread-time-out"}).value_or(false);
    found.sizeKeys = {keys.ownKey({"core-pool-size"}), keys.ownKey({"maximum-pool-size"}),
                      keys.ownKey({"queue-capacity"})};
    readRejection(keys, found);
}

void fillDynamicExecutor(const Keys& keys, Found& found) {
    found.names = {keys.name({"thread-name-prefix"}, found), keys.name({"thread-pool-name"}, found), "dtp"};
    const std::string type = keys.keyword({"executor-type"});
    const std::string queue = keys.keyword({"queue-type"});
    const bool unbounded = type == "scheduled" || type == "priority" || queue == "priorityblockingqueue" ||
                           queue == "linkedtransferqueue" || queue == "delayqueue";
    const int capacity = std::max(keys.integer({"queue-capacity"}).value_or(1024), 0);
    found.pool = {.queue = unbounded                                        ? kUnbounded
                           : queue == "synchronousqueue" && type != "eager" ? 0
                                                                            : capacity,
                  .prestart = keys.flag({"pre-start-all-core-threads"}).value_or(false),
                  .threadsFirst = type == "eager"};
    fillDynamicSizes(keys, found);
    if (type == "ordered" || type == "priority" || queue == "priorityblockingqueue") {
        found.remarks.push_back(fmt::format("It orders its tasks by {}. This pool serves them in order of arrival.",
                                            type == "ordered" ? "key" : "priority"));
    }
}

/// A pool of another library, which dynamic-tp only resizes.
void fillDynamicAdapter(const Keys& keys, const std::string& adapter, Found& found) {
    found.names = {keys.name({"thread-name-prefix"}, found), keys.name({"thread-pool-name"}, found), adapter};
    const bool web = sameKeyword(adapter, "tomcatTp") || sameKeyword(adapter, "jettyTp");
    found.pool = web ? webServerPool(1, 1) : Pool();
    const std::optional<int> queue = keys.integer({"queue-capacity"});
    found.pool->queue = std::max(queue.value_or(kUnbounded), 0);
    fillDynamicSizes(keys, found);
    if (!web && !queue) {
        found.remarks.emplace_back("Its queue belongs to the library, and is not in the file. Check its size.");
    }
}

void findDynamicPools(Finder& finder, std::string_view key) {
    const Setting* prefix = finder.claim(key);
    if (prefix == nullptr) {
        return;
    }
    const Setting* global = prefix->find("global-executor-props");
    for (const auto& section : prefix->children()) {
        const bool own = sameKeyword(section->name(), "executors");
        const auto add = [&](const Setting& pool) {
            finder.add(Keys(finder.binder(), {&pool, global}), [&](const Keys& keys, Found& found) {
                own ? fillDynamicExecutor(keys, found) : fillDynamicAdapter(keys, section->name(), found);
            });
        };
        if ((!own && !foldKeyword(section->name()).ends_with("tp")) || section->children().empty()) {
            continue;
        }
        if (!section->isList()) {
            add(*section);
            continue;
        }
        for (const auto& item : section->children()) {
            add(*item);
        }
    }
}

void fillHystrix(const Keys& keys, Found& found) {
    found.names = {keys.setting().name(), "hystrix"};
    const int core = keys.integer({"core-size"}).value_or(10);
    const bool grows = keys.flag({"allow-maximum-size-to-diverge-from-core-size"}).value_or(false);
    const int queue = std::min(keys.integer({"max-queue-size"}).value_or(-1),
                               keys.integer({"queue-size-rejection-threshold"}).value_or(5));
    found.pool = {.core = core,
                  .max = grows ? std::max(core, keys.integer({"maximum-size"}).value_or(10)) : core,
                  .queue = std::max(queue, 0),
                  .keepAlive = keys.duration({"keep-alive-time-minutes"}, 60 * kSecond).value_or(60 * kSecond)};
    found.sizeKeys = {keys.ownKey({"core-size"}), keys.ownKey({grows ? "maximum-size" : "core-size"})};
}

} // namespace

void findLibraryPools(Finder& finder) {
    findBulkheads(finder, "resilience4j.thread-pool-bulkhead", fillThreadPoolBulkhead);
    findBulkheads(finder, "resilience4j.bulkhead", fillSemaphoreBulkhead);
    findDynamicPools(finder, "dynamictp");
    findDynamicPools(finder, "spring.dynamic.tp");
    if (const Setting* hystrix = finder.claim("hystrix.threadpool")) {
        for (const auto& pool : hystrix->children()) {
            finder.add(Keys(finder.binder(), {pool.get(), hystrix->find("default")}), fillHystrix);
        }
    }
}

} // namespace poolscope::spring
