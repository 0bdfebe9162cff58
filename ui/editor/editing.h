// How both editors change the document.
#pragma once

#include "engine/scenario/scenario_editor.h"
#include "ui/session/edit.h"
#include "ui/session/session.h"

namespace poolscope::ui {

using EditorChange = std::function<void(ScenarioEditor&, Scope)>;

/// Submits `edit` with `change`, for this variant or all as the user has chosen. `change` must own what it reads.
/// It may count on the text that the views show now: if another edit gets in between, this one is refused.
void applyEdit(Session& session, Edit edit, EditorChange change);

/// The document when it last had no mistake, if it ever was so.
inline std::optional<ScenarioView> viewOf(const Session& session) {
    if (session.file() == nullptr || !session.scenario()) {
        return std::nullopt;
    }
    return session.view();
}

} // namespace poolscope::ui
