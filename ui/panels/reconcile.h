#pragma once

#include <QBoxLayout>
#include <QWidget>

#include <algorithm>
#include <vector>

namespace poolscope::ui {

/// Makes `widgets`, which fill `column`, one for each of `specs`. Those whose spec is still there are left alone, so
/// that no control is replaced under a dragging pointer or a typing cursor.
template <class Widget, class Spec, class Make>
void reconcile(std::vector<Widget*>& widgets, const std::vector<Spec>& specs, QBoxLayout* column, Make make) {
    const auto matches = [](const Widget* widget, const Spec& spec) { return widget->spec() == spec; };
    if (std::ranges::equal(widgets, specs, matches)) {
        return;
    }
    std::vector<Widget*> old = std::exchange(widgets, {});
    for (const Spec& spec : specs) {
        const auto kept = std::ranges::find_if(old, [&](const Widget* widget) { return matches(widget, spec); });
        Widget* widget = kept == old.end() ? make(spec) : *kept;
        std::erase(old, widget);
        column->removeWidget(widget);
        column->insertWidget(static_cast<int>(widgets.size()), widget);
        widget->show();
        widgets.push_back(widget);
    }
    for (Widget* gone : old) {
        // It may be the one whose edit brought this about. Losing the focus must not make it edit again.
        for (QObject* part : gone->template findChildren<QObject*>()) {
            part->blockSignals(true);
            part->setObjectName({});
        }
        column->removeWidget(gone);
        gone->setObjectName({});
        gone->hide();
        gone->deleteLater();
    }
}

} // namespace poolscope::ui
