#include "engine/clock/event_queue.h"
#include "tests/support/suite.h"

#include <QTest>

#include <deque>
#include <map>
#include <random>

using namespace poolscope;

class EventQueueTest : public QObject {
    Q_OBJECT

private slots:
    void ringsInOrderOfTimePhaseAndAge_data() {
        QTest::addColumn<int>("alarmCount");
        QTest::addColumn<Nanos>("unit");
        QTest::newRow("one") << 1 << Nanos{1};
        QTest::newRow("few") << 7 << kMillisecond;
        QTest::newRow("many") << 1500 << kMillisecond;
        QTest::newRow("times too late for a key") << 1500 << 3600 * 24 * 30 * kSecond;
    }

    void ringsInOrderOfTimePhaseAndAge() {
        QFETCH(const int, alarmCount);
        QFETCH(const Nanos, unit);
        using Place = std::tuple<Nanos, Phase, int>;
        std::map<Place, Alarm*> expected;
        std::map<Alarm*, Place> places;
        EventQueue queue;
        std::deque<Alarm> alarms(alarmCount, Alarm(Alarm::Kind::Thread));
        std::mt19937 random(alarmCount);
        for (int age = 0; age < 30'000; ++age) {
            Alarm& alarm = alarms[random() % alarms.size()];
            const unsigned choice = random() % 10;
            if (choice < 3) {
                Alarm* first = expected.empty() ? nullptr : expected.begin()->second;
                QCOMPARE(queue.take(kNever - 1), first);
                if (first != nullptr) {
                    QCOMPARE(queue.now(), std::get<Nanos>(expected.extract(expected.begin()).key()));
                }
                continue;
            }
            if (const auto earlier = places.extract(&alarm)) {
                expected.erase(earlier.mapped());
            }
            if (choice == 3) {
                queue.clear(alarm);
                continue;
            }
            alarm.phase = static_cast<Phase>(random() % kPhaseCount);
            const Nanos time = queue.now() + unit * static_cast<Nanos>(random() % 20);
            queue.set(alarm, time);
            expected[places[&alarm] = {time, alarm.phase, age}] = &alarm;
        }
    }
};

POOLSCOPE_SUITE(EventQueueTest)
#include "event_queue_test.moc"
