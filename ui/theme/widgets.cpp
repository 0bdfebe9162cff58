#include "ui/theme/widgets.h"

#include "ui/theme/lines.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QBoxLayout>
#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

#include <map>
#include <tuple>

namespace poolscope::ui {
namespace {

constexpr const char* kLookProperty = "look";

void dress(QLabel* label, const QString& text, Tone tone, int pixels, QFont::Weight weight) {
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setFont(Theme::font(pixels, weight));
    setTone(label, tone);
}

class Hairline : public QWidget {
protected:
    void paintEvent(QPaintEvent* /*event*/) override { QPainter(this).fillRect(rect(), currentTheme().line); }
};

/// Layouts ask for its height many times over, and each time a QLabel would set all of its text again.
class Paragraph : public QLabel {
public:
    int heightForWidth(int width) const override {
        const Content content{text(), font(), contentsMargins()};
        if (std::exchange(measured_, content) != content || heights_.size() > kMostWidths) {
            heights_.clear();
        }
        const auto [known, fresh] = heights_.try_emplace(width);
        if (fresh) {
            known->second = QLabel::heightForWidth(width);
        }
        return known->second;
    }

    QSize sizeHint() const override {
        return takesAnyWidth() ? QSize(width(), heightForWidth(width())) : QLabel::sizeHint();
    }
    QSize minimumSizeHint() const override { return takesAnyWidth() ? QSize(1, 1) : QLabel::minimumSizeHint(); }

private:
    using Content = std::tuple<QString, QFont, QMargins>;
    static constexpr std::size_t kMostWidths = 16;

    /// Then the search for a pleasing one is spared.
    bool takesAnyWidth() const { return sizePolicy().horizontalPolicy() == QSizePolicy::Ignored; }

    mutable Content measured_;
    mutable std::map<int, int> heights_;
};

} // namespace

QLabel* plainLabel(const QString& text, Tone tone, int pixels, QFont::Weight weight) {
    auto* label = new QLabel;
    dress(label, text, tone, pixels, weight);
    return label;
}

QLabel* paragraph(const QString& text, Tone tone, int pixels) {
    auto* label = new Paragraph;
    dress(label, text, tone, pixels, QFont::Normal);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // Or one long word would widen the panel.
    return label;
}

void setTone(QWidget* label, Tone tone) {
    // The application's palette keeps the theme's colours under these roles.
    static constexpr std::array kRoles{QPalette::WindowText, QPalette::PlaceholderText, QPalette::Link,
                                       QPalette::BrightText, QPalette::LinkVisited};
    label->setForegroundRole(kRoles[static_cast<int>(tone)]);
    label->update();
}

ElidedLabel::ElidedLabel(const QString& text, Tone tone, int pixels, QFont::Weight weight) {
    dress(this, text, tone, pixels, weight);
}

QSize ElidedLabel::minimumSizeHint() const {
    return {0, fontMetrics().height()};
}

bool ElidedLabel::event(QEvent* event) {
    if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && sizeHint().width() > width()) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTip(text()), this);
        return true;
    }
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    writeLine(painter, contentsRect(), text(), alignment());
}

QLabel* sectionHeading(const QString& text) {
    return new ElidedLabel(text, Tone::Muted, 12, QFont::DemiBold);
}

QPushButton* button(const QString& caption, ButtonLook look) {
    auto* made = new QPushButton(caption);
    setLook(made, look);
    return made;
}

void setLook(QWidget* button, ButtonLook look) {
    button->setProperty(kLookProperty, static_cast<int>(look));
    button->update();
}

ButtonLook lookOf(const QWidget* button) {
    return button ? static_cast<ButtonLook>(button->property(kLookProperty).toInt()) : ButtonLook::Plain;
}

Card::Card(QWidget* parent) : QWidget(parent), column_(new QVBoxLayout(this)) {
    column_->setContentsMargins(13, 12, 13, 13);
    column_->setSpacing(8);
}

void Card::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(currentTheme().line);
    painter.setBrush(currentTheme().surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
}

QWidget* hairline(Qt::Orientation orientation) {
    auto* line = new Hairline;
    if (orientation == Qt::Horizontal) {
        line->setFixedHeight(1);
    } else {
        line->setFixedWidth(1);
    }
    return line;
}

void fillWithSurface(QWidget* widget) {
    widget->setBackgroundRole(QPalette::Base);
    widget->setAutoFillBackground(true);
}

} // namespace poolscope::ui
