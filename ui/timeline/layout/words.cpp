#include "ui/timeline/layout/words.h"

#include "engine/base/wording.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"

#include <QRegularExpression>

namespace poolscope::ui {
namespace {

QString fractionText(Nanos remainder, Nanos unit, Nanos resolution) {
    QString digits;
    for (Nanos place = unit / 10; place > 0 && resolution % (place * 10) != 0; place /= 10) {
        digits += QChar('0' + static_cast<int>(remainder / place % 10));
    }
    return digits.isEmpty() ? digits : '.' + digits;
}

} // namespace

QString durationText(Nanos duration) {
    return qs(formatDuration(duration));
}

QString countText(std::int64_t count) {
    return qs(formatCount(count));
}

QString timeText(Nanos time, Nanos resolution, Nanos largest) {
    if (largest >= 2000 * kSecond) {
        const Nanos seconds = time / kSecond;
        return QString::asprintf("%lld:%02d:%02d", static_cast<long long>(seconds / 3600),
                                 static_cast<int>(seconds / 60 % 60), static_cast<int>(seconds % 60)) +
               fractionText(time % kSecond, kSecond, resolution);
    }
    const Nanos unit = largest >= 2 * kSecond ? kSecond : largest >= 2 * kMillisecond ? kMillisecond : kMicrosecond;
    const char* name = unit == kSecond ? " s" : unit == kMillisecond ? " ms" : " µs";
    return countText(time / unit) + fractionText(time % unit, unit, resolution) + name;
}

QString timeText(Nanos time) {
    Nanos resolution = time < kMillisecond ? 1 : kMicrosecond;
    while (resolution < kSecond && time / resolution % 10 == 0) {
        resolution *= 10;
    }
    return timeText(time, resolution, time == 0 ? kSecond : 2 * time);
}

QString withUnitsJoined(QString text) {
    static const QRegularExpression unit(R"(([0-9]) (ns|µs|ms|s|min|h)\b)");
    return text.replace(unit, QString("\\1") + QChar::Nbsp + "\\2");
}

QString taskName(const Trace& trace, int name) {
    return name >= 0 && name < std::ssize(trace.names) ? qs(trace.names[name]) : QString();
}

QString threadName(const Trace& trace, Id thread) {
    return thread < trace.threads.size() ? qs(trace.threads[thread].name) : QString();
}

QString runName(const Recording& recording, Id run) {
    const Trace& trace = recording.trace;
    if (run >= trace.runs.size()) {
        return Words::tr("a task");
    }
    const Run& record = trace.runs[run];
    if (record.kind == RunKind::Graph) {
        return Words::tr("graph %1").arg(recording.scenario ? qs(recording.scenario->graphs.at(record.pool).name) : "");
    }
    if (record.kind == RunKind::Item) {
        return Words::tr("item in %1").arg(queueName(trace, record));
    }
    const QString name = taskName(trace, record.task);
    return record.kind == RunKind::Visit ? Words::tr("visit to %1").arg(name) : name;
}

QString requestName(Id request) {
    return Words::tr("request %1").arg(countText(request + 1LL));
}

QString queueName(const Trace& trace, const Run& run) {
    const int group = queueGroupOf(trace, run);
    return group < 0 ? QString() : qs(trace.groups[group].name);
}

QString resourceName(const Recording& recording, int resource) {
    const bool known = recording.scenario && resource < std::ssize(recording.scenario->resources);
    return known ? qs(recording.scenario->resources[resource].name) : Words::tr("a permit");
}

QString poolName(const Trace& trace, int pool) {
    const int group = findGroup(trace, GroupKind::Pool, pool);
    return group < 0 ? QString() : qs(trace.groups[group].name);
}

QString outcomeText(Outcome outcome) {
    switch (outcome) {
    case Outcome::Unfinished: return Words::tr("unfinished");
    case Outcome::Done: return Words::tr("done");
    case Outcome::Failed: return Words::tr("failed");
    case Outcome::Rejected: return Words::tr("rejected");
    case Outcome::Discarded: return Words::tr("dropped");
    case Outcome::Cancelled: return Words::tr("cancelled");
    case Outcome::TimedOut: return Words::tr("timed out");
    case Outcome::Skipped: return Words::tr("skipped");
    }
    return {};
}

QString waitText(const Recording& recording, const Slice& slice) {
    const Trace& trace = recording.trace;
    const Id awaited = awaitedRun(trace, slice);
    switch (slice.activity) {
    case Activity::Backoff: return Words::tr("backs off");
    case Activity::Poll: return Words::tr("polls %1").arg(runName(recording, awaited));
    case Activity::FirstFuture: return Words::tr("waits for the first result");
    case Activity::Children: return Words::tr("is held for its children");
    case Activity::Room:
        return Words::tr("waits for room in %1").arg(awaited == kNoId ? "" : queueName(trace, trace.runs[awaited]));
    case Activity::Permit: return Words::tr("waits for %1").arg(resourceName(recording, slice.subject));
    case Activity::PoolEnd: return Words::tr("waits for %1 to end").arg(poolName(trace, slice.subject));
    default: return Words::tr("waits for %1").arg(runName(recording, awaited));
    }
}

std::int64_t batchSize(const Trace& trace, const Run& batch) {
    const Mark* taken = findMark(trace, MarkKind::BatchTaken, batch.thread, batch.started);
    return taken ? taken->value : 0;
}

QString clockText(const Recording& recording) {
    if (!recording.scenario) {
        return Words::tr("Imported trace");
    }
    if (!recording.report.real) {
        return Words::tr("Simulated");
    }
    return recording.report.speed == 1 ? Words::tr("Real threads")
                                       : Words::tr("Real threads, %1× speed").arg(recording.report.speed);
}

QString processorsCaveat(const Recording& recording) {
    if (!recording.scenario || recording.report.machineCpus == 0) {
        return {};
    }
    return Words::tr("cpu steps shared this machine's %1, not the scenario's %2")
        .arg(countOf(recording.report.machineCpus, Noun::Processor))
        .arg(recording.scenario->cpus);
}

} // namespace poolscope::ui
