// Shared by the tests of the scenario reader and editor.
#pragma once

#include "engine/scenario/document.h"
#include "engine/scenario/scenario_file.h"
#include "engine/scenario/values.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QFile>

#include <fmt/format.h>

namespace poolscope::test {

inline Distribution parseDistribution(std::string_view yaml) {
    return readDistribution(*Document::parse(yaml).root());
}

inline std::string bytesOfFile(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : throw std::runtime_error(path.toStdString());
}

/// Every conformance case and lesson.
inline QFileInfoList validScenarioFiles() {
    return QDir(sourcePath("tests/data/conformance")).entryInfoList({"*.yaml"}) +
           QDir(sourcePath("resources/lessons")).entryInfoList({"*.yaml"});
}

inline std::string dumpSteps(const Steps& steps) {
    std::string text;
    for (const Step& s : steps) {
        text += fmt::format("({} {} {} {} {} {} [{}] [{}] {} {} {} {} {} {} {} {} {}", static_cast<int>(s.verb),
                            s.stream, s.target, s.count, s.timeout, writeDistribution(s.time), fmt::join(s.tasks, ","),
                            fmt::join(s.futures, ","), s.timeoutEach, s.poll, s.keepGoing, s.cancel, s.drain, s.hasElse,
                            s.probability, dumpSteps(s.body), dumpSteps(s.otherwise));
        for (const Distribution& pause : s.backoff) {
            text += " " + writeDistribution(pause);
        }
        for (const Branch& branch : s.branches) {
            text += fmt::format(" {}:{}", branch.weight, dumpSteps(branch.steps));
        }
        text += ")";
    }
    return "<" + text + ">";
}

/// Everything that decides a run, apart from names and the seeds that come from them.
inline QString dumpStructure(const Scenario& s) {
    std::string text = fmt::format("{} {} {}\n", s.cpus, s.seed, s.until);
    for (const Pool& p : s.pools) {
        text += fmt::format("pool {} {} {} {} {} {} {} {}\n", p.core, p.max, p.queue, p.keepAlive, p.coreTimeout,
                            p.prestart, p.threadsFirst, static_cast<int>(p.reject));
    }
    for (const Task& task : s.tasks) {
        text += fmt::format("task {} {}\n", task.graph, dumpSteps(task.steps));
    }
    for (const Graph& g : s.graphs) {
        text += fmt::format("graph {} {} {}\n", g.pool, static_cast<int>(g.style), g.timeout);
        for (const Node& n : g.nodes) {
            text += fmt::format("node [{}] [{}] {}\n", fmt::join(n.needs, ","), fmt::join(n.any, ","), n.skippable);
        }
    }
    for (const Resource& resource : s.resources) {
        text += fmt::format("resource {}\n", resource.permits);
    }
    for (const Batcher& b : s.batchers) {
        text += fmt::format("batcher {} {} {} {} {} {} {}\n", b.task, b.every, b.linger, b.perItem, b.limit, b.queue,
                            static_cast<int>(b.reject));
    }
    for (const Fault& f : s.faults) {
        text += fmt::format("fault {} {} {} {} {}\n", f.task, f.during.from, f.during.to, f.slow, f.fail);
    }
    for (const Load& l : s.loads) {
        text +=
            fmt::format("load {} {} {} {} {} {} {} {} {} {} {} {}\n", l.task, l.pool, l.timeout, l.start, l.duration,
                        l.users, l.loops, l.rampUp, writeDistribution(l.think), l.pace, l.rate, l.evenArrivals);
    }
    return QString::fromStdString(text);
}

} // namespace poolscope::test
