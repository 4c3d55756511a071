#include "model/export/SummaryCsv.h"

#include "model/analysis/Summary.h"
#include "model/export/Csv.h"
#include "model/import/formats/summary_csv/SharedColumns.h"
#include "model/profile/metrics/Catalogue.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

using summary_csv::SharedColumn;
using summary_csv::sharedColumns;

/// A row's cells beside their headings, so that each column is spelled out once.
struct NamedCells {
    std::vector<std::string> headings;
    std::vector<std::string> cells;

    void text(std::string_view heading, std::string_view value) {
        headings.emplace_back(heading);
        cells.push_back(csvText(value));
    }
    void number(std::string_view heading, std::optional<double> value, int exponent = 0) {
        headings.emplace_back(heading);
        cells.push_back(csvNumber(value.value_or(missing) / std::pow(10.0, exponent)));
    }
    void dimensions(std::string_view heading, const std::optional<Dim3>& size) {
        text(heading, size ? fmt::format("({}, {}, {})", (*size)[0], (*size)[1], (*size)[2]) : "");
    }
};

void addSharedColumns(NamedCells& row, const Summary& summary) {
    row.text("kernel_name", summary.name);
    row.number("gpu_time_duration_ns", summary.durationNs);
    row.number("time_ms", summary.durationNs, 6);
    for (const auto& [name, metric, exponent] : sharedColumns) {
        row.number(name, summary.metrics[metric], exponent);
    }
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        row.number(info(stallMetric(reason)).id, summary.metrics[stallMetric(reason)]);
    }
    row.number("time_share_pct", summary.timeSharePct);
}

void addLaunchColumns(NamedCells& row, const Profile& profile, const Summary& summary) {
    row.text("short_name", summary.shortName);
    row.text("category", summary.category ? categoryId(*summary.category) : "");
    row.number("launches", summary.launches);
    row.text("bound", summary.bound == Bound::Unknown ? "" : boundId(summary.bound));
    row.number("mean_ns", summary.duration.meanNs);
    row.number("median_ns", summary.duration.medianNs);
    row.number("min_ns", summary.duration.minNs);
    row.number("max_ns", summary.duration.maxNs);
    row.number("stddev_ns", summary.duration.stddevNs);
    const auto& config = configOf(profile, summary.config);
    row.dimensions("grid", config.grid);
    row.dimensions("block", config.block);
    row.number("carve_out_bytes", config.carveOutBytes);
}

void addMetricColumns(NamedCells& row, const Run& run, const Summary& summary) {
    for (const auto& entry : catalogue()) {
        const bool isShared = isStall(entry.metric) ||
                              std::ranges::find(sharedColumns, entry.metric,
                                                &SharedColumn::metric) != sharedColumns.end();
        if (!isShared && run.has(entry.metric)) {
            row.number(entry.id, summary.metrics[entry.metric]);
        }
    }
}

void addCaptureColumns(NamedCells& row, const Capture& capture, const Device& device) {
    row.text("device", device.name);
    row.text("compute_capability",
             device.computeCapability ? device.computeCapability->text() : "");
    row.number("sm_count", device.smCount);
    row.number("device_clock_hz", device.smClockHz);
    row.number("device_dram_bytes_per_s", device.dramBytesPerS);
    row.number("device_l2_bytes", device.l2Bytes);
    row.text("tool", capture.tool);
    for (const auto key : summary_csv::settingColumns) {
        row.text(key, capture.setting(std::string(key)));
    }
}

NamedCells rowOf(const Run& run, GroupBy by, const Summary& summary, std::string_view parent,
                 bool hasEstimates) {
    const auto& profile = run.profile();
    NamedCells row;
    addSharedColumns(row, summary);
    addLaunchColumns(row, profile, summary);
    if (by == GroupBy::Range) {
        row.text("parent_range", parent);
    }
    addMetricColumns(row, run, summary);
    // What must not be forgotten when the file is opened again. Both columns are rare.
    if (profile.has(Caveat::Truncated) || profile.has(Caveat::Crashed)) {
        row.text("incomplete", profile.has(Caveat::Truncated) ? "truncated" : "profiler_error");
    }
    if (hasEstimates) {
        std::string ids;
        for (const auto& entry : catalogue()) {
            ids += summary.metrics[entry.metric] && summary.metrics.isEstimate(entry.metric)
                       ? (ids.empty() ? "" : " ") + entry.id
                       : "";
        }
        row.text("estimated", ids);
    }
    addCaptureColumns(row, profile.capture, profile.devices[summary.device]);
    return row;
}

} // namespace

std::string toSummaryCsv(const Run& run, const Grouping& grouping, std::size_t top) {
    const bool hasEstimates =
        std::ranges::any_of(grouping.order,
                            [&](auto entry) { return run.metrics(entry).hasEstimates(); }) ||
        grouping.by == GroupBy::Shape;
    auto csv = csvLine(rowOf(run, grouping.by, {}, {}, hasEstimates).headings);
    for (std::size_t group = 0; group < std::min(top, grouping.groups.size()); ++group) {
        const auto& [key, parent, begin, end, durationNs] = grouping.groups[group];
        const auto parentPath =
            parent == none ? "" : run.profile().rangePath(run.profile().ranges[key].parent);
        csv += csvLine(
            rowOf(run, grouping.by, summarise(run, grouping, group), parentPath, hasEstimates)
                .cells);
    }
    return csv;
}

} // namespace rafter
