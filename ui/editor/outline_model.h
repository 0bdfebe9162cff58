#pragma once

#include "engine/steps/outline.h"

#include <QAbstractItemModel>

namespace poolscope::ui {

/// An outline as Qt's views want it. It keeps nothing for a row, so it costs what the view asks for.
class OutlineModel : public QAbstractItemModel {
public:
    using QAbstractItemModel::QAbstractItemModel;

    /// May be null.
    const OutlineRow* root() const { return root_.get(); }
    void setRoot(std::shared_ptr<const OutlineRow> root);

    /// Null for no index.
    static const OutlineRow* rowAt(const QModelIndex& index) {
        return static_cast<const OutlineRow*>(index.constInternalPointer());
    }
    /// No index for null and for the root.
    QModelIndex indexOf(const OutlineRow* row) const;

    QModelIndex index(int row, int column, const QModelIndex& parent) const override;
    QModelIndex parent(const QModelIndex& index) const override {
        return indexOf(index.isValid() ? rowAt(index)->parent : nullptr);
    }
    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& /*parent*/) const override { return 1; }
    QVariant data(const QModelIndex& index, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    Qt::DropActions supportedDropActions() const override { return Qt::MoveAction; }

private:
    const OutlineRow* rowOrRoot(const QModelIndex& index) const { return index.isValid() ? rowAt(index) : root(); }

    std::shared_ptr<const OutlineRow> root_;
};

} // namespace poolscope::ui
