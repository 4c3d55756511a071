#pragma once

#include "model/import/formats/ncu_csv/LaunchColumns.h"
#include "model/import/shared/text/Table.h"

namespace rafter::ncu_csv {

/// Reads a table with a row for each metric of each launch, in any order.
class MetricRows {
public:
    static bool fits(const text::Columns& columns);

    MetricRows(text::TextSource& source, text::Table& table, PrintedLaunches& launches);

    void read(const text::Row& row);

private:
    struct Seen {
        std::size_t launch;
        std::string firstMetric;
    };

    PrintedLaunch* launchOf(const text::Row& row);

    text::TextSource& m_source;
    PrintedLaunches& m_launches;
    LaunchColumns m_launchColumns;
    text::Column m_section;
    text::Column m_table;
    text::Column m_label;
    text::Column m_unit;
    text::Column m_value;
    text::Column m_minimum;
    text::Column m_maximum;
    std::unordered_map<std::string, Seen> m_seen;
    std::string m_previousKey;
};

} // namespace rafter::ncu_csv
