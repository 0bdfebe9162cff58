#include "ui/timeline/layout/lanes.h"

#include "engine/trace/zoom_index.h"
#include "ui/theme/text.h"
#include "ui/timeline/layout/words.h"

namespace poolscope::ui {
namespace {

constexpr double kHeaderHeight = 22;
constexpr double kSectionPadding = 4;
/// The share of the height that lanes may keep for themselves while the rest scroll.
constexpr double kLargestFixedShare = 0.5;

QString groupTitle(const ThreadGroup& group) {
    switch (group.kind) {
    case GroupKind::Pool: return Words::tr("Pool %1").arg(qs(group.name));
    case GroupKind::Batcher: return Words::tr("Batcher %1").arg(qs(group.name));
    case GroupKind::Load: return Words::tr("Load %1").arg(qs(group.name));
    default: return qs(group.name);
    }
}

/// The processes and threads of an imported trace may share a name, so their keys have their number too.
QString groupKey(const Trace& trace, int group) {
    const bool imported = trace.groups[group].kind == GroupKind::Process;
    return groupTitle(trace.groups[group]) + (imported ? '\n' + QString::number(group) : "");
}

QString laneKey(const Recording& recording, const QString& sectionKey, const QString& name, Id id) {
    return sectionKey + '\n' + name + (recording.scenario ? "" : '\n' + QString::number(id));
}

class LanePlanner {
public:
    LanePlanner(LanePlan& plan, const Recording& recording, const Spotlight& spotlight, const TimelineChoices& choices,
                const LaneLimits& limits)
        : plan_(plan), recording_(recording), trace_(recording.trace), spotlight_(spotlight), choices_(choices),
          limits_(limits) {}

    void addAll() {
        if (spotlight_.request != kNoId &&
            trace_.requests[spotlight_.request].started <= std::max<Nanos>(limits_.revealed, 0)) {
            addRequest();
        }
        for (int group = 0; group < std::ssize(trace_.groups); ++group) {
            if (trace_.groups[group].kind != GroupKind::Load) {
                addGroup(group);
            }
        }
        addResources();
        for (int group = 0; group < std::ssize(trace_.groups); ++group) {
            if (trace_.groups[group].kind == GroupKind::Load && !onlyRequestIsShown()) {
                addGroup(group);
            }
        }
        plan_.lanes.insert(plan_.lanes.begin(), pinned_.begin(), pinned_.end());
    }

private:
    /// False if the user has hidden it.
    bool open(Section section) {
        section.key = section.key.isEmpty() ? section.title : section.key;
        if (choices_.hidden.contains(section.key)) {
            return false;
        }
        if (const auto chosen = choices_.collapsed.find(section.key); chosen != choices_.collapsed.end()) {
            section.collapsed = chosen->second;
        }
        const auto hasLaneIn = [prefix = section.key + '\n'](const std::set<QString>& keys) {
            const auto next = keys.lower_bound(prefix);
            return next != keys.end() && next->startsWith(prefix);
        };
        lanesAreChosen_ =
            section.kind != Section::Kind::Request && (hasLaneIn(choices_.hidden) || hasLaneIn(choices_.pinned));
        plan_.lanes.push_back({.section = static_cast<int>(plan_.sections.size())});
        plan_.sections.push_back(std::move(section));
        return true;
    }

    void add(Lane lane) {
        Section& section = plan_.sections.back();
        lane.section = static_cast<int>(plan_.sections.size()) - 1;
        if (lanesAreChosen_) {
            const QString key = plan_.keyOf(recording_, lane);
            if (choices_.hidden.contains(key)) {
                ++section.hiddenLanes;
                return;
            }
            lane.pinned = choices_.pinned.contains(key);
        }
        if (lane.pinned) {
            pinned_.push_back(lane);
        } else if (!section.collapsed) {
            plan_.lanes.push_back(lane);
        }
    }

    void addGauge(const Gauge* gauge) {
        if (gauge) {
            add({.kind = Lane::Kind::Gauge, .id = static_cast<Id>(gauge - trace_.gauges.data())});
        }
    }

    /// A lane for the request's thread and for each run that it handed over. Calls make their caller's lane deeper.
    std::vector<Lane> requestLanes() const {
        const Request& request = trace_.requests[spotlight_.request];
        std::vector<Lane> lanes{{.kind = Lane::Kind::RequestThread, .id = request.thread}};
        std::vector<std::pair<std::size_t, int>> path; // For each depth of the tree, a lane and a row in it.
        for (const RunDetail& detail : spotlight_.runs) {
            const Run& run = trace_.runs[detail.run];
            path.resize(detail.depth + 1);
            const auto [lane, row] = detail.depth == 0 ? std::pair<std::size_t, int>{0, -1} : path[detail.depth - 1];
            const bool nested = run.kind == RunKind::Called || run.placement == Placement::CallerRan ||
                                (run.kind == RunKind::Request && run.submitted == kNever);
            if (nested) {
                lanes[lane].rows = std::max(lanes[lane].rows, row + 2);
            }
            if (run.kind == RunKind::Graph || (nested && run.placement != Placement::CallerRan)) {
                path.back() = {lane, row + (nested ? 1 : 0)};
            } else if (creationTime(trace_, run) <= limits_.revealed) {
                path.back() = {lanes.size(), 0};
                lanes.push_back({.kind = Lane::Kind::Run, .id = detail.run, .indent = lanes[lane].indent + 1});
            }
        }
        numberNamesakes(lanes);
        return lanes;
    }

    void numberNamesakes(std::vector<Lane>& lanes) const {
        std::map<std::pair<int, bool>, std::vector<Lane*>> byTask;
        for (Lane& lane : std::span(lanes).subspan(1)) {
            byTask[{trace_.runs[lane.id].task, trace_.runs[lane.id].kind == RunKind::Item}].push_back(&lane);
        }
        for (const auto& [task, namesakes] : byTask) {
            for (std::size_t i = 0; i < namesakes.size() && namesakes.size() > 1; ++i) {
                namesakes[i]->ordinal = static_cast<int>(i + 1);
            }
        }
    }

    void addRequest() {
        if (!open({.kind = Section::Kind::Request,
                   .key = "\nrequest",
                   .title = Words::tr("Request %1").arg(countText(spotlight_.request + 1LL))})) {
            return;
        }
        const std::vector<Lane> lanes = requestLanes();
        const bool tooMany = lanes.size() > limits_.futures + 2;
        // Of very many, a few show the pattern, and the pool's lanes show the rest better.
        const std::size_t few =
            lanes.size() > 3 * limits_.futures ? std::min<std::size_t>(limits_.futures, 5) : limits_.futures;
        const std::size_t room = tooMany && !choices_.allFutures ? few + 1 : lanes.size();
        const auto kept = keep(lanes.size(), room, [&](std::size_t i) {
            if (i == 0 || lanes[i].id == spotlight_.run) {
                return 2;
            }
            // What the caller ran is in the caller's lane too.
            return int{spotlight_.decided(lanes[i].id) && trace_.runs[lanes[i].id].placement != Placement::CallerRan};
        });
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            if (kept[i]) {
                add(lanes[i]);
            }
        }
        if (tooMany) {
            add({.kind = Lane::Kind::MoreRuns, .id = static_cast<Id>(lanes.size() - room), .indent = 1});
        }
    }

    /// Which `room` of `count` things to keep: by rank from 2 down to 0, and then the first.
    static std::vector<bool> keep(std::size_t count, std::size_t room, auto rankOf) {
        std::vector<bool> kept(count, count <= room);
        for (int rank = 2; rank >= 0 && count > room; --rank) {
            for (std::size_t i = 0; i < count && room > 0; ++i) {
                if (rankOf(i) == rank) {
                    kept[i] = true;
                    --room;
                }
            }
        }
        return kept;
    }

    /// Then the load's one thread is already at the top.
    bool onlyRequestIsShown() const {
        return trace_.requests.size() == 1 && !plan_.sections.empty() &&
               plan_.sections[0].kind == Section::Kind::Request;
    }

    /// Load threads mostly wait, so they are folded away where pools have more to show.
    bool startsCollapsed(const ThreadGroup& group) const {
        return group.kind == GroupKind::Load && group.threads.size() > 4 &&
               std::ranges::any_of(trace_.threads, [&](const TraceThread& thread) {
                   return trace_.groups[thread.group].kind != GroupKind::Load && !thread.rows.empty();
               });
    }

    void addGroup(int index) {
        const ThreadGroup& group = trace_.groups[index];
        if (!open({.subject = index,
                   .key = groupKey(trace_, index),
                   .title = groupTitle(group),
                   .collapsed = startsCollapsed(group)})) {
            return;
        }
        if (const int queue = trace_.zoom->queueGauge(index);
            queue >= 0 && (trace_.zoom->peak(queue) > 0 || !trace_.zoom->marksOfQueue(index).empty())) {
            addGauge(&trace_.gauges[queue]);
        }
        for (const int gauge : trace_.zoom->importedGauges(index)) {
            addGauge(&trace_.gauges[gauge]);
        }
        addThreads(group);
    }

    void addThreads(const ThreadGroup& group) {
        std::vector<Id> threads;
        std::ranges::copy_if(group.threads, std::back_inserter(threads),
                             [&](Id thread) { return trace_.threads[thread].started <= limits_.revealed; });
        const std::size_t room = threads.size() - 1 > limits_.threads ? limits_.threads : threads.size();
        std::map<Id, int> ranks;
        for (std::size_t i = 0; i < spotlight_.runs.size() && room < threads.size(); ++i) {
            int& rank = ranks[trace_.runs[spotlight_.runs[i].run].thread];
            rank = std::max(rank, spotlight_.decided(spotlight_.runs[i].run) ? 2 : 1);
        }
        const auto kept = keep(threads.size(), room,
                               [&](std::size_t i) { return ranks.contains(threads[i]) ? ranks[threads[i]] : 0; });
        Section& section = plan_.sections.back();
        section.threads = static_cast<int>(threads.size());
        for (std::size_t i = 0; i < threads.size(); ++i) {
            if (kept[i]) {
                const int rows = std::max<int>(1, trace_.threads[threads[i]].rows.size());
                add({.kind = Lane::Kind::Thread, .id = threads[i], .rows = rows});
            } else {
                section.leftOut.push_back(threads[i]);
            }
        }
        if (!section.leftOut.empty()) {
            add({.kind = Lane::Kind::MoreThreads, .id = static_cast<Id>(section.leftOut.size())});
        }
    }

    bool everAboveZero(const Gauge* gauge) const {
        return gauge && trace_.zoom->peak(static_cast<int>(gauge - trace_.gauges.data())) > 0;
    }

    bool processorsAreAmple(const Gauge& computing) const {
        const double peak = trace_.zoom->peak(static_cast<int>(&computing - trace_.gauges.data()));
        return recording_.scenario && recording_.report.machineCpus == 0 && peak * 2 <= recording_.scenario->cpus;
    }

    void addResources() {
        for (const Gauge& gauge : trace_.gauges) {
            if (gauge.kind == GaugeKind::PermitsHeld && everAboveZero(&gauge) &&
                open({.kind = Section::Kind::Resource,
                      .subject = gauge.subject,
                      .title = Words::tr("Resource %1").arg(resourceName(recording_, gauge.subject))})) {
                addGauge(&gauge);
                const Gauge* queue = trace_.findGauge(GaugeKind::PermitQueue, gauge.subject);
                addGauge(everAboveZero(queue) ? queue : nullptr);
            }
            if (gauge.kind == GaugeKind::Computing && everAboveZero(&gauge) &&
                open({.kind = Section::Kind::Processors,
                      .title = Words::tr("Processors"),
                      .collapsed = processorsAreAmple(gauge)})) {
                addGauge(&gauge);
            }
        }
    }

    LanePlan& plan_;
    const Recording& recording_;
    const Trace& trace_;
    const Spotlight& spotlight_;
    const TimelineChoices& choices_;
    const LaneLimits& limits_;
    std::vector<Lane> pinned_;
    /// Whether the user has hidden or pinned any in the last section. Making keys for all lanes is dear.
    bool lanesAreChosen_ = false;
};

double heightOfLane(const Trace& trace, const Lane& lane, double rowHeight) {
    if (lane.kind == Lane::Kind::Gauge) {
        const bool slim = trace.gauges[lane.id].kind == GaugeKind::PermitsHeld || trace.zoom->peak(lane.id) == 0;
        return std::round(std::min(rowHeight, 24.0) * (slim ? 1.25 : 1.8));
    }
    return lane.kind == Lane::Kind::Header ? kHeaderHeight : lane.rows * rowHeight;
}

} // namespace

LanePlan::LanePlan(const Recording& recording, const Spotlight& spotlight, const TimelineChoices& choices,
                   const LaneLimits& limits) {
    LanePlanner(*this, recording, spotlight, choices, limits).addAll();
}

void LanePlan::place(const Trace& trace, double heightOfRow, double room) {
    rowHeight = heightOfRow;
    height = 0;
    fixedLanes = 0;
    fixedHeight = 0;
    bool mayBeFixed = true;
    for (std::size_t i = 0; i < lanes.size(); ++i) {
        Lane& lane = lanes[i];
        const bool last = i + 1 == lanes.size() || lanes[i + 1].kind == Lane::Kind::Header;
        lane.top = static_cast<float>(height);
        lane.height = static_cast<float>(heightOfLane(trace, lane, rowHeight));
        height += lane.height + (lane.kind == Lane::Kind::Header && last ? 1 : 0) +
                  ((lane.kind == Lane::Kind::Header) != last ? kSectionPadding : 0);
        mayBeFixed = mayBeFixed && (lane.pinned || sections[lane.section].kind == Section::Kind::Request);
        if (mayBeFixed && (last || lane.pinned) && height <= room * kLargestFixedShare) {
            fixedLanes = i + 1;
            fixedHeight = height;
        }
    }
}

QString LanePlan::nameOf(const Recording& recording, const Lane& lane) const {
    const Trace& trace = recording.trace;
    switch (lane.kind) {
    case Lane::Kind::Header: return sections[lane.section].title;
    case Lane::Kind::Thread:
    case Lane::Kind::RequestThread: return threadName(trace, lane.id);
    case Lane::Kind::Run:
        return (trace.runs[lane.id].kind == RunKind::Item ? Words::tr("item") : runName(recording, lane.id)) +
               (lane.ordinal > 0 ? " #" + QString::number(lane.ordinal) : "");
    case Lane::Kind::MoreRuns:
    case Lane::Kind::MoreThreads:
        return lane.id == 0 ? Words::tr("fewer") : Words::tr("%1 more").arg(countText(lane.id));
    case Lane::Kind::Gauge: break;
    }
    switch (trace.gauges[lane.id].kind) {
    case GaugeKind::PermitsHeld: return Words::tr("in use");
    case GaugeKind::PermitQueue: return Words::tr("waiting");
    case GaugeKind::Computing: return Words::tr("computing");
    case GaugeKind::Imported: return qs(trace.gauges[lane.id].name);
    default: return Words::tr("queue");
    }
}

QString LanePlan::keyOf(const Recording& recording, const Lane& lane) const {
    const Section& section = sections[lane.section];
    if (lane.kind == Lane::Kind::Header) {
        return section.key;
    }
    return laneKey(recording, section.key, nameOf(recording, lane), lane.id);
}

void revealThread(const Recording& recording, Id thread, TimelineChoices& choices) {
    const QString key = groupKey(recording.trace, recording.trace.threads[thread].group);
    choices.collapsed[key] = false;
    choices.hidden.erase(key);
    choices.hidden.erase(laneKey(recording, key, threadName(recording.trace, thread), thread));
}

} // namespace poolscope::ui
