#pragma once

#include "ui/table/KernelTableModel.h"
#include "ui/table/TreeTableView.h"
#include "ui/work/ViewState.h"

#include <array>

namespace rafter {

/// The ids of the columns on show, by TableKind. Empty stands for the default ones.
using ColumnChoices = std::array<std::optional<QStringList>, tableKindCount>;

/// Shows the rows and the selection of a ViewState, in the columns that the user chose.
class KernelTable : public TreeTableView {
    Q_OBJECT

public:
    explicit KernelTable(ViewState* state);

    /// Null if there is no run, or the query failed.
    const RowsPtr& rows() const { return m_model->rows(); }
    const std::vector<Column>& columns() const override { return m_model->columns(); }
    bool isBusy() const { return m_copying->isBusy() || m_model->isBusy(); }

    /// A second call for the same column reverses the order.
    void sortBy(int column);
    /// Does nothing if the query has no such column.
    void restoreOrder(const QString& id, bool ascending);

    const ColumnChoices& columnChoices() const { return m_choices; }
    void setColumnChoices(ColumnChoices choices);
    QStringList columnIds() const;
    void setColumnIds(const QStringList& ids);

    void copyRows(CopyFormat format) override;

protected:
    void toggleRow(int row) override { m_state->toggleRow(rows()->lines[row].key); }
    void selectionChanged(const QItemSelection& added, const QItemSelection& removed) override;

private:
    QStringList columnIds(const Query& query) const;
    void dropLostOrder();
    void showRows();
    void showSelection();
    void moveTo(const std::vector<LineRange>& lines);
    QString sortedColumnId() const;
    void showSortOrder();
    void moveColumn(int section, int from, int to);

    ViewState* m_state;
    KernelTableModel* m_model = new KernelTableModel(this);
    LatestJob* m_copying = new LatestJob(this);
    ColumnChoices m_choices;
    bool m_syncing = false; ///< The selection is on its way to or from the state.
    bool m_scrollsToTop = false;
};

} // namespace rafter
