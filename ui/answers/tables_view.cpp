#include "ui/answers/tables_view.h"

#include "ui/theme/text.h"
#include "ui/theme/widgets.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace poolscope::ui {
namespace {

class TableModel : public QAbstractTableModel {
public:
    TableModel(Table table, QObject* parent) : QAbstractTableModel(parent), table_(std::move(table)) {}

    int rowCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : std::ssize(table_.rows); }
    int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : std::ssize(table_.header);
    }

    QVariant data(const QModelIndex& index, int role) const override {
        return cell(table_.rows[index.row()], index.column(), role);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal ? cell(table_.header, section, role) : QVariant();
    }

private:
    QVariant cell(const std::vector<std::string>& row, int column, int role) const {
        if (role == Qt::TextAlignmentRole) {
            return (Qt::AlignVCenter | (column < table_.nameColumns ? Qt::AlignLeft : Qt::AlignRight)).toInt();
        }
        return role == Qt::DisplayRole && column < std::ssize(row) ? qs(printable(row[column])) : QVariant();
    }

    Table table_;
};

QTableView* gridOf(const Table& table) {
    constexpr int kRowHeight = 24;
    constexpr int kMostRowsAtOnce = 200;
    constexpr int kRowsMeasured = 30;
    auto* grid = new QTableView;
    grid->setModel(new TableModel(table, grid));
    grid->setAccessibleName(qs(table.title));
    grid->setFrameShape(QFrame::NoFrame);
    grid->setShowGrid(false);
    grid->setWordWrap(false);
    grid->setTabKeyNavigation(false);
    grid->setSelectionBehavior(QAbstractItemView::SelectRows);
    grid->verticalHeader()->hide();
    grid->verticalHeader()->setDefaultSectionSize(kRowHeight);
    QHeaderView* header = grid->horizontalHeader();
    header->setHighlightSections(false);
    header->setResizeContentsPrecision(kRowsMeasured);
    grid->resizeColumnsToContents();
    for (int column = 0; column < header->count(); ++column) {
        header->resizeSection(column, std::min(header->sectionSize(column) + 6, 320));
    }
    grid->setFixedHeight(header->sizeHint().height() + grid->horizontalScrollBar()->sizeHint().height() +
                         kRowHeight * std::min<int>(std::ssize(table.rows), kMostRowsAtOnce));
    return grid;
}

} // namespace

TablesView::TablesView() {
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::NoFocus);
}

void TablesView::setTables(const std::vector<Table>& tables) {
    auto* content = new QWidget;
    fillWithSurface(content);
    auto* column = new QVBoxLayout(content);
    column->setContentsMargins(12, 8, 12, 4);
    column->setSpacing(2);
    bool isFirst = true;
    for (const Table& table : tables) {
        if (!table.title.empty() && (!table.rows.empty() || !table.notes.empty())) {
            column->addWidget(new ElidedLabel(qs(table.title), Tone::Normal, 12, QFont::DemiBold));
        }
        if (!table.rows.empty()) {
            QTableView* grid = gridOf(table);
            column->addWidget(grid);
            if (std::exchange(isFirst, false)) {
                connect(grid, &QTableView::activated, this,
                        [this](const QModelIndex& index) { emit rowChosen(index.row()); });
            }
        }
        for (const std::string& note : table.notes) {
            column->addWidget(paragraph(qs(note), Tone::Muted, 12));
        }
        column->addSpacing(table.notes.empty() ? 0 : 8);
    }
    column->addStretch(1);
    if (QWidget* old = takeWidget()) {
        old->deleteLater();
    }
    setWidget(content);
}

} // namespace poolscope::ui
