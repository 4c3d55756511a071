#include "ui/details/source/InstructionView.h"

#include "ui/table/CellModel.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace rafter {

class InstructionView::Model : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    void setBuild(SourceListingPtr listing, std::size_t build) {
        beginResetModel();
        m_listing = std::move(listing);
        m_build = build;
        m_madeRow = -1;
        endResetModel();
    }

    std::span<const Instruction> instructions() const {
        return m_listing ? m_listing->profile.builds()[m_build].instructions
                         : std::span<const Instruction>();
    }

    LinePlace placeOf(int row) const {
        return m_listing->profile.placeOf(m_build, instructions()[row], m_listing->charging);
    }

    double costOf(int row) const {
        return totalSamples(m_listing->charging == Charging::ToCause ? instructions()[row].caused
                                                                     : instructions()[row].samples);
    }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(instructions().size());
    }
    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_headings.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) {
            return {};
        }
        if (std::exchange(m_madeRow, index.row()) != index.row()) {
            m_cells =
                toCellTable({{}, {instructionRow(*m_listing, m_build, index.row())}}).rows.front();
        }
        return cellData(m_cells[index.column()], role, m_headings[index.column()].numeric);
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        return orientation == Qt::Horizontal && section >= 0 && section < columnCount()
                   ? headingData(m_headings[section], role)
                   : QVariant();
    }

private:
    SourceListingPtr m_listing;
    std::size_t m_build = 0;
    std::vector<CellTable::Heading> m_headings = toCellTable({instructionColumns()}).headings;
    mutable int m_madeRow = -1;
    mutable std::vector<Cell> m_cells;
};

InstructionView::InstructionView(QWidget* parent) : CellView(parent), m_model(new Model(this)) {
    CellView::setModel(m_model);
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
}

void InstructionView::setBuild(SourceListingPtr listing, std::size_t build) {
    const bool hasOperands =
        listing && build < listing->disassemblies.size() && !listing->disassemblies[build].empty();
    const QScopedValueRollback selecting(m_selecting, true);
    m_model->setBuild(std::move(listing), build);
    const std::array digits{7, hasOperands ? 29 : 21, 9, 19, 10, 10, 10, 20};
    for (int column = 0; column < std::ssize(digits); ++column) {
        setColumnWidth(column, std::max(digits[column] * fontMetrics().horizontalAdvance('0'),
                                        horizontalHeader()->sectionSizeHint(column)));
    }
}

void InstructionView::showLine(LinePlace place) {
    QItemSelection selection;
    int costliest = -1;
    for (int row = 0, first = 0; row < m_model->rowCount(); ++row) {
        if (m_model->placeOf(row) != place) {
            first = row + 1;
            continue;
        }
        costliest =
            costliest < 0 || m_model->costOf(row) > m_model->costOf(costliest) ? row : costliest;
        if (row + 1 == m_model->rowCount() || m_model->placeOf(row + 1) != place) {
            selection.select(m_model->index(first, 0),
                             m_model->index(row, m_model->columnCount() - 1));
        }
    }
    const QScopedValueRollback selecting(m_selecting, true);
    const auto current = m_model->index(costliest, 0);
    // Without lines, all instructions have the same place.
    if (place.file == none && current.isValid()) {
        selection = {current, current.siblingAtColumn(m_model->columnCount() - 1)};
    }
    selectionModel()->setCurrentIndex(current, QItemSelectionModel::NoUpdate);
    selectionModel()->select(selection, QItemSelectionModel::ClearAndSelect);
    scrollTo(current, PositionAtCenter);
}

void InstructionView::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
    CellView::currentChanged(current, previous);
    if (!m_selecting && current.isValid()) {
        emit lineChosen(m_model->placeOf(current.row()));
    }
}

} // namespace rafter
