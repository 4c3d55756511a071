#pragma once

#include "model/import/formats/ncu/PrintedLaunches.h"
#include "model/import/shared/text/Row.h"

namespace rafter::ncu_csv {

/// The columns that say which launch a row is about.
class LaunchColumns {
public:
    explicit LaunchColumns(const text::Columns& columns);

    bool hasName() const { return !m_names.empty(); }
    bool hasId() const { return m_id != none; }

    /// Whether a heading that reads like a metric is rather one of these columns.
    static bool describesLaunch(const text::Heading& heading);

    /// The same for all rows of one launch, and different for any other launch of that table.
    std::string key(const text::Row& row) const;

    /// Null, with a warning, for a row that names no kernel.
    PrintedLaunch* start(const text::Row& row, PrintedLaunches& launches,
                         text::TextSource& source) const;

private:
    std::string_view kernelName(const text::Row& row) const;

    std::vector<text::Column> m_names; ///< The most telling first.
    text::Column m_id;
    text::Column m_processId;
    text::Column m_process;
    text::Column m_stream;
    text::Column m_grid;
    text::Column m_block;
    text::Column m_device;
    text::Column m_deviceName;
    text::Column m_capability;
    text::Column m_invocations;
    text::Column m_pushedRanges = none;
    text::Column m_startedRanges = none;
    text::Column m_summaryRanges = none;
};

} // namespace rafter::ncu_csv
