#include "ui/timeline/timeline_view.h"

#include "ui/timeline/timeline_input.h"

#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace poolscope::ui {
namespace {

constexpr Nanos kShortestView = 100;
/// In less, the lanes need all the room.
constexpr double kLeastHeightForOverview = 330;

/// A batch call belongs to no request. It stands for the selected one if it served that, and else for its first item's.
Id requestServedBy(const Trace& trace, Id batch, const Spotlight& current) {
    if (std::ranges::contains(current.batches, batch)) {
        return current.request;
    }
    const Run& call = trace.runs[batch];
    for (Id id = batch; id-- > 0;) {
        const Run& item = trace.runs[id];
        if (item.kind == RunKind::Item && item.thread == call.thread && item.started <= call.started) {
            return item.request;
        }
    }
    return kNoId;
}

Id runOfTarget(const Trace& trace, const Target& target) {
    if (const SliceRef slice = target.slice()) {
        return sliceOf(trace, slice).run;
    }
    return target.kind == Target::Kind::Run    ? target.id
           : target.kind == Target::Kind::Mark ? trace.marks[target.id].run
                                               : kNoId;
}

} // namespace

TimelineView::TimelineView(Focus& focus, QWidget* parent)
    : ScenePlot(parent), focus_(focus), recording_(std::make_shared<Recording>()), layout_(*recording_, currentTheme()),
      scrollBar_(new QScrollBar(Qt::Vertical, this)) {
    setObjectName("timeline");
    setAccessibleName(tr("Timeline"));
    setFocusPolicy(Qt::WheelFocus);
    setMinimumSize(300, 120);
    scrollBar_->setAccessibleName(tr("Lanes"));
    scrollBar_->setSingleStep(40);
    scrollBar_->setRange(0, 0);
    scrollBar_->setCursor(Qt::ArrowCursor);
    new TimelineInput(*this);

    connect(scrollBar_, &QScrollBar::valueChanged, this, [this] { invalidate(Stale::Shapes); });
    connect(&focus, &Focus::visibleChanged, this, [this] { invalidate(Stale::Shapes); });
    connect(&focus, &Focus::selectionChanged, this, &TimelineView::onSelectionChanged);
    connect(&focus, &Focus::playheadChanged, this,
            [this] { futureHidden_ ? invalidate(Stale::Lanes) : updateOverlay(); });
    connect(&Appearance::instance(), &Appearance::changed, this, [this] {
        layout_.setTheme(currentTheme());
        invalidate(Stale::Shapes);
    });
}

void TimelineView::setRecording(std::shared_ptr<const Recording> recording) {
    // While a run grows, its rows only ever get lower.
    grew_ = recording == recording_ && layout_.arrangement().area.height() == height() / magnification_;
    if (recording != recording_) {
        layout_ = TimelineLayout(*recording, currentTheme(), layout_.typesetter());
        layout_.setChoices(choices_);
        recording_ = std::move(recording);
        picked_ = {};
    }
    invalidate(Stale::RowHeight);
    emit pickChanged();
}

void TimelineView::reset() {
    changeChoices([](TimelineChoices& choices) { choices = {}; });
    measure({0, 0});
    scrollBar_->setValue(0);
}

void TimelineView::setMagnification(double factor) {
    magnification_ = factor;
    invalidate(Stale::RowHeight);
}

void TimelineView::setFutureHidden(bool hidden) {
    futureHidden_ = hidden;
    pick({});
    invalidate(Stale::RowHeight);
}

void TimelineView::changeChoices(const std::function<void(TimelineChoices&)>& change) {
    change(choices_);
    layout_.setChoices(choices_);
    invalidate(Stale::Lanes);
    emit choicesChanged();
}

void TimelineView::invalidate(Stale stale) {
    stale_ = std::max(stale_, stale);
    replotSoon();
}

void TimelineView::onSelectionChanged() {
    if (!picking_) {
        const bool hasRun = focus_.run() < recording_->trace.runs.size();
        picked_ = hasRun ? Target{Target::Kind::Run, focus_.run()} : Target{};
        emit pickChanged();
    }
    invalidate(Stale::Selection);
}

const TimelineLayout& TimelineView::timeline() {
    if (stale_ >= Stale::Lanes) {
        arrange();
    }
    return layout_;
}

void TimelineView::arrange() {
    const Stale stale = std::exchange(stale_, Stale::Shapes);
    const double heightBefore = layout_.plan().height;
    if (stale >= Stale::Selection) {
        layout_.select(focus_.request(), focus_.run(), focus_.pickedByUser());
    }
    const Nanos playhead = focus_.playhead();
    const double room = height() / magnification_;
    // Rows keep their height while the user works on them, so that nothing jumps from under the pointer.
    layout_.arrange(
        {.area = QRectF(QPointF(), QSizeF(size()) / magnification_),
         .overview = !futureHidden_ && room >= kLeastHeightForOverview,
         .legendLines = room < kLeastHeightForOverview ? 0
                        : room < 420 || futureHidden_  ? 1
                                                       : 2,
         .rowHeight = stale == Stale::RowHeight || futureHidden_ ? 0 : layout_.plan().rowHeight,
         .mostRowHeight = std::exchange(grew_, false) && layout_.plan().rowHeight > 0 ? layout_.plan().rowHeight : 30,
         .limits = {.futures = static_cast<std::size_t>(std::clamp(room / 60, 5.0, 16.0)),
                    .revealed = !futureHidden_       ? kNever
                                : playhead == kNever ? -1
                                                     : playhead}});
    const Frame& frame = layout_.frame();
    const double top = frame.lanesTop + layout_.plan().fixedHeight;
    // Another request may have more or fewer lanes. If the view is scrolled, the lanes below stay where they were.
    const double growth =
        stale == Stale::Selection && scrollBar_->value() > 0 ? layout_.plan().height - heightBefore : 0;
    const int position = scrollBar_->value() + qRound(growth);
    const QSignalBlocker quiet(scrollBar_);
    scrollBar_->setRange(0, qCeil(layout_.scrollRange()));
    scrollBar_->setPageStep(qRound(frame.lanesBottom - top));
    scrollBar_->setValue(position);
    scrollBar_->setGeometry(width() - 13, qRound(top * magnification_), 12,
                            qRound((frame.lanesBottom - top) * magnification_));
    scrollBar_->setVisible(scrollBar_->maximum() > 0);
}

const Scene& TimelineView::scene() {
    timeline();
    if (std::exchange(stale_, Stale::Nothing) != Stale::Nothing) {
        layout_.limitMemory();
        scene_.clear();
        scene_.size = QSizeF(size()) / magnification_;
        const SliceRef slice = picked_.kind == Target::Kind::Slice ? picked_.slice() : SliceRef{};
        layout_.layOut({focus_.visible(), scrollPosition(), measured_, slice}, scene_);
    }
    return scene_;
}

void TimelineView::paintOverlay(QPainter& painter) {
    const Theme& theme = currentTheme();
    const Frame& frame = layout_.frame();
    const TimeRange visible = focus_.visible();
    if (const Nanos playhead = focus_.playhead(); playhead >= visible.from && playhead <= visible.to) {
        const double x = std::round(layout_.axis(visible).xOf(playhead));
        const double top = frame.lanesTop;
        painter.fillRect(QRectF(x - 0.75, top - 2, 1.5, frame.lanesBottom - top + 2), theme.accent);
        QPainterPath handle;
        handle.addPolygon(QList<QPointF>{{x - 5, top - 6}, {x + 5, top - 6}, {x, top + 1}});
        painter.fillPath(handle, theme.accent);
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(theme.accent);
        painter.drawRect(QRectF({}, scene_.size).adjusted(0.5, 0.5, -0.5, -0.5));
    }
}

void TimelineView::resizeEvent(QResizeEvent* event) {
    stale_ = Stale::RowHeight;
    ScenePlot::resizeEvent(event);
}

void TimelineView::showRange(TimeRange range) {
    // The present view stays allowed, since a live run's may lie ahead of what there is.
    const Nanos reach = std::max(withMargins(wholeRun(*recording_)).to, focus_.visible().to);
    const Nanos length = std::clamp(range.length(), kShortestView, std::max(reach, kShortestView));
    const Nanos from = std::max<Nanos>(0, std::min(range.from, reach - length));
    focus_.setVisible({from, from + length});
}

void TimelineView::zoom(double factor, double x) {
    const TimeAxis now = axis();
    const double share = std::clamp((x - now.left) / (now.right - now.left), 0.0, 1.0);
    const Nanos anchor = now.timeAt(now.left + share * (now.right - now.left));
    const double length =
        std::clamp<double>(static_cast<double>(now.range.length()) * factor, kShortestView, 2 * kLongestTime);
    const Nanos from = anchor - std::llround(length * share);
    showRange({from, from + std::llround(length)});
}

void TimelineView::panBy(double units) {
    const TimeAxis now = axis();
    const Nanos shift = std::llround(units * now.nanosPerUnit());
    showRange({now.range.from + shift, now.range.to + shift});
}

void TimelineView::showWholeRun() {
    showRange(withMargins(wholeRun(*recording_)));
}

void TimelineView::fitSelection() {
    const Trace& trace = recording_->trace;
    if (measured_.length() > 0) {
        showRange(withMargins(measured_));
    } else if (focus_.request() < trace.requests.size()) {
        showRange(withMargins(rangeOfRequest(*recording_, focus_.request())));
    } else if (const SliceRef slice = picked_.slice()) {
        showRange(withMargins({sliceOf(trace, slice).start, trace.endOf(sliceOf(trace, slice))}));
    } else {
        showWholeRun();
    }
}

void TimelineView::bringIntoView(TimeRange range) {
    const TimeRange visible = focus_.visible();
    const bool tooSmall = range.length() > 0 && static_cast<double>(range.length()) < 4 * axis().nanosPerUnit();
    const Nanos length = tooSmall ? range.length() * 30 : visible.length();
    const bool inSight = range.from >= visible.from && (range.length() > length ? range.from : range.to) <= visible.to;
    if (tooSmall || !inSight) {
        const Nanos from = range.from - std::max(length / 10, (length - range.length()) / 2);
        showRange({from, from + length});
    }
}

void TimelineView::scrollToThread(Id thread, int depth) {
    const auto isIt = [&](const Lane& lane) { return lane.kind == Lane::Kind::Thread && lane.id == thread; };
    if (std::ranges::none_of(timeline().plan().lanes, isIt)) {
        changeChoices([&](TimelineChoices& choices) { revealThread(*recording_, thread, choices); });
    }
    const LanePlan& plan = timeline().plan();
    const auto lane = std::ranges::find_if(plan.lanes, isIt);
    if (lane == plan.lanes.end() || lane->top < plan.fixedHeight) {
        return;
    }
    const double top = lane->top + depth * plan.rowHeight;
    const double room = layout_.frame().lanesBottom - layout_.frame().lanesTop;
    scrollTo(std::min(std::max(scrollPosition(), top + 1.5 * plan.rowHeight - room), top - plan.fixedHeight));
}

double TimelineView::scrollPosition() const {
    return scrollBar_->value();
}

void TimelineView::scrollTo(double position) {
    timeline();
    scrollBar_->setValue(qRound(position));
}

void TimelineView::pick(const Target& target) {
    const Trace& trace = recording_->trace;
    picked_ = target;
    Id run = runOfTarget(trace, target);
    Id request = target.slice() ? requestOf(trace, sliceOf(trace, target.slice())) : kNoId;
    if (run < trace.runs.size()) {
        request = trace.runs[run].request;
        for (Id root = run; request == kNoId && root != kNoId; root = trace.runs[root].parent) {
            request =
                trace.runs[root].kind == RunKind::Batch ? requestServedBy(trace, root, timeline().spotlight()) : kNoId;
        }
        run = trace.runs[run].request == kNoId ? kNoId : run;
    }
    const QScopedValueRollback ours(picking_, true);
    if (request != kNoId) {
        focus_.select(request, run);
    } else if (target.kind == Target::Kind::None) {
        focus_.select(focus_.request(), kNoId, focus_.pickedByUser());
    }
    invalidate(Stale::Selection);
    emit pickChanged();
}

void TimelineView::pickAndShow(SliceRef slice) {
    if (!slice) {
        return;
    }
    const Trace& trace = recording_->trace;
    pick({Target::Kind::Slice, slice.thread, slice.depth, slice.index});
    bringIntoView({sliceOf(trace, slice).start, trace.endOf(sliceOf(trace, slice))});
    const Id request = focus_.request();
    const bool shownAbove = request < trace.requests.size() && trace.requests[request].thread == slice.thread;
    if (!shownAbove) {
        scrollToThread(slice.thread, slice.depth);
    }
}

void TimelineView::showRequest(Id request) {
    if (request >= recording_->trace.requests.size()) {
        return;
    }
    focus_.select(request);
    invalidate(Stale::Selection);
    showRange(withMargins(rangeOfRequest(*recording_, request)));
    if (timeline().plan().fixedLanes == 0) {
        scrollTo(0);
    }
}

void TimelineView::measure(TimeRange range) {
    if (std::exchange(measured_, range) != range) {
        invalidate(Stale::Shapes);
        emit measuredChanged();
    }
}

} // namespace poolscope::ui
