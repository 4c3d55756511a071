#include "ui/table/SmallTable.h"

#include <QHeaderView>
#include <QScrollBar>

#include <numeric>

namespace rafter {

SmallTable::SmallTable(QWidget* parent) : CellView(parent) {
    CellView::setModel(m_model);
}

void SmallTable::setTable(CellTable table, int stretching, const std::vector<int>& equal) {
    constexpr int measuredRows = 60;
    constexpr int narrowest = 76;
    constexpr int narrowestFirst = 150;
    constexpr int shortTitle = 104;
    constexpr int widestTitle = 190;
    constexpr int widest = 430;
    const int scroll = verticalScrollBar()->value();
    m_stretching = stretching;
    m_model->setTable(std::move(table));
    const auto* header = horizontalHeader();
    if (isSortingEnabled()) {
        m_model->sort(header->sortIndicatorSection(), header->sortIndicatorOrder());
    }
    QStyleOptionViewItem option;
    initViewItemOption(&option);
    m_naturalWidths.clear();
    m_leastWidths.clear();
    for (int column = 0; column < m_model->columnCount(); ++column) {
        int natural = std::clamp(header->sectionSizeHint(column), narrowest, widestTitle);
        int least = column == 0 && stretching >= 0 ? narrowestFirst : std::min(natural, shortTitle);
        for (int row = 0; row < std::min(measuredRows, m_model->rowCount()); ++row) {
            const auto index = m_model->index(row, column);
            const int width = itemDelegate()->sizeHint(option, index).width();
            natural = std::max(natural, std::min(width, widest));
            least = std::max(least, index.data(cellRole).value<Cell>().number ? width : 0);
        }
        m_naturalWidths.push_back(std::max(natural, least));
        m_leastWidths.push_back(least);
    }
    for (auto* widths : {&m_naturalWidths, &m_leastWidths}) {
        int most = 0;
        for (const int column : equal) {
            most = std::max(most, widths->at(column));
        }
        for (const int column : equal) {
            widths->at(column) = most;
        }
    }
    fitColumns();
    updateGeometries();
    verticalScrollBar()->setValue(scroll);
}

void SmallTable::resizeEvent(QResizeEvent* event) {
    CellView::resizeEvent(event);
    fitColumns();
}

void SmallTable::fitColumns() {
    const int natural = std::reduce(m_naturalWidths.begin(), m_naturalWidths.end());
    const int slack = natural - std::reduce(m_leastWidths.begin(), m_leastWidths.end());
    const int spare = viewport()->width() - natural;
    const auto count = static_cast<int>(m_naturalWidths.size());
    for (int column = 0; column < count; ++column) {
        int width = m_naturalWidths[column];
        if (spare < 0) {
            const double kept = std::max(0.0, 1 + static_cast<double>(spare) / std::max(slack, 1));
            width = static_cast<int>(std::lerp(m_leastWidths[column], width, kept));
        } else if (m_stretching < 0) {
            width += spare / count;
        } else if (column == m_stretching) {
            width += spare;
        }
        setColumnWidth(column, width);
    }
}

} // namespace rafter
