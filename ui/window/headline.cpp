#include "ui/window/headline.h"

#include "ui/session/session.h"
#include "ui/theme/lines.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"
#include "ui/timeline/layout/timeline_layout.h"

#include <QComboBox>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace poolscope::ui {
namespace {

constexpr int kHeadlineMargin = 20;
constexpr int kNoteGap = 8;
constexpr int kFigureGap = 14;

QFont valueFont() {
    return Theme::font(22, QFont::DemiBold);
}

int widthNeeded(const HeadlineFigure& figure) {
    const QFont small = Theme::font(12);
    const int note = figure.note.isEmpty() ? 0 : kNoteGap + std::min(widthOfLine(figure.note, small), 150);
    return kFigureGap +
           std::max(std::min(widthOfLine(figure.caption, small), 170), widthOfLine(figure.value, valueFont()) + note);
}

} // namespace

Headline::Headline(Session& session) : session_(session), loads_(new QComboBox(this)) {
    setFixedHeight(62);
    loads_->setObjectName("shown load");
    loads_->setAccessibleName(tr("Load entry"));
    loads_->setToolTip(tr("The load entry that latency, throughput and failures are of"));
    loads_->setGeometry(14, 17, 120, 28);
    loads_->hide();
    connect(loads_, &QComboBox::activated, this, [this](int load) {
        session_.showLoad(load);
        if (const Id request = session_.focus().request(); request != kNoId && !session_.isLive()) {
            session_.focus().setVisible(typicalRange(*session_.recording(), request));
        }
        refresh();
    });
    setAccessibleName(tr("Results"));
    connect(&session, &Session::recordingChanged, this, &Headline::refresh);
    connect(&session, &Session::baselineChanged, this, &Headline::refresh);
    connect(&session, &Session::resultsHiddenChanged, this, &Headline::refresh);
    connect(&session.focus(), &Focus::selectionChanged, this, &Headline::refresh);
}

void Headline::refreshLoads() {
    const std::shared_ptr<const Scenario> scenario = session_.recording()->scenario;
    const int count = scenario ? static_cast<int>(scenario->loads.size()) : 0;
    while (loads_->count() > count) {
        loads_->removeItem(loads_->count() - 1);
    }
    for (int index = 0; index < count; ++index) {
        if (index == loads_->count()) {
            loads_->addItem({});
        }
        loads_->setItemText(index, qs(scenario->loads[index].name));
    }
    loads_->setCurrentIndex(session_.shownLoad());
    if (loads_->isHidden() != (count < 2)) {
        loads_->setHidden(count < 2);
        update();
    }
}

void Headline::refresh() {
    refreshLoads();
    std::vector<HeadlineFigure> figures = headlineFigures(session_);
    if (figures != figures_) {
        figures_ = std::move(figures);
        QStringList spoken;
        for (const HeadlineFigure& figure : figures_) {
            spoken << (figure.caption + " " + figure.value + " " + figure.note).trimmed();
        }
        setAccessibleDescription(spoken.join("; "));
        update();
    }
}

std::vector<QRect> Headline::boxes() const {
    int left = loads_->isHidden() ? kHeadlineMargin : loads_->geometry().right() + kFigureGap;
    const int room = width() - left - kHeadlineMargin + kFigureGap;
    std::vector<int> widths;
    int total = 0;
    for (const HeadlineFigure& figure : figures_) {
        // The pools' figures give way before those of the requests are cut short.
        const int needed = widthNeeded(figure);
        if (widths.size() >= 3 && total + needed > room + kFigureGap) {
            break;
        }
        widths.push_back(needed);
        total += needed;
    }
    // Equal columns keep still while the numbers change. Only when they are too narrow does each get what it needs.
    const bool equal = std::ranges::all_of(widths, [room](int needed) { return needed <= room / 5; });
    std::vector<QRect> result;
    for (const int needed : widths) {
        const int given = equal ? room / 5 : total <= room ? needed + (room - total) / 5 : needed * room / total;
        result.emplace_back(left, 0, given - kFigureGap + 4, height());
        left += given;
    }
    return result;
}

bool Headline::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::vector<QRect> places = boxes();
    for (std::size_t index = 0; index < places.size(); ++index) {
        if (const HeadlineFigure& figure = figures_[index]; places[index].contains(help->pos())) {
            const QString text = QString("%1: %2  %3\n%4").arg(figure.caption, figure.value, figure.note, figure.help);
            QToolTip::showText(help->globalPos(), plainTip(text.trimmed()), this, places[index]);
        }
    }
    return true;
}

void Headline::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = currentTheme();
    QPainter painter(this);
    const auto write = [&painter](const QString& text, QPoint at, int right, const QFont& font, const QColor& colour) {
        painter.setFont(font);
        painter.setPen(colour);
        const QFontMetrics metrics = painter.fontMetrics();
        writeLine(painter, {at.x(), at.y() - metrics.ascent(), right - at.x(), metrics.height()}, text);
    };
    const std::vector<QRect> places = boxes();
    for (std::size_t index = 0; index < places.size(); ++index) {
        const HeadlineFigure& figure = figures_[index];
        const QRect& box = places[index];
        const QColor& tone = figure.tone == Tone::Alarm  ? theme.alarm
                             : figure.tone == Tone::Good ? theme.good
                                                         : theme.muted;
        write(figure.caption, {box.x(), 22}, box.right(), Theme::font(12), theme.muted);
        write(figure.value, {box.x(), 48}, box.right() + kFigureGap, valueFont(), theme.text);
        const int used = widthOfLine(figure.value, valueFont());
        write(figure.note, {box.x() + used + kNoteGap, 48}, box.right(), Theme::font(12), tone);
    }
}

} // namespace poolscope::ui
