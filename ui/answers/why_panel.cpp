#include "ui/answers/why_panel.h"

#include "engine/analysis/findings/findings.h"
#include "engine/answers/suggestions.h"
#include "ui/answers/parts.h"
#include "ui/panels/breakdown_bar.h"
#include "ui/panels/fold_header.h"
#include "ui/session/job.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/layout/timeline_layout.h"
#include "ui/timeline/layout/words.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QTimer>

namespace poolscope::ui {
namespace {

/// Long enough that a slider under way is not slowed by trials that its next move would make stale.
constexpr int kPauseBeforeTrials = 200;

QBoxLayout* tightColumn(QWidget* widget, int spacing) {
    auto* column = new QVBoxLayout(widget);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(spacing);
    return column;
}

/// Later, since it may be the very button that was clicked.
void discard(QWidget* widget) {
    if (widget) {
        widget->hide();
        widget->setParent(nullptr);
        widget->deleteLater();
    }
}

/// "Try 84 threads" gives "84 threads".
std::string variantNameFor(const Suggestion& suggestion) {
    return suggestion.label.substr(suggestion.label.find(' ') + 1);
}

} // namespace

WhyPanel::WhyPanel(Workbench& workbench)
    : workbench_(workbench), session_(workbench.session()), adviser_(new Job(this)), pause_(new QTimer(this)),
      title_(paragraph()), text_(paragraph()), more_(new FoldHeader(tr("ALSO"))), others_(new QWidget) {
    setObjectName("why");
    title_->setObjectName("finding title");
    title_->setFont(Theme::font(14, QFont::DemiBold));
    text_->setObjectName("finding text");
    text_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    more_->setObjectName("more findings");
    auto* card = new Card;
    cardColumn_ = card->column();
    for (QLabel* words : {title_, text_}) {
        QSizePolicy policy = words->sizePolicy();
        policy.setHorizontalPolicy(QSizePolicy::Ignored);
        words->setSizePolicy(policy);
        cardColumn_->addWidget(words);
    }
    tightColumn(others_, 0);

    QBoxLayout* column = tightColumn(this, 6);
    column->addWidget(sectionHeading(tr("WHY")));
    column->addWidget(card);
    column->addWidget(more_);
    column->addWidget(others_);
    column->addWidget(breakdowns_ = makeBreakdowns());

    pause_->setSingleShot(true);
    pause_->setInterval(kPauseBeforeTrials);
    connect(pause_, &QTimer::timeout, this, &WhyPanel::trySuggestions);
    connect(more_, &FoldHeader::toggled, others_, &QWidget::setVisible);
    connect(&session_, &Session::recordingChanged, this, &WhyPanel::takeRun);
    connect(&session_, &Session::resultsHiddenChanged, this, &WhyPanel::takeRun);
    connect(&session_.focus(), &Focus::selectionChanged, this, &WhyPanel::showBreakdowns);
    connect(&session_, &Session::activityChanged, this, [this] {
        // What was simulated for the last run says nothing of the next.
        if (session_.isSimulating() && actions_) {
            adviser_->cancel();
            actions_->setEnabled(false);
        } else if (actions_) {
            actions_->setEnabled(true);
        }
    });
    takeRun();
}

QWidget* WhyPanel::makeBreakdowns() {
    auto* box = new QWidget;
    QBoxLayout* column = tightColumn(box, 6);
    column->addWidget(mean_ = new BreakdownBar);
    column->addWidget(slow_ = new BreakdownBar);
    mean_->setObjectName("mean breakdown");
    slow_->setObjectName("slow breakdown");
    return box;
}

void WhyPanel::takeRun() {
    const Recording& recording = *session_.recording();
    adviser_->cancel();
    setVisible(recording.scenario && !session_.resultsHidden());
    if (isHidden()) {
        return;
    }
    // Those of a run that is still under way would come and go.
    findings_ = session_.isLive() ? std::vector<Finding>{} : recording.report.findings;
    shown_ = 0;
    showFindings();
    showBreakdowns();
    pause_->start();
}

void WhyPanel::trySuggestions() {
    const std::shared_ptr<const Recording> recording = session_.recording();
    if (findings_.empty() || !session_.canEdit() || session_.error() || session_.isSimulating() || session_.isLive() ||
        !recording->scenario || recording->scenario->variant != session_.variant()) {
        return;
    }
    adviser_->start([file = *session_.file(), overlay = Overlay{session_.variant()}, recording](
                        RunControl& control) { return withSuggestions(file, overlay, recording->report, &control); },
                    [this](std::vector<Finding> advised) {
                        findings_ = std::move(advised);
                        showFindings();
                    });
}

void WhyPanel::showFindings() {
    discard(std::exchange(actions_, nullptr));
    std::ranges::for_each(others_->findChildren<QPushButton*>(), discard);
    more_->setVisible(findings_.size() > 1);
    others_->setVisible(findings_.size() > 1 && more_->isChecked());
    if (findings_.empty()) {
        setTone(title_, Tone::Normal);
        title_->setText(session_.isLive() ? tr("Running on real threads") : tr("Nothing stands out"));
        text_->setText(session_.isLive() ? tr("The findings come when the run ends.")
                                         : tr("No queue, permit or processor holds requests up for long."));
        return;
    }
    const Finding& finding = findings_[shown_];
    setTone(title_, isAlarm(finding) ? Tone::Alarm : Tone::Normal);
    title_->setText(qs(finding.title));
    text_->setText(withUnitsJoined(qs(finding.text)));
    cardColumn_->addWidget(actions_ = makeActions(finding));
    more_->setSummary(tr("%1 more").arg(findings_.size() - 1));
    for (std::size_t index = 0; index < findings_.size(); ++index) {
        if (index != shown_) {
            const QString title = qs(findings_[index].title);
            QPushButton* other = button(plainCaption(fontMetrics().elidedText(title, Qt::ElideRight, width() - 30)));
            other->setObjectName(qs("finding " + findings_[index].kind));
            other->setToolTip(plainTip(title));
            others_->layout()->addWidget(other);
            connect(other, &QPushButton::clicked, this, [this, index] {
                shown_ = index;
                showFindings();
                more_->setFocus();
            });
        }
    }
}

QWidget* WhyPanel::makeActions(const Finding& finding) {
    auto* box = new QWidget;
    QBoxLayout* column = tightColumn(box, 6);
    QBoxLayout* line = nullptr;
    for (const Suggestion& suggestion : finding.suggestions) {
        QPushButton* apply = button(plainCaption(qs(suggestion.label)), ButtonLook::Soft);
        apply->setObjectName("suggestion");
        apply->setToolTip(tr("Adds a variant with this change, and shows it"));
        connect(apply, &QPushButton::clicked, this, [this, suggestion] {
            if (session_.canEdit()) {
                showAsVariant(session_, *session_.file(), {session_.variant(), suggestion.sets},
                              variantNameFor(suggestion));
            }
        });
        column->addWidget(paragraph(withUnitsJoined(qs(suggestion.gain)), Tone::Muted, 12));
        column->addLayout(line = new QHBoxLayout);
        line->addWidget(apply, 1);
    }
    // A long label needs the line to itself.
    if (!line || finding.suggestions.back().label.size() > 19) {
        column->addLayout(line = new QHBoxLayout);
    }
    QPushButton* show = button(tr("Show me"));
    show->setObjectName("show me");
    connect(show, &QPushButton::clicked, this, [this, finding] { showEvidence(finding); });
    line->addWidget(show);
    line->addStretch(0);
    return box;
}

void WhyPanel::showBreakdowns() {
    const Recording& recording = *session_.recording();
    if (isHidden() || !recording.scenario) {
        return;
    }
    const int index = std::clamp(session_.shownLoad(), 0, static_cast<int>(recording.report.loads.size()) - 1);
    const LoadReport& load = recording.report.loads[index];
    // A lone request has its own bar, just below.
    breakdowns_->setVisible(load.latency.count > 1 && load.meanBreakdown.total() > 0);
    const QString mean = recording.report.loads.size() > 1
                             ? tr("Mean of %1").arg(qs(recording.scenario->loads[index].name))
                         : load.failed > 0 ? tr("Mean success")
                                           : tr("Mean request");
    mean_->setBreakdown(load.meanBreakdown, mean);
    slow_->setBreakdown(load.slowBreakdown, tr("Slowest 5%"));
}

void WhyPanel::showEvidence(const Finding& finding) {
    const Recording& recording = *session_.recording();
    const Trace& trace = recording.trace;
    TimeRange range = finding.range;
    if (finding.request < trace.requests.size()) {
        const Request& request = trace.requests[finding.request];
        session_.focus().select(finding.request);
        range = {std::min(range.from, request.started),
                 std::max(range.to, std::min(request.ended, wholeRun(recording).to))};
    }
    if (trace.cut && range.from >= trace.end) {
        workbench_.notify(tr("That was at %1, but the timeline holds only the first %2 of this long run.")
                              .arg(durationText(range.from), durationText(trace.end)));
        range = wholeRun(recording);
    } else if (range.length() == 0) {
        // Around an instant, as much as a request takes shows what led to it.
        Nanos reach = kMillisecond;
        std::ranges::for_each(recording.report.tasks,
                              [&](const TaskReport& task) { reach = std::max(reach, task.runTime.p95); });
        range = {std::max<Nanos>(0, range.from - reach), range.to + reach};
    }
    session_.focus().setVisible(withMargins(range));
}

} // namespace poolscope::ui
