#pragma once

#include <string>
#include <string_view>

namespace rafter {

/// A metric as Nsight Compute's details page shows it.
struct MetricLabel {
    std::string_view table; ///< The title of the chart or table in a section's body; may be empty.
    std::string_view label;
    bool isPercent = false;
};

/// The metric's name, if the label is one, holds one, or stands for one that Rafter knows.
/// Empty otherwise.
std::string metricNameOf(const MetricLabel& shown);

/// Whether the name is that of a list of metrics, which has no value of its own.
inline bool listsOtherMetrics(std::string_view name) {
    return name.starts_with("breakdown:") || name.starts_with("group:");
}

} // namespace rafter
