#include "ui/editor/editing.h"

namespace poolscope::ui {

void applyEdit(Session& session, Edit edit, EditorChange change) {
    edit.change = [shown = session.file() != nullptr ? session.file()->text() : "", variant = session.variant(),
                   scope = session.editsVariantOnly() ? Scope::Variant : Scope::Origin,
                   change = std::move(change)](const ScenarioFile& file) {
        if (file.text() != shown) {
            throw InputError(Session::tr("Another change came first. Try again.").toStdString());
        }
        ScenarioEditor editor(file, variant);
        change(editor, scope);
        return editor.text();
    };
    session.submit(std::move(edit));
}

} // namespace poolscope::ui
