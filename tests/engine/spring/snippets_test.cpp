#include "engine/scenario/scenario_file.h"
#include "engine/spring/changed_keys.h"
#include "engine/spring/import.h"
#include "engine/spring/snippets.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

using namespace poolscope;
using namespace poolscope::spring;

class SnippetsTest : public QObject {
    Q_OBJECT

    static auto settingsOf(const Pool& p) {
        return std::tie(p.name, p.core, p.max, p.queue, p.keepAlive, p.coreTimeout, p.prestart, p.threadsFirst,
                        p.reject);
    }

    static std::vector<Pool> samplePools() {
        return {{.name = "biz", .core = 17, .max = 17, .queue = 1000},
                {.name = "async-task", .core = 0, .max = kUnbounded, .queue = 0, .coreTimeout = true},
                {.name = "7 \"订单\" \\u000a: #x", .core = 2, .max = 9, .keepAlive = 120 * kSecond},
                {.name = "io_", .core = 1, .max = 3, .queue = 4, .keepAlive = 0},
                {.name = "tomcat", .core = 10, .max = 200, .queue = 50, .prestart = true, .threadsFirst = true},
                {.name = "b", .core = 3, .max = 3, .queue = 1, .prestart = true, .reject = Reject::Block},
                {.name = "c", .keepAlive = 1500 * kMillisecond, .reject = Reject::CallerRuns},
                {.name = "d", .queue = 2, .threadsFirst = true, .reject = Reject::DiscardOldest},
                {.name = "e", .reject = Reject::Discard}};
    }

private slots:
    void yamlImportsBackUnlessItSaysOtherwise() {
        std::vector<std::size_t> caveats;
        for (const Pool& pool : samplePools()) {
            const Snippet snippet = snippetFor(pool, Target::BootYaml);
            const Scenario back = ScenarioFile::parse(importSettings({{"a.yml", snippet.text}}).scenario).build();
            QVERIFY2((settingsOf(back.pools.at(0)) == settingsOf(pool)) == snippet.caveats.empty(),
                     snippet.text.c_str());
            caveats.push_back(snippet.caveats.size());
        }
        QCOMPARE(caveats, (std::vector<std::size_t>{0, 0, 0, 0, 0, 2, 2, 2, 1}));
    }

    void changedSizesGoBackUnderTheirOwnKeys_data() {
        QTest::addColumn<QString>("settings");
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("expected");
        const auto row = [](const char* name, const char* settings, const char* change, const char* expected) {
            QTest::newRow(name) << settings << change << expected;
        };
        row("as spelled", "server.tomcat.maxThreads=30", "pools.tomcat.max=45",
            "# was 30\nserver.tomcat.maxThreads: 45\n");
        row("a default", "server.tomcat.threads.max=30", "pools.tomcat.core=4",
            "# was 10\nserver.tomcat.threads.min-spare: 4\n");
        row("permits", "spring.datasource.hikari.minimum-idle=2", "resources.db=25",
            "# was 10\nspring.datasource.hikari.maximum-pool-size: 25\n");
        row("not the shared config",
            "resilience4j.bulkhead.configs.default.max-concurrent-calls=5\nresilience4j.bulkhead.instances.a.max-wait-"
            "duration=1",
            "resources.a=6", "# was 5\nresilience4j.bulkhead.instances.a.max-concurrent-calls: 6\n");
        row("one key for two sizes", "spring.task.scheduling.pool.size=2", "pools.scheduling={core: 3}",
            "# was 2\nspring.task.scheduling.pool.size: 3\n");
        row("two sizes for one key", "spring.task.scheduling.pool.size=2", "pools.scheduling.max=3",
            "# The max of \"scheduling\" cannot be 3: spring.task.scheduling.pool.size sets both core and max.\n");
        row("no key", "app.mail.core-size=2", "pools.mail.queue=9",
            "# The queue of \"mail\" is now 9, but the file had no key for it.\n");
        row("no change", "app.mail.core-size=2", "seed=2", "# Every size is still as it was imported.\n");
    }

    void changedSizesGoBackUnderTheirOwnKeys() {
        QFETCH(QString, settings);
        QFETCH(QString, change);
        const auto file = ScenarioFile::parse(importSettings({{"a.properties", settings.toStdString()}}).scenario);
        const auto snippet = changedKeys(file, file.build({.sets = {change.toStdString()}}));
        QTEST(QString::fromStdString(snippet.value_or(Snippet{}).text), "expected");
    }

    void javaSaysWhatItCannotExpress() {
        const Pool pool{.name = "a", .keepAlive = 20 * kMillisecond, .threadsFirst = true};
        const Snippet bean = snippetFor(pool, Target::TaskExecutorBean);
        QCOMPARE(bean.caveats.size(), 2);
        QVERIFY(bean.text.starts_with("// grow: threads-first cannot be expressed"));
        QVERIFY(bean.text.contains("setKeepAliveSeconds(1)"));
        QCOMPARE(snippetFor(pool, Target::ThreadPoolExecutor).caveats.size(), 1);
    }

    /// The beans are compiled against stand-ins that have the signatures of Spring's classes.
    void javaCompilesAndMakesThePool() {
        const QTemporaryDir folder;
        QStringList sources;
        const auto add = [&](const QString& text) {
            QFile file(folder.filePath(QString("S%1.java").arg(sources.size())));
            QVERIFY(file.open(QFile::WriteOnly) && file.write(text.toUtf8()) > 0);
            sources << file.fileName();
        };
        QString calls;
        QString expected;
        for (const Pool& pool : samplePools()) {
            add(snippetFor(pool, Target::TaskExecutorBean).text.c_str());
            const QString plain = snippetFor(pool, Target::ThreadPoolExecutor).text.c_str();
            add(plain);
            calls += "show(" + plain.section("final class ", 1).section(' ', 0, 0) + ".create());";
            constexpr std::array policies{"Abort", "CallerRuns", "Discard", "DiscardOldest", "Lambda"};
            expected += QString("%1 %2 %3 %4 %5 %6 %7 %8\n")
                            .arg(pool.core)
                            .arg(pool.max)
                            .arg(pool.queue)
                            .arg(pool.keepAlive)
                            .arg(pool.coreTimeout ? "true" : "false")
                            .arg(pool.prestart ? pool.core : 0)
                            .arg(policies.at(static_cast<int>(pool.reject)))
                            .arg(QString::fromStdString(pool.name + (pool.name == "io_" ? "" : "-")));
        }
        add("class Main { public static void main(String[] a) {" + calls + R"(}
            static void show(java.util.concurrent.ThreadPoolExecutor e) {
                String policy = e.getRejectedExecutionHandler().getClass().getName();
                System.out.println(e.getCorePoolSize() + " " + e.getMaximumPoolSize() + " "
                    + e.getQueue().remainingCapacity() + " " + e.getKeepAliveTime(java.util.concurrent.TimeUnit.NANOSECONDS)
                    + " " + e.allowsCoreThreadTimeOut() + " " + e.getPoolSize() + " "
                    + (policy.contains("Lambda") ? "Lambda" : policy.replaceAll(".*[$]|Policy", "")) + " "
                    + e.getThreadFactory().newThread(null).getName().replaceAll("[0-9]+$", ""));
                e.shutdown();
            }})");
        const auto run = [&](const QString& program, const QStringList& arguments) {
            QProcess process;
            process.setWorkingDirectory(folder.path());
            process.start(program, arguments);
            return process.waitForFinished(-1) && process.exitCode() == 0
                       ? QString(process.readAllStandardOutput())
                       : program + " failed: " + process.readAllStandardError();
        };
        QCOMPARE(run("javac", QStringList{"-encoding", "UTF-8", "-d", ".", "-sourcepath",
                                          test::sourcePath("tests/data/spring-stand-ins")} +
                                  sources),
                 "");
        QCOMPARE(run("java", {"-Dfile.encoding=UTF-8", "-Dstdout.encoding=UTF-8", "-cp", ".", "Main"}), expected);
    }
};

POOLSCOPE_SUITE(SnippetsTest)
#include "snippets_test.moc"
