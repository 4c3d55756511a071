#include "model/import/formats/summary_csv/SummaryRows.h"

#include "model/base/Utf8.h"
#include "model/import/formats/summary_csv/FormulaGuard.h"
#include "model/import/formats/summary_csv/SharedColumns.h"
#include "model/import/shared/text/Spelling.h"
#include "model/profile/metrics/Catalogue.h"

#include <algorithm>

namespace rafter::summary_csv {
namespace {

using namespace text;

/// Those that describe the row, or follow from the others.
bool isNoMetric(std::string_view key) {
    return key.empty() || key.starts_with("unnamed") ||
           isOneOf(key, {"kernelname",
                         "gputimedurationns",
                         "timems",
                         "timesharepct",
                         "shortname",
                         "category",
                         "launches",
                         "bound",
                         "meanns",
                         "medianns",
                         "minns",
                         "maxns",
                         "stddevns",
                         "grid",
                         "block",
                         "carveoutbytes",
                         "parentrange",
                         "incomplete",
                         "estimated",
                         "device",
                         "computecapability",
                         "smcount",
                         "deviceclockhz",
                         "devicedrambytespers",
                         "devicel2bytes",
                         "tool",
                         "timing",
                         "clockcontrol",
                         "cachecontrol",
                         "units",
                         "pid",
                         "processid"});
}

std::optional<Metric> stallOf(std::string_view key) {
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        if (key == folded(info(stallMetric(reason)).id)) {
            return stallMetric(reason);
        }
    }
    for (const std::string_view older : {"branch", "dispatch", "sleep", "memory_dependency"}) {
        if (key == "stall" + folded(older) + "ratio") {
            return stallMetric(*findStall(older));
        }
    }
    return std::nullopt;
}

std::optional<Metric> metricOf(Columns& columns, Column column) {
    const auto& key = columns[column].key;
    for (const auto& [name, metric, exponent] : sharedColumns) {
        if (key == folded(name)) {
            columns.offerUnit(column, {.exponent = exponent, .known = true});
            return metric;
        }
    }
    if (key.starts_with("stall")) {
        return stallOf(key);
    }
    const auto found = std::ranges::find_if(
        catalogue(), [&key](const MetricInfo& entry) { return folded(entry.id) == key; });
    return found == catalogue().end() ? std::nullopt : std::optional(found->metric);
}

std::string textOf(const Row& row, std::string_view key) {
    return std::string(unguardFormula(row.name(row.columns().find({key}))));
}

std::optional<std::uint32_t> wholeOf(const Row& row, std::string_view key) {
    const auto value = row.number(row.columns().find({key}));
    return value >= 0 && value < none
               ? std::optional(static_cast<std::uint32_t>(std::round(*value)))
               : std::nullopt;
}

Device deviceOf(const Row& row) {
    constexpr std::uint32_t mostSms = 1'000'000;
    const auto& columns = row.columns();
    const auto smCount = wholeOf(row, "smcount");
    return {
        .name = textOf(row, "device"),
        .computeCapability = parseComputeCapability(row.text(columns.find({"computecapability"}))),
        .smCount = smCount > 0U && smCount < mostSms ? std::optional<int>(*smCount) : std::nullopt,
        .smClockHz = row.number(columns.find({"deviceclockhz"})),
        .dramBytesPerS = row.number(columns.find({"devicedrambytespers"})),
        .l2Bytes = row.number(columns.find({"devicel2bytes"})),
    };
}

LaunchConfig configOf(const Row& row) {
    LaunchConfig config{.grid = row.dimensions(row.columns().find({"grid"})),
                        .block = row.dimensions(row.columns().find({"block"}))};
    // Without a block size, the row stands for several configurations and holds their means.
    if (config.block) {
        config.registersPerThread = wholeOf(row, "registersperthread");
        config.sharedBytes = wholeOf(row, "sharedbytesperblock");
        config.carveOutBytes = wholeOf(row, "carveoutbytes");
    }
    return config;
}

} // namespace

bool SummaryColumns::fits(const Columns& columns) {
    return columns.has({"kernelname"}) &&
           (columns.has({"gputimedurationns", "timems"}) ||
            std::ranges::any_of(sharedColumns, [&columns](const SharedColumn& shared) {
                return columns.has({folded(shared.name)});
            }));
}

SummaryColumns::SummaryColumns(Columns& columns) {
    for (const auto* key : {"gputimedurationns", "medianns", "minns", "maxns", "stddevns"}) {
        columns.offerUnit(columns.find({key}), parseUnit("ns"));
    }
    columns.offerUnit(columns.find({"timems"}), parseUnit("ms"));
    for (Column column = 0; column < columns.size(); ++column) {
        if (!isNoMetric(columns[column].key)) {
            m_metrics.push_back({column, metricOf(columns, column)});
        }
        // The names say the units, whatever a row under the header may claim.
        columns.offerUnit(column, {.known = true});
    }
}

bool SummaryColumns::isNested(const Row& row) {
    return !row.text(row.columns().find({"parentrange"})).empty();
}

SummaryRow SummaryColumns::read(const Row& row) const {
    const auto& columns = row.columns();
    const auto time = [&](std::string_view key) { return row.timeNs(columns.find({key})); };
    const auto inNs = time("gputimedurationns");
    const auto inMs = time("timems");
    SummaryRow read{
        .name = textOf(row, "kernelname"),
        .shortName = textOf(row, "shortname"),
        .category = categoryFromId(row.text(columns.find({"category"}))),
        .durationNs = inNs.value_or(inMs.value_or(missing)),
        .sum = {row.count(columns.find({"launches"})), time("minns"), time("maxns"),
                time("medianns"), time("stddevns")},
        .config = configOf(row),
        .device = deviceOf(row),
    };
    for (const auto& [column, metric] : m_metrics) {
        const auto value = metric || row.isNumber(column) ? row.number(column) : std::nullopt;
        read.metrics.push_back(value.value_or(missing));
    }
    return read;
}

Capture SummaryColumns::readCapture(const Row& row) {
    if (!row.columns().has({"tool"})) {
        return {.tool = "ncu", .settings = {{"timing", "replayed"}}};
    }
    Capture capture{.tool = printableUtf8(textOf(row, "tool"))};
    for (const auto key : settingColumns) {
        if (const auto value = textOf(row, folded(key)); !value.empty()) {
            capture.settings[std::string(key)] = printableUtf8(value);
        }
    }
    return capture;
}

} // namespace rafter::summary_csv
