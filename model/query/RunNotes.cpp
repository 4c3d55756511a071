#include "model/query/RunNotes.h"

#include "model/analysis/ShellCommands.h"
#include "model/export/document/ComparisonDocument.h"
#include "model/export/document/RunTables.h"
#include "model/export/document/TimelineTables.h"

#include <array>
#include <unordered_map>

namespace rafter {
namespace {

SideTable runsSide(const Query& query, const Trend& trend) {
    std::unordered_map<std::string_view, std::uint32_t> kernelByName;
    const auto& kernels = query.run->profile().kernels;
    for (std::uint32_t kernel = 0; kernel < kernels.size(); ++kernel) {
        kernelByName[kernels[kernel].name] = kernel;
    }
    SideTable side{std::string(runsTableTitle), trendTable(trend), {RunPlace()}};
    for (const auto& row : trend.rows) {
        auto& place = side.places.emplace_back();
        if (const auto found = kernelByName.find(row.cells[query.series.current].name);
            found != kernelByName.end()) {
            place.kernels = {found->second};
        }
    }
    return side;
}

SideTable ranksSide(const Ranks& ranks) {
    SideTable side{"Ranks", ranks.all.size() > 1 ? rankTable(ranks) : TextTable()};
    for (const auto& rank : ranks.all) {
        const bool isLate = ranks.straggler && ranks.straggler->rank == rank.rank;
        side.places.push_back(
            {isLate ? std::optional(ranks.straggler->where) : std::nullopt, rank.rank});
    }
    return side;
}

SideTable stepsSide(const Steps& steps) {
    SideTable side{"Steps", stepTable(steps)};
    dropEmptyColumns(side.table);
    for (const auto& step : steps.all) {
        side.places.push_back({step.gpu});
    }
    return side;
}

SideTable idleSide(const Run& run, const Activity& activity) {
    SideTable side{"Idle", activity.blame.empty() ? TextTable() : idleTable(run, activity)};
    const bool hasRanks = run.ranks().all.size() > 1;
    for (const auto& blame : activity.blame) {
        side.places.push_back(
            {blame.longest.time,
             hasRanks ? std::optional(run.profile().rankOf(blame.longest.device)) : std::nullopt});
    }
    return side;
}

std::vector<SideTable> sideTables(const Listing& listing) {
    const auto& run = *listing.query.run;
    std::vector<SideTable> tables;
    if (listing.trend) {
        tables.push_back(runsSide(listing.query, *listing.trend));
    }
    if (const auto& comparison = listing.comparison) {
        tables.push_back({"Category shifts", shiftTable("Category", comparison->categories)});
        tables.push_back({"Range shifts", shiftTable("NVTX range", comparison->ranges)});
    }
    const auto& filter = listing.query.filter;
    const auto add = [&tables](SideTable side, bool ignoresFilter) {
        side.ignoresFilter = ignoresFilter;
        tables.push_back(std::move(side));
    };
    const auto& overview = listing.overview;
    const bool picks = filter.picksKernels();
    if (overview.activity && !listing.comparison) {
        add(ranksSide(run.ranks()), picks || filter.window);
        add(stepsSide(overview.steps), filter != Filter{.rank = filter.rank});
        add(idleSide(run, *overview.activity), !overview.activityFollowsFilter);
        add({"Collectives", collectiveTable(run.ranks())}, filter != Filter{});
    }
    add({"Ranges", rangeTable(run)}, filter != Filter{});
    add({"API calls", apiTable(run, filter.scope())}, picks);
    add({"Copies", transferTable(run, filter.scope())}, picks);
    std::erase_if(tables, [](const SideTable& side) { return side.table.rows.empty(); });
    return tables;
}

} // namespace

RunNotes notesOf(const Listing& listing) {
    const auto& run = *listing.query.run;
    RunNotes notes{.warnings = warningsOf(listing),
                   .findings = fixFirst(run, listing.entries, listing.query.filter),
                   .hasKernels = !listing.entries.empty(),
                   .tables = sideTables(listing)};
    notes.couldShowWaste = hasCountersForFindings(run);
    if (listing.comparison) {
        notes.comparison = describeComparison(*listing.comparison);
    } else if (listing.overview.activity) {
        notes.whyNoStraggler = run.ranks().whyNoStraggler;
    }
    if (notes.hasKernels && !run.has(Metric::ComputePct) && !run.has(Metric::DramBytesPerS) &&
        run.profile().mayBeOfNvidia()) {
        notes.collectCommand = collectCommand(std::array{
            Metric::ComputePct, Metric::FlopPerS, Metric::CoalescingPct, Metric::FirstStall});
    }
    return notes;
}

} // namespace rafter
