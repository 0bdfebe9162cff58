#include "ui/theme/style.h"

#include "ui/theme/theme.h"
#include "ui/theme/widgets.h"

#include <QAbstractSpinBox>
#include <QComboBox>
#include <QMenu>
#include <QPainter>
#include <QProxyStyle>
#include <QStyleOption>

namespace poolscope::ui {
namespace {

constexpr int kControlHeight = 28;
constexpr double kCornerRadius = 6;

bool is(const QStyleOption* option, QStyle::State state) {
    return (option->state & state) == state;
}

bool hasKeyboardFocus(const QStyleOption* option) {
    return is(option, QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

bool isHovered(const QStyleOption* option) {
    return is(option, QStyle::State_MouseOver | QStyle::State_Enabled);
}

void drawBox(QPainter* painter, const QRectF& box, const QColor& fill, const QColor& edge, double edgeWidth = 1,
             double radius = kCornerRadius) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(edge, edgeWidth));
    painter->setBrush(fill);
    const double inset = edgeWidth / 2;
    painter->drawRoundedRect(box.adjusted(inset, inset, -inset, -inset), radius, radius);
    painter->restore();
}

void drawStroke(QPainter* painter, const QPolygonF& points, const QColor& colour) {
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(colour, 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter->drawPolyline(points);
    painter->restore();
}

/// It points down when `degrees` is 0.
void drawChevron(QPainter* painter, const QRectF& box, int degrees, const QColor& colour) {
    const QTransform turn = QTransform::fromTranslate(box.center().x(), box.center().y()).rotate(degrees);
    drawStroke(painter, turn.map(QPolygonF({{-3.5, -1.5}, {0, 2}, {3.5, -1.5}})), colour);
}

ButtonLook lookNow(const QStyleOption* option, const QWidget* widget) {
    const auto* push = qstyleoption_cast<const QStyleOptionButton*>(option);
    const ButtonLook look = lookOf(widget);
    if (look == ButtonLook::Primary || (push && push->features.testFlag(QStyleOptionButton::DefaultButton))) {
        return is(option, QStyle::State_Enabled) ? ButtonLook::Primary : ButtonLook::Plain;
    }
    if (is(option, QStyle::State_On)) {
        return ButtonLook::Soft;
    }
    const bool flat =
        is(option, QStyle::State_AutoRaise) || (push && push->features.testFlag(QStyleOptionButton::Flat));
    return flat ? ButtonLook::Quiet : look;
}

QColor captionColour(const QStyleOption* option, ButtonLook look) {
    const Theme& theme = currentTheme();
    if (!is(option, QStyle::State_Enabled)) {
        return option->palette.color(QPalette::Disabled, QPalette::ButtonText);
    }
    const std::array colours{theme.text, Theme::textOn(theme.accent), theme.accent, theme.muted};
    return colours[static_cast<int>(look)];
}

void drawButtonFace(const QStyleOption* option, QPainter* painter, ButtonLook look) {
    const Theme& theme = currentTheme();
    const double shade = is(option, QStyle::State_Sunken) ? 0.12 : isHovered(option) ? 0.05 : 0;
    const std::array fills{theme.surface, theme.accent, theme.accentSoft, theme.panel};
    const std::array edges{theme.border, theme.accent, mix(theme.accentSoft, theme.accent, 0.2),
                           QColor(Qt::transparent)};
    const QColor fill = look == ButtonLook::Quiet && shade == 0 ? QColor(Qt::transparent)
                                                                : mix(fills[static_cast<int>(look)], theme.text, shade);
    if (hasKeyboardFocus(option)) {
        drawBox(painter, option->rect, fill, look == ButtonLook::Primary ? theme.text : theme.accent, 2);
    } else {
        drawBox(painter, option->rect, fill, edges[static_cast<int>(look)]);
    }
}

void drawField(const QStyleOption* option, QPainter* painter) {
    const Theme& theme = currentTheme();
    const bool focused = is(option, QStyle::State_HasFocus);
    const QColor edge = focused ? theme.accent : mix(theme.border, theme.text, isHovered(option) ? 0.2 : 0);
    drawBox(painter, option->rect, is(option, QStyle::State_Enabled) ? theme.surface : theme.panel, edge,
            focused ? 1.5 : 1);
}

void drawTick(const QStyleOption* option, QPainter* painter, bool round) {
    const Theme& theme = currentTheme();
    const bool on = is(option, QStyle::State_On);
    const QPointF centre = QRectF(option->rect).center();
    const QRectF box(centre - QPointF(8, 8), QSizeF(16, 16));
    const QColor colour = is(option, QStyle::State_Enabled) ? theme.accent : theme.neutral;
    const QColor edge = hasKeyboardFocus(option) ? theme.text : on ? colour : mix(theme.border, theme.text, 0.2);
    drawBox(painter, box, on ? colour : theme.surface, edge, hasKeyboardFocus(option) ? 2 : 1, round ? 8 : 4);
    if (on && round) {
        drawBox(painter, box.adjusted(5, 5, -5, -5), theme.surface, theme.surface, 1, 3);
    } else if (on) {
        drawStroke(painter, QPolygonF({{-3.5, 0}, {-1, 2.7}, {3.7, -2.7}}).translated(centre), Theme::textOn(colour));
    }
}

void drawTab(const QStyleOptionTab* tab, QPainter* painter) {
    const Theme& theme = currentTheme();
    const bool selected = is(tab, QStyle::State_Selected);
    if (selected && hasKeyboardFocus(tab)) {
        drawBox(painter, tab->rect.adjusted(1, 3, -1, -4), theme.accentSoft, theme.accent);
    }
    if (selected) {
        painter->fillRect(tab->rect.adjusted(8, tab->rect.height() - 2, -8, 0), theme.accent);
    }
    painter->save();
    QFont font = painter->font();
    font.setWeight(selected ? QFont::DemiBold : QFont::Normal);
    painter->setFont(font);
    const QColor idle = is(tab, QStyle::State_Enabled) ? theme.muted : theme.neutral;
    painter->setPen(selected ? theme.accent : isHovered(tab) ? theme.text : idle);
    painter->drawText(tab->rect, Qt::AlignCenter | Qt::TextHideMnemonic, tab->text);
    painter->restore();
}

void drawProgress(const QStyleOptionProgressBar* bar, QPainter* painter) {
    const Theme& theme = currentTheme();
    QRectF track(bar->rect.x(), QRectF(bar->rect).center().y() - 2, bar->rect.width(), 4);
    drawBox(painter, track, theme.border, Qt::transparent, 0, 2);
    if (bar->maximum > bar->minimum && bar->progress > bar->minimum) {
        track.setWidth(track.width() * (bar->progress - bar->minimum) / (bar->maximum - bar->minimum));
        drawBox(painter, track, theme.accent, Qt::transparent, 0, 2);
    }
}

class FlatStyle : public QProxyStyle {
public:
    FlatStyle() : QProxyStyle("fusion") {}

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override {
        const Theme& theme = currentTheme();
        switch (element) {
        case PE_PanelButtonCommand:
        case PE_PanelButtonTool: return drawButtonFace(option, painter, lookNow(option, widget));
        case PE_PanelLineEdit:
            if (const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
                frame && frame->lineWidth > 0) {
                return drawField(option, painter);
            }
            if (widget &&
                (qobject_cast<QComboBox*>(widget->parent()) || qobject_cast<QAbstractSpinBox*>(widget->parent()))) {
                return;
            }
            break;
        case PE_IndicatorCheckBox:
        case PE_IndicatorItemViewItemCheck: return drawTick(option, painter, false);
        case PE_IndicatorRadioButton: return drawTick(option, painter, true);
        case PE_IndicatorArrowDown: return drawChevron(painter, option->rect, 0, theme.muted);
        case PE_IndicatorArrowLeft: return drawChevron(painter, option->rect, 90, theme.muted);
        case PE_IndicatorArrowUp: return drawChevron(painter, option->rect, 180, theme.muted);
        case PE_IndicatorArrowRight: return drawChevron(painter, option->rect, 270, theme.muted);
        case PE_Frame:
            return drawBox(painter, option->rect, Qt::transparent,
                           is(option, State_HasFocus) ? theme.accent : theme.border, 1, 0);
        case PE_PanelMenu:
        case PE_PanelTipLabel: return drawBox(painter, option->rect, theme.surface, theme.border, 1, 0);
        case PE_FrameFocusRect:
            if (hasKeyboardFocus(option) && !qobject_cast<const QAbstractButton*>(widget)) {
                drawBox(painter, option->rect, Qt::transparent, theme.accent, 1, 3);
            }
            return;
        case PE_PanelScrollAreaCorner:
        case PE_FrameMenu:
        case PE_FrameTabBarBase:
        case PE_FrameTabWidget:
        case PE_FrameStatusBarItem: return;
        default: break;
        }
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }

    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
        const Theme& theme = currentTheme();
        switch (element) {
        case CE_PushButtonBevel: return drawButtonFace(option, painter, lookNow(option, widget));
        case CE_PushButtonLabel: return drawCaption(*static_cast<const QStyleOptionButton*>(option), painter, widget);
        case CE_TabBarTab: return drawTab(static_cast<const QStyleOptionTab*>(option), painter);
        case CE_ProgressBar: return drawProgress(static_cast<const QStyleOptionProgressBar*>(option), painter);
        case CE_Splitter: return painter->fillRect(option->rect, isHovered(option) ? theme.accent : theme.line);
        case CE_MenuItem:
            if (const auto* item = qstyleoption_cast<const QStyleOptionMenuItem*>(option);
                item && item->menuItemType == QStyleOptionMenuItem::Separator && item->text.isEmpty()) {
                return painter->fillRect(item->rect.x(), item->rect.center().y(), item->rect.width(), 1, theme.line);
            }
            return QProxyStyle::drawControl(element, option, painter, widget);
        case CE_MenuBarEmptyArea: return painter->fillRect(option->rect, theme.panel);
        case CE_MenuBarItem:
            painter->fillRect(option->rect, theme.panel);
            if (is(option, State_Selected)) {
                drawBox(painter, option->rect.adjusted(0, 1, 0, -1), theme.line, Qt::transparent, 0, 4);
            }
            return QCommonStyle::drawControl(element, option, painter, widget); // NOLINT(bugprone-parent-virtual-call)
        case CE_HeaderSection:
        case CE_HeaderEmptyArea:
            painter->fillRect(option->rect,
                              widget && widget->backgroundRole() == QPalette::Window ? theme.panel : theme.surface);
            return painter->fillRect(option->rect.adjusted(0, option->rect.height() - 1, 0, 0), theme.line);
        case CE_HeaderLabel: {
            QStyleOptionHeader header = *static_cast<const QStyleOptionHeader*>(option);
            header.palette.setColor(QPalette::ButtonText, theme.muted);
            return QProxyStyle::drawControl(element, &header, painter, widget);
        }
        default: QProxyStyle::drawControl(element, option, painter, widget);
        }
    }

    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override {
        const QColor& muted = currentTheme().muted;
        switch (control) {
        case CC_Slider: return drawSlider(option, painter, widget);
        case CC_ScrollBar: return drawScrollBar(option, painter, widget);
        case CC_ComboBox:
            drawField(option, painter);
            return drawChevron(painter, subControlRect(control, option, SC_ComboBoxArrow, widget), 0, muted);
        case CC_SpinBox:
            drawField(option, painter);
            if (static_cast<const QStyleOptionSpinBox*>(option)->buttonSymbols != QAbstractSpinBox::NoButtons) {
                drawChevron(painter, subControlRect(control, option, SC_SpinBoxUp, widget), 180, muted);
                drawChevron(painter, subControlRect(control, option, SC_SpinBoxDown, widget), 0, muted);
            }
            return;
        default: QProxyStyle::drawComplexControl(control, option, painter, widget);
        }
    }

    QRect subControlRect(ComplexControl control, const QStyleOptionComplex* option, SubControl part,
                         const QWidget* widget) const override {
        const QRect box = QProxyStyle::subControlRect(control, option, part, widget);
        return control == CC_ComboBox && part == SC_ComboBoxEditField ? box.adjusted(4, 0, 0, 0) : box;
    }

    QRect subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const override {
        const QRect box = QProxyStyle::subElementRect(element, option, widget);
        const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
        return element == SE_LineEditContents && frame && frame->lineWidth > 0 ? box.adjusted(4, 0, -4, 0) : box;
    }

    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& content,
                           const QWidget* widget) const override {
        const QSize size = QProxyStyle::sizeFromContents(type, option, content, widget);
        const int height = std::max(kControlHeight, content.height() + 8);
        switch (type) {
        case CT_PushButton: return {content.width() + (lookOf(widget) == ButtonLook::Quiet ? 14 : 26), height};
        case CT_ToolButton: return size.expandedTo({kControlHeight, kControlHeight});
        case CT_SpinBox: return {size.width() + 8, std::max(kControlHeight, option->fontMetrics.height() + 8)};
        case CT_LineEdit:
        case CT_ComboBox: return {size.width() + 8, height};
        case CT_TabBarTab:
            return {option->fontMetrics.horizontalAdvance(static_cast<const QStyleOptionTab*>(option)->text) + 28,
                    option->fontMetrics.height() + 18};
        case CT_MenuItem: return size + QSize(8, size.height() > 16 ? 5 : 0);
        case CT_ItemViewItem: return size.expandedTo({0, 24});
        default: return size;
        }
    }

    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override {
        switch (metric) {
        case PM_ScrollBarExtent: return 10;
        case PM_SplitterWidth: return 1;
        case PM_SliderThickness:
        case PM_SliderLength: return 18;
        case PM_IndicatorWidth:
        case PM_IndicatorHeight:
        case PM_ExclusiveIndicatorWidth:
        case PM_ExclusiveIndicatorHeight: return 16;
        case PM_MenuBarVMargin: return 3;
        case PM_MenuVMargin:
        case PM_MenuHMargin: return 4;
        case PM_MenuBarHMargin:
        case PM_ToolTipLabelFrameWidth: return 6;
        default: return QProxyStyle::pixelMetric(metric, option, widget);
        }
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* data) const override {
        switch (hint) {
        case SH_ComboBox_Popup:
        case SH_ComboBox_AllowWheelScrolling:
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_EtchDisabledText: return 0;
        case SH_UnderlineShortcut: return int{qobject_cast<const QMenu*>(widget) != nullptr};
        case SH_Slider_AbsoluteSetButtons: return Qt::LeftButton;
        case SH_Table_GridLineColor: return static_cast<int>(currentTheme().line.rgba());
        default: return QProxyStyle::styleHint(hint, option, widget, data);
        }
    }

private:
    void drawCaption(QStyleOptionButton option, QPainter* painter, const QWidget* widget) const {
        const ButtonLook look = lookNow(&option, widget);
        const QColor colour = captionColour(&option, look);
        option.palette.setColor(QPalette::ButtonText, colour);
        if (option.features.testFlag(QStyleOptionButton::HasMenu)) {
            drawChevron(painter, option.rect.adjusted(option.rect.width() - 22, 0, -2, 0), 0, colour);
        }
        painter->save();
        if (look == ButtonLook::Primary || look == ButtonLook::Soft) {
            QFont font = painter->font();
            font.setWeight(QFont::DemiBold);
            painter->setFont(font);
        }
        QProxyStyle::drawControl(CE_PushButtonLabel, &option, painter, widget);
        painter->restore();
    }

    void drawSlider(const QStyleOptionComplex* option, QPainter* painter, const QWidget* widget) const {
        if (!is(option, State_Horizontal)) {
            return QProxyStyle::drawComplexControl(CC_Slider, option, painter, widget);
        }
        const Theme& theme = currentTheme();
        const QColor colour = is(option, State_Enabled) ? theme.accent : theme.neutral;
        const QPointF knob(QRectF(subControlRect(CC_Slider, option, SC_SliderHandle, widget)).center().x(),
                           QRectF(option->rect).center().y());
        QRectF track(option->rect.x(), knob.y() - 2, option->rect.width(), 4);
        drawBox(painter, track, theme.border, Qt::transparent, 0, 2);
        track.setRight(knob.x());
        drawBox(painter, track, colour, Qt::transparent, 0, 2);
        const bool lit = hasKeyboardFocus(option) || is(option, State_Sunken);
        const QColor fill = lit ? colour : isHovered(option) ? theme.accentSoft : theme.surface;
        drawBox(painter, QRectF(knob - QPointF(8, 8), QSizeF(16, 16)), fill, colour, 2, 7);
    }

    void drawScrollBar(const QStyleOptionComplex* option, QPainter* painter, const QWidget* widget) const {
        const Theme& theme = currentTheme();
        const auto* bar = static_cast<const QStyleOptionSlider*>(option);
        if (bar->maximum > bar->minimum) {
            const QRect handle = subControlRect(CC_ScrollBar, option, SC_ScrollBarSlider, widget);
            drawBox(painter, handle.adjusted(2, 2, -2, -2), isHovered(option) ? theme.hatch : theme.neutral,
                    Qt::transparent, 0, 3);
        }
    }
};

} // namespace

QStyle* makeStyle() {
    return new FlatStyle;
}

} // namespace poolscope::ui
