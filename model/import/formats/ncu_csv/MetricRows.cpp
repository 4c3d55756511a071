#include "model/import/formats/ncu_csv/MetricRows.h"

#include <fmt/core.h>

namespace rafter::ncu_csv {

using namespace text;

bool MetricRows::fits(const Columns& columns) {
    return columns.has({"metricname"});
}

MetricRows::MetricRows(TextSource& source, Table& table, PrintedLaunches& launches)
    : m_source(source), m_launches(launches), m_launchColumns(table.columns()),
      m_section(table.columns().find({"sectionname"})),
      m_table(table.columns().find({"bodyitemlabel"})),
      m_label(table.columns().find({"metricname"})), m_unit(table.columns().find({"metricunit"})),
      m_value(table.columns().find({"metricvalue", "average"})),
      m_minimum(table.columns().find({"minimum"})), m_maximum(table.columns().find({"maximum"})) {
    if (m_value == none) {
        source.fail(fail(R"(the table has a "Metric Name" column but no "Metric Value")",
                         "Export it again with ncu --csv."));
    }
    // A metric's row ends before the columns of the rules.
    auto last = table.columns().size() - 1;
    while (last > 0 && (table.columns()[last].key.starts_with("rule") ||
                        table.columns()[last].key.starts_with("estimated"))) {
        --last;
    }
    table.requireUpTo(last);
}

/// A launch's first metric comes round again when the next launch cannot be told from it otherwise.
PrintedLaunch* MetricRows::launchOf(const Row& row) {
    auto key = m_launchColumns.key(row);
    const bool continues = m_launchColumns.hasId() && key == m_previousKey;
    auto seen = m_seen.find(key);
    if (!continues || seen == m_seen.end()) {
        auto metric =
            fmt::format("{}\n{}\n{}", row.text(m_section), row.text(m_table), row.text(m_label));
        if (seen == m_seen.end() || seen->second.firstMetric == metric) {
            if (m_launchColumns.start(row, m_launches, m_source) == nullptr) {
                return nullptr;
            }
            const Seen started{m_launches.launches().size() - 1, std::move(metric)};
            seen = m_seen.insert_or_assign(key, started).first;
        }
    }
    m_previousKey = std::move(key);
    return &m_launches.launches()[seen->second.launch];
}

void MetricRows::read(const Row& row) {
    if (row.text(m_label).empty()) {
        return;
    }
    if (auto* launch = launchOf(row)) {
        m_launches.add(*launch,
                       {row.text(m_table), row.name(m_label), row.text(m_unit), row.text(m_value),
                        row.text(m_minimum), row.text(m_maximum)},
                       row.line());
    }
}

} // namespace rafter::ncu_csv
