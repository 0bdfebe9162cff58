#include "ui/panels/lesson_card.h"

#include "ui/panels/fold_header.h"
#include "ui/session/session.h"
#include "ui/teach/about_dialog.h"
#include "ui/theme/markdown_view.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>

namespace poolscope::ui {

LessonCard::LessonCard(Session& session)
    : session_(session), header_(new FoldHeader(tr("ABOUT"))), body_(new QWidget), description_(new MarkdownView),
      question_(new MarkdownView), answer_(new MarkdownView), reveal_(button({})) {
    header_->setChecked(true);
    description_->setObjectName("description");
    description_->setFont(Theme::font(12));
    setTone(description_, Tone::Muted);
    question_->setObjectName("question");
    question_->setFont(Theme::font(12, QFont::DemiBold));
    answer_->setObjectName("answer");
    answer_->setFont(Theme::font(12));
    reveal_->setObjectName("reveal");
    reveal_->setCheckable(true);
    reveal_->setFont(Theme::font(12));

    auto* prose = new QVBoxLayout(body_);
    prose->setContentsMargins(0, 0, 0, 8);
    prose->setSpacing(8);
    prose->addWidget(description_);
    prose->addWidget(question_);
    prose->addWidget(reveal_);
    prose->addWidget(answer_);
    auto* inner = new QVBoxLayout;
    inner->setContentsMargins(16, 5, 16, 5);
    inner->setSpacing(0);
    QPushButton* edit = button(tr("Edit…"), ButtonLook::Quiet);
    edit->setObjectName("describe");
    edit->setFont(Theme::font(12));
    edit->setToolTip(tr("Change the title, description, question and answer (Ctrl+I)"));
    connect(edit, &QPushButton::clicked, this, [this] { AboutDialog::edit(session_, window()); });
    auto* heading = new QHBoxLayout;
    heading->addWidget(header_, 1);
    heading->addWidget(edit);
    inner->addLayout(heading);
    inner->addWidget(body_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(inner);
    column->addWidget(hairline());

    connect(header_, &FoldHeader::toggled, body_, &QWidget::setVisible);
    connect(reveal_, &QPushButton::toggled, this, &LessonCard::refresh);
    connect(&session, &Session::opened, this, [this] { reveal_->setChecked(false); });
    connect(&session, &Session::scenarioChanged, this, &LessonCard::refresh);
}

void LessonCard::refresh() {
    const std::shared_ptr<const Scenario> scenario = session_.scenario();
    setVisible(scenario && !(scenario->description.empty() && scenario->question.empty() && scenario->answer.empty()));
    if (!scenario) {
        return;
    }
    const auto put = [](MarkdownView* view, std::string_view text) {
        view->setMarkdown(qs(text));
        view->setVisible(!text.empty());
    };
    put(description_, scenario->description);
    put(question_, scenario->question);
    put(answer_, reveal_->isChecked() ? scenario->answer : "");
    reveal_->setText(reveal_->isChecked() ? tr("Hide the answer") : tr("Show the answer"));
    reveal_->setVisible(!scenario->answer.empty());
}

} // namespace poolscope::ui
