#include "model/export/document/ComparisonDocument.h"

#include "model/analysis/Wording.h"
#include "model/export/document/RunTables.h"
#include "model/export/document/SummaryDocument.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

constexpr std::size_t shiftsShown = 14;

TextTable::Tone toneOf(Status status) {
    return status == Status::Faster   ? TextTable::Tone::Good
           : status == Status::Slower ? TextTable::Tone::Bad
                                      : TextTable::Tone::Plain;
}

TextTable kernelTable(const Comparison& comparison, std::size_t top) {
    const auto time = [](const std::optional<ComparedKernel>& side) {
        return timeText(side ? side->summary.durationNs : std::nullopt);
    };
    TextTable table{
        {{"Kernel"}, {"Baseline", true}, {"Now", true}, {"Change", true}, {"Status"}, {"Why"}}};
    for (const auto& row : comparison.rows) {
        if (table.rows.size() < top || row.status == Status::Slower) {
            table.rows.push_back(
                {{row.shortName, time(row.base), time(row.other), formatChangePct(row.changePct),
                  std::string(statusId(row.status)), row.why},
                 toneOf(row.status)});
        }
    }
    dropEmptyColumns(table);
    return table;
}

void addShifts(Document& document, int level, const std::string& title,
               std::span<const Shift> shifts) {
    if (shifts.size() < 2) {
        return;
    }
    document.heading(level, shifts.size() > shiftsShown
                                ? fmt::format("{} totals: the {} longest of {}", title, shiftsShown,
                                              shifts.size())
                                : title + " totals");
    document.add(shiftTable(title, shifts.first(std::min(shifts.size(), shiftsShown))));
}

} // namespace

void addComparison(Document& document, const Comparison& comparison, std::size_t top, int level) {
    document.heading(
        level, fmt::format("{} against {}", comparison.other->label(), comparison.base->label()));
    document.paragraph(describeComparison(comparison));
    addWarnings(document, comparison.warnings);
    auto table = kernelTable(comparison, top);
    const auto hidden = comparison.rows.size() - table.rows.size();
    document.add(std::move(table));
    const bool perLaunch =
        std::ranges::count(comparison.warnings, "uncounted_launches", &Warning::id) == 0;
    const bool hasConfigs =
        comparison.base->has(Metric::GridBlocks) && comparison.other->has(Metric::GridBlocks);
    document.paragraph(fmt::format(
        "Times are totals{}.{}",
        !perLaunch   ? ""
        : hasConfigs ? "; the change is per launch, each configuration against its like"
                     : "; the change is per launch. A source gives no grids, so another mix of "
                       "problem sizes looks like a change",
        hidden > 0 ? ' ' + counted(hidden, "shorter row is", "shorter rows are") + " not shown."
                   : ""));
    addShifts(document, level + 1, "Category", comparison.categories);
    addShifts(document, level + 1, "Range", comparison.ranges);
}

} // namespace rafter
