#include "ui/answers/sweep_choices.h"

#include "ui/answers/parts.h"
#include "ui/theme/text.h"

#include <cmath>

namespace poolscope::ui {
namespace {

bool isCount(Quantity quantity) {
    return quantity.unit == Quantity::Unit::None && quantity.size == std::round(quantity.size);
}

/// From one step to some `factor` times the present value, in about 25 round steps.
QString rangeAround(Quantity present, double factor = 2) {
    const bool whole = isCount(present);
    double top = present.size > 0 ? present.size * factor : 10;
    top = whole ? std::max(top, 10.0) : present.unit == Quantity::Unit::Percent ? std::min(top, 100.0) : top;
    double step = std::pow(10, std::floor(std::log10(top / 25)));
    step *= top > 125 * step ? 10 : top > 50 * step ? 5 : top > 25 * step ? 2 : 1;
    step = whole ? std::max(step, 1.0) : step;
    const char* unit = std::array{"", "ms", "/s", "%"}.at(static_cast<int>(present.unit));
    const auto write = [&](double size) { return QString::number(size, 'g', 12) + unit; };
    const QString range = write(step) + ".." + write(std::ceil(top / step) * step);
    return whole && step == 1 ? range : range + ":" + write(step);
}

Quantity asCount(int size) {
    return {static_cast<double>(size)};
}

SweepChoice threadsOf(const Pool& pool, const QString& values) {
    return {AnswerWords::tr("threads of %1").arg(qs(pool.name)), values, formatPath({"pools", pool.name, "core"}),
            pool.name};
}

/// `valuesAround` gives the values for a present one.
void addOtherChoices(std::vector<SweepChoice>& choices, const ScenarioView& view, const Scenario& scenario,
                     const auto& valuesAround) {
    for (const Resource& resource : scenario.resources) {
        choices.push_back({AnswerWords::tr("permits of %1").arg(qs(resource.name)),
                           valuesAround(asCount(resource.permits)), formatPath({"resources", resource.name})});
    }
    choices.push_back({AnswerWords::tr("processors"), valuesAround(asCount(scenario.cpus)), "cpus"});
    for (const std::string& param : view.names({"params"})) {
        if (const std::optional<Quantity> present = quantityOf(view.read({"params", param}).text)) {
            choices.push_back({"$" + qs(param), valuesAround(*present), formatPath({"params", param})});
        }
    }
}

} // namespace

Axis SweepChoice::axis() const {
    Axis axis = parseAxis(path + "=" + values.toStdString());
    axis.twin = pool.empty() ? "" : formatPath({"pools", pool, "max"});
    axis.label = label.toStdString();
    return axis;
}

std::vector<SweepChoice> sweepChoices(const ScenarioView& view, const Scenario& scenario) {
    std::vector<SweepChoice> choices;
    for (const Load& load : scenario.loads) {
        const QString what = load.isOpen() ? AnswerWords::tr("rate") : AnswerWords::tr("users");
        choices.push_back(
            {scenario.loads.size() > 1 ? AnswerWords::tr("%1 of %2").arg(what, qs(load.name)) : what,
             rangeAround(load.isOpen() ? Quantity{load.rate, Quantity::Unit::PerSecond} : asCount(load.users)),
             formatPath({"load", load.name, load.isOpen() ? "rate" : "users"})});
    }
    for (const Pool& pool : scenario.pools) {
        choices.push_back(threadsOf(pool, rangeAround(asCount(pool.max == kUnbounded ? pool.core : pool.max), 5)));
        choices.push_back({AnswerWords::tr("queue of %1").arg(qs(pool.name)),
                           rangeAround(asCount(pool.queue == kUnbounded ? 50 : pool.queue)),
                           formatPath({"pools", pool.name, "queue"})});
    }
    addOtherChoices(choices, view, scenario, [](Quantity present) { return rangeAround(present); });
    return choices;
}

std::vector<SweepChoice> tuningChoices(const ScenarioView& view, const Scenario& scenario) {
    std::vector<SweepChoice> choices;
    std::ranges::for_each(scenario.pools, [&](const Pool& pool) { choices.push_back(threadsOf(pool, {})); });
    addOtherChoices(choices, view, scenario, [](Quantity present) {
        return isCount(present) && present.size <= 1000 ? QString("1..%1").arg(std::max(10.0, 5 * present.size))
                                                        : rangeAround(present, 5);
    });
    return choices;
}

} // namespace poolscope::ui
