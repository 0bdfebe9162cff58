// Changes a scenario's text by path, rewriting the smallest span so that comments, order and line ends survive.
//
//     ScenarioEditor editor(file, variant);
//     editor.set({"pools", "biz", "core"}, "20");
//     ScenarioFile next = ScenarioFile::parse(editor.text());
//
// Paths are those of ScenarioView: as the variant sees the scenario. Values are YAML, so pass names and free text
// through yamlScalar(). An edit that cannot be made throws InputError. The editor does not check the result.
#pragma once

#include "engine/scenario/scenario_view.h"
#include "engine/scenario/yaml_writer.h"

#include <functional>

namespace poolscope {

class ScenarioFile;

enum class Scope : std::uint8_t {
    Origin,  ///< Wherever the value now comes from: the variant, a param or the file. A new key joins its map.
    Variant, ///< This variant alone. Without a variant, the same as All.
    All      ///< The file or its param. This variant's own value is dropped; other variants keep theirs.
};

class ScenarioEditor {
public:
    explicit ScenarioEditor(const std::string& text, std::string variant = {});
    /// Spares a parse.
    explicit ScenarioEditor(const ScenarioFile& file, std::string variant = {});
    ~ScenarioEditor();

    std::string text() const;
    /// The scenario with the edits so far.
    ScenarioView view();

    /// Calls `edit` with this editor turned to the file as written, and then to each variant.
    void forEveryVariant(const std::function<void()>& edit);

    /// Sets or adds a key, a named thing or an item, and makes the maps that lead to it.
    void set(const Path& path, std::string_view yaml, Scope scope = Scope::Origin);
    /// The same for many values at the cost of one. No path may lie inside another.
    void setEach(const std::vector<Assignment>& assignments, Scope scope = Scope::Origin);
    /// Removes a key, a named thing or an item, if it is there. Variants' paths into it go too, and those that index
    /// later items are renumbered. Other uses of a name stay: ask ScenarioView::uses() first.
    void remove(const Path& path, Scope scope = Scope::Origin);
    /// The same for many keys or named things at the cost of one.
    void removeEach(const std::vector<Path>& given, Scope scope = Scope::Origin);
    /// The same for `count` items of a list, from `item` on.
    void removeItems(const Path& item, int count);
    /// Gives this variant its own copy of what is at `path`, so that insert() and move() there change it alone.
    void copyToVariant(const Path& path);
    /// Puts an item before `index` of a list, which is made if need be. Variants' paths follow their steps.
    void insert(const Path& list, int index, std::string_view yaml);
    /// Puts a copy of `count` items, from `item` on, behind them. The copies keep their params.
    void duplicate(const Path& item, int count);
    /// Moves `count` items, with their comments, to before what is now `index` of `list`. Returns the first's new path.
    Path move(const Path& item, const Path& list, int index, int count = 1);
    /// Changes the keyword that each path ends in and keeps its value, as from `io` to `cpu`. Variants' paths follow.
    /// Options that a step's new verb does not take are removed, from the variants too.
    void changeKeys(const std::vector<Path>& paths, std::string_view keyword);

    /// Renames a thing such as {"pools", "biz"}, {"graphs", "g", "nodes", "a"} or {"variants", "large"}, and every use
    /// of it. Throws if the name is taken or not allowed.
    void rename(const Path& thing, const std::string& name);

    /// Each change is PATH=VALUE. Throws if the name is taken or not allowed.
    void addVariant(const std::string& name, const std::vector<std::string>& changes);

private:
    /// What is at `path`, with the params inside it left as they are.
    ElementPtr withParams(const Path& path);
    void dropOwnValues(const std::vector<Path>& paths);

    struct State;
    std::unique_ptr<State> state_;
};

} // namespace poolscope
