#include "engine/analysis/experiment.h"

#include "engine/analysis/witness.h"
#include "engine/base/platform.h"
#include "engine/clock/real_clock.h"
#include "engine/clock/simulated_clock.h"
#include "engine/trace/recorder.h"
#include "engine/trace/relays.h"

namespace poolscope {
namespace {

RunEnd simulateInto(Observer& observer, const Scenario& scenario, const RunOptions& options) {
    Fanout sinks({&observer, options.observer});
    return runSimulated(scenario, sinks.shortest(), options.control);
}

} // namespace

Report simulate(const Scenario& scenario, const RunOptions& options) {
    Witness witness(scenario, options.window, scenario.cpus);
    return witness.report(simulateInto(witness, scenario, options));
}

Report simulateRequests(const Scenario& scenario, const RunOptions& options) {
    Statistics statistics(scenario, options.window, Detail::Requests, scenario.cpus);
    return statistics.report(simulateInto(statistics, scenario, options));
}

Recording record(std::shared_ptr<const Scenario> scenario, const RunOptions& options) {
    Recording recording{.scenario = std::move(scenario)};
    Witness witness(*recording.scenario, options.window, recording.scenario->cpus);
    Recorder recorder(*recording.scenario, recording.trace, options.traceCap);
    Tee both(witness, recorder);
    const RunEnd end = simulateInto(both, *recording.scenario, options);
    recorder.reach(end.reached);
    recording.report = witness.report(end);
    return recording;
}

Nanos plannedEnd(const Scenario& scenario) {
    Nanos end = 0;
    for (const Load& load : scenario.loads) {
        end = std::max(end, after(load.start, load.duration));
    }
    return std::min(end, scenario.until);
}

struct LiveRun::State {
    State(std::shared_ptr<const Scenario> scenario, double speedUp, const RunOptions& options)
        : recording(std::make_shared<Recording>(Recording{.scenario = std::move(scenario)})), speed(speedUp),
          control(options.control), statistics(*recording->scenario, options.window, platform::processorCount()),
          recorder(*recording->scenario, recording->trace, options.traceCap),
          sinks({&statistics, options.traceCap > 0 ? &recorder : nullptr, options.observer}),
          run(*recording->scenario, speed, sinks.detail()) {}

    std::shared_ptr<Recording> recording;
    double speed;
    RunControl* control;
    Witness statistics;
    Recorder recorder;
    Fanout sinks;
    RealRun::Progress progress;
    RealRun run;
};

LiveRun::LiveRun(std::shared_ptr<const Scenario> scenario, double speed, const RunOptions& options)
    : state_(std::make_unique<State>(std::move(scenario), speed, options)) {
    state_->recorder.reach(0);
    updateReport();
}

LiveRun::~LiveRun() = default;

bool LiveRun::poll(Nanos patience) {
    State& state = *state_;
    if (state.progress.end) {
        return false;
    }
    if (state.control != nullptr && state.control->stop) {
        stop();
    }
    state.progress = state.run.collect(state.sinks, patience);
    state.recorder.reach(state.progress.now);
    if (state.control != nullptr) {
        state.control->reached = state.progress.now;
    }
    if (state.progress.end) {
        updateReport();
    }
    return !state.progress.end;
}

void LiveRun::updateReport() {
    const RealRun::Progress& progress = state_->progress;
    Report& report = state_->recording->report;
    report = state_->statistics.report(progress.end.value_or(RunEnd{RunOutcome::Stopped, progress.now, progress.now}));
    report.real = true;
    report.speed = state_->speed;
    const int processors = platform::processorCount();
    report.machineCpus = report.cpuUtilisation > 0 && processors != state_->recording->scenario->cpus ? processors : 0;
}

void LiveRun::stop() {
    state_->run.stop();
}

std::shared_ptr<const Recording> LiveRun::recording() const {
    return state_->recording;
}

} // namespace poolscope
