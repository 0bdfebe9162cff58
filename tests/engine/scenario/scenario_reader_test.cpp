#include "engine/scenario/document.h"
#include "engine/scenario/encoding.h"
#include "engine/scenario/key_table.h"
#include "tests/engine/scenario/scenario_samples.h"

#include <QStringEncoder>
#include <QTest>

#include <map>

namespace poolscope::test {
namespace {

const std::string kSmall = "load: {u: {run: t}}\ntasks: {t: [io: 1ms], other: []}\npools: {p: {core: 2}}\n";

/// LINE:COLUMN: message, or "accepted".
QString verdictOn(const std::string& text, const Overlay& overlay = {}) {
    try {
        ScenarioFile::parse(text).build(overlay);
        return "accepted";
    } catch (const InputError& error) {
        return QString("%1:%2: %3").arg(error.place().line).arg(error.place().column).arg(error.what());
    }
}

Scenario smallWith(const std::vector<std::string>& sets, const std::string& more = {}) {
    return ScenarioFile::parse(kSmall + more).build({.sets = sets});
}

std::string repeated(const std::string& text, int times) {
    return QString::fromStdString(text).repeated(times).toStdString();
}

} // namespace

class ScenarioReaderTest : public QObject {
    Q_OBJECT

private slots:
    void readsAndWritesValues() {
        QCOMPARE(parseDuration("250us"), 250'000);
        QCOMPARE(parseDuration("1.5 S"), 1'500'000'000);
        QCOMPARE(parseDuration("2min"), 120 * kSecond);
        QCOMPARE(parseRate("90/min"), 1.5);
        QCOMPARE(parseProbability("1%"), 0.01);
        QCOMPARE(parseCount("007"), 7);
        QCOMPARE(parseThreads("IO_bound", 16), 160);
        for (const char* text : {"600ms", "1.5s", "60s", "90s", "2min", "1250ms", "250us", "3h"}) {
            QCOMPARE(writeDuration(parseDuration(text)), text);
        }
        for (const char* text : {"{exp: 1s}", "{uniform: [1ms, 2ms]}", "{p50: 1ms, p99: 9ms}", "{samples: [1s, 2s]}"}) {
            QCOMPARE(writeDistribution(parseDistribution(text)), text);
        }
        QCOMPARE(writeRate(parseRate("5/h")), "5/h");
        QCOMPARE(writeProbability(0.07), "7%");
        for (const char* text : {"5", "-1s", "1m", "nan s", "inf ms", "1e30h", "1,5s", "ms", "1m-s", ""}) {
            QVERIFY_THROWS_EXCEPTION(InputError, parseDuration(text));
        }
        for (const char* text : {"1.5", "2147483648", "-1", "0x10", "1 000", "1_000"}) {
            QVERIFY_THROWS_EXCEPTION(InputError, parseCount(text));
        }
    }

    void pathsReadBackAsWritten() {
        const Path path{"tasks", "Order.find", "a \"b\" \\ c=d", " x", "0"};
        QCOMPARE(parsePath(formatPath(path)), path);
        QCOMPARE(parseAssignment("tasks.\"=1\".0.io = 1s").path, (Path{"tasks", "=1", "0", "io"}));
        QCOMPARE(canonical({"Pools", "Biz", "keepAlive"}), (Path{"pools", "Biz", "keep-alive"}));
    }

    void refuses_data() {
        QTest::addColumn<QString>("change");
        QTest::addColumn<QString>("words");
        const std::initializer_list<std::pair<const char*, const char*>> rows{
            {"cpus=0", "must be above 0"},
            {"pools.p.max=0", "must be above 0"},
            {"pools.p.core=unbounded", "not a number"},
            {"pools.p.max=unbouned", "Did you mean \"unbounded\""},
            {"pools.p.corePoolSize=3", "Did you mean \"core\""},
            {"pools.p={queue: 0, reject: discard-oldest}", "needs a queue above 0"},
            {"pools.p={keep-alive: 0, core-timeout: true}", "needs a keep-alive"},
            {"pools.p={keep-alive: 1s, keepAlive: 2s}", "written twice"},
            {"pools.p.prestart=yes", "neither true nor false"},
            {"pools.u={}", "both named \"u\""},
            {"pools.$x={}", "cannot be named"},
            {"pools.q.core=1", "no pool named \"q\""},
            {"pools.q=null", "no pool named \"q\""},
            {"pools.p.qeue=null", "\"qeue\""},
            {"pools.p.core.x=1", "single value"},
            {"tasks.t.2=io: 1s", "list of 1"},
            {"variants.v={}", "cannot reach into"},
            {"tasks.t=[io:1s]", "a colon and a space"},
            {"tasks.t=[submit: other]", "\"pool\" is missing"},
            {"tasks.t=[submit: other, pool: p]", "same map as its verb"},
            {"tasks.t=[call: other, other]", "go in brackets"},
            {"tasks.t=[{call: other, other}]", "go in brackets"},
            {"tasks.t.0={call: 'other, other'}", "go in brackets"},
            {"tasks.t=[io: 1,5s]", "without commas"},
            {"tasks.t=[io: [1s, 2s]]", "{uniform: [D, D]}"},
            {"pools.p={core: 1,000}", "without commas"},
            {"pools.p={core=4}", "a plain colon"},
            {"pools.p.queue=-1", "\"unbounded\""},
            {"pools.p.max=Integer.MAX_VALUE", "\"unbounded\""},
            {"load={run: t, users: 5}", "load: {NAME: {run: …}}"},
            {"cpus=$n * 2", "nothing is calculated"},
            {"title=*bold*", "needs quotes"},
            {"name=x", "\"title\""},
            {"tasks.t=[{cpu: 1s, timeout: 1s}]", "\"timeout\" is not a key"},
            {"tasks.t=[sumbit: other]", "Did you mean \"submit\""},
            {"tasks.t=[get: other]", "makes a future named \"other\""},
            {"tasks.t=[{submit: other, pool: p, as: All}]", "cannot be named"},
            {"tasks.t=[{get: all, poll: 0}]", "must be above 0"},
            {"tasks.t=[{submit: t, pool: p}]", "cannot reach itself"},
            {"tasks.t=[repeat: 2]", "\"do\" is missing"},
            {"tasks.t=[fail: 5]", "not a probability"},
            {"tasks.t=[choose: [{weight: 0, do: []}]]", "weight above 0"},
            {"tasks.t=[choose: [{weight: -1, do: []}]]", "below 0"},
            {"tasks.t.0.io={p50: 2s, p99: 1s}", "p99 cannot be below p50"},
            {"tasks.t.0.io={p50: 2s}", "A distribution is one of"},
            {"tasks.t.0.io={uniform: [2s, 1s]}", "shorter first"},
            {"tasks.t.0.io={samples: []}", "list of durations"},
            {"resources.db=0", "must be above 0"},
            {"batchers.b={run: t}", "either every or linger"},
            {"batchers.b={run: t, every: 1s, reject: discard}", "not one of the choices"},
            {"graphs.g={pool: p, nodes: {a: {needs: b}, b: {any: a}}}", "\"a\" → \"b\" → \"a\""},
            {"graphs.g={pool: p, nodes: {a: {do: [graph: g]}}}", "cannot reach itself"},
            {"graphs.g={pool: p, nodes: {a: {at: 5}}}", "two numbers"},
            {"faults.f={task: t, from: 2s, to: 1s}", "before its"},
            {"load.u.rate=5/s", "needs a duration"},
            {"load.u={run: t, rate: 5/s, duration: 1s, think: 1s}", "does not go with rate"},
            {"load.u.timeout=1s", "needs a pool"},
            {"load.u.loops=unbounded", "never end"},
            {"load.u=null", "needs an entry"},
            {"params={a: $b, b: [$a]}", "in terms of itself"}};
        for (const auto& [change, words] : rows) {
            QTest::newRow(change) << change << words;
        }
    }

    void refuses() {
        QFETCH(QString, change);
        QFETCH(QString, words);
        const QString verdict = verdictOn(kSmall, {.sets = {change.toStdString()}});
        QVERIFY2(verdict.startsWith("0:0: With " + change) && verdict.mid(10 + change.size()).contains(words),
                 qPrintable(verdict));
    }

    void aVariantsMistakePointsAtTheVariant() {
        QCOMPARE(verdictOn(kSmall + "variants:\n  v: {pools.p.max: 1}"),
                 R"(5:20: In variant "v": Pool "p" has max 1, which is below its core of 2.)");
        QCOMPARE(verdictOn(kSmall + "variants:\n  v: {tasks.t: null}"),
                 R"(5:7: In variant "v", at line 1: There is no task named "t". Use "other".)");
        QCOMPARE(verdictOn(kSmall + "variants: {large: {}}", {"lrage"}),
                 R"(0:0: There is no variant named "lrage". Did you mean "large"?)");
    }

    void aTaskCannotHaveANodesName() {
        const std::string graph = "graphs: {a/b: {pool: p, nodes: {c: {}}}}";
        QVERIFY(verdictOn(kSmall + graph, {.sets = {"tasks.a/b/c=[]"}}).contains("cannot be named"));
        QCOMPARE(verdictOn(kSmall + graph, {.sets = {"tasks.a/b/d=[]"}}), "accepted");
    }

    void aScalarIsTextUntilAKeyReadsIt() {
        const Scenario scenario =
            ScenarioFile::parse(
                "title: $x\ntasks: {no: [call: 007], 007: [call: null], null: []}\nload: {1: {run: no}}")
                .build();
        QCOMPARE(scenario.title, "$x");
        QCOMPARE(scenario.tasks[1].name, "007");
        QCOMPARE(scenario.tasks[1].steps[0].tasks, std::vector{2});
    }

    void theTablesDefaultsAreTheReaders() {
        const std::string text = R"(pools: {p: {}}
batchers: {b: {run: x, every: 1s}}
graphs: {g: {pool: p, nodes: {n: {}}}}
faults: {f: {task: x}}
tasks: {x: [], t: [call: x, {submit: x, pool: p}, batch: b, get: all, get-first: all, {shutdown: p, drain: true}, try: []]}
load: {u: {run: t}, r: {run: t, rate: 1/s, duration: 1s}})";
        const ScenarioFile file = ScenarioFile::parse(text);
        const std::map<Section, std::string> maps{{Section::Top, ""},
                                                  {Section::Pool, "pools.p."},
                                                  {Section::Batcher, "batchers.b."},
                                                  {Section::Graph, "graphs.g."},
                                                  {Section::Node, "graphs.g.nodes.n."},
                                                  {Section::Fault, "faults.f."},
                                                  {Section::Load, "load.u."}};
        const QStringList verbs{"call", "submit", "batch", "get", "get-first", "shutdown", "try"};
        for (const Key& key : keyTable()) {
            QVERIFY(!key.label.empty() && key.help.ends_with('.'));
            // No back-off and one of 0 mean the same, and are kept differently.
            if (key.fallback.empty() || key.name == "backoff") {
                continue;
            }
            const std::string map = key.section == Section::Step
                                        ? fmt::format("tasks.t.{}.", verbs.indexOf(std::string(key.verb).c_str()))
                                    : key.name == "arrivals" ? "load.r."
                                                             : maps.at(key.section);
            QCOMPARE(dumpStructure(file.build({.sets = {fmt::format("{}{}={}", map, key.name, key.fallback)}})),
                     dumpStructure(file.build()));
        }
    }

    void dependentDefaultsFollow() {
        QCOMPARE(smallWith({"pools.p.core=0"}).pools[0].max, 1);
        QCOMPARE(smallWith({"cpus=16", "pools.p.core=cpu-bound"}).pools[0].max, 17);
        QCOMPARE(smallWith({"load.u.duration=1s"}).loads[0].loops, kUnbounded);
        QCOMPARE(smallWith({"pools.p.core=null"}).pools[0].core, 1);
        QCOMPARE(smallWith({"graphs.g={pool: p, nodes: {a: {}, b: {any: [a, a]}}}"}).graphs[0].nodes[1].needs,
                 std::vector{0});
    }

    void paramsNestAndAPathThroughOneChangesACopy() {
        const Scenario scenario = smallWith({"tasks.t=$steps", "tasks.other=$steps", "tasks.other.0.cpu=3s"},
                                            "params: {steps: [cpu: $d], d: 2s}");
        QCOMPARE(scenario.tasks[0].steps[0].time.first, 2 * kSecond);
        QCOMPARE(scenario.tasks[1].steps[0].time.first, 3 * kSecond);
    }

    void aStreamDependsOnItsPathAlone() {
        const auto streamOf = [](const Scenario& scenario, int task) {
            return scenario.streams[scenario.tasks[task].steps[0].stream];
        };
        const Scenario changed = smallWith({"tasks={first: [io: 1ms], t: [IO: 9s]}"});
        QCOMPARE(streamOf(changed, 1), streamOf(smallWith({}), 0));
        QVERIFY(streamOf(changed, 0) != streamOf(changed, 1));
    }

    void explicitKeysBeatMergedOnesInAnySpelling() {
        const Scenario scenario =
            ScenarioFile::parse("load: {u: {run: t}}\ntasks: {t: []}\npools:\n  a: &a {keep-alive: 1s, core: 3}\n"
                                "  b: {keepAlive: 2s, <<: *a}\n  c: {<<: [{core: 5}, *a], keep_alive: 4s}")
                .build();
        QCOMPARE(scenario.pools[1].keepAlive, 2 * kSecond);
        QCOMPARE(scenario.pools[2].keepAlive, 4 * kSecond);
        QCOMPARE(scenario.pools[2].core, 5);
    }

    void readsUtf16AndNamesOtherEncodings() {
        const QString text = "title: 线程 🧵\n" + QString::fromStdString(kSmall);
        for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const QByteArray marked = QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(text);
            QCOMPARE(decodeText(marked.toStdString()), text.toStdString());
        }
        QVERIFY(verdictOn("title: caf\xE9\n" + kSmall).startsWith("1:11: The file's encoding is not UTF-8"));
        QVERIFY(verdictOn(std::string("t\0i\0", 4)).contains("UTF-16"));
    }

    void namesWhatPastingBringsAlong() {
        QVERIFY(verdictOn("```yaml\n" + kSmall + "```\n").contains("Markdown code fence"));
        QVERIFY(verdictOn("format:\u00A01\n" + kSmall).contains("Line 1 holds a no-break space"));
        QVERIFY(verdictOn(kSmall + "cpus: 4 // four\n").contains("starts with #"));
        QVERIFY(verdictOn(kSmall + "until: “4s”\n").contains("curly quote"));
        QVERIFY(verdictOn("<<<<<<< HEAD\n" + kSmall).contains("merge conflict"));
        QVERIFY(verdictOn(kSmall + "cpus：4\n").contains("Line 4 holds a full-width colon"));
    }

    void placesCountCharactersAndSpansBytes() {
        const std::string text = "é: 1\r\n线程: [é, &a 'x']\r\n";
        const ElementPtr item = Document::parse(text).root()->find("线程")->items[1];
        QCOMPARE(item->place, (Place{2, 9}));
        QCOMPARE(text.substr(item->span.begin, item->span.end - item->span.begin), "'x'");
        QCOMPARE(Document::parseAll("a: 1\n---\nb: 2\n").at(1).root()->place.line, 3);
    }

    void refusesPastTheLimits() {
        QVERIFY(verdictOn(kSmall + std::string(kLargestFile, '\n')).contains("8 MB"));
        QVERIFY(verdictOn(repeated("[", 1'000'000)).contains("100 levels"));
        QVERIFY(verdictOn(kSmall, {.sets = {"params.p" + repeated(".x", 100'000) + "=1"}}).contains("100 levels"));
        std::string doubling = "params:\n  p0: [1]\n";
        std::string chain = "params:\n  p20000: 1\n";
        for (int level = 0; level < 20'000; ++level) {
            doubling += level < 60 ? fmt::format("  p{}: [$p{}, $p{}]\n", level + 1, level, level) : "";
            chain.insert(8, level < 200 ? fmt::format("  p{}: $p{}\n", 19'999 - level, 20'000 - level) : "");
        }
        QVERIFY(verdictOn(kSmall + doubling).contains("100,000 nodes"));
        QVERIFY(verdictOn(kSmall + chain).contains("100 levels"));
        QVERIFY(
            verdictOn("a: &a " + repeated("x", 1'000'000) + "\nb: [" + repeated("*a, ", 1000) + "]").contains("64 MB"));
    }

    void manyVariantsOfALargeFileLoadAndAreCheckedOnUse() {
        std::string tasks = "load: {u: {run: t0}}\ntasks:\n";
        std::string variants = "variants:\n";
        for (int index = 0; index < 20'000; ++index) {
            tasks += fmt::format("  t{}: [io: 1ms]\n", index);
            variants += fmt::format("  v{0}: {{tasks.t{0}.0.io: 2ms}}\n", index);
        }
        const ScenarioFile file = ScenarioFile::parse(tasks + variants + "  wrong: {cpus: 0}\n");
        QCOMPARE(file.build({"v19999"}).tasks.back().steps[0].time.first, 2 * kMillisecond);
        QVERIFY_THROWS_EXCEPTION(InputError, file.build({"wrong"}));
    }
};

POOLSCOPE_SUITE(ScenarioReaderTest)

} // namespace poolscope::test

#include "scenario_reader_test.moc"
