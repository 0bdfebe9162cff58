#include "ui/teach/presentation.h"

#include "engine/base/wording.h"
#include "ui/panels/params_panel.h"
#include "ui/session/session.h"
#include "ui/teach/playback_bar.h"
#include "ui/teach/player.h"
#include "ui/teach/pool_view.h"
#include "ui/theme/markdown_view.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/layout/words.h"
#include "ui/timeline/timeline_panel.h"
#include "ui/timeline/timeline_view.h"
#include "ui/window/figures.h"
#include "ui/window/workbench.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QScreen>
#include <QScrollArea>

namespace poolscope::ui {
namespace {

constexpr std::size_t kMostVariantsOffered = 9;

QString resultsText(const Session& session) {
    const Recording& recording = *session.recording();
    QStringList lines;
    if (recording.report.outcome == RunOutcome::Stuck) {
        lines << Presentation::tr("The run is stuck.");
    }
    for (std::size_t i = 0; i < recording.report.loads.size() && i < 3 && recording.scenario; ++i) {
        const LoadReport& load = recording.report.loads[i];
        QStringList parts;
        const QString ratio =
            static_cast<int>(i) == session.shownLoad() ? headlineFigures(session).front().note : QString();
        const QString latency = durationText(load.latency.p95) + (ratio.isEmpty() ? ratio : " (" + ratio + ")");
        if (load.latency.count == 1) {
            parts << Presentation::tr("Latency %1").arg(latency);
        } else if (load.latency.count > 1) {
            parts << Presentation::tr("Median %1").arg(durationText(load.latency.p50))
                  << Presentation::tr("p95 %1").arg(latency) << qs(formatRate(load.throughput));
        }
        if (load.failed > 0) {
            parts << Presentation::tr("%1 of %2 failed").arg(countText(load.failed), countText(load.requests));
        }
        if (load.unfinished > 0) {
            parts << Presentation::tr("%1 unfinished").arg(countText(load.unfinished));
        }
        lines << (recording.report.loads.size() > 1 ? qs(recording.scenario->loads[i].name) + ": " : "") +
                     parts.join("  ·  ");
    }
    return lines.join("      ");
}

QWidget* scrolling(QWidget* content) {
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFrameShape(QFrame::NoFrame);
    area->setFocusPolicy(Qt::NoFocus);
    area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    fillWithSurface(content);
    return area;
}

} // namespace

Presentation::Presentation(Workbench& workbench, Player& player)
    : QWidget(workbench.window(), Qt::Window), workbench_(workbench), session_(workbench.session()), player_(player),
      scale_(std::clamp(workbench.window()->screen()->size().height() / 640.0, 1.2, 3.4)),
      view_(new TimelineView(session_.focus())) {
    setObjectName("presentation");
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowModality(Qt::WindowModal);
    fillWithSurface(this);
    resize(workbench.window()->screen()->size());
    session_.setResultsHidden(true);
    view_->setMagnification(scale_);
    attachToSession(*view_, session_);

    question_ = new MarkdownView;
    question_->setObjectName("question");
    question_->setFont(Theme::font(scaled(17), QFont::Medium));
    answer_ = new MarkdownView;
    answer_->setObjectName("answer");
    answer_->setFont(Theme::font(scaled(14)));
    results_ = paragraph({}, Tone::Accent);
    results_->setObjectName("results");
    results_->setFont(Theme::font(scaled(18), QFont::DemiBold));
    auto* words = new QVBoxLayout;
    words->setContentsMargins(scaled(14), scaled(12), scaled(14), scaled(10));
    words->setSpacing(scaled(7));
    words->addLayout(makeHeader());
    for (QWidget* each : std::initializer_list<QWidget*>{question_, results_, answer_}) {
        words->addWidget(each);
    }
    auto* middle = new QGridLayout;
    middle->addWidget(view_, 0, 0);
    middle->addWidget(makeOpening(), 0, 0);
    middle->addWidget(hairline(Qt::Vertical), 0, 1);
    middle->addWidget(makeSide(), 0, 2);
    middle->setColumnStretch(0, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(words);
    column->addWidget(hairline());
    column->addLayout(middle, 1);
    column->addWidget(hairline());
    column->addWidget(new PlaybackBar(session_, player, scaled(14)));
    opening_->raise();
    view_->setFocus();

    connect(&session_, &Session::scenarioChanged, this, &Presentation::showScenario);
    connect(&session_, &Session::recordingChanged, this, &Presentation::showResults);
    connect(&session_, &Session::resultsHiddenChanged, this, &Presentation::showResults);
    connect(&session_.focus(), &Focus::playheadChanged, this, &Presentation::showOpening);
    connect(&session_, &Session::opened, this, [this] {
        while (const std::unique_ptr<QLayoutItem> pill{variants_->takeAt(0)}) {
            delete pill->widget();
        }
    });
    connect(&session_, &Session::recordingChanged, this, [this](Session::Change change) {
        if (change == Session::Change::NewDocument) {
            askAgain();
        }
    });
    connect(&session_, &Session::baselineChanged, this, &Presentation::showResults);
    askAgain();
    showScenario();
    showResults();
}

void Presentation::askAgain() {
    if (player_.isPlaying()) {
        player_.togglePlaying();
    }
    session_.focus().setPlayhead(kNever);
    session_.setResultsHidden(true);
    revealAnswer_->setChecked(false);
    view_->setFocus();
}

int Presentation::scaled(int pixels) const {
    return qRound(pixels * scale_);
}

QPushButton* Presentation::makeButton(const QString& caption, const char* name) const {
    QPushButton* made = button(caption);
    made->setObjectName(name);
    made->setFont(Theme::font(scaled(12)));
    made->setMinimumHeight(scaled(26));
    made->setFocusPolicy(Qt::TabFocus);
    return made;
}

QLayout* Presentation::makeHeader() {
    title_ = new ElidedLabel({}, Tone::Muted, scaled(15), QFont::DemiBold);
    variants_ = new QHBoxLayout;
    QPushButton* leave = makeButton(tr("Leave"), "leave");
    leave->setToolTip(tr("Back to the window (Esc)"));
    connect(leave, &QPushButton::clicked, this, &QWidget::close);
    QPushButton* lessons = makeButton(tr("Lessons"), "anotherLesson");
    lessons->setShortcut(QKeySequence("Ctrl+L"));
    connect(lessons, &QPushButton::clicked, this, [this] {
        askAgain();
        workbench_.chooseLesson();
    });
    auto* row = new QHBoxLayout;
    row->addWidget(lessons);
    row->addSpacing(scaled(4));
    row->addWidget(title_, 1);
    row->addLayout(variants_);
    row->addSpacing(scaled(16));
    row->addWidget(leave);
    return row;
}

QWidget* Presentation::makeOpening() {
    description_ = new MarkdownView;
    description_->setObjectName("description");
    description_->setFont(Theme::font(scaled(19)));
    openingQuestion_ = new MarkdownView;
    openingQuestion_->setFont(Theme::font(scaled(27), QFont::DemiBold));
    setTone(openingQuestion_, Tone::Accent);
    auto* slide = new QWidget;
    auto* column = new QVBoxLayout(slide);
    column->setContentsMargins(scaled(48), scaled(16), scaled(48), scaled(16));
    column->setSpacing(scaled(22));
    column->addStretch(1);
    column->addWidget(description_);
    column->addWidget(openingQuestion_);
    column->addStretch(1);
    column->addWidget(
        paragraph(tr("Space plays  ·  ] steps  ·  Enter reveals  ·  1 to 9 switch variants  ·  Backspace asks again"),
                  Tone::Muted, scaled(12)));
    opening_ = scrolling(slide);
    opening_->setObjectName("opening");
    return opening_;
}

QWidget* Presentation::makeSide() {
    revealResults_ = makeButton({}, "revealResults");
    revealAnswer_ = makeButton({}, "revealAnswer");
    revealAnswer_->setCheckable(true);
    revealResults_->setToolTip(tr("Enter shows the results, and then the answer"));
    connect(revealResults_, &QPushButton::clicked, this,
            [this] { session_.resultsHidden() ? session_.setResultsHidden(false) : askAgain(); });
    connect(revealAnswer_, &QPushButton::toggled, this, &Presentation::showScenario);
    auto* reveals = new QHBoxLayout;
    reveals->addWidget(revealResults_);
    reveals->addWidget(revealAnswer_);

    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(scaled(12), scaled(12), scaled(12), scaled(12));
    column->setSpacing(scaled(12));
    column->addLayout(reveals);
    column->addWidget(new ParamsPanel(session_, scaled(13)));
    column->addWidget(new PoolView(session_, player_, scale_));
    column->addStretch(1);
    QWidget* side = scrolling(content);
    side->setFixedWidth(scaled(260));
    return side;
}

void Presentation::showScenario() {
    const std::shared_ptr<const Scenario> scenario = session_.scenario();
    const QString question =
        scenario ? qs(scenario->question.empty() ? scenario->description : scenario->question) : QString();
    const QString answer = scenario ? qs(scenario->answer) : QString();
    setWindowTitle(session_.title());
    title_->setText(session_.title());
    question_->setMarkdown(question);
    description_->setMarkdown(scenario ? qs(scenario->description) : QString());
    openingQuestion_->setMarkdown(scenario ? qs(scenario->question) : QString());
    answer_->setMarkdown(revealAnswer_->isChecked() ? answer : QString());
    answer_->setVisible(revealAnswer_->isChecked() && !answer.isEmpty());
    revealAnswer_->setText(revealAnswer_->isChecked() ? tr("Hide answer") : tr("Show answer"));
    revealAnswer_->setVisible(!answer.isEmpty());
    showVariants();
    showOpening();
}

void Presentation::showOpening() {
    const bool asks = !question_->plainText().isEmpty();
    const bool opens = asks && session_.resultsHidden() && session_.focus().playhead() == kNever;
    opening_->setVisible(opens);
    question_->setVisible(asks && !opens);
}

void Presentation::showVariants() {
    const std::vector<std::string> names = session_.file() ? session_.file()->variants() : std::vector<std::string>();
    // The variants cannot change while presenting, so their buttons are made once for a lesson.
    for (std::size_t i = variants_->count(); i < std::min(names.size(), kMostVariantsOffered); ++i) {
        QPushButton* pill = makeButton(plainCaption(qs(names[i])), "variant");
        pill->setCheckable(true);
        pill->setMinimumWidth(scaled(30));
        pill->setToolTip(plainTip(tr("%1 (%2)").arg(qs(names[i])).arg(i + 1)));
        variants_->addWidget(pill);
        connect(pill, &QPushButton::clicked, this, [this, name = names[i]] {
            session_.setVariant(name);
            showVariants();
        });
    }
    for (int i = 0; i < variants_->count(); ++i) {
        static_cast<QPushButton*>(variants_->itemAt(i)->widget())
            ->setChecked(i < std::ssize(names) && names[i] == session_.variant());
    }
}

void Presentation::showResults() {
    const bool hidden = session_.resultsHidden();
    results_->setText(hidden ? QString() : resultsText(session_));
    const Report& report = session_.recording()->report;
    const bool failed = std::ranges::any_of(report.loads, [](const LoadReport& load) { return load.failed > 0; });
    setTone(results_, failed || report.outcome == RunOutcome::Stuck ? Tone::Alarm : Tone::Accent);
    results_->setVisible(!results_->text().isEmpty());
    revealResults_->setText(hidden ? tr("Show results") : tr("Ask again"));
    setLook(revealResults_, hidden ? ButtonLook::Primary : ButtonLook::Plain);
    showOpening();
}

void Presentation::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    if (key == Qt::Key_Escape || key == Qt::Key_F11) {
        close();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        session_.resultsHidden() ? session_.setResultsHidden(false) : revealAnswer_->toggle();
    } else if (key == Qt::Key_Backspace) {
        askAgain();
    } else if (key >= Qt::Key_1 && key < Qt::Key_1 + variants_->count()) {
        static_cast<QPushButton*>(variants_->itemAt(key - Qt::Key_1)->widget())->click();
    } else if (!player_.handleKey(*event)) {
        QWidget::keyPressEvent(event);
    }
}

void Presentation::closeEvent(QCloseEvent* event) {
    session_.setResultsHidden(false);
    QWidget::closeEvent(event);
}

} // namespace poolscope::ui
