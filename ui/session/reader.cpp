#include "ui/session/reader.h"

#include "ui/theme/text.h"

#include <QScopedValueRollback>
#include <QTimer>

namespace poolscope::ui {

Reader::Reader() {
    connect(&job_, &Job::runningChanged, this, &Reader::activityChanged);
    connect(&job_, &Job::failed, this, [this](const InputError& error) {
        for (const WaitingEdit& each : std::exchange(waiting_, {})) {
            if (each.edit.asker) {
                each.edit.then(false);
            }
        }
        emit failed(error);
        callActions();
    });
}

bool Reader::takesLong(const std::string& text) const {
    return !checked_ && isSlowToRead(text.size(), reading_ ? reading_->file.variants().size() : variantsIn(text));
}

ReadingPtr Reader::reset() {
    waiting_.clear();
    actions_.clear();
    return std::exchange(reading_, nullptr);
}

void Reader::run(bool inBackground, std::function<ReadingPtr()> work, std::function<void(Outcome)> done) {
    const auto attempt = [work = std::move(work)]() -> Outcome {
        try {
            return work();
        } catch (const InputError& mistake) {
            return std::unexpected(mistake);
        }
    };
    const auto announce = [this, done = std::move(done)](Outcome outcome) {
        {
            const QScopedValueRollback guard(isAnnouncing_, true);
            done(std::move(outcome));
        }
        startNextEdit();
    };
    if (inBackground) {
        job_.start([attempt](RunControl&) { return attempt(); },
                   [this, announce](Outcome outcome) {
                       announce(std::move(outcome));
                       callActions();
                   });
        return;
    }
    job_.cancel();
    announce(attempt());
    if (!actions_.empty()) {
        // Not in the middle of whatever the caller is doing.
        QTimer::singleShot(0, this, &Reader::callActions);
    }
}

void Reader::read(const std::string& text, const std::string& variant,
                  std::function<void(const std::optional<InputError>&)> done) {
    isCurrent_ = false;
    const bool inBackground = takesLong(text);
    const ReadingPtr known = checked_ ? std::exchange(checked_, nullptr) : reading_;
    run(
        inBackground, [text, variant, known] { return readDocument(text, variant, known); },
        [this, done = std::move(done)](Outcome outcome) {
            if (!outcome) {
                done(outcome.error());
                return;
            }
            // Views hold parts of it until they have heard of the new one.
            const ReadingPtr previous = std::exchange(reading_, *std::move(outcome));
            isCurrent_ = true;
            done(std::nullopt);
        });
}

void Reader::submit(Edit edit, int gesture) {
    if (waiting_.size() > 1 && waiting_.back().gesture == gesture) {
        waiting_.pop_back();
    }
    waiting_.push_back({std::move(edit), gesture});
    startNextEdit();
    if (hasEditsWaiting()) {
        emit waitingChanged();
    }
}

void Reader::startNextEdit() {
    if (waiting_.empty() || isBusy()) {
        return;
    }
    const Edit& edit = waiting_.front().edit;
    const ReadingPtr known = isCurrent_ ? reading_ : nullptr;
    run(
        known && isSlowToRead(known->file.text().size() + edit.addedBytes, known->file.variants().size()),
        [known, change = edit.change, variant = edit.thenVariant] {
            if (!known) {
                throw InputError("");
            }
            return readDocument(change(known->file), variant.value_or(known->scenario->variant), known);
        },
        [this](const Outcome& outcome) { finishEdit(outcome); });
}

void Reader::finishEdit(const Outcome& outcome) {
    const WaitingEdit finished = std::move(waiting_.front());
    waiting_.pop_front();
    if (outcome && *outcome != reading_) {
        const Reading& result = *(checked_ = *outcome);
        emit accepted(result.file.text(), result.scenario->variant, finished.edit.label, finished.gesture);
        checked_.reset();
    } else {
        if (!outcome) {
            emit refused(qs(outcome.error().what()));
        }
        emit waitingChanged();
    }
    if (finished.edit.asker) {
        finished.edit.then(outcome.has_value());
    }
}

void Reader::whenCaughtUp(std::function<void()> action) {
    if (isBusy()) {
        actions_.push_back(std::move(action));
    } else {
        action();
    }
}

void Reader::callActions() {
    while (!isBusy() && !actions_.empty()) {
        const std::function<void()> action = std::move(actions_.front());
        actions_.pop_front();
        action();
    }
}

void Reader::catchUp() {
    while (job_.isRunning() && !(waiting_.empty() && actions_.empty())) {
        job_.finish();
    }
}

} // namespace poolscope::ui
