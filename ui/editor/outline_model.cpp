#include "ui/editor/outline_model.h"

#include "ui/theme/text.h"

namespace poolscope::ui {

void OutlineModel::setRoot(std::shared_ptr<const OutlineRow> root) {
    beginResetModel();
    root_.swap(root);
    endResetModel();
}

QModelIndex OutlineModel::indexOf(const OutlineRow* row) const {
    return row == nullptr || row == root() ? QModelIndex() : createIndex(row->position, 0, row);
}

QModelIndex OutlineModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? indexOf(&rowOrRoot(parent)->children()[row]) : QModelIndex();
}

int OutlineModel::rowCount(const QModelIndex& parent) const {
    return root_ ? rowOrRoot(parent)->childCount() : 0;
}

QVariant OutlineModel::data(const QModelIndex& index, int role) const {
    const OutlineRow* row = rowAt(index);
    return row != nullptr && role == Qt::DisplayRole
               ? qs(row->title() + " " + row->value() + " " + row->options()).simplified()
               : QVariant();
}

Qt::ItemFlags OutlineModel::flags(const QModelIndex& index) const {
    const OutlineRow* row = rowAt(index);
    if (row == nullptr) {
        return Qt::ItemIsDropEnabled;
    }
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable;
    flags.setFlag(Qt::ItemIsDragEnabled, row->isItem());
    flags.setFlag(Qt::ItemIsDropEnabled,
                  row->takesSteps() || (row->kind == OutlineRow::Kind::Step && row->verb == Verb::Choose));
    return flags;
}

} // namespace poolscope::ui
