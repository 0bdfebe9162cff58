#include "ui/editor/steps_tree.h"

#include "ui/editor/outline_model.h"
#include "ui/theme/lines.h"
#include "ui/theme/text.h"
#include "ui/theme/theme.h"

#include <QDrag>
#include <QDropEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace poolscope::ui {
namespace {

using RowKind = OutlineRow::Kind;

/// Stops counting at `most`.
int rowsInside(const OutlineRow& outer, int most) {
    int count = outer.childCount();
    for (int index = 0; count < most && index < outer.childCount(); ++index) {
        count += rowsInside(outer.children()[index], most - count);
    }
    return count;
}

bool namesSteps(const OutlineRow& row) {
    return row.kind == RowKind::Task || row.kind == RowKind::Node;
}

/// What a row says after its value: its options, or while it is folded its steps.
QString asideOf(const OutlineRow& row, bool unfolded) {
    constexpr int most = 8;
    QStringList parts{qs(row.options())};
    if (row.takesSteps() && row.stepCount == 0) {
        parts << StepsTree::tr("no steps yet");
    }
    for (int index = 0; !unfolded && namesSteps(row) && index < std::min(most, row.childCount()); ++index) {
        parts << qs(row.children()[index].title() + " " + row.children()[index].value()).trimmed();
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
        const OutlineRow& row = *OutlineModel::rowAt(index);
        const Theme& theme = currentTheme();
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setPen(option.state.testFlag(QStyle::State_HasFocus) ? QPen(theme.accent) : QPen(Qt::NoPen));
            painter->setBrush(theme.accentSoft);
            painter->drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -4.5, -0.5), 5, 5);
        }
        QRect rest = option.rect.adjusted(6, 0, -8, 0);
        const auto write = [&](const QString& text, const QFont& font, const QColor& colour) {
            const QString line = text.simplified();
            painter->setFont(font);
            painter->setPen(colour);
            writeLine(*painter, rest, line);
            rest.setLeft(rest.left() + (line.isEmpty() ? 0 : widthOfLine(line, font) + 8));
        };
        if (namesSteps(row)) {
            painter->setPen(Qt::NoPen);
            painter->setBrush(theme.task(row.task));
            painter->drawRoundedRect(QRectF(rest.left(), QRectF(rest).center().y() - 6, 12, 12), 3, 3);
            rest.setLeft(rest.left() + 19);
        }
        const bool named = namesSteps(row) || row.kind == RowKind::Graph;
        write(qs(row.title()), Theme::font(13, named ? QFont::DemiBold : QFont::Medium),
              named ? theme.text : theme.accent);
        write(qs(row.value()), Theme::font(13), theme.text);
        write(asideOf(row, option.state.testFlag(QStyle::State_Open)), Theme::font(12), theme.muted);
        painter->restore();
    }
};

} // namespace

StepsTree::StepsTree() : outline_(new OutlineModel(this)) {
    QTreeView::setModel(outline_);
    setAccessibleName(tr("Tasks and their steps"));
    setHeaderHidden(true);
    setFrameShape(QFrame::NoFrame);
    setUniformRowHeights(true);
    setIndentation(18);
    setSelectionMode(ContiguousSelection);
    setDragDropMode(InternalMove);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setItemDelegate(new StepRowDelegate(this));
    const auto remember = [this](const QModelIndex& index) {
        if (rebuilding_) {
            return;
        }
        const QScopedValueRollback guard(rebuilding_, true);
        const OutlineRow& row = *OutlineModel::rowAt(index);
        unfolded_[row.path()] = isExpanded(index);
        if (isExpanded(index)) {
            unfoldInside(row);
        }
    };
    const auto announce = [this] {
        if (!rebuilding_) {
            emit picked();
        }
    };
    connect(this, &QTreeView::expanded, this, remember);
    connect(this, &QTreeView::collapsed, this, remember);
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, announce);
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, announce);
}

void StepsTree::unfoldInside(const OutlineRow& outer) {
    for (const OutlineRow& row : outer.children()) {
        if (row.childCount() == 0) {
            continue;
        }
        // A task of one plain step says it all on its own line.
        const auto isBrief = [&] { return row.standsForItsStep() && row.children().front().childCount() == 0; };
        const auto chosen = unfolded_.empty() ? unfolded_.end() : unfolded_.find(row.path());
        if (chosen != unfolded_.end() ? chosen->second : !(isLong_ && namesSteps(row)) && !isBrief()) {
            // Otherwise Qt lays the tree out again for each row.
            scheduleDelayedItemsLayout();
            expand(outline_->indexOf(&row));
            unfoldInside(row);
        }
    }
}

void StepsTree::showOutline(std::shared_ptr<const OutlineRow> root) {
    constexpr int manyRows = 500;
    const QScopedValueRollback guard(rebuilding_, true);
    const Path current = currentRow() != nullptr ? currentRow()->path() : Path();
    const std::optional<StepRange> range = selectedRange();
    const int scrolled = verticalScrollBar()->value();
    outline_->setRoot(std::move(root));
    if (outline_->root() == nullptr) {
        unfolded_.clear();
        return;
    }
    isLong_ = rowsInside(*outline_->root(), manyRows) >= manyRows;
    unfoldInside(*outline_->root());
    range && range->count > 1 ? select(*range) : select(current);
    executeDelayedItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

const OutlineRow* StepsTree::currentRow() const {
    return OutlineModel::rowAt(currentIndex());
}

bool StepsTree::hasOneSelected() const {
    const QItemSelection selection = selectionModel()->selection();
    return selection.size() == 1 && selection.front().height() == 1;
}

std::optional<StepRange> StepsTree::selectedRange() const {
    // Each part of a selection is of neighbours, so its ends stand for it.
    std::vector<std::pair<Path, bool>> ends;
    for (const QItemSelectionRange& part : selectionModel()->selection()) {
        for (const OutlineRow* row : {OutlineModel::rowAt(part.topLeft()), OutlineModel::rowAt(part.bottomRight())}) {
            ends.emplace_back(row->path(), row->isItem());
        }
    }
    if (ends.empty()) {
        return std::nullopt;
    }
    // What lies inside a selected step goes with it.
    const Path list =
        parentOf(std::ranges::min_element(ends, {}, [](const auto& end) { return end.first.size(); })->first);
    std::vector<int> indices;
    for (const auto& [path, isItem] : ends) {
        if (!startsWith(path, list) || (path.size() == list.size() + 1 && !isItem)) {
            return std::nullopt;
        }
        indices.push_back(indexIn(path[list.size()]).value_or(0));
    }
    const auto [first, last] = std::ranges::minmax(indices);
    return StepRange{list, first, last - first + 1};
}

const OutlineRow* StepsTree::nearestRow(const Path& path) const {
    return outline_->root() != nullptr ? outline_->root()->nearest(path) : nullptr;
}

QModelIndex StepsTree::indexFor(const Path& path) const {
    return outline_->indexOf(nearestRow(path));
}

void StepsTree::select(const Path& path) {
    const QModelIndex index = indexFor(path);
    if (!index.isValid()) {
        return;
    }
    for (QModelIndex above = index.parent(); above.isValid(); above = above.parent()) {
        if (!isExpanded(above)) {
            expand(above);
            const QScopedValueRollback guard(rebuilding_, true);
            unfoldInside(*OutlineModel::rowAt(above));
        }
    }
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    scrollTo(index);
}

void StepsTree::select(const StepRange& range) {
    select(range.list / range.first);
    if (const OutlineRow* first = currentRow();
        range.count > 1 && first != nullptr && first->path() == range.list / range.first) {
        const OutlineRow& outer = *first->parent;
        const int last = std::min(range.end(), outer.takesSteps() ? outer.stepCount : outer.childCount()) - 1;
        selectionModel()->select({currentIndex(), outline_->indexOf(&outer.children()[last])},
                                 QItemSelectionModel::Select);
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
        drag->setPixmap(viewport()->grab(visualRect(currentIndex()).intersected({0, 0, 260, viewport()->height()})));
        drag->setHotSpot({-12, -8});
        drag->exec(Qt::MoveAction);
    }
}

std::optional<StepRange> StepsTree::dropTarget(QPoint position) const {
    const OutlineRow* row = OutlineModel::rowAt(indexAt(position));
    const std::optional<StepRange> dragged = selectedRange();
    if (row == nullptr || !dragged) {
        return std::nullopt;
    }
    const bool below = dropIndicatorPosition() == BelowItem;
    StepRange target{row->steps(), row->stepCount, 0};
    if (below && isExpanded(indexAt(position)) && row->takesSteps()) {
        target.first = 0;
    } else if (dropIndicatorPosition() != OnItem && row->isItem()) {
        target = {parentOf(row->path()), row->position + int{below}, 0};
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
    QTreeView::dragMoveEvent(event);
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
