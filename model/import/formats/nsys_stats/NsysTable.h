#pragma once

#include "model/import/shared/stats/ReportRows.h"

namespace rafter::nsys_stats {

/// The report that has these columns; empty for one that Rafter does not read.
std::optional<stats::ReportKind> reportKindOf(const text::Columns& columns);

/// Reads the rows of one report, whatever its layout.
class NsysTable {
public:
    /// `columns` must outlive this. Old versions give the unit in the `title` above the table.
    NsysTable(text::TextSource& source, stats::Reports& reports, stats::ReportKind kind,
              text::Columns& columns, std::string_view title);

    void read(const text::Row& row);

private:
    stats::RowKind subjectOf(const text::Row& row, std::string_view name) const;
    void readRange(const text::Row& row);
    stats::Report& report();

    text::TextSource& m_source;
    stats::Reports& m_reports;
    stats::ReportKind m_kind;
    stats::ReportRows m_rows;
    text::Column m_category;
    bool m_hasCount;
    stats::Report* m_report = nullptr; ///< Begun at the first row that is of use.
};

} // namespace rafter::nsys_stats
