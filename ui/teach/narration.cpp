#include "ui/teach/narration.h"

#include "engine/trace/pool_state.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"
#include "ui/timeline/layout/describe.h"
#include "ui/timeline/layout/words.h"

namespace poolscope::ui {
namespace {

/// "a1 of request 7", or just "a1" where there is only one request.
QString subjectText(const Recording& recording, Id id) {
    const Trace& trace = recording.trace;
    const Run& run = trace.runs[id];
    QString name = runName(recording, id);
    if (run.kind == RunKind::Visit || run.kind == RunKind::Item) {
        name = run.kind == RunKind::Item ? Words::tr("an item") : Words::tr("the %1").arg(name);
    }
    return run.request == kNoId || trace.requests.size() == 1
               ? name
               : Words::tr("%1 of %2").arg(name, requestName(run.request));
}

QString itemPlacementText(const QString& batcher, const QString& item, const Run& run, const PoolSnapshot& before) {
    switch (run.placement) {
    case Placement::Aborted: return Words::tr("%1's queue is full, so it rejects %2.").arg(batcher, item);
    case Placement::Blocked: return Words::tr("%1's queue is full, so %2 has to wait for room.").arg(batcher, item);
    default:
        return Words::tr("%1 queues %2 for its next batch, which makes %3 waiting.")
            .arg(batcher, item, countText(before.queued + 1));
    }
}

/// What a pool does once it has no thread and no room for a task.
QString refusalText(const Recording& recording, const TraceEvent& event, const QString& task) {
    const Run& run = recording.trace.runs[event.id];
    switch (run.placement) {
    case Placement::CallerRan:
        return Words::tr("so its caller %1 runs %2 itself.").arg(threadName(recording.trace, run.thread), task);
    case Placement::Discarded: return Words::tr("so it drops %1, whose future will never end.").arg(task);
    case Placement::DisplacedOldest:
        return Words::tr("so it drops %1, the oldest in it, to make room for %2.")
            .arg(event.displaced == kNoId ? Words::tr("what is first") : subjectText(recording, event.displaced), task);
    case Placement::Blocked: return Words::tr("so the submitter of %1 waits for room.").arg(task);
    default: return Words::tr("so it rejects %1.").arg(task);
    }
}

QString placementText(const Recording& recording, const TraceEvent& event, const PoolSnapshot& before) {
    const Id id = event.id;
    const Trace& trace = recording.trace;
    const Run& run = trace.runs[id];
    const QString name = queueName(trace, run);
    const QString task = subjectText(recording, id);
    if (run.kind == RunKind::Item) {
        return itemPlacementText(name, task, run, before);
    }
    const Pool& pool = recording.scenario->pools.at(run.pool);
    const QString thread = threadName(trace, run.thread);
    const auto size = std::ssize(before.workers);
    const QString cores = size <= pool.core
                              ? Words::tr("%1 of %2 core threads").arg(countText(size), countText(pool.core))
                              : countOf(size, Noun::Thread);
    const QString full = pool.queue == 0 ? Words::tr("no queue") : Words::tr("its queue is full");
    switch (run.placement) {
    case Placement::CoreThread: return Words::tr("%1 has %2, so it starts %3 for %4.").arg(name, cores, thread, task);
    case Placement::IdleThread: return Words::tr("%1 is idle, so it takes %2 at once.").arg(thread, task);
    case Placement::Queued:
        return size == 0 ? Words::tr("%1 has no thread, so it queues %2 and starts one.").arg(name, task)
                         : Words::tr("%1 has %2 and none is idle, so %3 joins its queue as number %4.")
                               .arg(name, cores, task, countText(before.queued + 1));
    case Placement::ExtraThread:
        return pool.threadsFirst
                   ? Words::tr("%1 has no idle thread and grows before it queues, so it starts %2 for %3.")
                         .arg(name, thread, task)
                   : Words::tr("%1 has %2 and %3, so it starts %4 for %5.").arg(name, cores, full, thread, task);
    case Placement::AfterShutdown: return Words::tr("%1 is shut down, so it refuses %2.").arg(name, task);
    default:
        return Words::tr("%1 is at its maximum of %2 and %3, %4")
            .arg(name, countOf(pool.max, Noun::Thread), pool.queue == 0 ? Words::tr("has no queue") : full,
                 refusalText(recording, event, task));
    }
}

QString runEndText(const Recording& recording, Id id) {
    const Run& run = recording.trace.runs[id];
    const QString thread = threadName(recording.trace, run.thread);
    const QString task = subjectText(recording, id);
    const QString length = durationText(run.ended - run.started);
    switch (run.outcome) {
    case Outcome::Done: return Words::tr("%1 finishes %2, after %3.").arg(thread, task, length);
    case Outcome::Failed: return Words::tr("On %1, %2 fails after %3.").arg(thread, task, length);
    default:
        return Words::tr("%1 leaves %2, which was %3, after %4.").arg(thread, task, outcomeText(run.outcome), length);
    }
}

QString sliceStartText(const Recording& recording, SliceRef ref) {
    const Slice& slice = sliceOf(recording.trace, ref);
    const QString thread = threadName(recording.trace, ref.thread);
    const QString task = taskName(recording.trace, nameOf(recording.trace, slice));
    const QString wait = thread + ' ' + waitText(recording, slice);
    switch (slice.activity) {
    case Activity::Plain: return Words::tr("%1 begins %2.").arg(thread, task);
    case Activity::Io: return Words::tr("%1 blocks on I/O in %2, and uses no processor.").arg(thread, task);
    case Activity::Cpu: return Words::tr("%1 computes in %2.").arg(thread, task);
    case Activity::PerItem: return Words::tr("%1 spends further time on each item of its batch.").arg(thread);
    case Activity::Backoff: return Words::tr("%1 backs off before it tries %2 again.").arg(thread, task);
    case Activity::Permit: return Words::tr("%1, because no permit is free.").arg(wait);
    case Activity::Room: return Words::tr("%1, because the queue is full.").arg(wait);
    case Activity::Children: return Words::tr("%1, and can run nothing else meanwhile.").arg(wait);
    case Activity::Future:
    case Activity::Poll: return Words::tr("%1, which has not ended, and can do nothing else meanwhile.").arg(wait);
    default: return wait + '.';
    }
}

QString sliceEndText(const Recording& recording, SliceRef ref) {
    const Slice& slice = sliceOf(recording.trace, ref);
    const QString thread = threadName(recording.trace, ref.thread);
    const QString length = durationText(slice.end - slice.start);
    const QString awaited = runName(recording, awaitedRun(recording.trace, slice));
    if (slice.ending == Ending::TimedOut && slice.activity == Activity::Permit) {
        return Words::tr("%1 gives up waiting for %2 after %3.")
            .arg(thread, resourceName(recording, slice.subject), length);
    }
    if (slice.ending == Ending::TimedOut) {
        return waitsForRun(slice.activity) ? Words::tr("%1 gives up on %2 after %3; a timeout does not stop the work.")
                                                 .arg(thread, awaited, length)
                                           : Words::tr("%1 times out after %2.").arg(thread, length);
    }
    if (slice.ending == Ending::Interrupted) {
        return Words::tr("%1 is interrupted after %2.").arg(thread, length);
    }
    if (slice.ending == Ending::Failed) {
        return waitsForRun(slice.activity)
                   ? Words::tr("%1 wakes after %2, and finds that %3 has failed.").arg(thread, length, awaited)
                   : Words::tr("%1's step fails after %2.").arg(thread, length);
    }
    switch (slice.activity) {
    case Activity::Permit:
        return Words::tr("%1 is next in line, and gets a permit of %2 after %3.")
            .arg(thread, resourceName(recording, slice.subject), length);
    case Activity::Room: return Words::tr("%1 finds room for %2 after %3.").arg(thread, awaited, length);
    case Activity::Children:
        return Words::tr("%1 is free after %2, since its children have returned.").arg(thread, length);
    case Activity::PoolEnd:
        return Words::tr("%1 goes on after %2, since the pool's threads have ended.").arg(thread, length);
    case Activity::Poll: return Words::tr("%1 looks again, and finds %2 done after %3.").arg(thread, awaited, length);
    default: break;
    }
    return isWait(slice.activity)
               ? Words::tr("%1 wakes with the result of %2, after waiting %3.").arg(thread, awaited, length)
               : Words::tr("%1 ends %2, after %3.").arg(thread, taskName(recording.trace, slice.subject), length);
}

QString retirementText(const Recording& recording, Id id) {
    const TraceThread& thread = recording.trace.threads[id];
    const ThreadGroup& group = recording.trace.groups[thread.group];
    if (group.kind != GroupKind::Pool || !recording.scenario) {
        return Words::tr("%1 ends.").arg(qs(thread.name));
    }
    const Nanos idleSince = thread.rows.empty() || thread.rows[0].empty() ? thread.started : thread.rows[0].back().end;
    const Nanos keepAlive = recording.scenario->pools.at(group.subject).keepAlive;
    return thread.ended - idleSince >= keepAlive
               ? Words::tr("%1 has been idle for its keep-alive of %2, so it retires.")
                     .arg(qs(thread.name), durationText(keepAlive))
               : Words::tr("%1 ends, because its pool is shut down.").arg(qs(thread.name));
}

QString requestEndText(const Trace& trace, Id id) {
    const Request& request = trace.requests[id];
    const QString text = request.outcome == Outcome::Failed ? Words::tr("Request %1 has failed, after %2.")
                         : request.degraded                 ? Words::tr("Request %1 is done, but degraded, after %2.")
                                                            : Words::tr("Request %1 is done, after %2.");
    return text.arg(countText(id + 1LL), durationText(request.ended - request.started));
}

} // namespace

QString narrate(const Recording& recording, Nanos time, std::span<const TraceEvent> events, std::size_t index) {
    using enum TraceEvent::Kind;
    const Trace& trace = recording.trace;
    const TraceEvent& event = events[index];
    const auto threadOfRun = [&] { return threadName(trace, trace.runs[event.id].thread); };
    switch (event.kind) {
    case RequestStarted:
        return Words::tr("%1 starts %2.")
            .arg(threadName(trace, trace.requests[event.id].thread), requestName(event.id));
    case RequestEnded: return requestEndText(trace, event.id);
    case Submitted:
        return placementText(recording, event,
                             poolStateAt(trace, groupOfEvent(trace, event), time, events.subspan(index)));
    case Taken:
        return Words::tr("%1 is free, and takes %2 from the head of the queue, where it waited %3.")
            .arg(threadOfRun(), subjectText(recording, event.id), durationText(time - trace.runs[event.id].submitted));
    case Began:
        return (trace.runs[event.id].kind == RunKind::Node ? Words::tr("%1 finds %2 ready, and runs it.")
                                                           : Words::tr("%1 calls %2, and runs it itself."))
            .arg(threadOfRun(), subjectText(recording, event.id));
    case RunEnded: return runEndText(recording, event.id);
    case SliceBegan: return sliceStartText(recording, event.slice);
    case SliceEnded: return sliceEndText(recording, event.slice);
    case Marked: return markText(recording, trace.marks[event.id]);
    case Retired: return retirementText(recording, event.id);
    }
    return {};
}

int groupOfEvent(const Trace& trace, const TraceEvent& event) {
    using enum TraceEvent::Kind;
    if (event.kind == Retired) {
        return trace.threads[event.id].group;
    }
    const bool ofRun = event.kind == Submitted || event.kind == Taken || event.kind == RunEnded;
    const Id run = ofRun ? event.id : event.kind == Marked ? trace.marks[event.id].run : kNoId;
    return run < trace.runs.size() ? queueGroupOf(trace, trace.runs[run]) : -1;
}

} // namespace poolscope::ui
