#include "engine/scenario/scenario_view.h"

#include "engine/scenario/fields.h"
#include "engine/scenario/locator.h"
#include "engine/scenario/names.h"
#include "engine/scenario/params.h"
#include "engine/scenario/references.h"
#include "engine/scenario/yaml_writer.h"

#include <algorithm>
#include <mutex>

namespace poolscope {

struct ScenarioView::Readers {
    std::once_flag found;
    ParamReaders ofEach;
};

ScenarioView::ScenarioView(Document document, std::string variant)
    : document_(std::move(document)), locator_(std::make_shared<Locator>(document_.root(), variant)),
      variant_(std::move(variant)), root_(expandParams(applyChanges(document_.root(), locator_->changes()))),
      readers_(std::make_shared<Readers>()) {}

ElementPtr ScenarioView::find(const Path& path) const {
    return elementAt(root_, path);
}

Setting ScenarioView::read(const Path& path) const {
    const Location location = locator_->locate(path, Locator::Params::Follow);
    Setting setting{.value = find(path), .origin = {.param = location.param, .written = location.written}};
    const Key* key = keyAt(path);
    if (setting.value && key != nullptr && leavesOut(*key, *setting.value)) {
        setting.value = nullptr;
    }
    if (setting.value) {
        setting.text = setting.value->isScalar() ? setting.value->text : yamlFlow(*setting.value);
    } else if (key != nullptr) {
        setting.text = key->fallback;
    }
    if (location.inVariant) {
        setting.origin.kind = Origin::Kind::Variant;
    } else if (location.element) {
        setting.origin.kind = location.param.empty() ? Origin::Kind::File : Origin::Kind::Param;
    }
    setting.origin.place = location.element ? location.element->place : Place();
    return setting;
}

std::vector<std::string> ScenarioView::names(const Path& path) const {
    const ElementPtr map = find(path);
    const std::vector<std::string_view> keys = map ? keyTexts(map->entries) : std::vector<std::string_view>();
    return {keys.begin(), keys.end()};
}

std::vector<std::string> ScenarioView::list(const Path& path) const {
    std::vector<std::string> texts;
    if (const ElementPtr value = find(path); value && !value->isBlank()) {
        for (const Element* item : oneOrMany(*value)) {
            texts.push_back(item->text);
        }
    }
    return texts;
}

std::string ScenarioView::freshName(const Path& path, const std::string& wanted) const {
    const std::vector<Path> threadOwners{{"pools"}, {"batchers"}, {"load"}};
    const bool namesThreads = std::ranges::contains(threadOwners, canonical(path));
    std::vector<ElementPtr> maps;
    for (const Path& map : namesThreads ? threadOwners : std::vector<Path>{path}) {
        // The variant may have removed a name that the file still has.
        maps.insert(maps.end(), {find(map), elementAt(document_.root(), map)});
    }
    return unusedName(wanted, [&](const std::string& name) {
        return std::ranges::any_of(maps, [&](const ElementPtr& map) { return map && map->find(name); });
    });
}

std::vector<Use> ScenarioView::uses(const Path& thing) const {
    std::vector<Use> uses;
    for (const Reference& reference : findReferences(document_.root(), thing)) {
        if (reference.kind != Reference::Kind::Definition) {
            uses.push_back({reference.path, reference.place, reference.kind == Reference::Kind::InPath});
        }
    }
    return uses;
}

const std::vector<Use>& ScenarioView::readersOf(const std::string& param) const {
    static const std::vector<Use> none;
    std::call_once(readers_->found, [this] { readers_->ofEach = findParamReaders(document_.root()); });
    const auto found = readers_->ofEach.find(param);
    return found == readers_->ofEach.end() ? none : found->second;
}

} // namespace poolscope
