#include "ui/editor/steps_tree.h"

#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QDrag>
#include <QDropEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include <set>

namespace poolscope::ui {
namespace {

using RowKind = OutlineRow::Kind;

const OutlineRow* rowAt(const QVariant& data) {
    return static_cast<const OutlineRow*>(data.value<void*>());
}

const OutlineRow* rowOfItem(const QTreeWidgetItem* item) {
    return item == nullptr ? nullptr : rowAt(item->data(0, Qt::UserRole));
}

bool namesSteps(const OutlineRow& row) {
    return row.kind == RowKind::Task || row.kind == RowKind::Node;
}

/// What a row says after its value: its options, or while it is folded its steps.
QString asideOf(const OutlineRow& row, bool unfolded) {
    constexpr std::size_t most = 8;
    QStringList parts{qs(row.options)};
    if (!row.steps.empty() && row.stepCount == 0) {
        parts << StepsTree::tr("no steps yet");
    }
    for (std::size_t index = 0; !unfolded && namesSteps(row) && index < std::min(most, row.children.size()); ++index) {
        parts << qs(row.children[index].title + " " + row.children[index].value).trimmed();
    }
    parts.removeAll(QString());
    return parts.join(" · ");
}

class StepRowDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {100, 26};
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const OutlineRow& row = *rowAt(index.data(Qt::UserRole));
        const Theme& theme = currentTheme();
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(theme.accent) : QPen(Qt::NoPen));
            painter->setBrush(theme.accentSoft);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -4.5, -0.5), 5, 5);
        }
        QRectF rest = option.rect.adjusted(6, 0, -8, 0);
        const auto write = [&](const QString& text, const QFont& font, const QColor& colour) {
            const QString shown = QFontMetricsF(font).elidedText(text.simplified(), Qt::ElideRight, rest.width());
            painter->setFont(font);
            painter->setPen(colour);
            painter->drawText(rest, Qt::AlignVCenter, shown);
            rest.setLeft(rest.left() + (shown.isEmpty() ? 0 : QFontMetricsF(font).horizontalAdvance(shown) + 8));
        };
        if (namesSteps(row)) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(theme.task(row.task));
            painter->drawRoundedRect(QRectF(rest.left(), rest.center().y() - 6, 12, 12), 3, 3);
            rest.setLeft(rest.left() + 19);
        }
        const bool named = namesSteps(row) || row.kind == RowKind::Graph;
        write(qs(row.title), Theme::font(13, named ? QFont::DemiBold : QFont::Medium),
              named ? theme.text : theme.accent);
        write(qs(row.value), Theme::font(13), theme.text);
        write(asideOf(row, option.state.testFlag(QStyle::State_Open)), Theme::font(12), theme.muted);
        painter->restore();
    }
};

} // namespace

StepsTree::StepsTree() {
    setAccessibleName(tr("Tasks and their steps"));
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(18);
    setSelectionMode(ContiguousSelection);
    setDragDropMode(InternalMove);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new StepRowDelegate(this));
    const auto remember = [this](QTreeWidgetItem* item) {
        if (!rebuilding_) {
            unfolded_[rowOfItem(item)->path] = item->isExpanded();
        }
    };
    const auto announce = [this] {
        if (!rebuilding_) {
            emit picked();
        }
    };
    connect(this, &QTreeWidget::itemExpanded, this, remember);
    connect(this, &QTreeWidget::itemCollapsed, this, remember);
    connect(this, &QTreeWidget::itemSelectionChanged, this, announce);
    connect(this, &QTreeWidget::currentItemChanged, this, announce);
}

QTreeWidgetItem* StepsTree::makeItem(const OutlineRow& row) {
    auto* item = new QTreeWidgetItem({qs(row.title + " " + row.value + " " + row.options).simplified()});
    item->setData(0, Qt::UserRole, QVariant::fromValue(static_cast<void*>(const_cast<OutlineRow*>(&row))));
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    flags.setFlag(Qt::ItemIsDragEnabled, row.isItem());
    flags.setFlag(Qt::ItemIsDropEnabled, !row.steps.empty() || (row.kind == RowKind::Step && row.verb == Verb::Choose));
    item->setFlags(flags);
    for (const OutlineRow& child : row.children) {
        item->addChild(makeItem(child));
    }
    return items_[&row] = item;
}

void StepsTree::unfold(QTreeWidgetItem* item) {
    const OutlineRow& row = *rowOfItem(item);
    if (row.children.empty()) {
        return;
    }
    // A task of one plain step says it all on its own line.
    const bool brief = row.standsForItsStep() && row.children.front().children.empty();
    const auto chosen = unfolded_.find(row.path);
    // Rows begin folded, and Qt searches for each one that it is told about.
    if (chosen != unfolded_.end() ? chosen->second : !brief && (items_.size() < 500 || !namesSteps(row))) {
        item->setExpanded(true);
    }
    for (int index = 0; index < item->childCount(); ++index) {
        unfold(item->child(index));
    }
}

void StepsTree::showRows(std::vector<OutlineRow> rows) {
    const QScopedValueRollback guard(rebuilding_, true);
    const Path current = currentRow() != nullptr ? currentRow()->path : Path();
    const std::optional<StepRange> range = selectedRange();
    const int scrolled = verticalScrollBar()->value();
    clear();
    items_.clear();
    rows_ = std::move(rows);
    if (rows_.empty()) {
        unfolded_.clear();
    }
    QList<QTreeWidgetItem*> tops;
    for (const OutlineRow& row : rows_) {
        tops << makeItem(row);
    }
    addTopLevelItems(tops);
    std::ranges::for_each(tops, [this](QTreeWidgetItem* top) { unfold(top); });
    range && range->count > 1 ? select(*range) : select(current);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

const OutlineRow* StepsTree::currentRow() const {
    return rowOfItem(currentItem());
}

std::optional<StepRange> StepsTree::selectedRange() const {
    std::vector<const OutlineRow*> selected;
    for (const QTreeWidgetItem* item : selectedItems()) {
        selected.push_back(rowOfItem(item));
    }
    if (selected.empty()) {
        return std::nullopt;
    }
    // What lies inside a selected step goes with it.
    const auto depthOf = [](const OutlineRow* row) { return row->path.size(); };
    const Path list = parentOf(std::ranges::min(selected, {}, depthOf)->path);
    std::set<int> indices;
    for (const OutlineRow* row : selected) {
        const bool outermost = row->path.size() == list.size() + 1;
        if (!startsWith(row->path, list) || (outermost && !row->isItem())) {
            return std::nullopt;
        }
        indices.insert(indexIn(row->path[list.size()]).value_or(0));
    }
    return StepRange{list, *indices.begin(), *indices.rbegin() - *indices.begin() + 1};
}

QTreeWidgetItem* StepsTree::itemFor(const Path& path) const {
    const OutlineRow* row = nearestRow(rows_, path);
    return row == nullptr ? nullptr : items_.at(row);
}

void StepsTree::select(const Path& path) {
    if (QTreeWidgetItem* item = itemFor(path)) {
        for (QTreeWidgetItem* above = item->parent(); above != nullptr; above = above->parent()) {
            above->setExpanded(true);
        }
        setCurrentItem(item, 0, QItemSelectionModel::ClearAndSelect);
        scrollToItem(item);
    }
}

void StepsTree::select(const StepRange& range) {
    select(range.list / range.first);
    for (int index = range.first + 1; index < range.end(); ++index) {
        if (QTreeWidgetItem* item = itemFor(range.list / index);
            item != nullptr && rowOfItem(item)->path == range.list / index) {
            item->setSelected(true);
        }
    }
}

void StepsTree::drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const {
    painter->fillRect(rect, currentTheme().surface);
    QStyleOption arrow;
    arrow.rect = QRect(rect.right() + 1 - indentation(), rect.top(), indentation(), rect.height());
    // A line down from each enclosing row shows how far its steps reach.
    for (int x = arrow.rect.center().x() - indentation(); x > rect.left(); x -= indentation()) {
        painter->fillRect(x, rect.top(), 1, rect.height(), currentTheme().line);
    }
    if (model()->hasChildren(index)) {
        style()->drawPrimitive(isExpanded(index) ? QStyle::PE_IndicatorArrowDown : QStyle::PE_IndicatorArrowRight,
                               &arrow, painter, this);
    }
}

void StepsTree::startDrag(Qt::DropActions /*actions*/) {
    // Qt's own would remove the dragged rows afterwards, and here the text decides.
    if (selectedRange()) {
        auto* drag = new QDrag(this);
        drag->setMimeData(model()->mimeData({currentIndex()}));
        drag->setPixmap(viewport()->grab(visualItemRect(currentItem()).intersected({0, 0, 260, viewport()->height()})));
        drag->setHotSpot({-12, -8});
        drag->exec(Qt::MoveAction);
    }
}

std::optional<StepRange> StepsTree::dropTarget(QPoint position) const {
    const OutlineRow* row = rowOfItem(itemAt(position));
    const std::optional<StepRange> dragged = selectedRange();
    if (row == nullptr || !dragged) {
        return std::nullopt;
    }
    const bool below = dropIndicatorPosition() == BelowItem;
    StepRange target{row->steps, row->stepCount, 0};
    if (below && itemAt(position)->isExpanded() && !row->steps.empty()) {
        target.first = 0;
    } else if (dropIndicatorPosition() != OnItem && row->isItem()) {
        target = {parentOf(row->path), *indexIn(row->path.back()) + int{below}, 0};
    }
    for (int index = dragged->first; index < dragged->end(); ++index) {
        if (startsWith(target.list, dragged->list / index)) {
            return std::nullopt;
        }
    }
    const bool fits = !target.list.empty() && slotAt(target.list).section == slotAt(dragged->list).section;
    return fits ? std::optional(target) : std::nullopt;
}

void StepsTree::dragMoveEvent(QDragMoveEvent* event) {
    QTreeWidget::dragMoveEvent(event);
    event->setAccepted(event->source() == this && dropTarget(event->position().toPoint()));
}

void StepsTree::dropEvent(QDropEvent* event) {
    const std::optional<StepRange> target = dropTarget(event->position().toPoint());
    stopAutoScroll();
    setState(NoState);
    viewport()->update();
    if (target) {
        event->accept();
        emit dropped(*selectedRange(), target->list, target->first);
    }
}

} // namespace poolscope::ui
