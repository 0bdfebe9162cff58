#include "engine/steps/outline.h"
#include "tests/support/suite.h"

#include <QTest>

#include <fmt/format.h>

namespace poolscope::test {

class OutlineTest : public QObject {
    Q_OBJECT

    const std::unique_ptr<const OutlineRow> root_ = OutlineRow::of(ScenarioView(Document::parse(R"(
tasks:
  a:
    - {try: [io: 1ms], retries: 2, else: [cpu: 2ms]}
    - choose: [{weight: 1, do: []}, {weight: 3, do: [{repeat: 2, do: [call: [b, b]]}]}]
  b: []
graphs:
  g: {nodes: {x: {}}}
  h: {nodes: {y: {do: [io: 3ms]}}}
)")));

    static void describeInside(const OutlineRow& outer, QStringList& lines) {
        for (const OutlineRow& row : outer.children()) {
            lines << QString::fromStdString(fmt::format("{} {}|{}|{}|{}", formatPath(row.path()), row.title(),
                                                        row.value(), row.options(), row.task));
            describeInside(row, lines);
        }
    }

private slots:
    void holdsEveryTaskNodeAndStep() {
        QStringList lines;
        describeInside(*root_, lines);
        QCOMPARE(lines, (QStringList{"tasks.a a|||0", "tasks.a.0 try||retries 2|0", "tasks.a.0.try.0 io|1ms||0",
                                     "tasks.a.0.else else|||0", "tasks.a.0.else.0 cpu|2ms||0", "tasks.a.1 choose|||0",
                                     "tasks.a.1.choose.0 weight|1|25%|0", "tasks.a.1.choose.1 weight|3|75%|0",
                                     "tasks.a.1.choose.1.do.0 repeat|2||0", "tasks.a.1.choose.1.do.0.do.0 call|b, b||0",
                                     "tasks.b b|||1", "graphs.g g||graph of 1 node|-1", "graphs.g.nodes.x x|||2",
                                     "graphs.h h||graph of 1 node|-1", "graphs.h.nodes.y y|||3",
                                     "graphs.h.nodes.y.do.0 io|3ms||3"}));
    }

    void findsTheNearestRow() {
        const auto nearest = [this](const char* path) { return formatPath(root_->nearest(parsePath(path))->path()); };
        QCOMPARE(nearest("tasks.a.1.choose.1.do.0.repeat"), "tasks.a.1.choose.1.do.0");
        QCOMPARE(nearest("tasks.a.0.else.0"), "tasks.a.0.else.0");
        QCOMPARE(nearest("tasks.a.7"), "tasks.a");
        QCOMPARE(nearest("graphs.h.nodes.y.needs"), "graphs.h.nodes.y");
        QVERIFY(root_->nearest({"tasks", "g"}) == nullptr);
    }
};

POOLSCOPE_SUITE(OutlineTest)

} // namespace poolscope::test

#include "outline_test.moc"
