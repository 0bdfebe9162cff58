#pragma once

#include "engine/trace/records.h"

#include <QWidget>

namespace poolscope::ui {

/// Where some time went, as one stacked bar with a legend below it.
class BreakdownBar : public QWidget {
public:
    explicit BreakdownBar(QWidget* parent = nullptr);

    /// With a `title` it takes less room: one line above a thin bar gives that, the total and the largest part.
    void setBreakdown(const Breakdown& breakdown, const QString& title = {});

    bool hasHeightForWidth() const override { return true; }
    int heightForWidth(int width) const override;
    QSize sizeHint() const override { return {120, heightForWidth(width())}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    struct Part {
        Cause cause;
        double share;
        QString caption;
    };

    /// Where each part's legend entry goes.
    std::vector<QRect> legend(int width) const;
    void paintTitle(QPainter& painter) const;

    std::vector<Part> parts_;
    QString title_;
    QString total_;
};

} // namespace poolscope::ui
