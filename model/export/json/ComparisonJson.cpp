#include "model/export/json/ComparisonJson.h"

#include "model/analysis/compare/MetricChange.h"
#include "model/analysis/compare/Trend.h"
#include "model/export/json/JsonParts.h"

namespace rafter {
namespace {

std::span<const ComparisonRow> firstRows(const Comparison& comparison, std::size_t top) {
    return std::span(comparison.rows).first(std::min(top, comparison.rows.size()));
}

Json sideJson(const Run& run, const std::optional<ComparedKernel>& side) {
    if (!side) {
        return {};
    }
    auto json = jsonObject(8);
    json["kernels"] = jsonArray(
        side->kernels, [&run](std::uint32_t kernel) { return run.profile().kernels[kernel].name; });
    json["launches"] = side->summary.launches;
    json["mean_ns"] = side->summary.duration.meanNs;
    json["time_share_pct"] = side->summary.timeSharePct;
    json["bound"] = boundId(side->summary.bound);
    addMetrics(json, run, side->summary.metrics);
    return json;
}

Json comparedRowJson(const Comparison& comparison, const ComparisonRow& row) {
    constexpr std::array pairings{"", "name", "normalised_name", "user", "group"};
    const auto category = (row.other ? row.other : row.base)->summary.category;
    auto json = jsonObject(16);
    json["name"] = row.name;
    json["short_name"] = row.shortName;
    json["category"] = textOrNull(category ? categoryId(*category) : "");
    json["status"] = statusId(row.status);
    json["baseline_ns"] = row.base ? row.base->summary.durationNs : std::nullopt;
    json["duration_ns"] = row.other ? row.other->summary.durationNs : std::nullopt;
    json["change_pct"] = row.changePct;
    json["total_change_pct"] = row.totalChangePct;
    json["cause"] = textOrNull(row.cause);
    json["why"] = row.why;
    json["paired_by"] = textOrNull(pairings[static_cast<std::size_t>(row.pairedBy)]);
    json["before"] = sideJson(*comparison.base, row.base);
    json["after"] = sideJson(*comparison.other, row.other);
    return json;
}

Json shiftJson(const Shift& shift) {
    return {{"name", shift.name},
            {"baseline_ns", shift.baseNs},
            {"duration_ns", shift.otherNs},
            {"baseline_share_pct", shift.baseSharePct},
            {"time_share_pct", shift.otherSharePct}};
}

void addWorkAndWall(Json& json, const Comparison& comparison) {
    constexpr std::array sources{"steps", "launches", "traffic"};
    const auto& work = comparison.workRatio;
    const auto wall = comparison.wall.value_or(WallChange());
    const auto timesJson = [](const BeforeAndAfter& times) {
        return Json{{"baseline_ns", times.baseNs},
                    {"duration_ns", times.otherNs},
                    {"change_pct", times.changePct()}};
    };
    json["fair"] = timesJson(comparison.fair);
    json["work_ratio"] = work ? work->value : missing;
    json["work_ratio_from"] = textOrNull(work ? sources[static_cast<std::size_t>(work->from)] : "");
    json["step_change_pct"] = wall.isPerStep ? wall.wall.changePct() : missing;
    json["step_cause"] = textOrNull(wall.isPerStep ? wall.cause : "");
    json["wall"] = timesJson(wall.wall);
    json["idle"] = timesJson(wall.idle);
    json["copies"] = timesJson(wall.copies);
    json["suggested_pairs"] = jsonArray(comparison.suggestedPairs, [](const auto& pair) {
        return Json{{"baseline", pair.first}, {"other", pair.second}};
    });
    json["summary"] = describeComparison(comparison);
}

Json trendJson(const Trend& trend, std::size_t top) {
    return {
        {"runs", trend.labels},
        {"rows",
         jsonArray(
             std::span(trend.rows).first(std::min(top, trend.rows.size())),
             [&](const TrendRow& row) {
                 return Json{
                     {"name", row.name},
                     {"short_name", row.shortName},
                     {"duration_ns", jsonArray(row.cells, std::mem_fn(&TrendCell::durationNs))},
                     {"change_pct", jsonArray(row.cells, std::mem_fn(&TrendCell::changePct))},
                     {"changed_in", textOrNull(row.changedAt ? trend.labels[*row.changedAt] : "")}};
             })}};
}

std::optional<double> scaled(std::optional<double> value, double divisor) {
    return value ? std::optional(*value / divisor) : std::nullopt;
}

/// One of compare_ncu.py's entries; `read` takes a value from a summary.
template <typename Read>
Json deltaJson(const ComparisonRow& row, const std::string& stem, bool withPct, const Read& read) {
    const auto base = row.base ? read(row.base->summary) : std::nullopt;
    const auto other = row.other ? read(row.other->summary) : std::nullopt;
    const auto change = compareValues(base, other, Better::Neither);
    Json json{{"ref", base}};
    appendMember(json, stem, other);
    json["delta"] = change.delta;
    if (withPct) {
        json["delta_pct"] = change.changePct;
    }
    return json;
}

Json compareNcuKernelJson(const ComparisonRow& row, const std::string& stem) {
    const auto metricJson = [&](Metric metric, double divisor = 1) {
        return deltaJson(row, stem, !isStall(metric), [=](const Summary& summary) {
            return scaled(summary.metrics[metric], divisor);
        });
    };
    auto stalls = Json::object();
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        const auto metric = stallMetric(reason);
        if ((row.base && row.base->summary.metrics[metric]) ||
            (row.other && row.other->summary.metrics[metric])) {
            stalls[info(metric).id] = metricJson(metric);
        }
    }
    return {{"time_share_pct", deltaJson(row, stem, true, std::mem_fn(&Summary::timeSharePct))},
            {"time_ms",
             deltaJson(row, stem, true,
                       [](const Summary& summary) { return scaled(summary.durationNs, 1e6); })},
            {"tensor_core_active_pct_mean", metricJson(Metric::TensorActivePct)},
            {"occupancy_pct_mean", metricJson(Metric::OccupancyPct)},
            {"dram_gbps_mean", metricJson(Metric::DramBytesPerS, 1e9)},
            {"l2_throughput_pct_mean", metricJson(Metric::L2Pct)},
            {"stall_ratios", std::move(stalls)}};
}

} // namespace

std::string toComparisonJson(std::span<const Comparison> comparisons, std::size_t top,
                             std::optional<double> failAbovePct, bool gatesWallTime) {
    const auto comparisonJson = [&](const Comparison& comparison) {
        auto json = jsonObject(24);
        json["against"] = comparison.other->label();
        json["warnings"] = warningsJson(allWarnings(comparison));
        json["baseline_ns"] = comparison.baseNs;
        json["duration_ns"] = comparison.otherNs;
        json["change_pct"] = comparison.changePct;
        json["status"] = statusId(comparison.status);
        if (failAbovePct) {
            json["regression"] = comparison.hasRegression(*failAbovePct) ||
                                 (gatesWallTime && comparison.hasWallRegression(*failAbovePct));
        }
        addWorkAndWall(json, comparison);
        json["rows"] = jsonArray(firstRows(comparison, top), [&](const ComparisonRow& row) {
            return comparedRowJson(comparison, row);
        });
        json["categories"] = jsonArray(comparison.categories, shiftJson);
        json["ranges"] = jsonArray(comparison.ranges, shiftJson);
        return json;
    };
    return toJsonText(
        {{"schema", jsonSchema},
         {"baseline", comparisons.front().base->label()},
         {"comparisons", jsonArray(comparisons, comparisonJson)},
         {"trend", comparisons.size() > 1 ? trendJson(trendOf(comparisons), top) : Json()}});
}

std::string toCompareNcuJson(std::span<const Comparison> comparisons,
                             std::span<const std::string> stems, std::size_t top) {
    auto array = Json::array();
    for (std::size_t index = 0; index < comparisons.size(); ++index) {
        // The stem is a key beside these three.
        auto stem = stems[index + 1];
        stem += stem == "ref" || stem == "delta" || stem == "delta_pct" ? "_other" : "";
        const auto rows = firstRows(comparisons[index], top);
        auto kernels = jsonObject(rows.size());
        std::map<std::string_view, int> uses;
        for (const auto& row : rows) {
            const int use = ++uses[row.name];
            appendMember(kernels, use == 1 ? row.name : row.name + " #" + std::to_string(use),
                         compareNcuKernelJson(row, stem));
        }
        array.push_back({{"against", stem}, {"kernels", std::move(kernels)}});
    }
    return toJsonText({{"reference", stems[0]}, {"comparisons", std::move(array)}});
}

} // namespace rafter
