#pragma once

#include "model/import/shared/stats/Reports.h"
#include "model/import/shared/text/Row.h"

namespace rafter::nvprof {

/// Reads the tables of --metrics and --events of one run, which list the same kernels.
class MetricTables {
public:
    MetricTables(text::TextSource& source, stats::Reports& reports)
        : m_source(source), m_reports(reports) {}

    static bool fits(const text::Columns& columns);

    /// Takes the "Device" and "Kernel:" lines that head rows in the text layout. False for others.
    bool readHeading(std::string_view line);

    void read(const text::Row& row);

private:
    stats::KernelRow& add(std::string_view device, std::string_view kernel);
    void readSummaryRow(const text::Row& row, text::Column name);
    void addValue(stats::KernelRow& kernel, std::string_view name, const text::Row& row,
                  text::Column column);

    text::TextSource& m_source;
    stats::Reports& m_reports;
    stats::Report* m_report = nullptr;
    std::string m_device;
    std::string m_kernel;
    std::map<std::pair<std::string, std::string>, std::size_t> m_rowOfKernel;
    NameTable m_metricNames;
};

} // namespace rafter::nvprof
