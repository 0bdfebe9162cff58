#pragma once

#include "ui/session/job.h"
#include "ui/session/session.h"

namespace poolscope::ui {

/// Calls `work(const Recording&, RunControl&)` in the background and then `done` with its result.
template <class Work, class Done>
void queryRecording(Job& job, const Session& session, Work work, Done done) {
    job.start(
        [recording = session.recording(), lock = session.recordingLock(), work](RunControl& control) {
            const std::shared_lock reading(*lock);
            return work(*recording, control);
        },
        std::move(done));
}

} // namespace poolscope::ui
