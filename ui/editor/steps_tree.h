// Every task, node and step as one tree. It shows and selects, and leaves the changing to its page.
#pragma once

#include "engine/steps/outline.h"
#include "engine/steps/step_edits.h"

#include <QTreeView>

#include <map>

namespace poolscope::ui {

class OutlineModel;

class StepsTree : public QTreeView {
    Q_OBJECT

public:
    StepsTree();

    /// Keeps the selection, the folding and the scroll position, by path. `root` may be null.
    void showOutline(std::shared_ptr<const OutlineRow> root);
    const OutlineRow* currentRow() const;
    bool hasOneSelected() const;
    /// The selected steps or branches, if they are neighbours.
    std::optional<StepRange> selectedRange() const;
    /// The row at `path`, or else the nearest above it. Null if there is none.
    const OutlineRow* nearestRow(const Path& path) const;
    QModelIndex indexFor(const Path& path) const;
    void select(const Path& path);
    void select(const StepRange& range);

signals:
    void picked();
    void dropped(const poolscope::StepRange& steps, const poolscope::Path& list, int index);

protected:
    void drawBranches(QPainter* painter, const QRect& rect, const QModelIndex& index) const override;
    void startDrag(Qt::DropActions actions) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Unfolds those of the rows inside `outer` that the user has, or that begin so.
    void unfoldInside(const OutlineRow& outer);
    /// The list and the index that the selection would go to, as a range of none.
    std::optional<StepRange> dropTarget(QPoint position) const;

    OutlineModel* outline_;
    /// Then tasks and nodes begin folded.
    bool isLong_ = false;
    std::map<Path, bool> unfolded_; ///< Where the user has chosen.
    bool rebuilding_ = false;
};

} // namespace poolscope::ui
