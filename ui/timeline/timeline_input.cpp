#include "ui/timeline/timeline_input.h"

#include "engine/trace/find_slice.h"
#include "ui/theme/text.h"
#include "ui/timeline/lane_menu.h"
#include "ui/timeline/layout/describe.h"
#include "ui/timeline/layout/words.h"
#include "ui/timeline/timeline_view.h"

#include <QApplication>
#include <QGestureEvent>
#include <QMenu>
#include <QToolTip>

#include <cmath>

namespace poolscope::ui {
namespace {

constexpr double kZoomForANotch = 1.25;
constexpr double kUnitsForANotch = 60;

bool isPickable(const Target& target) {
    using enum Target::Kind;
    return target.kind == Slice || target.kind == Blend || target.kind == Run || target.kind == Mark ||
           target.kind == Lifetime;
}

} // namespace

TimelineInput::TimelineInput(TimelineView& view) : QObject(&view), view_(view) {
    view.setMouseTracking(true);
    view.grabGesture(Qt::PinchGesture);
    view.installEventFilter(this);
    glideTimer_.setInterval(16);
    connect(&glideTimer_, &QTimer::timeout, this,
            [this] { glide(std::min<qint64>(sinceGlide_.restart(), 100) / 1000.0); });
}

bool TimelineInput::eventFilter(QObject* /*watched*/, QEvent* event) {
    switch (event->type()) {
    case QEvent::MouseButtonPress: press(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::MouseMove: move(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::MouseButtonRelease: release(*static_cast<QMouseEvent*>(event)); return true;
    case QEvent::MouseButtonDblClick: doubleClick(pressedOn_); return true;
    case QEvent::Wheel: wheel(*static_cast<QWheelEvent*>(event)); return true;
    case QEvent::Gesture:
    case QEvent::NativeGesture: return gesture(*event);
    case QEvent::ToolTip: showTip(*static_cast<QHelpEvent*>(event)); return true;
    case QEvent::KeyPress: return keyPress(*static_cast<QKeyEvent*>(event));
    case QEvent::KeyRelease:
        if (const auto* key = static_cast<QKeyEvent*>(event); !key->isAutoRepeat()) {
            heldKeys_.erase(key->key());
        }
        return false;
    case QEvent::ContextMenu: {
        const auto* request = static_cast<QContextMenuEvent*>(event);
        const bool byMouse = request->reason() == QContextMenuEvent::Mouse;
        auto* menu = new QMenu(&view_);
        menu->setAttribute(Qt::WA_DeleteOnClose);
        fillLaneMenu(*menu, view_, byMouse ? laneAt(view_, inScene(request->pos())) : pickedLane(view_));
        menu->popup(request->globalPos());
        return true;
    }
    case QEvent::FocusOut: heldKeys_.clear(); [[fallthrough]];
    case QEvent::FocusIn: view_.updateOverlay(); return false;
    case QEvent::Leave: pointerX_.reset(); return false;
    default: return false;
    }
}

QPointF TimelineInput::inScene(QPointF position) const {
    return position / view_.magnification();
}

Nanos TimelineInput::timeInRun(double x) const {
    const TimeAxis axis = view_.axis();
    // A pixel cannot aim more finely than this, and round times read better.
    const auto step = std::max<Nanos>(1, std::llround(std::pow(10, std::floor(std::log10(axis.nanosPerUnit() * 2)))));
    const Nanos time = axis.timeAt(std::clamp(x, axis.left, axis.right));
    return std::clamp<Nanos>((time + step / 2) / step * step, 0, view_.recording()->trace.end);
}

void TimelineInput::press(const QMouseEvent& event) {
    if (event.button() == Qt::RightButton) {
        return;
    }
    view_.setFocus(Qt::MouseFocusReason);
    pressedAt_ = inScene(event.position());
    pressedOn_ = view_.scene().targetAt(pressedAt_);
    pressedTime_ = view_.axis().timeAt(pressedAt_.x());
    pressedScroll_ = view_.scrollPosition();
    dragged_ = false;
    const Nanos playhead = view_.focus().playhead();
    const bool onRuler = pressedOn_.kind == Target::Kind::Ruler;
    if (pressedOn_.kind == Target::Kind::Overview) {
        drag_ = Drag::Overview;
        centreOverviewAt(pressedAt_.x());
    } else if (onRuler && playhead != kNever && std::abs(view_.axis().xOf(playhead) - pressedAt_.x()) <= 7) {
        drag_ = Drag::Scrub;
    } else if (onRuler || event.modifiers().testFlag(Qt::ShiftModifier)) {
        drag_ = view_.isFutureHidden() ? Drag::Scrub : Drag::Measure;
    } else {
        drag_ = Drag::Pan;
    }
}

void TimelineInput::move(const QMouseEvent& event) {
    const QPointF point = inScene(event.position());
    pointerX_ = point.x() >= view_.axis().left ? std::optional(point.x()) : std::nullopt;
    if (drag_ == Drag::None) {
        const Target target = view_.scene().targetAt(point);
        const bool clickable =
            isPickable(target) || target.kind == Target::Kind::Legend || target.kind == Target::Kind::Overview;
        view_.setCursor(target.kind == Target::Kind::Ruler ? Qt::SplitHCursor
                        : clickable                        ? Qt::PointingHandCursor
                                                           : Qt::ArrowCursor);
        if (QToolTip::isVisible()) {
            showTip(QHelpEvent(QEvent::ToolTip, event.position().toPoint(), event.globalPosition().toPoint()));
        }
        return;
    }
    dragged_ = dragged_ || (point - pressedAt_).manhattanLength() >= 4;
    if (!dragged_) {
        return;
    }
    switch (drag_) {
    case Drag::Pan:
        view_.setCursor(Qt::ClosedHandCursor);
        view_.panBy(view_.axis().xOf(pressedTime_) - point.x());
        view_.scrollTo(pressedScroll_ + pressedAt_.y() - point.y());
        break;
    case Drag::Measure: {
        const Nanos from = timeInRun(pressedAt_.x());
        const Nanos to = timeInRun(point.x());
        view_.measure({std::min(from, to), std::max(from, to)});
        break;
    }
    case Drag::Scrub: view_.focus().setPlayhead(timeInRun(point.x())); break;
    default: centreOverviewAt(point.x()); break;
    }
}

void TimelineInput::release(const QMouseEvent& event) {
    view_.unsetCursor();
    // A live run or a new one may have changed the scene since the press.
    pressedOn_ = view_.scene().targetAt(pressedAt_);
    if (std::exchange(drag_, Drag::None) != Drag::None && !dragged_ && event.button() == Qt::LeftButton) {
        click(pressedOn_, event.modifiers());
    }
}

void TimelineInput::click(const Target& target, Qt::KeyboardModifiers modifiers) {
    if (target.kind == Target::Kind::Blend) {
        const SliceRef slice = sliceNear(view_.recording()->trace, target.id, target.depth, pressedTime_);
        view_.pick({Target::Kind::Slice, slice.thread, slice.depth, slice.index});
    } else if (isPickable(target)) {
        view_.pick(target);
    } else if (target.kind == Target::Kind::Ruler) {
        view_.measure({0, 0});
        view_.focus().setPlayhead(timeInRun(pressedAt_.x()));
    } else if (target.kind == Target::Kind::Legend) {
        clickLegend(target, modifiers != Qt::NoModifier);
    } else if (target.kind == Target::Kind::Lane) {
        clickLane(target);
    }
}

void TimelineInput::doubleClick(const Target& target) {
    const Trace& trace = view_.recording()->trace;
    if (const SliceRef slice = isPickable(target) ? view_.picked().slice() : SliceRef{}) {
        view_.showRange(withMargins({sliceOf(trace, slice).start, trace.endOf(sliceOf(trace, slice))}));
    } else if (target.kind == Target::Kind::Overview) {
        view_.showWholeRun();
    } else if (target.kind == Target::Kind::Legend || target.kind == Target::Kind::Lane) {
        click(view_.scene().targetAt(pressedAt_), Qt::NoModifier);
    }
}

void TimelineInput::clickLane(const Target& target) {
    const LanePlan& plan = view_.timeline().plan();
    const Lane lane = plan.lanes[target.id];
    const Section section = plan.sections[lane.section];
    if (lane.kind == Lane::Kind::Header) {
        view_.changeChoices([&](TimelineChoices& choices) { choices.collapsed[section.key] = !section.collapsed; });
    } else if (lane.kind == Lane::Kind::MoreRuns) {
        view_.changeChoices([](TimelineChoices& choices) { choices.allFutures = !choices.allFutures; });
    } else {
        view_.pick(lane.kind == Lane::Kind::Run ? Target{Target::Kind::Run, lane.id} : Target{});
    }
}

void TimelineInput::clickLegend(const Target& target, bool alone) {
    const LegendEntry entry = view_.timeline().legend()[target.id];
    const Trace& trace = view_.recording()->trace;
    view_.changeChoices([&](TimelineChoices& choices) {
        if (alone && entry.kind == LegendEntry::Kind::Task) {
            for (const std::string& name : trace.names) {
                choices.muted.insert(muteKey(qs(name)));
            }
            choices.muted.erase(entry.key);
        } else if (!entry.key.isEmpty() && !choices.muted.insert(entry.key).second) {
            choices.muted.erase(entry.key);
        }
    });
}

void TimelineInput::centreOverviewAt(double x) {
    const Nanos length = view_.focus().visible().length();
    const Nanos centre = view_.timeline().axis(wholeRun(*view_.recording())).timeAt(x);
    view_.showRange({centre - length / 2, centre - length / 2 + length});
}

void TimelineInput::wheel(const QWheelEvent& event) {
    const double x = inScene(event.position()).x();
    const QPointF notches = QPointF(event.angleDelta()) / 120;
    if (x < view_.axis().left || event.modifiers().testFlag(Qt::ShiftModifier)) {
        view_.scrollTo(view_.scrollPosition() - (notches.x() + notches.y()) * kUnitsForANotch);
    } else if (std::abs(notches.x()) > std::abs(notches.y())) {
        view_.panBy(-notches.x() * kUnitsForANotch);
    } else {
        view_.zoom(std::pow(kZoomForANotch, -notches.y()), x);
    }
}

bool TimelineInput::gesture(QEvent& event) {
    if (event.type() == QEvent::NativeGesture) {
        const auto& touchpad = static_cast<QNativeGestureEvent&>(event);
        if (touchpad.gestureType() == Qt::ZoomNativeGesture) {
            view_.zoom(1 / std::max(0.1, 1 + touchpad.value()), inScene(touchpad.position()).x());
        }
    } else if (auto* pinch =
                   static_cast<QPinchGesture*>(static_cast<QGestureEvent&>(event).gesture(Qt::PinchGesture))) {
        drag_ = Drag::None;
        view_.zoom(1 / std::max(0.1, pinch->scaleFactor()), inScene(view_.mapFromGlobal(pinch->centerPoint())).x());
    }
    return true;
}

void TimelineInput::showTip(const QHelpEvent& event) {
    const QPointF point = inScene(event.pos());
    const Target target = view_.scene().targetAt(point);
    const Recording& recording = *view_.recording();
    QStringList lines = describe(recording, target);
    if (target.kind == Target::Kind::Lane) {
        const LanePlan& plan = view_.timeline().plan();
        lines = describeLane(recording, plan, plan.lanes[target.id],
                             point.x() < view_.axis().left ? kNever : timeInRun(point.x()));
    } else if (target.kind == Target::Kind::Legend && !view_.timeline().legend()[target.id].key.isEmpty()) {
        lines = {view_.timeline().legend()[target.id].label,
                 TimelineView::tr("Click to fade it out or in. Ctrl+click a task to see it alone.")};
    } else if (target.kind == Target::Kind::Overview) {
        lines = {TimelineView::tr("The whole run"),
                 TimelineView::tr(
                     "Threads at work (strong) and waiting (pale), and failed requests. Drag to move the view.")};
    } else if (target.kind == Target::Kind::Ruler) {
        lines = {TimelineView::tr("Click to place the playhead. Drag to measure.")};
    }
    if (lines.isEmpty() || view_.isFutureHidden()) {
        QToolTip::hideText();
        return;
    }
    const QString heading = lines.takeFirst().toHtmlEscaped();
    QToolTip::showText(event.globalPos(), "<b>" + heading + "</b>" + plainTip(withUnitsJoined(lines.join('\n'))),
                       &view_);
}

} // namespace poolscope::ui
