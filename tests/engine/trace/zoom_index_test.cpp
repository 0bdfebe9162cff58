#include "engine/trace/zoom_index.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"

#include <QTest>

#include <numeric>

namespace poolscope::test {

class ZoomIndexTest : public QObject {
    Q_OBJECT

private slots:
    void patchesHoldEverySliceOnceAndAllTheirTime() {
        const auto recording = randomTrace(1, 100'000);
        const Trace& trace = recording->trace;
        const Row& row = trace.threads[0].rows[0];
        for (const Nanos grain : {Nanos{1}, 20 * kMicrosecond, kMillisecond, 50 * kMillisecond}) {
            std::vector<Patch> patches;
            trace.zoom->patches(trace, 0, 0, {0, trace.end}, grain, patches);
            std::size_t next = 0;
            for (const Patch& patch : patches) {
                QCOMPARE(patch.first, next);
                QCOMPARE(patch.start, row[next].start);
                Mix exact{};
                for (; next < patch.first + patch.count; ++next) {
                    exact[row[next].subject] += static_cast<float>(row[next].end - row[next].start);
                    QVERIFY(patch.count == 1 || row[next].end - row[next].start < 2 * grain);
                }
                for (int hue = 0; hue < kHueCount && patch.count > 1; ++hue) {
                    QVERIFY(patch.end - patch.start <= 3 * grain);
                    QVERIFY(std::abs(patch.mix[hue] - exact[hue]) <=
                            0.02 * static_cast<double>(patch.end - patch.start));
                }
            }
            QCOMPARE(next, row.size());
        }
    }

    void aBurstCostsNoMoreThanItsPixels() {
        Trace trace = randomTrace(1, 500'000)->trace;
        trace.zoom.reset();
        trace.end = 3600 * kSecond;
        updateZoomIndex(trace);
        std::vector<Patch> patches;
        QVERIFY(trace.zoom->patches(trace, 0, 0, {0, trace.end}, trace.end / 500, patches) < 100);
        QCOMPARE(patches.size(), 1);
    }

    void growingGivesTheSameIndexAsBuildingAtOnce() {
        const auto whole = randomTrace(1, 5000);
        const Row& all = whole->trace.threads[0].rows[0];
        Trace grown = randomTrace(1, 0)->trace;
        for (const Slice& slice : all) {
            Row& row = grown.threads[0].rows[0];
            row.add(slice, grown.blocks);
            row.back().end = kNever;
            updateZoomIndex(grown);
            row.back() = slice;
        }
        std::vector<Patch> expected;
        std::vector<Patch> actual;
        whole->trace.zoom->patches(whole->trace, 0, 0, {0, kSecond}, 30 * kMillisecond, expected);
        grown.zoom->patches(grown, 0, 0, {0, kSecond}, 30 * kMillisecond, actual);
        QVERIFY(std::ranges::equal(expected, actual, {}, &Patch::mix, &Patch::mix));
    }

    void aGaugesMeanAndPeakAreExact() {
        // A sawtooth that rises from 0 to 99, one step each microsecond.
        Trace trace;
        trace.gauges.emplace_back();
        for (int i = 0; i < 100'000; ++i) {
            trace.gauges[0].levels.add({i * kMicrosecond, static_cast<double>(i % 100)}, trace.blocks);
        }
        updateZoomIndex(trace);
        const auto over = [&](Nanos from, Nanos to) {
            return trace.zoom->plateaus(trace, 0, {from, to}, kNever).at(0);
        };
        QCOMPARE(over(33'500, 70'033'500).mean, 49.5);
        QCOMPARE(over(33'500, 70'033'500).peak, 99);
        QCOMPARE(over(10'000, 20'000).mean, 14.5);
        QCOMPARE(over(10'000, 20'000).peak, 19);
        QVERIFY(trace.zoom->plateaus(trace, 0, {0, 100 * kMillisecond}, kMillisecond).size() <= 100);
    }

    void occupancyCountsWorkingAndWaitingThreads() {
        const auto recording = recordText(kThreeCalls);
        const auto parts = occupancy(recording->trace, std::vector<Id>{0, 1, 2}, {0, 400 * kMillisecond}, 4, 1000);
        for (int i = 0; i < 4; ++i) {
            QCOMPARE(parts[i].working, i < 2 ? 2.0F : 1.0F);
            QCOMPARE(parts[i].waiting, 1.0F);
        }
    }
};

POOLSCOPE_SUITE(ZoomIndexTest)

} // namespace poolscope::test

#include "zoom_index_test.moc"
