#pragma once

#include "model/base/Missing.h"
#include "model/import/shared/text/PrintedUnit.h"

#include <span>
#include <vector>

namespace rafter::text {

/// An index into a table's columns, or `none`.
using Column = std::uint32_t;

struct Heading {
    std::string label; ///< Without its unit.
    /// The folded label, with "%" after it if that is its unit: "totaltime", "time%".
    std::string key;
    PrintedUnit unit;
};

/// The headings of a table, found whatever their order, letter case and spacing.
class Columns {
public:
    Columns() = default;
    Columns(std::span<const std::string_view> cells, BytePrefixes prefixes);

    /// The column with the first of these keys that there is.
    Column find(std::initializer_list<std::string_view> keys) const;
    bool has(std::initializer_list<std::string_view> keys) const { return find(keys) != none; }

    Column size() const { return static_cast<Column>(m_headings.size()); }
    const Heading& operator[](Column column) const { return m_headings[column]; }
    auto begin() const { return m_headings.begin(); }
    auto end() const { return m_headings.end(); }

    /// For a unit that stands elsewhere than in the heading. The heading's own comes first.
    void offerUnit(Column column, const PrintedUnit& unit);

private:
    std::vector<Heading> m_headings;
};

} // namespace rafter::text
