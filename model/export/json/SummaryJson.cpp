#include "model/export/json/SummaryJson.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/Overview.h"
#include "model/analysis/Roofline.h"
#include "model/analysis/findings/Finding.h"
#include "model/base/Utf8.h"
#include "model/export/json/JsonParts.h"
#include "model/export/json/TimelineJson.h"

#include <future>
#include <thread>

namespace rafter {
namespace {

/// With `profile`, each finding lists its kernels.
Json findingsJson(std::span<const Finding> findings, const Profile* profile) {
    return jsonArray(findings, [profile](const Finding& finding) {
        auto json = jsonObject(12);
        json["id"] = finding.id;
        json["title"] = finding.title;
        json["saving_ns"] = std::round(finding.savingNs.value_or(missing));
        if (profile != nullptr) {
            json["kernels"] = jsonArray(finding.kernels, [profile](std::uint32_t kernel) {
                return profile->kernels[kernel].name;
            });
            json["short_names"] = jsonArray(finding.kernels, [profile](std::uint32_t kernel) {
                return profile->kernels[kernel].shortName;
            });
        }
        json["evidence"] = finding.evidence;
        json["advice"] = finding.advice;
        json["file"] = finding.file;
        json["line"] = finding.line;
        auto& observations = json["observations"] = Json::object();
        for (const auto& observation : finding.observations) {
            observations[observation.id] = observation.value;
        }
        return json;
    });
}

void addOverview(Json& json, const Overview& overview) {
    json["launches"] = overview.launches;
    json["duration_ns"] = overview.durationNs;
    json["kernels"] = overview.kernels;
    json["matmul_ns"] = overview.matmulNs;
    json["tensor_active_pct"] = overview.tensorActivePct;
    json["occupancy_pct"] = overview.occupancyPct;
    const auto activity =
        overview.activity ? GpuTime(*overview.activity) : GpuTime{missing, missing};
    json["span_ns"] = activity.spanNs;
    json["busy_ns"] = activity.busyNs;
    json["idle_ns"] = activity.idleNs();
    json["counters_matched_pct"] = overview.joinedPct;
}

Json rooflineJson(const RooflinePoint& point) {
    if (point.placement == Placement::NoCounters) {
        return {};
    }
    return {{"precision", textOrNull(point.precision ? precisionId(*point.precision) : "")},
            {"peak_flop_per_s", point.compute ? point.compute->value : missing},
            {"peak_bytes_per_s", point.memory ? point.memory->value : missing},
            {"attainable_flop_per_s", point.attainableFlopPerS},
            {"pct_of_roof", point.pctOfRoof}};
}

void addKernelFields(Json& row, const Run& run, const Summary& summary) {
    const auto& profile = run.profile();
    const auto& config = configOf(profile, summary.config);
    row["normalised_name"] = profile.kernels[summary.kernel].normalisedName;
    row["grid"] = config.grid;
    row["block"] = config.block;
    row["occupancy_limiter"] =
        textOrNull(summary.occupancy ? limiterId(summary.occupancy->limiter) : "");
    row["second_occupancy_limiter"] = textOrNull(
        summary.occupancy && summary.occupancy->isLimitedByBoth() ? limiterId(Limiter::SharedMemory)
                                                                  : "");
    row["roofline"] = rooflineJson(rooflinePoint(summary.metrics, profile.devices[summary.device]));
}

void addShapeFields(Json& row, const Run& run, std::uint32_t index, const Summary& summary) {
    const auto shape = index == none ? Shape() : run.operators().shapes[index];
    row["operator"] = textOrNull(shape.op);
    row["shape"] = textOrNull(shape.text);
    row["calls"] = summary.calls;
    row["flop_per_call"] = shape.work ? shape.work->flops : missing;
    row["bytes_per_call"] = shape.work ? shape.work->bytes : missing;
    row["roofline"] =
        rooflineJson(rooflinePoint(summary.metrics, run.profile().devices[summary.device]));
}

void addLaunchFields(Json& row, const Profile& profile, std::uint32_t entry) {
    const auto launch = profile.launches[entry];
    row["index"] = entry;
    row["start_ns"] = launch.startNs == noTime ? Json() : Json(launch.startNs);
    row["stream"] = launch.stream == none ? Json() : Json(launch.stream);
    row["range"] = textOrNull(profile.rangePath(launch.range));
    row["operator"] = textOrNull(launch.op == none ? "" : profile.operators[launch.op]);
}

Json countersJson(const RunListing& listing, Entries entries, const Summary& summary) {
    const auto& counters = listing.run.profile().counters;
    auto json = jsonObject(listing.extraColumns.size() +
                           (listing.allCounters ? counters.columnCount() : 0));
    for (const auto& quantity : listing.extraColumns) {
        if (!listing.allCounters || counters.findColumn(quantity.name()) == none) {
            json[printableUtf8(quantity.name())] = quantity.of(listing.run, entries, summary);
        }
    }
    if (listing.allCounters) {
        const auto values = aggregateCounters(listing.run, entries);
        const auto row = listing.run.profile().launches.counterRow[summary.longestEntry];
        for (std::uint32_t column = 0; column < values.size(); ++column) {
            const auto text = row == none ? std::nullopt : counters.text(row, column);
            appendMember(json, counters.name(column), text ? Json(*text) : Json(values[column]));
        }
    }
    return json;
}

Json groupRowJson(const RunListing& listing, std::size_t group) {
    const auto& run = listing.run;
    const auto entries = listing.grouping.entries(group);
    const auto summary = summarise(run, listing.grouping, group);
    auto row = jsonObject(48);
    row["name"] = summary.name;
    row["short_name"] = summary.shortName;
    row["category"] = textOrNull(summary.category ? categoryId(*summary.category) : "");
    row["launches"] = summary.launches;
    row["duration_ns"] = summary.durationNs;
    row["time_share_pct"] = summary.timeSharePct;
    row["mean_ns"] = summary.duration.meanNs;
    row["median_ns"] = summary.duration.medianNs;
    row["min_ns"] = summary.duration.minNs;
    row["max_ns"] = summary.duration.maxNs;
    row["stddev_ns"] = summary.duration.stddevNs;
    row["device"] = summary.device;
    row["bound"] = boundId(summary.bound);
    if (listing.listsKernels()) {
        addKernelFields(row, run, summary);
    }
    if (listing.grouping.by == GroupBy::Shape) {
        addShapeFields(row, run, listing.grouping.groups[group].key, summary);
    }
    if (listing.grouping.by == GroupBy::Launch) {
        addLaunchFields(row, run.profile(), entries.front());
    }
    addMetrics(row, run, summary.metrics);
    if (listing.allCounters || !listing.extraColumns.empty()) {
        row["counters"] = countersJson(listing, entries, summary);
    }
    const auto verdict = listing.listsKernels() ? verdictOf(run, entries) : Verdict();
    if (listing.listsKernels()) {
        row["verdict"] = verdict.sentence;
        row["at_roof"] = verdict.atRoof;
        row["collect_command"] = textOrNull(verdict.collectCommand);
    }
    row["findings"] = findingsJson(verdict.findings, nullptr);
    return row;
}

Json rangeTotalRowsJson(const RunListing& listing) {
    auto totals = rangeTotals(listing.run);
    totals.resize(std::min(totals.size(), listing.top));
    return jsonArray(totals, [&run = listing.run](const RangeTotal& total) {
        Json row{{"name", total.name},
                 {"short_name", total.name},
                 {"category", nullptr},
                 {"launches", total.kernelLaunches},
                 {"duration_ns", total.kernelNs},
                 {"time_share_pct",
                  100 * total.kernelNs.value_or(missing) / run.durationNs().value_or(missing)},
                 {"bound", boundId(Bound::Unknown)}};
        addMetrics(row, run, {});
        row["findings"] = Json::array();
        return row;
    });
}

Json hostTablesJson(const Run& run, const Scope& scope) {
    auto json = jsonObject(3);
    json["ranges"] = jsonArray(rangeTotals(run), [](const RangeTotal& total) {
        auto row = jsonObject(6);
        row["name"] = total.name;
        row["instances"] = total.instances;
        row["cpu_ns"] = total.cpuNs;
        row["projected_ns"] = total.projectedNs;
        row["kernel_ns"] = total.kernelNs;
        row["launches"] = total.kernelLaunches;
        return row;
    });
    json["transfers"] = jsonArray(transferTotals(run.profile(), scope), [](const auto& total) {
        return Json{{"kind", transferKindId(total.kind)},
                    {"count", total.count},
                    {"duration_ns", total.durationNs},
                    {"bytes", total.bytes},
                    {"bytes_per_s", total.bytesPerS}};
    });
    json["api_calls"] = jsonArray(apiTotals(run.profile(), scope), [](const auto& total) {
        return Json{{"name", total.name},
                    {"calls", total.calls},
                    {"duration_ns", total.totalNs},
                    {"min_ns", total.minNs},
                    {"max_ns", total.maxNs}};
    });
    return json;
}

Json expectationJson(const ExpectationResult& result) {
    return {{"name", result.name},     {"short_name", result.shortName},
            {"metric", result.metric}, {"relation", result.relation},
            {"target", result.target}, {"actual", result.actual},
            {"met", result.met}};
}

/// The rows from `first` to before `last`, as the text that they have inside the document. As a
/// tree, a million rows would take several times the memory of their text.
std::string groupRowsText(const RunListing& listing, std::size_t first, std::size_t last) {
    std::string text;
    for (auto group = first; group < last; ++group) {
        text += group == 0 ? "" : ",";
        const auto row = toJsonText(groupRowJson(listing, group));
        for (std::size_t line = 0, end = 0; line < row.size(); line = end + 1) {
            end = row.find('\n', line);
            text.append("\n    ").append(row, line, end - line);
        }
    }
    return text;
}

} // namespace

std::string toSummaryJson(const RunListing& listing) {
    const auto& run = listing.run;
    const auto& profile = run.profile();
    const auto groups = listing.listsRangeTotals() ? 0 : listing.rowCount();
    // Idle time takes the longest, on one thread. More than are needed here would only delay it.
    constexpr std::size_t worthAThread = 200;
    const auto parts = std::clamp<std::size_t>(
        groups / worthAThread, 1, std::clamp(std::thread::hardware_concurrency(), 1U, 8U));
    std::vector<std::future<std::string>> comingRows(parts);
    for (std::size_t part = 0; part < parts; ++part) {
        comingRows[part] = std::async(groupRowsText, std::cref(listing), groups * part / parts,
                                      groups * (part + 1) / parts);
    }
    auto comingFindings =
        std::async([&] { return fixFirst(run, listing.entries, listing.filter); });
    auto hostTables = hostTablesJson(run, listing.filter.scope());

    auto json = jsonObject(48);
    json["schema"] = jsonSchema;
    json["format"] = profile.capture.format;
    json["by"] = groupById(listing.grouping.by);
    const auto overview = overviewOf(run, listing.entries, listing.filter);
    addOverview(json, overview);
    json["devices"] = devicesJson(profile);
    json["capture"] = captureJson(profile.capture);
    json["warnings"] = warningsJson(profile.warnings);
    json["rows"] = listing.listsRangeTotals() ? rangeTotalRowsJson(listing) : Json::array();
    json["findings"] = findingsJson(comingFindings.get(), &profile);
    for (const auto& table : hostTables.items()) {
        json[table.key()] = std::move(table.value());
    }
    addTimeline(json, run, overview, listing.filter.scope());
    if (listing.grouping.by == GroupBy::Shape) {
        json["modelled_pct"] = modelledPct(run, listing.entries);
    }
    if (!listing.expectations.empty()) {
        json["expectations"] = jsonArray(listing.expectations, expectationJson);
    }

    auto frame = toJsonText(std::move(json));
    if (groups == 0) {
        return frame;
    }
    constexpr std::string_view rowsOpening = "\n  \"rows\": [";
    const auto rowsAt = frame.find(rowsOpening) + rowsOpening.size();
    auto text = frame.substr(0, rowsAt);
    for (auto& rows : comingRows) {
        text += rows.get();
    }
    text.append("\n  ").append(frame, rowsAt);
    return text;
}

} // namespace rafter
