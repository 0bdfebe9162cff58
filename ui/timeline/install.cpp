#include "ui/figure/export_dialog.h"
#include "ui/session/session.h"
#include "ui/teach/pool_view.h"
#include "ui/teach/presentation.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/cards.h"
#include "ui/timeline/timeline_export.h"
#include "ui/timeline/timeline_panel.h"
#include "ui/timeline/timeline_view.h"
#include "ui/window/workbench.h"

#include <QEvent>
#include <QMenu>
#include <QScrollArea>
#include <QTimer>

namespace poolscope::ui {
namespace {

/// The side panel may be too short for all its cards, so it scrolls to one that appears because of the timeline.
class ScrollToWhenShown : public QObject {
public:
    ScrollToWhenShown(QWidget* card, QWidget* cause) : QObject(card), card_(card), cause_(cause) {
        card->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::ShowToParent &&
            (cause_->underMouse() || cause_->isAncestorOf(card_->window()->focusWidget()))) {
            // Once the panel has made room for it.
            QTimer::singleShot(50, this, [this] { scroll(); });
        }
        return false;
    }

private:
    void scroll() {
        for (QWidget* parent = card_->parentWidget(); parent; parent = parent->parentWidget()) {
            if (auto* area = qobject_cast<QScrollArea*>(parent)) {
                area->ensureWidgetVisible(card_, 0, 12);
            }
        }
    }

    QWidget* card_;
    QWidget* cause_;
};

void installPictures(Workbench& workbench, TimelinePanel* panel) {
    Session& session = workbench.session();
    const auto copy = [&workbench, &session, panel] {
        try {
            copyToClipboard(
                toClipping(timelineFigure(*session.recording(), pictureOfView(session, panel->view())), 1.5));
            workbench.notify(TimelinePanel::tr("The picture is on the clipboard."));
        } catch (const FigureError& error) {
            workbench.notify(error.what());
        }
    };
    QObject::connect(panel, &TimelinePanel::copyRequested, panel, copy);
    QMenu* menu = workbench.menu(Workbench::Menu::Export);
    menu->addAction(TimelinePanel::tr("&Picture of the timeline…"), QKeySequence(Qt::CTRL | Qt::Key_E), panel,
                    [&session, panel] { makeTimelineExport(session, panel->view())->open(); })
        ->setObjectName("exportPicture");
    menu->addAction(TimelinePanel::tr("&Copy picture"), QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_C), panel, copy)
        ->setObjectName("copyPicture");
}

void installPresenting(Workbench& workbench, TimelinePanel* panel) {
    const auto present = [&workbench, panel] { (new Presentation(workbench, panel->player()))->showFullScreen(); };
    QPushButton* start = button(TimelinePanel::tr("Present"));
    start->setObjectName("present");
    start->setToolTip(TimelinePanel::tr("Full screen for a class: the question first, then the run (F11)"));
    QObject::connect(start, &QPushButton::clicked, panel, present);
    workbench.place(Workbench::Slot::TopRight, start);
    workbench.menu(Workbench::Menu::View)
        ->addAction(TimelinePanel::tr("&Present"), QKeySequence(Qt::Key_F11), panel, present);
}

} // namespace

void installTimeline(Workbench& workbench) {
    Session& session = workbench.session();
    auto* panel = new TimelinePanel(session);
    TimelineView* view = &panel->view();
    workbench.place(Workbench::Slot::Timeline, panel);
    const auto addCard = [&](Workbench::Slot slot, QWidget* card) {
        workbench.place(slot, card);
        new ScrollToWhenShown(card, panel);
    };
    addCard(Workbench::Slot::AboveRequest, new PoolView(session, panel->player()));
    addCard(Workbench::Slot::BelowRequest, makePickCard(*view));
    panel->setFocus();

    workbench.menu(Workbench::Menu::Edit)
        ->addAction(TimelinePanel::tr("&Find in the timeline"), QKeySequence::Find, panel, &TimelinePanel::startSearch);
    QMenu* viewMenu = workbench.menu(Workbench::Menu::View);
    viewMenu->addAction(TimelinePanel::tr("&Fit the selection\tF"), view, &TimelineView::fitSelection);
    viewMenu->addAction(TimelinePanel::tr("&Whole run\tHome"), view, &TimelineView::showWholeRun);
    workbench.menu(Workbench::Menu::Help)->addAction(TimelinePanel::tr("Timeline &keys\t?"), panel, [panel] {
        showKeys(panel);
    });
    installPictures(workbench, panel);
    installPresenting(workbench, panel);
}

} // namespace poolscope::ui
