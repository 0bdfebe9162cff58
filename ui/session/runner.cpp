#include "ui/session/runner.h"

#include "ui/session/selection.h"
#include "ui/theme/text.h"

#include <mutex>

namespace poolscope::ui {
namespace {

constexpr int kFrameMillis = 16;
constexpr int kPatienceMillis = 150;
/// Numbers that change more often cannot be read.
constexpr int kLiveReportMillis = 250;

} // namespace

Runner::Runner(Session& session) : session_(session) {
    auto nothing = std::make_shared<Recording>();
    updateZoomIndex(nothing->trace);
    recording_ = std::move(nothing);
    frame_.setInterval(kFrameMillis);
    frame_.setTimerType(Qt::PreciseTimer);
    connect(&frame_, &QTimer::timeout, this, &Runner::poll);
    connect(&simulation_, &Job::runningChanged, &session_, &Session::activityChanged);
    connect(&simulation_, &Job::failed, this, [this](const InputError& error) {
        if (next_) {
            startNext();
        } else {
            emit failed(error);
        }
    });
    connect(&focus_, &Focus::selectionChanged, this, [this] {
        if (focus_.pickedByUser() && recording_->scenario && focus_.request() < recording_->trace.requests.size()) {
            load_ = recording_->scenario->loads[recording_->trace.requests[focus_.request()].load].name;
        }
    });
    patience_.setSingleShot(true);
    patience_.setInterval(kPatienceMillis);
    connect(&patience_, &QTimer::timeout, this, [this] {
        lastWasQuick_ = false;
        startNext();
    });
    connect(&comparison_, &Job::failed, this, [this] { compareWith(nullptr, {}); });
}

Runner::~Runner() = default;

void Runner::reset() {
    cancel();
    compareWith(nullptr, {});
    load_.clear();
    newDocument_ = true;
}

void Runner::cancel() {
    dropLive();
    next_.reset();
    simulation_.cancel();
}

void Runner::simulate(const std::shared_ptr<const Scenario>& scenario, const std::shared_ptr<const Scenario>& against) {
    dropLive();
    next_ = scenario;
    // A slider can move faster than its runs end. Cancelling each would leave the chart still until the hand rests.
    if (!isSimulating() || !lastWasQuick_) {
        startNext();
    }
    compareWith(against, against ? qs(against->variant) : QString());
}

void Runner::startNext() {
    if (!next_) {
        return;
    }
    patience_.start();
    simulation_.start(
        [scenario = std::exchange(next_, nullptr)](RunControl& control) {
            return freedAside(std::make_shared<const Recording>(record(scenario, {.control = &control})));
        },
        [this](std::shared_ptr<const Recording> recording) {
            lastWasQuick_ = patience_.isActive();
            patience_.stop();
            const bool wanted = !next_ || next_->variant == recording->scenario->variant;
            startNext();
            if (wanted) {
                show(std::move(recording));
            }
        });
}

void Runner::compareWith(const std::shared_ptr<const Scenario>& scenario, const QString& name) {
    // While a slider moves, the last figures stay up for the moment that the next take.
    if (automatic_ && (!scenario || automatic_->name != name)) {
        automatic_.reset();
        emit session_.baselineChanged();
    }
    if (!scenario) {
        comparison_.cancel();
        return;
    }
    comparison_.start([scenario](RunControl& control) { return simulateRequests(*scenario, {.control = &control}); },
                      [this, scenario, name](Report report) {
                          automatic_ = std::make_shared<const Baseline>(Baseline{name, scenario, std::move(report)});
                          emit session_.baselineChanged();
                      });
}

void Runner::runLive(const std::shared_ptr<const Scenario>& scenario, double speed) {
    cancel();
    try {
        live_ = std::make_unique<LiveRun>(scenario, speed);
    } catch (const InputError& error) {
        emit failed(error);
        return;
    }
    const bool simulated = recording_->scenario == scenario && !recording_->report.real &&
                           recording_->report.outcome != RunOutcome::Stopped;
    if (simulated) {
        comparison_.cancel();
        automatic_ = std::make_shared<const Baseline>(Baseline{tr("simulated"), scenario, recording_->report});
        emit session_.baselineChanged();
    } else {
        compareWith(scenario, tr("simulated"));
    }
    const auto previous = std::exchange(recording_, freedAside(live_->recording()));
    sinceReport_.start();
    frame_.start();
    announce(std::exchange(newDocument_, false) ? Session::Change::NewDocument : Session::Change::NewRun,
             requestUnderWay(recording_->trace, kNoId), kNoId, false);
    emit session_.activityChanged();
}

void Runner::poll() {
    std::unique_lock growing(*recordingLock_, std::try_to_lock);
    if (!growing) {
        return;
    }
    bool goesOn = false;
    try {
        goesOn = live_->poll();
    } catch (const InputError& error) {
        // What there is of the real run has no report, so the simulation takes its place again.
        growing.unlock();
        session_.simulate();
        dropLive();
        emit failed(error);
        return;
    }
    if (!goesOn) {
        frame_.stop();
        live_.reset();
    } else if (sinceReport_.hasExpired(kLiveReportMillis)) {
        live_->updateReport();
        sinceReport_.restart();
    }
    growing.unlock();
    if (focus_.pickedByUser()) {
        announce(Session::Change::Grew, focus_.request(), focus_.run(), true);
    } else {
        const Id request = goesOn ? requestUnderWay(recording_->trace, focus_.request())
                                  : typicalRequest(*recording_, focus_.visible(), shownLoad());
        announce(Session::Change::Grew, request, kNoId, false);
    }
    if (!goesOn) {
        emit session_.activityChanged();
    }
}

void Runner::dropLive() {
    if (live_) {
        frame_.stop();
        live_.reset();
        emit session_.activityChanged();
    }
}

void Runner::stop() {
    startNext();
    simulation_.stop();
    if (live_) {
        live_->stop();
    } else if (isSimulating()) {
        compareWith(nullptr, {});
    }
}

void Runner::show(std::shared_ptr<const Recording> recording) {
    // Views may point into the old one until they have heard of the new.
    const auto previous = std::exchange(recording_, std::move(recording));
    const Trace& trace = recording_->trace;
    const Id picked = focus_.request();
    if (std::exchange(newDocument_, false)) {
        announce(Session::Change::NewDocument, typicalRequest(*recording_, {}, shownLoad()), kNoId, false);
    } else if (focus_.pickedByUser() && picked < trace.requests.size()) {
        announce(Session::Change::NewRun, picked, counterpartOf(focus_.run(), picked, previous->trace, trace), true);
    } else {
        announce(Session::Change::NewRun, typicalRequest(*recording_, focus_.visible(), shownLoad()), kNoId, false);
    }
}

void Runner::announce(Session::Change change, Id request, Id run, bool byUser) {
    // A view must hear of the recording before it hears of a selection in it.
    const bool moved = request != focus_.request() || run != focus_.run();
    {
        const QSignalBlocker quiet(focus_);
        focus_.select(request, run, byUser);
    }
    emit session_.recordingChanged(change);
    if (moved) {
        emit focus_.selectionChanged();
    }
}

int Runner::shownLoad() const {
    if (!recording_->scenario) {
        return 0;
    }
    const std::vector<Load>& loads = recording_->scenario->loads;
    const auto named = std::ranges::find(loads, load_, &Load::name);
    return named == loads.end() ? 0 : static_cast<int>(named - loads.begin());
}

void Runner::showLoad(int load) {
    load_ = recording_->scenario->loads[load].name;
    focus_.select(isLive() ? focus_.request() : typicalRequest(*recording_, {}, load), kNoId, false);
}

void Runner::pin(std::shared_ptr<const Baseline> baseline) {
    pinned_ = std::move(baseline);
    emit session_.baselineChanged();
}

} // namespace poolscope::ui
