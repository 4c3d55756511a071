#include "model/query/Listing.h"

#include <algorithm>

namespace rafter {

std::vector<GroupBy> possibleGroupings(const Query& query) {
    std::vector<GroupBy> possible;
    for (const auto& grouping : groupings()) {
        if (grouping.by == GroupBy::Kernel ||
            (query.run && !query.baseline && canGroupBy(*query.run, grouping.by))) {
            possible.push_back(grouping.by);
        }
    }
    return possible;
}

Result<ListingPtr> makeListing(const Query& query) {
    auto listing = std::make_shared<Listing>();
    listing->query = query;
    // A pair may be hidden, or remembered from before a file was written anew.
    const CompareOptions options{
        .filter = query.filter, .pairs = query.pairs, .skipsUnknownPairs = true};
    if (!query.series.runs.empty()) {
        auto trend = trendOf(query.series.runs, query.series.baseline, options);
        if (!trend) {
            return tl::unexpected(trend.error());
        }
        listing->trend = std::make_shared<const Trend>(std::move(*trend));
    }
    if (query.baseline) {
        auto comparison = compareRuns(query.baseline, query.run, options);
        if (!comparison) {
            return tl::unexpected(comparison.error());
        }
        listing->comparison = std::make_shared<const Comparison>(std::move(*comparison));
    }
    auto entries = selectEntries(*query.run, query.filter);
    if (!entries) {
        return tl::unexpected(entries.error());
    }
    listing->entries = std::move(*entries);
    listing->overview = overviewOf(*query.run, listing->entries, query.filter);
    listing->hasEstimates =
        query.run->hasCounters() && std::ranges::any_of(listing->entries, [&](std::uint32_t entry) {
            const auto& metrics = query.run->metrics(entry);
            return metrics.isEstimate(Metric::TensorActivePct) ||
                   metrics.isEstimate(Metric::OccupancyPct);
        });

    if (!query.baseline) {
        listing->grouping =
            std::make_shared<const Grouping>(groupEntries(*query.run, listing->entries, query.by));
    }
    return listing;
}

std::vector<Warning> warningsOf(const Listing& listing) {
    auto warnings = listing.comparison ? allWarnings(*listing.comparison)
                                       : listing.query.run->profile().warnings;
    constexpr std::string_view option = "use --no-repair";
    for (auto& warning : warnings) {
        if (const auto at = warning.message.find(option); at != std::string::npos) {
            warning.message.replace(at, option.size(),
                                    "untick File › Reading Text Files › Repair Dropped Units");
        }
    }
    return warnings;
}

} // namespace rafter
