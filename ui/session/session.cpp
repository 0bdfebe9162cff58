#include "ui/session/session.h"

#include "ui/session/atomic_file.h"
#include "ui/session/lessons.h"
#include "ui/session/reader.h"
#include "ui/session/runner.h"
#include "ui/session/text_change.h"
#include "ui/session/text_file.h"
#include "ui/theme/text.h"

#include <QFileInfo>
#include <QUndoStack>

namespace poolscope::ui {

struct Session::State {
    explicit State(Session& session) : runner(session) {}

    QString source;
    QString name;
    TextFile saved;
    bool precious = false;
    bool hasDocument = false;

    std::string text;
    std::optional<InputError> error;
    std::string variant;
    /// Differs from `variant` only while the text is being read.
    std::string nextVariant;

    QUndoStack history;
    QString mergeKey;
    int gesture = 0;
    bool variantOnly = false;
    bool resultsHidden = false;
    Runner runner;
    Reader reader;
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
    connect(&state_->reader, &Reader::failed, this, fail);
    connect(&state_->reader, &Reader::activityChanged, this, &Session::activityChanged);
    connect(&state_->reader, &Reader::waitingChanged, this, &Session::statusChanged);
    connect(&state_->reader, &Reader::accepted, this, &Session::push);
    connect(&state_->reader, &Reader::refused, this, [this](const QString& why) {
        emit editRefused(!why.isEmpty()  ? why
                         : hasDocument() ? tr("Correct the mistake in the source first.")
                                         : tr("This trace has no scenario to change."));
    });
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
    state.text = text;
    state.error.reset();
    const ReadingPtr previous = state.reader.reset();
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
    catchUp();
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
    state.nextVariant = variant;
    const bool later = state.reader.takesLong(state.text);
    state.reader.read(state.text, variant,
                      [this, &state, thenSimulate, announceThen = later ? nullptr : announce](const auto& mistake) {
                          state.error = state.hasDocument ? mistake : std::nullopt;
                          state.variant = mistake ? state.variant : scenario()->variant;
                          state.nextVariant = state.variant;
                          // The run starts first, to be under way while the views catch up.
                          if (thenSimulate) {
                              simulate();
                          }
                          if (announceThen) {
                              announceThen();
                          }
                          emit scenarioChanged();
                          emit statusChanged();
                      });
    if (!later) {
        return;
    }
    if (announce) {
        announce();
    }
    // The controls stay as they are, unless they are those of another document.
    if (!file()) {
        emit scenarioChanged();
    }
    emit statusChanged();
}

void Session::adopt(std::string text, const std::string& variant) {
    state_->text = std::move(text);
    read(variant, true, [this] { emit textChanged(); });
}

void Session::setVariant(const std::string& variant) {
    if ((canEdit() || isBehind()) && variant != state_->nextVariant) {
        endMerge();
        read(variant, true);
    }
}

void Session::edit(const std::string& newText, const QString& label, const QString& mergeKey) {
    push(newText, std::string(state_->nextVariant), label, gestureOf(mergeKey));
}

void Session::submit(Edit edit) {
    const int gesture = gestureOf(edit.mergeKey);
    state_->reader.submit(std::move(edit), gesture);
}

void Session::whenCaughtUp(QObject* asker, std::function<void()> action) {
    state_->reader.whenCaughtUp([asker = QPointer(asker), action = std::move(action)] {
        if (asker) {
            action();
        }
    });
}

void Session::push(const std::string& newText, const std::string& variant, const QString& label, int gesture) {
    if (newText == text()) {
        setVariant(variant);
    } else if (hasDocument()) {
        state_->history.push(new Splice(*this, newText, variant, label, gesture));
    }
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
    state_->runner.simulate(scenario(), state_->reader.reading()->against);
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
    return state_->reader.hasEditsWaiting();
}
bool Session::isBehind() const {
    return state_->reader.isInBackground();
}
void Session::catchUp() {
    state_->reader.catchUp();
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
    return state_->reader.reading() ? &state_->reader.reading()->file : nullptr;
}
const ScenarioView& Session::view() const {
    return state_->reader.reading()->view;
}
std::shared_ptr<const Scenario> Session::scenario() const {
    return state_->reader.reading() ? state_->reader.reading()->scenario : nullptr;
}
const std::optional<InputError>& Session::error() const {
    return state_->error;
}
bool Session::canEdit() const {
    return state_->reader.isCurrent();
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
    return state_->runner.isSimulating() || isBehind();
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
