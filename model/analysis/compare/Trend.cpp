#include "model/analysis/compare/Trend.h"

#include <map>

namespace rafter {
namespace {

void findChange(TrendRow& row) {
    // Two runs that both differ from the baseline may still be alike.
    double largest = std::log(1 + CompareOptions().thresholdPct / 100);
    for (std::size_t run = 1; run < row.cells.size(); ++run) {
        const auto& before = row.cells[run - 1];
        const auto& after = row.cells[run];
        const double step =
            std::abs(std::log(after.fairNs.value_or(missing) / before.fairNs.value_or(missing)));
        if ((before.status != Status::Same || after.status != Status::Same) && step > largest) {
            largest = step;
            row.changedAt = run;
        }
    }
}

void addRun(Trend& trend, std::map<std::string, std::size_t>& rowOfKey,
            const Comparison& comparison, std::size_t run) {
    trend.labels[run] = comparison.other->label();
    const double baseNs = comparison.baseNs;
    trend.total.cells[trend.baseline] = {.durationNs = baseNs, .fairNs = baseNs};
    trend.total.cells[run] = {comparison.otherNs,
                              known(comparison.fair.changePct()),
                              comparison.status,
                              {},
                              known(baseNs * comparison.fair.otherNs / comparison.fair.baseNs)};
    for (const auto& row : comparison.rows) {
        const auto& named = (row.base ? row.base : row.other)->summary;
        const bool isGroup = row.pairedBy == PairedBy::Group;
        const auto [found, added] = rowOfKey.try_emplace(
            (row.base ? "-" : "+") + (isGroup ? row.name : named.name) + '\n' +
                (row.base ? named.shortName + std::to_string(named.device) : ""),
            trend.rows.size());
        if (added) {
            trend.rows.push_back({isGroup ? row.name : named.name,
                                  isGroup ? row.shortName : named.shortName,
                                  std::vector<TrendCell>(trend.labels.size())});
        }
        auto& cells = trend.rows[found->second].cells;
        const auto beforeNs = row.base ? row.base->summary.durationNs : std::nullopt;
        const auto afterNs = row.other ? row.other->summary.durationNs : std::nullopt;
        cells[trend.baseline] = {
            .durationNs = beforeNs, .name = row.base ? named.name : "", .fairNs = beforeNs};
        cells[run] = {afterNs, row.changePct, row.status, row.other ? row.other->summary.name : "",
                      row.changePct && beforeNs ? *beforeNs * (1 + *row.changePct / 100) : afterNs};
    }
}

} // namespace

Trend trendOf(std::span<const Comparison> comparisons, std::size_t baseline) {
    const auto runs = comparisons.size() + 1;
    Trend trend{
        std::vector<std::string>(runs), baseline, {"Total", "Total", std::vector<TrendCell>(runs)}};
    std::map<std::string, std::size_t> rowOfKey;
    for (std::size_t index = 0; index < comparisons.size(); ++index) {
        trend.labels[baseline] = comparisons[index].base->label();
        addRun(trend, rowOfKey, comparisons[index], index < baseline ? index : index + 1);
    }
    findChange(trend.total);
    std::ranges::for_each(trend.rows, findChange);
    std::ranges::stable_sort(trend.rows, std::greater(), [](const TrendRow& row) {
        return std::ranges::max(row.cells, {}, &TrendCell::durationNs).durationNs;
    });
    return trend;
}

Result<Trend> trendOf(std::span<const RunPtr> runs, std::size_t baseline, CompareOptions options) {
    options.skipsUnknownPairs = true;
    std::vector<Comparison> comparisons;
    for (std::size_t run = 0; run < runs.size(); ++run) {
        if (run == baseline) {
            continue;
        }
        auto comparison = compareRuns(runs[baseline], runs[run], options);
        if (!comparison) {
            return tl::unexpected(comparison.error());
        }
        comparisons.push_back(std::move(*comparison));
    }
    return trendOf(comparisons, baseline);
}

} // namespace rafter
