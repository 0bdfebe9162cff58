#include "engine/scenario/step_reader.h"

#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace poolscope {
namespace {

const Key& onlyVerbOf(const Element& step, bool followsPair) {
    if (!step.isMap() || step.entries.empty()) {
        const std::string found = step.isScalar() && !step.isBlank() ? ", but found " + inQuotes(step.text) : "";
        throw InputError(step.place, fmt::format("Expected a step, which is a verb, a colon and a space, and a value, "
                                                 "as in \"io: 100ms\"{}.{}",
                                                 found, followsPair ? hintForStrayValue(step.text) : ""));
    }
    const Key* verb = verbKeyIn(step);
    for (const Entry& entry : step.entries) {
        const std::string& word = entry.key->text;
        const Key* key = findKey(Section::Step, word);
        if (verb == nullptr && key == nullptr) {
            throw InputError(entry.key->place,
                             inQuotes(word) + " is not a verb." + suggestion(word, namesOf(keysOf(Section::Step))));
        }
        if (key != nullptr && key != verb && key->verb.empty()) {
            throw InputError(entry.key->place,
                             fmt::format("A step has one verb, and this has both \"{}\" and \"{}\". Make "
                                         "each a step of its own.",
                                         verb->name, key->name));
        }
    }
    if (verb == nullptr) {
        throw InputError(step.place,
                         fmt::format("This step has the option {} but no verb. An option goes in the same map as its "
                                     "verb, as in {{submit: a, pool: biz}}, or below it with no dash.",
                                     inQuotes(step.entries.front().key->text)));
    }
    return *verb;
}

class StepReader {
public:
    StepReader(int task, const StepTargets& targets, Scenario& scenario)
        : task_(task), targets_(targets), scenario_(scenario), firstFuture_(static_cast<int>(scenario.futures.size())) {
    }

    Steps readSteps(const Element* list, PathHash path) {
        if (list == nullptr || list->isNull()) {
            return {};
        }
        if (!list->isList()) {
            throw InputError(list->place, "Expected a list of steps, as in [io: 100ms], or each on a line after a "
                                          "plain dash and a space.");
        }
        // A stray comma or dash cuts a step in two. The second half shows that better than the first.
        std::vector<const Key*> verbs;
        verbs.reserve(list->items.size());
        bool followsPair = false;
        for (const ElementPtr& item : list->items) {
            verbs.push_back(&onlyVerbOf(*item, std::exchange(followsPair, item->style == Element::Style::Pair)));
        }
        Steps steps;
        steps.reserve(list->items.size());
        for (const ElementPtr& item : list->items) {
            steps.push_back(readStep(*item, *verbs[steps.size()], path / steps.size()));
        }
        return steps;
    }

    void checkFuturesAreMade() const {
        const auto unmade = std::ranges::find_if(futures_, [](const Future& future) { return !future.made; });
        if (unmade == futures_.end()) {
            return;
        }
        std::vector<std::string_view> made;
        for (const Future& future : futures_) {
            if (future.made) {
                made.push_back(future.name);
            }
        }
        made.emplace_back("all");
        throw InputError(unmade->place,
                         fmt::format("No step of {} makes a future named {}.{}", inQuotes(scenario_.fullName(task_)),
                                     inQuotes(unmade->name), suggestion(unmade->name, made)));
    }

private:
    struct Future {
        std::string_view name;
        Place place;
        bool made = false;
    };

    Step readStep(const Element& element, const Key& verb, PathHash path) {
        Step step{.verb = verbOf(verb), .place = element.place};
        const Fields fields(element, keysOfStep(step.verb), "this \"" + std::string(verb.name) + "\" step");
        const Element& value = *fields.find(verb.name);
        step.timeout = fields.duration("timeout", kNever);
        step.count = fields.count("times", 1);
        step.body = readSteps(fields.find("do"), path / "do");
        switch (step.verb) {
        case Verb::Io:
        case Verb::Cpu:
            step.stream = path.addStream(scenario_);
            step.time = fields.distribution(verb.name);
            break;
        case Verb::Call:
        case Verb::Submit: readTasks(step, fields, verb.name); break;
        case Verb::Get:
        case Verb::GetFirst: readGet(step, fields, verb.name); break;
        case Verb::Graph: step.target = targets_.graphs.resolve(value, verb.name); break;
        case Verb::Batch:
            step.target = targets_.batchers.resolve(value, verb.name);
            step.futures = {makeFuture(fields, value)};
            break;
        case Verb::Hold: step.target = targets_.resources.resolve(value, verb.name); break;
        case Verb::Repeat: step.count = fields.count("repeat", 1); break;
        case Verb::Choose: readBranches(step, value, path); break;
        case Verb::Try: readTry(step, fields, path); break;
        case Verb::Fail:
            step.stream = path.addStream(scenario_);
            step.probability = fields.number("fail", 0);
            break;
        case Verb::Shutdown:
            step.target = targets_.pools.resolve(value, verb.name);
            step.drain = fields.flag("drain");
            step.timeout = fields.duration("await", 0);
            break;
        }
        return step;
    }

    static std::vector<const Element*> namesIn(const Fields& fields, std::string_view verb) {
        std::vector<const Element*> names = oneOrMany(*fields.find(verb));
        if (names.empty()) {
            fields.refuse(verb, fmt::format("{} needs at least one name.", verb));
        }
        return names;
    }

    void readTasks(Step& step, const Fields& fields, std::string_view verb) {
        for (const Element* name : namesIn(fields, verb)) {
            step.tasks.push_back(targets_.tasks.resolve(*name, verb));
            if (step.verb == Verb::Submit) {
                step.futures.push_back(makeFuture(fields, *name));
            }
        }
        if (step.verb == Verb::Submit) {
            step.target = targets_.pools.resolve(*fields.find("pool"), "pool");
        }
    }

    void readGet(Step& step, const Fields& fields, std::string_view verb) {
        const std::vector<const Element*> names = namesIn(fields, verb);
        if (names.size() > 1 || !meansAll(names.front()->text)) {
            for (const Element* name : names) {
                step.futures.push_back(futureNamed(*name, verb));
            }
        }
        std::ranges::sort(step.futures);
        step.futures.erase(std::unique(step.futures.begin(), step.futures.end()), step.futures.end());
        step.timeoutEach = fields.duration("timeout-each", kNever);
        step.poll = fields.duration("poll", 0);
        step.keepGoing = fields.flag("keep-going");
        step.cancel = fields.flag("cancel");
    }

    void readBranches(Step& step, const Element& list, PathHash path) {
        if (!list.isList()) {
            throw InputError(list.place, "choose takes a list of branches, each {weight: 1, do: [STEPS]}.");
        }
        step.stream = path.addStream(scenario_);
        double total = 0;
        for (const ElementPtr& item : list.items) {
            const Fields fields(*item, keysOf(Section::Branch), "this branch");
            const PathHash branch = path / "choose" / step.branches.size();
            step.branches.push_back({fields.number("weight", 0), readSteps(fields.find("do"), branch / "do")});
            total += step.branches.back().weight;
        }
        if (total == 0 || !std::isfinite(total)) {
            throw InputError(list.place, total == 0 ? "choose needs a branch with a weight above 0."
                                                    : "These weights are too large to add up.");
        }
    }

    void readTry(Step& step, const Fields& fields, PathHash path) {
        step.stream = path.addStream(scenario_);
        step.count = fields.count("retries", 0);
        step.body = readSteps(fields.find("try"), path / "try");
        step.hasElse = fields.has("else");
        step.otherwise = readSteps(fields.find("else"), path / "else");
        if (const Element* backoff = fields.find("backoff")) {
            for (const Element* pause : oneOrMany(*backoff)) {
                step.backoff.push_back(readDistribution(*pause));
            }
        }
    }

    int futureNamed(const Element& name, std::string_view key) {
        const int next = firstFuture_ + static_cast<int>(futures_.size());
        const auto [found, fresh] = indices_.emplace(scalarText(name, key), next);
        if (fresh) {
            checkName(name.text, Thing::Future, name.place);
            futures_.push_back({name.text, name.place});
            scenario_.futures.push_back({task_, name.text});
        }
        return found->second;
    }

    int makeFuture(const Fields& fields, const Element& ownName) {
        const int future = futureNamed(fields.has("as") ? *fields.find("as") : ownName, "as");
        futures_[future - firstFuture_].made = true;
        return future;
    }

    int task_;
    const StepTargets& targets_;
    Scenario& scenario_;
    int firstFuture_;
    std::vector<Future> futures_;
    std::unordered_map<std::string_view, int> indices_;
};

} // namespace

PathHash PathHash::operator/(std::string_view part) const {
    // FNV-1a. No UTF-8 text holds the byte that ends a part.
    PathHash next = *this;
    const auto mix = [&](unsigned char byte) { next.value_ = (next.value_ ^ byte) * 0x100000001B3; };
    std::ranges::for_each(part, mix);
    mix(0xFF);
    return next;
}

int PathHash::addStream(Scenario& scenario) const {
    scenario.streams.push_back(value_);
    return static_cast<int>(scenario.streams.size()) - 1;
}

const Key* verbKeyIn(const Element& step) {
    for (const Entry& entry : step.entries) {
        if (const Key* verb = findKey(keysOf(Section::Step), entry.key->text)) {
            return verb;
        }
    }
    return nullptr;
}

Steps readTaskSteps(const Element* list, int task, PathHash path, const StepTargets& targets, Scenario& scenario) {
    StepReader reader(task, targets, scenario);
    Steps steps = reader.readSteps(list, path);
    reader.checkFuturesAreMade();
    return steps;
}

} // namespace poolscope
