#include "ui/session/session.h"

#include "ui/session/atomic_file.h"
#include "ui/session/lessons.h"
#include "ui/session/runner.h"
#include "ui/session/text_file.h"
#include "ui/session/variants.h"
#include "ui/theme/text.h"

#include <QFileInfo>
#include <QUndoStack>

#include <algorithm>

namespace poolscope::ui {

struct Session::State {
    explicit State(Session& session) : runner(session) {}

    QString source;
    QString name;
    TextFile saved;
    bool precious = false;
    bool hasDocument = false;

    std::string text;
    std::optional<ScenarioFile> file;
    /// What `tryEdit` has parsed already.
    std::optional<ScenarioFile> checked;
    bool fileIsCurrent = false;
    std::optional<InputError> error;
    std::string variant;
    std::shared_ptr<const Scenario> scenario;

    QUndoStack history;
    QString mergeKey;
    int gesture = 0;
    bool variantOnly = false;
    bool resultsHidden = false;
    Runner runner;
};

/// One step of the history: the smallest span that differs, and the variant in which the change can be seen.
class Session::Splice : public QUndoCommand {
public:
    Splice(Session& session, const std::string& newText, std::string newVariant, const QString& label)
        : QUndoCommand(plainCaption(label)), session_(session), gesture_(session.state_->gesture),
          variantBefore_(session.variant()), variantAfter_(std::move(newVariant)) {
        measure(session.text(), newText);
    }

    void undo() override { session_.adopt(undone(session_.text()), variantBefore_); }

    void redo() override {
        session_.adopt(std::string(session_.text()).replace(at_, removed_.size(), inserted_), variantAfter_);
    }

    int id() const override { return 0; }

    bool mergeWith(const QUndoCommand* command) override {
        const auto* next = static_cast<const Splice*>(command);
        if (next->gesture_ != gesture_) {
            return false;
        }
        measure(undone(next->undone(session_.text())), session_.text());
        variantAfter_ = next->variantAfter_;
        setObsolete(removed_.empty() && inserted_.empty());
        return true;
    }

private:
    std::string undone(std::string text) const { return std::move(text.replace(at_, inserted_.size(), removed_)); }

    void measure(std::string_view before, std::string_view now) {
        at_ = std::ranges::mismatch(before, now).in1 - before.begin();
        before.remove_prefix(at_);
        now.remove_prefix(at_);
        const std::size_t tail =
            std::mismatch(before.rbegin(), before.rend(), now.rbegin(), now.rend()).first - before.rbegin();
        removed_ = before.substr(0, before.size() - tail);
        inserted_ = now.substr(0, now.size() - tail);
    }

    Session& session_;
    int gesture_;
    std::string variantBefore_;
    std::string variantAfter_;
    std::size_t at_ = 0;
    std::string removed_;
    std::string inserted_;
};

Session::Session(QObject* parent) : QObject(parent), state_(std::make_unique<State>(*this)) {
    connect(&state_->runner, &Runner::failed, this, [this](const InputError& error) {
        state_->error = error;
        emit statusChanged();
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
    replaceDocument(state_->saved.text());
    simulate();
}

void Session::openText(const std::string& text, const QString& name, bool precious) {
    state_->saved = TextFile().withText(text);
    state_->source.clear();
    state_->name = name;
    state_->precious = precious;
    state_->hasDocument = true;
    replaceDocument(text);
    simulate();
}

void Session::showRecording(std::shared_ptr<const Recording> recording, const QString& name, const std::string& text) {
    state_->saved = TextFile().withText(text);
    state_->source.clear();
    state_->name = name;
    state_->precious = false;
    state_->hasDocument = !text.empty();
    replaceDocument(text, recording->scenario ? recording->scenario->variant : "");
    state_->runner.show(std::move(recording));
}

void Session::replaceDocument(const std::string& text, const std::string& variant) {
    State& state = *state_;
    state.runner.reset();
    state.history.clear();
    state.text = text;
    state.file.reset();
    state.scenario.reset();
    state.variant.clear();
    state.variantOnly = false;
    build(variant);
    emit opened();
    emit textChanged();
    emit scenarioChanged();
    emit statusChanged();
}

void Session::reload() {
    state_->saved = TextFile::read(state_->source);
    edit(state_->saved.text(), tr("Reload"));
    emit statusChanged();
}

void Session::saveAs(const QString& path) {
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

void Session::build(const std::optional<std::string>& variant) {
    State& state = *state_;
    state.error.reset();
    state.fileIsCurrent = false;
    if (!state.hasDocument) {
        return;
    }
    try {
        std::optional<ScenarioFile> file = std::exchange(state.checked, std::nullopt);
        if (!file || file->text() != state.text) {
            file = ScenarioFile::parse(state.text);
        }
        std::string name = variant.value_or(state.variant);
        if (std::ranges::find(file->variants(), name) == file->variants().end()) {
            name = unchangedVariant(*file);
        }
        state.scenario = std::make_shared<const Scenario>(file->build({.variant = name}));
        state.variant = std::move(name);
        state.file = std::move(file);
        state.fileIsCurrent = true;
    } catch (const InputError& error) {
        state.error = error;
    }
}

void Session::adopt(std::string text, const std::optional<std::string>& variant) {
    state_->text = std::move(text);
    build(variant);
    // The run starts first, to be under way while the views catch up.
    simulate();
    emit textChanged();
    emit scenarioChanged();
    emit statusChanged();
}

void Session::setVariant(const std::string& variant) {
    if (canEdit() && variant != state_->variant) {
        endMerge();
        state_->checked = state_->file;
        build(variant);
        simulate();
        emit scenarioChanged();
        emit statusChanged();
    }
}

void Session::edit(const std::string& newText, const QString& label, const QString& mergeKey) {
    push(newText, variant(), label, mergeKey);
}

bool Session::tryEdit(const std::function<std::string(const ScenarioFile&)>& change, const QString& label,
                      const QString& mergeKey, const std::optional<std::string>& thenVariant) {
    if (!canEdit()) {
        emit editRefused(hasDocument() ? tr("Correct the mistake in the source first.")
                                       : tr("This trace has no scenario to change."));
        return false;
    }
    std::string newText;
    try {
        newText = change(*file());
        state_->checked = ScenarioFile::parse(newText);
    } catch (const InputError& refusal) {
        emit editRefused(qs(refusal.what()));
        return false;
    }
    push(newText, thenVariant.value_or(variant()), label, mergeKey);
    return true;
}

void Session::push(const std::string& newText, const std::string& variant, const QString& label,
                   const QString& mergeKey) {
    if (newText == text()) {
        setVariant(variant);
    } else if (hasDocument()) {
        if (std::exchange(state_->mergeKey, mergeKey) != mergeKey || mergeKey.isEmpty()) {
            endMerge();
        }
        state_->history.push(new Splice(*this, newText, variant, label));
    }
}

void Session::endMerge() {
    ++state_->gesture;
}

void Session::simulate() {
    if (!canEdit()) {
        return;
    }
    std::shared_ptr<const Scenario> against;
    if (!variant().empty() && variant() != file()->variants().front()) {
        against = std::make_shared<const Scenario>(file()->build({.variant = file()->variants().front()}));
    }
    state_->runner.simulate(scenario(), against);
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
    return state_->precious || text() != state_->saved.text();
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
    return state_->file ? &*state_->file : nullptr;
}
std::shared_ptr<const Scenario> Session::scenario() const {
    return state_->scenario;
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
bool Session::isSimulating() const {
    return state_->runner.isSimulating();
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
