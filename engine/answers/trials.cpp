#include "engine/answers/trials.h"

#include "engine/analysis/findings/reach.h"
#include "engine/base/platform.h"

#include <mutex>
#include <thread>
#include <utility>

namespace poolscope {
namespace {

constexpr int kUsualSeeds = 5;

/// One trial, whose seeds several threads may run at once.
class TrialRun {
public:
    /// True for the call that completes the trial.
    bool runSeed(const Trial& trial, int seed, int slots, const TrialOptions& options, TrialResult& result) {
        try {
            std::call_once(built_, [&] { build(trial, options, result); });
            if (seed < std::ssize(result.reports) && !hasFailed_) {
                Scenario scenario = *result.scenario;
                scenario.seed += seed;
                const RunOptions run{.window = options.window, .control = options.control};
                result.reports[seed] = seed == 0 ? simulate(scenario, run) : simulateRequests(scenario, run);
            }
        } catch (const InputError& error) {
            if (!hasFailed_.exchange(true)) {
                result.error = error.what();
            }
        }
        return ++served_ == slots;
    }

private:
    static void build(const Trial& trial, const TrialOptions& options, TrialResult& result) {
        try {
            result.scenario = std::make_shared<const Scenario>(trial.file.build(trial.overlay));
            result.reports.resize(options.seedsFor(*result.scenario));
        } catch (const InputError& error) {
            result.error = error.what();
        }
    }

    std::once_flag built_;
    std::atomic<bool> hasFailed_ = false;
    std::atomic<int> served_ = 0;
};

} // namespace

int TrialOptions::seedsFor(const Scenario& scenario) const {
    return seeds > 0 ? seeds : drawsRandomNumbers(scenario) ? kUsualSeeds : 1;
}

void inParallel(std::int64_t count, const std::function<bool(std::int64_t)>& work) {
    std::atomic<std::int64_t> next = 0;
    std::exception_ptr failure;
    std::once_flag failed;
    const auto serve = [&] {
        try {
            for (std::int64_t index = next++; index < count && work(index); index = next++) {
            }
        } catch (...) {
            std::call_once(failed, [&] { failure = std::current_exception(); });
        }
        next = count;
    };
    std::vector<std::jthread> helpers;
    try {
        while (std::ssize(helpers) + 1 < std::min<std::int64_t>(platform::processorCount(), count)) {
            helpers.emplace_back(serve);
        }
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch): the threads that did start do all the work.
    }
    serve();
    helpers.clear();
    if (failure) {
        std::rethrow_exception(failure);
    }
}

std::vector<TrialResult> runTrials(const std::vector<Trial>& trials, const TrialOptions& options) {
    // How many seeds a trial needs is known only once it is built, so each gets room for the most.
    const int slots = options.seeds > 0 ? options.seeds : kUsualSeeds;
    std::vector<TrialResult> working(trials.size());
    std::vector<TrialResult> results(trials.size());
    std::vector<TrialRun> runs(trials.size());
    if (options.progress != nullptr) {
        options.progress->total += std::ssize(trials);
    }
    inParallel(std::ssize(trials) * slots, [&](std::int64_t index) {
        const auto trial = static_cast<int>(index / slots);
        const auto seed = static_cast<int>(index % slots);
        if (runs[trial].runSeed(trials[trial], seed, slots, options, working[trial]) && !options.isCancelled()) {
            TrialResult& result = results[trial] = std::exchange(working[trial], {});
            result.reports.resize(result.error.empty() ? result.reports.size() : 0);
            if (options.progress != nullptr) {
                ++options.progress->done;
            }
            if (options.onResult) {
                options.onResult(trial, result);
            }
        }
        return !options.isCancelled();
    });
    for (std::size_t trial = 0; trial < trials.size(); ++trial) {
        // It was under way when the work was cancelled. Seeds are served in order, so its first one has a report.
        if (working[trial].ran() && working[trial].error.empty()) {
            working[trial].reports.resize(1);
            results[trial] = std::move(working[trial]);
        }
    }
    return results;
}

} // namespace poolscope
