#include "ui/timeline/search_field.h"

#include "engine/trace/find_slice.h"
#include "ui/theme/text.h"
#include "ui/timeline/background.h"
#include "ui/timeline/layout/words.h"
#include "ui/timeline/timeline_view.h"

#include <QAbstractItemView>
#include <QCompleter>
#include <QKeyEvent>
#include <QRegularExpression>
#include <QStringListModel>

namespace poolscope::ui {

std::vector<SearchMatch> searchTrace(const Trace& trace, const QString& query) {
    constexpr std::size_t most = 30;
    const QString wanted = query.trimmed();
    std::array<std::vector<SearchMatch>, 3> byRank;
    static const QRegularExpression number(R"(^(?:request\s*|#)?([0-9][0-9,]*)$)",
                                           QRegularExpression::CaseInsensitiveOption);
    const auto request = number.match(wanted).captured(1).remove(',').toULongLong();
    if (request >= 1 && request <= trace.requests.size()) {
        byRank[0].push_back({SearchMatch::Kind::Request, static_cast<Id>(request - 1), requestName(request - 1)});
    }
    const auto offer = [&](SearchMatch::Kind kind, std::size_t id, const std::string& utf8) {
        const QString name = qs(utf8);
        const auto at = wanted.isEmpty() ? -1 : name.indexOf(wanted, 0, Qt::CaseInsensitive);
        auto& rank = byRank[at > 0 ? 2 : name.size() == wanted.size() ? 0 : 1];
        if (at >= 0 && rank.size() < most) {
            const QString caption =
                kind == SearchMatch::Kind::Task ? SearchField::tr("task %1") : SearchField::tr("thread %1");
            rank.push_back({kind, static_cast<Id>(id), caption.arg(name)});
        }
    };
    for (std::size_t name = 0; name < trace.names.size(); ++name) {
        offer(SearchMatch::Kind::Task, name, trace.names[name]);
    }
    for (std::size_t thread = 0; thread < trace.threads.size(); ++thread) {
        offer(SearchMatch::Kind::Thread, thread, trace.threads[thread].name);
    }
    std::vector<SearchMatch> matches;
    for (const auto& rank : byRank) {
        matches.append_range(rank);
    }
    matches.resize(std::min(matches.size(), most));
    return matches;
}

SearchField::SearchField(Session& session, TimelineView& view)
    : session_(session), view_(view), captions_(new QStringListModel(this)),
      completer_(new QCompleter(captions_, this)), job_(new Job(this)) {
    setObjectName("search");
    setPlaceholderText(tr("Find a task, thread or request"));
    setAccessibleName(placeholderText());
    completer_->setWidget(this);
    completer_->setCompletionMode(QCompleter::UnfilteredPopupCompletion);
    connect(this, &QLineEdit::textEdited, this, &SearchField::offerMatches);
    connect(completer_, qOverload<const QModelIndex&>(&QCompleter::activated), this,
            [this](const QModelIndex& index) { goTo(index.row(), true); });
    connect(&session, &Session::recordingChanged, this, [this](Session::Change change) {
        if (change != Session::Change::Grew) {
            job_->cancel();
            matches_.clear();
            completer_->popup()->hide();
        }
    });
}

void SearchField::offerMatches() {
    matches_ = searchTrace(session_.recording()->trace, text());
    chosen_ = 0;
    QStringList captions;
    for (const SearchMatch& match : matches_) {
        captions << match.caption;
    }
    captions_->setStringList(captions.isEmpty() ? QStringList{tr("Nothing has that name")} : captions);
    if (text().trimmed().isEmpty()) {
        completer_->popup()->hide();
    } else {
        completer_->complete();
    }
}

void SearchField::keyPressEvent(QKeyEvent* event) {
    QAbstractItemView* popup = completer_->popup();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        if (matches_.empty()) {
            offerMatches();
        }
        const int match = popup->isVisible() ? std::max(0, popup->currentIndex().row()) : chosen_;
        popup->setVisible(popup->isVisible() && matches_.empty());
        goTo(match, !event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (event->key() == Qt::Key_Escape) {
        popup->hide();
        view_.setFocus();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void SearchField::goTo(int match, bool forward) {
    if (match >= std::ssize(matches_)) {
        return;
    }
    chosen_ = match;
    const Id id = matches_[match].id;
    const Trace& trace = session_.recording()->trace;
    if (matches_[match].kind == SearchMatch::Kind::Request) {
        view_.showRequest(id);
    } else if (matches_[match].kind == SearchMatch::Kind::Thread) {
        view_.pickAndShow(sliceNear(trace, id, 0, view_.focus().visible().from));
        view_.scrollToThread(id);
    } else {
        const auto find = [id, forward, from = view_.picked().slice(),
                           time = view_.focus().visible().from](const Recording& recording, RunControl& control) {
            return findNamed(recording.trace, id, from, time, forward, &control.stop);
        };
        queryRecording(*job_, session_, find, [this](SliceRef found) {
            view_.pickAndShow(found);
            if (!found) {
                captions_->setStringList({tr("That task never ran")});
                matches_.clear();
                completer_->complete();
            }
        });
    }
}

} // namespace poolscope::ui
