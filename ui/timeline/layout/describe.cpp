#include "ui/timeline/layout/describe.h"

#include "engine/base/wording.h"
#include "engine/trace/critical_chain.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"
#include "ui/timeline/layout/words.h"

namespace poolscope::ui {
namespace {

QString spanText(const Trace& trace, Nanos start, Nanos end) {
    if (end == kNever) {
        return Words::tr("From %1, and not ended after %2").arg(timeText(start), durationText(trace.end - start));
    }
    return Words::tr("%1, from %2 to %3").arg(durationText(end - start), timeText(start), timeText(end));
}

/// Where an awaited run was between `start` and `end`, which is why the wait took that long.
QString whyItTookSoLong(const Recording& recording, Id awaited, Nanos start, Nanos end) {
    const Trace& trace = recording.trace;
    const Run& run = trace.runs[awaited];
    const QString name = runName(recording, awaited);
    if (run.outcome == Outcome::Discarded) {
        return Words::tr("%1 dropped %2, so its future never ends.").arg(queueName(trace, run), name);
    }
    if (run.kind == RunKind::Graph) {
        return {};
    }
    const Nanos queued = std::clamp(std::min(run.started, run.ended), start, end) - start;
    const Nanos ran = std::clamp(run.ended, start, end) - start - queued;
    QStringList parts;
    if (queued > 0) {
        parts << Words::tr("was queued in %1 for %2").arg(queueName(trace, run), durationText(queued));
    }
    if (ran > 0) {
        parts << Words::tr("ran on %1 for %2").arg(threadName(trace, run.thread), durationText(ran));
    }
    return parts.isEmpty() ? QString() : Words::tr("Meanwhile %1 %2.").arg(name, parts.join(Words::tr(", and ")));
}

QStringList waitCause(const Recording& recording, SliceRef ref) {
    const Trace& trace = recording.trace;
    const Slice& slice = sliceOf(trace, ref);
    const Id awaited = awaitedRun(trace, slice);
    QStringList lines;
    if (slice.activity == Activity::Permit && recording.scenario) {
        const Resource& resource = recording.scenario->resources.at(slice.subject);
        const double waiting = levelAt(trace.findGauge(GaugeKind::PermitQueue, slice.subject), slice.start);
        lines << Words::tr("%1 has %2, and none was free. With this one, %3 waited.")
                     .arg(qs(resource.name), countOf(resource.permits, Noun::Permit),
                          countOf(std::max<std::int64_t>(1, std::llround(waiting)), Noun::Thread));
    } else if (slice.activity == Activity::Children) {
        lines << Words::tr("An asyncTool node with several children keeps its thread until they have all returned.");
    } else if (slice.activity == Activity::Room) {
        lines << Words::tr("The queue was full, and its policy is to block.");
    } else if (awaited != kNoId) {
        lines << whyItTookSoLong(recording, awaited, slice.start, trace.endOf(slice));
    }
    if (const Mark* poll =
            slice.activity == Activity::Poll ? findMark(trace, MarkKind::Polling, ref.thread, slice.start) : nullptr) {
        lines << Words::tr("It looks every %1.").arg(durationText(poll->value));
        if (awaited != kNoId && slice.end != kNever && trace.runs[awaited].ended < slice.end) {
            lines << Words::tr("It saw the result %1 late.").arg(durationText(slice.end - trace.runs[awaited].ended));
        }
    }
    return lines;
}

QString endingText(const Recording& recording, const Slice& slice) {
    switch (slice.ending) {
    case Ending::Failed: return Words::tr("It ended in failure.");
    case Ending::TimedOut: return Words::tr("It timed out.");
    case Ending::Interrupted: return Words::tr("It was interrupted.");
    case Ending::Open:
        return slice.end == kNever && recording.report.outcome == RunOutcome::Stuck ? Words::tr("Nothing can end it.")
                                                                                    : QString();
    default: return {};
    }
}

QString activityText(const Recording& recording, const Slice& slice) {
    QString name = slice.run == kNoId ? taskName(recording.trace, slice.subject) : runName(recording, slice.run);
    switch (slice.activity) {
    case Activity::Plain: return name;
    case Activity::Io: return Words::tr("%1 does I/O").arg(name);
    case Activity::Cpu: return Words::tr("%1 computes").arg(name);
    case Activity::Calling: return Words::tr("%1 runs the task below").arg(name);
    case Activity::PerItem: return Words::tr("%1 serves its items").arg(name);
    default: return (slice.run == kNoId ? Words::tr("The user") : name) + ' ' + waitText(recording, slice);
    }
}

QStringList nodeFacts(const Recording& recording, Id id) {
    const Trace& trace = recording.trace;
    const Run& node = trace.runs[id];
    const Run& graph = trace.runs[node.parent];
    // A node that is timed out has its result then, although its thread may go on.
    const Nanos delivered = node.outcome == Outcome::TimedOut ? std::min(graph.ended, node.ended) : node.ended;
    if (delivered == kNever) {
        return {};
    }
    const Nanos began = creationTime(trace, graph);
    const QString when =
        began == 0 ? timeText(delivered)
                   : Words::tr("%1, %2 into the graph").arg(timeText(delivered), durationText(delivered - began));
    QStringList lines{Words::tr("Its result, %1, was delivered at %2.").arg(outcomeText(node.outcome), when)};
    QStringList had;
    QStringList lacked;
    for (const Id parent : recording.scenario ? parentsOfNode(trace, *recording.scenario, id) : std::vector<Id>{}) {
        const Run& run = trace.runs[parent];
        if (run.ended <= delivered) {
            had << QString("%1 (%2)").arg(runName(recording, parent), outcomeText(run.outcome));
        } else {
            lacked << runName(recording, parent);
        }
    }
    if (!had.isEmpty()) {
        lines << Words::tr("By then it had the results of %1.").arg(had.join(", "));
    }
    if (!lacked.isEmpty()) {
        lines << Words::tr("It did not yet have those of %1.").arg(lacked.join(", "));
    }
    return lines;
}

QStringList runFacts(const Recording& recording, Id id) {
    const Trace& trace = recording.trace;
    const Run& run = trace.runs[id];
    const Nanos left = reached(trace, std::min(run.started, run.ended));
    QStringList parts;
    if (run.submitted < left) {
        parts << Words::tr("queued %1").arg(durationText(left - run.submitted));
    }
    if (run.started != kNever) {
        parts << Words::tr("ran %1").arg(durationText(reached(trace, run.ended) - run.started));
    }
    parts << outcomeText(run.outcome);
    const QString name = runName(recording, id);
    QStringList lines{(run.request == kNoId ? name : Words::tr("%1 of %2").arg(name, requestName(run.request))) + ": " +
                      parts.join(", ")};
    if (run.placement == Placement::CallerRan) {
        lines << Words::tr("%1 was full, so its submitter ran it.").arg(queueName(trace, run));
    }
    if (const Id batch = run.kind == RunKind::Batch ? id : batchOf(trace, id); batch != kNoId) {
        lines << Words::tr("The batch holds %1.").arg(countOf(batchSize(trace, trace.runs[batch]), Noun::Item));
    }
    return run.kind == RunKind::Node ? lines + nodeFacts(recording, id) : lines;
}

QStringList describeSlice(const Recording& recording, SliceRef ref) {
    const Trace& trace = recording.trace;
    const Slice& slice = sliceOf(trace, ref);
    QStringList lines{Words::tr("%1, on %2").arg(activityText(recording, slice), threadName(trace, ref.thread)),
                      spanText(trace, slice.start, slice.end)};
    lines << waitCause(recording, ref) << endingText(recording, slice);
    return slice.run == kNoId ? lines : lines + runFacts(recording, slice.run);
}

QStringList describeRun(const Recording& recording, Id id) {
    const Trace& trace = recording.trace;
    const Run& run = trace.runs[id];
    const Nanos left = std::min(run.started, run.ended);
    if (run.submitted >= left) {
        return runFacts(recording, id);
    }
    QStringList lines{Words::tr("%1, queued in %2").arg(runName(recording, id), queueName(trace, run)),
                      spanText(trace, run.submitted, left)};
    if (run.kind != RunKind::Item) {
        const auto level = [&](GaugeKind kind) {
            return std::llround(levelAt(trace.findGauge(kind, run.pool), run.submitted));
        };
        lines << Words::tr("When it came, the pool had %1 busy and %2 queued.")
                     .arg(countOf(level(GaugeKind::PoolBusy), Noun::Thread), countText(level(GaugeKind::PoolQueue)));
    }
    return lines + runFacts(recording, id);
}

QStringList describeLifetime(const Trace& trace, Id id) {
    const TraceThread& thread = trace.threads[id];
    return {qs(thread.name), Words::tr("Started at %1").arg(timeText(thread.started)),
            thread.ended == kNever ? QString() : Words::tr("Retired at %1").arg(timeText(thread.ended))};
}

} // namespace

QString markText(const Recording& recording, const Mark& mark) {
    const Trace& trace = recording.trace;
    const QString thread = threadName(trace, mark.thread);
    const QString run = runName(recording, mark.run);
    const QString queue = mark.run < trace.runs.size() ? queueName(trace, trace.runs[mark.run]) : QString();
    switch (mark.kind) {
    case MarkKind::Rejected: return Words::tr("%1 rejects %2.").arg(queue, run);
    case MarkKind::Dropped: return Words::tr("%1 drops %2, whose future will never end.").arg(queue, run);
    case MarkKind::Cancelled: return Words::tr("%1 cancels %2.").arg(thread, run);
    case MarkKind::TimedOut: return Words::tr("The graph's time is up, so %1 is timed out.").arg(run);
    case MarkKind::Skipped:
        return mark.run < trace.runs.size() && trace.runs[mark.run].outcome != Outcome::Skipped
                   ? Words::tr("%1 ends without running, because a parent of it failed.").arg(run)
                   : Words::tr("%1 is skipped, because nothing needs it any more.").arg(run);
    case MarkKind::Polling: return Words::tr("%1 starts to look every %2.").arg(thread, durationText(mark.value));
    case MarkKind::Retry: return Words::tr("%1 tries again: retry %2 of %3.").arg(thread, countText(mark.value), run);
    case MarkKind::Fallback: return Words::tr("%1 carries on without the result, so its request is degraded.").arg(run);
    case MarkKind::Shutdown: return Words::tr("%1 shuts %2 down.").arg(thread, poolName(trace, mark.value));
    case MarkKind::BatchTaken:
        return Words::tr("%1 takes %2 for one call of %3.").arg(thread, countOf(mark.value, Noun::Item), run);
    case MarkKind::Instant: return taskName(trace, mark.value);
    }
    return {};
}

QStringList describeLane(const Recording& recording, const LanePlan& plan, const Lane& lane, Nanos time) {
    const QString name = plan.nameOf(recording, lane);
    if (lane.kind == Lane::Kind::Gauge && time != kNever) {
        const double level = levelAt(&recording.trace.gauges[lane.id], time);
        const QString amount = level == std::round(level) && std::abs(level) < 1e15 ? countText(std::llround(level))
                                                                                    : qs(formatNumber(level));
        return {QString("%1, %2").arg(plan.sections[lane.section].title, name),
                Words::tr("%1 at %2").arg(amount, timeText(time))};
    }
    if (lane.kind == Lane::Kind::Run && time == kNever) {
        return runFacts(recording, lane.id);
    }
    return time == kNever ? QStringList{name} : QStringList();
}

QStringList describe(const Recording& recording, const Target& target) {
    const Trace& trace = recording.trace;
    QStringList lines;
    switch (target.kind) {
    case Target::Kind::Slice: lines = describeSlice(recording, target.slice()); break;
    case Target::Kind::Blend:
        lines = {Words::tr("Several slices on %1").arg(threadName(trace, target.id)),
                 Words::tr("Zoom in to tell them apart.")};
        break;
    case Target::Kind::Run: lines = describeRun(recording, target.id); break;
    case Target::Kind::Mark:
        lines = {markText(recording, trace.marks[target.id]),
                 Words::tr("At %1").arg(timeText(trace.marks[target.id].time))};
        break;
    case Target::Kind::Lifetime: lines = describeLifetime(trace, target.id); break;
    default: break;
    }
    lines.removeAll(QString());
    return lines;
}

} // namespace poolscope::ui
