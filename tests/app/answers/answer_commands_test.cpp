#include "tests/app/program.h"
#include "tests/support/suite.h"

#include <QJsonArray>
#include <QTest>

using namespace poolscope::test;

class AnswerCommandsTest : public QObject {
    Q_OBJECT

    Shell::Result poolscope(const QString& line) const { return shell_.run("poolscope " + line); }

    Shell shell_;

private slots:
    void runHoldsToGoals() {
        QCOMPARE(poolscope("run sum-or-max --goal 'p95<=600ms'").status, 0);
        const Shell::Result missed = poolscope("run sum-or-max --variant sync --goal 'user:p95<=600ms' --json");
        QCOMPARE(missed.status, 1);
        QCOMPARE(missed["load.user.latency_ms.p95"], 1000);
        QVERIFY(missed.error.contains("p95 is 1.00 s, above the goal of 600 ms"));
    }

    void compareRunsEveryVariant() {
        const QJsonArray runs = poolscope("compare sum-or-max --set params.slow=700ms --json")["runs"].toArray();
        QCOMPARE(runs.size(), 3);
        QCOMPARE(valueAt(runs[0], "name"), "sync");
        QCOMPARE(valueAt(runs[0], "report.elapsed_ms"), 1100);
        QCOMPARE(valueAt(runs[1], "spread.user.p95_ms.max"), 700);
    }

    void compareSetsRealBesideSimulated() {
        const QJsonArray runs =
            poolscope("compare sum-or-max --variant async --real --speed 20 --json")["runs"].toArray();
        QCOMPARE(valueAt(runs.at(0), "report.clock"), "simulated");
        QCOMPARE(valueAt(runs.at(1), "report.clock"), "real");
    }

    void sweepRunsEachCombination() {
        const Shell::Result ran =
            poolscope("sweep sum-or-max --vary params.threads=1,5 --vary params.slow=1s..2s:1s --json");
        const QJsonArray runs = ran["runs"].toArray();
        QCOMPARE(runs.size(), 4);
        QCOMPARE(runs[1].toObject()["set"], (QJsonObject{{"params.threads", 1}, {"params.slow", "2s"}}));
        QCOMPARE(valueAt(runs[1], "report.elapsed_ms"), 2400);
    }

    void tuneGivesTheSmallestOrFails() {
        const Shell::Result met = poolscope("tune sum-or-max --pool biz --goal 'max<=700ms' --json");
        QCOMPARE(met.status, 0);
        QCOMPARE(met["set.\"pools.biz.core\""], 3);
        QCOMPARE(met["report.elapsed_ms"], 700);
        const Shell::Result missed = poolscope("tune sum-or-max --pool biz --goal 'max<=1ms' --json");
        QCOMPARE(missed.status, 1);
        QVERIFY(missed["set"].isNull());
    }

    void writesEveryFormat() {
        for (const QString command : {"compare async-under-load", "sweep sum-or-max --vary params.threads=1..5",
                                      "tune sum-or-max --pool biz --goal 'max<=700ms'"}) {
            QCOMPARE(poolscope(command + " --out a.png --out a.svg --out a.pdf --out a.csv --out a.md").status, 0);
            QVERIFY(shell_.read("a.png").startsWith("\x89PNG"));
            QVERIFY(shell_.read("a.svg").contains("Sync or async") != command.contains("sum-or-max"));
            QVERIFY(shell_.read("a.pdf").startsWith("%PDF"));
            QVERIFY(shell_.read("a.csv").contains(",p95_ms,"));
            QVERIFY(shell_.read("a.md").contains("| p95 |"));
        }
    }

    void refusesBadInput() {
        for (const QString line :
             {"run sum-or-max --goal fast", "run sum-or-max --goal 'nobody:p95<=1s'", "compare",
              "compare sum-or-max --variant no", "compare sum-or-max --seeds 0", "sweep sum-or-max",
              "sweep sum-or-max --vary pools.bis.core=1,2", "sweep sum-or-max --vary cpus=1 --vary CPUS=2",
              "sweep sum-or-max --vary cpus=1 --out a.txt", "tune sum-or-max --pool biz",
              "tune sum-or-max --pool bis --goal 'p95<=1s'", "tune sum-or-max --goal 'p95<=1s'",
              "tune sum-or-max --pool biz --goal 'nobody:p95<=1s'"}) {
            const Shell::Result ran = poolscope(line);
            QVERIFY2(ran.status == 2 && ran.out.isEmpty() && !ran.error.isEmpty(), qPrintable(line));
        }
    }
};

POOLSCOPE_SUITE(AnswerCommandsTest)
#include "answer_commands_test.moc"
