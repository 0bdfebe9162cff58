#include "engine/scenario/scenario_reader.h"

#include "engine/scenario/digraph.h"
#include "engine/scenario/params.h"
#include "engine/scenario/recursion.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/step_reader.h"
#include "engine/scenario/values.h"

#include <fmt/format.h>

#include <algorithm>

namespace poolscope {
namespace {

/// Comes before every other check, since a later format may have keys and rules that this one lacks.
void checkFormat(const Element& root) {
    if (const ElementPtr written = root.findKeyword("format"); written && !written->isNull()) {
        const ElementPtr format = followParams(written, root.findKeyword("params").get());
        if (const int version = readScalar(*format, "format", parseCount); version != 1) {
            throw InputError(format->place, fmt::format("This file has format {}, and this Poolscope reads format 1.{}",
                                                        version, version > 1 ? " Use a newer Poolscope." : ""));
        }
    }
}

Fields fieldsOf(const Entry& entry, Section section, Thing thing) {
    if (!entry.value->isMap() && !entry.value->isNull() && findKey(section, entry.key->text) != nullptr) {
        throw InputError(entry.key->place,
                         fmt::format("The {0} needs a name, with its keys below that, as in {1}: {{NAME: {{{2}: …}}}}.",
                                     nounOf(thing), sectionOf(thing), entry.key->text));
    }
    return {*entry.value, keysOf(section), describeThing(thing, entry.key->text)};
}

class ScenarioReader {
public:
    explicit ScenarioReader(const Element& root)
        : top_(root, keysOf(Section::Top), "a scenario"),
          names_{table(Thing::Pool), table(Thing::Task), table(Thing::Graph), table(Thing::Resource),
                 table(Thing::Batcher)} {}

    Scenario read() {
        readTop();
        readEach(names_.pools, &ScenarioReader::readPool);
        readEach(names_.resources, &ScenarioReader::readResource);
        readEach(names_.batchers, &ScenarioReader::readBatcher);
        readEach(names_.tasks, &ScenarioReader::readTask);
        readEach(names_.graphs, &ScenarioReader::readGraph);
        readEach(names_.tasks, &ScenarioReader::refuseNodeName);
        readEach(table(Thing::Fault), &ScenarioReader::readFault);
        readEach(table(Thing::Load), &ScenarioReader::readLoad);
        if (scenario_.loads.empty()) {
            top_.refuse("load", "load needs an entry, such as user: {run: TASK}.");
        }
        refuseRecursion(scenario_);
        return std::move(scenario_);
    }

private:
    NameTable table(Thing thing) const { return {thing, top_.find(sectionOf(thing))}; }

    void readEach(const NameTable& things, void (ScenarioReader::*readOne)(const Entry&)) {
        for (const Entry& entry : things.entries()) {
            (this->*readOne)(entry);
        }
    }

    void readTop() {
        scenario_.title = top_.text("title");
        scenario_.description = top_.text("description");
        scenario_.question = top_.text("question");
        scenario_.answer = top_.text("answer");
        scenario_.cpus = top_.count("cpus", scenario_.cpus);
        scenario_.until = top_.duration("until", kNever);
        if (top_.has("seed")) {
            scenario_.seed = readScalar(*top_.find("seed"), "seed", parseSeed);
        }
    }

    void readPool(const Entry& entry) {
        const Fields fields = fieldsOf(entry, Section::Pool, Thing::Pool);
        Pool pool{.name = entry.key->text, .place = entry.key->place};
        pool.core = fields.count("core", pool.core, scenario_.cpus);
        pool.max = fields.count("max", std::max(pool.core, 1), scenario_.cpus);
        pool.queue = fields.count("queue", pool.queue);
        pool.keepAlive = fields.duration("keep-alive", pool.keepAlive);
        pool.coreTimeout = fields.flag("core-timeout");
        pool.prestart = fields.flag("prestart");
        pool.threadsFirst = fields.choice("grow") == 1;
        pool.reject = static_cast<Reject>(fields.choice("reject"));
        if (pool.max < pool.core) {
            fields.refuse("max", fmt::format("Pool {} has max {}, which is below its core of {}.", inQuotes(pool.name),
                                             pool.max, pool.core));
        }
        if (pool.coreTimeout && pool.keepAlive == 0) {
            fields.refuse("core-timeout", "core-timeout needs a keep-alive above 0.");
        }
        if (pool.reject == Reject::DiscardOldest && pool.queue == 0) {
            fields.refuse("reject", "discard-oldest needs a queue above 0, or there is no oldest task to drop.");
        }
        scenario_.pools.push_back(std::move(pool));
    }

    void readResource(const Entry& entry) {
        const std::string owner = "The permits of " + describeThing(Thing::Resource, entry.key->text);
        const int permits = readScalar(*entry.value, owner, parseCount);
        if (permits == 0) {
            throw InputError(entry.value->place, owner + " must be above 0.");
        }
        scenario_.resources.push_back({entry.key->text, permits});
    }

    static void refuseSharedThreadName(const Entry& entry, Thing thing, const NameTable& others) {
        if (others.indexOf(entry.key->text) != kNone) {
            throw InputError(entry.key->place,
                             fmt::format("A {} and a {} are both named {}, and so their threads would be. "
                                         "Rename one.",
                                         nounOf(others.thing()), nounOf(thing), inQuotes(entry.key->text)));
        }
    }

    void readBatcher(const Entry& entry) {
        refuseSharedThreadName(entry, Thing::Batcher, names_.pools);
        const Fields fields = fieldsOf(entry, Section::Batcher, Thing::Batcher);
        if (fields.has("every") == fields.has("linger")) {
            fields.refuse("linger", fmt::format("Batcher {} needs either every or linger, and not both.",
                                                inQuotes(entry.key->text)));
        }
        scenario_.batchers.push_back({.name = entry.key->text,
                                      .task = names_.tasks.resolve(*fields.find("run"), "run"),
                                      .every = fields.duration("every", 0),
                                      .linger = fields.duration("linger", 0),
                                      .perItem = fields.duration("per-item", 0),
                                      .limit = fields.count("limit", kUnbounded),
                                      .queue = fields.count("queue", kUnbounded),
                                      .reject = fields.choice("reject") == 0 ? Reject::Abort : Reject::Block});
    }

    int addTask(const std::string& name, int graph, const Element* steps, PathHash path) {
        const auto task = static_cast<int>(scenario_.tasks.size());
        scenario_.tasks.push_back({name, graph});
        scenario_.tasks[task].steps = readTaskSteps(steps, task, path, names_, scenario_);
        return task;
    }

    void readTask(const Entry& entry) {
        addTask(entry.key->text, kNone, entry.value.get(), PathHash() / "tasks" / entry.key->text);
    }

    void readGraph(const Entry& entry) {
        const Fields fields = fieldsOf(entry, Section::Graph, Thing::Graph);
        Graph& graph = scenario_.graphs.emplace_back(Graph{.name = entry.key->text,
                                                           .pool = names_.pools.resolve(*fields.find("pool"), "pool"),
                                                           .style = static_cast<Graph::Style>(fields.choice("style")),
                                                           .timeout = fields.duration("timeout", kNever)});
        const NameTable& nodes = nodeNames_.emplace_back(Thing::Node, fields.find("nodes"));
        const PathHash path = PathHash() / "graphs" / graph.name / "nodes";
        graph.nodes.resize(nodes.entries().size());
        for (int node = 0; node < std::ssize(graph.nodes); ++node) {
            readNode(graph, node, nodes, path);
        }
        std::vector<std::vector<int>> edges(graph.nodes.size());
        std::ranges::transform(graph.nodes, edges.begin(), &Node::children);
        if (const std::vector<int> cycle = findCycle(edges); !cycle.empty()) {
            throw InputError(
                nodes.entries()[cycle.front()].key->place,
                fmt::format("Graph {} has a cycle: {}. Remove one of these edges.", inQuotes(graph.name),
                            describeCycle(cycle, [&](int node) { return nodes.entries()[node].key->text; })));
        }
    }

    void readNode(Graph& graph, int index, const NameTable& nodes, PathHash path) {
        const Entry& entry = nodes.entries()[index];
        const Fields fields = fieldsOf(entry, Section::Node, Thing::Node);
        Node& node = graph.nodes[index];
        node.task = addTask(entry.key->text, static_cast<int>(scenario_.graphs.size()) - 1, fields.find("do"),
                            path / entry.key->text / "do");
        node.skippable = fields.flag("skippable", true);
        for (const auto& [key, parents] : {std::pair("needs", &node.needs), std::pair("any", &node.any)}) {
            if (!fields.has(key) || fields.find(key)->isBlank()) {
                continue;
            }
            for (const Element* name : oneOrMany(*fields.find(key))) {
                const int parent = nodes.resolve(*name, key);
                // A parent named twice counts once, and `needs` is read first.
                if (std::vector<int>& children = graph.nodes[parent].children;
                    children.empty() || children.back() != index) {
                    children.push_back(index);
                    parents->push_back(parent);
                }
            }
        }
        if (node.needs.empty() && node.any.size() == 1) {
            node.needs.swap(node.any);
        }
        if (const Element* at = fields.find("at")) {
            if (at->items.size() != 2) {
                fields.refuse("at", "at takes two numbers, as in [420, 80].");
            }
            readScalar(*at->items[0], "at", parseNumber);
            readScalar(*at->items[1], "at", parseNumber);
        }
    }

    /// The task of the node that GRAPH/NODE names, or kNone. Either name may hold slashes itself.
    int nodeTask(std::string_view name) const {
        for (auto slash = name.find('/'); slash != std::string_view::npos && !nodeNames_.empty();
             slash = name.find('/', slash + 1)) {
            const int graph = names_.graphs.indexOf(name.substr(0, slash));
            const int node = graph == kNone ? kNone : nodeNames_[graph].indexOf(name.substr(slash + 1));
            if (node != kNone) {
                return scenario_.graphs[graph].nodes[node].task;
            }
        }
        return kNone;
    }

    void refuseNodeName(const Entry& task) {
        if (nodeTask(task.key->text) != kNone) {
            throw InputError(task.key->place, fmt::format("A task cannot be named {}: reports call a graph's node so.",
                                                          inQuotes(task.key->text)));
        }
    }

    void readFault(const Entry& entry) {
        const Fields fields = fieldsOf(entry, Section::Fault, Thing::Fault);
        const Element& target = *fields.find("task");
        checkName(scalarText(target, "task"), Thing::Task, target.place);
        const int node = nodeTask(target.text);
        Fault fault{.name = entry.key->text,
                    .task = node != kNone ? node : names_.tasks.resolve(target, "task"),
                    .during = {fields.duration("from", 0), fields.duration("to", kNever)},
                    .slow = fields.number("slow", 1),
                    .fail = fields.number("fail", 0),
                    .stream = (PathHash() / "faults" / entry.key->text).addStream(scenario_)};
        if (fault.during.to < fault.during.from) {
            fields.refuse("to", fmt::format("Fault {} has its \"to\" before its \"from\".", inQuotes(fault.name)));
        }
        scenario_.faults.push_back(std::move(fault));
    }

    void readLoad(const Entry& entry) {
        refuseSharedThreadName(entry, Thing::Load, names_.pools);
        refuseSharedThreadName(entry, Thing::Load, names_.batchers);
        const Fields fields = fieldsOf(entry, Section::Load, Thing::Load);
        Load load{.name = entry.key->text,
                  .task = names_.tasks.resolve(*fields.find("run"), "run"),
                  .pool = fields.has("pool") ? names_.pools.resolve(*fields.find("pool"), "pool") : kNone,
                  .timeout = fields.duration("timeout", kNever),
                  .start = fields.duration("start", 0),
                  .duration = fields.duration("duration", kNever),
                  .users = fields.count("users", 1),
                  .loops = fields.count("loops", fields.has("duration") ? kUnbounded : 1),
                  .rampUp = fields.duration("ramp-up", 0),
                  .think = fields.distribution("think"),
                  .pace = fields.duration("pace", 0),
                  .rate = fields.number("rate", 0),
                  .evenArrivals = fields.choice("arrivals") == 1,
                  .stream = (PathHash() / "load" / entry.key->text).addStream(scenario_),
                  .place = entry.key->place};
        checkLoad(load, fields);
        scenario_.loads.push_back(std::move(load));
    }

    void checkLoad(const Load& load, const Fields& fields) const {
        for (const char* key : {"users", "loops", "ramp-up", "think", "pace"}) {
            if (load.isOpen() && fields.has(key)) {
                fields.refuse(
                    key, fmt::format("{} does not go with rate: arrivals at a rate have no users. Remove one.", key));
            }
        }
        for (const auto& [key, needed] :
             {std::pair("rate", "duration"), std::pair("arrivals", "rate"), std::pair("timeout", "pool")}) {
            if (fields.has(key) && !fields.has(needed)) {
                fields.refuse(
                    key, fmt::format("Load entry {} has {}, and so needs a {}.", inQuotes(load.name), key, needed));
            }
        }
        if (fields.has("loops") && sameKeyword(trimmed(fields.text("loops")), "unbounded") && load.duration == kNever &&
            scenario_.until == kNever) {
            fields.refuse("loops", "Unbounded loops would never end. Add a duration, or until.");
        }
    }

    Fields top_;
    StepTargets names_;
    std::vector<NameTable> nodeNames_; ///< For each graph.
    Scenario scenario_;
};

} // namespace

Scenario readScenario(const ElementPtr& root) {
    if (root->isNull()) {
        throw InputError({1, 1}, "The file is empty. A scenario needs at least tasks and load.");
    }
    checkFormat(*root);
    const ElementPtr expanded = expandParams(root);
    return ScenarioReader(*expanded).read();
}

} // namespace poolscope
