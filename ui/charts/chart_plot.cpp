#include "ui/charts/chart_plot.h"

#include "ui/theme/theme.h"
#include "ui/timeline/layout/words.h"

#include <qcustomplot.h>

#include <cmath>

namespace poolscope::ui {
namespace {

constexpr int kHeadingLine = 18;
constexpr int kLeastChartHeight = 105;

QColor colourOf(const Series& series, const Theme& theme) {
    return series.colour < 0 ? theme.alarm : theme.kind == Theme::Kind::Print ? theme.text : theme.task(series.colour);
}

/// In print, dashes tell the series apart.
QPen penOf(const Series& series, const Theme& theme) {
    constexpr std::array kDashes{Qt::SolidLine, Qt::DashLine, Qt::DotLine, Qt::DashDotLine, Qt::DashDotDotLine};
    const int dash = theme.kind != Theme::Kind::Print ? 0 : series.colour < 0 ? 2 : series.colour;
    return {colourOf(series, theme), 1.8, kDashes.at(dash % kDashes.size()), dash == 0 ? Qt::SquareCap : Qt::FlatCap,
            Qt::RoundJoin};
}

QCPScatterStyle markerOf(const Series& series, const Theme& theme) {
    constexpr std::array kShapes{QCPScatterStyle::ssCircle, QCPScatterStyle::ssSquare, QCPScatterStyle::ssTriangle,
                                 QCPScatterStyle::ssDiamond, QCPScatterStyle::ssTriangleInverted};
    const QColor colour = colourOf(series, theme);
    if (series.style == Series::Style::Crosses) {
        return {QCPScatterStyle::ssCross, QPen(colour, 1.6), Qt::NoBrush, 8};
    }
    const bool hasDots = series.style == Series::Style::Dots && series.points.size() <= 60;
    return hasDots ? QCPScatterStyle(kShapes.at(std::abs(series.colour) % kShapes.size()), colour, colour, 5)
                   : QCPScatterStyle();
}

class ChartTicker : public QCPAxisTicker {
public:
    ChartTicker(ChartAxis axis, int count) : axis_(std::move(axis)) { setTickCount(std::max(count, 2)); }

protected:
    double getTickStep(const QCPRange& range) override {
        const double wanted = range.size() / mTickCount;
        step_ = std::pow(10, std::floor(std::log10(wanted)));
        step_ *= wanted > 6 * step_ ? 10 : wanted > 2.8 * step_ ? 5 : wanted > 1.3 * step_ ? 2 : 1;
        const bool isWhole = axis_.unit == ChartAxis::Unit::Count || !axis_.categories.isEmpty();
        return step_ = isWhole ? std::max(step_, 1.0) : step_;
    }
    QVector<double> createTickVector(double step, const QCPRange& range) override {
        if (!axis_.logarithmic) {
            return QCPAxisTicker::createTickVector(step, range);
        }
        const bool hasRoom = 2 * std::log10(range.upper / range.lower) <= mTickCount + 2;
        QVector<double> ticks;
        for (int power = qFloor(std::log10(range.lower)); power <= std::log10(range.upper); ++power) {
            ticks << std::pow(10, power);
            ticks.insert(ticks.size(), hasRoom ? 1 : 0, 3 * std::pow(10, power));
        }
        return ticks;
    }
    int getSubTickCount(double /*step*/) override { return 0; }
    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override {
        if (axis_.logarithmic) {
            return timeText(std::llround(tick * kMillisecond));
        }
        return QFontMetrics(Theme::font(11)).elidedText(axis_.format(tick, step_).simplified(), Qt::ElideRight, 110);
    }

private:
    ChartAxis axis_;
    double step_ = 1;
};

/// A title, and after it the legend, on as many as three lines.
class ChartHeading : public QCPLayoutElement {
public:
    ChartHeading(QCustomPlot* plot, const Chart& chart, int pixels, int width, const Theme& theme)
        : QCPLayoutElement(plot), font_(Theme::font(pixels, QFont::DemiBold)),
          title_(QFontMetrics(font_).elidedText(chart.title.simplified(), Qt::ElideRight, width - 2 * kIndent)),
          theme_(theme) {
        const QFontMetrics metrics(Theme::font(11));
        QPoint at(kIndent + QFontMetrics(font_).horizontalAdvance(title_) + 14, pixels - 12);
        int lines = 1;
        for (const Series& series : chart.series) {
            const QString name = metrics.elidedText(series.name.simplified(), Qt::ElideRight, 180);
            const int needed = kSample + metrics.horizontalAdvance(name);
            if (name.isEmpty() || (at.x() + needed > width - kIndent && ++lines > 3)) {
                continue;
            }
            at = at.x() + needed > width - kIndent ? QPoint(kIndent, at.y() + kHeadingLine) : at;
            entries_.push_back({at, name, penOf(series, theme), markerOf(series, theme)});
            at.rx() += needed + 12;
        }
        setAutoMargins(QCP::msNone);
        setMinimumSize(0, at.y() + kHeadingLine + 6);
        setMaximumSize(QWIDGETSIZE_MAX, minimumSize().height());
    }

protected:
    void draw(QCPPainter* painter) override {
        const QPoint origin = outerRect().topLeft() + QPoint(0, 17);
        painter->setAntialiasing(true);
        painter->setFont(font_);
        painter->setPen(theme_.text);
        painter->drawText(origin + QPoint(kIndent, font_.pixelSize() - 12), title_);
        painter->setFont(Theme::font(11));
        for (const Entry& entry : entries_) {
            const QPointF left = origin + entry.at - QPoint(0, 4);
            if (entry.marker.shape() != QCPScatterStyle::ssCross) {
                painter->setPen(entry.pen);
                painter->drawLine(QLineF(left, left + QPointF(kSample - 4, 0)));
            }
            entry.marker.applyTo(painter, entry.pen);
            entry.marker.drawShape(painter, left + QPointF(kSample / 2.0 - 2, 0));
            painter->setPen(theme_.muted);
            painter->drawText(origin + entry.at + QPoint(kSample, 0), entry.name);
        }
    }

private:
    static constexpr int kIndent = 12;
    static constexpr int kSample = 22;

    struct Entry {
        QPoint at;
        QString name;
        QPen pen;
        QCPScatterStyle marker;
    };

    QFont font_;
    QString title_;
    Theme theme_;
    std::vector<Entry> entries_;
};

/// Guides with their labels, and a heat map's cells. One element draws them all, where items would be thousands.
class ChartOverlay : public QCPAbstractItem {
public:
    ChartOverlay(QCPAxisRect* area, Chart chart, const Theme& theme)
        : QCPAbstractItem(area->parentPlot()), x_(area->axis(QCPAxis::atBottom)), y_(area->axis(QCPAxis::atLeft)),
          chart_(std::move(chart)), theme_(theme) {
        setClipAxisRect(area);
    }

    double selectTest(const QPointF& /*position*/, bool /*selectable*/, QVariant* /*details*/) const override {
        return -1;
    }

protected:
    void draw(QCPPainter* painter) override {
        painter->setFont(Theme::font(11));
        for (const Series& series : chart_.series) {
            if (series.style == Series::Style::Cells) {
                drawCells(painter, series);
            }
        }
        std::vector<QRectF> taken;
        std::vector<Guide> guides = chart_.guides;
        std::erase_if(guides, [&](const Guide& guide) { return !axisOf(guide)->range().contains(guide.at); });
        std::ranges::for_each(guides, [&](const Guide& guide) { drawGuide(painter, guide); });
        std::ranges::for_each(guides, [&](const Guide& guide) { labelGuide(painter, guide, taken); });
    }

private:
    void drawCells(QCPPainter* painter, const Series& series) const {
        // Smoothed edges are slow, and leave seams between small cells.
        painter->setAntialiasing(false);
        double least = std::numeric_limits<double>::infinity();
        double most = 0;
        for (const ChartPoint& cell : series.points) {
            least = std::fmin(least, cell.high);
            most = std::fmax(most, cell.high);
        }
        for (const ChartPoint& cell : series.points) {
            const QRectF rect(QPointF(x_->coordToPixel(cell.x - 0.5), y_->coordToPixel(cell.y + 0.5)),
                              QPointF(x_->coordToPixel(cell.x + 0.5), y_->coordToPixel(cell.y - 0.5)));
            // Latencies span orders of magnitude, so equal steps of colour are equal factors where they can be.
            const double share = most <= least ? 0
                                 : least > 0   ? std::log(cell.high / least) / std::log(most / least)
                                               : cell.high / most;
            const bool isEmpty = std::isnan(cell.high);
            const QColor fill = isEmpty ? theme_.panel : mix(theme_.accentSoft, theme_.accent, share);
            const double gap = std::min(rect.width(), rect.height()) > 8 ? 0.5 : 0;
            painter->fillRect(rect.adjusted(gap, gap, -gap, -gap), fill);
            if (std::min(rect.width(), rect.height()) < 13) {
                continue;
            }
            const QString text = isEmpty ? "×" : chart_.cells.format(cell.high);
            if (rect.width() >= painter->fontMetrics().horizontalAdvance(text) + 4) {
                painter->setPen(isEmpty ? theme_.alarm : Theme::textOn(fill));
                painter->drawText(rect, Qt::AlignCenter, text);
            }
        }
    }

    QCPAxis* axisOf(const Guide& guide) const { return guide.orientation == Qt::Vertical ? x_ : y_; }
    double pixelOf(const Guide& guide) const { return axisOf(guide)->coordToPixel(guide.at); }
    QColor colourOf(const Guide& guide) const { return guide.strong ? theme_.good : theme_.muted; }

    void drawGuide(QCPPainter* painter, const Guide& guide) const {
        const QRectF area = x_->axisRect()->rect();
        const double at = pixelOf(guide);
        painter->setPen(QPen(colourOf(guide), guide.strong ? 1.5 : 1, guide.strong ? Qt::SolidLine : Qt::DashLine));
        painter->drawLine(guide.orientation == Qt::Vertical ? QLineF(at, area.top(), at, area.bottom())
                                                            : QLineF(area.left(), at, area.right(), at));
    }

    /// To the right of an upright guide, unless another guide or the edge is in the way there.
    void labelGuide(QCPPainter* painter, const Guide& guide, std::vector<QRectF>& taken) const {
        const QRectF area = x_->axisRect()->rect();
        const double at = pixelOf(guide);
        QRectF label(0, 0, painter->fontMetrics().horizontalAdvance(guide.label) + 8, 15);
        const bool crosses = std::ranges::any_of(chart_.guides, [&](const Guide& other) {
            return other.orientation == Qt::Vertical && pixelOf(other) > at && pixelOf(other) < at + label.width();
        });
        const bool onLeft = at + label.width() > area.right() || (crosses && at - label.width() > area.left());
        label.moveTopLeft(guide.orientation == Qt::Vertical
                              ? QPointF(onLeft ? at - label.width() : at, area.top())
                              : QPointF(area.right() - label.width(), std::max(area.top(), at - label.height() - 1)));
        while (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(label); })) {
            label.translate(0, label.height());
        }
        taken.push_back(label);
        QColor veil = theme_.surface;
        veil.setAlpha(215);
        painter->fillRect(label.adjusted(2, 1, -2, -1), veil);
        painter->setPen(colourOf(guide));
        painter->drawText(label, Qt::AlignCenter, guide.label);
    }

    QCPAxis* x_;
    QCPAxis* y_;
    Chart chart_;
    Theme theme_;
};

QCPRange rangeOf(const Chart& chart, Qt::Orientation along) {
    const bool isX = along == Qt::Horizontal;
    const ChartAxis& axis = isX ? chart.x : chart.y;
    if (!axis.categories.isEmpty()) {
        return {-0.5, static_cast<double>(axis.categories.size()) - 0.5};
    }
    if (axis.range) {
        return {axis.range->first, axis.range->second};
    }
    double least = isX ? std::numeric_limits<double>::infinity() : 0;
    double most = 0;
    for (const Series& series : chart.series) {
        for (const ChartPoint& point : series.points) {
            least = std::fmin(least, isX ? point.x : 0);
            most = std::fmax(most, isX ? point.x : std::fmax(point.y, point.high));
        }
    }
    for (const Guide& guide : chart.guides) {
        most = !isX && guide.orientation == Qt::Horizontal ? std::max(most, guide.at) : most;
    }
    if (!(most > least)) {
        return {isX && most > 0 ? most / 2 : 0, most > 0 ? most * 1.5 : 1};
    }
    const double room = (most - least) * (isX ? 0.02 : 0.08);
    return {isX ? std::max(0.0, least - room) : 0, most + room};
}

void styleAxis(QCPAxis* drawn, const Chart& chart, int pixels, const Theme& theme) {
    const bool isX = drawn->orientation() == Qt::Horizontal;
    ChartAxis axis = isX ? chart.x : chart.y;
    drawn->setScaleType(axis.logarithmic ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    drawn->setRange(rangeOf(chart, drawn->orientation()));
    axis.range = {drawn->range().lower, drawn->range().upper};
    const int spacing = isX ? 100 : axis.categories.isEmpty() ? 24 + pixels / 14 : 16;
    drawn->setTicker(QSharedPointer<ChartTicker>::create(axis, pixels / spacing));
    drawn->setBasePen(isX ? QPen(theme.border) : QPen(Qt::NoPen));
    drawn->setTickPen(QPen(isX ? theme.border : QColor(Qt::transparent)));
    drawn->setTickLength(0, isX ? 3 : 0);
    drawn->setTickLabelFont(Theme::font(11));
    drawn->setTickLabelColor(theme.muted);
    drawn->setTickLabelPadding(isX ? 2 : 6);
    drawn->setLabel(axis.label.simplified());
    drawn->setLabelFont(Theme::font(11));
    drawn->setLabelColor(theme.muted);
    drawn->setLabelPadding(2);
    drawn->setPadding(isX ? 2 : 12);
    drawn->setLayer("axes");
    drawn->grid()->setLayer("grid");
    drawn->grid()->setVisible(!isX && axis.categories.isEmpty());
    drawn->grid()->setPen(QPen(theme.line));
    drawn->grid()->setZeroLinePen(Qt::NoPen);
}

void addSeries(QCPAxisRect* area, const Series& series, const Theme& theme) {
    QCPAxis* x = area->axis(QCPAxis::atBottom);
    QCPAxis* y = area->axis(QCPAxis::atLeft);
    const auto column = [&](auto value) {
        QVector<double> values;
        std::ranges::transform(series.points, std::back_inserter(values), value);
        return values;
    };
    const auto graphOf = [&](auto value, const QPen& pen) {
        QCPGraph* graph = area->parentPlot()->addGraph(x, y);
        graph->setData(column(&ChartPoint::x), column(value),
                       std::ranges::is_sorted(series.points, {}, &ChartPoint::x));
        graph->setPen(pen);
        return graph;
    };
    QColor soft = colourOf(series, theme);
    if (series.style == Series::Style::Bars) {
        auto* bars = new QCPBars(x, y);
        bars->setData(column(&ChartPoint::x), column(&ChartPoint::y));
        bars->setWidth(series.points.size() > 1 ? 0.92 * (series.points[1].x - series.points[0].x) : 1);
        soft.setAlpha(170);
        bars->setPen(Qt::NoPen);
        bars->setBrush(soft);
        return;
    }
    if (std::ranges::any_of(series.points, [](const ChartPoint& point) { return point.high > point.low; })) {
        const auto edge = [](double ChartPoint::* side) {
            return [side](const ChartPoint& point) { return std::isnan(point.y) ? point.y : point.*side; };
        };
        QCPGraph* upper = graphOf(edge(&ChartPoint::high), Qt::NoPen);
        soft.setAlpha(50);
        upper->setBrush(soft);
        upper->setChannelFillGraph(graphOf(edge(&ChartPoint::low), Qt::NoPen));
    }
    QCPGraph* graph = graphOf(&ChartPoint::y, penOf(series, theme));
    graph->setScatterStyle(markerOf(series, theme));
    graph->setLineStyle(series.style == Series::Style::Steps     ? QCPGraph::lsStepLeft
                        : series.style == Series::Style::Crosses ? QCPGraph::lsNone
                                                                 : QCPGraph::lsLine);
}

} // namespace

ChartPlot::ChartPlot(QWidget* parent) : QObject(parent), plot_(new QCustomPlot(parent)) {
    plot_->setAttribute(Qt::WA_TransparentForMouseEvents);
    plot_->setFocusPolicy(Qt::NoFocus);
    plot_->setAutoAddPlottableToLegend(false);
    plot_->setPlottingHint(QCP::phCacheLabels, false);
    // Qt is many times slower at one wide line that crosses itself than at its pieces.
    plot_->setPlottingHint(QCP::phFastPolylines);
}

ChartPlot::~ChartPlot() {
    if (!parent()) {
        delete plot_;
    }
}

void ChartPlot::draw(const std::vector<Chart>& charts, const QString& title, QSize size, const Theme& theme) {
    size_ = size;
    areas_.clear();
    plot_->clearItems();
    plot_->clearPlottables();
    QCPLayoutGrid* page = plot_->plotLayout();
    page->clear();
    qDeleteAll(plot_->findChildren<QCPMarginGroup*>());
    plot_->setBackground(theme.surface);
    page->setRowSpacing(0);
    if (!title.isEmpty()) {
        page->addElement(0, 0, new ChartHeading(plot_, {.title = title}, 17, size.width(), theme));
    }
    const auto count = static_cast<int>(charts.size());
    const bool stacked = count <= 1 || size.height() / count >= kLeastChartHeight;
    const QSize each =
        stacked ? QSize(size.width(), size.height() / std::max(count, 1)) : QSize(size.width() / count, size.height());
    auto* grid = new QCPLayoutGrid;
    page->addElement(page->rowCount(), 0, grid);
    grid->setRowSpacing(0);
    auto* leftEdges = new QCPMarginGroup(plot_);
    for (int index = 0; index < count; ++index) {
        const Chart& chart = charts[index];
        const int row = stacked ? 2 * index : 0;
        const int column = stacked ? 0 : index;
        grid->addElement(row, column, new ChartHeading(plot_, chart, 12, each.width(), theme));
        QCPAxisRect* area = areas_.emplace_back(new QCPAxisRect(plot_));
        grid->addElement(row + 1, column, area);
        area->setMinimumSize(20, 20);
        area->setMinimumMargins({40, 6, 26, 6});
        area->setMarginGroup(QCP::msLeft, stacked ? leftEdges : nullptr);
        if (stacked && chart.overTime && !timeMargins_.isNull()) {
            area->setAutoMargins(QCP::msTop | QCP::msBottom);
            area->setMargins(timeMargins_);
        }
        styleAxis(area->axis(QCPAxis::atBottom), chart, each.width(), theme);
        styleAxis(area->axis(QCPAxis::atLeft), chart, each.height() - 45, theme);
        const bool sharesAxis = stacked && index + 1 < count && chart.overTime && charts[index + 1].overTime;
        area->axis(QCPAxis::atBottom)->setTickLabels(!sharesAxis);
        for (const Series& series : chart.series) {
            if (series.style != Series::Style::Cells) {
                addSeries(area, series, theme);
            }
        }
        new ChartOverlay(area, chart, theme);
    }
    if (parent()) {
        plot_->setGeometry({{}, size});
        plot_->setViewport({{}, size});
        plot_->replot();
    }
}

QPicture ChartPlot::picture() {
    QPicture picture;
    QCPPainter painter(&picture);
    painter.setModes(QCPPainter::pmVectorized | QCPPainter::pmNoCaching | QCPPainter::pmNonCosmetic);
    plot_->toPainter(&painter, size_.width(), size_.height());
    painter.end();
    return picture;
}

int ChartPlot::chartAt(QPointF pixel) const {
    const auto found = std::ranges::find_if(
        areas_, [&](const QCPAxisRect* area) { return area->outerRect().contains(pixel.toPoint()); });
    return found == areas_.end() ? -1 : static_cast<int>(found - areas_.begin());
}

QRect ChartPlot::areaOf(int chart) const {
    return areas_[chart]->rect();
}

QPointF ChartPlot::pixelOf(int chart, QPointF value) const {
    return {areas_[chart]->axis(QCPAxis::atBottom)->coordToPixel(value.x()),
            areas_[chart]->axis(QCPAxis::atLeft)->coordToPixel(value.y())};
}

} // namespace poolscope::ui
