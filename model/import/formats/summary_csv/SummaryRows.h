#pragma once

#include "model/import/shared/text/Row.h"
#include "model/profile/metrics/Metric.h"

namespace rafter::summary_csv {

/// One row of a summary CSV. Counts and bytes are totals over its launches.
struct SummaryRow {
    std::string name;
    std::string shortName;
    std::optional<Category> category;
    double durationNs = missing;
    LaunchSum sum;
    LaunchConfig config;
    Device device;
    std::vector<double> metrics; ///< In the order of SummaryColumns::metrics().
};

struct MetricColumn {
    text::Column column = none;
    std::optional<Metric> metric; ///< Empty for a column that someone else added.
};

/// Knows the columns of a summary CSV by name, and gives them their units.
class SummaryColumns {
public:
    static bool fits(const text::Columns& columns);

    explicit SummaryColumns(text::Columns& columns);

    const std::vector<MetricColumn>& metrics() const { return m_metrics; }

    /// Whether the row is a range inside another, whose row already holds its time.
    static bool isNested(const text::Row& row);

    SummaryRow read(const text::Row& row) const;
    static Capture readCapture(const text::Row& row);

private:
    std::vector<MetricColumn> m_metrics;
};

} // namespace rafter::summary_csv
