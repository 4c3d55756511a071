#pragma once

#include "model/analysis/Run.h"

namespace rafter {

/// Every metric over the entries, each by its rule in the catalogue. A launch that lacks a value
/// is left out of both the sum and the weight.
MetricValues aggregateMetrics(const Run& run, Entries entries);

/// One metric only: cheap enough to sort a million rows by.
std::optional<double> aggregateMetric(const Run& run, Entries entries, Metric metric);

/// One column of the counter table, by the rule that its name implies.
std::optional<double> aggregateCounter(const Run& run, Entries entries, std::uint32_t column);

/// All columns of the counter table, by column.
std::vector<std::optional<double>> aggregateCounters(const Run& run, Entries entries);

/// The sum of the stall reasons that are present, in warp cycles per issued instruction.
std::optional<double> totalStalls(const MetricValues& metrics);

/// One reason's share of totalStalls(), in percent; missing if the reason is.
inline double stallSharePct(const MetricValues& metrics, std::size_t reason) {
    return 100 * metrics.raw(stallMetric(reason)) / totalStalls(metrics).value_or(missing);
}

/// The reason that takes the most cycles, the healthy ones aside.
std::optional<std::size_t> topStall(const MetricValues& metrics);

} // namespace rafter
