// What the rules that make findings share.
#pragma once

#include "engine/analysis/findings/evidence.h"
#include "engine/analysis/findings/reach.h"
#include "engine/analysis/report.h"

#include <map>

namespace poolscope::findings {

/// Something that work can wait for.
struct Limit {
    enum class Kind : std::uint8_t { Pool, Resource, Batcher, Processors };

    Kind kind = Kind::Pool;
    int index = 0;

    auto operator<=>(const Limit&) const = default;
};

class Inquiry {
public:
    Inquiry(const Scenario& checked, const Report& reported, const Evidence& gathered, int processors);

    /// Findings are sorted by falling `weight`.
    void add(double weight, Finding finding, const Exhibit& exhibit);
    bool has(std::string_view kind) const;
    bool has(std::string_view kind, const std::string& subject) const;
    std::vector<Finding> ranked() const;

    /// What really holds up a pool's queue: the pool itself, or something that its threads wait for.
    Limit limitOf(int pool) const;
    /// The history's column of what waits for it. For the processors, that includes the threads that have one.
    int queueOf(Limit limit) const;
    /// The name that a finding about it goes by. The processors go by the pool or load entry that computes most.
    std::string subjectOf(Limit limit) const;
    /// The share of its capacity that was in use at a snapshot.
    double useOf(Limit limit, int snapshot) const;

    /// Nanoseconds that a load entry's ended requests spent, failed ones included.
    double spent(int load, Cause cause) const;
    double spent(int load) const;
    /// Nanoseconds of all runs of a task.
    double timeIn(int task) const;
    /// The time that the report's means are taken over.
    double span() const;
    /// "Requests", or "Requests of checkout" if there are several load entries.
    std::string requestsOf(int load) const;

    const Scenario& scenario;
    const Report& report;
    const Evidence& evidence;
    const History& history;
    const int cpus;
    const int poolCount;
    const int loadCount;
    const std::vector<std::vector<int>> poolTasks;
    /// For each load entry, what its requests can wait for.
    std::vector<Reach> loadReach;
    std::set<int> awaitedPools;

private:
    Limit nearestLimitOf(int pool) const;

    std::vector<Limit> nearestLimits_;
    std::multimap<double, Finding, std::greater<>> found_;
    std::map<std::string, std::set<std::string>, std::less<>> subjectsByKind_;
};

/// With fewer requests, the slowest are too few to judge by.
constexpr int kFewestForATail = 100;

inline double shareOf(double part, double whole) {
    return whole > 0 ? part / whole : 0;
}

/// A mean or a sum of nanoseconds, for people.
std::string spell(double nanos);

/// For a load entry that queues in a pool: whether another's slow task takes most of its threads.
void findHog(Inquiry& inquiry, int pool, int load, double weight, const Exhibit& exhibit);
/// A sentence, after a space, on a call that takes most of the time for which permits are held. Empty if none does.
std::string mainHolderOf(const Inquiry& inquiry, int resource);

// The rules, in the order in which they run. A later one may look at what the earlier ones found.
void findBlockages(Inquiry& inquiry);
void findRetryStorm(Inquiry& inquiry);
void findOverloads(Inquiry& inquiry);
void findLimits(Inquiry& inquiry);
void findRefusals(Inquiry& inquiry);
void findBatchDelays(Inquiry& inquiry);
void findWaste(Inquiry& inquiry);
void findFailures(Inquiry& inquiry);
void findLongTails(Inquiry& inquiry);
void findShapes(Inquiry& inquiry);
void findOversizedPools(Inquiry& inquiry);
void findUnlimitedIo(Inquiry& inquiry);

} // namespace poolscope::findings
