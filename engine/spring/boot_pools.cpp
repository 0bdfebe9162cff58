// The defaults are those of Spring Boot's TaskExecutionProperties, TaskSchedulingProperties and ServerProperties.
#include "engine/spring/found.h"

#include <algorithm>

namespace poolscope::spring {
namespace {

void fillExecution(const Keys& keys, Found& found) {
    found.names = {keys.name({"thread-name-prefix"}, found), "task"};
    found.pool = {.core = keys.integer({"pool.core-size"}).value_or(8),
                  .max = keys.integer({"pool.max-size"}).value_or(kUnbounded),
                  .queue = std::max(keys.integer({"pool.queue-capacity"}).value_or(kUnbounded), 0),
                  .keepAlive = keys.duration({"pool.keep-alive"}).value_or(60 * kSecond),
                  .coreTimeout = keys.flag({"pool.allow-core-thread-timeout"}).value_or(true)};
    found.sizeKeys = {keys.ownKey({"pool.core-size"}), keys.ownKey({"pool.max-size"}),
                      keys.ownKey({"pool.queue-capacity"})};
    if (found.pool->keepAlive % kSecond != 0) {
        found.remarks.emplace_back("Spring rounds this keep-alive down to whole seconds.");
    }
}

void fillScheduling(const Keys& keys, Found& found) {
    found.names = {keys.name({"thread-name-prefix"}, found), "scheduling"};
    const int size = keys.integer({"pool.size"}).value_or(1);
    found.pool = {.core = size, .max = size};
    found.sizeKeys.core = found.sizeKeys.max = keys.ownKey({"pool.size"});
}

/// Spring Boot passes on only values above 0.
int positiveOr(std::optional<int> value, int fallback) {
    return value.value_or(0) > 0 ? *value : fallback;
}

void fillTomcat(const Keys& keys, Found& found) {
    found.names = {"tomcat"};
    const Keys::Names maxKeys{"threads.max", "max-threads"};
    const Keys::Names spareKeys{"threads.min-spare", "min-spare-threads"};
    const int max = positiveOr(keys.integer(maxKeys), 200);
    const int spare = positiveOr(keys.integer(spareKeys), 10);
    found.sizeKeys = {keys.ownKey(spareKeys), keys.ownKey(maxKeys), keys.ownKey({"threads.max-queue-capacity"})};
    found.pool = webServerPool(std::min(spare, max), max);
    found.pool->queue = positiveOr(keys.integer({"threads.max-queue-capacity"}), kUnbounded);
    if (keys.find({"accept-count"}) != nullptr) {
        found.remarks.emplace_back("accept-count is the socket's backlog, and not this pool's queue.");
    }
}

void fillJetty(const Keys& keys, Found& found) {
    found.names = {"jetty"};
    found.pool = webServerPool(positiveOr(keys.integer({"min"}), 8), positiveOr(keys.integer({"max"}), 200));
    found.pool->queue = std::max(keys.integer({"max-queue-capacity"}).value_or(kUnbounded), 0);
    found.pool->keepAlive = keys.duration({"idle-timeout"}).value_or(60 * kSecond);
    found.sizeKeys = {keys.ownKey({"min"}), keys.ownKey({"max"}), keys.ownKey({"max-queue-capacity"})};
    found.remarks.emplace_back("Jetty takes a few of these threads for its acceptors and selectors.");
}

void fillUndertow(const Keys& keys, Found& found) {
    found.names = {"undertow"};
    const int workers = keys.integer({"threads.worker", "worker-threads"}).value_or(0);
    found.pool = {.core = workers, .max = workers};
    found.sizeKeys.core = found.sizeKeys.max = keys.ownKey({"threads.worker", "worker-threads"});
}

} // namespace

void findBootPools(Finder& finder) {
    const auto read = [&](std::string_view prefix, Keys::Names signs, void (*fill)(const Keys&, Found&)) {
        const Setting* setting = finder.claim(prefix);
        const auto isSet = [&](std::string_view sign) { return setting->find(sign) != nullptr; };
        if (setting != nullptr && std::ranges::any_of(signs, isSet)) {
            finder.add(Keys(finder.binder(), {setting}), fill);
        }
    };
    read("server.tomcat", {"threads", "max-threads", "min-spare-threads"}, fillTomcat);
    read("server.jetty.threads", {""}, fillJetty);
    read("server.undertow", {"threads.worker", "worker-threads"}, fillUndertow);
    read("spring.task.execution", {""}, fillExecution);
    read("spring.task.scheduling", {""}, fillScheduling);
}

} // namespace poolscope::spring
