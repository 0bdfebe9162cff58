#include "ui/panels/futures_model.h"

#include "engine/base/wording.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QIcon>
#include <QPainter>
#include <QPixmapCache>

namespace poolscope::ui {
namespace {

QIcon swatchOf(const QColor& colour) {
    QPixmap swatch;
    if (!QPixmapCache::find("swatch" + colour.name(), &swatch)) {
        swatch = QPixmap(40, 40);
        swatch.fill(Qt::transparent);
        QPainter painter(&swatch);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawRoundedRect(swatch.rect(), 10, 10);
        painter.end();
        QPixmapCache::insert("swatch" + colour.name(), swatch);
    }
    return swatch;
}

bool wentWrong(const Run& run) {
    return run.outcome != Outcome::Done && run.outcome != Outcome::Unfinished;
}

} // namespace

void FuturesModel::showRequest(std::shared_ptr<const Recording> recording, Id request) {
    const Trace& trace = recording->trace;
    std::vector<RunDetail> rows = requestRuns(trace, request);
    // The request's own run says nothing new, unless it queued for a thread or is all there is.
    if (rows.size() > 1 && trace.runs[rows.front().run].submitted == kNever) {
        rows.erase(rows.begin());
    }
    const bool resized = rows.size() != rows_.size();
    if (resized) {
        beginResetModel();
    }
    rows_ = std::move(rows);
    latency_ = rows_.empty() ? 0 : latencyOf(trace, request);
    unit_ = latency_ >= 10 * kSecond ? kSecond : latency_ > 0 && latency_ < kMillisecond ? kMicrosecond : kMillisecond;
    recording_ = std::move(recording);
    if (resized) {
        endResetModel();
    } else if (!rows_.empty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, Share));
        emit headerDataChanged(Qt::Horizontal, Name, Name);
    }
}

int FuturesModel::rowOf(Id run) const {
    const auto row = std::ranges::find(rows_, run, &RunDetail::run);
    return row == rows_.end() ? -1 : static_cast<int>(row - rows_.begin());
}

int FuturesModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(rows_.size());
}

int FuturesModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : ColumnCount;
}

QString FuturesModel::nameOfRun(const Run& run) const {
    const Scenario* scenario = recording_->scenario.get();
    if (scenario && run.kind == RunKind::Graph && run.pool >= 0) {
        return qs(scenario->graphs[run.pool].name);
    }
    if (scenario && run.future >= 0) {
        return qs(scenario->futures[run.future].name);
    }
    return run.task >= 0 ? qs(recording_->trace.names[run.task]) : QString();
}

QString FuturesModel::inUnit(Nanos time) const {
    const double value = static_cast<double>(time) / static_cast<double>(unit_);
    // A column is too narrow for three figures of a very small number.
    return value > 0 && value < 0.995 ? (value < 0.005 ? "<0.01" : QString::number(value, 'f', 2))
                                      : qs(formatNumber(value));
}

QString FuturesModel::cell(const RunDetail& row, int column) const {
    const Run& run = recording_->trace.runs[row.run];
    const bool awaited = recording_->trace.waitedFor[row.run] || row.waited > 0;
    // A called task holds up its caller for as long as it runs.
    const bool inTurn =
        !awaited && (run.kind == RunKind::Called || run.kind == RunKind::Request || run.kind == RunKind::Node);
    const Nanos held = run.placement == Placement::CallerRan || inTurn ? row.ran : row.waited;
    const QString none = "–";
    const bool stuck = recording_->report.outcome == RunOutcome::Stuck && !recording_->trace.cut;
    if (stuck && run.outcome == Outcome::Unfinished && column != Name) {
        const bool endless = column == Waited ? awaited
                                              : column == (run.started == kNever ? Queued : Ran) &&
                                                    (run.started != kNever || run.submitted != kNever);
        if (endless || column == Share) {
            return endless ? "∞" : none;
        }
    }
    switch (column) {
    case Name: return nameOfRun(run);
    case Queued: return run.submitted == kNever ? none : inUnit(row.queued);
    case Ran: return run.started == kNever ? none : inUnit(row.ran);
    case Waited: return awaited ? inUnit(row.waited) : none;
    default:
        return latency_ > 0 && (awaited || inTurn)
                   ? qs(formatPercent(std::min(1.0, static_cast<double>(held) / static_cast<double>(latency_))))
                   : none;
    }
}

QVariant FuturesModel::data(const QModelIndex& index, int role) const {
    const RunDetail& row = rows_[index.row()];
    const Run& run = recording_->trace.runs[row.run];
    const bool isName = index.column() == Name;
    switch (role) {
    case Qt::DisplayRole: return cell(row, index.column());
    case Qt::TextAlignmentRole: return static_cast<int>((isName ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    case Qt::DecorationRole:
        return isName ? swatchOf(currentTheme().task(run.kind == RunKind::Graph ? kNone : run.task)) : QVariant();
    case Qt::ForegroundRole: return wentWrong(run) ? currentTheme().alarm : QVariant();
    case Qt::FontRole: {
        QFont font = Theme::font(12);
        font.setItalic(wentWrong(run));
        return font;
    }
    case Qt::ToolTipRole:
        return plainTip(tr("%1: %2\nqueued %3, ran %4, waited for %5")
                            .arg(nameOfRun(run), nameOf(run.outcome), qs(formatDuration(row.queued)),
                                 qs(formatDuration(row.ran)), qs(formatDuration(row.waited))));
    default: return {};
    }
}

QVariant FuturesModel::headerData(int column, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal) {
        return {};
    }
    const QString unit = unit_ == kSecond ? tr("in s") : unit_ == kMillisecond ? tr("in ms") : tr("in µs");
    switch (role) {
    case Qt::TextAlignmentRole:
        return static_cast<int>((column == Name ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    case Qt::DisplayRole: return QStringList{unit, tr("queued"), tr("ran"), tr("waited"), tr("share")}[column];
    case Qt::ToolTipRole:
        return QStringList{
            tr("Each future, called task and node of the request"), tr("From its submit to its start"),
            tr("From its start to its end"), tr("How long a get was blocked on it"),
            tr("Of the request's latency: the wait for a future, or the run of a called task or node")}[column];
    default: return {};
    }
}

} // namespace poolscope::ui
