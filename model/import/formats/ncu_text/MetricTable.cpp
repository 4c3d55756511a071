#include "model/import/formats/ncu_text/MetricTable.h"

#include "model/base/Utf8.h"
#include "model/import/shared/text/Spelling.h"

#include <algorithm>

namespace rafter::ncu_text {
namespace {

using namespace text;

/// Name, unit and value; or name, unit, minimum, maximum and average.
constexpr std::size_t plainColumns = 3;
constexpr std::size_t summaryColumns = 5;

bool isValue(std::string_view word) {
    const auto numeral = parseNumeral(word);
    return numeral ? numeral->unit.empty() : word == "n/a" || word == "nan";
}

/// Keeps "23 111 929,56" together where a wide gap sets it off from the rest.
std::vector<std::string_view> wordsWithWholeValue(std::string_view row) {
    const auto pieces = words(row, 2);
    if (pieces.size() < 2 || !isValue(pieces.back())) {
        return words(row);
    }
    auto parts = words(spanning(pieces.front(), pieces[pieces.size() - 2]));
    parts.push_back(pieces.back());
    return parts;
}

bool endsInValue(std::string_view row) {
    const auto parts = words(row);
    return parts.size() > 1 && isValue(parts.back());
}

/// Without a remark that someone has written after the value: "200.00  <-- slow".
Line withoutRemark(Line line) {
    for (const std::string_view mark : {" <-", " <=", " <<", " \u2190", " #", " //"}) {
        const auto at = line.text.find(mark);
        if (at != std::string_view::npos && endsInValue(line.text.substr(0, at))) {
            line.text = line.text.substr(0, at);
            line.ended = true;
        }
    }
    return line;
}

} // namespace

bool isMetricHeader(std::string_view line) {
    const auto start = line.find_first_not_of("| \t");
    return start != std::string_view::npos && line.substr(start).starts_with("Metric Name") &&
           holds(line, "Metric Unit");
}

bool MetricTable::read(const Line& line) {
    if (auto edges = edgesOfRule(line.text); !edges.empty()) {
        if (!line.ended && (!m_hasRows || (isOpen() && edges.back().end < m_edges.back().end))) {
            m_source.warnCutOff(line);
        }
        readRule(std::move(edges));
        return true;
    }
    const auto content = trimmed(line.text);
    if (content.starts_with("Metric Name")) {
        flush();
        m_hasRows = false;
        m_isForeign = !holds(content, "Unit");
        m_hasTopRule = isOpen();
        return true;
    }
    if (content.starts_with('|')) {
        return readMarkdownRow(line);
    }
    const auto row = withoutRemark(line);
    return (isOpen() && readRuledRow(row)) || readLooseRow(row);
}

bool MetricTable::readMarkdownRow(const Line& line) {
    const auto cells =
        splitAtEdges(line.text.substr(0, line.text.rfind('|')), edgesOfBox(line.text));
    if (isMetricHeader(line.text)) {
        close();
        m_inMarkdown = true;
    } else if (m_inMarkdown && (cells.size() == plainColumns || cells.size() == summaryColumns) &&
               isValue(cells.back())) {
        hold(cells, line);
        flush();
    }
    return m_inMarkdown;
}

void MetricTable::readRule(std::vector<Edges> edges) {
    if (m_hasRows || (edges.size() != plainColumns && edges.size() != summaryColumns)) {
        close();
    } else {
        m_edges = std::move(edges);
    }
}

bool MetricTable::readRuledRow(const Line& line) {
    const auto cells = splitAtEdges(line.text, m_edges);
    const auto width = characterCount(line.text.substr(0, line.text.find_last_not_of(' ') + 1));
    if (cells.empty() || (width > m_edges.back().end && !isValue(cells.back()))) {
        return false;
    }
    // A row that has lost its alignment may fit into the first columns.
    if (m_edges.size() == plainColumns && cells.back().empty() && endsInValue(line.text)) {
        return false;
    }
    m_hasRows = true;
    const auto fillsColumn = [this](std::size_t column) {
        return m_held[column].size() >= m_edges[column].end - m_edges[column].first;
    };
    // Values are aligned to the right, but for the summaries of old versions.
    if (!line.ended && line.text.size() < m_edges.back().end) {
        m_source.warnCutOff(line);
        if (!m_held.empty() && (fillsColumn(0) || fillsColumn(m_held.size() - 1))) {
            m_held.clear();
        }
        return true;
    }
    // A name or a value that is wider than its column goes on in the next line.
    const bool continues = m_held.size() == cells.size() && cells[1].empty() &&
                           (cells[0].empty() || (cells.back().empty() && fillsColumn(0) &&
                                                 !isUpper(cells[0][0]) && !holds(cells[0], "__")));
    if (!continues) {
        hold(cells, line);
        return true;
    }
    for (std::size_t column = 0; column < cells.size(); ++column) {
        if (!cells[column].empty() && m_held[column].size() < limits::nameLength.value) {
            (m_held[column] += fillsColumn(column) ? "" : " ") += cells[column];
        }
    }
    return true;
}

/// A row whose alignment was lost in pasting, or whose rules grep left behind.
bool MetricTable::readLooseRow(const Line& line) {
    auto parts = wordsWithWholeValue(line.text);
    const auto valueCount =
        std::ranges::find_if_not(parts.rbegin(), parts.rend(), isValue) - parts.rbegin();
    if ((valueCount != 1 && valueCount != 3) || std::ssize(parts) == valueCount) {
        return false;
    }
    std::vector<std::string_view> cells(parts.end() - valueCount, parts.end());
    parts.resize(parts.size() - valueCount);
    const auto label = [&parts] { return spanning(parts.front(), parts.back()); };
    const bool hasUnit = parts.size() > 1 && parseUnit(parts.back()).known &&
                         (parts.back() == "%" || holds(parts.back(), "/") ||
                          holds(parts.front(), "__") || metricNameOf({.label = label()}).empty());
    cells.insert(cells.begin(), hasUnit ? parts.back() : std::string_view());
    parts.resize(parts.size() - (hasUnit ? 1 : 0));
    cells.insert(cells.begin(), label());
    // Outside a table, only a metric that is known by name can be told from the program's output.
    const auto name = metricNameOf({.label = cells[0], .isPercent = cells[1] == "%"});
    if (!isOpen() && (!holds(name, "__") || (cells[0].ends_with(':') || holds(cells[0], "=")))) {
        return false;
    }
    m_hasRows = isOpen();
    if (line.ended) {
        hold(cells, line);
    } else {
        m_source.warnCutOff(line);
    }
    return true;
}

void MetricTable::hold(std::span<const std::string_view> cells, const Line& line) {
    flush();
    if (!m_isForeign) {
        m_held.assign(cells.begin(), cells.end());
        m_heldLine = line;
    }
}

void MetricTable::flush() {
    const auto cells = std::exchange(m_held, {});
    if (cells.empty() || cells[0].empty()) {
        return;
    }
    MetricRow row{.label = cells[0], .unit = cells[1], .value = cells.back()};
    if (cells.size() == summaryColumns) {
        row.minimum = cells[2];
        row.maximum = cells[3];
        row.value = row.value.empty() ? row.minimum : row.value;
    }
    m_sink(row, m_heldLine);
}

void MetricTable::close() {
    flush();
    m_edges.clear();
    m_hasRows = false;
    m_isForeign = false;
    m_hasTopRule = true;
    m_inMarkdown = false;
}

} // namespace rafter::ncu_text
