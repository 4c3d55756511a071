#pragma once

#include "model/analysis/Filter.h"
#include "model/analysis/Roofline.h"
#include "model/analysis/compare/Comparison.h"
#include "model/analysis/compare/Trend.h"

#include <map>
#include <set>

namespace rafter {

enum class StallScale { Share, Cycles };
enum class CacheLevel { L2, L1 };

/// The breakdown that goes with a table's grouping.
inline GroupBy breakdownFor(GroupBy by) {
    return isOfKernels(by) ? GroupBy::Category : by;
}

/// The choices that belong to single charts.
struct ChartOptions {
    MemoryLevel level = MemoryLevel::Dram;
    PeakOverrides peaks;
    StallScale stalls = StallScale::Share;
    CacheLevel cache = CacheLevel::L2;
    GroupBy breakdown = GroupBy::Category; ///< None that isOfKernels().
    /// The axes of `scatter`: "duration_ns", a catalogue id or a raw counter. Empty for a default.
    std::string scatterX;
    std::string scatterY;
};

/// What the author of a figure changes in it. An empty text removes what it stands for.
struct FigureEdits {
    std::optional<std::string> title; ///< Removing it also removes the line below it.
    std::optional<std::string> caption;
    /// In the order of all runs; those after them keep their own.
    std::vector<std::string> runLabels;
    /// Of bubbles and rows, by the label that they would have.
    std::map<std::string, std::string> names;
    std::set<std::string> hidden; ///< Likewise.
    /// How many bars fit, for a chart with no `top`. A compared row takes two.
    std::optional<std::size_t> barLines;
};

/// What to chart. A copy shares nothing that changes, so it can go to another thread.
struct ChartInput {
    RunPtr run;
    std::vector<std::uint32_t> entries; ///< Those that pass the filter.
    GroupBy by = GroupBy::Kernel;
    /// If set, the charts show its rows in their comparison form, and `run` and `entries` are
    /// not read.
    std::shared_ptr<const Comparison> comparison;
    std::optional<std::size_t> top; ///< How many kernels; empty for what suits each chart.
    ChartOptions options;
    FigureEdits edits;
    /// Of all runs, among them the comparison's two. May be null.
    std::shared_ptr<const Trend> trend;
    Filter filter; ///< The one that the entries or the comparison have passed.
};

} // namespace rafter
