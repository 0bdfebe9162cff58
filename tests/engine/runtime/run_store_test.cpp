#include "engine/runtime/runs.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace poolscope;

class RunStoreTest : public QObject {
    Q_OBJECT

private slots:
    void theLimitCountsOnlyRunsThatAreHeld() {
        Observer nobody;
        RunStore store(nobody, *std::pmr::new_delete_resource(), 3);
        std::deque<RunRef> held;
        for (int made = 0; made < 100; ++made) {
            held.resize(std::min<std::size_t>(held.size(), 2));
            held.emplace_front(&store.make(RunKind::Submitted, 0, nullptr));
        }
        QCOMPARE(store.all().size(), 3);
        QVERIFY_THROWS_EXCEPTION(InputError, store.make(RunKind::Submitted, 0, nullptr));
    }
};

POOLSCOPE_SUITE(RunStoreTest)
#include "run_store_test.moc"
