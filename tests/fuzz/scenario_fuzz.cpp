// Any bytes are a scenario or an InputError. A scenario can be shown in the editors, and edited without a crash.
#include "engine/graphs/graph_edits.h"
#include "engine/scenario/scenario_file.h"
#include "engine/steps/outline.h"
#include "engine/steps/step_edits.h"

using namespace poolscope;

namespace {

void tryEdit(const ScenarioFile& file, const std::string& variant, const std::function<void(ScenarioEditor&)>& edit) {
    try {
        ScenarioEditor editor(file, variant);
        edit(editor);
        ScenarioFile::parse(editor.text());
    } catch (const InputError&) {
        return;
    }
}

void spellOut(const OutlineRow& outer) {
    for (const OutlineRow& row : outer.children()) {
        [[maybe_unused]] const std::string words = row.title() + row.value() + row.options() + formatPath(row.steps());
        spellOut(row);
    }
}

void showAndEdit(const ScenarioFile& file, const std::string& variant, std::size_t choice) {
    const Scenario scenario = file.build({variant});
    const ScenarioView view(file.document(), variant);
    const Scope scope = static_cast<Scope>(choice % 3);
    const auto outline = OutlineRow::of(view);
    const OutlineRow& row = outline->children()[choice % outline->children().size()];
    spellOut(*outline);
    view.read(row.path());
    tryEdit(file, variant, [&](ScenarioEditor& editor) { editor.rename(row.path(), "a: \"b\""); });
    tryEdit(file, variant, [&](ScenarioEditor& editor) { editor.remove(row.path(), scope); });
    if (row.stepCount > 0) {
        const StepRange all{row.steps(), 0, row.stepCount};
        tryEdit(file, variant, [&](ScenarioEditor& editor) { wrapSteps(editor, all, Verb::Try, "try: []"); });
        tryEdit(file, variant, [&](ScenarioEditor& editor) { editor.set(row.steps() / 0 / "timeout", "1s", scope); });
    }
    if (!scenario.graphs.empty()) {
        const GraphModel graph = GraphModel::of(view, scenario, 0);
        tryEdit(file, variant, [&](ScenarioEditor& editor) { GraphEdits(editor, graph, scope).addNode({}); });
    }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    std::optional<ScenarioFile> file;
    try {
        file = ScenarioFile::parse({data, size});
    } catch (const InputError& error) {
        if (error.place().line == 0) {
            throw;
        }
        return 0;
    }
    showAndEdit(*file, file->variants().empty() ? "" : file->variants()[size % file->variants().size()], size);
    return 0;
}
