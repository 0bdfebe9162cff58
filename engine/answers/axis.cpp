#include "engine/answers/axis.h"

#include "engine/base/wording.h"
#include "engine/scenario/keys.h"
#include "engine/scenario/spelling.h"
#include "engine/scenario/values.h"
#include "engine/scenario/yaml_writer.h"

#include <fmt/format.h>

#include <cmath>

namespace poolscope {
namespace {

/// At commas outside brackets and quotes.
std::vector<std::string_view> splitItems(std::string_view text) {
    std::vector<std::string_view> items;
    std::size_t start = 0;
    int depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        quoted ^= text[at] == '"';
        depth += quoted ? 0 : (text[at] == '[' || text[at] == '{') - (text[at] == ']' || text[at] == '}');
        if (text[at] == ',' && depth == 0 && !quoted) {
            items.push_back(trimmed(text.substr(start, at - start)));
            start = at + 1;
        }
    }
    items.push_back(trimmed(text.substr(start)));
    return items;
}

std::string writeQuantity(Quantity quantity) {
    // Twelve digits hide what adding up binary fractions leaves behind.
    std::string number = fmt::format("{:.12g}", quantity.size);
    switch (quantity.unit) {
    case Quantity::Unit::Milliseconds: return writeDuration(std::llround(quantity.size * kMillisecond));
    case Quantity::Unit::PerSecond: return writeRate(parseNumber(number));
    case Quantity::Unit::Percent: return number + "%";
    case Quantity::Unit::None: break;
    }
    return number;
}

void appendRange(std::string_view item, std::size_t dots, std::vector<std::string>& values) {
    const std::size_t colon = item.find(':', dots);
    const bool hasStep = colon != std::string_view::npos;
    const auto first = quantityOf(item.substr(0, dots));
    const auto last = quantityOf(item.substr(dots + 2, hasStep ? colon - dots - 2 : colon));
    const auto step = hasStep ? quantityOf(item.substr(colon + 1)) : Quantity{1, last ? last->unit : Quantity::Unit{}};
    if (!first || !last || !step || (first->unit != last->unit && first->size != 0) || step->unit != last->unit ||
        (!hasStep && last->unit == Quantity::Unit::Milliseconds)) {
        throw InputError(
            fmt::format("{} is not a range. Write it as in 1..200, 10..200:10 or 100ms..1s:100ms.", inQuotes(item)));
    }
    if (step->size <= 0 || last->size < first->size) {
        throw InputError(fmt::format("The range {} must go upwards, by a step above 0.", inQuotes(item)));
    }
    const double steps = std::floor((last->size - first->size) / step->size + 1e-9);
    if (steps + static_cast<double>(values.size()) >= kMostCombinations) {
        throw InputError(fmt::format("The range {} makes more than {} values. Give it a longer step.", inQuotes(item),
                                     formatCount(kMostCombinations)));
    }
    for (int index = 0; index <= steps; ++index) {
        values.push_back(writeQuantity({first->size + index * step->size, last->unit}));
    }
}

} // namespace

void Axis::apply(int value, Overlay& overlay) const {
    if (path == kVariantAxis) {
        overlay.variant = values[value];
        return;
    }
    overlay.sets.push_back(path + "=" + values[value]);
    if (!twin.empty()) {
        overlay.sets.push_back(twin + "=" + values[value]);
    }
}

std::optional<Quantity> quantityOf(std::string_view value) {
    value = trimmed(value);
    try {
        if (value.ends_with('%')) {
            return Quantity{parseNumber(trimmed(value.substr(0, value.size() - 1))), Quantity::Unit::Percent};
        }
        if (value.contains('/')) {
            return Quantity{parseRate(value), Quantity::Unit::PerSecond};
        }
        if (!value.empty() && (value.back() < '0' || value.back() > '9')) {
            return Quantity{toMillis(parseDuration(value)), Quantity::Unit::Milliseconds};
        }
        return Quantity{parseNumber(value)};
    } catch (const InputError&) {
        return std::nullopt;
    }
}

std::vector<std::string> parseValues(std::string_view text) {
    std::vector<std::string> values;
    for (const std::string_view item : splitItems(text)) {
        if (item.empty()) {
            throw InputError(fmt::format("A value is missing in {}. Write them as in 10,20,50, 1..200 or 10..200:10.",
                                         inQuotes(text)));
        }
        const std::size_t dots = item.find("..");
        if (dots != std::string_view::npos && item.find_first_of("\"'[{") != 0) {
            appendRange(item, dots, values);
        } else {
            values.emplace_back(item);
        }
    }
    return values;
}

Axis parseAxis(std::string_view text) {
    const Assignment assignment = parseAssignment(text);
    Axis axis{formatPath(assignment.path), parseValues(assignment.value)};
    if (axis.path == kVariantAxis) {
        for (std::string& name : axis.values) {
            name = Document::parse(name).root()->text;
        }
    }
    return axis;
}

} // namespace poolscope
