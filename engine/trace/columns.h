// A trace's records as the numbers that are packed. Neighbouring records should give numbers that differ only in their
// low bytes, and every record must come back as it was. The arithmetic is unsigned, so that it may wrap round.
#pragma once

#include "engine/trace/packed_block.h"
#include "engine/trace/records.h"

#include <algorithm>

namespace poolscope {
namespace columns {

using Number = std::uint64_t;

/// An id or an index, of which "none" comes just before 0.
constexpr Number ofIndex(std::uint32_t index) {
    return index + 1;
}

constexpr Id idOf(Number number) {
    return static_cast<Id>(number - 1);
}

constexpr int indexOf(Number number) {
    return static_cast<int>(number - 1);
}

/// A time at or after `since`, or kNever.
constexpr Number ofTime(Nanos time, Number since) {
    return time == kNever ? 0 : time - since + 1;
}

constexpr Nanos timeOf(Number number, Number since) {
    return number == 0 ? kNever : static_cast<Nanos>(since + number - 1);
}

template <class Enum>
constexpr Number bitsOf(Enum value, int shift) {
    return static_cast<Number>(value) << shift;
}

} // namespace columns

template <>
struct Columns<Run> {
    static std::array<columns::Number, 12> of(const Run& run) {
        using namespace columns;
        const Number made = std::min({run.submitted, run.started, run.ended});
        return {made,
                ofTime(run.submitted, made),
                ofTime(run.started, made),
                ofTime(run.ended, made),
                ofIndex(run.parent),
                ofIndex(run.request),
                ofIndex(run.thread),
                ofIndex(run.task),
                ofIndex(run.future),
                ofIndex(run.pool),
                run.endOrder,
                bitsOf(run.placement, 0) | bitsOf(run.kind, 4) | bitsOf(run.outcome, 8)};
    }

    [[gnu::always_inline]] static Run record(const std::array<columns::Number, 12>& numbers) {
        using namespace columns;
        const auto [made, submitted, started, ended, parent, request, thread, task, future, pool, order, states] =
            numbers;
        return {.submitted = timeOf(submitted, made),
                .started = timeOf(started, made),
                .ended = timeOf(ended, made),
                .parent = idOf(parent),
                .request = idOf(request),
                .thread = idOf(thread),
                .task = indexOf(task),
                .future = indexOf(future),
                .pool = indexOf(pool),
                .endOrder = static_cast<Id>(order),
                .kind = static_cast<RunKind>(states >> 4 & 15),
                .outcome = static_cast<Outcome>(states >> 8),
                .placement = static_cast<Placement>(states & 15)};
    }
};

template <>
struct Columns<Request> {
    using Numbers = std::array<columns::Number, kCauseCount + 6>;

    static Numbers of(const Request& request) {
        using namespace columns;
        const Number started = request.started;
        Numbers numbers{started,
                        request.ended - started,
                        ofIndex(request.thread),
                        ofIndex(request.run),
                        ofIndex(request.load),
                        bitsOf(request.degraded, 0) | bitsOf(request.outcome, 1)};
        std::ranges::copy(request.breakdown.parts, numbers.end() - kCauseCount);
        return numbers;
    }

    [[gnu::always_inline]] static Request record(const Numbers& numbers) {
        using namespace columns;
        Request request{.started = static_cast<Nanos>(numbers[0]),
                        .ended = static_cast<Nanos>(numbers[0] + numbers[1]),
                        .thread = idOf(numbers[2]),
                        .run = idOf(numbers[3]),
                        .load = indexOf(numbers[4]),
                        .outcome = static_cast<Outcome>(numbers[5] >> 1),
                        .degraded = (numbers[5] & 1) != 0};
        std::copy(numbers.end() - kCauseCount, numbers.end(), request.breakdown.parts.begin());
        return request;
    }
};

template <>
struct Columns<Slice> {
    static std::array<columns::Number, 4> of(const Slice& slice) {
        using namespace columns;
        const Number start = slice.start;
        return {start, slice.end - start, ofIndex(slice.run),
                bitsOf(slice.ending, 0) | bitsOf(slice.activity, 3) | bitsOf(slice.subject, 8)};
    }

    [[gnu::always_inline]] static Slice record(const std::array<columns::Number, 4>& numbers) {
        const auto [start, length, run, doing] = numbers;
        return Slice{static_cast<Nanos>(start),
                     static_cast<Nanos>(start + length),
                     columns::idOf(run),
                     static_cast<std::uint32_t>(doing >> 8) & kMaxSubject,
                     static_cast<Activity>(doing >> 3 & 31),
                     static_cast<Ending>(doing & 7)};
    }
};

/// Whole numbers differ only in a double's high bytes, so its bytes are turned round.
template <>
struct Columns<Level> {
    static std::array<columns::Number, 2> of(const Level& level) {
        return {static_cast<columns::Number>(level.time), std::byteswap(std::bit_cast<columns::Number>(level.value))};
    }

    [[gnu::always_inline]] static Level record(const std::array<columns::Number, 2>& numbers) {
        return {static_cast<Nanos>(numbers[0]), std::bit_cast<double>(std::byteswap(numbers[1]))};
    }
};

} // namespace poolscope
