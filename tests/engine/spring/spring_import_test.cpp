// The expected defaults are those in the sources of Spring Boot, HikariCP, Resilience4j, dynamic-tp and Hystrix.
#include "engine/analysis/experiment.h"
#include "engine/scenario/scenario_file.h"
#include "engine/scenario/values.h"
#include "engine/spring/import.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTemporaryDir>
#include <QTest>

#include <fmt/format.h>

using namespace poolscope;
using namespace poolscope::spring;

class SpringImportTest : public QObject {
    Q_OBJECT

    static Import importOf(const QString& text, const ImportOptions& options = {}) {
        return importSettings({{text.contains(": ") ? "a.yml" : "a.properties", text.toStdString()}}, options);
    }

    /// "NAME core/max/queue keep-alive flags; RESOURCE=permits", after checking that the scenario runs cleanly.
    static QString poolsOf(const Import& result) {
        if (result.failure) {
            return QString("%1: %2").arg(result.failure->place().line).arg(result.failure->what());
        }
        const Scenario scenario = ScenarioFile::parse(result.scenario).build();
        for (const LoadReport& load : simulate(scenario).loads) {
            if (load.requests == 0 || load.failed > 0) {
                return "does not run";
            }
        }
        std::vector<std::string> parts;
        const auto size = [](int count) { return count == kUnbounded ? "*" : std::to_string(count); };
        for (const Pool& p : scenario.pools) {
            constexpr std::array policies{"", " caller-runs", " discard", " discard-oldest", " block"};
            parts.push_back(fmt::format("{} {}/{}/{} {}{}{}{}{}", p.name, p.core, size(p.max), size(p.queue),
                                        writeDuration(p.keepAlive), p.coreTimeout ? " timeout" : "",
                                        p.prestart ? " prestart" : "", p.threadsFirst ? " eager" : "",
                                        policies.at(static_cast<int>(p.reject))));
        }
        for (const Resource& resource : scenario.resources) {
            parts.push_back(fmt::format("{}={}", resource.name, resource.permits));
        }
        return QString::fromStdString(fmt::format("{}", fmt::join(parts, "; ")));
    }

    static void row(const char* name, const char* text, const char* expected) {
        QTest::newRow(name) << text << expected;
    }

    static void columns() {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
    }

    static constexpr const char* kProfiles = R"(
spring.profiles: {active: "${PROFILE:dev}", group: {live: [prod, eu]}}
server.tomcat.threads: {max: 50, min-spare: 5}
---
spring.config.activate.on-profile: dev
server.tomcat.threads.max: 6
---
spring.profiles: prod, staging
server: {tomcat: {threads: {max: 400}}}
---
spring.config.activate.onProfile: prod & (eu | us) & !small
server.tomcat.threads.minSpare: 40
)";

private slots:
    void findsPools_data() {
        columns();
        row("Boot's defaults", "spring.task.execution.thread-name-prefix: mail-", "mail 8/*/* 60s timeout");
        row("any spelling",
            "spring:\n  task.Execution:\n    pool: {coreSize: 2, MAX_SIZE: '5', queue-capacity: 1_000,\n"
            "      allow-core-thread-timeout: off}",
            "task 2/5/1000 60s");
        row("hand-off", "spring.task.execution.pool.queue-capacity=-1", "task 8/*/0 60s timeout");
        row("empty values", "spring.task.execution.pool: {core-size: , max-size: '${MAX:}'}", "task 8/*/* 60s timeout");
        row("scheduler", "spring.task.scheduling.pool.size=3", "scheduling 3/3/* 60s");
        row("Tomcat", "server.tomcat.threads.max=300\nserver.tomcat.accept-count=7",
            "tomcat 10/300/* 60s prestart eager");
        row("small, old Tomcat", "server.tomcat.max-threads=4", "tomcat 4/4/* 60s prestart eager");
        row("Jetty", "server.jetty.threads.max-queue-capacity=9", "jetty 8/200/9 60s prestart eager");
        row("Undertow", "server.undertow.threads.worker=64", "undertow 64/64/* 60s");
        row("HikariCP", "spring.datasource: {hikari.minimum-idle: 2, orders.hikari.maximumPoolSize: 30}",
            "db=10; orders=30");
        row("HikariCP bound directly", "app.reports: {jdbc-url: x, maximum-pool-size: 4, pool-name: Ro}", "Ro=4");
        row("other connections", "spring: {datasource.druid.maxActive: 20, redis.jedis.pool.max-active: 8}",
            "db=20; redis=8");
        row("bulkheads",
            "resilience4j:\n  bulkhead.instances: {a: {maxWaitDuration: 1}, b: {maxConcurrentCalls: 3}}\n"
            "  thread-pool-bulkhead:\n    instances: {a: {baseConfig: big}, b: {maxThreadPoolSize: 3}}\n"
            "    configs: {default: {coreThreadPoolSize: 2}, big: {maxThreadPoolSize: 9, queueCapacity: 5}}",
            "a 2/9/5 20ms; b 2/3/100 20ms; a=25; b=3");
        row("dynamic-tp",
            "spring.dynamic.tp:\n  globalExecutorProps: {rejectedHandlerType: DiscardOldestPolicy}\n  executors:\n"
            "  - {threadPoolName: a, threadNamePrefix: io, executorType: eager, maximumPoolSize: 4, keepAliveTime: "
            "50}\n"
            "  - {threadPoolName: b#1, threadNamePrefix: io, maximumPoolSize: 2, queueType: SynchronousQueue,\n"
            "     rejectedHandlerType: CallerRunsPolicy, keepAliveTime: 5, unit: MINUTES}",
            "io 1/4/1024 50s eager discard-oldest; b#1 1/2/0 5min caller-runs");
        row("a list in properties",
            "dynamictp.executors[0].thread-pool-name=a\ndynamictp.executors[0].maximum-pool-size=3", "a 1/3/1024 60s");
        row("Hystrix", "hystrix.threadpool: {default.coreSize: 20, pay.maxQueueSize: 100}",
            "default 20/20/0 60s; pay 20/20/5 60s");
        row("own prefix",
            "shop.mail.executor: {corePoolSize: 3, maxPoolSize: 6, queueCapacity: 9, keepAliveSeconds: 30}",
            "mail 3/6/9 30s");
        row("own prefix with a pool", "jobs: {thread-name-prefix: job-%d, pool: {core-size: 2, keep-alive: 5000}}",
            "job 2/*/* 5s");
        row("two under one prefix", "app.sms-core-pool-size=2\napp.sms-max-pool-size=4\napp.mailCorePoolSize=1",
            "mail 1/*/* 60s; sms 2/4/* 60s");
        row("one size", "spring.quartz.properties.org.quartz.threadPool.threadCount=5", "quartz 5/5/* 60s");
        row("a variable named like its key", "size=${SIZE:4}\nspring.task.scheduling.pool.size=${size}",
            "scheduling 4/4/* 60s");
        row("not pools", "cache.max-size=500\nupload.max=3\nserver.tomcat.threads.max=20",
            "tomcat 10/20/* 60s prestart eager");
        row("names that a scenario forbids",
            "spring.task: {execution.thread-name-prefix: ALL-, scheduling.thread-name-prefix: $x}",
            "task 8/*/* 60s timeout; scheduling 1/1/* 60s");
        row("placeholders",
            "n: 4\nspring.application.name: shop\nspring.task.execution:\n  thread-name-prefix: "
            "${spring.application.name}-a-\n"
            "  pool:\n    core-size: ${CORE:${n}}\n    max-size: ${MAX:1}${n:0}",
            "shop-a 4/14/* 60s timeout");
        row("Maven's variables", "version: @project.version@\nspring.task.scheduling.pool.size: 2",
            "scheduling 2/2/* 60s");
        row("the forms of properties",
            "! c\r\n# c \\\r\n  spring.task.execution.pool.core-size 3  \r\nspring.task.execution.pool.\\\r\n   "
            "max-size:7\r"
            "spring.task.execution.thread-name-prefix = \\u4e2d\\=\\ud83d\\ude00-",
            "中=😀 3/7/* 60s timeout");
        row("documents in properties",
            "server.tomcat.threads.max=20\n#---\nspring.config.activate.on-profile=prod\nserver.tomcat.threads.max=90",
            "tomcat 10/20/* 60s prestart eager");
        row("a later list replaces",
            "dynamictp.executors: [{threadPoolName: a, maximumPoolSize: 2}, {threadPoolName: b}]\n---\n"
            "dynamictp.executors: [{maximumPoolSize: 3}]",
            "dtp 1/3/1024 60s");
    }

    void findsPools() {
        QFETCH(QString, text);
        QTEST(poolsOf(importOf(text)), "expected");
    }

    void readsSpringsDurations() {
        for (const auto& [written, meant] : {std::pair("2000", "2s"),
                                             {"90S", "90s"},
                                             {"2m", "2min"},
                                             {"1d", "24h"},
                                             {"1500ms", "1.5s"},
                                             {"PT1M30S", "90s"},
                                             {"pt0.5s", "500ms"},
                                             {"P1DT2H", "26h"}}) {
            QCOMPARE(poolsOf(importOf(QString("spring.task.execution.pool.keep-alive=") + written)),
                     QString("task 8/*/* %1 timeout").arg(meant));
        }
        for (const char* wrong : {"1.5s", "10 s", "5min", "P1M", "PT", "PT1S1M", "s"}) {
            QVERIFY2(importOf(QString("spring.task.execution.pool.keep-alive=") + wrong).failure, wrong);
        }
    }

    void followsProfiles() {
        const auto with = [](std::vector<std::string> profiles) {
            return poolsOf(importOf(kProfiles, {.profiles = std::move(profiles)})).section(' ', 1, 1);
        };
        QCOMPARE(poolsOf(importOf(kProfiles)).section(' ', 1, 1), "5/6/*");
        QCOMPARE(with({}), "5/50/*");
        QCOMPARE(with({"staging"}), "5/400/*");
        QCOMPARE(with({"live"}), "40/400/*");
        QCOMPARE(with({"live", "small"}), "5/400/*");
        QVERIFY(importOf(kProfiles, {.profiles = {{"prd"}}}).warnings.at(0).contains("\"prod\""));
    }

    void laysAProfilesFileOverTheMainOne() {
        const QTemporaryDir folder;
        for (const auto& [name, text] : {std::pair("application.yml", "server.tomcat.threads: {max: 50, min-spare: 5}"),
                                         {"application-prod.properties", "# caf\xE9\nserver.tomcat.threads.max=70"},
                                         {"application-bad.yml", "a: b\n c: d"}}) {
            QFile file(folder.filePath(name));
            QVERIFY(file.open(QFile::WriteOnly) && file.write(text) > 0);
        }
        const Configuration files = openConfiguration(folder.filePath("application.yml").toStdString());
        QVERIFY(poolsOf(importSettings(files)).contains("5/50/"));
        QVERIFY(poolsOf(importSettings(files, {.profiles = {{"prod"}}})).contains("5/70/"));
        QVERIFY(poolsOf(importSettings(files, {.profiles = {{"bad"}}})).contains("application-bad.yml, line 2"));
    }

    void namesWhatCannotBeKnown() {
        const QString text = "spring.task.execution.pool.core-size=${CORE}\nspring.task.scheduling.pool.size=2";
        const Import result = importOf(text);
        QCOMPARE(poolsOf(result), "scheduling 2/2/* 60s");
        QCOMPARE(result.unknown, std::vector<std::string>{"CORE"});
        QVERIFY(result.scenario.contains("core-size comes from \"CORE\""));
        QVERIFY(poolsOf(importOf(text, {.definitions = {{"CORE", "12"}}})).startsWith("task 12/"));
    }

    void noSecretReachesTheScenario() {
        const Import result =
            importOf("spring.datasource: {password: hunter2, url: 'jdbc:x://u:hunter2@h',\n"
                     "  hikari: {password: hunter2, pool-name: '${spring.datasource.password}'}}\n"
                     "a.core-pool-size: ${spring.datasource.url}\nb.core-size: ${DB_PASSWORD:hunter2}");
        QCOMPARE(poolsOf(result), "db=10");
        QCOMPARE(result.warnings.size(), 2);
        QCOMPARE(result.scenario.find("hunter2"), std::string::npos);
    }

    void keysStayComments() {
        const Import result = importOf(R"(a\nuntil\:\ 1ms\u2028b\u0000.core-size=2)");
        QCOMPARE(ScenarioFile::parse(result.scenario).build().until, kNever);
    }

    void explainsWhatIsWrong_data() {
        columns();
        row("a word", "\nspring.task.execution.pool.core-size=lots", "^2: .*core-size must be a whole number");
        row("a comment", "server.tomcat.threads.max=20 # enough", "a line of its own");
        row("quotes", "server.tomcat.threads.max=\"20\"", "quotes are part of the value");
        row("nothing", "", "is empty");
        row("too large", "server.tomcat.threads.max=9999999999", "at most 2147483647");
        row("max below core", "spring.task.execution.pool.max-size=4", "max size, 4, is below its core size, 8");
        row("unknown", "server.tomcat.threads.max=${MAX}", "^1: .*\"MAX\".*no default");
        row("from the build", "server.tomcat.threads.max: @threads@", "\"threads\", which the build fills in");
        row("an expression", "a.core-size=#{cpus * 2}", "is an expression");
        row("a circle", "a=${b}\nb=${a}\nserver.tomcat.threads.max=${a}", "circle");
        row("no pools", "server.port=80\n#---\nspring.profiles=prod", "sets no pool.*prod");
        row("a scenario", "tasks: {a: []}\nload: {u: {run: a}}", "looks like a scenario");
        row("a bad expression", "spring.profiles=a & b | c", "must be a profile");
        row("a missing config", "resilience4j.bulkhead.instances.a.base-config=x", "not in the file");
    }

    void explainsWhatIsWrong() {
        QFETCH(QString, text);
        QFETCH(QString, expected);
        const QString message = poolsOf(importOf(text));
        QVERIFY2(message.contains(QRegularExpression(expected)), qPrintable(message));
    }

    void refusesWhatIsPastALimit() {
        QString doubling = "server.tomcat.threads.max=${p30}\np0=1\n";
        QString many;
        for (int i = 1; i <= 1001; ++i) {
            doubling += QString("p%1=${p%2}${p%2}\n").arg(i).arg(i - 1);
            many += QString("p%1.core-size=1\n").arg(i);
        }
        QVERIFY(poolsOf(importOf(doubling)).contains("32 MB"));
        QVERIFY(poolsOf(importOf(many)).contains("1,000 pools"));
        QVERIFY_THROWS_EXCEPTION(InputError, importOf(QString("a.").repeated(101) + "b=1"));
    }

    void tellsSettingsFromScenarios() {
        QVERIFY(looksLikeSettings("x.yml", "# c\nspring:\n  task: {}"));
        QVERIFY(looksLikeSettings("x.yml", "async:\n  corePoolSize: 3"));
        QVERIFY(looksLikeSettings("x.properties", ""));
        QVERIFY(!looksLikeSettings("application.yaml", "# spring.task\ntasks: {}\nload: {}"));
        QVERIFY(!looksLikeSettings("x.yaml", "pools: {a: {core-pool-size: 3}}"));
    }
};

POOLSCOPE_SUITE(SpringImportTest)
#include "spring_import_test.moc"
