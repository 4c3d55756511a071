#pragma once

#include "model/analysis/Filter.h"
#include "model/analysis/Grouping.h"
#include "model/analysis/Overview.h"
#include "model/analysis/compare/Trend.h"

namespace rafter {

/// Three runs or more, each of them condensed.
struct RunSeries {
    std::vector<RunPtr> runs;
    std::size_t baseline = 0;
    std::size_t current = 0;

    bool operator==(const RunSeries&) const = default;
};

/// Which launches the table lists, and how they are grouped.
struct Query {
    RunPtr run;
    RunPtr baseline; ///< If set, the rows are pairs of kernels, whatever `by` says.
    Filter filter;
    GroupBy by = GroupBy::Kernel;
    KernelPairs pairs;
    RunSeries series; ///< Empty for one run or two.

    bool hasRunsOf(const Query& other) const {
        return run == other.run && baseline == other.baseline && series == other.series;
    }
    /// Whether the two differ at most in their grouping.
    bool selectsSameAs(const Query& other) const {
        return hasRunsOf(other) && filter == other.filter && pairs == other.pairs;
    }
    bool operator==(const Query&) const = default;
};

/// The answer to a query, in no particular order.
struct Listing {
    Query query;
    std::vector<std::uint32_t> entries; ///< Of `query.run`.
    Overview overview;
    bool hasEstimates = false;                ///< In the overview's tensor activity or occupancy.
    std::shared_ptr<const Grouping> grouping; ///< Null when comparing.
    std::shared_ptr<const Comparison> comparison; ///< Null unless comparing.
    std::shared_ptr<const Trend> trend;           ///< Null without a series.
};

using ListingPtr = std::shared_ptr<const Listing>;

/// The ways in which the query's runs can be grouped.
std::vector<GroupBy> possibleGroupings(const Query& query);
/// Fails on a bad filter, and on runs that cannot be compared.
Result<ListingPtr> makeListing(const Query& query);

/// Those of the comparison, and then those of each run.
std::vector<Warning> warningsOf(const Listing& listing);

} // namespace rafter
