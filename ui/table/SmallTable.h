#pragma once

#include "ui/table/CellModel.h"
#include "ui/table/CellView.h"

namespace rafter {

/// Shows a CellTable, with columns as wide as their first rows need.
class SmallTable : public CellView {
    Q_OBJECT

public:
    explicit SmallTable(QWidget* parent = nullptr);

    /// `stretching` is the column that takes the spare width; -1 shares it among all. The
    /// `equal` columns get one width, so that their bars compare. Keeps the sort order and the
    /// scroll position.
    void setTable(CellTable table, int stretching = 0, const std::vector<int>& equal = {});

    /// Where the row of `index` was in the table that was set.
    std::size_t sourceRow(const QModelIndex& index) const {
        return m_model->sourceRow(index.row());
    }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitColumns();

    CellModel* m_model = new CellModel(this);
    std::vector<int> m_naturalWidths;
    std::vector<int> m_leastWidths; ///< Text may be cut, but no number.
    int m_stretching = 0;
};

} // namespace rafter
