#include "model/analysis/findings/Finding.h"
#include "ui/look/Text.h"
#include "ui/table/Column.h"
#include "ui/table/ColumnKinds.h"
#include "ui/table/SummaryCells.h"

namespace rafter {
namespace {

Cell callsCell(const RowFacts& facts) {
    auto cell = countCell(facts.summary.launches);
    if (facts.baseline && facts.baseline->launches != facts.summary.launches) {
        cell.tooltip = cell.text = countCell(facts.baseline->launches).text + "→" + cell.text;
    }
    return cell;
}

Cell timeCell(const RowFacts& facts) {
    return quantityCell(facts.hasCurrent ? facts.summary.durationNs : std::nullopt,
                        Unit::Nanoseconds);
}

Cell pairedStallsCell(const RowFacts& facts) {
    auto cell = stallsCell(facts.summary);
    if (facts.baseline && facts.hasCurrent) {
        cell.baselineStalls = stallShares(facts.baseline->metrics);
        if (!cell.baselineStalls.empty()) {
            cell.tooltip = "Baseline (upper bar)\n" + describeStalls(cell.baselineStalls) +
                           "\n\nNow (lower bar)\n" + cell.tooltip;
        }
    }
    return cell;
}

Cell findingCell(const RowFacts& facts) {
    if (facts.summary.kernel == none) {
        return textCell({});
    }
    const auto verdict = verdictOf(*facts.part.run, facts.part.entries);
    auto cell = textCell(verdict.findings.empty() ? (verdict.atRoof ? "At its roof" : "")
                                                  : toQString(verdict.findings.front().title));
    cell.tooltip = toQString(verdict.sentence);
    return cell;
}

Cell categoryCell(const RowFacts& facts) {
    return textCell(facts.summary.category ? toQString(categoryId(*facts.summary.category)) : "");
}

Cell deviceCell(const RowFacts& facts) {
    return textCell(toQString(facts.part.run->profile().devices[facts.summary.device].name));
}

Cell changeCell(const RowFacts& facts) {
    if (facts.pair == nullptr) {
        return {};
    }
    const auto status = facts.pair->status;
    if (status == Status::Added || status == Status::Removed) {
        return {.text = toQString(statusId(status)),
                .tone = facts.pair->isArtifact    ? Cell::Tone::Muted
                        : status == Status::Added ? Cell::Tone::Bad
                                                  : Cell::Tone::Good};
    }
    auto cell = timeChangeCell(facts.pair->changePct, status != Status::Same);
    cell.tooltip = (status == Status::Same ? "The same, within noise"
                                           : capitalised(toQString(statusId(status)))) +
                   ". In total: " + toQString(formatChangePct(facts.pair->totalChangePct));
    return cell;
}

std::vector<Column> comparisonColumns() {
    return {
        {"baseline_ns", "Baseline", "The kernel's GPU time in the baseline.", true,
         [](const RowFacts& facts) {
             return quantityCell(facts.baseline ? facts.baseline->durationNs : std::nullopt,
                                 Unit::Nanoseconds);
         }},
        {"change_pct", "Change",
         "The change in time per launch, like with like. Where launches are not counted, per unit "
         "of work.",
         true, changeCell},
        {"why", "Why", "The finding that went away or appeared, with its counters.", false,
         [](const RowFacts& facts) {
             const auto why = facts.pair ? toQString(facts.pair->why) : QString();
             return Cell{.text = why, .tooltip = why};
         },
         std::nullopt, true},
    };
}

} // namespace

std::vector<Column> generalColumns(TableKind kind) {
    std::vector<Column> columns;
    std::ranges::transform(Quantity::timeFigures(), std::back_inserter(columns), quantityColumn);
    std::ranges::find(columns, "launches", &Column::id)->cell = callsCell;
    std::ranges::find(columns, "duration_ns", &Column::id)->cell = timeCell;
    const std::vector<Column> described{
        {"bound", "Bound", "The busy unit. Busy is not the same as useful.", false,
         [](const RowFacts& facts) { return boundCell(facts.summary); }},
        {"finding", "First finding", "The waste whose removal would save the most.", false,
         findingCell},
        {"stalls", "Stalls", "Why warps waited, the largest reason first. Grey is healthy.", false,
         pairedStallsCell},
        {"category", "Category", "What the kernel does, judged by its name.", false, categoryCell},
        {"config", "Configuration", "The grid and the block.", false,
         [](const RowFacts& facts) { return configCell(*facts.part.run, facts.summary); }},
        {"limiter", "Limiter",
         "What limits the occupancy of the configuration that takes the most time.", false,
         [](const RowFacts& facts) { return limiterCell(facts.summary); }},
        {"device", "GPU", "The GPU that ran it.", false, deviceCell},
    };
    columns.insert(columns.end(), described.begin(), described.end());
    if (kind == TableKind::Comparison) {
        std::ranges::move(comparisonColumns(), std::back_inserter(columns));
    }
    return columns;
}

} // namespace rafter
