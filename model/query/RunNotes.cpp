#include "model/query/RunNotes.h"

#include "model/analysis/ShellCommands.h"
#include "model/export/document/RunTables.h"

#include <array>

namespace rafter {
namespace {

std::vector<SideTable> sideTables(const Listing& listing) {
    const auto& run = *listing.query.run;
    std::vector<SideTable> tables;
    if (const auto& comparison = listing.comparison) {
        tables.push_back({"Category shifts", shiftTable("Category", comparison->categories)});
        tables.push_back({"Range shifts", shiftTable("NVTX range", comparison->ranges)});
    }
    tables.push_back({"Ranges", rangeTable(run)});
    tables.push_back({"API calls", apiTable(run)});
    tables.push_back({"Copies", transferTable(run)});
    std::erase_if(tables, [](const SideTable& side) { return side.table.rows.empty(); });
    return tables;
}

} // namespace

RunNotes notesOf(const Listing& listing) {
    const auto& run = *listing.query.run;
    RunNotes notes{.warnings = warningsOf(listing),
                   .findings = fixFirst(run, listing.entries),
                   .hasKernels = !listing.entries.empty(),
                   .tables = sideTables(listing)};
    notes.couldShowWaste = hasCountersForFindings(run);
    if (listing.comparison) {
        notes.comparison = describeComparison(*listing.comparison);
    }
    if (notes.hasKernels && !run.has(Metric::ComputePct) && !run.has(Metric::DramBytesPerS)) {
        notes.collectCommand = collectCommand(std::array{
            Metric::ComputePct, Metric::FlopPerS, Metric::CoalescingPct, Metric::FirstStall});
    }
    return notes;
}

} // namespace rafter
