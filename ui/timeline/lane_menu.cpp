#include "ui/timeline/lane_menu.h"

#include "ui/theme/text.h"
#include "ui/timeline/timeline_view.h"

#include <QMenu>

namespace poolscope::ui {
namespace {

constexpr std::size_t kMostGroupsInAMenu = 40;

QAction* addChoice(QMenu& menu, TimelineView& view, const QString& caption,
                   std::function<void(TimelineChoices&)> change) {
    const QString shortened = menu.fontMetrics().elidedText(caption, Qt::ElideMiddle, 360);
    return menu.addAction(plainCaption(shortened), &view,
                          [&view, change = std::move(change)] { view.changeChoices(change); });
}

void toggleKey(std::set<QString>& keys, const QString& key) {
    if (!keys.insert(key).second) {
        keys.erase(key);
    }
}

void addLaneChoices(QMenu& menu, TimelineView& view, const Lane& lane) {
    const LanePlan& plan = view.timeline().plan();
    const Section& section = plan.sections[lane.section];
    if (lane.kind == Lane::Kind::Thread || lane.kind == Lane::Kind::Gauge) {
        const QString name = plan.nameOf(*view.recording(), lane);
        const QString key = plan.keyOf(*view.recording(), lane);
        addChoice(menu, view,
                  (lane.pinned ? TimelineView::tr("Unpin %1") : TimelineView::tr("Pin %1 to the top")).arg(name),
                  [key](TimelineChoices& choices) { toggleKey(choices.pinned, key); });
        addChoice(menu, view, TimelineView::tr("Hide %1").arg(name),
                  [key](TimelineChoices& choices) { choices.hidden.insert(key); });
    }
    addChoice(menu, view, TimelineView::tr("Hide %1").arg(section.title),
              [key = section.key](TimelineChoices& choices) { choices.hidden.insert(key); });
    menu.addSeparator();
}

void addGroupChoices(QMenu& menu, TimelineView& view) {
    const auto& sections = view.timeline().plan().sections;
    QStringList keys;
    for (const Section& section : sections) {
        keys << section.key;
        if (sections.size() <= kMostGroupsInAMenu) {
            QAction* open = addChoice(menu, view, section.title,
                                      [key = section.key, folded = section.collapsed](TimelineChoices& choices) {
                                          choices.collapsed[key] = !folded;
                                      });
            open->setCheckable(true);
            open->setChecked(!section.collapsed);
        }
    }
    menu.addSeparator();
    if (std::ranges::contains(view.timeline().plan().lanes, Lane::Kind::MoreRuns, &Lane::kind)) {
        QAction* all = addChoice(menu, view, TimelineView::tr("All of the request's futures"),
                                 [](TimelineChoices& choices) { choices.allFutures = !choices.allFutures; });
        all->setCheckable(true);
        all->setChecked(view.choices().allFutures);
    }
    for (const bool fold : {false, true}) {
        addChoice(menu, view, fold ? TimelineView::tr("Collapse all") : TimelineView::tr("Expand all"),
                  [keys, fold](TimelineChoices& choices) {
                      for (const QString& key : keys) {
                          choices.collapsed[key] = fold;
                      }
                  });
    }
}

void addFilterChoices(QMenu& menu, TimelineView& view) {
    QMenu* filter = menu.addMenu(TimelineView::tr("Filter"));
    for (const LegendEntry& entry : view.timeline().legend()) {
        if (!entry.key.isEmpty()) {
            QAction* shown = addChoice(*filter, view, entry.label,
                                       [key = entry.key](TimelineChoices& choices) { toggleKey(choices.muted, key); });
            shown->setCheckable(true);
            shown->setChecked(!view.choices().muted.contains(entry.key));
        }
    }
    filter->setEnabled(!filter->isEmpty());
}

} // namespace

std::optional<std::size_t> laneAt(TimelineView& view, QPointF point) {
    for (const Spot& region : view.scene().regions) {
        if (region.target.kind == Target::Kind::Lane && region.rect.contains(point)) {
            return region.target.id;
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> pickedLane(TimelineView& view) {
    const auto& lanes = view.timeline().plan().lanes;
    const Id thread = view.picked().slice().thread;
    const auto found = std::ranges::find_if(
        lanes, [&](const Lane& lane) { return lane.kind == Lane::Kind::Thread && lane.id == thread; });
    return found == lanes.end() ? std::nullopt : std::optional<std::size_t>(found - lanes.begin());
}

void fillLaneMenu(QMenu& menu, TimelineView& view, std::optional<std::size_t> lane) {
    if (lane) {
        addLaneChoices(menu, view, view.timeline().plan().lanes[*lane]);
    }
    addGroupChoices(menu, view);
    addFilterChoices(menu, view);
    const TimelineChoices& now = view.choices();
    addChoice(menu, view, TimelineView::tr("Show everything"), [](TimelineChoices& choices) {
        choices.hidden.clear();
        choices.muted.clear();
    })->setEnabled(!now.hidden.empty() || !now.muted.empty());
    addChoice(menu, view, TimelineView::tr("Unpin all"), [](TimelineChoices& choices) {
        choices.pinned.clear();
    })->setEnabled(!now.pinned.empty());
}

} // namespace poolscope::ui
