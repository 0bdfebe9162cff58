// Shows a scene through a QCustomPlot plottable. It has a folder of its own, since QCustomPlot's header is slow to
// compile.
#pragma once

#include <QWidget>

#include <functional>

class QCustomPlot;

namespace poolscope::ui {

struct Scene;

/// Mouse and key events come to this widget, not to the plot within it.
class ScenePlot : public QWidget {
public:
    explicit ScenePlot(QWidget* parent = nullptr);

    /// Up to date. Its units are `magnification` pixels large.
    virtual const Scene& scene() = 0;
    virtual double magnification() const = 0;
    /// For what moves often, like a playhead: it is painted over the scene, which stays as it is.
    virtual void paintOverlay(QPainter& painter) = 0;

    /// Paints the scene again soon, once however often it is called.
    void replotSoon();
    void updateOverlay();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    QCustomPlot* plot_;
    bool replotIsDue_ = false;
};

} // namespace poolscope::ui
