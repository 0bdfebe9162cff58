#include "ui/editor/graph_document.h"

#include "engine/graphs/graph_edits.h"
#include "engine/trace/critical_chain.h"
#include "ui/editor/editing.h"
#include "ui/theme/text.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QScopedValueRollback>

#include <cmath>

namespace poolscope::ui {
namespace {

GraphPoint onGrid(QPointF point) {
    constexpr double pitch = 10;
    return {std::round(point.x() / pitch) * pitch, std::round(point.y() / pitch) * pitch};
}

int graphNamed(const Scenario& scenario, const std::string& name) {
    const auto found = std::ranges::find(scenario.graphs, name, &Graph::name);
    return found == scenario.graphs.end() ? kNone : static_cast<int>(found - scenario.graphs.begin());
}

/// The run of each of the model's nodes in one execution. The recording may be older than the model, so names decide.
std::vector<Id> runsOfNodes(const GraphModel& model, const Recording& recording, Id execution) {
    std::unordered_map<std::string_view, Id> byName;
    for (const Id run : execution == kNoId ? std::vector<Id>() : nodesOf(recording.trace, execution)) {
        byName.emplace(recording.scenario->tasks[recording.trace.runs[run].task].name, run);
    }
    std::vector<Id> runs;
    for (const GraphNode& node : model.nodes) {
        const auto found = byName.find(node.name);
        runs.push_back(found == byName.end() ? kNoId : found->second);
    }
    return runs;
}

} // namespace

GraphDocument::GraphDocument(Session& session, QObject* parent) : QObject(parent), session_(session) {
    connect(&session, &Session::opened, this, [this] {
        wanted_.clear();
        picture_ = GraphPicture();
        marks_ = {};
        current_ = kNone;
        beforeMove_.clear();
    });
    connect(&session, &Session::scenarioChanged, this, &GraphDocument::reload);
    connect(&session, &Session::resultsHiddenChanged, this, &GraphDocument::updateStates);
    connect(&session, &Session::recordingChanged, this, [this](Session::Change change) {
        if (change != Session::Change::Grew && current_ != kNone) {
            publishSelection();
        }
        updateStates();
    });
    connect(&session.focus(), &Focus::playheadChanged, this, &GraphDocument::updateStates);
    connect(&session.focus(), &Focus::selectionChanged, this, &GraphDocument::followFocus);
}

void GraphDocument::setActive(bool active) {
    active_ = active;
    reload();
    followFocus();
}

bool GraphDocument::canEdit() const {
    return session_.canEdit();
}

void GraphDocument::showGraph(const std::string& name) {
    wanted_ = name;
    reload();
}

void GraphDocument::reload() {
    if (!active_) {
        return;
    }
    const std::optional<ScenarioView> view = viewOf(session_);
    const bool hasGraphs = view && !session_.scenario()->graphs.empty();
    const GraphPicture previous = std::exchange(
        picture_, GraphPicture(hasGraphs ? GraphModel::of(*view, *session_.scenario(),
                                                          std::max(0, graphNamed(*session_.scenario(), wanted_)))
                                         : GraphModel()));
    const GraphModel& before = previous.model();
    beforeMove_.clear();
    restoreSelection(before);
    updateStates();
    emit pictureChanged();
    if (model().name != before.name) {
        emit replaced();
    }
    emit selectionChanged();
}

void GraphDocument::restoreSelection(const GraphModel& before) {
    const auto counterpart = [&](int node) {
        if (node == kNone || before.name != model().name) {
            return kNone;
        }
        return model().findNode(before.nodes[node].name);
    };
    std::set<int> nodes;
    std::ranges::transform(marks_.nodes, std::inserter(nodes, nodes.end()), counterpart);
    nodes.erase(kNone);
    marks_.nodes = nodes;
    current_ = counterpart(current_);
    if (marks_.edge != kNone) {
        marks_.edge =
            model().findEdge(counterpart(before.edges[marks_.edge].from), counterpart(before.edges[marks_.edge].to));
    }
}

void GraphDocument::selectNodes(std::set<int> nodes, int current) {
    marks_.nodes = std::move(nodes);
    marks_.edge = kNone;
    current_ = marks_.nodes.contains(current) ? current : marks_.nodes.empty() ? kNone : *marks_.nodes.begin();
    publishSelection();
    emit selectionChanged();
}

void GraphDocument::selectEdge(int edge) {
    selectNodes({}, kNone);
    marks_.edge = edge;
    emit selectionChanged();
}

Id GraphDocument::execution() const {
    const Recording& recording = *session_.recording();
    const int graph = recording.scenario ? graphNamed(*recording.scenario, model().name) : kNone;
    const Focus& focus = session_.focus();
    return graph == kNone ? kNoId
                          : executionToShow(recording.trace, graph, focus.request(), focus.run(), focus.playhead());
}

void GraphDocument::updateStates() {
    if (!active_) {
        return;
    }
    marks_.criticalPath = !session_.resultsHidden();
    marks_.states.clear();
    if (!session_.resultsHidden()) {
        const Recording& recording = *session_.recording();
        const Nanos playhead = session_.focus().playhead();
        for (const Id run : runsOfNodes(model(), recording, execution())) {
            const NodeState state = run == kNoId ? NodeState() : stateOfNode(recording.trace, run, playhead);
            // Without a playhead, only what did not go well is worth a word.
            const bool quiet = playhead == kNever && !session_.isLive() && state.outcome == Outcome::Done;
            marks_.states.push_back(quiet ? NodeState() : state);
        }
    }
    emit statesChanged();
}

void GraphDocument::publishSelection() {
    if (!active_ || publishing_) {
        return;
    }
    const QScopedValueRollback guard(publishing_, true);
    const Recording& recording = *session_.recording();
    Focus& focus = session_.focus();
    const Id run = current_ == kNone ? kNoId : runsOfNodes(model(), recording, execution())[current_];
    const Id selected = enclosingNode(recording.trace, focus.run());
    if (run != selected) {
        const Id request = run == kNoId ? kNoId : recording.trace.runs[run].request;
        focus.select(request == kNoId ? focus.request() : request, run);
    }
}

void GraphDocument::followFocus() {
    const Recording& recording = *session_.recording();
    if (!active_ || publishing_ || !recording.scenario) {
        return;
    }
    const QScopedValueRollback guard(publishing_, true);
    const Id run = enclosingNode(recording.trace, session_.focus().run());
    if (run != kNoId) {
        const Task& task = recording.scenario->tasks[recording.trace.runs[run].task];
        if (const std::string& graph = recording.scenario->graphs[task.graph].name; graph != model().name) {
            showGraph(graph);
        }
        if (const int node = model().findNode(task.name); node != kNone && !marks_.nodes.contains(node)) {
            selectNodes({node}, node);
        }
    } else if (session_.focus().run() != kNoId) {
        selectNodes({}, kNone);
    }
    updateStates();
}

Edit GraphDocument::selecting(const QString& label, std::shared_ptr<const std::vector<std::string>> names,
                              const Then& then) {
    return {.label = label, .asker = this, .then = [this, names = std::move(names), then](bool made) {
                if (made) {
                    std::set<int> nodes;
                    for (const std::string& name : *names) {
                        nodes.insert(model().findNode(name));
                    }
                    nodes.erase(kNone);
                    selectNodes(nodes, kNone);
                }
                then(made);
            }};
}

void GraphDocument::apply(Edit edit, std::function<void(GraphEdits&, const GraphModel&)> change) {
    applyEdit(session_, std::move(edit),
              [graph = snapshot(), change = std::move(change)](ScenarioEditor& editor, Scope scope) {
                  GraphEdits edits(editor, *graph, scope);
                  change(edits, *graph);
              });
}

void GraphDocument::addGraph() {
    const auto name = std::make_shared<std::string>();
    applyEdit(session_,
              {.label = tr("Add a graph"),
               .asker = this,
               .then = [this, name](bool made) { showGraph(made ? *name : wanted_); }},
              [name](ScenarioEditor& editor, Scope scope) { *name = poolscope::addGraph(editor, scope); });
}

void GraphDocument::addNode(QPointF at, const std::vector<int>& parents, int child, const Then& then) {
    const auto names = std::make_shared<std::vector<std::string>>();
    applyEdit(session_, selecting(tr("Add a node"), names, then),
              [names, at, parents, child, shown = snapshot()](ScenarioEditor& editor, Scope scope) {
                  const GraphModel graph =
                      shown->name.empty() ? GraphModel{.name = poolscope::addGraph(editor, scope)} : *shown;
                  *names = {GraphEdits(editor, graph, scope).addNode(onGrid(at), parents, child)};
              });
}

void GraphDocument::changeNode(int node, const std::string& name, Verb verb, const std::string& time,
                               const Then& then) {
    applyEdit(session_,
              selecting(tr("Change %1").arg(qs(name)), std::make_shared<std::vector<std::string>>(1, name), then),
              [node, name, verb, time, graph = snapshot()](ScenarioEditor& editor, Scope scope) {
                  if (graph->nodes[node].verb) {
                      GraphEdits(editor, *graph, scope).setWork(node, verb, time);
                  }
                  editor.rename(graph->pathOf(node), name);
              });
}

void GraphDocument::connectNodes(int from, int to) {
    apply({tr("Connect %1 to %2").arg(qs(model().nodes[from].name), qs(model().nodes[to].name))},
          [from, to](GraphEdits& edits, const GraphModel& graph) {
              if (const std::string why = graph.whyNotConnect(from, to); !why.empty()) {
                  throw InputError(why);
              }
              edits.setEdge(from, to, EdgeKind::Needs);
          });
}

void GraphDocument::switchEdge(int edge) {
    const GraphEdge ends = model().edges[edge];
    const bool toAny = ends.kind == EdgeKind::Needs;
    apply({toAny ? tr("Change an edge to “any”") : tr("Change an edge to “needs”")},
          [ends, toAny](GraphEdits& edits, const GraphModel&) {
              edits.setEdge(ends.from, ends.to, toAny ? EdgeKind::Any : EdgeKind::Needs);
          });
}

void GraphDocument::removeSelection() {
    apply({marks_.edge != kNone ? tr("Delete an edge") : tr("Delete nodes")},
          [edge = marks_.edge, nodes = marks_.nodes](GraphEdits& edits, const GraphModel& graph) {
              if (edge != kNone) {
                  edits.setEdge(graph.edges[edge].from, graph.edges[edge].to, std::nullopt);
              } else {
                  edits.removeNodes({nodes.begin(), nodes.end()});
              }
          });
}

void GraphDocument::tidy() {
    apply({.label = tr("Tidy the graph"), .asker = this, .then = [this](bool) { emit replaced(); }},
          [](GraphEdits& edits, const GraphModel&) { edits.tidy(); });
}

std::string GraphDocument::selectionAsYaml() const {
    return copyNodes(*viewOf(session_), model(), {marks_.nodes.begin(), marks_.nodes.end()});
}

void GraphDocument::copy() const {
    QGuiApplication::clipboard()->setText(qs(selectionAsYaml()));
}

void GraphDocument::paste(const std::string& yaml, std::optional<QPointF> at, const Then& then) {
    const QRectF bounds = picture_.bounds();
    const QPointF below(bounds.left() + kNodeSize.width() / 2, bounds.bottom() + kRowPitch - kNodeSize.height() / 2);
    const auto names = std::make_shared<std::vector<std::string>>();
    Edit edit = selecting(tr("Paste nodes"), names, then);
    edit.addedBytes = yaml.size();
    apply(std::move(edit), [names, yaml, corner = onGrid(at.value_or(below))](GraphEdits& edits, const GraphModel&) {
        *names = edits.paste(yaml, corner);
    });
}

void GraphDocument::previewMove(QPointF offset) {
    std::map<int, GraphPoint> places;
    for (const int node : marks_.nodes) {
        const GraphPoint start = beforeMove_.try_emplace(node, model().nodes[node].at).first->second;
        places[node] = onGrid(toPoint(start) + offset);
    }
    picture_.moveNodes(places);
    emit statesChanged();
}

void GraphDocument::commitMove(const QString& mergeKey) {
    std::map<int, GraphPoint> places;
    for (const auto& [node, start] : beforeMove_) {
        if (model().nodes[node].at != start) {
            places[node] = model().nodes[node].at;
        }
    }
    if (places.empty()) {
        cancelMove();
        return;
    }
    // Until then the nodes stay where they were dropped.
    apply({.label = tr("Move nodes"), .mergeKey = mergeKey, .asker = this, .then = [this](bool) { cancelMove(); }},
          [places](GraphEdits& edits, const GraphModel&) { edits.moveNodes(places); });
}

void GraphDocument::cancelMove() {
    picture_.moveNodes(std::exchange(beforeMove_, {}));
    emit statesChanged();
}

} // namespace poolscope::ui
