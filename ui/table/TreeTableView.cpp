#include "ui/table/TreeTableView.h"

#include "ui/table/CellDelegate.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace rafter {
namespace {

/// The most room that text claims, and the least that a stretching column keeps.
constexpr int textDigits = 22;
constexpr int stallBarDigits = 7;

} // namespace

TreeTableView::TreeTableView(QWidget* parent) : CellView(parent) {
    connect(horizontalHeader(), &QHeaderView::sectionResized, this,
            [this](int section, int /*before*/, int width) {
                if (!m_fitting && section < std::ssize(columns())) {
                    m_chosenWidths[columns()[section].id] = width;
                }
            });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, this, &TreeTableView::fitColumns);
}

void TreeTableView::setChosenWidths(ColumnWidths widths) {
    m_chosenWidths = std::move(widths);
    fitColumns();
}

int TreeTableView::widthOfDigits(int count) const {
    return fontMetrics().horizontalAdvance(QString(count, u'0')) + 2 * cellPadding;
}

int TreeTableView::widthOf(const Cell& cell) const {
    if (!cell.stalls.empty() || !cell.baselineStalls.empty()) {
        return widthOfDigits(stallBarDigits);
    }
    const int width = fontMetrics().horizontalAdvance(cell.text) + 2 * cellPadding;
    return cell.number ? width : std::min(width, widthOfDigits(textDigits));
}

void TreeTableView::measureCellsInView() {
    const int first = verticalScrollBar()->value();
    const int inView = viewport()->height() / verticalHeader()->defaultSectionSize() + 1;
    for (int row = first; row < std::min(first + inView, model()->rowCount()); ++row) {
        for (int column = 0; column < std::ssize(columns()); ++column) {
            if (!columns()[column].stretches) {
                const auto cell = model()->index(row, column).data(cellRole).value<Cell>();
                auto& width = m_cellWidths[columns()[column].id];
                width = std::max(width, widthOf(cell));
            }
        }
    }
}

void TreeTableView::fitColumns() {
    measureCellsInView();
    const QScopedValueRollback fitting(m_fitting, true);
    const auto stretches = [this](const Column& column) {
        return column.stretches && !m_chosenWidths.contains(column.id);
    };
    const int textWidth = widthOfDigits(textDigits);
    std::vector<int> widths;
    int spare = viewport()->width();
    for (const auto& column : columns()) {
        const int title = horizontalHeader()->sectionSizeHint(static_cast<int>(widths.size()));
        const int cells = column.stretches ? textWidth : m_cellWidths.value(column.id);
        const int natural = std::max(std::min(title, textWidth), cells);
        spare -= widths.emplace_back(m_chosenWidths.value(column.id, natural));
    }
    const auto sharers = static_cast<int>(std::ranges::count_if(columns(), stretches));
    const int extra = std::max(spare, 0) / std::max(sharers, 1);
    for (int index = 0; index < std::ssize(widths); ++index) {
        setColumnWidth(index, widths[index] + (stretches(columns()[index]) ? extra : 0));
    }
}

Cell TreeTableView::nameCellAt(int row) const {
    return model()->index(row, 0).data(cellRole).value<Cell>();
}

void TreeTableView::moveToParent(int row) {
    const int depth = nameCellAt(row).indent;
    // Depths only fall towards the parent, but a million siblings may lie between.
    constexpr int farthest = 20'000;
    for (int above = row - 1; depth > 0 && above >= std::max(0, row - farthest); --above) {
        if (nameCellAt(above).indent < depth) {
            setCurrentIndex(model()->index(above, 0));
            return;
        }
    }
}

void TreeTableView::keyPressEvent(QKeyEvent* event) {
    const int row = currentIndex().row();
    const int key = event->key();
    const bool plain = (event->modifiers() & ~Qt::KeypadModifier) == Qt::NoModifier;
    const bool enter = key == Qt::Key_Return || key == Qt::Key_Enter;
    if (row < 0 || !plain || (key != Qt::Key_Left && key != Qt::Key_Right && !enter)) {
        CellView::keyPressEvent(event);
        return;
    }
    const auto isOpen = nameCellAt(row).isOpen;
    if (isOpen && (enter || *isOpen == (key == Qt::Key_Left))) {
        toggleRow(row);
    } else if (key == Qt::Key_Left) {
        moveToParent(row);
    }
}

void TreeTableView::mousePressEvent(QMouseEvent* event) {
    const auto point = event->position().toPoint();
    const auto index = indexAt(point);
    if (index.column() == 0 && event->button() == Qt::LeftButton) {
        const auto cell = nameCellAt(index.row());
        if (cell.isOpen &&
            CellDelegate::arrowRect(visualRect(index), cell.indent).contains(point)) {
            toggleRow(index.row());
            return;
        }
    }
    CellView::mousePressEvent(event);
}

void TreeTableView::mouseDoubleClickEvent(QMouseEvent* event) {
    const auto index = indexAt(event->position().toPoint());
    if (index.isValid() && nameCellAt(index.row()).isOpen) {
        toggleRow(index.row());
    }
}

void TreeTableView::resizeEvent(QResizeEvent* event) {
    CellView::resizeEvent(event);
    fitColumns();
}

} // namespace rafter
