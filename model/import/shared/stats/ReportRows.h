#pragma once

#include "model/import/shared/stats/Reports.h"
#include "model/import/shared/text/Row.h"

namespace rafter::stats {

/// What a row of a table is about.
enum class RowKind { Kernel, Transfer, Call, Nothing };

/// Tells copies and other bracketed events from `otherwise`, the subject of the table.
RowKind subjectOf(std::string_view name, RowKind otherwise);

/// Whether the name is that of a CUDA runtime, driver or library function.
bool isCudaCall(std::string_view name);

/// Reads the rows that summaries and traces hold, under the headings of every version of nsys and
/// nvprof.
class ReportRows {
public:
    /// `columns` get the unit of their total where they have none of their own.
    ReportRows(text::Columns& columns, Reports& reports);

    /// False for a line of other text that only happens to fit the columns.
    bool holdsNumbers(const text::Row& row) const;

    std::string_view name(const text::Row& row) const { return row.name(m_name); }
    std::optional<std::uint64_t> count(const text::Row& row) const;
    std::optional<double> totalNs(const text::Row& row) const;

    void add(const text::Row& row, RowKind subject, std::string_view name, Report& report) const;

    bool isTrace() const { return m_duration != none; }

private:
    using Axes = std::array<text::Column, 3>;

    static std::optional<Dim3> size(const text::Row& row, text::Column whole, const Axes& axes);
    LaunchConfig config(const text::Row& row) const;
    std::int64_t startNs(const text::Row& row, Report& report) const;
    std::uint32_t device(const text::Row& row) const;
    void addKernel(const text::Row& row, std::string_view name, Report& report) const;
    void addTransfer(const text::Row& row, std::string_view name, Report& report) const;

    Reports* m_reports;
    text::Column m_name;
    text::Column m_share;
    text::Column m_count;
    text::Column m_total;
    text::Column m_mean;
    text::Column m_median;
    text::Column m_min;
    text::Column m_max;
    text::Column m_stddev;
    text::Column m_start;
    text::Column m_duration;
    text::Column m_grid;
    text::Column m_block;
    Axes m_gridAxes;
    Axes m_blockAxes;
    text::Column m_registers;
    text::Column m_staticShared;
    text::Column m_dynamicShared;
    text::Column m_bytes;
    text::Column m_device;
    text::Column m_stream;
};

} // namespace rafter::stats
