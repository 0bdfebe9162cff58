// What the machine can do to a command: each gets a clear message, and loses nothing.
#include "tests/app/program.h"
#include "tests/support/suite.h"

#include <QTest>

using namespace poolscope::test;

class FaultsTest : public QObject {
    Q_OBJECT

    static void eachKindOfFile() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"a.csv", "a.md", "a.json", "a.png", "a.svg", "a.pdf"}) {
            QTest::newRow(name) << name;
        }
    }

    /// Runs a lesson with `before` in front, and has it write over an existing file.
    static Shell::Result failToReplace(const QString& before) {
        QFETCH(QString, name);
        const Shell shell;
        shell.write(name, "old");
        Shell::Result result = shell.run(before + " poolscope run sum-or-max --out " + name);
        QTest::qCompare(shell.run("chmod u+w .; ls -A; cat a.*").out, name + "\nold", "the folder", "", __FILE__,
                        __LINE__);
        return result;
    }

private slots:
    void aFullDiskKeepsTheOldFile_data() { eachKindOfFile(); }

    void aFullDiskKeepsTheOldFile() {
        const Shell::Result result = failToReplace("trap '' XFSZ; ulimit -f 0;");
        QCOMPARE(result.status, 1);
        QCOMPARE(result.error, QString("Cannot write %1: File too large.\n").arg(QTest::currentDataTag()));
    }

    void aDiskThatFillsMidwayKeepsTheOldFile_data() { eachKindOfFile(); }

    void aDiskThatFillsMidwayKeepsTheOldFile() {
        const Shell::Result result = failToReplace("trap '' XFSZ; prlimit --fsize=100");
        QCOMPARE(result.error, QString("Cannot write %1: File too large.\n").arg(QTest::currentDataTag()));
    }

    void aReadOnlyFolderIsFoundBeforeTheRun_data() { eachKindOfFile(); }

    void aReadOnlyFolderIsFoundBeforeTheRun() {
        // Root obeys permissions once it has lost this capability.
        const Shell::Result result =
            failToReplace("chmod a-w .; $(((EUID)) || echo setpriv --bounding-set -dac_override --inh-caps -all)");
        QCOMPARE(result.status, 1);
        QCOMPARE(result.error, QString("Cannot write %1: Permission denied.\n").arg(QTest::currentDataTag()));
        QCOMPARE(result.out, "");
    }

    void aKillDuringASaveLeavesOnlyTheOldFile_data() { eachKindOfFile(); }

    void aKillDuringASaveLeavesOnlyTheOldFile() {
        // The system kills a program at the write that passes this limit.
        QCOMPARE(failToReplace("ulimit -c 0 -f 0; exec").status, -1);
    }

    void controlCGivesTheReportSoFar_data() {
        QTest::addColumn<QString>("clock");
        QTest::newRow("simulated") << "";
        QTest::newRow("real") << "--real";
    }

    void controlCGivesTheReportSoFar() {
        QFETCH(QString, clock);
        const Shell shell;
        shell.write("long.yaml", "tasks: {t: [io: 1ms]}\nload: {u: {run: t, users: 20, duration: 9000h}}");
        // The run is under way once the program catches the signal. The limit ends it if this test should fail.
        const Shell::Result result =
            shell.run("ulimit -t 60; poolscope run long.yaml --json " + clock +
                      " &"
                      "caught() { grep -q poolscope /proc/$!/comm && grep -q '^SigCgt.*[2367abef]$' /proc/$!/status; };"
                      "while kill -0 $! && ! caught; do sleep 0.01; done; kill -INT $!; wait $!");
        QCOMPARE(result.status, 0);
        QCOMPARE(result["outcome"], "stopped");
    }

    void saysWhenTheSystemRefusesThreads() {
        const Shell shell;
        shell.write("many.yaml", "tasks: {t: [io: 1s]}\nload: {u: {run: t, users: 5000}}");
        const Shell::Result result = shell.run("ulimit -v 800000; poolscope run many.yaml --real");
        QCOMPARE(result.status, 2);
        QVERIFY2(result.error.contains("refused to start another thread"), qPrintable(result.error));
    }

    void neitherHangsNorCrashesWithNoThreadToSpare_data() {
        QTest::addColumn<QString>("command");
        for (const char* command : {"run sum-or-max --out a.png", "compare sum-or-max"}) {
            QTest::newRow(command) << command;
        }
    }

    void neitherHangsNorCrashesWithNoThreadToSpare() {
        QFETCH(QString, command);
        // A thread's stack is as large as the first one's may grow, so none fits.
        const Shell::Result result =
            Shell().run("ulimit -v 2000000 -s 4000000 || exit 77; timeout 100 poolscope " + command);
        if (result.status == 77) {
            QSKIP("The stack's limit cannot be raised here.");
        }
        QVERIFY2(result.status == 0 || result.error.contains("refused to start another thread"),
                 qPrintable(result.error));
    }
};

POOLSCOPE_SUITE(FaultsTest)
#include "faults_test.moc"
