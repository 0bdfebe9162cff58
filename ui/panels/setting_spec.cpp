#include "ui/panels/setting_spec.h"

#include "engine/base/wording.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"
#include "ui/theme/count_of.h"
#include "ui/theme/text.h"

#include <QObject>
#include <QStringList>

#include <algorithm>
#include <set>

namespace poolscope::ui {
namespace {

using Words = std::initializer_list<std::string_view>;

bool isAmong(std::string_view word, Words words) {
    return std::ranges::contains(words, word);
}

/// Rows cost time at every edit, so a long list comes in portions.
std::size_t rowLimit(int depth) {
    return 12 + 60 * static_cast<std::size_t>(depth);
}

template <class Named>
const Named* findNamed(const std::vector<Named>& things, const std::string& name) {
    const auto found = std::ranges::find(things, name, &Named::name);
    return found == things.end() ? nullptr : &*found;
}

const Key* keyOfLookalike(const std::string& text) {
    const auto reads = [&text](auto parse) {
        try {
            parse(text);
            return true;
        } catch (const InputError&) {
            return false;
        }
    };
    if (reads(parseCount)) {
        return findKey(Section::Load, "users");
    }
    if (reads(parseDuration)) {
        return &keyOf(Verb::Io);
    }
    return reads(parseRate) ? findKey(Section::Load, "rate") : nullptr;
}

/// The places that read a param, also through other params.
struct ParamTargets {
    std::set<std::string> followed;
    std::vector<Path> first;
    /// Those beyond the first thousand are only counted.
    qsizetype more = 0;

    void collect(const ScenarioView& view, const std::string& param) {
        constexpr std::size_t mostLookedAt = 1000;
        if (!followed.insert(param).second) {
            return;
        }
        for (const Use& use : view.readersOf(param)) {
            if (first.size() == mostLookedAt) {
                ++more;
            } else if (Path target = canonical(targetOf(use)); target.size() == 2 && target[0] == "params") {
                collect(view, target[1]);
            } else {
                first.push_back(std::move(target));
            }
        }
    }
};

SettingSpec paramSpec(const ScenarioView& view, const std::string& name) {
    SettingSpec spec{.path = {"params", name}, .label = qs(name), .slider = true};
    ParamTargets targets;
    targets.collect(view, name);
    QStringList places;
    for (const Path& target : targets.first) {
        const Key* key = target.size() == 2 && target[0] == "resources" ? &permitsKey() : keyAt(target);
        // The strictest reader decides which values the slider offers.
        if (key && (!spec.key || (key->positive && !spec.key->positive))) {
            spec.key = key;
        }
        places << qs(formatPath(target));
    }
    places.removeDuplicates();
    const qsizetype count = places.size() + targets.more;
    spec.uses = count > 2 ? QObject::tr("%1 and %2 more").arg(places[0]).arg(count - 1) : places.join(", ");
    if (!spec.key) {
        spec.key = keyOfLookalike(view.read(spec.path).text);
    }
    return spec;
}

bool isPlainValue(const Key& key) {
    return key.type != ValueType::Things && key.type != ValueType::StepList &&
           !isAmong(key.name, {"format", "description", "question", "answer"});
}

GroupContent keysContent(const Path& thing, Section section, int depth, const ScenarioView& view) {
    const bool open = section == Section::Load && view.find(thing / "rate");
    std::vector<SettingSpec> first;
    std::vector<SettingSpec> rest;
    for (const Key* key : keysOf(section)) {
        const bool applies =
            section != Section::Load ||
            (open ? !isAmong(key->name, {"loops", "ramp-up", "think", "pace"}) : key->name != "arrivals");
        if (!isPlainValue(*key) || !applies) {
            continue;
        }
        const Path path = thing / key->name;
        const bool slider = isAmong(key->name, {"core", "max", "queue", open ? "rate" : "users", "slow"}) &&
                            section != Section::Batcher;
        const bool leads = slider || key->required || (section == Section::Pool && key->name == "reject") ||
                           key->name == "cpus" || (key->name != "title" && view.find(path));
        (leads ? first : rest).push_back({.path = path, .key = key, .label = qs(key->label), .slider = slider});
    }
    std::ranges::stable_partition(first, &SettingSpec::slider);
    if (depth > 0) {
        first.append_range(rest);
    }
    return {first, depth == 0 && !rest.empty()};
}

/// A distribution gets a row for each of its figures, which one field would be too narrow for.
void addDuration(const Element& time, const Path& step, bool computes, SettingSpec spec,
                 std::vector<SettingSpec>& specs) {
    spec.key = &keyOf(computes ? Verb::Cpu : Verb::Io);
    spec.path = step / spec.key->name;
    spec.note = computes ? QObject::tr("CPU") : QObject::tr("I/O");
    if (!time.isMap() || !time.entries.front().value->isScalar()) {
        specs.push_back(spec);
        return;
    }
    for (const Entry& entry : time.entries) {
        SettingSpec& figure = specs.emplace_back(spec);
        figure.key = findKey(Section::Distribution, entry.key->text);
        figure.path = spec.path / figure.key->name;
        figure.note = (computes ? spec.note + " " : "") +
                      (figure.key->name == "exp" ? QObject::tr("mean") : qs(figure.key->name));
    }
}

/// The io and cpu steps of a list, however deep.
void addDurations(const Element& steps, const Path& path, const SettingSpec& like, std::vector<SettingSpec>& specs) {
    for (int index = 0; index < std::ssize(steps.items); ++index) {
        for (const Entry& entry : steps.items[index]->entries) {
            const std::string& word = entry.key->text;
            const bool computes = sameKeyword(word, "cpu");
            if (computes || sameKeyword(word, "io")) {
                addDuration(*entry.value, path / index, computes, like, specs);
            } else if (entry.value->isList()) {
                addDurations(*entry.value, path / index / word, like, specs);
            }
        }
    }
}

std::vector<SettingSpec> taskSpecs(const ScenarioView& view, const Scenario& scenario, std::size_t enough) {
    std::vector<SettingSpec> specs;
    for (int index = 0; index < std::ssize(scenario.tasks) && specs.size() < enough; ++index) {
        const Task& task = scenario.tasks[index];
        const Path path = task.graph == kNone
                              ? Path{"tasks", task.name}
                              : Path{"graphs", scenario.graphs[task.graph].name, "nodes", task.name, "do"};
        if (const ElementPtr steps = view.find(path)) {
            addDurations(*steps, path, {.label = qs(task.name), .task = index}, specs);
        }
    }
    return specs;
}

GroupContent listContent(const Path& map, int depth, const ScenarioView& view, const Scenario& scenario) {
    const std::size_t limit = rowLimit(depth);
    std::vector<SettingSpec> specs;
    if (map[0] == "tasks") {
        specs = taskSpecs(view, scenario, limit + 1);
    } else {
        std::vector<std::string> names = view.names(map);
        names.resize(std::min(names.size(), limit + 1));
        for (const std::string& name : names) {
            specs.push_back(
                map[0] == "params"
                    ? paramSpec(view, name)
                    : SettingSpec{.path = map / name, .key = &permitsKey(), .label = qs(name), .slider = true});
        }
    }
    const bool hasMore = specs.size() > limit;
    specs.resize(std::min(specs.size(), limit));
    return {specs, hasMore};
}

} // namespace

QString poolSummary(const Pool& pool) {
    if (pool.max == pool.core) {
        return countOf(pool.core, Noun::Thread);
    }
    return pool.max == kUnbounded ? QObject::tr("%1+ threads").arg(pool.core)
                                  : QObject::tr("%1 to %2 threads").arg(pool.core).arg(pool.max);
}

Path targetOf(const Use& use) {
    if (use.path.size() >= 3 && sameKeyword(use.path[0], "variants")) {
        return parsePath(use.path[2]) / tailOf(use.path, 3);
    }
    return use.path;
}

std::vector<GroupSpec> groupsOf(const ScenarioView& view) {
    std::vector<GroupSpec> groups;
    const auto addList = [&](const char* map, const QString& heading) {
        if (const ElementPtr things = view.find({map}); things && !things->entries.empty()) {
            groups.push_back({{map}, heading});
        }
    };
    const auto addEach = [&](const char* map, const QString& heading) {
        for (const std::string& name : view.names({map})) {
            groups.push_back({{map, name}, heading.arg(qs(name))});
        }
    };
    addList("params", QObject::tr("PARAMS"));
    // A file that begins with its load, as an imported one does, is mostly about that.
    const std::vector<std::string> sections = view.names({});
    const bool loadLeads = std::ranges::find(sections, "load") < std::ranges::find(sections, "pools");
    if (!loadLeads) {
        addEach("pools", QObject::tr("POOL %1"));
    }
    addEach("load", QObject::tr("LOAD %1"));
    addList("tasks", QObject::tr("TASKS"));
    if (loadLeads) {
        addEach("pools", QObject::tr("POOL %1"));
    }
    addEach("graphs", QObject::tr("GRAPH %1"));
    addList("resources", QObject::tr("RESOURCES"));
    addEach("batchers", QObject::tr("BATCHER %1"));
    addEach("faults", QObject::tr("FAULT %1"));
    groups.push_back({{}, QObject::tr("MACHINE")});
    return groups;
}

GroupContent contentOf(const Path& group, int depth, const ScenarioView& view, const Scenario& scenario) {
    return group.size() == 1 ? listContent(group, depth, view, scenario)
                             : keysContent(group, slotAt(group).section, depth, view);
}

QString summaryOf(const Path& group, const ScenarioView& view, const Scenario& scenario) {
    if (group.empty()) {
        return countOf(scenario.cpus, Noun::Processor);
    }
    if (group.size() == 1) {
        return qs(formatCount(std::ssize(view.find(group)->entries)));
    }
    if (const Pool* pool = group[0] == "pools" ? findNamed(scenario.pools, group[1]) : nullptr) {
        return poolSummary(*pool);
    }
    if (const Load* load = group[0] == "load" ? findNamed(scenario.loads, group[1]) : nullptr) {
        return load->isOpen() ? qs(formatRate(load->rate)) : countOf(load->users, Noun::User);
    }
    if (const Graph* graph = group[0] == "graphs" ? findNamed(scenario.graphs, group[1]) : nullptr) {
        return countOf(std::ssize(graph->nodes), Noun::Node);
    }
    return {};
}

} // namespace poolscope::ui
