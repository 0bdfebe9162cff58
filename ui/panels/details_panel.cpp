#include "ui/panels/details_panel.h"

#include "ui/panels/request_panel.h"

#include <QBoxLayout>

namespace poolscope::ui {

DetailsPanel::DetailsPanel(Session& session) : request_(new RequestPanel(session)) {
    auto* content = new QWidget;
    column_ = new QVBoxLayout(content);
    column_->setContentsMargins(14, 12, 14, 10);
    column_->setSpacing(14);
    column_->addWidget(request_);
    column_->addStretch(1);
    // Its content gives way, so that nothing is cut off at the side.
    content->setMinimumWidth(1);
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(260);
}

void DetailsPanel::addAbove(QWidget* widget) {
    column_->insertWidget(column_->indexOf(request_), widget);
}

void DetailsPanel::addBelow(QWidget* widget) {
    column_->insertWidget(column_->count() - 1, widget);
}

} // namespace poolscope::ui
