#include "ui/editor/node_editor.h"

#include "ui/editor/graph_document.h"
#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QApplication>
#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>

namespace poolscope::ui {

NodeEditor::NodeEditor(GraphDocument& document, QWidget* canvas)
    : QWidget(canvas), document_(document), name_(new QLineEdit), time_(new QLineEdit), io_(button(tr("I/O"))),
      cpu_(button(tr("CPU"))), steps_(button(tr("Edit its steps…"))) {
    name_->setAccessibleName(tr("Node's name"));
    name_->setObjectName("nodeName");
    name_->setFont(Theme::font(13, QFont::DemiBold));
    time_->setAccessibleName(tr("Node's duration"));
    time_->setObjectName("nodeTime");
    time_->setToolTip(plainTip(tr("A duration such as 100ms or 1.5s, or a distribution such as {exp: 100ms}")));
    io_->setToolTip(plainTip(qs(keyOf(Verb::Io).help)));
    cpu_->setToolTip(plainTip(qs(keyOf(Verb::Cpu).help)));
    cpu_->setObjectName("nodeCpu");
    auto* work = new QHBoxLayout;
    work->setSpacing(4);
    work->addWidget(time_, 1);
    for (QPushButton* verb : {io_, cpu_}) {
        verb->setCheckable(true);
        verb->setFixedWidth(46);
        work->addWidget(verb);
        connect(verb, &QPushButton::clicked, this, [this, verb] { chooseVerb(verb == io_); });
    }
    work->addWidget(steps_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(7, 7, 7, 7);
    column->setSpacing(5);
    column->addWidget(name_);
    column->addLayout(work);
    setFixedWidth(204);
    setCursor(Qt::ArrowCursor);
    setAttribute(Qt::WA_NoMousePropagation);
    hide();
    connect(steps_, &QPushButton::clicked, this, [this] {
        commit();
        emit stepsWanted();
    });
    connect(qApp, &QApplication::focusChanged, this, [this](QWidget*, QWidget* now) {
        // Saving takes the keyboard from every field. Going to another window leaves the editor open.
        if (now != nullptr ? now->window() == window() && !isAncestorOf(now) : isVisible() && isActiveWindow()) {
            commit();
        }
    });
    // An undo or a reload may take the node away.
    connect(&document, &GraphDocument::pictureChanged, this, &NodeEditor::dismiss);
}

void NodeEditor::open(int node, Field field, const QRectF& over) {
    const GraphNode& shown = document_.model().nodes[node];
    node_ = shown.name;
    name_->setText(qs(shown.name));
    time_->setText(qs(shown.time));
    chooseVerb(shown.verb == Verb::Io);
    for (QWidget* simple : std::initializer_list<QWidget*>{time_, io_, cpu_}) {
        simple->setVisible(shown.verb.has_value());
    }
    steps_->setVisible(!shown.verb);
    adjustSize();
    const QPoint corner = over.center().toPoint() - rect().center();
    move(std::max(0, std::min(corner.x(), parentWidget()->width() - width())),
         std::max(0, std::min(corner.y(), parentWidget()->height() - height())));
    show();
    QLineEdit* first = field == Field::Time && shown.verb ? time_ : name_;
    first->setFocus();
    first->selectAll();
}

void NodeEditor::chooseVerb(bool io) {
    io_->setChecked(io);
    cpu_->setChecked(!io);
}

std::string NodeEditor::typedTime() const {
    const QString typed = time_->text().trimmed();
    bool bare = false;
    typed.toDouble(&bare);
    return (bare && time_->isModified() ? typed + "ms" : typed).toStdString();
}

void NodeEditor::commit(bool insist) {
    const std::string edited = std::exchange(node_, {});
    const int node = document_.model().findNode(edited);
    if (node == kNone) {
        return;
    }
    const std::string name = name_->isModified() ? name_->text().trimmed().toStdString() : edited;
    const auto close = [this, edited, insist](bool made) {
        if (!made && insist) {
            node_ = edited;
        } else {
            dismiss();
        }
    };
    document_.changeNode(node, name, io_->isChecked() ? Verb::Io : Verb::Cpu, typedTime(), close);
}

void NodeEditor::dismiss() {
    node_.clear();
    if (const QWidget* focused = window()->focusWidget(); focused != nullptr ? isAncestorOf(focused) : isVisible()) {
        parentWidget()->setFocus();
    }
    hide();
}

bool NodeEditor::event(QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) {
        return QWidget::event(event);
    }
    const auto* press = static_cast<QKeyEvent*>(event);
    const bool enters = press->key() == Qt::Key_Return || press->key() == Qt::Key_Enter;
    if (!enters && press->key() != Qt::Key_Escape) {
        return QWidget::event(event);
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        enters ? commit(true) : dismiss();
    }
    return true;
}

void NodeEditor::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(currentTheme().accent);
    painter.setBrush(currentTheme().panel);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9);
}

bool NodeEditor::focusNextPrevChild(bool next) {
    const QList<QWidget*> order =
        steps_->isHidden() ? QList<QWidget*>{name_, time_, io_, cpu_} : QList<QWidget*>{name_, steps_};
    const qsizetype index = order.indexOf(focusWidget()) + (next ? 1 : order.size() - 1);
    order[index % order.size()]->setFocus(Qt::TabFocusReason);
    return true;
}

} // namespace poolscope::ui
