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

TextTable trendTable(const Trend& trend) {
    TextTable table{{{"Kernel"}}};
    for (std::size_t run = 0; run < trend.labels.size(); ++run) {
        table.columns.push_back({trend.labels[run], true,
                                 run == trend.baseline
                                     ? "The baseline."
                                     : "Its time, and its change from the baseline."});
    }
    table.columns.push_back(
        {"Changed in", false, "The run with the largest change from the one before."});
    const auto add = [&](const TrendRow& row) {
        auto& cells = table.rows.emplace_back(TextTable::Row{{row.shortName}}).cells;
        for (const auto& run : row.cells) {
            auto& cell = cells.emplace_back(TextTable::Cell::time(run.durationNs));
            cell.text += run.changePct ? " (" + formatChangePct(run.changePct) + ')' : "";
            cell.tone = toneOf(run.status);
        }
        cells.emplace_back(row.changedAt ? trend.labels[*row.changedAt] : "");
    };
    add(trend.total);
    std::ranges::for_each(trend.rows, add);
    return table;
}

void addTrend(Document& document, const Trend& trend, std::size_t top, int level) {
    constexpr std::size_t mostRuns = 8;
    auto table = trendTable(trend);
    table.rows.resize(std::min(trend.rows.size(), top) + 1);
    for (auto run = trend.labels.size() - std::min(trend.labels.size(), mostRuns - 1); run-- > 0;) {
        const auto column = static_cast<std::ptrdiff_t>(run) + 1;
        if (run != trend.baseline) {
            table.columns.erase(table.columns.begin() + column);
            std::ranges::for_each(
                table.rows, [column](auto& row) { row.cells.erase(row.cells.begin() + column); });
        }
    }
    document.heading(
        level, fmt::format("Kernels over {} runs{}", trend.labels.size(),
                           trend.labels.size() > mostRuns ? ": the baseline and the latest" : ""));
    document.add(std::move(table));
}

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
    if (!comparison.suggestedPairs.empty()) {
        std::string pairs;
        for (const auto& [before, after] : comparison.suggestedPairs) {
            pairs += fmt::format("{}{} → {}", pairs.empty() ? "" : ", ", before, after);
        }
        document.paragraph(pairs + ". Compare them with --accept-pairs.", "Probably renamed:");
    }
    addShifts(document, level + 1, "Category", comparison.categories);
    addShifts(document, level + 1, "Range", comparison.ranges);
}

} // namespace rafter
