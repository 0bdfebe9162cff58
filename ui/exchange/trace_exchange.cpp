#include "ui/exchange/trace_exchange.h"

#include "engine/scenario/scenario_editor.h"
#include "engine/tracefile/run_writer.h"
#include "ui/exchange/trace_panel.h"
#include "ui/session/atomic_file.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/window/workbench.h"

#include <QClipboard>
#include <QFileDialog>
#include <QGuiApplication>
#include <QMenu>

namespace poolscope::ui {
namespace {

/// The window has no overlay but the variant, so what `--set` changed is written into the text.
std::string documentOf(const tracefile::RunSource& source) {
    ScenarioEditor editor(qs(source.file.text()).replace("\r\n", "\n").toStdString(), source.overlay.variant);
    for (const std::string& set : source.overlay.sets) {
        const auto [path, value] = parseAssignment(set);
        const ElementPtr element = Document::parse(value).root();
        element->isNull() ? editor.remove(path, Scope::Variant) : editor.set(path, value, Scope::Variant);
    }
    return editor.text();
}

std::shared_ptr<const OpenedTrace> readOpenedTrace(const QString& path, const tracefile::Progress& progress) {
    auto opened = std::make_shared<OpenedTrace>();
    opened->fileName = QFileInfo(path).fileName();
    opened->file = tracefile::readTrace(tracefile::fileSource(path.toStdString(), progress));
    if (!opened->file.source) {
        opened->names = tracefile::nameTable(opened->file.recording.trace);
        return opened;
    }
    try {
        opened->document = documentOf(*opened->file.source);
    } catch (const InputError& error) {
        opened->document = opened->file.source->file.text();
        opened->file.warnings.push_back(
            TraceExchange::tr("The source lacks the changes that this run had from --set: %1")
                .arg(error.what())
                .toStdString());
    }
    return opened;
}

void writeRunFile(const QString& path, const Recording& recording, const tracefile::RunSource& source,
                  const tracefile::Progress& progress) {
    AtomicFile file(path);
    constexpr double kBytesPerRun = 700;
    const double expected = kBytesPerRun * static_cast<double>(recording.trace.runs.size() + 1);
    tracefile::writeRun(recording, source.file, source.overlay, [&](std::string_view bytes) {
        file.write(bytes);
        progress(std::min(static_cast<double>(file.written()) / expected, 0.99));
    });
    file.commit();
}

} // namespace

TraceExchange::TraceExchange(Workbench& workbench)
    : QObject(&workbench.session()), workbench_(workbench), panel_(new TracePanel), reading_(workbench.window()),
      writing_(workbench.window()) {
    Session& session = workbench.session();
    workbench.place(Workbench::Slot::AboveRequest, panel_);
    addActions();
    reading_.cancelWhenAnotherOpens(session);
    connect(&session, &Session::recordingChanged, this, &TraceExchange::follow);
    connect(&session, &Session::scenarioChanged, this, &TraceExchange::follow);
    connect(&session, &Session::activityChanged, this, &TraceExchange::follow);
    connect(panel_, &TracePanel::scenarioWanted, this, [this](int name) { useDurations(name, false); });
    connect(panel_, &TracePanel::taskWanted, this, [this](int name) { useDurations(name, true); });
    connect(panel_, &TracePanel::showWanted, this, [&session](TimeRange range) {
        const Nanos margin = range.length() / 4 + kMicrosecond;
        session.focus().setVisible({std::max<Nanos>(range.from - margin, 0), range.to + margin});
    });
    follow();
}

void TraceExchange::addActions() {
    workbench_.menu(Workbench::Menu::Import)->addAction(tr("&Trace or Saved Run…"), this, [this] {
        const QString path = QFileDialog::getOpenFileName(workbench_.window(), tr("Import a Trace"), {},
                                                          tr("Traces (*.json *.gz *.trace);;All files (*)"));
        if (!path.isEmpty()) {
            open(path);
        }
    });
    save_ = workbench_.menu(Workbench::Menu::Export)->addAction(tr("Run as &Trace…"), this, [this] {
        QFileDialog dialog(workbench_.window(), tr("Save the Run"), {}, tr("Trace Event Format (*.json)"));
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix("json");
        dialog.selectFile(workbench_.session().name() + "-run.json");
        if (dialog.exec() == QDialog::Accepted) {
            saveRun(dialog.selectedFiles().front());
        }
    });
    save_->setObjectName("saveRun");
    save_->setStatusTip(tr("Saves the run with its scenario and report. Poolscope and Perfetto open the file."));
}

void TraceExchange::open(const QString& path) {
    reading_.start(
        tr("Reading %1…").arg(QFileInfo(path).fileName()), path,
        [path](const tracefile::Progress& progress) { return readOpenedTrace(path, progress); },
        [this](const std::shared_ptr<const OpenedTrace>& opened) {
            if (workbench_.mayReplaceDocument()) {
                present(opened);
            }
        });
}

void TraceExchange::present(const std::shared_ptr<const OpenedTrace>& opened) {
    const QString name = opened->file.source ? QFileInfo(opened->fileName).completeBaseName() : opened->fileName;
    workbench_.session().showRecording({opened, &opened->file.recording}, name, opened->document);
    opened_ = opened;
    panel_->showTrace(opened);
    follow();
}

void TraceExchange::follow() {
    if (opened_ && workbench_.session().recording().get() != &opened_->file.recording) {
        opened_.reset();
        panel_->showTrace(nullptr);
    }
    save_->setEnabled(sourceOfRun().has_value());
}

std::optional<tracefile::RunSource> TraceExchange::sourceOfRun() const {
    const Session& session = workbench_.session();
    if (opened_) {
        return opened_->file.source;
    }
    if (session.isLive() || !session.scenario() || session.recording()->scenario != session.scenario()) {
        return std::nullopt;
    }
    return tracefile::RunSource{*session.file(), {.variant = session.variant()}};
}

void TraceExchange::saveRun(const QString& path) {
    const std::optional<tracefile::RunSource> source = sourceOfRun();
    if (!source) {
        return;
    }
    writing_.start(
        tr("Saving %1…").arg(QFileInfo(path).fileName()), path,
        [path, source, recording = workbench_.session().recording()](const tracefile::Progress& progress) {
            writeRunFile(path, *recording, *source, progress);
            return QFileInfo(path).fileName();
        },
        [this](const QString& name) { workbench_.notify(tr("Saved the run as %1.").arg(name)); });
}

void TraceExchange::useDurations(int name, bool taskOnly) {
    reading_.start(
        tr("Gathering the durations…"), opened_->fileName,
        [name, opened = opened_](const tracefile::Progress&) {
            return tracefile::measuredTask(opened->file.recording.trace, name, opened->fileName.toStdString());
        },
        [this, taskOnly](const tracefile::MeasuredTask& measured) {
            if (taskOnly) {
                QGuiApplication::clipboard()->setText(qs(measured.task));
                workbench_.notify(tr("Copied the task. Paste it under \"tasks:\" in a scenario's source."));
            } else if (workbench_.mayReplaceDocument()) {
                workbench_.session().openText(measured.scenario, tr("measured"), true);
            }
        });
}

} // namespace poolscope::ui
