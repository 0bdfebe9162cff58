// How both editors change the document.
#pragma once

#include "engine/scenario/scenario_editor.h"
#include "ui/session/session.h"

namespace poolscope::ui {

/// One step of the history, for this variant or all as the user has chosen. If it is refused, the window says why.
inline bool applyEdit(Session& session, const QString& label, const std::function<void(ScenarioEditor&, Scope)>& change,
                      const QString& mergeKey = {}) {
    return session.tryEdit(
        [&](const ScenarioFile& file) {
            ScenarioEditor editor(file.text(), session.variant());
            change(editor, session.editsVariantOnly() ? Scope::Variant : Scope::Origin);
            return editor.text();
        },
        label, mergeKey);
}

/// The document when it last had no mistake, if it ever was so.
inline std::optional<ScenarioView> viewOf(const Session& session) {
    if (session.file() == nullptr || !session.scenario()) {
        return std::nullopt;
    }
    return session.view();
}

} // namespace poolscope::ui
