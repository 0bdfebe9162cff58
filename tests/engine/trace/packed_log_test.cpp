#include "engine/trace/trace.h"
#include "tests/support/suite.h"

#include <QTest>

#include <numeric>
#include <random>

namespace poolscope::test {
namespace {

/// Numbers that differ from their neighbours in any count of bytes, with the extremes among them.
class AwkwardNumbers {
public:
    /// Until the next call, they are near one another in a new way.
    void move() {
        centre_ = random_();
        spread_ = random_() >> random_() % 64;
        hasExtremes_ = random_() % 2 == 0;
    }

    template <class Number>
    Number next() {
        using Limits = std::numeric_limits<Number>;
        constexpr std::array<Number, 4> kExtremes{Limits::max(), Limits::min(), 0, static_cast<Number>(-1)};
        return hasExtremes_ && random_() % 8 == 0 ? kExtremes[random_() % 4]
                                                  : static_cast<Number>(centre_ + (random_() & spread_));
    }

    template <class Enum>
    Enum upTo(Enum last) {
        return static_cast<Enum>(random_() % (static_cast<unsigned>(last) + 1));
    }

private:
    std::mt19937_64 random_{1};
    std::uint64_t centre_ = 0;
    std::uint64_t spread_ = 0;
    bool hasExtremes_ = false;
};

auto contentOf(const Run& run) {
    return std::tuple(run.submitted, run.started, run.ended, run.parent, run.request, run.thread, run.task, run.future,
                      run.pool, run.endOrder, run.kind, run.outcome, run.placement);
}

auto contentOf(const Request& request) {
    return std::tuple(request.started, request.ended, request.thread, request.run, request.load, request.outcome,
                      request.degraded, request.breakdown.parts);
}

auto contentOf(const Slice& slice) {
    return std::tuple(slice.start, slice.end, slice.run, +slice.subject, slice.activity, slice.ending);
}

auto contentOf(const Level& level) {
    return std::tuple(level.time, std::bit_cast<std::uint64_t>(level.value));
}

bool holdTheSame(const auto& packed, const auto& plain) {
    return std::ranges::equal(packed, plain,
                              [](const auto& one, const auto& other) { return contentOf(one) == contentOf(other); });
}

template <class Make>
auto awkwardRecords(Make make) {
    AwkwardNumbers numbers;
    std::vector<decltype(make(numbers))> records;
    while (records.size() < 500 * kRecordsInBlock + 7) {
        if (records.size() % kRecordsInBlock == 0) {
            numbers.move();
        }
        records.push_back(make(numbers));
    }
    return records;
}

template <class Make>
bool logGivesBack(Make make) {
    const auto records = awkwardRecords(make);
    BlockMemory memory;
    PackedLog<typename decltype(records)::value_type> log;
    for (const auto& record : records) {
        log.add(records.front(), memory);
        log.back() = record;
    }
    return holdTheSame(log, records);
}

/// The records get their values and are settled in a random order, and the first never is.
template <class Make>
bool tableGivesBack(Make make) {
    const auto records = awkwardRecords(make);
    std::vector<std::size_t> order(records.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::shuffle(order, std::mt19937(1));
    BlockMemory memory;
    PackedTable<typename decltype(records)::value_type> table;
    while (table.size() < records.size()) {
        table.add({});
    }
    for (const std::size_t index : order) {
        table.unsettled(index) = records[index];
        if (index > 0) {
            table.settle(index, memory);
        }
    }
    return holdTheSame(table, records);
}

} // namespace

class PackedLogTest : public QObject {
    Q_OBJECT

private slots:
    void anyRunComesBackAsItWas() {
        QVERIFY(tableGivesBack([](AwkwardNumbers& any) {
            return Run{any.next<Nanos>(),
                       any.next<Nanos>(),
                       any.next<Nanos>(),
                       any.next<Id>(),
                       any.next<Id>(),
                       any.next<Id>(),
                       any.next<int>(),
                       any.next<int>(),
                       any.next<int>(),
                       any.next<Id>(),
                       any.upTo(RunKind::Visit),
                       any.upTo(Outcome::Skipped),
                       any.upTo(Placement::AfterShutdown)};
        }));
    }

    void anyRequestComesBackAsItWas() {
        QVERIFY(tableGivesBack([](AwkwardNumbers& any) {
            Request request{any.next<Nanos>(), any.next<Nanos>(),          any.next<Id>(), any.next<Id>(),
                            any.next<int>(),   any.upTo(Outcome::Skipped), any.upTo(true)};
            std::ranges::generate(request.breakdown.parts, [&] { return any.next<Nanos>(); });
            return request;
        }));
    }

    void anySliceComesBackAsItWas() {
        QVERIFY(logGivesBack([](AwkwardNumbers& any) {
            return Slice{any.next<Nanos>(),
                         any.next<Nanos>(),
                         any.next<Id>(),
                         any.next<Id>() & kMaxSubject,
                         any.upTo(Activity::PoolEnd),
                         any.upTo(Ending::Interrupted)};
        }));
    }

    void anyLevelComesBackAsItWas() {
        QVERIFY(logGivesBack([](AwkwardNumbers& any) {
            return Level{any.next<Nanos>(), std::bit_cast<double>(any.next<std::uint64_t>())};
        }));
    }

    void aCopyOfATraceOutlivesIt() {
        auto original = std::make_unique<Trace>();
        PackedLog<Level>& levels = original->gauges.emplace_back().levels;
        for (int step = 0; step < 1000; ++step) {
            levels.add({step, 2.0 * step}, original->blocks);
        }
        const Trace copy = *std::exchange(original, nullptr);
        QCOMPARE(copy.gauges[0].levels[21].value, 42.0);
    }
};

POOLSCOPE_SUITE(PackedLogTest)

} // namespace poolscope::test

#include "packed_log_test.moc"
