#include "engine/answers/sweep.h"

#include "engine/answers/trial_output.h"
#include "engine/base/wording.h"
#include "engine/formats/json_writer.h"
#include "engine/scenario/keys.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace poolscope {
namespace {

std::vector<std::string> pathsOf(const Sweep& sweep) {
    std::vector<std::string> paths;
    std::ranges::transform(sweep.axes, std::back_inserter(paths), &Axis::path);
    return paths;
}

std::vector<LabelledResult> rowsOf(const Sweep& sweep) {
    std::vector<LabelledResult> rows(sweep.results.size());
    for (int trial = 0; trial < std::ssize(rows); ++trial) {
        rows[trial].result = &sweep.results[trial];
        for (int axis = 0; axis < std::ssize(sweep.axes); ++axis) {
            rows[trial].labels.push_back(sweep.axes[axis].values[sweep.valueOf(trial, axis)]);
        }
    }
    return rows;
}

} // namespace

int Sweep::valueOf(int trial, int axis) const {
    for (int later = axis + 1; later < std::ssize(axes); ++later) {
        trial /= static_cast<int>(axes[later].values.size());
    }
    return trial % static_cast<int>(axes[axis].values.size());
}

Sweep planSweep(const ScenarioFile& file, const Overlay& base, std::vector<Axis> axes) {
    std::int64_t combinations = 1;
    std::set<Path> paths;
    for (const Axis& axis : axes) {
        if (!paths.insert(canonical(parsePath(axis.path))).second) {
            throw InputError(fmt::format("{} is varied twice. Give all of its values at once.", axis.path));
        }
        combinations *= std::ssize(axis.values);
        if (combinations > kMostCombinations) {
            throw InputError(fmt::format("That makes more than {} combinations. Take fewer values, or longer steps.",
                                         formatCount(kMostCombinations)));
        }
    }
    std::vector<std::string> nouns;
    nouns.reserve(axes.size());
    for (const Axis& axis : axes) {
        nouns.push_back(axis.path == kVariantAxis ? ""
                        : !axis.twin.empty()      ? "threads "
                                                  : parsePath(axis.path).back() + " ");
    }
    Sweep sweep{.axes = std::move(axes)};
    for (int index = 0; index < combinations; ++index) {
        Trial& trial = sweep.trials.emplace_back(Trial{.file = file, .overlay = base});
        for (int number = 0; number < std::ssize(sweep.axes); ++number) {
            const Axis& axis = sweep.axes[number];
            const int value = sweep.valueOf(index, number);
            axis.apply(value, trial.overlay);
            trial.name += number > 0 ? ", " : "";
            trial.name += nouns[number] + axis.values[value];
        }
    }
    sweep.results.resize(sweep.trials.size());
    return sweep;
}

Table sweepTable(const Sweep& sweep) {
    return figuresTable("Sweep", pathsOf(sweep), rowsOf(sweep));
}

Table sweepCsv(const Sweep& sweep) {
    return figuresForCsv(pathsOf(sweep), rowsOf(sweep));
}

std::string sweepJson(const Sweep& sweep) {
    JsonWriter json;
    const auto writeRun = [&](int trial) {
        json.key("set").object([&] {
            for (int axis = 0; axis < std::ssize(sweep.axes); ++axis) {
                writeSetting(json, sweep.axes[axis], sweep.valueOf(trial, axis));
            }
        });
        writeResult(json, sweep.results[trial]);
    };
    json.object([&] {
        json.key("runs").array([&] {
            for (int trial = 0; trial < std::ssize(sweep.results); ++trial) {
                json.object([&] { writeRun(trial); });
            }
        });
    });
    return json.text();
}

} // namespace poolscope
