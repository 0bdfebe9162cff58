#pragma once

#include <QPointer>
#include <QString>

#include <functional>
#include <optional>
#include <string>

namespace poolscope {
class ScenarioFile;
}

namespace poolscope::ui {

/// A change by a form or an editor. It is refused if `change` throws InputError, or returns text with a mistake.
struct Edit {
    QString label;
    /// With a long text it is called later and on another thread, so it must own what it reads.
    std::function<std::string(const ScenarioFile&)> change;
    /// Edits in a row with the same key are one step of the history, and of those that wait only the last is made.
    QString mergeKey;
    /// Is switched to in the same step.
    std::optional<std::string> thenVariant;
    /// How much it may add to the text, if that can be much.
    std::size_t addedBytes = 0;
    /// `then` is called once the views have heard of the outcome, if `asker` is still there.
    QPointer<QObject> asker;
    std::function<void(bool made)> then;
};

} // namespace poolscope::ui
