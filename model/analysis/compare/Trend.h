#pragma once

#include "model/analysis/compare/Comparison.h"

namespace rafter {

/// One kernel in one run.
struct TrendCell {
    std::optional<double> durationNs; ///< Of all its launches; empty where the run lacks it.
    std::optional<double> changePct;  ///< Against the baseline, as in a ComparisonRow.
    Status status = Status::Same;
    std::string name; ///< The kernel's full name in that run.
    /// Its time had it done the baseline's work, which is what a line over the runs should show.
    std::optional<double> fairNs;
};

struct TrendRow {
    std::string name;
    std::string shortName;
    std::vector<TrendCell> cells; ///< One for each run.
    /// The run with the largest real change from the one before.
    std::optional<std::size_t> changedAt;
};

/// Kernels against runs.
struct Trend {
    std::vector<std::string> labels;
    std::size_t baseline = 0;
    TrendRow total;
    std::vector<TrendRow> rows; ///< Longest first.
};

/// `comparisons` share their base, and are in the order of the runs. The base stands before the one
/// with the index `baseline`.
Trend trendOf(std::span<const Comparison> comparisons, std::size_t baseline = 0);

/// Needs two runs or more.
Result<Trend> trendOf(std::span<const RunPtr> runs, std::size_t baseline,
                      CompareOptions options = {});

} // namespace rafter
