#include "ui/answers/compare_page.h"

#include "ui/answers/parts.h"
#include "ui/answers/tables_view.h"
#include "ui/charts/chart_view.h"
#include "ui/session/job.h"
#include "ui/session/session.h"
#include "ui/session/text_file.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QFileDialog>
#include <QMenu>
#include <QStackedWidget>
#include <QTimer>

namespace poolscope::ui {

ComparePage::ComparePage(Workbench& workbench)
    : workbench_(workbench), session_(workbench.session()), job_(new Job(this)), soon_(new QTimer(this)),
      ticker_(new QTimer(this)), runsMenu_(new QMenu(this)), baseline_(choiceBox(tr("Baseline"))),
      pin_(button(tr("Pin"))), stop_(button(tr("Stop"))), status_(new ElidedLabel({}, Tone::Muted, 12)),
      timelines_(new StackedTimelines), tables_(new TablesView), latencies_(new ChartView) {
    auto* scroller = new QScrollArea;
    scroller->setWidget(timelines_);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    auto* stack = new QStackedWidget;
    stack->addWidget(tables_);
    stack->addWidget(scroller);
    stack->addWidget(latencies_);
    QPushButton* runs = button(tr("Runs"));
    runs->setObjectName("compared runs");
    runs->setMenu(runsMenu_);
    pin_->setObjectName("pin");
    pin_->setToolTip(tr("Holds the headline numbers against this run"));
    status_->setObjectName("compare status");
    const auto picture = [this](const FigureStyle& style) {
        return comparisonFigure(timelines_->runs(), timelines_->range(), session_.title(), style);
    };
    export_ = exportButton(workbench, {"comparison", picture, [this] { return comparisonCsv(comparison_); },
                                       [this] { return comparisonTables(comparison_); }});

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(2);
    QBoxLayout* line = addControlLine(column);
    QButtonGroup* views = addPills(line, {tr("Figures"), tr("Timelines"), tr("Latencies")});
    line->addWidget(status_, 1);
    for (QWidget* control : std::initializer_list<QWidget*>{stop_, runs, plainLabel(tr("against"), Tone::Muted),
                                                            baseline_, pin_, export_}) {
        line->addWidget(control);
    }
    column->addWidget(stack, 1);

    soon_->setSingleShot(true);
    soon_->setInterval(100);
    ticker_->setInterval(300);
    connect(soon_, &QTimer::timeout, this, &ComparePage::compare);
    connect(ticker_, &QTimer::timeout, this, [this] {
        status_->setText(tr("Simulated %1 of %2…").arg(progress_->done.load()).arg(progress_->total.load()));
        stop_->show();
    });
    connect(job_, &Job::runningChanged, this, [this] {
        job_->isRunning() ? ticker_->start() : ticker_->stop();
        stop_->hide();
    });
    connect(job_, &Job::failed, this, [this](const InputError& error) { status_->setText(qs(error.what())); });
    connect(stop_, &QPushButton::clicked, job_, &Job::stop);
    connect(views, &QButtonGroup::idClicked, stack, &QStackedWidget::setCurrentIndex);
    connect(runsMenu_, &QMenu::aboutToShow, this, &ComparePage::fillRunsMenu);
    connect(baseline_, &QComboBox::currentIndexChanged, this, &ComparePage::schedule);
    connect(pin_, &QPushButton::clicked, this, &ComparePage::pinBaseline);
    connect(&session_, &Session::opened, this, &ComparePage::reset);
    connect(&session_, &Session::textChanged, this, &ComparePage::schedule);
    connect(&session_, &Session::recordingChanged, this, &ComparePage::noteRealRun);
    stop_->hide();

    reset();
    noteRealRun();
}

bool ComparePage::isUpToDate() const {
    return !isStale_ && !job_->isRunning();
}

void ComparePage::showEvent(QShowEvent* /*event*/) {
    if (isStale_) {
        compare();
    }
}

void ComparePage::hideEvent(QHideEvent* /*event*/) {
    isStale_ |= job_->isRunning();
    job_->cancel();
}

void ComparePage::reset() {
    job_->cancel();
    otherFiles_.clear();
    real_.reset();
    leftOut_.clear();
    setChoices(baseline_, {});
    showResults({});
    schedule();
}

void ComparePage::noteRealRun() {
    const std::shared_ptr<const Recording> recording = session_.recording();
    if (recording->report.real && !session_.isLive() && session_.file() && (!real_ || real_->recording != recording)) {
        const std::string& variant = recording->scenario->variant;
        const QString name = tr("%1 (real)").arg(variant.empty() ? session_.name() : qs(variant));
        real_ = RealRun{{name.toStdString(), *session_.file(), {variant}}, recording};
        schedule();
    }
}

std::vector<Trial> ComparePage::candidates() const {
    std::vector<Trial> trials;
    if (const ScenarioFile* file = session_.file()) {
        trials = trialsOfVariants(*file, session_.name().toStdString(), false, file->variants());
    }
    if (real_) {
        trials.push_back(real_->trial);
    }
    trials.append_range(otherFiles_);
    return trials;
}

void ComparePage::fillRunsMenu() {
    runsMenu_->clear();
    for (const Trial& trial : candidates()) {
        const QString name = qs(trial.name);
        QAction* action = runsMenu_->addAction(plainCaption(name), this, [this, name] {
            if (!leftOut_.remove(name)) {
                leftOut_.insert(name);
            }
            schedule();
        });
        action->setCheckable(true);
        action->setChecked(!leftOut_.contains(name));
    }
    runsMenu_->addSeparator();
    runsMenu_->addAction(tr("Add a &file…"), this, [this] {
        const QString path = QFileDialog::getOpenFileName(this, tr("Compare with"), QFileInfo(session_.path()).path(),
                                                          tr("Scenarios (*.yaml *.yml);;All files (*)"));
        if (!path.isEmpty()) {
            addFile(path);
        }
    });
    runsMenu_->addAction(tr("Add this variant on &real threads"), this, [this] { session_.runOnRealThreads(); })
        ->setEnabled(session_.scenario() && !session_.isLive());
}

void ComparePage::addFile(const QString& path) {
    try {
        const ScenarioFile file = ScenarioFile::parse(TextFile::read(path).text());
        for (const Trial& trial :
             trialsOfVariants(file, QFileInfo(path).fileName().toStdString(), true, file.variants())) {
            std::erase_if(otherFiles_, [&](const Trial& older) { return older.name == trial.name; });
            otherFiles_.push_back(trial);
        }
        schedule();
    } catch (const InputError& error) {
        const Place place = error.place();
        workbench_.notify(QString("%1: %2").arg(
            place.line > 0 ? path + QString(":%1:%2").arg(place.line).arg(place.column) : path, qs(error.what())));
    }
}

void ComparePage::schedule() {
    isStale_ = true;
    if (isVisible()) {
        soon_->start();
    }
}

void ComparePage::compare() {
    soon_->stop();
    isStale_ = false;
    std::vector<Trial> trials = candidates();
    std::erase_if(trials, [&](const Trial& trial) { return leftOut_.contains(qs(trial.name)); });
    QStringList names;
    std::ranges::for_each(trials, [&](const Trial& trial) { names << qs(trial.name); });
    setChoices(baseline_, names);
    if (trials.empty()) {
        job_->cancel();
        showResults({});
        return;
    }
    const auto chosen = trials.begin() + baseline_->currentIndex();
    std::rotate(trials.begin(), chosen, chosen + 1);
    progress_ = std::make_shared<Progress>();
    const auto work = [trials, real = real_, progress = progress_](RunControl& control) {
        Comparison comparison{trials, runTrials(trials, {.control = &control, .progress = progress.get()})};
        NamedRecordings known;
        for (std::size_t index = 0; real && index < trials.size(); ++index) {
            if (trials[index].name == real->trial.name) {
                comparison.results[index] = {real->recording->scenario, {real->recording->report}};
                known.push_back({qs(real->trial.name), real->recording});
            }
        }
        NamedRecordings runs = recordingsOf(comparison, known, &control);
        std::vector<Table> tables = comparisonTables(comparison);
        Chart latencies = latencyOverlay(runs);
        return Results{std::move(comparison), std::move(runs), std::move(tables), std::move(latencies)};
    };
    job_->start(work, [this](Results results) { showResults(std::move(results)); });
}

void ComparePage::showResults(Results results) {
    // Freeing the last one takes long if its scenarios are large.
    runAside([last = std::exchange(comparison_, std::move(results.comparison))] {});
    const bool isEmpty = comparison_.trials.empty();
    if (comparison_.trials.size() < 2) {
        results.tables.push_back(
            {.notes = {tr("To compare, add a variant with + in the top bar, or under Runs another file or a "
                          "run on real threads.")
                           .toStdString()}});
    }
    tables_->setTables(results.tables);
    status_->setText(comparison_.trials.size() > kMostStacked ? tr("The pictures show the first %1.").arg(kMostStacked)
                                                              : "");
    export_->setEnabled(!isEmpty);
    pin_->setEnabled(!isEmpty && comparison_.results.front().ran());
    latencies_->setCharts({results.latencies});
    timelines_->setRuns(std::move(results.runs));
}

void ComparePage::pinBaseline() {
    const TrialResult& result = comparison_.results.front();
    session_.pinBaseline({qs(comparison_.trials.front().name), result.scenario, result.reports.front()});
}

} // namespace poolscope::ui
