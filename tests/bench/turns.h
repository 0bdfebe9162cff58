// A shared machine's speed drifts by the second. So two things that are compared take turns, and each turn gives a
// ratio.
#pragma once

#include <QProcess>

#include <benchmark/benchmark.h>

#include <algorithm>

namespace poolscope::bench {

inline double medianOf(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

constexpr int kTurns = 9;

enum class Figure : std::uint8_t { Rate, Time };

/// Both give a figure. The counters are medians, and `ratio` is above 1 if ours is the better.
void compareInTurns(benchmark::State& state, Figure figure, const auto& ours, const auto& theirs) {
    std::vector<double> ratios;
    std::vector<double> ourFigures;
    std::vector<double> theirFigures;
    for ([[maybe_unused]] const auto turn : state) {
        theirFigures.push_back(theirs());
        ourFigures.push_back(ours());
        const double quotient = ourFigures.back() / theirFigures.back();
        ratios.push_back(figure == Figure::Rate ? quotient : 1 / quotient);
    }
    state.counters["ours"] = medianOf(ourFigures);
    state.counters["theirs"] = medianOf(theirFigures);
    state.counters["ratio"] = medianOf(ratios);
}

/// The first number that a peer prints.
inline double figureOfPeer(const QString& program, const QStringList& arguments) {
    QProcess peer;
    peer.start(program, arguments);
    peer.waitForFinished(-1);
    return peer.readAllStandardOutput().simplified().split(' ').front().toDouble();
}

} // namespace poolscope::bench
