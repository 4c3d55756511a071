#include "model/query/Listing.h"

namespace rafter {

bool canGroupBy(const Query& query, GroupBy by) {
    if (!query.run || query.baseline) {
        return by == GroupBy::Kernel;
    }
    const auto& profile = query.run->profile();
    switch (by) {
    case GroupBy::Config:
        return !profile.configs.empty();
    case GroupBy::Range:
        return !profile.ranges.empty();
    case GroupBy::Operator:
        return !profile.operators.empty();
    default:
        return true;
    }
}

Result<ListingPtr> makeListing(const Query& query) {
    auto listing = std::make_shared<Listing>();
    listing->query = query;
    if (query.baseline) {
        auto comparison =
            compareRuns(query.baseline, query.run, {.filter = query.filter, .pairs = query.pairs});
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
    listing->overview = overviewOf(*query.run, listing->entries);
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
