#include "ui/panels/request_panel.h"

#include "engine/base/wording.h"
#include "ui/panels/breakdown_bar.h"
#include "ui/panels/futures_model.h"
#include "ui/session/session.h"
#include "ui/theme/lines.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>
#include <QStyledItemDelegate>
#include <QTableView>

namespace poolscope::ui {
namespace {

constexpr int kFutureRowHeight = 22;
constexpr int kMostFutureRows = 10;

QString stateOf(const Request& request, const Recording& recording, bool live) {
    if (request.outcome == Outcome::Unfinished) {
        const bool stuck = recording.report.outcome == RunOutcome::Stuck && !recording.trace.cut;
        return live    ? RequestPanel::tr("so far")
               : stuck ? RequestPanel::tr("and it never ends")
                       : RequestPanel::tr("unfinished");
    }
    if (request.outcome != Outcome::Done) {
        return RequestPanel::tr("failed");
    }
    if (request.degraded) {
        return RequestPanel::tr("degraded");
    }
    if (live || request.load < 0 || request.load >= std::ssize(recording.report.loads)) {
        return {};
    }
    const Summary& all = recording.report.loads[request.load].latency;
    const Nanos latency = request.ended - request.started;
    if (all.count > 2 && latency == all.p50) {
        return RequestPanel::tr("the median");
    }
    return all.count > 1 && latency == all.max ? RequestPanel::tr("the slowest") : QString();
}

/// Qt's own sets each cell's text three times over, and this table is drawn at every move of a slider.
class FutureCellDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem cell = option;
        initStyleOption(&cell, index);
        const QString text = std::exchange(cell.text, {}).simplified();
        const QStyle* style = cell.widget->style();
        style->drawControl(QStyle::CE_ItemViewItem, &cell, painter, cell.widget);
        const int margin = style->pixelMetric(QStyle::PM_FocusFrameHMargin) + 1;
        const QRect box =
            style->subElementRect(QStyle::SE_ItemViewItemText, &cell, cell.widget).adjusted(margin, 0, -margin, 0);
        const bool selected = cell.state.testFlag(QStyle::State_Selected);
        painter->setFont(cell.font);
        painter->setPen(cell.palette.color(selected ? QPalette::HighlightedText : QPalette::Text));
        writeLine(*painter, box, text, cell.displayAlignment);
    }
};

} // namespace

RequestPanel::RequestPanel(Session& session)
    : session_(session), heading_(sectionHeading({})), latency_(plainLabel({}, Tone::Normal, 22, QFont::DemiBold)),
      state_(new ElidedLabel({}, Tone::Muted, 12)), nothing_(paragraph({}, Tone::Muted, 12)), body_(new QWidget),
      breakdown_(new BreakdownBar), model_(new FuturesModel(this)), table_(new QTableView) {
    heading_->setObjectName("request heading");
    latency_->setObjectName("request latency");
    state_->setContentsMargins(0, 6, 0, 0);
    setUpTable();
    auto* figure = new QHBoxLayout;
    figure->setSpacing(8);
    figure->addWidget(latency_);
    figure->addWidget(state_, 1);
    auto* details = new QVBoxLayout(body_);
    details->setContentsMargins(0, 0, 0, 0);
    details->setSpacing(5);
    details->addLayout(figure);
    details->addWidget(breakdown_);
    details->addWidget(table_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(3);
    column->addWidget(heading_);
    column->addWidget(nothing_);
    column->addWidget(body_);

    connect(&session, &Session::recordingChanged, this, &RequestPanel::refresh);
    connect(&session, &Session::resultsHiddenChanged, this, &RequestPanel::refresh);
    connect(&session.focus(), &Focus::selectionChanged, this, &RequestPanel::refresh);
    hide();
}

void RequestPanel::setUpTable() {
    table_->setObjectName("futures");
    table_->setAccessibleName(tr("The request's futures"));
    table_->setModel(model_);
    table_->setItemDelegate(new FutureCellDelegate(table_));
    table_->setFont(Theme::font(12));
    table_->setFrameShape(QFrame::NoFrame);
    table_->setShowGrid(false);
    table_->setWordWrap(false);
    table_->setIconSize({10, 10});
    table_->setTabKeyNavigation(false);
    table_->setSelectionBehavior(QAbstractItemView::SelectRows);
    table_->setSelectionMode(QAbstractItemView::SingleSelection);
    table_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    table_->viewport()->setAutoFillBackground(false);
    table_->verticalHeader()->hide();
    table_->verticalHeader()->setMinimumSectionSize(kFutureRowHeight);
    table_->verticalHeader()->setDefaultSectionSize(kFutureRowHeight);
    QHeaderView* header = table_->horizontalHeader();
    header->setFont(Theme::font(11));
    header->setFixedHeight(kFutureRowHeight);
    header->setHighlightSections(false);
    header->setSectionsClickable(false);
    header->setBackgroundRole(QPalette::Window);
    header->setSectionResizeMode(QHeaderView::Fixed);
    header->setDefaultSectionSize(40);
    header->resizeSection(FuturesModel::Queued, 48);
    header->resizeSection(FuturesModel::Waited, 45);
    header->setSectionResizeMode(FuturesModel::Name, QHeaderView::Stretch);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& rows) {
        if (!refreshing_ && !rows.isEmpty()) {
            session_.focus().select(session_.focus().request(), model_->runAt(rows.first().top()));
        }
    });
}

void RequestPanel::refresh() {
    const QScopedValueRollback guard(refreshing_, true);
    const std::shared_ptr<const Recording> recording = session_.recording();
    const Trace& trace = recording->trace;
    const Id id = session_.focus().request();
    const bool exists = id < trace.requests.size();
    model_->showRequest(recording, id);
    // A trace from another program has no requests to speak of.
    setVisible(recording->scenario != nullptr);
    heading_->setText(exists ? tr("REQUEST %1").arg(qs(formatCount(id + 1))) : tr("REQUEST"));
    body_->setVisible(exists && !session_.resultsHidden());
    nothing_->setVisible(body_->isHidden());
    nothing_->setText(session_.resultsHidden() ? tr("The results are hidden.")
                      : trace.requests.empty() ? tr("No request has started.")
                                               : tr("Click a bar of a request to see where its time went."));
    if (!exists) {
        return;
    }
    const Request& request = trace.requests[id];
    const bool fine =
        request.outcome == Outcome::Done ? !request.degraded : session_.isLive() && request.ended == kNever;
    latency_->setText(qs(formatDuration(latencyOf(trace, id))));
    state_->setText(stateOf(request, *recording, session_.isLive()));
    setTone(state_, fine ? Tone::Muted : Tone::Alarm);
    breakdown_->setBreakdown(request.breakdown);
    breakdown_->setVisible(request.breakdown.total() > 0);
    table_->setFixedHeight(kFutureRowHeight * (1 + std::min(model_->rowCount(), kMostFutureRows)));
    if (const int row = model_->rowOf(session_.focus().run()); row >= 0) {
        table_->selectRow(row);
    } else {
        table_->clearSelection();
    }
}

} // namespace poolscope::ui
