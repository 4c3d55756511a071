#include "model/import/formats/nsys_stats/MarkedUpReports.h"

#include "model/import/formats/nsys_stats/NsysTable.h"
#include "model/import/shared/text/Spelling.h"

#include <algorithm>

namespace rafter::nsys_stats {
namespace {

using namespace text;

/// A table whose headings and cells come already apart.
class SplitTable {
public:
    SplitTable(TextSource& source, stats::Reports& reports, std::vector<std::string> headings,
               std::string_view title)
        : m_source(source), m_headings(std::move(headings)),
          m_columns(std::vector<std::string_view>(m_headings.begin(), m_headings.end()),
                    BytePrefixes::Decimal) {
        if (const auto kind = reportKindOf(m_columns)) {
            m_table.emplace(source, reports, *kind, m_columns, title);
        }
    }

    void read(const std::vector<std::string>& cells, const Line& line) {
        if (m_table) {
            const std::vector<std::string_view> views(cells.begin(), cells.end());
            m_table->read(Row(m_source, m_columns, views, line));
        }
    }

    void read(const JsonRecord& record, const Line& line) {
        if (record.keys == m_headings) {
            read(record.values, line);
            return;
        }
        std::unordered_map<std::string_view, std::string_view> members;
        for (std::size_t member = 0; member < record.keys.size(); ++member) {
            members[record.keys[member]] = record.values[member];
        }
        std::vector<std::string> cells;
        cells.reserve(m_headings.size());
        for (const auto& heading : m_headings) {
            cells.emplace_back(members[heading]);
        }
        read(cells, line);
    }

private:
    TextSource& m_source;
    std::vector<std::string> m_headings;
    Columns m_columns;
    std::optional<NsysTable> m_table;
};

std::size_t nextElement(std::string_view text, std::size_t at) {
    return std::min(text.find_first_not_of(", \t\r\n", at), text.size());
}

/// Those of the first rows together, since a row may leave out the members that have no value.
std::vector<std::string> keysFrom(std::string_view text, const JsonText& json, std::size_t at) {
    constexpr int rowsAsked = 200;
    NameTable seen;
    std::vector<std::string> keys;
    for (int row = 0; row < rowsAsked && keys.size() < limits::columns.value; ++row) {
        const auto record = json.recordAt(at);
        if (!record) {
            break;
        }
        for (const auto& key : record->keys) {
            if (seen.intern(key) == keys.size()) {
                keys.push_back(key);
            }
        }
        at = nextElement(text, record->end);
    }
    return keys;
}

std::string withoutEntities(std::string_view html) {
    static constexpr auto entities =
        std::to_array<std::pair<std::string_view, char>>({{"&lt;", '<'},
                                                          {"&gt;", '>'},
                                                          {"&amp;", '&'},
                                                          {"&quot;", '"'},
                                                          {"&#x27;", '\''},
                                                          {"&#39;", '\''}});
    std::string plain;
    while (!html.empty()) {
        const auto* entity = std::ranges::find_if(
            entities, [html](const auto& known) { return html.starts_with(known.first); });
        plain += entity == entities.end() ? html.front() : entity->second;
        html.remove_prefix(entity == entities.end() ? 1 : entity->first.size());
    }
    return plain;
}

} // namespace

bool readJsonReport(TextSource& source, const JsonText& json, const Line& line,
                    stats::Reports& reports) {
    const auto all = source.text();
    auto at = all.find('[', line.text.data() - all.data()) + 1;
    std::size_t counted = at;
    Line place{.number = line.number};
    std::optional<SplitTable> table;
    for (;;) {
        at = nextElement(all, at);
        const bool opens = all.substr(at).starts_with('{');
        if (!opens && !table) {
            return false;
        }
        place.number += std::ranges::count(all.substr(counted, at - counted), '\n');
        counted = at;
        const auto record = opens ? json.recordAt(at) : std::nullopt;
        if (!record || source.error()) {
            break;
        }
        if (!table) {
            source.numbers().habits.alwaysPoint = true;
            table.emplace(source, reports, keysFrom(all, json, at), "");
        }
        table->read(*record, place);
        source.seek(all.data() + at, place.number);
        at = record->end;
    }
    if (!table) {
        return false;
    }
    if (!all.substr(at).starts_with(']')) {
        source.warnCutOff(place);
    }
    source.seek(all.data() + std::min(at + 1, all.size()), place.number);
    return true;
}

void readHtmlReport(TextSource& source, std::string_view title, stats::Reports& reports) {
    std::optional<SplitTable> table;
    std::vector<std::string> cells;
    Line last;
    while (const auto line = source.next()) {
        last = *line;
        const auto content = trimmed(line->text);
        const auto close = content.rfind("</t");
        const auto open = content.find('>');
        if (content == "</table>") {
            return;
        }
        if (content == "</tr>" && table) {
            table->read(std::exchange(cells, {}), *line);
        } else if (content == "</tr>") {
            table.emplace(source, reports, std::exchange(cells, {}), title);
        } else if (close != npos && open < close && source.within(limits::columns, cells.size())) {
            cells.push_back(withoutEntities(content.substr(open + 1, close - open - 1)));
        }
    }
    source.warnCutOff(last);
}

} // namespace rafter::nsys_stats
