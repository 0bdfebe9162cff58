// The pools of a configuration, and the means by which each library's reader finds its own.
#pragma once

#include "engine/scenario/scenario.h"
#include "engine/spring/binder.h"

#include <functional>

namespace poolscope::spring {

/// The imported scenario's `cpus`, for defaults that depend on the machine.
constexpr int kAssumedCpus = 8;
constexpr std::size_t kMaxPools = 1000;

/// The keys that set a pool's sizes. Each is empty if it is not known.
struct SizeKeys {
    std::string core;
    std::string max; ///< Also of permits.
    std::string queue;
};

/// A thread pool, or else the permits of a connection pool or semaphore.
struct Found {
    std::string key;
    /// In order of preference. The last is never empty.
    std::vector<std::string> names;
    std::optional<Pool> pool;
    int permits = 0;
    Nanos permitTimeout = kNever;
    std::vector<std::string> remarks;
    SizeKeys sizeKeys;
};

/// The keys of one pool. Each is looked up in the first of the layers that has it, and under the first of its names.
class Keys {
public:
    using Names = std::initializer_list<std::string_view>;

    /// Layers may be null, except the first. `stem` stands before each name, as `mail` does in `mail-core-size`.
    Keys(const Binder& binder, std::vector<const Setting*> layers, std::string stem = {})
        : binder_(binder), layers_(std::move(layers)), stem_(std::move(stem)) {}

    /// Null if there is none with a value. Spring, too, takes an empty value as none.
    const Setting* find(Names names) const;
    /// The whole key as the file has it, or empty.
    std::string keyInFile(Names names) const;
    /// The key that would change this pool alone: its own in the file, or else the first of the names.
    std::string ownKey(Names names) const;
    std::optional<int> integer(Names names) const;
    std::optional<bool> flag(Names names) const;
    std::optional<Nanos> duration(Names names, Nanos unit = kMillisecond) const;
    /// In lower case without `-` and `_`, or empty.
    std::string keyword(Names names) const;
    /// A name is not worth losing the pool for, so one that cannot be known is empty, with a remark.
    std::string name(Names names, Found& found) const;

    const Binder& binder() const { return binder_; }
    const Setting& setting() const { return *layers_.front(); }

private:
    const Binder& binder_;
    std::vector<const Setting*> layers_;
    std::string stem_;
};

class Finder {
public:
    Finder(const Setting& root, const Definitions& definitions) : root_(root), binder_(root, definitions) {}

    /// Reads one pool with `fill`, and checks it. One with a value that cannot be known is left out. A malformed one is
    /// an error, as it is to Spring, unless it is only `presumed` to be a pool.
    void add(const Keys& keys, const std::function<void(const Keys&, Found&)>& fill, bool presumed = false);
    /// Finds a prefix, and keeps the search for other pools out of it.
    const Setting* claim(std::string_view key);
    bool isClaimed(const Setting& setting) const;

    const Setting& root() const { return root_; }
    const Binder& binder() const { return binder_; }

    std::vector<Found> found;
    std::vector<InputError> leftOut;
    std::vector<std::string> unknown;

private:
    const Setting& root_;
    Binder binder_;
    std::vector<const Setting*> claimed_;
};

/// Spring Boot's executor, scheduler and web servers.
void findBootPools(Finder& finder);
/// Resilience4j, dynamic-tp and Hystrix.
void findLibraryPools(Finder& finder);
/// Connection pools, and thread pools under any prefix that is not claimed.
void findOtherPools(Finder& finder);

/// Sets `reject` from a policy's name, in any of the usual spellings.
void readRejection(const Keys& keys, Found& found);
/// What a bare number means, by a `unit` key beside it.
std::optional<Nanos> readTimeUnit(const Keys& keys);
/// A web server's: it grows before it queues, and starts with its core threads.
Pool webServerPool(int core, int max);

/// The scenario's text. `warnings` become comments.
std::string writeScenario(const std::vector<Found>& found, const std::string& title,
                          const std::vector<std::string>& warnings);

} // namespace poolscope::spring
