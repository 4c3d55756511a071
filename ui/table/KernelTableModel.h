#pragma once

#include "ui/table/Column.h"
#include "ui/work/LatestJob.h"

#include <QAbstractTableModel>

#include <map>

namespace rafter {

/// Shows Rows. Makes a row's cells when they are first asked for; on a worker if it holds many
/// launches, and until then the row shows only its name.
class KernelTableModel : public QAbstractTableModel {
public:
    explicit KernelTableModel(QObject* parent = nullptr) : QAbstractTableModel(parent) {}

    /// `rows` may be null.
    void setRows(RowsPtr rows, std::vector<Column> columns);

    const RowsPtr& rows() const { return m_rows; }
    const std::vector<Column>& columns() const { return m_columns; }

    bool isBusy() const { return m_job->isBusy(); }

    /// -1 if the column is not shown.
    int columnOf(const QString& id) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    using CellCache = std::unordered_map<RowKey, std::vector<Cell>>;

    /// Null while the worker makes them.
    const std::vector<Cell>* cellsOfRow(const ListedRow& row) const;
    void makeWantedCells() const;
    void announceCells();

    RowsPtr m_rows;
    std::vector<Column> m_columns;
    mutable CellCache m_cells;
    mutable std::map<RowKey, ListedRow> m_wanted;
    LatestJob* m_job = new LatestJob(this);
};

} // namespace rafter
