#include "ui/answers/charts_page.h"

#include "engine/answers/trial_output.h"
#include "ui/answers/parts.h"
#include "ui/answers/tables_view.h"
#include "ui/charts/chart_view.h"
#include "ui/charts/run_charts.h"
#include "ui/session/job.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/layout/timeline_layout.h"
#include "ui/timeline/layout/words.h"
#include "ui/timeline/picture.h"
#include "ui/timeline/timeline_view.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QButtonGroup>
#include <QComboBox>
#include <QShowEvent>
#include <QStackedWidget>
#include <QTimer>

namespace poolscope::ui {

ChartsPage::ChartsPage(Workbench& workbench)
    : session_(workbench.session()), job_(new Job(this)), soon_(new QTimer(this)), load_(choiceBox(tr("Load entry"))),
      note_(new ElidedLabel({}, Tone::Muted, 12)), stack_(new QStackedWidget), charts_(new ChartView),
      tables_(new TablesView) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    QBoxLayout* line = addControlLine(column);
    views_ = addPills(line, {tr("Requests"), tr("Pools"), tr("Histogram"), tr("Load test")});
    line->addWidget(load_);
    line->addWidget(note_, 1);
    const auto picture = [this](const FigureStyle& style) {
        const Recording& recording = *session_.recording();
        return chartFigure(charts_->charts(), QString("%1 (%2)").arg(pictureTitle(recording), clockText(recording)),
                           style);
    };
    export_ = exportButton(workbench,
                           {"charts", picture, [this] { return table(); }, [this] { return std::vector{table()}; }});
    line->addWidget(export_);
    stack_->addWidget(charts_);
    stack_->addWidget(tables_);
    column->addWidget(stack_, 1);

    soon_->setSingleShot(true);
    connect(soon_, &QTimer::timeout, this, &ChartsPage::refresh);
    connect(views_, &QButtonGroup::idClicked, this, &ChartsPage::schedule);
    connect(load_, &QComboBox::currentIndexChanged, this, &ChartsPage::schedule);
    connect(&session_, &Session::recordingChanged, this, &ChartsPage::schedule);
    connect(&session_, &Session::resultsHiddenChanged, this, &ChartsPage::schedule);
    connect(&session_.focus(), &Focus::visibleChanged, this, &ChartsPage::schedule);
    connect(charts_, &ChartView::rangeWanted, &session_.focus(), &Focus::setVisible);
}

/// The timeline opens on one request, where a chart over time has nothing to show.
void ChartsPage::showEvent(QShowEvent* event) {
    const TimeRange whole = withMargins(wholeRun(*session_.recording()));
    const TimeRange visible = session_.focus().visible();
    if (!event->spontaneous() && !session_.isLive() && !session_.focus().pickedByUser() &&
        visible.length() < whole.length() / 4) {
        session_.focus().setVisible(whole);
        widened_ = {visible, session_.focus().visible()};
    }
    schedule();
}

void ChartsPage::hideEvent(QHideEvent* event) {
    if (!event->spontaneous() && window()->isVisible() && session_.focus().visible() == widened_.second) {
        session_.focus().setVisible(std::exchange(widened_, {}).first);
    }
}

void ChartsPage::schedule() {
    if (isVisible() && !soon_->isActive()) {
        soon_->start(session_.isLive() ? 200 : 0);
    }
}

Table ChartsPage::table() const {
    const Recording& recording = *session_.recording();
    return recording.scenario ? loadTestTable(*recording.scenario, recording.report) : Table{};
}

void ChartsPage::refresh() {
    const std::shared_ptr<const Recording> recording = session_.recording();
    const bool hasRun = recording->scenario && !session_.resultsHidden();
    const int view = views_->checkedId();
    export_->setEnabled(hasRun);
    stack_->setCurrentWidget(hasRun && view != LoadTest ? static_cast<QWidget*>(charts_) : tables_);
    if (!hasRun) {
        job_->cancel();
        load_->hide();
        note_->clear();
        tables_->setTables({{.notes = {tr("Charts show the run of a scenario.").toStdString()}}});
        return;
    }
    QStringList loads{tr("All requests")};
    std::ranges::for_each(recording->scenario->loads, [&](const Load& load) { loads << qs(load.name); });
    if (loads.size() != load_->count() || load_->itemText(load_->count() - 1) != loads.back()) {
        setChoices(load_, loads);
    }
    load_->setVisible(loads.size() > 2 && (view == Requests || view == Histogram));
    note_->setText(view == LoadTest       ? QString()
                   : recording->trace.cut ? tr("The trace ends at %1.").arg(durationText(recording->trace.end))
                   : view == Histogram    ? tr("The whole run.")
                                          : QString());
    if (view == LoadTest) {
        tables_->setTables({table()});
    }
    if (auto* timeline = window()->findChild<TimelineView*>()) {
        const TimeAxis axis = timeline->axis();
        charts_->setTimeMargins(qRound(axis.left), timeline->width() - qRound(axis.right));
    }
    auto make = [recording, view, load = load_->currentIndex() - 1, range = session_.focus().visible()] {
        return view == Requests ? requestCharts(*recording, load, range)
               : view == Pools  ? capacityCharts(*recording, range)
                                : std::vector{latencyHistogram(*recording, load)};
    };
    // A live recording grows on this thread, so no other may read it.
    if (session_.isLive()) {
        job_->cancel();
        charts_->setCharts(make());
    } else {
        job_->start([make](RunControl& /*control*/) { return make(); },
                    [this](std::vector<Chart> charts) { charts_->setCharts(std::move(charts)); });
    }
}

} // namespace poolscope::ui
