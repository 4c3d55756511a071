#pragma once

#include "model/analysis/Expectation.h"
#include "model/analysis/Filter.h"
#include "model/analysis/Subset.h"

namespace rafter {

inline constexpr std::size_t everyRow = std::numeric_limits<std::size_t>::max();

/// What a summary shows of a run. It owns neither the run nor the entries.
struct RunListing {
    const Run& run;
    Entries entries;
    Grouping grouping;
    std::size_t top = everyRow;
    std::vector<Quantity> extraColumns;
    bool allCounters = false; ///< JSON only.
    std::vector<ExpectationResult> expectations;
    Filter filter; ///< The one that chose the entries.

    std::size_t rowCount() const { return std::min(top, grouping.groups.size()); }

    /// Whether a row is one kernel, and so has a verdict.
    bool listsKernels() const { return isOfKernels(grouping.by); }

    /// Whether the rows are the source's range totals, because it ties no launch to a range.
    bool listsRangeTotals() const {
        const auto& profile = run.profile();
        return grouping.by == GroupBy::Range && profile.ranges.empty() &&
               !profile.rangeTotals.empty() && isWholeRun(run, entries);
    }
};

} // namespace rafter
