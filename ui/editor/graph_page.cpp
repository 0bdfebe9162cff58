#include "ui/editor/graph_page.h"

#include "engine/base/wording.h"
#include "ui/editor/commands.h"
#include "ui/editor/graph_canvas.h"
#include "ui/figure/export_dialog.h"
#include "ui/panels/name_menu.h"
#include "ui/panels/things.h"
#include "ui/session/held_input.h"
#include "ui/session/session.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QMenu>
#include <QPainter>

namespace poolscope::ui {
namespace {

class GraphCaption : public QWidget {
public:
    explicit GraphCaption(const GraphDocument& document) : document_(document) {
        setObjectName("graphCaption");
        setFixedHeight(26);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        if (document_.model().nodes.empty()) {
            return;
        }
        QPainter painter(this);
        paintGraphCaption(painter, QRectF(rect()).adjusted(16, 0, -8, 0), document_.model(),
                          document_.marks().criticalPath, currentTheme());
    }

private:
    const GraphDocument& document_;
};

} // namespace

GraphPage::GraphPage(Session& session)
    : session_(session), document_(new GraphDocument(session, this)), canvas_(new GraphCanvas(*document_)),
      graphs_(button({})), caption_(new GraphCaption(*document_)) {
    Commands& commands = canvas_->commands();
    const auto drawn = [this] { return !document_->model().nodes.empty(); };
    commands.beginGroup();
    commands.add("export", tr("Export the graph…"), {}, drawn, [this] { exportFigure(); });
    fillWithSurface(this);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(makeTools());
    column->addWidget(canvas_, 1);
    column->addWidget(caption_);
    setFocusProxy(canvas_);
    new HeldInput(this, session, &Session::isBehind);
    connect(document_, &GraphDocument::pictureChanged, this, &GraphPage::refresh);
    connect(&session, &Session::resultsHiddenChanged, this, &GraphPage::refresh);
}

QLayout* GraphPage::makeTools() {
    Commands& commands = canvas_->commands();
    auto* menu = new QMenu(graphs_);
    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillGraphMenu(menu); });
    graphs_->setMenu(menu);
    graphs_->setAccessibleName(tr("Which graph"));
    auto* hint = new ElidedLabel({}, Tone::Muted, 12);
    hint->setAlignment(Qt::AlignCenter);
    hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    connect(canvas_, &GraphCanvas::hintChanged, hint, [this, hint] { hint->setText(canvas_->hint()); });

    auto* tools = new QHBoxLayout;
    tools->setContentsMargins(12, 6, 12, 4);
    tools->setSpacing(2);
    tools->addWidget(graphs_);
    tools->addSpacing(4);
    tools->addWidget(commands.makeButton("addNode", tr("+ Node")));
    tools->addWidget(commands.makeButton("tidy", tr("Tidy")));
    tools->addWidget(hint, 1);
    for (const auto& [name, caption] : {std::pair("zoomOut", "−"), std::pair("zoomIn", "+")}) {
        QPushButton* zoom = commands.makeButton(name, caption);
        zoom->setFixedWidth(28);
        tools->addWidget(zoom);
    }
    tools->addWidget(commands.makeButton("fit", tr("Fit")));
    tools->addWidget(commands.makeButton("export", tr("Export…")));
    return tools;
}

void GraphPage::fillGraphMenu(QMenu* menu) {
    menu->clear();
    if (!session_.scenario()) {
        return;
    }
    fillWithNames(menu, session_.view().names({"graphs"}), [this](QMenu* into, const std::string& name) {
        QAction* choice = into->addAction(plainCaption(qs(name)), this, [this, name] { document_->showGraph(name); });
        choice->setCheckable(true);
        choice->setChecked(name == document_->model().name);
    });
    menu->addSeparator();
    menu->addAction(tr("&New graph"), document_, &GraphDocument::addGraph);
    if (!document_->model().name.empty()) {
        Things(session_, window()).addRenameAndRemove(menu, {"graphs", document_->model().name});
    }
}

void GraphPage::refresh() {
    const GraphModel& model = document_->model();
    const QString name = graphs_->fontMetrics().elidedText(qs(model.name), Qt::ElideRight, 130);
    graphs_->setText(model.name.empty() ? tr("No graph") : plainCaption(name));
    graphs_->setEnabled(session_.scenario() != nullptr);

    const QString path = tr("Critical path: %1").arg(describeCriticalPath(model));
    const QString help =
        tr("Work is the time of all nodes, one after another. Span is the time with a thread for every node: that of "
           "the critical path. No number of threads gives a greater speed-up than work ÷ span.");
    const bool hidden = session_.resultsHidden() || model.nodes.empty();
    caption_->setAccessibleName(hidden ? QString() : describeFigures(model.figures));
    caption_->setAccessibleDescription(hidden ? QString() : path);
    caption_->setToolTip(plainTip(hidden ? QString() : path + "\n\n" + help));
    caption_->update();
}

void GraphPage::exportFigure() {
    if (document_->model().nodes.empty()) {
        return;
    }
    QStringList parts{session_.title(), qs(session_.variant())};
    if (session_.scenario()->graphs.size() > 1) {
        parts << qs(document_->model().name);
    }
    if (session_.focus().playhead() != kNever && !session_.resultsHidden()) {
        parts << tr("at %1").arg(qs(formatDuration(session_.focus().playhead())));
    }
    parts.removeAll(QString());
    const QString title = parts.join(" · ").simplified();
    const auto make = [picture = document_->picture(), marks = document_->marks(), title](const FigureStyle& style) {
        return graphFigure(picture, marks, title, style);
    };
    auto* dialog = new ExportDialog(tr("%1-graph").arg(session_.name()), make, window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

void GraphPage::showEvent(QShowEvent* /*event*/) {
    document_->setActive(true);
}

void GraphPage::hideEvent(QHideEvent* /*event*/) {
    document_->setActive(false);
}

} // namespace poolscope::ui
