#include "engine/scenario/encoding.h"
#include "engine/scenario/keys.h"
#include "engine/scenario/names.h"
#include "engine/scenario/values.h"
#include "engine/scenario/yaml_writer.h"
#include "engine/spring/changed_keys.h"
#include "engine/spring/found.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace poolscope::spring {
namespace {

class NameGiver {
public:
    /// The first of the names that is allowed and free, or else the last with a number.
    std::string give(const std::vector<std::string>& names) {
        for (const std::string& name : names) {
            if (!name.empty() && name.size() <= 200 && !name.starts_with('$') && !meansAll(name) &&
                taken_.insert(name).second) {
                return name;
            }
        }
        for (int number = 2;; ++number) {
            const bool usable = names.back().size() <= 200 && !names.back().starts_with('$');
            if (std::string name = fmt::format("{} {}", usable ? names.back() : "pool", number);
                taken_.insert(name).second) {
                return name;
            }
        }
    }

private:
    std::set<std::string> taken_;
};

/// Keys may hold anything, and a line break in one would end the comment.
std::string comment(std::string_view indent, std::string_view text) {
    std::string line;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const std::string_view rest = text.substr(at);
        const bool unprintable = static_cast<unsigned char>(text[at]) < ' ' || text[at] == '\x7F' ||
                                 (rest >= "\xC2\x80" && rest < "\xC2\xA0") || rest.starts_with("\xE2\x80\xA8") ||
                                 rest.starts_with("\xE2\x80\xA9") || (rest >= "\xEF\xBF\xBE" && rest < "\xF0");
        line += unprintable ? '?' : text[at];
        while (unprintable && at + 1 < text.size() && isContinuationByte(text[at + 1])) {
            ++at;
        }
    }
    return fmt::format("{}# {}\n", indent, line);
}

std::string remarksOn(const Found& found) {
    std::string text;
    for (const std::string& remark : found.remarks) {
        text += comment("  ", remark);
    }
    return text;
}

/// The rest of a line that gives a size.
std::string writeSize(int size, const std::string& key) {
    return writeCapacity(size) + comment("  ", importMark(size, key));
}

std::string writePool(const Pool& pool, const SizeKeys& keys) {
    std::string text = fmt::format("    core: {}    max: {}    queue: {}", writeSize(pool.core, keys.core),
                                   writeSize(pool.max, keys.max), writeSize(pool.queue, keys.queue));
    text +=
        pool.keepAlive == Pool().keepAlive ? "" : fmt::format("    keep-alive: {}\n", writeDuration(pool.keepAlive));
    text += pool.coreTimeout ? "    core-timeout: true\n" : "";
    text += pool.prestart ? "    prestart: true\n" : "";
    text += pool.threadsFirst ? "    grow: threads-first\n" : "";
    if (pool.reject != Reject::Abort) {
        text +=
            fmt::format("    reject: {}\n", findKey(Section::Pool, "reject")->choices[static_cast<int>(pool.reject)]);
    }
    return text;
}

struct Named {
    std::string name; ///< As YAML.
    const Found* found = nullptr;

    explicit operator bool() const { return found != nullptr; }
};

/// A sketch of one endpoint, on the first pool and resource of each sort that the file has.
struct Endpoint {
    Named server;
    Named executor;
    Named database;
    Named bulkhead;

    void offer(const Named& named) {
        const Found& found = *named.found;
        const bool serves = found.names.back().starts_with("undertow") ||
                            (found.pool && found.pool->threadsFirst && found.pool->prestart);
        Named& role = found.pool                         ? (serves ? server : executor)
                      : found.names.back() == "bulkhead" ? bulkhead
                                                         : database;
        role = role ? role : named;
    }

    static std::string guarded(const Named& resource, const char* time) {
        if (!resource) {
            return fmt::format("    - io: {}\n", time);
        }
        const Nanos timeout = resource.found->permitTimeout;
        return fmt::format("    - hold: {}\n{}      do:\n        - io: {}\n", resource.name,
                           timeout == kNever ? "" : "      timeout: " + writeDuration(timeout) + "\n", time);
    }

    /// With a web server, the executor gets work that nobody waits for, as from an @Async method.
    std::string tasks() const {
        std::string text = "  endpoint:\n    - cpu: 2ms\n    - call: query\n";
        if (executor && !server) {
            text += fmt::format("    - {{submit: remote, pool: {}}}\n    - get: all\n", executor.name);
        } else {
            text += "    - call: remote\n";
        }
        text += executor && server ? fmt::format("    - {{submit: job, pool: {}}}\n", executor.name) : "";
        text += "  query:\n" + guarded(database, "{p50: 5ms, p99: 50ms}");
        text += "  remote:\n" + guarded(bulkhead, "{p50: 100ms, p99: 300ms}");
        return text + (executor && server ? "  job:\n    - io: 5ms\n" : "");
    }

    /// How many requests it takes at once. The background jobs may as well queue.
    int widthOf(const Named& used) const {
        const std::optional<Pool>& pool = used.found->pool;
        if (!pool) {
            return used.found->permits;
        }
        return pool->threadsFirst ? pool->max
                                  : std::max({pool->core, 1, server && used.found == executor.found ? pool->queue : 0});
    }

    /// So light that nothing is refused. Arrivals at random would now and then overrun a very small pool.
    std::string load() const {
        int narrowest = 50;
        for (const Named& used : {server, executor, database, bulkhead}) {
            if (used) {
                narrowest = std::min(narrowest, widthOf(used));
            }
        }
        return fmt::format("{{run: endpoint, {}{}, duration: 30s}}", server ? "pool: " + server.name + ", " : "",
                           narrowest >= 8 ? fmt::format("rate: {}/s", narrowest) : fmt::format("users: {}", narrowest));
    }
};

} // namespace

std::string writeScenario(const std::vector<Found>& found, const std::string& title,
                          const std::vector<std::string>& warnings) {
    NameGiver threadNames;
    NameGiver resourceNames;
    Endpoint endpoint;
    std::string pools;
    std::string resources;
    for (const Found& one : found) {
        const Named named{yamlScalar((one.pool ? threadNames : resourceNames).give(one.names)), &one};
        endpoint.offer(named);
        if (one.pool) {
            pools += fmt::format("{}  {}:\n{}", remarksOn(one), named.name, writePool(*one.pool, one.sizeKeys));
        } else {
            if (one.permitTimeout != kNever && &one != endpoint.database.found && &one != endpoint.bulkhead.found) {
                resources += comment("  ", "Give a hold of this the timeout " + writeDuration(one.permitTimeout) + ".");
            }
            resources +=
                fmt::format("{}  {}: {}", remarksOn(one), named.name, writeSize(one.permits, one.sizeKeys.max));
        }
    }
    std::string text;
    for (const std::string& warning : warnings) {
        text += comment("", warning);
    }
    return text + fmt::format(R"(format: 1
title: {}
description: >-
  The pools are yours. **The load and the tasks are placeholders:** an endpoint with a query and a remote call.
  Put in your own rate and times.
cpus: {}

# PLACEHOLDER: replace this with your traffic.
load:
  {}: {}

# PLACEHOLDER: replace these steps with what your endpoint does. `submit` hands a task to any pool below.
tasks:
{}{}{}{}{})",
                              yamlScalar(title), kAssumedCpus, yamlScalar(threadNames.give({"clients"})),
                              endpoint.load(), endpoint.tasks(), pools.empty() ? "" : "\npools:\n", pools,
                              resources.empty() ? "" : "\nresources:\n", resources);
}

} // namespace poolscope::spring
