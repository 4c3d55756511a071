#include "ui/table/CellModel.h"

#include "ui/look/Text.h"

#include <algorithm>
#include <numeric>

namespace rafter {

CellTable toCellTable(const TextTable& table) {
    CellTable shown;
    for (const auto& column : table.columns) {
        shown.headings.push_back({toQString(column.title), column.numeric, toQString(column.help)});
    }
    for (const auto& row : table.rows) {
        auto& cells = shown.rows.emplace_back();
        for (const auto& cell : row.cells) {
            const auto text = toQString(cell.text);
            const auto tone = cell.tone == TextTable::Tone::Plain ? row.tone : cell.tone;
            cells.push_back({.text = text,
                             .number = cell.number,
                             .tooltip = cell.number ? "" : text,
                             .tone = static_cast<Cell::Tone>(tone),
                             .barPct = cell.hasBar ? cell.number : std::nullopt});
        }
    }
    return shown;
}

QVariant headingData(const CellTable::Heading& heading, int role) {
    return cellData({.text = heading.title, .tooltip = heading.help}, role, heading.numeric);
}

void CellModel::setTable(CellTable table) {
    beginResetModel();
    m_table = std::move(table);
    m_order.resize(m_table.rows.size());
    std::iota(m_order.begin(), m_order.end(), 0);
    endResetModel();
}

int CellModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.rows.size());
}

int CellModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(m_table.headings.size());
}

QVariant CellModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) {
        return {};
    }
    return cellData(m_table.rows[m_order[index.row()]][index.column()], role,
                    m_table.headings[index.column()].numeric);
}

QVariant CellModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) {
        return {};
    }
    return headingData(m_table.headings[section], role);
}

void CellModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= columnCount()) {
        return;
    }
    const bool numeric = m_table.headings[column].numeric;
    const int direction = order == Qt::AscendingOrder ? 1 : -1;
    beginResetModel();
    std::ranges::stable_sort(m_order, [&](std::size_t left, std::size_t right) {
        const Cell& a = m_table.rows[left][column];
        const Cell& b = m_table.rows[right][column];
        if (!numeric) {
            return direction * a.text.compare(b.text, Qt::CaseInsensitive) < 0;
        }
        return a.number && (!b.number || direction * *a.number < direction * *b.number);
    });
    endResetModel();
}

} // namespace rafter
