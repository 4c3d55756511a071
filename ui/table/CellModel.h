#pragma once

#include "model/export/TextTable.h"
#include "ui/table/Cell.h"

#include <QAbstractTableModel>

namespace rafter {

/// A table that is small enough to be made whole.
struct CellTable {
    struct Heading {
        QString title;
        bool numeric = false;
        QString help;
    };

    std::vector<Heading> headings;
    std::vector<std::vector<Cell>> rows; ///< Each as long as `headings`.
};

CellTable toCellTable(const TextTable& table);

QVariant headingData(const CellTable::Heading& heading, int role);

/// Shows a CellTable. Sorts by number, with missing values last in both directions.
class CellModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setTable(CellTable table);
    /// Where a row was in the table that was set.
    std::size_t sourceRow(int row) const { return m_order[row]; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    void sort(int column, Qt::SortOrder order) override;

private:
    CellTable m_table;
    std::vector<std::size_t> m_order;
};

} // namespace rafter
