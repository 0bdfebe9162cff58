// The graph that is being edited, with its selection and its nodes' states. It follows the session, and changes it.
#pragma once

#include "ui/editor/graph_painter.h"

#include <QObject>

namespace poolscope {
class GraphEdits;
}

namespace poolscope::ui {

class Session;
struct Edit;

class GraphDocument : public QObject {
    Q_OBJECT

public:
    GraphDocument(Session& session, QObject* parent);

    /// While it is not active, it does no work.
    void setActive(bool active);
    Session& session() const { return session_; }
    const GraphPicture& picture() const { return picture_; }
    const GraphModel& model() const { return picture_.model(); }
    const GraphMarks& marks() const { return marks_; }
    bool canEdit() const;

    void showGraph(const std::string& name);
    /// Of the selected nodes, the one picked last, or kNone.
    int current() const { return current_; }
    void selectNodes(std::set<int> nodes, int current);
    void selectEdge(int edge);

    // Each of these is one step of the history. With a long text it is made later, and `then` tells when.
    using Then = std::function<void(bool made)>;

    void addGraph();
    /// Also adds a graph, if there is none. `child` is a node that then needs the new one.
    void addNode(QPointF at, const std::vector<int>& parents, int child, const Then& then);
    void changeNode(int node, const std::string& name, Verb verb, const std::string& time, const Then& then);
    void connectNodes(int from, int to);
    void switchEdge(int edge);
    void removeSelection();
    void tidy();
    void copy() const;
    void paste(const std::string& yaml, std::optional<QPointF> at, const Then& then);
    std::string selectionAsYaml() const;

    /// Shows the selection moved by `offset` from where the text has it. commitMove() or cancelMove() follows.
    void previewMove(QPointF offset);
    void commitMove(const QString& mergeKey = {});
    void cancelMove();

signals:
    /// Another graph is shown, or its layout is new.
    void replaced();
    void pictureChanged();
    void selectionChanged();
    void statesChanged();

private:
    void reload();
    void restoreSelection(const GraphModel& before);
    /// A copy of the model, for an edit to own.
    std::shared_ptr<const GraphModel> snapshot() const { return std::make_shared<GraphModel>(model()); }
    /// An edit that selects the nodes of `names`, as they are once it has been made.
    Edit selecting(const QString& label, std::shared_ptr<const std::vector<std::string>> names, const Then& then);
    /// `change` must own what it reads. It gets the graph as it is now.
    void apply(Edit edit, std::function<void(GraphEdits&, const GraphModel&)> change);

    /// The Graph run whose states are shown, or kNoId.
    Id execution() const;
    void updateStates();
    void publishSelection();
    void followFocus();

    Session& session_;
    GraphPicture picture_;
    GraphMarks marks_;
    int current_ = kNone;
    std::string wanted_;
    std::map<int, GraphPoint> beforeMove_;
    bool active_ = false;
    bool publishing_ = false;
};

} // namespace poolscope::ui
