#include "model/import/shared/text/Table.h"

#include "model/import/shared/text/Spelling.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter::text {
namespace {

/// A spreadsheet's errors, such as #N/A, are cells.
bool isComment(std::string_view line) {
    return line.starts_with('#') && (line.size() == 1 || !isUpper(line[1]));
}

std::size_t fractionLength(std::string_view cell) {
    const auto mark = cell.find_last_of(".,");
    return mark == npos ? 0 : cell.size() - mark;
}

/// Closing brackets without a partner are common in whole names: "unnamed>::".
bool hasOpenBracket(std::string_view name) {
    const auto count = [name](char c) { return std::ranges::count(name, c); };
    return count('(') > count(')') || count('<') > count('>') || count('[') > count(']');
}

std::vector<std::string_view> splitBoxed(std::string_view row, const std::vector<Edges>& edges) {
    row = row.substr(0, row.find_last_not_of(" \t") + 1);
    if (!row.ends_with('|') || !trimmed(row).starts_with('|') || trimmed(row).size() < 2) {
        return {};
    }
    row.remove_suffix(1);
    const bool aligned = std::ranges::all_of(edges, [row](const Edges& column) {
        return column.first <= row.size() && row[column.first - 1] == '|';
    });
    auto cells = aligned ? splitAtEdges(row, edges) : std::vector<std::string_view>();
    if (cells.empty()) {
        row = trimmed(row).substr(1);
        for (auto bar = row.find('|'); bar != npos && cells.size() + 1 < edges.size();
             bar = row.find('|')) {
            cells.push_back(row.substr(0, bar));
            row.remove_prefix(bar + 1);
        }
        cells.push_back(row);
    }
    return cells;
}

/// For a row out of alignment, in which a grid or block size is three words.
std::vector<std::string_view> splitWithSizes(std::string_view row, const Columns& columns) {
    const auto parts = words(row);
    std::vector<std::string_view> cells;
    std::size_t next = 0;
    for (const auto& heading : columns) {
        const std::size_t count = heading.key.ends_with("xyz") ? 3 : 1;
        if (next + count > parts.size()) {
            break;
        }
        const bool isLast = cells.size() + 1 == columns.size();
        cells.push_back(spanning(parts[next], isLast ? parts.back() : parts[next + count - 1]));
        next += count;
    }
    return cells;
}

} // namespace

Table::Table(TextSource& source, const Line& header) : m_source(source) {
    const auto below = source.peek();
    m_edges = below ? edgesOfRule(below->text) : std::vector<Edges>();
    m_lineStep = below ? below->number - header.number : 1;
    if (trimmed(header.text).starts_with('|')) {
        m_hasBorder = below && trimmed(below->text).starts_with("+-");
        m_layout = Layout::Boxed;
        m_edges = edgesOfBox(header.text);
        m_header.values = splitBoxed(header.text, m_edges);
    } else if (m_edges.size() > 1 && !splitAtEdges(header.text, m_edges).empty()) {
        m_layout = Layout::Ruled;
        m_header.values = splitAtEdges(header.text, m_edges);
    } else if (m_separator = likeliestSeparator(trimmed(header.text)); m_separator != 0) {
        m_layout = Layout::Delimited;
        splitDelimited(header.text, m_separator, limits::columns.value + 1, m_header);
    } else {
        m_header.values = headingsAtBlanks(header.text);
    }
    const bool fits = source.within(limits::columns, m_header.values.size()) &&
                      std::ranges::all_of(m_header.values, [&](std::string_view cell) {
                          return source.within(limits::nameLength, cell.size());
                      });
    if (fits) {
        m_columns = Columns(m_header.values, source.numbers().habits.bytePrefixes);
    }
    m_required = m_columns.size();
}

std::optional<Row> Table::read(const Line& given) {
    auto line = given;
    m_boxIsOpen = m_boxIsOpen && !trimmed(line.text).starts_with("+-");
    if (isRule(line.text) || isComment(line.text) || m_required == 0) {
        return std::nullopt;
    }
    bool whole = true;
    if (m_layout == Layout::Delimited) {
        whole = splitDelimitedRow(line);
    } else {
        splitAlignedRow(line);
    }
    if (!whole || m_cells.values.size() < m_required) {
        reject(line);
        return std::nullopt;
    }
    m_followsTable = true;
    m_foreignWidth = 0;
    if (std::ranges::all_of(m_cells.values, [](auto cell) { return trimmed(cell).empty(); })) {
        return std::nullopt;
    }
    const Row row(m_source, m_columns, m_cells.values, line);
    if (takeUnits(row) || (!line.ended && !keepUnendedRow(line))) {
        return std::nullopt;
    }
    m_mayHaveUnitsRow = false;
    m_previousLength = line.text.size();
    m_lastCellWasEmpty = row.text(m_required - 1).empty();
    m_previousLine = line.number;
    m_boxIsOpen = true;
    const auto fraction = fractionLength(row.text(m_required - 1));
    m_longestFraction = std::max(m_longestFraction, fraction);
    m_shortestFraction = std::min(m_shortestFraction.value_or(fraction), fraction);
    return row;
}

bool Table::splitDelimitedRow(Line& line) {
    constexpr int mostCellsWithLineEnds = 8;
    const auto limit = limits::columns.value + 1;
    splitDelimited(line.text, m_separator, limit, m_cells);
    for (int cell = 0; m_cells.endsInQuotes && cell < mostCellsWithLineEnds; ++cell) {
        const auto all = m_source.text();
        const auto rest = all.substr(line.text.data() + line.text.size() - all.data());
        const auto more = rest.substr(0, quotedContinuation(rest, m_separator));
        if (more.empty()) {
            return false;
        }
        line.text = spanning(line.text, more);
        line.ended = more.size() < rest.size();
        m_source.seek(more.data() + more.size(), line.number + std::ranges::count(line.text, '\n'));
        splitDelimited(line.text, m_separator, limit, m_cells);
    }
    return !m_cells.endsInQuotes && joinExtraCells();
}

/// A last column of names may hold separators that its writer did not quote. Any other extra cell
/// means that the columns have shifted, as decimal commas shift them.
bool Table::joinExtraCells() {
    auto& cells = m_cells.values;
    while (cells.size() > m_columns.size() && trimmed(cells.back()).empty()) {
        cells.pop_back();
        m_cells.lastIsQuoted = true;
    }
    if (cells.size() <= m_columns.size()) {
        return true;
    }
    const auto last = m_columns.size() - 1;
    if (!hasOpenBracket(cells[last]) || !m_cells.unescaped.empty() || m_cells.lastIsQuoted) {
        return false;
    }
    cells[last] = spanning(cells[last], cells.back());
    cells.resize(m_columns.size());
    return true;
}

void Table::splitAlignedRow(const Line& line) {
    const auto text = line.text;
    m_cells.clear();
    auto& cells = m_cells.values;
    if (m_layout == Layout::Boxed) {
        cells = splitBoxed(text, m_edges);
        m_cells.lastIsQuoted = true;
        return;
    }
    if (m_layout == Layout::Ruled) {
        cells = splitAtEdges(text, m_edges);
    }
    if (!cells.empty()) {
        m_hasAlignedRows = true;
        return;
    }
    // What neither keeps to an aligned table's columns nor adjoins it is other output.
    if (m_hasAlignedRows && line.number > m_previousLine + m_lineStep) {
        return;
    }
    if (m_columns.has({"gridxyz"})) {
        cells = splitWithSizes(text, m_columns);
        return;
    }
    if (m_columns.has({"device", "metricdescription"}) && words(text, 2).size() == 1) {
        if (isDigit(trimmed(text).front()) && words(text).size() >= m_columns.size()) {
            m_source.warnSkipped(line, "its columns are no longer aligned");
        }
        return;
    }
    if (!m_hasLabels) {
        cells = splitAtBlanks(text, m_columns.size());
        return;
    }
    const auto labelLength = isDigit(trimmed(text).front()) ? 0 : text.find(':') + 1;
    cells = splitAtBlanks(text.substr(labelLength), m_columns.size() - 1);
    cells.insert(cells.begin(), text.substr(0, labelLength > 0 ? labelLength - 1 : 0));
}

void Table::reject(const Line& line) {
    const auto& cells = m_cells.values;
    const char first = trimmed(line.text).front();
    const bool followsTable = std::exchange(m_followsTable, false);
    if (first == '=' || first == '#' || first == '`') {
        return;
    }
    const bool delimited = m_layout == Layout::Delimited;
    const bool startsLikeRow = first == '"' || first == '|' || isDigit(first);
    const bool namesComeFirst = m_columns[0].key.ends_with("name") || m_hasLabels;
    if (!line.ended && followsTable &&
        (startsLikeRow || namesComeFirst || (delimited && cells.size() > 1))) {
        m_source.warnCutOff(line);
    } else if (!hasNumberCell(line.text)) {
        m_foreignWidth = cells.size();
    } else if (delimited && cells.size() > 2 && cells.size() != m_foreignWidth &&
               (first == '"' || (cells.size() > m_required / 2 &&
                                 (startsLikeRow || !isBlank(line.text.front()))))) {
        m_source.warnSkipped(line, m_cells.endsInQuotes
                                       ? "it ends inside quotes"
                                       : fmt::format("it has {} cells where the header has {}",
                                                     cells.size(), m_columns.size()));
    }
}

bool Table::takeUnits(const Row& row) {
    if (!m_mayHaveUnitsRow || m_layout != Layout::Delimited) {
        return false;
    }
    constexpr std::size_t longestUnit = 32;
    const auto prefixes = m_source.numbers().habits.bytePrefixes;
    for (Column column = 0; column < m_columns.size(); ++column) {
        if (row.isNumber(column) || row.text(column).size() > longestUnit) {
            return false;
        }
    }
    for (Column column = 0; column < m_columns.size(); ++column) {
        const auto [label, bracketed] = splitUnit(row.text(column));
        m_columns.offerUnit(column, parseUnit(label.empty() ? bracketed : label, prefixes));
    }
    return true;
}

bool Table::isLastCellWhole(const Line& line) const {
    const auto column = m_cells.values.size() - 1;
    if (m_cells.lastIsQuoted || column >= m_required) {
        return true;
    }
    if (column == m_unimportant) {
        // Numbers that are printed in full differ in length, but not by this much.
        constexpr std::size_t fullFraction = 10;
        return m_shortestFraction.value_or(0) < fullFraction ||
               fractionLength(m_cells.values.back()) * 2 >= fullFraction;
    }
    if (m_layout == Layout::Ruled && line.text.size() >= m_edges.back().end) {
        return true;
    }
    const auto cell = trimmed(m_cells.values.back());
    if (cell.empty()) {
        return m_lastCellWasEmpty;
    }
    if (parseNumeral(cell)) {
        return m_layout == Layout::Delimited
                   ? m_longestFraction > 0 && fractionLength(cell) >= m_longestFraction
                   : line.text.size() == m_previousLength;
    }
    return cell.ends_with("\u2026") ||
           ((cell.ends_with(')') || cell.ends_with(']')) && !hasOpenBracket(cell));
}

/// A last line with no line end comes from an editor as often as from a cut.
bool Table::keepUnendedRow(const Line& line) {
    if (isLastCellWhole(line)) {
        return true;
    }
    auto& cell = m_cells.values.back();
    if (trimmed(cell).empty() || hasOpenBracket(cell)) {
        const char first = trimmed(line.text).front();
        if (m_layout == Layout::Delimited || isDigit(first) || m_hasLabels) {
            m_source.warnCutOff(line);
        }
        return false;
    }
    if (parseNumeral(cell)) {
        m_source.warn("truncated",
                      fmt::format("The file stops in line {} with no line end, so its last number, "
                                  "{}, may be incomplete and was left out. If it is whole, add a "
                                  "line end.",
                                  line.number, cited(cell)));
        cell = {};
    } else if (m_layout == Layout::Delimited || isDigit(trimmed(line.text).front()) ||
               m_hasLabels) {
        m_source.warn("no_line_end",
                      fmt::format("The file stops in line {} with no line end. If it is cut off "
                                  "there, the name {} is incomplete.",
                                  line.number, cited(trimmed(cell))));
    }
    return true;
}

} // namespace rafter::text
