#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <random>

namespace poolscope::bench {

/// With about two edges for each node.
inline std::string graphOf(std::int64_t nodes) {
    std::string text =
        "pools: {p: {core: 16}}\ntasks: {m: [graph: g]}\nparams: {users: 1}\nload: {u: {run: m, users: $users}}\n"
        "graphs:\n  g:\n    pool: p\n    nodes:\n";
    std::mt19937 random(1);
    for (unsigned node = 0; node < nodes; ++node) {
        const auto parent = [&] { return node - 1 - random() % std::min(node, 60U); };
        const std::string needs = node < 10 ? "" : fmt::format("n{}, n{}", parent(), parent());
        text += fmt::format("      n{}: {{do: [io: {}ms], needs: [{}]}}\n", node, 10 + random() % 190, needs);
    }
    return text;
}

} // namespace poolscope::bench
