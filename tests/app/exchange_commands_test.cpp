#include "tests/app/program.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace poolscope::test;

class ExchangeCommandsTest : public QObject {
    Q_OBJECT

    Shell::Result poolscope(const QString& line) const { return shell_.run("poolscope " + line); }

    Shell shell_;

private slots:
    void initTestCase() {
        for (const QString name : {"workers.json", "workers.json.gz"}) {
            shell_.write(name, contentsOf(sourcePath("tests/data/traces/" + name)));
        }
    }

    void inspectCountsATrace() {
        const Shell::Result result = poolscope("inspect workers.json.gz --json --out names.csv");
        QCOMPARE(result.status, 0);
        QCOMPARE(result["threads"], 3);
        QCOMPARE(result["slices"], 5);
        QCOMPARE(result["span_ms"], 40);
        QCOMPARE(result["unfinished"], 1);
        QCOMPARE(result["passed_over.profiler samples"], 1);
        QVERIFY(shell_.read("names.csv").contains("query <b>&,3,60.000000,20.000000"));
        QVERIFY(poolscope("inspect workers.json.gz").out.contains("5 slices on 3 threads over 40.0 ms"));
    }

    void inspectSaysWhereReadingStopped() {
        shell_.write("bad.json", "[{\"ph\":\"X\"},\n{\"ph\" 1}]");
        const Shell::Result result = poolscope("inspect bad.json --json");
        QCOMPARE(result.status, 2);
        QVERIFY(result.out.isEmpty());
        QVERIFY2(result.error.startsWith("bad.json:2:7: "), qPrintable(result.error));
    }

    void aGzipBombIsRefusedEarly() {
        // Five hundred parts, each of 10 MB of spaces. The message comes only before the limit is reached.
        const Shell::Result result = shell_.run("printf '%10000000s' | gzip > part; echo [ | gzip > bomb.gz;"
                                                "for _ in {1..500}; do echo part; done | xargs cat >> bomb.gz;"
                                                "poolscope inspect bomb.gz");
        QCOMPARE(result.status, 2);
        QVERIFY2(result.error.contains("would be larger than 4 GB"), qPrintable(result.error));
    }

    void aSavedRunKeepsItsReport() {
        const Shell::Result run = poolscope("run sum-or-max --set seed=5 --json --out run.json");
        const Shell::Result inspected = poolscope("inspect run.json --json --out run.svg");
        QCOMPARE(inspected.status, 0);
        QCOMPARE(inspected["report"], run[""]);
        QVERIFY(shell_.read("run.svg").contains("<svg"));
    }

    void whatIsImportedRuns() {
        shell_.write("application.yml", "spring.task.execution.pool.core-size: ${CORE}\n"
                                        "spring.datasource.hikari.maximum-pool-size: 4\n---\n"
                                        "spring.config.activate.on-profile: prod\n"
                                        "spring.task.execution.pool.keep-alive: PT2M\n");
        const QString import = "import application.yml --profile prod --define CORE=3";
        const Shell::Result json = poolscope(import + " --json | tee a.json");
        QCOMPARE(json["pools.task.core"], 3);
        QCOMPARE(json["pools.task.max"], "unbounded");
        QCOMPARE(json["pools.task.keep-alive"], "2min");
        QCOMPARE(json["resources.db"], 4);
        const Shell::Result run = poolscope("run a.json --json");
        QCOMPARE(run["pools.task.largest_size"], 3);
        QCOMPARE(poolscope(import + " > a.yaml && poolscope run a.yaml --json").out, run.out);

        const Shell::Result unknown = poolscope("import application.yml");
        QCOMPARE(unknown.status, 0);
        QVERIFY(unknown.error.contains("--define CORE=VALUE"));
    }

    void importRefusesATrace() {
        const Shell::Result result = poolscope("import workers.json");
        QCOMPARE(result.status, 2);
        QVERIFY(result.error.contains("poolscope inspect"));
    }
};

POOLSCOPE_SUITE(ExchangeCommandsTest)
#include "exchange_commands_test.moc"
