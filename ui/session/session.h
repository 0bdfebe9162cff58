// The one open document and its latest run. Every view reads from here, and changes the text through here.
#pragma once

#include "engine/analysis/experiment.h"
#include "engine/scenario/scenario_file.h"
#include "ui/session/focus.h"

#include <QString>

#include <functional>
#include <optional>
#include <shared_mutex>

class QUndoStack;

namespace poolscope {
class ScenarioView;
}

namespace poolscope::ui {

struct Edit;

/// What the headline numbers are held against.
struct Baseline {
    QString name;
    std::shared_ptr<const Scenario> scenario;
    Report report; ///< Unless it is pinned, only what `simulateRequests` fills in.
    bool pinned = false;
};

class Session : public QObject {
    Q_OBJECT

public:
    enum class Change : std::uint8_t {
        NewDocument, ///< Reset the view.
        NewRun,      ///< Of the same document: keep the zoom.
        Grew,        ///< The same live recording has more in it. The last of these comes with `isLive` false.
    };
    Q_ENUM(Change)

    explicit Session(QObject* parent = nullptr);
    ~Session() override;

    // Opening drops the document and its undo history unasked: see Workbench::mayReplaceDocument.
    // Text with a mistake in it opens too, and sets `error`.
    // A long text is read in the background, after opening and after each change. Until then `isSimulating` holds,
    // and `file`, `scenario` and `variant` are as they were.

    /// A file or a lesson's resource. Throws InputError, and changes nothing, if it cannot be read.
    void openFile(const QString& path);
    /// Text that is in no file yet. If it is `precious`, it counts as unsaved from the start.
    void openText(const std::string& text, const QString& name, bool precious = false);
    /// Shows a trace file's recording. With the `text` of its scenario, that becomes the document.
    void showRecording(std::shared_ptr<const Recording> recording, const QString& name, const std::string& text = {});
    /// Takes the file's present content as one more step of the history. Throws InputError.
    void reload();
    /// Throws InputError, and leaves the old file as it was, if it cannot.
    void saveAs(const QString& path);
    /// Whether the file holds other bytes than when it was last read or written.
    bool changedOnDisk() const;

    /// UTF-8 with \n line ends, however the file is encoded.
    const std::string& text() const;
    /// Empty for a lesson, and whatever else has not been saved.
    QString path() const;
    /// `path`, or a lesson's resource.
    QString source() const;
    /// The file's name without its ending, or the lesson's name.
    QString name() const;
    /// The scenario's title, or else `name`.
    QString title() const;
    bool isLesson() const;
    bool isModified() const;
    /// False while a trace without a scenario is shown.
    bool hasDocument() const;

    /// The document when it last had no mistake, or null.
    const ScenarioFile* file() const;
    /// `file` as the current variant sees it. Only while there is a `file`.
    const ScenarioView& view() const;
    /// The current variant of `file`, or null. The recording's scenario is older while a simulation is under way.
    std::shared_ptr<const Scenario> scenario() const;
    /// What is wrong with the text, or what limit its run has passed.
    const std::optional<InputError>& error() const;
    /// Whether `file` is the present text. If not, only the Source page may edit.
    bool canEdit() const;
    /// Empty for the file as written.
    const std::string& variant() const;
    void setVariant(const std::string& variant);
    /// Whether the user wants edits to change the current variant alone. Never without one.
    bool editsVariantOnly() const;
    void setEditsVariantOnly(bool only);

    /// Replaces the text, even by one with mistakes, and simulates again. Edits in a row with the same `mergeKey`, if
    /// it is not empty, are one step of the history until `endMerge`.
    void edit(const std::string& newText, const QString& label, const QString& mergeKey = {});
    /// For forms and editors. With a long text it returns at once, and the edit waits its turn. If it is refused,
    /// nothing changes, and the window shows why.
    void submit(Edit edit);
    /// Whether such an edit has yet to reach `text`.
    bool hasEditsWaiting() const;
    /// Whether a long text is being read or edited, so that what the views show is about to change.
    bool isBehind() const;
    /// Calls `action` once it is not behind, which may be now, unless `asker` or the document has gone by then.
    void whenCaughtUp(QObject* asker, std::function<void()> action);
    /// Blocks until no edit or such action waits.
    void catchUp();
    void endMerge();
    QUndoStack& undoStack();

    /// Never null; empty before the first run. While `isLive` it grows on this thread.
    std::shared_ptr<const Recording> recording() const;
    /// Another thread may read the recording while it holds a share of this. A live run's events wait meanwhile.
    std::shared_ptr<std::shared_mutex> recordingLock() const;
    bool isSimulating() const;
    bool isLive() const;
    /// How far the simulation or live run has come, in the scenario's time.
    Nanos reached() const;
    void simulate();
    void runOnRealThreads(double speed = 1);
    /// Ends the simulation or live run, and shows what there is of it.
    void stop();

    /// The pinned run. Failing that, for a real run its simulation, and for a variant the first variant. May be null.
    std::shared_ptr<const Baseline> baseline() const;
    /// Pins the current recording's report.
    void pinBaseline();
    void pinBaseline(Baseline baseline);
    void unpinBaseline();

    /// The load entry that the headline numbers are of: that of the picked request, or else the one last shown.
    int shownLoad() const;
    /// Also selects its median request.
    void showLoad(int load);

    /// While a class is still predicting, views keep the outcome to themselves.
    bool resultsHidden() const;
    void setResultsHidden(bool hidden);

    /// Its request is valid for the recording by the time of `recordingChanged`, and kNoId only if there is none.
    Focus& focus();

signals:
    /// Another document was opened. It comes before the signals for its text and scenario.
    void opened();
    /// `text`, and with it `file` or `error`.
    void textChanged();
    /// `file`, `scenario`, `variant` or `canEdit`.
    void scenarioChanged();
    /// `path`, `title`, `isModified`, `error` or `editsVariantOnly`.
    void statusChanged();
    void editRefused(const QString& why);
    void recordingChanged(poolscope::ui::Session::Change change);
    /// `isSimulating` or `isLive`.
    void activityChanged();
    void baselineChanged();
    void resultsHiddenChanged();

private:
    class Splice;
    struct State;

    void replaceDocument(const std::string& text, const std::string& variant, bool thenSimulate);
    void push(const std::string& newText, const std::string& variant, const QString& label, int gesture);
    /// The step of the history that an edit belongs to.
    int gestureOf(const QString& mergeKey);
    /// Makes `text` the document's, and tells the views.
    void adopt(std::string text, const std::string& variant);
    /// Reads the text, now or in the background. `announce` tells the views what has changed besides the scenario.
    void read(const std::string& variant, bool thenSimulate, const std::function<void()>& announce = {});

    std::unique_ptr<State> state_;
};

} // namespace poolscope::ui
