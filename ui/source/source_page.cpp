#include "ui/source/source_page.h"

#include "ui/session/held_input.h"
#include "ui/session/session.h"
#include "ui/source/highlighter.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QScopedValueRollback>

namespace poolscope::ui {
namespace {

constexpr std::size_t kLongText = 50'000;
/// Qt colours a whole document at once, which for more than this would hold up the window.
constexpr std::size_t kLongestColouredText = 200'000;
constexpr qsizetype kFilledAtOnce = kLongestColouredText;
constexpr qsizetype kFilledInATurn = 50'000;

} // namespace

SourcePage::SourcePage(Session& session) : session_(session), highlighter_(new YamlHighlighter(this)) {
    setObjectName("source");
    setAccessibleName(tr("The scenario's source"));
    setPlaceholderText(tr("Type or paste a scenario, or choose File > New."));
    new HeldInput(this, session, &Session::hasEditsWaiting);
    pending_.setSingleShot(true);
    pending_.setInterval(400);
    rest_.setSingleShot(true);
    rest_.setInterval(1500);
    connect(&pending_, &QTimer::timeout, this, &SourcePage::commit);
    connect(&filling_, &QTimer::timeout, this, &SourcePage::fill);
    connect(&rest_, &QTimer::timeout, &session, &Session::endMerge);
    connect(this, &CodeEdit::textChanged, this, &SourcePage::typed);
    connect(this, &CodeEdit::paused, this, [this] {
        if (pending_.isActive()) {
            commit();
        }
        session_.endMerge();
    });
    connect(&session, &Session::opened, this, [this] { newDocument_ = true; });
    connect(&session, &Session::textChanged, this, &SourcePage::fetch);
    connect(&session, &Session::statusChanged, this, [this] { markMistake(session_.error()); });
    connect(&Appearance::instance(), &Appearance::changed, this, [this] {
        const QScopedValueRollback guard(syncing_, true);
        highlighter_->rehighlight();
        markMistake(session_.error());
    });
}

void SourcePage::showEvent(QShowEvent* event) {
    CodeEdit::showEvent(event);
    fetch();
}

void SourcePage::fetch() {
    if (syncing_) {
        return;
    }
    pending_.stop();
    if (!isVisible() || (filling_.isActive() && !newDocument_)) {
        return;
    }
    const QScopedValueRollback guard(syncing_, true);
    const bool coloured = session_.text().size() <= kLongestColouredText;
    if (!coloured) {
        highlighter_->setDocument(nullptr);
    }
    if (std::exchange(newDocument_, false)) {
        const QString text = qs(session_.text());
        setPlainText(text.left(kFilledAtOnce));
        unfilled_ = text.mid(kFilledAtOnce);
        setReadOnly(!unfilled_.isEmpty());
        wanted_ = session_.error() ? std::optional(session_.error()->place()) : std::nullopt;
        if (wanted_) {
            setTextCursor(cursorAt(*wanted_));
        }
        unfilled_.isEmpty() ? filling_.stop() : filling_.start();
    } else if (const int changed = changeTo(qs(session_.text())); changed >= 0) {
        QTextCursor cursor = textCursor();
        cursor.setPosition(changed);
        setTextCursor(cursor);
    }
    if (coloured && !highlighter_->document()) {
        highlighter_->setDocument(document());
        highlighter_->rehighlight();
    }
    markMistake(session_.error());
}

void SourcePage::fill() {
    {
        const QScopedValueRollback guard(syncing_, true);
        QTextCursor end(document());
        end.movePosition(QTextCursor::End);
        end.insertText(unfilled_.left(kFilledInATurn));
    }
    unfilled_.remove(0, kFilledInATurn);
    if (unfilled_.isEmpty()) {
        filling_.stop();
        setReadOnly(false);
        fetch();
        if (wanted_) {
            setTextCursor(cursorAt(*wanted_));
        }
    }
}

void SourcePage::typed() {
    if (syncing_) {
        return;
    }
    if (session_.text().size() > kLongText) {
        pending_.start();
    } else {
        commit();
    }
}

void SourcePage::commit() {
    const QScopedValueRollback guard(syncing_, true);
    pending_.stop();
    session_.edit(source().toStdString(), tr("Typing"), "source");
    rest_.start();
}

void SourcePage::goTo(Place place) {
    wanted_ = place;
    setTextCursor(cursorAt(place));
    centerCursor();
    setFocus();
}

} // namespace poolscope::ui
