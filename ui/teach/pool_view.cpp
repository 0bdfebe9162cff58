#include "ui/teach/pool_view.h"

#include "ui/session/session.h"
#include "ui/teach/narration.h"
#include "ui/teach/player.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"
#include "ui/timeline/layout/words.h"

#include <QBoxLayout>
#include <QPainter>

namespace poolscope::ui {
namespace {

constexpr std::size_t kMostPoolsShown = 3;
constexpr double kPoolPadding = 12;
constexpr double kNarrowSlot = 11;
/// With room for a short name.
constexpr double kWideSlot = 26;
constexpr double kThreadsTop = 72;
constexpr int kMostSeats = 300;

} // namespace

/// A row of slots for the queue, its head on the left, and a disc for each thread.
class PoolPicture : public QWidget {
public:
    explicit PoolPicture(double magnification) : magnification_(magnification) {
        QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Fixed);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
    }

    void display(std::shared_ptr<const Recording> recording, const PoolView::Entry& entry) {
        recording_ = std::move(recording);
        state_ = entry.state;
        const ThreadGroup& group = recording_->trace.groups[entry.group];
        const Scenario& scenario = *recording_->scenario;
        int most = 1;
        if (group.kind == GroupKind::Pool) {
            const Pool& pool = scenario.pools[group.subject];
            capacity_ = pool.queue;
            most = pool.max;
            limits_ =
                PoolView::tr("core %1, max %2").arg(countText(pool.core), most == kUnbounded ? "∞" : countText(most));
        } else {
            capacity_ = scenario.batchers[group.subject].queue;
            limits_.clear();
        }
        // Threads that it may still start are dashed rings, unless they are too many to say anything.
        seats_ =
            std::min(kMostSeats, std::max<int>({1, static_cast<int>(state_.workers.size()), most <= 60 ? most : 0}));
        setAccessibleName(queueText() + ", " + threadsText());
        setFixedHeight(heightForWidth(width()));
        update();
    }

    int heightForWidth(int width) const override {
        const int columns = columnsIn(width / magnification_);
        const int rows = (seats_ + columns - 1) / columns;
        return qRound((kThreadsTop + rows * pitch() + kPoolPadding - 3) * magnification_);
    }

protected:
    void resizeEvent(QResizeEvent* /*event*/) override { setFixedHeight(heightForWidth(width())); }

    void paintEvent(QPaintEvent* /*event*/) override {
        if (!recording_) {
            return;
        }
        const Theme& theme = currentTheme();
        const QSizeF area = QSizeF(size()) / magnification_;
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(magnification_, magnification_);
        painter.setPen(theme.line);
        painter.setBrush(theme.surface);
        painter.drawRoundedRect(QRectF({}, area).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
        painter.setFont(Theme::font(11));
        painter.setPen(theme.muted);
        const QRectF line(kPoolPadding, 8, area.width() - 2 * kPoolPadding, 16);
        painter.drawText(line, Qt::AlignLeft, PoolView::tr("queue, head first"));
        painter.drawText(line, Qt::AlignRight, queueText());
        painter.drawText(line.translated(0, 45), Qt::AlignLeft, threadsText());
        painter.drawText(line.translated(0, 45), Qt::AlignRight, limits_);
        paintQueue(painter, area.width());
        paintThreads(painter, area.width());
    }

private:
    double pitch() const { return seats_ <= 27 ? 26 : seats_ <= 70 ? 16 : 9; }
    int columnsIn(double width) const {
        return std::max(1, static_cast<int>((width - 2 * kPoolPadding + 3) / pitch()));
    }
    QColor colourOf(Id run) const { return currentTheme().task(recording_->trace.runs[run].task); }

    QString queueText() const {
        if (capacity_ == kUnbounded) {
            return PoolView::tr("%1 waiting").arg(countText(state_.queued));
        }
        return capacity_ == 0 ? PoolView::tr("none")
                              : PoolView::tr("%1 of %2").arg(countText(state_.queued), countText(capacity_));
    }

    QString threadsText() const {
        const auto busy = std::ranges::count_if(state_.workers, [](const auto& worker) { return worker.run != kNoId; });
        return PoolView::tr("%1 of %2 busy").arg(countText(busy), countOf(std::ssize(state_.workers), Noun::Thread));
    }

    /// On what was just filled with the painter's brush.
    void writeName(QPainter& painter, const QRectF& box, Id run) const {
        painter.setFont(Theme::font(10));
        const QString name = taskName(recording_->trace, recording_->trace.runs[run].task);
        const bool fits = painter.fontMetrics().horizontalAdvance(name) <= box.width() - 3;
        painter.setPen(Theme::textOn(painter.brush().color()));
        painter.drawText(box, Qt::AlignCenter, fits ? name : name.left(name.front().isHighSurrogate() ? 2 : 1));
    }

    void paintQueue(QPainter& painter, double width) const {
        const Theme& theme = currentTheme();
        const double span = width - 2 * kPoolPadding + 2;
        const bool wide = capacity_ * kWideSlot <= span;
        const double step = wide ? kWideSlot : kNarrowSlot;
        const int room = static_cast<int>(span / step);
        // If the queue is longer than what is known of it, the unknown part is its head.
        const std::int64_t unknown = state_.queued - std::ssize(state_.queue);
        for (int i = 0; i < std::min(room, capacity_); ++i) {
            const QRectF slot(kPoolPadding + i * step, 28, step - 2, 18);
            if (i == room - 1 && state_.queued > room) {
                painter.setPen(theme.muted);
                painter.drawText(slot.adjusted(-1, 0, 2, 0), Qt::AlignCenter, "…");
                break;
            }
            const bool taken = i < state_.queued;
            painter.setPen(taken ? QPen(Qt::NoPen) : QPen(theme.line));
            painter.setBrush(!taken ? theme.panel : i < unknown ? theme.neutral : colourOf(state_.queue[i - unknown]));
            painter.drawRoundedRect(slot, 2, 2);
            if (wide && taken && i >= unknown) {
                writeName(painter, slot, state_.queue[i - unknown]);
            }
        }
    }

    void paintThreads(QPainter& painter, double width) const {
        const Theme& theme = currentTheme();
        const int columns = columnsIn(width);
        const double size = pitch() - (pitch() > 10 ? 3 : 2);
        for (int i = 0; i < seats_; ++i) {
            const int row = i / columns;
            const QRectF disc(kPoolPadding + i % columns * pitch(), kThreadsTop + row * pitch(), size, size);
            const bool exists = i < std::ssize(state_.workers);
            if (!exists || state_.workers[i].run == kNoId) {
                painter.setPen(QPen(exists ? theme.hatch : theme.border, 1, exists ? Qt::SolidLine : Qt::DashLine));
                painter.setBrush(exists ? theme.panel : theme.surface);
                painter.drawEllipse(disc.adjusted(0.5, 0.5, -0.5, -0.5));
                continue;
            }
            const PoolSnapshot::Worker& worker = state_.workers[i];
            const QColor fill = theme.pale(colourOf(worker.run), worker.waits ? 0.2 : 1);
            painter.setPen(QPen(colourOf(worker.run), 2));
            painter.setBrush(fill);
            painter.drawEllipse(disc.adjusted(1, 1, -1, -1));
            if (size > 20) {
                writeName(painter, disc, worker.run);
            }
        }
    }

    double magnification_;
    std::shared_ptr<const Recording> recording_;
    PoolSnapshot state_;
    QString limits_;
    int capacity_ = 0;
    int seats_ = 1;
};

PoolView::PoolView(Session& session, Player& player, double magnification, QWidget* parent)
    : QWidget(parent), session_(session), player_(player) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    for (std::size_t i = 0; i < kMostPoolsShown; ++i) {
        slots_.emplace_back(new ElidedLabel({}, Tone::Muted, qRound(11 * magnification), QFont::DemiBold),
                            new PoolPicture(magnification));
        column->addWidget(slots_.back().first);
        column->addWidget(slots_.back().second);
    }
    hide();
    connect(&player, &Player::moved, this, &PoolView::refresh);
}

void PoolView::refresh() {
    const std::shared_ptr<const Recording> recording = session_.recording();
    const Trace& trace = recording->trace;
    const Nanos playhead = session_.focus().playhead();
    std::vector<int> groups;
    for (int group = 0; group < std::ssize(trace.groups) && recording->scenario && playhead != kNever; ++group) {
        if (trace.groups[group].kind != GroupKind::Load && !trace.groups[group].threads.empty()) {
            groups.push_back(group);
        }
    }
    if (groups.size() > kMostPoolsShown) {
        // The last place goes to the pool that the narration speaks of.
        const int spoken = player_.currentEvent() ? groupOfEvent(trace, *player_.currentEvent()) : -1;
        groups[kMostPoolsShown - 1] = std::max(groups[kMostPoolsShown - 1], spoken);
        groups.resize(kMostPoolsShown);
    }
    entries_.clear();
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        const auto [heading, picture] = slots_[i];
        if (i < groups.size()) {
            const ThreadGroup& group = trace.groups[groups[i]];
            entries_.push_back({groups[i], poolStateAt(trace, groups[i], playhead, player_.pending())});
            heading->setText(
                (group.kind == GroupKind::Pool ? tr("POOL %1 AT THE PLAYHEAD") : tr("BATCHER %1 AT THE PLAYHEAD"))
                    .arg(qs(group.name)));
            picture->display(recording, entries_.back());
        }
        heading->setVisible(i < groups.size());
        picture->setVisible(i < groups.size());
    }
    setVisible(!groups.empty());
}

} // namespace poolscope::ui
