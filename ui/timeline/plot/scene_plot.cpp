#include "ui/timeline/plot/scene_plot.h"

#include "ui/timeline/scene/scene.h"

#include <qcustomplot.h>

namespace poolscope::ui {
namespace {

/// The scene brings its own axis, in integer nanoseconds, which QCustomPlot's doubles could not keep exact.
class ScenePlottable : public QCPAbstractPlottable {
public:
    ScenePlottable(QCustomPlot& plot, ScenePlot& owner) : QCPAbstractPlottable(plot.xAxis, plot.yAxis), owner_(owner) {
        // Or else QCustomPlot would move it by half a pixel.
        setAntialiased(false);
    }

    double selectTest(const QPointF& point, bool /*onlySelectable*/, QVariant* /*details*/) const override {
        return owner_.scene().targetAt(point / owner_.magnification()).kind == Target::Kind::None ? -1 : 0;
    }

    QCPRange getKeyRange(bool& found, QCP::SignDomain /*domain*/) const override {
        found = true;
        return {0, owner_.scene().size.width()};
    }

    QCPRange getValueRange(bool& found, QCP::SignDomain /*domain*/, const QCPRange& /*keys*/) const override {
        found = true;
        return {0, owner_.scene().size.height()};
    }

protected:
    QRect clipRect() const override { return mParentPlot->viewport(); }

    void draw(QCPPainter* painter) override {
        painter->setClipping(false);
        painter->scale(owner_.magnification(), owner_.magnification());
        paintScene(*painter, owner_.scene());
        painter->QPainter::setRenderHint(QPainter::Antialiasing);
        owner_.paintOverlay(*painter);
    }

    void drawLegendIcon(QCPPainter* /*painter*/, const QRectF& /*rect*/) const override {}

private:
    ScenePlot& owner_;
};

/// Paints straight into the window. Clearing a buffer and copying it there would take as long as the rest of a frame.
class BarePlot : public QCustomPlot {
public:
    explicit BarePlot(ScenePlot& owner) : QCustomPlot(&owner) {
        setAttribute(Qt::WA_TransparentForMouseEvents);
        setAttribute(Qt::WA_OpaquePaintEvent);
        setFocusPolicy(Qt::NoFocus);
        // A background and the axes would each cost a good part of a frame.
        setBackground(Qt::NoBrush);
        layer("overlay")->setMode(QCPLayer::lmLogical);
        xAxis->setVisible(false);
        yAxis->setVisible(false);
        axisRect()->setAutoMargins(QCP::msNone);
        axisRect()->setMargins({});
        new ScenePlottable(*this, owner);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QCPPainter painter(this);
        toPainter(&painter);
    }

    void resizeEvent(QResizeEvent* /*event*/) override {}
};

} // namespace

ScenePlot::ScenePlot(QWidget* parent) : QWidget(parent), plot_(new BarePlot(*this)) {}

void ScenePlot::replotSoon() {
    if (std::exchange(replotIsDue_, true)) {
        return;
    }
    // Laying out may move other widgets, which must not happen while they are painted.
    QTimer::singleShot(0, this, [this] {
        replotIsDue_ = false;
        if (isVisible()) {
            scene();
        }
        plot_->update();
    });
}

void ScenePlot::updateOverlay() {
    plot_->update();
}

void ScenePlot::resizeEvent(QResizeEvent* /*event*/) {
    plot_->setGeometry(rect());
    scene();
}

} // namespace poolscope::ui
