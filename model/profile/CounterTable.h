#pragma once

#include "model/base/NameTable.h"

#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace rafter {

/// Every scalar metric of a source, in base units (ns, bytes, Hz, per second).
///
/// Columns carry Nsight Compute's metric names, whatever the source called them. A value with no
/// such name goes under its catalogue id, or else under the source's own label.
class CounterTable {
public:
    /// Finds or adds a column. `unit` is a base unit as ncu prints it: "byte/s", "%", "ns".
    std::uint32_t addColumn(std::string_view name, std::string_view unit = {});
    std::uint32_t findColumn(std::string_view name) const { return m_names.find(name); }
    std::uint32_t columnCount() const { return m_names.size(); }
    const std::string& name(std::uint32_t column) const { return m_names[column]; }

    /// The unit that the source gave; empty if it gave none. See also counterUnit().
    const std::string& unit(std::uint32_t column) const { return m_units[column]; }

    /// `values` are by column, with `missing` for gaps, and may be fewer than the columns.
    std::uint32_t addRow(std::vector<double> values = {});
    std::uint32_t rowCount() const { return static_cast<std::uint32_t>(m_rows.size()); }

    void set(std::uint32_t row, std::uint32_t column, double value);
    void setNumbers(std::uint32_t row, std::vector<double> values) {
        m_rows[row].numbers = std::move(values);
    }
    void setText(std::uint32_t row, std::uint32_t column, std::string_view text);

    /// Empty if the cell is missing, holds text, or `column` is `none`.
    std::optional<double> value(std::uint32_t row, std::uint32_t column) const {
        const auto& numbers = m_rows[row].numbers;
        return column < numbers.size() ? known(numbers[column]) : std::nullopt;
    }
    std::optional<double> value(std::uint32_t row, std::string_view name) const {
        return value(row, findColumn(name));
    }
    std::optional<std::string_view> text(std::uint32_t row, std::uint32_t column) const;

    /// The numbers of a row, by column; may be fewer than the columns.
    std::span<const double> numbers(std::uint32_t row) const { return m_rows[row].numbers; }

private:
    struct Row {
        std::vector<double> numbers;
        std::vector<std::pair<std::uint32_t, std::uint32_t>> texts; ///< Column, index in m_texts.
    };

    NameTable m_names;
    std::vector<std::string> m_units;
    NameTable m_texts;
    std::vector<Row> m_rows;
};

} // namespace rafter
