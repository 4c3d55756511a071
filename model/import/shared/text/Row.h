#pragma once

#include "model/import/shared/text/Columns.h"
#include "model/import/shared/text/TextSource.h"

namespace rafter::text {

/// The cells of one row as values in base units. A column that is `none`, or that the row does not
/// reach, is missing. A cell that is neither missing nor what was asked for gets a warning.
class Row {
public:
    Row(TextSource& source, const Columns& columns, std::span<const std::string_view> cells,
        const Line& line)
        : m_source(&source), m_columns(&columns), m_cells(cells), m_line(line) {}

    const Line& line() const { return m_line; }
    const Columns& columns() const { return *m_columns; }

    std::string_view text(Column column) const;
    /// The same, held to the limit on names.
    std::string_view name(Column column) const;
    /// Whether the cell holds a number. Gives no warning.
    bool isNumber(Column column) const;

    std::optional<Measure> quantity(Column column, Expect expect = Expect::Any) const;
    std::optional<double> number(Column column) const;
    std::optional<std::uint64_t> count(Column column) const;
    std::optional<std::uint32_t> smallCount(Column column) const;
    /// Taken as ns, with a warning, where no unit is stated.
    std::optional<double> timeNs(Column column) const;
    /// "(256, 1, 1)", "256  1  1", or a total size.
    std::optional<Dim3> dimensions(Column column) const;

private:
    std::nullopt_t unreadable(Column column) const;

    TextSource* m_source;
    const Columns* m_columns;
    std::span<const std::string_view> m_cells;
    Line m_line;
};

/// "(256, 1, 1)" or "256  1  1".
std::optional<Dim3> parseDimensions(std::string_view text);

/// "8.6", and what a spreadsheet makes of it: "8,6", or "9" for 9.0.
std::optional<ComputeCapability> parseComputeCapability(std::string_view text);

/// An identifier such as a stream or a process id: digits, which may be grouped.
std::optional<std::uint32_t> parseId(std::string_view text);

/// Whether a kernel's name is rather the label of a row of totals that a spreadsheet user added.
bool isTotalLabel(std::string_view name);

} // namespace rafter::text
