#include "model/export/document/RunTables.h"

#include "model/analysis/Overview.h"
#include "model/analysis/Roofline.h"
#include "model/analysis/Wording.h"
#include "model/analysis/compare/MetricChange.h"
#include "model/analysis/findings/Finding.h"
#include "model/profile/metrics/Catalogue.h"

#include <algorithm>
#include <numeric>

namespace rafter {
namespace {

using enum Metric;
using TextCell = TextTable::Cell;

constexpr std::array<std::pair<Metric, std::string_view>, 7> metricColumns{{
    {ComputePct, "Compute"},
    {MemoryPct, "Memory"},
    {DramBytesPerS, "DRAM"},
    {TensorElapsedPct, "Tensor"},
    {TensorActivePct, "Tensor active"},
    {OccupancyPct, "Occupancy"},
    {TheoreticalOccupancyPct, "Max occ."},
}};

/// The groups to show, each range before those inside it.
std::vector<std::uint32_t> rowOrder(const RunListing& listing) {
    const auto& groups = listing.grouping.groups;
    std::vector<std::uint32_t> order(listing.rowCount());
    std::iota(order.begin(), order.end(), 0U);
    if (listing.grouping.by == GroupBy::Range) {
        const auto ancestry = [&groups](std::uint32_t group) {
            std::vector<std::uint32_t> path;
            for (; group != none; group = groups[group].parent) {
                path.insert(path.begin(), group);
            }
            return path;
        };
        std::ranges::sort(order, {}, ancestry);
    }
    return order;
}

std::string estimateMark(const Summary& summary, Metric metric) {
    return summary.metrics[metric] && summary.metrics.isEstimate(metric) ? "≈ " : "";
}

std::string findingCell(const Verdict& verdict) {
    return !verdict.findings.empty() ? verdict.findings.front().title
           : verdict.atRoof          ? "At its roof"
                                     : "";
}

TextTable::Row groupRow(const RunListing& listing, std::size_t group, bool severalModels) {
    const auto& run = listing.run;
    const auto& profile = run.profile();
    const auto by = listing.grouping.by;
    const auto entries = listing.grouping.entries(group);
    const auto summary = summarise(run, listing.grouping, group);
    const bool showsConfig =
        (by == GroupBy::Config || by == GroupBy::Launch) && summary.config != none;
    std::vector<TextCell> cells{
        summary.shortName,
        severalModels ? profile.devices[summary.device].name : "",
        by == GroupBy::Launch ? std::to_string(entries.front()) : "",
        showsConfig ? describeConfig(profile.configs[summary.config]) : "",
        summary.calls ? formatQuantity(summary.calls, Unit::Count) : countText(summary.launches),
        timeText(summary.durationNs),
        pctText(summary.timeSharePct),
        run.hasCounters() || by == GroupBy::Launch ? "" : timeText(summary.duration.meanNs),
        std::string(boundLabel(summary.bound)),
    };
    for (const auto& [metric, title] : metricColumns) {
        const bool redundant = (metric == TheoreticalOccupancyPct && run.has(OccupancyPct)) ||
                               (metric == TensorActivePct && run.has(TensorElapsedPct));
        cells.emplace_back(redundant
                               ? ""
                               : estimateMark(summary, metric) +
                                     formatQuantity(summary.metrics[metric], info(metric).unit));
    }
    const bool isModelled = by == GroupBy::Shape && summary.metrics[FlopPerS];
    const auto ofRoof =
        isModelled ? rooflinePoint(summary.metrics, profile.devices[summary.device]).pctOfRoof
                   : std::nullopt;
    cells.emplace_back(isModelled
                           ? estimateMark(summary, FlopPerS) +
                                 formatQuantity(summary.metrics[FlopPerS], Unit::FlopPerSecond)
                           : "");
    cells.emplace_back(ofRoof ? estimateMark(summary, FlopPerS) + pctText(ofRoof) : "");
    for (const auto& quantity : listing.extraColumns) {
        cells.emplace_back(quantity.format(quantity.of(run, entries, summary)));
    }
    cells.emplace_back(listing.listsKernels() ? findingCell(verdictOf(run, entries)) : "");
    return {std::move(cells)};
}

TextCell meanTimeCell(std::optional<double> totalNs, std::optional<std::uint64_t> count) {
    return TextCell::time(
        known(totalNs.value_or(missing) / static_cast<double>(count.value_or(0))));
}

} // namespace

void dropEmptyColumns(TextTable& table) {
    for (auto column = std::ssize(table.columns) - 1; column > 0; --column) {
        if (std::ranges::all_of(table.rows, [column](const TextTable::Row& row) {
                return row.cells[column].text.empty() || row.cells[column].text == missingText;
            })) {
            table.columns.erase(table.columns.begin() + column);
            for (auto& row : table.rows) {
                row.cells.erase(row.cells.begin() + column);
            }
        }
    }
}

TextTable groupTable(const RunListing& listing) {
    TextTable table{{{std::string(info(listing.grouping.by).subject)},
                     {"GPU"},
                     {"Launch", true},
                     {"Grid"},
                     {"Calls", true},
                     {"Time", true},
                     {"Share", true},
                     {"Mean", true},
                     {"Bound"}}};
    for (const auto& [metric, title] : metricColumns) {
        table.columns.push_back({std::string(title), true});
    }
    table.columns.insert(table.columns.end(), {{"Rate", true}, {"Of roof", true}});
    for (const auto& quantity : listing.extraColumns) {
        table.columns.push_back({quantity.name(), true});
    }
    table.columns.push_back({"Finding"});
    const auto& run = listing.run;
    const auto modelOf = [&](std::uint32_t entry) {
        return run.model(run.profile().launches.device[entry]);
    };
    const bool severalModels = std::ranges::any_of(listing.entries, [&](std::uint32_t entry) {
        return modelOf(entry) != modelOf(listing.entries.front());
    });
    for (const auto group : rowOrder(listing)) {
        table.rows.push_back(groupRow(listing, group, severalModels));
    }
    dropEmptyColumns(table);
    return table;
}

TextTable rangeTable(const Run& run) {
    TextTable table{{{"NVTX range"},
                     {"Instances", true, "How many times the range was entered."},
                     {"CPU time", true, "From its start to its end on the host, summed."},
                     {"GPU span", true, "From its first GPU operation to its last, gaps included."},
                     {"Launches", true, "Kernel launches inside it."},
                     {"Kernel time", true, "GPU time of those launches."},
                     {"Share", true, "Of the whole run's kernel time."}}};
    for (const auto& range : rangeTotals(run)) {
        table.rows.push_back(
            {{range.name, TextCell::count(range.instances), TextCell::time(range.cpuNs),
              TextCell::time(range.projectedNs), TextCell::count(range.kernelLaunches),
              TextCell::time(range.kernelNs), TextCell::share(range.kernelNs, run.durationNs())}});
    }
    return table;
}

TextTable transferTable(const Run& run, const Scope& scope) {
    TextTable table{{{"Copy"},
                     {"Count", true},
                     {"GPU time", true},
                     {"Mean", true},
                     {"Size", true},
                     {"Bandwidth", true, "The size divided by the time."}}};
    for (const auto& total : transferTotals(run.profile(), scope)) {
        table.rows.push_back(
            {{std::string(transferKindLabel(total.kind)), TextCell::count(total.count),
              TextCell::time(total.durationNs), meanTimeCell(total.durationNs, total.count),
              TextCell(total.bytes, Unit::Bytes),
              TextCell(total.bytesPerS, Unit::BytesPerSecond)}});
    }
    return table;
}

TextTable apiTable(const Run& run, const Scope& scope) {
    TextTable table{{{"CUDA API call"},
                     {"Calls", true},
                     {"CPU time", true, "Time on the host, waiting for the GPU included."},
                     {"Share", true, "Of the time in all API calls."},
                     {"Mean", true},
                     {"Shortest", true},
                     {"Longest", true}}};
    const auto totals = apiTotals(run.profile(), scope);
    double allNs = 0;
    for (const auto& api : totals) {
        allNs += api.totalNs.value_or(0);
    }
    for (const auto& api : totals) {
        table.rows.push_back(
            {{api.name, TextCell::count(api.calls), TextCell::time(api.totalNs),
              TextCell::share(api.totalNs, allNs), meanTimeCell(api.totalNs, api.calls),
              TextCell::time(api.minNs), TextCell::time(api.maxNs)}});
    }
    return table;
}

TextTable shiftTable(const std::string& subject, std::span<const Shift> shifts) {
    TextTable table{{{subject},
                     {"Baseline", true, "GPU time in the baseline."},
                     {"Time", true, "GPU time now."},
                     {"Difference", true},
                     {"Change", true},
                     {"Baseline share", true, "Of the baseline's kernel time."},
                     {"Share now", true, "Of this run's kernel time."}}};
    for (const auto& shift : shifts) {
        const auto pct = compareValues(shift.baseNs, shift.otherNs, Better::Lower).changePct;
        auto change =
            TextCell::timeChange(pct, std::abs(pct.value_or(0)) >= CompareOptions().thresholdPct);
        change.text = !shift.baseNs ? "added" : !shift.otherNs ? "removed" : change.text;
        const double differenceNs = shift.otherNs.value_or(0) - shift.baseNs.value_or(0);
        auto difference = TextCell::time(differenceNs);
        difference.text = (differenceNs < 0 ? "−" : "+") + timeText(std::abs(differenceNs));
        table.rows.push_back(
            {{shift.name, TextCell::time(shift.baseNs), TextCell::time(shift.otherNs), difference,
              change, TextCell::share(shift.baseSharePct), TextCell::share(shift.otherSharePct)}});
    }
    return table;
}

TextTable expectationTable(std::span<const ExpectationResult> results) {
    TextTable table{{{"Name"}, {"Metric"}, {"Target", true}, {"Actual", true}, {"Result"}}};
    for (const auto& result : results) {
        table.rows.push_back({{result.shortName, result.metric,
                               result.relation + ' ' + result.targetText, result.actualText,
                               result.met      ? "met"
                               : result.actual ? "MISSED"
                                               : "NOT MEASURED"},
                              result.met ? TextTable::Tone::Good : TextTable::Tone::Bad});
    }
    return table;
}

} // namespace rafter
