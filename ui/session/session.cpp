#include "ui/session/session.h"

#include "ui/session/atomic_file.h"
#include "ui/session/lessons.h"
#include "ui/session/reading.h"
#include "ui/session/runner.h"
#include "ui/session/text_change.h"
#include "ui/session/text_file.h"
#include "ui/theme/text.h"

#include <QFileInfo>
#include <QUndoStack>

#include <deque>
#include <variant>

namespace poolscope::ui {

namespace {

using ReadingOrMistake = std::variant<ReadingPtr, InputError>;

ReadingOrMistake attempt(const std::function<ReadingPtr()>& read) {
    try {
        return read();
    } catch (const InputError& error) {
        return error;
    }
}

} // namespace

struct Session::State {
    struct WaitingEdit {
        std::function<std::string(const ScenarioFile&)> change;
        QString label;
        int gesture;
    };

    explicit State(Session& session) : runner(session) {}

    QString source;
    QString name;
    TextFile saved;
    bool precious = false;
    bool hasDocument = false;

    std::string text;
    /// Of the text when it last had no mistake.
    ReadingPtr reading;
    /// What an edit has read already.
    ReadingPtr checked;
    bool fileIsCurrent = false;
    std::optional<InputError> error;
    std::string variant;
    /// Differs from `variant` only while the text is being read.
    std::string nextVariant;
    /// The first is being made, unless the text itself is being read.
    std::deque<WaitingEdit> waiting;

    QUndoStack history;
    QString mergeKey;
    int gesture = 0;
    bool variantOnly = false;
    bool resultsHidden = false;
    Runner runner;
    Job reader;
};

/// One step of the history: the smallest span that differs, and the variant in which the change can be seen.
class Session::Splice : public QUndoCommand {
public:
    Splice(Session& session, const std::string& newText, std::string newVariant, const QString& label, int gesture)
        : QUndoCommand(plainCaption(label)), session_(session), gesture_(gesture),
          variantBefore_(session.state_->nextVariant), variantAfter_(std::move(newVariant)),
          change_(session.text(), newText) {}

    void undo() override { session_.adopt(change_.undone(session_.text()), variantBefore_); }

    void redo() override { session_.adopt(change_.applied(session_.text()), variantAfter_); }

    int id() const override { return 0; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const Splice*>(command);
        if (next->gesture_ != gesture_) {
            return false;
        }
        change_ = TextChange(change_.undone(next->change_.undone(session_.text())), session_.text());
        variantAfter_ = next->variantAfter_;
        setObsolete(change_.isEmpty());
        return true;
    }

private:
    Session& session_;
    int gesture_;
    std::string variantBefore_;
    std::string variantAfter_;
    TextChange change_;
};

Session::Session(QObject* parent) : QObject(parent), state_(std::make_unique<State>(*this)) {
    const auto fail = [this](const InputError& error) {
        state_->error = error;
        emit statusChanged();
    };
    connect(&state_->runner, &Runner::failed, this, fail);
    connect(&state_->reader, &Job::failed, this, [this, fail](const InputError& error) {
        state_->waiting.clear();
        fail(error);
    });
    connect(&state_->reader, &Job::runningChanged, this, &Session::activityChanged);
}

Session::~Session() {
    // A stack speaks as it is destroyed, when those who listen may be gone.
    state_->history.blockSignals(true);
}

void Session::openFile(const QString& path) {
    state_->saved = TextFile::read(path);
    state_->source = QFileInfo(path).absoluteFilePath();
    state_->name = QFileInfo(path).completeBaseName();
    for (const Lesson& lesson : lessons()) {
        if (lesson.path == path) {
            state_->name = lesson.name;
        }
    }
    state_->precious = false;
    state_->hasDocument = true;
    replaceDocument(state_->saved.text(), {}, true);
}

void Session::openText(const std::string& text, const QString& name, bool precious) {
    state_->saved = TextFile().withText(text);
    state_->source.clear();
    state_->name = name;
    state_->precious = precious;
    state_->hasDocument = true;
    replaceDocument(text, {}, true);
}

void Session::showRecording(std::shared_ptr<const Recording> recording, const QString& name, const std::string& text) {
    state_->saved = TextFile().withText(text);
    state_->source.clear();
    state_->name = name;
    state_->precious = false;
    state_->hasDocument = !text.empty();
    replaceDocument(text, recording->scenario ? recording->scenario->variant : "", false);
    state_->runner.show(freedAside(std::move(recording)));
}

void Session::replaceDocument(const std::string& text, const std::string& variant, bool thenSimulate) {
    State& state = *state_;
    state.runner.reset();
    state.history.clear();
    state.waiting.clear();
    state.text = text;
    state.error.reset();
    const ReadingPtr previous = std::exchange(state.reading, nullptr);
    state.variant.clear();
    state.variantOnly = false;
    read(variant, thenSimulate, [this] {
        emit opened();
        emit textChanged();
    });
}

void Session::reload() {
    state_->saved = TextFile::read(state_->source);
    edit(state_->saved.text(), tr("Reload"));
    emit statusChanged();
}

void Session::saveAs(const QString& path) {
    finishWaitingEdits();
    TextFile next = state_->saved.withText(text());
    writeAtomically(path, next.bytes());
    state_->saved = std::move(next);
    state_->source = QFileInfo(path).absoluteFilePath();
    state_->name = QFileInfo(path).completeBaseName();
    state_->precious = false;
    endMerge();
    emit statusChanged();
}

bool Session::changedOnDisk() const {
    try {
        return !path().isEmpty() && TextFile::read(path()).bytes() != state_->saved.bytes();
    } catch (const InputError&) {
        return QFileInfo::exists(path());
    }
}

void Session::read(const std::string& variant, bool thenSimulate, const std::function<void()>& announce) {
    State& state = *state_;
    const auto take = [this, &state, thenSimulate](ReadingOrMistake result, const std::function<void()>& alsoAnnounce) {
        // Views hold parts of it until they have heard of the new one.
        const ReadingPtr previous = state.reading;
        state.error.reset();
        if (ReadingPtr* reading = std::get_if<ReadingPtr>(&result)) {
            state.reading = std::move(*reading);
            state.variant = state.reading->scenario->variant;
            state.fileIsCurrent = true;
        } else if (state.hasDocument) {
            state.error = std::get<InputError>(result);
        }
        state.nextVariant = state.variant;
        // The run starts first, to be under way while the views catch up.
        if (thenSimulate) {
            simulate();
        }
        if (alsoAnnounce) {
            alsoAnnounce();
        }
        emit scenarioChanged();
        emit statusChanged();
        startWaitingEdit();
    };
    state.fileIsCurrent = false;
    state.nextVariant = variant;
    const ReadingPtr checked = std::exchange(state.checked, nullptr);
    auto work = [text = state.text, variant, known = checked ? checked : state.reading] {
        return attempt([&] { return readDocument(text, variant, known); });
    };
    if (checked || !isSlowToRead(state.text, state.reading)) {
        state.reader.cancel();
        take(state.hasDocument ? work() : InputError(""), announce);
        return;
    }
    state.reader.start([work = std::move(work)](RunControl&) { return work(); },
                       [take](ReadingOrMistake result) { take(std::move(result), {}); });
    if (announce) {
        announce();
    }
    // The controls stay as they are, unless they are those of another document.
    if (!state.reading) {
        emit scenarioChanged();
    }
    emit statusChanged();
}

void Session::adopt(std::string text, const std::string& variant) {
    state_->text = std::move(text);
    read(variant, true, [this] { emit textChanged(); });
}

void Session::setVariant(const std::string& variant) {
    if ((canEdit() || state_->reader.isRunning()) && variant != state_->nextVariant) {
        endMerge();
        read(variant, true);
    }
}

void Session::edit(const std::string& newText, const QString& label, const QString& mergeKey) {
    push(newText, std::string(state_->nextVariant), label, gestureOf(mergeKey));
}

bool Session::tryEdit(const std::function<std::string(const ScenarioFile&)>& change, const QString& label,
                      const QString& mergeKey, const std::optional<std::string>& thenVariant) {
    if (!canEdit() || state_->reader.isRunning()) {
        emit editRefused(state_->reader.isRunning() ? tr("The last change is still being read. Try again in a moment.")
                         : hasDocument()            ? tr("Correct the mistake in the source first.")
                                                    : tr("This trace has no scenario to change."));
        return false;
    }
    std::string newText;
    const std::string newVariant = thenVariant.value_or(variant());
    try {
        newText = change(*file());
        state_->checked = readDocument(newText, newVariant, state_->reading);
    } catch (const InputError& refusal) {
        emit editRefused(qs(refusal.what()));
        return false;
    }
    push(newText, newVariant, label, gestureOf(mergeKey));
    return true;
}

void Session::editSoon(std::function<std::string(const ScenarioFile&)> change, const QString& label,
                       const QString& mergeKey) {
    State& state = *state_;
    if (!state.reader.isRunning() && !(canEdit() && isSlowToRead(state.text, state.reading))) {
        tryEdit(change, label, mergeKey);
        return;
    }
    const int gesture = gestureOf(mergeKey);
    if (state.waiting.size() > 1 && state.waiting.back().gesture == gesture) {
        state.waiting.pop_back();
    }
    state.waiting.push_back({std::move(change), label, gesture});
    startWaitingEdit();
    emit statusChanged();
}

void Session::startWaitingEdit() {
    State& state = *state_;
    if (state.waiting.empty() || state.reader.isRunning()) {
        return;
    }
    if (!canEdit()) {
        finishWaitingEdits();
        return;
    }
    state.reader.start(
        [change = state.waiting.front().change, known = state.reading, variant = state.variant](RunControl&) {
            return attempt([&] { return readDocument(change(known->file), variant, known); });
        },
        [this, &state](const ReadingOrMistake& result) {
            const State::WaitingEdit made = state.waiting.front();
            state.waiting.pop_front();
            const ReadingPtr reading = result.index() == 0 ? std::get<ReadingPtr>(result) : nullptr;
            if (reading && reading->file.text() != text()) {
                state.checked = reading;
                push(reading->file.text(), reading->scenario->variant, made.label, made.gesture);
                return;
            }
            if (!reading) {
                emit editRefused(qs(std::get<InputError>(result).what()));
            }
            // The controls go back to what holds.
            emit scenarioChanged();
            emit statusChanged();
            startWaitingEdit();
        });
}

void Session::finishWaitingEdits() {
    State& state = *state_;
    if (canEdit()) {
        state.reader.cancel();
    }
    for (const State::WaitingEdit& each : std::exchange(state.waiting, {})) {
        try {
            const ReadingPtr now = readDocument(text(), state.nextVariant, state.reading);
            state.checked = readDocument(each.change(now->file), now->scenario->variant, now);
            push(std::string(state.checked->file.text()), now->scenario->variant, each.label, each.gesture);
        } catch (const InputError& refusal) {
            emit editRefused(qs(refusal.what()));
        }
    }
}

void Session::push(const std::string& newText, const std::string& variant, const QString& label, int gesture) {
    if (newText == text()) {
        setVariant(variant);
    } else if (hasDocument()) {
        state_->history.push(new Splice(*this, newText, variant, label, gesture));
    }
    state_->checked.reset();
}

int Session::gestureOf(const QString& mergeKey) {
    if (std::exchange(state_->mergeKey, mergeKey) != mergeKey || mergeKey.isEmpty()) {
        endMerge();
    }
    return state_->gesture;
}

void Session::endMerge() {
    ++state_->gesture;
}

void Session::simulate() {
    if (!canEdit()) {
        return;
    }
    state_->runner.simulate(scenario(), state_->reading->against);
    if (std::exchange(state_->error, std::nullopt)) {
        emit statusChanged();
    }
}

void Session::runOnRealThreads(double speed) {
    if (canEdit()) {
        state_->error.reset();
        state_->runner.runLive(scenario(), speed);
        emit statusChanged();
    }
}

void Session::pinBaseline() {
    const Recording& shown = *recording();
    if (shown.scenario) {
        pinBaseline({tr("pinned"), shown.scenario, shown.report});
    }
}

void Session::pinBaseline(Baseline baseline) {
    baseline.pinned = true;
    state_->runner.pin(std::make_shared<const Baseline>(std::move(baseline)));
}

int Session::shownLoad() const {
    return state_->runner.shownLoad();
}

void Session::showLoad(int load) {
    state_->runner.showLoad(load);
}

void Session::unpinBaseline() {
    state_->runner.pin(nullptr);
}

void Session::setEditsVariantOnly(bool only) {
    if (std::exchange(state_->variantOnly, only) != only) {
        emit statusChanged();
    }
}

void Session::setResultsHidden(bool hidden) {
    if (std::exchange(state_->resultsHidden, hidden) != hidden) {
        emit resultsHiddenChanged();
    }
}

QString Session::title() const {
    return scenario() && !scenario()->title.empty() ? qs(scenario()->title).simplified() : name();
}
bool Session::isModified() const {
    return state_->precious || hasEditsWaiting() || text() != state_->saved.text();
}
bool Session::hasEditsWaiting() const {
    return !state_->waiting.empty();
}
bool Session::isLesson() const {
    return state_->source.startsWith(':');
}
QString Session::path() const {
    return isLesson() ? QString() : state_->source;
}
QString Session::source() const {
    return state_->source;
}
QString Session::name() const {
    return state_->name;
}
const std::string& Session::text() const {
    return state_->text;
}
bool Session::hasDocument() const {
    return state_->hasDocument;
}
const ScenarioFile* Session::file() const {
    return state_->reading ? &state_->reading->file : nullptr;
}
const ScenarioView& Session::view() const {
    return state_->reading->view;
}
std::shared_ptr<const Scenario> Session::scenario() const {
    return state_->reading ? state_->reading->scenario : nullptr;
}
const std::optional<InputError>& Session::error() const {
    return state_->error;
}
bool Session::canEdit() const {
    return state_->fileIsCurrent;
}
const std::string& Session::variant() const {
    return state_->variant;
}
bool Session::editsVariantOnly() const {
    return state_->variantOnly && !variant().empty();
}
QUndoStack& Session::undoStack() {
    return state_->history;
}
std::shared_ptr<const Recording> Session::recording() const {
    return state_->runner.recording();
}
std::shared_ptr<std::shared_mutex> Session::recordingLock() const {
    return state_->runner.recordingLock();
}
bool Session::isSimulating() const {
    return state_->runner.isSimulating() || state_->reader.isRunning();
}
bool Session::isLive() const {
    return state_->runner.isLive();
}
Nanos Session::reached() const {
    return state_->runner.reached();
}
void Session::stop() {
    state_->runner.stop();
}
std::shared_ptr<const Baseline> Session::baseline() const {
    return state_->runner.baseline();
}
bool Session::resultsHidden() const {
    return state_->resultsHidden;
}
Focus& Session::focus() {
    return state_->runner.focus();
}

} // namespace poolscope::ui
