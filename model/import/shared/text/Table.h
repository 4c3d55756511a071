#pragma once

#include "model/import/shared/text/Aligned.h"
#include "model/import/shared/text/Delimited.h"
#include "model/import/shared/text/Row.h"

namespace rafter::text {

/// A table among other lines: CSV and its kin, or text aligned by dashes, bars or blanks.
class Table {
public:
    /// `header` must be the line that `source` gave last.
    Table(TextSource& source, const Line& header);

    Columns& columns() { return m_columns; }
    const Columns& columns() const { return m_columns; }

    /// Whether the table is drawn as a box whose lower border has not come.
    bool awaitsBorder() const { return m_hasBorder && m_boxIsOpen; }

    /// Lets rows end after this column, rather than only after the last.
    void requireUpTo(Column column) { m_required = column + 1; }
    /// Says that the reader does not mind if this column's value loses some digits.
    void ignoreCutIn(Column column) { m_unimportant = column; }
    void expectNoUnitsRow() { m_mayHaveUnitsRow = false; }
    /// Says that a first column ends in a colon, and is left blank where it repeats.
    void expectLabels() { m_hasLabels = true; }

    /// The line as a row, valid until the next call. Empty for a rule, for a row of units (which
    /// the columns take), for other text, and for a damaged or cut-off row (with a warning).
    std::optional<Row> read(const Line& line);

    /// Hands over the cells of the row that read() gave last, which stay valid.
    void swapCells(Cells& other) { std::swap(m_cells, other); }

private:
    enum class Layout { Delimited, Ruled, Boxed, Spaced };

    bool splitDelimitedRow(Line& line);
    void splitAlignedRow(const Line& line);
    bool joinExtraCells();
    void reject(const Line& line);
    bool takeUnits(const Row& row);
    bool keepUnendedRow(const Line& line);
    bool isLastCellWhole(const Line& line) const;

    TextSource& m_source;
    Layout m_layout = Layout::Spaced;
    char m_separator = 0;
    std::vector<Edges> m_edges;
    Cells m_header;
    Columns m_columns;
    Column m_required = 0;
    Column m_unimportant = none;
    bool m_hasLabels = false;
    bool m_hasBorder = false;
    bool m_boxIsOpen = false;
    bool m_hasAlignedRows = false;
    std::size_t m_lineStep = 1; ///< 2 where pasting has put a blank line after each.
    std::size_t m_previousLine = 0;
    bool m_mayHaveUnitsRow = true;
    bool m_followsTable = true;     ///< The line before belonged to the table.
    std::size_t m_foreignWidth = 0; ///< Of another table that interrupts this one.
    Cells m_cells;
    std::size_t m_previousLength = 0;
    bool m_lastCellWasEmpty = false;
    std::size_t m_longestFraction = 0; ///< In the last required column.
    std::optional<std::size_t> m_shortestFraction;
};

} // namespace rafter::text
