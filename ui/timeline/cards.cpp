#include "ui/timeline/cards.h"

#include "engine/base/wording.h"
#include "engine/trace/range_statistics.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/background.h"
#include "ui/timeline/layout/describe.h"
#include "ui/timeline/layout/words.h"
#include "ui/timeline/timeline_view.h"

#include <QDialog>
#include <QDialogButtonBox>
#include <QEvent>
#include <QFormLayout>

namespace poolscope::ui {
namespace {

constexpr std::size_t kLinesForAList = 5;

QStringList statisticsText(const Trace& trace, TimeRange range, const RangeStatistics& statistics) {
    QStringList lines;
    if (!trace.requests.empty()) {
        const double rate = static_cast<double>(statistics.requests) / toSeconds(range.length());
        lines << Words::tr("%1 started (%2), %3 failed")
                     .arg(countOf(statistics.requests, Noun::Request), qs(formatRate(rate)),
                          countText(statistics.failed));
    }
    if (statistics.succeeded > 0) {
        lines << Words::tr("Median %1, p95 %2, slowest %3")
                     .arg(durationText(statistics.median), durationText(statistics.p95),
                          durationText(statistics.slowest));
    }
    std::size_t listed = 0;
    for (const auto& group : statistics.groups) {
        if ((group.meanBusy > 0 || group.longestQueue > 0) && listed++ < kLinesForAList) {
            lines << Words::tr("%1: %2 threads busy")
                         .arg(qs(trace.groups[group.group].name), qs(formatNumber(group.meanBusy)));
            if (group.longestQueue > 0) {
                lines.back() +=
                    Words::tr(", %1 queued (at most %2)")
                        .arg(qs(formatNumber(group.meanQueue)), countText(std::llround(group.longestQueue)));
            }
        }
    }
    lines << QString();
    for (std::size_t i = 0; i < std::min(statistics.names.size(), kLinesForAList); ++i) {
        const auto& name = statistics.names[i];
        lines << Words::tr("%1: %2 started, %3 of thread time")
                     .arg(taskName(trace, name.name).left(60), countText(name.started), durationText(name.time));
    }
    return lines;
}

class RangeCard : public Card {
public:
    RangeCard(Session& session, TimelineView& view)
        : Card(&view), session_(session), view_(view), heading_(plainLabel({}, Tone::Normal, 12, QFont::DemiBold)),
          text_(plainLabel({}, Tone::Normal, 12)) {
        setObjectName("range");
        setCursor(Qt::ArrowCursor);
        setAttribute(Qt::WA_NoMousePropagation);
        text_->setObjectName("statistics");
        QPushButton* close = button("×", ButtonLook::Quiet);
        close->setAccessibleName(Words::tr("Stop measuring"));
        close->setFixedSize(24, 22);
        auto* top = new QHBoxLayout;
        top->addWidget(heading_, 1);
        top->addWidget(close);
        column()->addLayout(top);
        column()->addWidget(text_);
        hide();
        view.installEventFilter(this);
        connect(close, &QPushButton::clicked, this, [this] { view_.measure({0, 0}); });
        connect(&view, &TimelineView::measuredChanged, this, [this] { refresh(); });
        connect(&session, &Session::recordingChanged, this, [this](Session::Change change) {
            if (change != Session::Change::Grew || !session_.isLive()) {
                refresh();
            }
        });
    }

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::Resize && isVisible()) {
            move(view_.width() - width() - 20, view_.height() - height() - 40);
        }
        return false;
    }

private:
    void refresh() {
        const TimeRange range = view_.measured();
        if (range.length() <= 0) {
            job_.cancel();
            hide();
            return;
        }
        const auto work = [range](const Recording& recording, RunControl& control) {
            return statisticsText(recording.trace, range, rangeStatistics(recording.trace, range, &control.stop));
        };
        queryRecording(job_, session_, work, [this, range](const QStringList& lines) {
            heading_->setText(Words::tr("%1, from %2 to %3")
                                  .arg(durationText(range.length()), timeText(range.from), timeText(range.to)));
            text_->setText(lines.join('\n').trimmed());
            adjustSize();
            // On the side that leaves more of the range in sight.
            const bool right = view_.axis().xOf(range.from + range.length() / 2) < view_.width() / 2.0;
            move(right ? view_.width() - width() - 20 : 12, std::max(0, view_.height() - height() - 40));
            show();
        });
    }

    Session& session_;
    TimelineView& view_;
    QLabel* heading_;
    QLabel* text_;
    Job job_;
};

} // namespace

QWidget* makePickCard(TimelineView& view) {
    auto* card = new Card;
    QLabel* heading = paragraph({}, Tone::Normal, 13);
    QLabel* text = paragraph({}, Tone::Normal, 12);
    heading->setFont(Theme::font(13, QFont::DemiBold));
    heading->setObjectName("pickHeading");
    text->setObjectName("pickText");
    text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    card->column()->addWidget(heading);
    card->column()->addWidget(text);
    card->hide();
    QObject::connect(&view, &TimelineView::pickChanged, card, [&view, card, heading, text] {
        const QStringList lines = describe(*view.recording(), view.picked());
        heading->setText(lines.value(0));
        text->setText(withUnitsJoined(lines.mid(1).join('\n')));
        text->setVisible(lines.size() > 1);
        card->setVisible(!lines.isEmpty());
        view.setAccessibleDescription(lines.join(". "));
    });
    return card;
}

void addRangeCard(Session& session, TimelineView& view) {
    new RangeCard(session, view);
}

void showKeys(QWidget* parent) {
    const std::initializer_list<std::pair<QString, QString>> keys{
        {Words::tr("Wheel, pinch, W, S"), Words::tr("Zoom at the pointer")},
        {Words::tr("Drag, A, D, ←, →"), Words::tr("Pan")},
        {Words::tr("Shift+wheel, PgUp, PgDn"), Words::tr("Scroll the lanes")},
        {"F", Words::tr("Fit the selection")},
        {Words::tr("Home"), Words::tr("Show the whole run")},
        {Words::tr("End"), Words::tr("Follow a real run again")},
        {Words::tr("Click"), Words::tr("Select a slice and its request; fold a group; filter by the legend")},
        {Words::tr("Double-click"), Words::tr("Zoom to a slice")},
        {Words::tr(", and ."), Words::tr("Previous and next slice")},
        {Words::tr("↑, ↓"), Words::tr("The slice above and below")},
        {Words::tr("Right-click, Menu"), Words::tr("Pin, hide and fold lanes")},
        {Words::tr("Drag on the ruler, M"), Words::tr("Measure a range, or all that is in view")},
        {Words::tr("Ctrl+F"), Words::tr("Find a task, thread or request")},
        {"R", Words::tr("List the requests")},
        {Words::tr("Space"), Words::tr("Play and pause")},
        {Words::tr("[ and ]"), Words::tr("Previous and next event")},
        {Words::tr("Click on the ruler"), Words::tr("Place the playhead; drag it to scrub")},
        {Words::tr("Esc"), Words::tr("Clear the range, then the slice, then the playhead")},
        {Words::tr("Ctrl+C"), Words::tr("Copy the picture")},
        {"?", Words::tr("This list")}};
    auto* dialog = new QDialog(parent);
    dialog->setObjectName("keys");
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(Words::tr("Timeline keys"));
    auto* form = new QFormLayout(dialog);
    form->setContentsMargins(22, 18, 22, 14);
    form->setHorizontalSpacing(24);
    for (const auto& [key, meaning] : keys) {
        form->addRow(plainLabel(key, Tone::Normal, 13, QFont::DemiBold), plainLabel(meaning));
    }
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    form->addRow(buttons);
    QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    dialog->open();
}

} // namespace poolscope::ui
