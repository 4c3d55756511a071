#include "model/import/shared/text/Columns.h"

#include "model/import/shared/text/Spelling.h"

#include <algorithm>

namespace rafter::text {

Columns::Columns(std::span<const std::string_view> cells, BytePrefixes prefixes) {
    for (const auto cell : cells) {
        const auto plain = plainAscii(cell);
        const auto [label, unit] = splitUnit(plain);
        const bool isShare = unit == "%" || label.ends_with('%');
        m_headings.push_back(
            {std::string(label), folded(label) + (isShare ? "%" : ""), parseUnit(unit, prefixes)});
    }
    while (!m_headings.empty() && m_headings.back().label.empty()) {
        m_headings.pop_back();
    }
}

Column Columns::find(std::initializer_list<std::string_view> keys) const {
    for (const auto key : keys) {
        const auto found = std::ranges::find(m_headings, key, &Heading::key);
        if (found != m_headings.end()) {
            return static_cast<Column>(found - m_headings.begin());
        }
    }
    return none;
}

void Columns::offerUnit(Column column, const PrintedUnit& unit) {
    if (column < size() && m_headings[column].unit.base.empty() && !m_headings[column].unit.known) {
        m_headings[column].unit = unit;
    }
}

} // namespace rafter::text
