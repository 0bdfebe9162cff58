// Reads the document's text, and works out the edits to it, one after another. A short text is done before the call
// returns. A long one is done in the background, and whatever comes meanwhile waits its turn.
#pragma once

#include "ui/session/edit.h"
#include "ui/session/job.h"
#include "ui/session/reading.h"

#include <deque>
#include <expected>

namespace poolscope::ui {

class Reader : public QObject {
    Q_OBJECT

public:
    Reader();

    /// Of the text when it last had no mistake, or null.
    const ReadingPtr& reading() const { return reading_; }
    /// Whether `reading` is of the present text.
    bool isCurrent() const { return isCurrent_; }
    bool isInBackground() const { return job_.isRunning(); }
    bool hasEditsWaiting() const { return !waiting_.empty(); }
    /// Whether `read` would return before it is done.
    bool takesLong(const std::string& text) const;

    /// For another document: drops all that waits, and hands the reading over.
    ReadingPtr reset();
    /// Goes before the edits that wait. `done` gets the mistake, if there is one.
    void read(const std::string& text, const std::string& variant,
              std::function<void(const std::optional<InputError>&)> done);
    /// Edits of the same `gesture` are one step of the history.
    void submit(Edit edit, int gesture);
    /// Calls `action` once nothing is being read or waits, which may be now.
    void whenCaughtUp(std::function<void()> action);
    /// Blocks until no edit or action waits.
    void catchUp();

signals:
    /// An edit has been checked. The receiver makes `text` the document's, and has it read, which costs nothing.
    void accepted(const std::string& text, const std::string& variant, const QString& label, int gesture);
    /// `why` is empty if there is no sound text to edit.
    void refused(const QString& why);
    void failed(const poolscope::InputError& error);
    /// `hasEditsWaiting`.
    void waitingChanged();
    /// `isInBackground`.
    void activityChanged();

private:
    using Outcome = std::expected<ReadingPtr, InputError>;
    struct WaitingEdit {
        Edit edit;
        int gesture;
    };

    bool isBusy() const { return job_.isRunning() || isAnnouncing_; }
    void run(bool inBackground, std::function<ReadingPtr()> work, std::function<void(Outcome)> done);
    void startNextEdit();
    void finishEdit(const Outcome& outcome);
    void callActions();

    ReadingPtr reading_;
    /// What the edit that is being accepted has read already.
    ReadingPtr checked_;
    bool isCurrent_ = false;
    /// While the views are told, whatever they ask for waits.
    bool isAnnouncing_ = false;
    /// The first is being made, unless the text itself is being read.
    std::deque<WaitingEdit> waiting_;
    std::deque<std::function<void()>> actions_;
    Job job_;
};

} // namespace poolscope::ui
