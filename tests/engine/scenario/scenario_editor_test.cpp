#include "engine/scenario/scenario_editor.h"
#include "tests/engine/scenario/scenario_samples.h"

#include <QTest>

#include <fmt/format.h>

namespace poolscope::test {
namespace {

const std::string kShop = R"(# The shop.
params: {users: 50}  # at noon
pools:
  biz:
    core: 2  # too few
    keepAlive: 5s
tasks:
  a: [io: 100ms]
  page:
    # fan out
    - submit: [a]
      pool: biz
    - get: a  # and wait
    - cpu: 3ms
load:
  user: {run: page, users: $users}
variants:
  large: {pools.biz.core: 8, params.users: 70}
  slow:
    tasks.page.2.cpu: 9ms
    tasks.a.0.io: 1s
)";

using Edit = std::function<void(ScenarioEditor&)>;

QString edited(const std::string& text, const Edit& edit, const std::string& variant = {}) {
    ScenarioEditor editor(text, variant);
    edit(editor);
    return QString::fromStdString(editor.text());
}

/// kShop with each first text replaced by the second.
QString shopWith(const QList<std::pair<QString, QString>>& replacements) {
    QString text = QString::fromStdString(kShop);
    for (const auto& [from, to] : replacements) {
        text = text.contains(from) ? text.replace(from, to) : "not in the sample: " + from;
    }
    return text;
}

QString shopAfterSet(const char* path, const char* value, const std::string& variant = {},
                     Scope scope = Scope::Origin) {
    return edited(kShop, [&](ScenarioEditor& editor) { editor.set(parsePath(path), value, scope); }, variant);
}

} // namespace

class ScenarioEditorTest : public QObject {
    Q_OBJECT

private slots:
    void tellsWhereAValueComesFrom() {
        const ScenarioView plain(Document::parse(kShop));
        const ScenarioView large(Document::parse(kShop), "large");
        const Path users{"load", "user", "users"};
        QCOMPARE(plain.read({"pools", "biz", "keep-alive"}).text, "5s");
        QCOMPARE(plain.read({"pools", "biz", "core"}).origin.place, (Place{5, 11}));
        QCOMPARE(plain.read({"pools", "biz", "queue"}).text, "unbounded");
        QCOMPARE(plain.read({"pools", "biz", "queue"}).origin.kind, Origin::Kind::Default);
        QCOMPARE(plain.read(users).origin.kind, Origin::Kind::Param);
        QCOMPARE(large.read(users).text, "70");
        QCOMPARE(large.read(users).origin.kind, Origin::Kind::Variant);
        QCOMPARE(large.read(users).origin.param, "users");
        QCOMPARE(large.read(users).origin.written, (Path{"variants", "large", "params.users"}));
    }

    void setsAValueAtItsOrigin() {
        QCOMPARE(shopAfterSet("pools.biz.core", "17"), shopWith({{"core: 2 ", "core: 17 "}}));
        QCOMPARE(shopAfterSet("pools.biz.keep-alive", "1s"), shopWith({{"5s", "1s"}}));
        QCOMPARE(shopAfterSet("load.user.users", "9"), shopWith({{"users: 50", "users: 9"}}));
        QCOMPARE(shopAfterSet("load.user.users", "9", "large"), shopWith({{"users: 70", "users: 9"}}));
        QCOMPARE(shopAfterSet("pools.biz.core", "9", "slow"), shopWith({{"core: 2 ", "core: 9 "}}));
        QCOMPARE(shopAfterSet("pools.biz.core", "2"), shopWith({}));
    }

    void setsAValueForOneVariantOrAll() {
        QCOMPARE(shopAfterSet("load.user.users", "9", "slow", Scope::Variant),
                 shopWith({{"io: 1s\n", "io: 1s\n    load.user.users: 9\n"}}));
        QCOMPARE(shopAfterSet("faults.f.task", "a", "large", Scope::Variant),
                 shopWith({{"70}", "70, faults.f: {task: a}}"}}));
        QCOMPARE(shopAfterSet("pools.biz.core", "9", "large", Scope::All),
                 shopWith({{"core: 2 ", "core: 9 "}, {"pools.biz.core: 8, ", ""}}));
        QCOMPARE(shopAfterSet("load.user.users", "9", "large", Scope::All),
                 shopWith({{"users: 50", "users: 9"}, {", params.users: 70", ""}}));
    }

    void addsInTheStyleOfTheNeighbours() {
        QCOMPARE(shopAfterSet("pools.biz.queue", "0"), shopWith({{"5s\n", "5s\n    queue: 0\n"}}));
        QCOMPARE(shopAfterSet("load.user.loops", "3"), shopWith({{"$users}", "$users, loops: 3}"}}));
        QCOMPARE(shopAfterSet("tasks.a.0.timeout", "1s"), shopWith({{"[io: 100ms]", "[{io: 100ms, timeout: 1s}]"}}));
        QCOMPARE(shopAfterSet("resources.db", "4"), shopWith({{"tasks:\n", "resources:\n  db: 4\ntasks:\n"}}));
        QCOMPARE(edited("a:\r\n  b: 1\r\n", [](auto& editor) { editor.set({"a", "c"}, "2"); }),
                 "a:\r\n  b: 1\r\n  c: 2\r\n");
        QCOMPARE(edited("title: 线程\ncpus: 1", [](auto& editor) { editor.set({"cpus"}, "2"); }),
                 "title: 线程\ncpus: 2");
    }

    void removesKeysAndThings() {
        const auto removed = [](const char* path, const std::string& variant = {}, Scope scope = Scope::Origin) {
            return edited(kShop, [&](ScenarioEditor& editor) { editor.remove(parsePath(path), scope); }, variant);
        };
        QCOMPARE(removed("pools.biz.keep-alive"), shopWith({{"    keepAlive: 5s\n", ""}}));
        QCOMPARE(removed("load.user.users"), shopWith({{", users: $users", ""}}));
        QCOMPARE(removed("pools.biz.queue"), shopWith({}));
        QCOMPARE(removed("pools.biz.core", "large"),
                 shopWith({{"pools.biz.core: 8, params.users: 70", "params.users: 70, pools.biz.core: null"}}));
        QCOMPARE(removed("tasks.a"), shopWith({{"  a: [io: 100ms]\n", ""}, {"    tasks.a.0.io: 1s\n", ""}}));
        QCOMPARE(removed("variants.large", "large"),
                 shopWith({{"  large: {pools.biz.core: 8, params.users: 70}\n", ""}}));
    }

    void variantsFollowTheirSteps() {
        const Path page{"tasks", "page"};
        QCOMPARE(edited(kShop, [&](auto& editor) { editor.insert(page, 0, "io: 1ms"); }),
                 shopWith({{"    # fan", "    - io: 1ms\n    # fan"}, {"page.2", "page.3"}}));
        QCOMPARE(edited(kShop, [&](auto& editor) { editor.remove(page / 1); }),
                 shopWith({{"    - get: a  # and wait\n", ""}, {"page.2", "page.1"}}));
        QCOMPARE(edited(kShop, [&](auto& editor) { editor.remove(page / 2); }),
                 shopWith({{"    - cpu: 3ms\n", ""}, {"    tasks.page.2.cpu: 9ms\n", ""}}));
        QCOMPARE(
            edited(kShop, [&](auto& editor) { editor.move(page / 2, {"tasks", "a"}, 0); }),
            shopWith({{"    - cpu: 3ms\n", ""}, {"[io:", "[cpu: 3ms, io:"}, {"a.0.io", "a.1.io"}, {"page.2", "a.0"}}));
        QCOMPARE(edited(kShop, [&](auto& editor) { editor.changeKeys({page / 2 / "cpu"}, "io"); }),
                 shopWith({{"cpu:", "io:"}}));
    }

    void aMovedStepTakesItsComments() {
        const QString first = "    # fan out\n    - submit: [a]\n      pool: biz\n";
        QCOMPARE(edited(kShop, [](auto& editor) { editor.move({"tasks", "page", "0"}, {"tasks", "page"}, 3); }),
                 shopWith({{first, ""}, {"load:", first + "load:"}, {"page.2", "page.1"}}));
    }

    void rearrangesForOneVariant() {
        const auto edit = [](ScenarioEditor& editor) {
            editor.copyToVariant({"tasks", "a"});
            editor.insert({"tasks", "a"}, 0, "cpu: 1ms");
        };
        QCOMPARE(edited(kShop, edit, "slow"), shopWith({{"tasks.a.0.io: 1s", "tasks.a: [cpu: 1ms, io: 1s]"}}));
    }

    void editingThroughAnAliasWritesALocalCopy() {
        const std::string text = "pools:\n  a: &p {core: 2, queue: 1}\n  b: *p\n  c:\n    <<: *p  # same\n    max: 3\n";
        const auto with = [&](const char* from, const char* to) {
            return QString::fromStdString(text).replace(from, to);
        };
        QCOMPARE(edited(text, [](auto& editor) { editor.set({"pools", "b", "core"}, "5"); }),
                 with("b: *p", "b: {core: 5, queue: 1}"));
        QCOMPARE(edited(text, [](auto& editor) { editor.set({"pools", "c", "core"}, "1"); }),
                 with("max: 3\n", "max: 3\n    core: 1\n"));
        QCOMPARE(edited(text, [](auto& editor) { editor.remove({"pools", "c", "core"}); }),
                 with("    <<: *p  # same\n    max: 3\n", "    max: 3\n    queue: 1\n"));
        QCOMPARE(edited(text, [](auto& editor) { editor.remove({"pools", "a"}); }),
                 with("  a: &p {core: 2, queue: 1}\n", "").replace("*p", "{core: 2, queue: 1}"));
    }

    void renamesEveryUse() {
        const auto renamed = [](const Path& thing, const char* name) {
            return edited(kShop, [&](ScenarioEditor& editor) { editor.rename(thing, name); });
        };
        QCOMPARE(renamed({"tasks", "a"}, "Order.find"), shopWith({{"  a:", "  Order.find:"},
                                                                  {"[a]", "[Order.find]"},
                                                                  {"get: a", "get: Order.find"},
                                                                  {"tasks.a.", "tasks.\"Order.find\"."}}));
        QCOMPARE(renamed({"pools", "biz"}, "web"), shopWith({{"biz", "web"}}));
        QCOMPARE(renamed({"params", "users"}, "n"),
                 shopWith({{"{users", "{n"}, {"$users", "$n"}, {"params.users", "params.n"}}));
        QVERIFY_THROWS_EXCEPTION(InputError, renamed({"tasks", "a"}, "page"));
        QVERIFY_THROWS_EXCEPTION(InputError, renamed({"tasks", "a"}, "ALL"));
        ScenarioEditor kept("tasks: {a: [io: 1s], m: [{submit: a, pool: p}, {submit: a, pool: p, as: b}, get: b]}");
        QVERIFY_THROWS_EXCEPTION(InputError, kept.rename({"tasks", "a"}, "b"));
    }

    void renamesThroughParams() {
        const std::string text =
            "params: {job: a, label: a}\ntasks: {a: [], b: []}\nload: {u: {run: $job}}\nvariants: {v: {params.job: a}}";
        QCOMPARE(edited(text, [](auto& editor) { editor.rename({"tasks", "a"}, "c"); }),
                 "params: {job: c, label: a}\ntasks: {c: [], b: []}\nload: {u: {run: $job}}\nvariants: {v: "
                 "{params.job: c}}");
    }

    void variantsFollowSeveralStepsAtOnce() {
        const Path page{"tasks", "page"};
        const QString wait = "    - get: a  # and wait\n";
        const QString compute = "    - cpu: 3ms\n";
        QCOMPARE(edited(kShop, [&](auto& editor) { editor.removeItems(page / 0, 2); }),
                 shopWith({{"    - submit: [a]\n      pool: biz\n" + wait, ""}, {"page.2", "page.0"}}));
        QCOMPARE(edited(kShop, [&](auto& editor) { editor.removeItems(page / 1, 2); }),
                 shopWith({{wait + compute, ""}, {"    tasks.page.2.cpu: 9ms\n", ""}}));
        QCOMPARE(edited(kShop, [&](auto& editor) { editor.duplicate(page / 0, 2); }),
                 shopWith({{wait, wait + "    - {submit: [a], pool: biz}\n    - get: a\n"}, {"page.2", "page.4"}}));
        QCOMPARE(edited(kShop, [&](auto& editor) { editor.move(page / 1, page, 0, 2); }),
                 shopWith({{wait + compute, ""}, {"  page:\n", "  page:\n" + wait + compute}, {"page.2", "page.1"}}));
        QVERIFY_THROWS_EXCEPTION(InputError, ScenarioEditor(kShop).move(page / 0, page / 1 / "do", 0, 2));
    }

    void findsNamesInALargeMapThatAVariantChanges() {
        std::string text = "variants: {v: {tasks.t5: null, tasks.a: [io: 2s]}, w: {tasks.a: [io: 2s]}}\ntasks:\n";
        for (int task = 0; task < 100; ++task) {
            text += fmt::format("  t{0}: [io: {0}ms]\n", task);
        }
        for (const std::string variant : {"", "v", "w"}) {
            const ScenarioView view(Document::parse(text), variant);
            for (int task = 0; task < 100; ++task) {
                QCOMPARE(view.read({"tasks", fmt::format("t{}", task)}).text,
                         task == 5 && variant == "v" ? "" : fmt::format("[io: {}ms]", task));
            }
            QCOMPARE(view.read({"tasks", "a"}).text, variant.empty() ? "" : "[io: 2s]");
        }
    }

    void listsUses() {
        const std::vector<Use> uses = ScenarioView(Document::parse(kShop)).uses({"pools", "biz"});
        QCOMPARE(uses.size(), 2U);
        QCOMPARE(uses[0].path, (Path{"tasks", "page", "0", "pool"}));
        QCOMPARE(uses[0].place.line, 12);
        QVERIFY(!uses[0].inPath && uses[1].inPath);
    }

    void listsTheReadersOfEachParam() {
        const ScenarioView view(Document::parse("params: {a: 1, b: $a, c: 2}\ncpus: $b\ntitle: $a\n"
                                                "variants: {v: {params.a: 3, seed: $a}}"));
        const auto readers = [&](const char* param) {
            std::vector<Path> paths;
            for (const Use& use : view.readersOf(param)) {
                paths.push_back(use.path);
            }
            return paths;
        };
        QCOMPARE(readers("a"), (std::vector<Path>{{"params", "b"}, {"variants", "v", "seed"}}));
        QCOMPARE(readers("b"), std::vector<Path>{{"cpus"}});
        QVERIFY(readers("c").empty());
    }

    void addsAVariant() {
        QCOMPARE(
            edited(kShop,
                   [](auto& editor) { editor.addVariant("x: y", {"pools.biz.core=3", "cpus=2", "pools.biz.core=4"}); }),
            shopWith({{"io: 1s\n", "io: 1s\n  \"x: y\": {cpus: 2, pools.biz.core: 4}\n"}}));
        QVERIFY_THROWS_EXCEPTION(InputError, ScenarioEditor(kShop).addVariant("slow", {}));
    }
};

POOLSCOPE_SUITE(ScenarioEditorTest)

} // namespace poolscope::test

#include "scenario_editor_test.moc"
