#include "engine/graphs/graph_edits.h"

#include "engine/scenario/fields.h"
#include "engine/scenario/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

namespace poolscope {
namespace {

std::string pointText(GraphPoint at) {
    return fmt::format("[{}, {}]", std::llround(at.x), std::llround(at.y));
}

const char* keyOfEdges(EdgeKind kind) {
    return kind == EdgeKind::Needs ? "needs" : "any";
}

using ParentLists = std::map<std::pair<int, EdgeKind>, std::vector<std::string>>;

ParentLists parentLists(const GraphModel& model, const std::vector<GraphEdge>& edges) {
    ParentLists lists;
    for (const GraphEdge& edge : edges) {
        lists[{edge.to, edge.kind}].push_back(model.nodes[edge.from].name);
    }
    return lists;
}

/// A node's map with another place, and with only those parents that `names` knows, under their new names.
std::string rewrittenNode(const Element& node, const std::map<std::string, std::string>& names, GraphPoint at) {
    std::string text;
    for (const Entry& entry : node.entries) {
        const Key* key = findKey(Section::Node, entry.key->text);
        if (key == nullptr || key->thing != Thing::Node) {
            if (key == nullptr || key->type != ValueType::Point) {
                text += yamlScalar(entry.key->text) + ": " + yamlFlow(*entry.value) + ", ";
            }
            continue;
        }
        std::vector<std::string> parents;
        for (const Element* parent : oneOrMany(*entry.value)) {
            if (const auto found = names.find(parent->text); found != names.end()) {
                parents.push_back(found->second);
            }
        }
        text += parents.empty() ? "" : fmt::format("{}: {}, ", key->name, yamlList(parents));
    }
    return "{" + text + "at: " + pointText(at) + "}";
}

/// a, b, … z, and then a2, b2 and so on.
std::string nextNodeName(const GraphModel& model, const ScenarioView& view) {
    for (int count = 0;; ++count) {
        const std::string name =
            static_cast<char>('a' + count % 26) + (count < 26 ? "" : std::to_string(count / 26 + 1));
        if (model.findNode(name) == kNone) {
            return view.freshName(model.nodesPath(), name);
        }
    }
}

} // namespace

std::string addGraph(ScenarioEditor& editor, Scope scope) {
    const ScenarioView view = editor.view();
    std::string name = view.freshName({"graphs"}, "graph");
    const std::string task = view.freshName({"tasks"}, "run " + name);
    const std::vector<std::string> pools = view.names({"pools"});
    const std::string pool = pools.empty() ? view.freshName({"pools"}, "workers") : pools.front();
    if (pools.empty()) {
        editor.set({"pools", pool}, "{core: 4}", scope);
    }
    editor.set({"graphs", name}, fmt::format("{{pool: {}, nodes: {{}}}}", yamlScalar(pool)), scope);
    editor.set({"tasks", task}, fmt::format("[graph: {}]", name), scope);
    editor.set({"load", view.freshName({"load"}, name + " user")}, fmt::format("{{run: {}}}", task), scope);
    return name;
}

void GraphEdits::pinPlaces(const std::map<int, GraphPoint>& changed) {
    std::vector<Assignment> places;
    for (int node = 0; node < std::ssize(model_.nodes); ++node) {
        const auto moved = changed.find(node);
        if (moved != changed.end() || !model_.nodes[node].placed) {
            places.push_back({model_.pathOf(node) / "at",
                              pointText(moved != changed.end() ? moved->second : model_.nodes[node].at)});
        }
    }
    // A place changes no run, so it is never worth a variant's line.
    editor_.setEach(places, Scope::Origin);
}

void GraphEdits::narrowScopeFor(const std::vector<int>& parents) {
    if (parents.empty()) {
        return;
    }
    const ScenarioView view = editor_.view();
    if (std::ranges::any_of(parents, [&](int parent) {
            return view.read(model_.pathOf(parent)).origin.kind == Origin::Kind::Variant;
        })) {
        scope_ = Scope::Variant;
    }
}

std::string GraphEdits::addNode(GraphPoint at, const std::vector<int>& parents, int child) {
    narrowScopeFor(parents);
    std::string name = nextNodeName(model_, editor_.view());
    std::vector<std::string> names(parents.size());
    std::ranges::transform(parents, names.begin(), [&](int parent) { return model_.nodes[parent].name; });
    pinPlaces();
    editor_.set(model_.nodesPath() / name,
                fmt::format("{{do: [io: 100ms], {}at: {}}}", names.empty() ? "" : "needs: " + yamlList(names) + ", ",
                            pointText(at)),
                scope_);
    if (child != kNone) {
        std::vector<std::string> needs = editor_.view().list(model_.pathOf(child) / "needs");
        needs.push_back(name);
        editor_.set(model_.pathOf(child) / "needs", yamlList(needs), scope_);
    }
    return name;
}

void GraphEdits::writeParents(const std::vector<GraphEdge>& edges) {
    const ParentLists before = parentLists(model_, model_.edges);
    const ParentLists after = parentLists(model_, edges);
    const auto pathOf = [&](std::pair<int, EdgeKind> list) {
        return model_.pathOf(list.first) / keyOfEdges(list.second);
    };
    std::vector<Assignment> changed;
    std::vector<Path> emptied;
    for (const auto& [list, names] : after) {
        if (!before.contains(list) || before.at(list) != names) {
            changed.push_back({pathOf(list), yamlList(names)});
        }
    }
    for (const auto& [list, names] : before) {
        if (!after.contains(list)) {
            emptied.push_back(pathOf(list));
        }
    }
    editor_.setEach(changed, scope_);
    editor_.removeEach(emptied, scope_);
}

void GraphEdits::removeNodes(const std::vector<int>& nodes) {
    std::set<std::string> names;
    std::vector<Path> paths;
    for (const int node : nodes) {
        names.insert(model_.nodes[node].name);
        paths.push_back(model_.pathOf(node));
    }
    editor_.removeEach(paths, scope_);
    if (scope_ == Scope::Variant) {
        forgetParents(names);
    } else {
        editor_.forEveryVariant([&] { forgetParents(names); });
    }
}

void GraphEdits::forgetParents(std::set<std::string> gone) {
    const ScenarioView view = editor_.view();
    const std::vector<std::string> present = view.names(model_.nodesPath());
    for (const std::string& node : present) {
        gone.erase(node);
    }
    std::vector<Assignment> changed;
    std::vector<Path> emptied;
    for (const std::string& node : present) {
        for (const EdgeKind kind : {EdgeKind::Needs, EdgeKind::Any}) {
            const Path path = model_.nodesPath() / node / keyOfEdges(kind);
            std::vector<std::string> parents = view.list(path);
            if (std::erase_if(parents, [&](const std::string& parent) { return gone.contains(parent); }) > 0) {
                parents.empty() ? emptied.push_back(path) : changed.push_back({path, yamlList(parents)});
            }
        }
    }
    editor_.setEach(changed, scope_);
    editor_.removeEach(emptied, scope_);
}

void GraphEdits::moveNodes(const std::map<int, GraphPoint>& places) {
    pinPlaces(places);
}

void GraphEdits::tidy() {
    std::map<int, GraphPoint> places;
    for (const GraphPoint at : layeredLayout(model_.parents())) {
        places.emplace(static_cast<int>(places.size()), at);
    }
    pinPlaces(places);
}

void GraphEdits::setWork(int node, Verb verb, const std::string& time) {
    const Path steps = model_.pathOf(node) / "do";
    const GraphNode& old = model_.nodes[node];
    if (verb != old.verb) {
        if (scope_ == Scope::Variant) {
            editor_.copyToVariant(steps);
        }
        editor_.changeKeys({steps / 0 / keyOf(*old.verb).name}, keyOf(verb).name);
    }
    if (time != old.time) {
        editor_.set(steps / 0 / keyOf(verb).name, time, scope_);
    }
}

void GraphEdits::setEdge(int from, int to, std::optional<EdgeKind> kind) {
    std::vector<GraphEdge> edges = model_.edges;
    std::erase_if(edges, [&](const GraphEdge& edge) { return edge.from == from && edge.to == to; });
    if (kind) {
        edges.push_back({from, to, *kind});
        narrowScopeFor({from});
    }
    writeParents(edges);
}

std::vector<std::string> GraphEdits::paste(std::string_view yaml, GraphPoint at) {
    const ElementPtr copied = Document::parse(yaml).root();
    if (copied->entries.empty() ||
        !std::ranges::all_of(copied->entries, [](const Entry& entry) { return entry.value->isMap(); })) {
        throw InputError("The clipboard holds no nodes. Select some, and copy them first.");
    }
    std::set<std::string> taken;
    std::map<std::string, std::string> names;
    std::vector<std::string> added;
    // Counting on from a stem's last number keeps thousands of n1, n2, … from each searching all the others.
    std::map<std::string, int> numbers;
    for (const Entry& entry : copied->entries) {
        const std::string& wanted = entry.key->text;
        auto& [stem, number] =
            *numbers.try_emplace(wanted.substr(0, wanted.find_last_not_of("0123456789") + 1), 1).first;
        added.push_back(wanted);
        while (taken.contains(added.back()) || model_.findNode(added.back()) != kNone) {
            added.back() = stem + std::to_string(++number);
        }
        taken.insert(names[entry.key->text] = added.back());
    }
    std::vector<GraphPoint> places;
    for (const Entry& entry : copied->entries) {
        places.push_back(
            writtenPlace(*entry.value).value_or(GraphPoint{0, kRowPitch * static_cast<double>(places.size())}));
    }
    const GraphPoint offset{at.x - std::ranges::min(places, {}, &GraphPoint::x).x,
                            at.y - std::ranges::min(places, {}, &GraphPoint::y).y};
    std::vector<Assignment> nodes;
    for (std::size_t index = 0; index < added.size(); ++index) {
        const GraphPoint place{places[index].x + offset.x, places[index].y + offset.y};
        nodes.push_back(
            {model_.nodesPath() / added[index], rewrittenNode(*copied->entries[index].value, names, place)});
    }
    pinPlaces();
    editor_.setEach(nodes, scope_);
    return added;
}

std::string copyNodes(const ScenarioView& view, const GraphModel& model, const std::vector<int>& nodes) {
    std::map<std::string, std::string> names;
    for (const int node : nodes) {
        names[model.nodes[node].name] = model.nodes[node].name;
    }
    const ElementPtr written = view.find(model.nodesPath());
    std::string text;
    for (const int node : nodes) {
        text += yamlScalar(model.nodes[node].name) + ": " +
                rewrittenNode(*written->entries[node].value, names, model.nodes[node].at) + "\n";
    }
    return text;
}

} // namespace poolscope
