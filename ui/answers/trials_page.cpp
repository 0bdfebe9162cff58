#include "ui/answers/trials_page.h"

#include "ui/answers/parts.h"
#include "ui/answers/tables_view.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/sweep_charts.h"
#include "ui/session/job.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QStackedWidget>
#include <QTimer>

#include <set>

namespace poolscope::ui {

TrialsPage::TrialsPage(Workbench& workbench, const QString& name, const QString& verb, QString hint)
    : session_(workbench.session()), verb_(verb), hint_(std::move(hint)), job_(new Job(this)),
      ticker_(new QTimer(this)), start_(button(verb, ButtonLook::Primary)), metric_(choiceBox(tr("Figure"))),
      load_(choiceBox(tr("Load entry"))), view_(choiceBox(tr("View"))), status_(paragraph({}, Tone::Muted, 12)),
      body_(new QHBoxLayout), stack_(new QStackedWidget), empty_(paragraph(hint_, Tone::Muted)), chart_(new ChartView),
      tables_(new TablesView) {
    start_->setObjectName("run " + name);
    status_->setObjectName(name + " status");
    empty_->setAlignment(Qt::AlignCenter);
    empty_->setContentsMargins(60, 0, 60, 30);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    controls_ = addControlLine(column);
    controls_->addWidget(start_);
    controls_->addStretch(1);
    column->addLayout(body_, 1);
    auto* results = new QVBoxLayout;
    body_->addLayout(results, 1);
    addViewControls(workbench, name, addControlLine(results));
    results->addWidget(stack_, 1);
    stack_->addWidget(empty_);
    stack_->addWidget(chart_);
    stack_->addWidget(tables_);

    ticker_->setInterval(200);
    connect(ticker_, &QTimer::timeout, this, &TrialsPage::showProgress);
    connect(start_, &QPushButton::clicked, this, [this] { isRunning() ? job_->stop() : attempt(); });
    connect(job_, &Job::runningChanged, this, &TrialsPage::showActivity);
    connect(job_, &Job::failed, this, [this](const InputError& error) {
        say(qs(error.what()), true);
        showResults();
    });
    connect(chart_, &ChartView::picked, this, &TrialsPage::openTrial);
    connect(tables_, &TablesView::rowChosen, this, [this](int row) {
        // A trial has a row for each of its load entries.
        int trial = 0;
        for (const TrialResult& result : sweep().results) {
            row -= result.ran() ? static_cast<int>(result.scenario->loads.size()) : 1;
            trial += row >= 0 ? 1 : 0;
        }
        openTrial(trial);
    });
    connect(&session_, &Session::opened, this, &TrialsPage::reset);
    connect(&session_, &Session::scenarioChanged, this, &TrialsPage::followScenario);
}

void TrialsPage::addViewControls(Workbench& workbench, const QString& name, QBoxLayout* line) {
    std::ranges::for_each(kMetrics, [&](Metric metric) { metric_->addItem(titleOf(metric)); });
    metric_->setCurrentIndex(static_cast<int>(Metric::P95));
    const auto picture = [this](const FigureStyle& style) { return chartFigure(charts(), session_.title(), style); };
    export_ =
        exportButton(workbench, {name, picture, [this] { return sweepCsv(sweep()); }, [this] { return tables(); }});
    line->addWidget(status_, 1);
    for (QComboBox* box : {metric_, load_, view_}) {
        line->addWidget(box);
        box->hide();
        connect(box, &QComboBox::currentIndexChanged, this, &TrialsPage::showResults);
    }
    line->addWidget(export_);
    export_->hide();
}

bool TrialsPage::isRunning() const {
    return job_->isRunning();
}

bool TrialsPage::isCurrent() const {
    return triedText_ == session_.text();
}

void TrialsPage::showEvent(QShowEvent* /*event*/) {
    followScenario();
}

void TrialsPage::reset() {
    isOpening_ = false;
    job_->cancel();
    forget();
    opened_.clear();
    triedText_.clear();
    say({});
    showResults();
}

void TrialsPage::followScenario() {
    if (!isVisible() || isOpening_) {
        return;
    }
    offerSettings(triedText_.empty());
    showActivity();
    if (triedText_.empty()) {
        triedText_ = session_.scenario() ? session_.text() : "";
    } else if (!isCurrent() && !sweep().trials.empty() && !isRunning()) {
        say(tr("The scenario has changed since."), true);
    }
}

void TrialsPage::say(const QString& text, bool isProblem) {
    status_->setText(text);
    setTone(status_, isProblem ? Tone::Alarm : Tone::Muted);
}

void TrialsPage::showActivity() {
    start_->setText(isRunning() ? tr("Stop") : verb_);
    start_->setEnabled(session_.scenario() || isRunning());
    isRunning() ? ticker_->start() : ticker_->stop();
}

void TrialsPage::showProgress() {
    const std::int64_t done = progress_->done;
    say(tr("Simulated %1 of %2…").arg(done).arg(progress_->total.load()));
    if (std::exchange(drawn_, done) != done && stack_->currentWidget() == chart_) {
        showResults();
    }
}

void TrialsPage::attempt() {
    try {
        if (session_.scenario()) {
            start();
            showResults();
        }
    } catch (const InputError& error) {
        say(qs(error.what()), true);
    }
}

std::shared_ptr<Progress> TrialsPage::begin() {
    triedText_ = session_.text();
    say(tr("Simulating…"));
    return progress_ = std::make_shared<Progress>();
}

std::vector<Chart> TrialsPage::charts() const {
    if (sweep().trials.empty()) {
        return {};
    }
    const auto metric = static_cast<Metric>(metric_->currentIndex());
    const std::string load = load_->currentText().toStdString();
    return {view_->currentText() == tr("Heat map") ? sweepHeatMap(sweep(), metric, load) : chart(metric, load)};
}

void TrialsPage::showFigure(Metric metric, const std::string& load) {
    metric_->setCurrentIndex(static_cast<int>(metric));
    showResults();
    load_->setCurrentText(qs(load));
}

void TrialsPage::showResults() {
    const bool isEmpty = sweep().trials.empty();
    QStringList loads;
    std::set<std::string_view> known;
    for (const TrialResult& result : sweep().results) {
        for (std::size_t load = 0; result.ran() && load < result.scenario->loads.size(); ++load) {
            if (const std::string& name = result.scenario->loads[load].name; known.insert(name).second) {
                loads << qs(name);
            }
        }
    }
    QStringList views{tr("Curves"), tr("Table")};
    if (sweep().axes.size() == 2) {
        views.insert(1, tr("Heat map"));
    }
    for (const auto& [box, choices] : {std::pair{load_, loads}, std::pair{view_, views}}) {
        if (box->count() != choices.size() || box->itemText(0) != choices.value(0)) {
            setChoices(box, choices);
        }
    }
    const bool asChart = !isEmpty && view_->currentText() != tr("Table");
    load_->setVisible(loads.size() > 1 && asChart);
    metric_->setVisible(asChart);
    view_->setVisible(!isEmpty);
    export_->setVisible(!isEmpty);
    empty_->setText(isRunning() ? QString() : hint_);
    stack_->setCurrentWidget(isEmpty   ? static_cast<QWidget*>(empty_)
                             : asChart ? static_cast<QWidget*>(chart_)
                                       : tables_);
    if (asChart) {
        chart_->setCharts(charts());
    } else if (!isEmpty) {
        tables_->setTables(tables());
    }
}

void TrialsPage::openTrial(int trial) {
    if (trial >= std::ssize(sweep().trials)) {
        return;
    }
    if (const std::string& error = sweep().results[trial].error; !error.empty()) {
        say(qs(error), true);
    } else {
        open(sweep().trials[trial]);
    }
}

void TrialsPage::open(const Trial& trial, const std::function<void()>& then) {
    isOpening_ = true;
    showAsVariant(session_, trial.file, trial.overlay, trial.name, opened_, this,
                  [this, then, wasCurrent = isCurrent()](const std::optional<std::string>& name) {
                      isOpening_ = false;
                      opened_ = name.value_or(opened_);
                      triedText_ = name && wasCurrent ? session_.text() : triedText_;
                      if (then && name == session_.variant()) {
                          then();
                      }
                  });
}

} // namespace poolscope::ui
