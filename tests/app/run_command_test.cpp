#include "tests/app/program.h"
#include "tests/support/reports.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace poolscope::test;

class RunCommandTest : public QObject {
    Q_OBJECT

private slots:
    void refusesWithAReason_data() {
        QTest::addColumn<QString>("command");
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        QTest::newRow("typo") << "run typo.yaml" << 2 << "typo.yaml:2:7: ";
        QTest::newRow("nearest word") << "run typo.yaml" << 2 << "\"queue\"";
        QTest::newRow("a trace") << "run trace.json" << 2 << "`poolscope inspect`";
        QTest::newRow("Spring settings") << "run spring.yml" << 2 << "`poolscope import`";
        QTest::newRow("lesson") << "run sum-or-mx" << 2 << "\"sum-or-max\"";
        QTest::newRow("folder") << "run ." << 2 << "folder";
        QTest::newRow("variant") << "run sum-or-max --variant snc" << 2 << "\"sync\"";
        QTest::newRow("set") << "run sum-or-max --set pools.bzi.core=2" << 2 << "bzi";
        QTest::newRow("option") << "run sum-or-max --reel" << 2 << "reel";
        QTest::newRow("command") << "rnu sum-or-max" << 2 << "Did you mean \"run\"?";
        QTest::newRow("speed") << "run sum-or-max --real --speed 0" << 2 << "--speed";
        QTest::newRow("range") << "run sum-or-max --from 2s --to 1s" << 2 << "--to";
        QTest::newRow("ending") << "run sum-or-max --out a.gif" << 2 << ".png";
        QTest::newRow("size") << "run sum-or-max --out a.png --size 90000x90000" << 2 << "--size";
        QTest::newRow("own input") << "run typo.json --out ./typo.json" << 2 << "overwrite";
        QTest::newRow("no folder for rows") << "run sum-or-max --out no/a.csv" << 1 << "no/a.csv";
        QTest::newRow("no folder for a picture") << "run sum-or-max --out no/a.png" << 1 << "a.png";
        QTest::newRow("full output") << "run sum-or-max >/dev/full" << 1 << "cannot write";
        QTest::newRow("no display") << "sum-or-max" << 2 << "display";
    }

    void refusesWithAReason() {
        QFETCH(QString, command);
        QFETCH(int, status);
        QFETCH(QString, message);
        const Shell shell;
        shell.write("typo.yaml", "pools:\n  p: {qeue: 1}\ntasks: {t: [io: 1s]}\nload: {u: {run: t}}");
        shell.write("trace.json", R"({"traceEvents": []})");
        shell.write("spring.yml", "server: {port: 80}");
        shell.write("typo.json", "{}");
        const Shell::Result result = shell.run("poolscope " + command);
        QVERIFY2(result.error.contains(message), qPrintable(result.error));
        QCOMPARE(result.status, status);
    }

    void writesEveryKindOfFile() {
        const Shell shell;
        QCOMPARE(
            shell
                .run("poolscope run sum-or-max --out a.png --out a.SVG --out=a.pdf --out a.csv --out a.md --out a.json")
                .status,
            0);
        QVERIFY(shell.read("a.png").startsWith("\x89PNG"));
        QVERIFY(shell.read("a.SVG").contains("<text"));
        QVERIFY(shell.read("a.pdf").startsWith("%PDF"));
        QVERIFY(shell.read("a.csv").endsWith("a5,,1,biz-5,0,0,600,done\nasync,,1,user-1,,0,600,done\n"));
        QVERIFY(shell.read("a.md").contains("| async | a5 | 1 | 0 | 500 ms |"));
        QVERIFY(QJsonDocument::fromJson(shell.read("a.json"))["traceEvents"].isArray());
    }

    void aSuggestionCanBePastedIntoAShell() {
        const Shell shell;
        shell.write("a.yaml", "pools: {Bo's pool: {core: 1}}\nload: {u: {run: t, users: 3, loops: 9}}\n"
                              "tasks: {a: [io: 1s], t: [{submit: a, pool: Bo's pool, times: 4}, get: all]}");
        const Shell::Result first = shell.run("poolscope run a.yaml");
        const QString options = QRegularExpression(R"(\((--set .*)\): )").match(first.out).captured(1);
        QVERIFY2(options.contains("Bo"), qPrintable(first.out));
        const Shell::Result second = shell.run("poolscope run a.yaml --json " + options);
        QCOMPARE(second.error, "");
        QVERIFY(second["pools.Bo's pool.largest_size"].toInt() > 1);
    }

    void helpHasExamples() {
        for (const QString command : {"", "run", "compare", "sweep", "tune", "inspect", "import", "lessons"}) {
            QVERIFY(Shell().run("poolscope " + command + " --help").out.contains("Examples:\n  poolscope " + command));
        }
    }
};

POOLSCOPE_SUITE(RunCommandTest)
#include "run_command_test.moc"
