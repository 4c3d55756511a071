#include "ui/table/KernelTableModel.h"

#include "ui/table/CellModel.h"
#include "ui/table/ColumnKinds.h"

namespace rafter {
namespace {

/// A screen of rows of this size is summarised within a few milliseconds.
constexpr std::size_t mostLaunchesInPlace = 1000;
constexpr std::size_t mostCachedRows = 2000;

} // namespace

void KernelTableModel::setRows(RowsPtr rows, std::vector<Column> columns) {
    m_job->cancel();
    m_wanted.clear();
    const bool sameCells = rows && m_rows && rows->listing == m_rows->listing &&
                           std::ranges::equal(columns, m_columns, {}, &Column::id, &Column::id);
    // A reset makes the view lay out every row again, which a new order does not need.
    if (sameCells && rows->lines.size() == m_rows->lines.size()) {
        m_rows = std::move(rows);
        announceCells();
        return;
    }
    beginResetModel();
    if (!sameCells) {
        m_cells.clear();
    }
    m_rows = std::move(rows);
    m_columns = std::move(columns);
    endResetModel();
}

int KernelTableModel::columnOf(const QString& id) const {
    const auto found = std::ranges::find(m_columns, id, &Column::id);
    return found == m_columns.end() ? -1 : static_cast<int>(found - m_columns.begin());
}

int KernelTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() || !m_rows ? 0 : static_cast<int>(m_rows->lines.size());
}

int KernelTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_columns.size());
}

QVariant KernelTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    const auto& row = m_rows->lines[index.row()];
    if (index.column() == 0) {
        return cellData(nameCell(*m_rows, row), role, false);
    }
    const auto* cells = cellsOfRow(row);
    return cellData(cells ? (*cells)[index.column()] : Cell(), role,
                    m_columns[index.column()].numeric);
}

QVariant KernelTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    const auto& column = m_columns[section];
    return headingData({column.title, column.numeric, column.help}, role);
}

const std::vector<Cell>* KernelTableModel::cellsOfRow(const ListedRow& row) const {
    if (const auto found = m_cells.find(row.key); found != m_cells.end()) {
        return &found->second;
    }
    if (m_cells.size() > mostCachedRows) {
        m_cells.clear();
    }
    if (m_rows->parts(row).back().entries.size() <= mostLaunchesInPlace) {
        return &(m_cells[row.key] = cellsOf(*m_rows, row, m_columns));
    }
    m_wanted.emplace(row.key, row);
    if (!m_job->isBusy()) {
        makeWantedCells();
    }
    return nullptr;
}

void KernelTableModel::announceCells() {
    if (rowCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    }
}

void KernelTableModel::makeWantedCells() const {
    const auto make = [rows = m_rows, columns = m_columns,
                       wanted = m_wanted](const std::stop_token& stop) {
        CellCache made;
        for (auto row = wanted.begin(); row != wanted.end() && !stop.stop_requested(); ++row) {
            made[row->first] = cellsOf(*rows, row->second, columns);
        }
        return made;
    };
    // Filling a cache is no change to the model, but the views must hear of it.
    m_job->start(make, [self = const_cast<KernelTableModel*>(this)](CellCache made) {
        std::erase_if(self->m_wanted, [&](const auto& row) { return made.contains(row.first); });
        self->m_cells.merge(made);
        if (!self->m_wanted.empty()) {
            self->makeWantedCells();
        }
        self->announceCells();
    });
}

} // namespace rafter
