#include "ui/window/centre.h"

#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/window/banner.h"
#include "ui/window/headline.h"
#include "ui/window/run_status.h"

#include <QBoxLayout>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>

namespace poolscope::ui {

Centre::Centre(Session& session)
    : tabs_(new QTabBar), question_(new Banner(Banner::Kind::Question)), mistake_(new Banner(Banner::Kind::Mistake)),
      splitter_(new QSplitter(Qt::Vertical)), stack_(new QStackedWidget),
      nothing_(paragraph(tr("The run appears here as soon as this is put right."), Tone::Muted)) {
    fillWithSurface(this);
    question_->setObjectName("question banner");
    mistake_->setObjectName("mistake banner");
    tabs_->setObjectName("pages");
    tabs_->setAccessibleName(tr("Pages"));
    tabs_->setExpanding(false);
    tabs_->setDrawBase(false);
    tabs_->setUsesScrollButtons(false);
    auto* tabLine = new QHBoxLayout;
    tabLine->setContentsMargins(6, 0, 0, 0);
    tabLine->addWidget(tabs_);
    tabLine->addWidget(new RunStatus(session), 1);

    auto* below = new QWidget;
    lower_ = new QVBoxLayout(below);
    lower_->setContentsMargins(0, 0, 0, 0);
    lower_->setSpacing(0);
    lower_->addWidget(mistake_);
    nothing_->setAlignment(Qt::AlignCenter);
    nothing_->hide();
    lower_->addWidget(nothing_, 1);
    stack_->hide();
    // A page that wants more room must not push the window past the screen.
    stack_->setMinimumSize(300, 140);
    below->setMinimumSize(300, 140);
    splitter_->addWidget(stack_);
    splitter_->addWidget(below);
    splitter_->setChildrenCollapsible(false);
    splitter_->setSizes({1150, 850});

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(question_);
    auto* headline = new Headline(session);
    column->addWidget(headline);
    column->addWidget(hairline());
    column->addLayout(tabLine);
    column->addWidget(hairline());
    column->addWidget(splitter_, 1);

    addPage(tr("Timeline"), {});
    connect(tabs_, &QTabBar::currentChanged, this, &Centre::turnTo);
    const auto showWhatThereIs = [this, &session, headline] {
        const Recording& recording = *session.recording();
        const bool blank = !recording.scenario && recording.trace.threads.empty() && session.error();
        headline->setHidden(blank);
        nothing_->setVisible(blank);
        if (QWidget* timeline = pages_.front().widget) {
            timeline->setHidden(blank);
        }
    };
    connect(&session, &Session::statusChanged, this, showWhatThereIs);
    connect(&session, &Session::recordingChanged, this, showWhatThereIs);
    // Every page is about a scenario, which a trace from another program does not have.
    connect(&session, &Session::opened, this, [this, &session] {
        if (!session.hasDocument()) {
            tabs_->setCurrentIndex(0);
        }
        for (int tab = 1; tab < tabs_->count(); ++tab) {
            tabs_->setTabVisible(tab, session.hasDocument());
        }
    });
}

void Centre::setTimeline(QWidget* timeline) {
    lower_->addWidget(timeline, 1);
    pages_.front().widget = timeline;
}

void Centre::addPage(const QString& title, std::function<QWidget*()> make) {
    pages_.push_back({title, std::move(make)});
    tabs_->addTab(plainCaption(title));
}

QWidget* Centre::showPage(const QString& title) {
    const auto page = std::ranges::find(pages_, title, &Page::title);
    tabs_->setCurrentIndex(page == pages_.end() ? 0 : static_cast<int>(page - pages_.begin()));
    return pages_[tabs_->currentIndex()].widget;
}

QString Centre::currentTitle() const {
    return pages_[tabs_->currentIndex()].title;
}

QWidget* Centre::page() const {
    return tabs_->currentIndex() > 0 ? stack_->currentWidget() : nullptr;
}

void Centre::focusPage() {
    if (QWidget* page = pages_[tabs_->currentIndex()].widget) {
        page->setFocus();
    }
}

void Centre::turnTo(int tab) {
    Page& page = pages_[tab];
    if (page.make && !page.widget) {
        page.widget = page.make();
        stack_->addWidget(page.widget);
    }
    if (page.make) {
        stack_->setCurrentWidget(page.widget);
    }
    stack_->setVisible(tab > 0);
    // Unless the arrow keys are going through the tabs.
    if (!tabs_->hasFocus()) {
        focusPage();
    }
}

} // namespace poolscope::ui
