#include "engine/scenario/scenario_editor.h"
#include "engine/scenario/text_editor.h"
#include "tests/engine/scenario/scenario_samples.h"

#include <QTest>

#include <random>

namespace poolscope::test {
namespace {

const std::vector<std::string> kAwkwardNames{
    "a: b",  "x, y", "#1",   "it's \"so\"", "线程 池",     "a.b=c",       "null", "- x",
    "*star", "007",  " pad", "[z]",         "line\nbreak", "back\\slash", "<<",   "?"};

const char* const kUntidy = R"(# head
title: "quoted # not a comment"
description: |
  two
  lines
params: {d: 5ms, render: [io: 1ms, cpu: 2ms]}
pools:   # pools
  p:
    core: 1   # one

    queue:
      4
tasks:
  flush:
  - io: 1ms   # first
  # about the second
  - submit:
    - leaf
    pool: p
  -
    get: [leaf, ]
  leaf: [
    io: $d, # in brackets
    {cpu: 2ms}  # again
  ]
  shared: $render
  deep:
    - repeat: 2
      do:
        - try:
            - io: 3ms
            - fail: 1%
          else: []
load: {u: {run: flush,
           users: 2}}
variants:
  one: {tasks.flush.0.io: 7ms, tasks.deep.0.do.0.try.0.io: 8ms}
  two:
    tasks.leaf.1.cpu: 9ms # last)";

void collectPaths(const Element& element, const Path& path, std::vector<Path>& paths) {
    for (int index = 0; index < std::ssize(element.items); ++index) {
        paths.push_back(path / index);
        collectPaths(*element.items[index], path / index, paths);
    }
    for (const Entry& entry : element.entries) {
        paths.push_back(path / entry.key->text);
        collectPaths(*entry.value, path / entry.key->text, paths);
    }
}

/// The tree that an edit should give, made without any text.
struct ModelTree {
    std::shared_ptr<Element> root;

    Element& at(const Path& path) {
        Element* element = root.get();
        for (const std::string& part : path) {
            ElementPtr& child = element->isList() ? element->items[*indexIn(part)] : entry(*element, part)->value;
            const auto copy = std::make_shared<Element>(*child);
            copy->keyOrder.reset();
            child = copy;
            element = copy.get();
        }
        return *element;
    }

    static std::vector<Entry>::iterator entry(Element& map, const std::string& key) {
        return std::ranges::find_if(map.entries, [&](const Entry& each) { return each.key->text == key; });
    }

    void remove(const Path& path, int count) {
        Element& parent = at(parentOf(path));
        if (parent.isList()) {
            const auto first = parent.items.begin() + *indexIn(path.back());
            parent.items.erase(first, first + count);
        } else {
            parent.entries.erase(entry(parent, path.back()));
        }
    }
};

class RandomEdits {
public:
    RandomEdits(const std::string& text, unsigned seed)
        : editor(text), model{std::make_shared<Element>(*editor.root())}, random_(seed) {}

    /// Makes the same edit to the text and to the model, and says what it was.
    std::string next() {
        static const std::vector<std::string> values{
            "7", "'a: b'", "{}", "[]", "{io: 1ms}", "[x, {k: v, l: [1]}]", "{m: {n: 1}}"};
        std::vector<Path> paths;
        collectPaths(*model.root, {}, paths);
        const Path path = pick(paths);
        const ElementPtr value = Document::parse(pick(values)).root();
        const std::string key = pick(kAwkwardNames);
        const bool isItem = model.at(parentOf(path)).isList();
        const auto choice = random_() % 6;
        const int count =
            isItem ? 1 + static_cast<int>(random_() % (model.at(parentOf(path)).items.size() - *indexIn(path.back())))
                   : 1;
        if (choice == 0) {
            editor.set(path, *value);
            model.at(path) = *value;
        } else if (choice == 1 && path.size() > 1) {
            isItem ? editor.removeItems(path, count) : editor.remove(path);
            model.remove(path, count);
        } else if (choice == 2 && !isItem && !model.at(parentOf(path)).find(key)) {
            editor.renameKeys({{path, key}});
            ModelTree::entry(model.at(parentOf(path)), path.back())->key = nestedIn({key}, value)->entries[0].key;
        } else if (choice == 3 && isItem) {
            move(path, count, pick(paths));
        } else if (Element& list = model.at(path); list.isList()) {
            const auto index = static_cast<int>(random_() % (list.items.size() + 1));
            const std::vector<ElementPtr> items(1 + random_() % 2, value);
            editor.insert(path, index, items);
            list.items.insert(list.items.begin() + index, items.begin(), items.end());
        } else if (list.isMap() && !list.find(key)) {
            editor.set(path / key, *value);
            list.entries.push_back(nestedIn({key}, value)->entries[0]);
        }
        return fmt::format("{} at {}", choice, formatPath(path));
    }

    TextEditor editor;
    ModelTree model;

private:
    template <typename Item>
    Item pick(const std::vector<Item>& items) {
        return items[random_() % items.size()];
    }

    void move(const Path& item, int count, Path list) {
        while (!list.empty() && !model.at(list).isList()) {
            list.pop_back();
        }
        std::vector<ElementPtr> moved;
        for (int offset = 0; offset < count; ++offset) {
            const Path each = parentOf(item) / (*indexIn(item.back()) + offset);
            list = list.empty() || startsWith(list, each) ? parentOf(item) : list;
            moved.push_back(std::make_shared<Element>(model.at(each)));
        }
        auto index = static_cast<int>(random_() % (model.at(list).items.size() + 1));
        const int first = *indexIn(item.back());
        index = list == parentOf(item) && index > first && index < first + count ? first : index;
        editor.move(item, list, index, count);
        std::vector<ElementPtr>& items = model.at(list).items;
        items.insert(items.begin() + index, moved.begin(), moved.end());
        model.remove(afterInsertion(item, list / index, count), count);
    }

    std::mt19937 random_;
};

QStringList structureOfEveryVariant(const std::string& text) {
    const ScenarioFile file = ScenarioFile::parse(text);
    QStringList structures{dumpStructure(file.build())};
    for (const std::string& variant : file.variants()) {
        structures << dumpStructure(file.build({variant}));
    }
    return structures;
}

} // namespace

class RandomEditsTest : public QObject {
    Q_OBJECT

    static std::vector<std::string> samples() {
        std::vector<std::string> texts{kUntidy, QString(kUntidy).replace("\n", "\r\n").toStdString(),
                                       bytesOfFile(sourcePath("tests/data/scenarios/json-syntax.yaml")),
                                       bytesOfFile(sourcePath("tests/data/scenarios/cjk-names.yaml"))};
        for (const QFileInfo& info : validScenarioFiles()) {
            texts.push_back(bytesOfFile(info.filePath()));
        }
        return texts;
    }

private slots:
    void textAndTreeStayEqual() {
        const std::vector<std::string> texts = samples();
        for (unsigned seed = 0; seed < 3000; ++seed) {
            const std::string& text = texts[seed % 2 == 0 ? seed / 2 % 4 : seed / 2 % texts.size()];
            RandomEdits edits(text, seed);
            for (int round = 0; round < 6; ++round) {
                const std::string before = edits.editor.text();
                std::string done;
                try {
                    // Several edits before the text is asked for, so that they are applied together.
                    for (int count = 0; count <= round % 3; ++count) {
                        done += edits.next() + "; ";
                    }
                    done += "\n" + edits.editor.text();
                } catch (const InputError& error) {
                    QFAIL(fmt::format("seed {}: {}{} at line {}\n{}", seed, done, error.what(), error.place().line,
                                      before)
                              .c_str());
                }
                QVERIFY2(yamlFlow(*edits.editor.root()) == yamlFlow(*edits.model.root),
                         fmt::format("seed {}: {}\nfrom\n{}", seed, done, before).c_str());
            }
            const QString after = QString::fromStdString(edits.editor.text());
            QCOMPARE(after.count('\r'), !text.contains('\r') ? 0 : after.count('\n'));
        }
    }

    void anyKeysOfAMapGoTogether() {
        for (const char* text : {"m: {a: 1, b: 2, c: 3, d: 4}", "m: {a: 1, # one\n  b: 2 # two\n  , c: 3,\n  d: 4, }",
                                 "m:\n  a: &x 1\n  b: *x\n  c: 3\n  d: *x"}) {
            std::string order = "abcd";
            do {
                TextEditor editor(text);
                ModelTree model{std::make_shared<Element>(*editor.root())};
                for (const char key : order) {
                    editor.remove({"m", {key}});
                    model.remove({"m", {key}}, 1);
                    QCOMPARE(yamlFlow(*Document::parse(editor.text()).root()), yamlFlow(*model.root));
                }
            } while (std::ranges::next_permutation(order).found);
        }
    }

    void renamingChangesNoRun() {
        std::size_t turn = 0;
        for (const std::string& text : samples()) {
            const ScenarioView view(Document::parse(text));
            std::vector<Path> maps{{"pools"},  {"tasks"}, {"resources"}, {"batchers"},
                                   {"faults"}, {"load"},  {"params"},    {"variants"}};
            for (const std::string& graph : view.names({"graphs"})) {
                maps.push_back({"graphs", graph, "nodes"});
            }
            maps.push_back({"graphs"});
            ScenarioEditor editor(text);
            for (const Path& map : maps) {
                for (const std::string& name : view.names(map)) {
                    ++turn;
                    editor.rename(map / name, editor.view().freshName(map, kAwkwardNames[turn % kAwkwardNames.size()]));
                }
            }
            QCOMPARE(structureOfEveryVariant(editor.text()), structureOfEveryVariant(text));
        }
    }

    void movingAStepThereAndBackKeepsVariantsAndComments() {
        for (const std::string& text : samples()) {
            const ScenarioView view(Document::parse(text));
            for (const std::string& task : view.names({"tasks"})) {
                const Path list{"tasks", task};
                const auto size = static_cast<int>(view.find(list)->items.size());
                if (size == 0) {
                    continue;
                }
                ScenarioEditor editor(text);
                editor.insert(list, size, "{repeat: 1, do: []}");
                const Path inside = editor.move(list / 0, list / size / "do", 0);
                ScenarioFile::parse(editor.text());
                editor.move(inside, list, 0);
                editor.remove(list / size);
                QCOMPARE(structureOfEveryVariant(editor.text()), structureOfEveryVariant(text));
                QCOMPARE(std::ranges::count(editor.text(), '#'), std::ranges::count(text, '#'));
            }
        }
    }
};

POOLSCOPE_SUITE(RandomEditsTest)

} // namespace poolscope::test

#include "random_edits_test.moc"
