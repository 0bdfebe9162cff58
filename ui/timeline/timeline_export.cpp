#include "ui/timeline/timeline_export.h"

#include "ui/figure/export_dialog.h"
#include "ui/session/session.h"
#include "ui/timeline/timeline_view.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>

namespace poolscope::ui {
namespace {

/// A list of more lanes than this is no help in choosing; hide and pin them in the timeline instead.
constexpr std::size_t kMostLanesListed = 400;

void addRangeChoice(ExportDialog& dialog, TimelineView& view, const std::shared_ptr<PictureOptions>& options) {
    const Recording& recording = *view.recording();
    auto* choice = new QComboBox;
    choice->setObjectName("range");
    std::vector<TimeRange> ranges;
    const auto offer = [&](const QString& caption, TimeRange range) {
        choice->addItem(caption);
        ranges.push_back(range);
    };
    offer(TimelineView::tr("What is in view"), view.focus().visible());
    if (view.measured().length() > 0) {
        offer(TimelineView::tr("The measured range"), view.measured());
    }
    if (options->request < recording.trace.requests.size()) {
        offer(TimelineView::tr("The selected request"), withMargins(rangeOfRequest(recording, options->request)));
    } else if (const SliceRef picked = view.picked().slice()) {
        const Slice& slice = sliceOf(recording.trace, picked);
        offer(TimelineView::tr("The selected slice"), withMargins({slice.start, recording.trace.endOf(slice)}));
    }
    offer(TimelineView::tr("The whole run"), {});
    dialog.options()->addRow(TimelineView::tr("&Range"), choice);
    QObject::connect(choice, &QComboBox::currentIndexChanged, &dialog, [&dialog, options, ranges](int index) {
        options->range = ranges[index];
        dialog.refresh();
    });
}

void addLaneList(ExportDialog& dialog, TimelineView& view, const std::shared_ptr<PictureOptions>& options) {
    auto* list = new QListWidget;
    list->setObjectName("lanes");
    list->setAccessibleName(TimelineView::tr("Lanes"));
    list->setMinimumHeight(90);
    const LanePlan& plan = view.timeline().plan();
    for (const Lane& lane : plan.lanes) {
        const bool header = lane.kind == Lane::Kind::Header;
        const bool single = lane.kind == Lane::Kind::Thread || lane.kind == Lane::Kind::Gauge;
        if (header || (single && plan.lanes.size() <= kMostLanesListed)) {
            auto* item = new QListWidgetItem((header ? "" : "    ") + plan.nameOf(*view.recording(), lane), list);
            item->setData(Qt::UserRole, plan.keyOf(*view.recording(), lane));
            item->setFont(Theme::font(12, header ? QFont::DemiBold : QFont::Normal));
            item->setCheckState(Qt::Checked);
        }
    }
    dialog.options()->addRow(list);
    QObject::connect(list, &QListWidget::itemChanged, &dialog, [&dialog, options](const QListWidgetItem* item) {
        const QString key = item->data(Qt::UserRole).toString();
        if (item->checkState() == Qt::Checked) {
            options->choices.hidden.erase(key);
        } else {
            options->choices.hidden.insert(key);
        }
        dialog.refresh();
    });
}

void addSwitches(ExportDialog& dialog, const std::shared_ptr<PictureOptions>& options) {
    auto* grid = new QGridLayout;
    const auto add = [&](const QString& caption, const char* name, bool PictureOptions::* option) {
        auto* box = new QCheckBox(caption);
        box->setObjectName(name);
        box->setChecked((*options).*option);
        grid->addWidget(box, grid->count() / 2, grid->count() % 2);
        QObject::connect(box, &QCheckBox::toggled, &dialog, [&dialog, options, option](bool on) {
            (*options).*option = on;
            dialog.refresh();
        });
    };
    add(TimelineView::tr("Legend"), "legend", &PictureOptions::legend);
    add(TimelineView::tr("Caption"), "caption", &PictureOptions::caption);
    add(TimelineView::tr("Overview"), "overview", &PictureOptions::overview);
    add(TimelineView::tr("Selection"), "selection", &PictureOptions::showRequest);
    add(TimelineView::tr("Every thread"), "allThreads", &PictureOptions::allThreads);
    add(TimelineView::tr("Blank, to fill in"), "blank", &PictureOptions::blank);
    dialog.options()->addRow(grid);
}

} // namespace

PictureOptions pictureOfView(const Session& session, TimelineView& view) {
    const Focus& focus = view.focus();
    const QString title = pictureTitle(*view.recording());
    return {.style = {.theme = currentTheme()},
            .range = focus.visible(),
            .request = focus.request(),
            .run = focus.run(),
            .allArrows = focus.pickedByUser(),
            .choices = view.choices(),
            .title = title.isEmpty() ? session.title() : title};
}

ExportDialog* makeTimelineExport(Session& session, TimelineView& view) {
    const auto options = std::make_shared<PictureOptions>(pictureOfView(session, view));
    const auto make = [options, recording = view.recording()](const FigureStyle& style) {
        options->style = style;
        return timelineFigure(*recording, *options);
    };
    auto* dialog =
        new ExportDialog(session.name() + " " + QString::fromStdString(session.variant()), make, view.window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    addRangeChoice(*dialog, view, options);
    auto* title = new QLineEdit(*options->title);
    title->setObjectName("title");
    title->setCursorPosition(0);
    dialog->options()->addRow(TimelineView::tr("T&itle"), title);
    QObject::connect(title, &QLineEdit::textChanged, dialog, [dialog, options](const QString& text) {
        options->title = text;
        dialog->refresh();
    });
    addSwitches(*dialog, options);
    addLaneList(*dialog, view, options);
    return dialog;
}

} // namespace poolscope::ui
