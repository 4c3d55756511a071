#include "model/export/document/ReportDocument.h"

#include "model/analysis/Overview.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/Finding.h"
#include "model/base/Utf8.h"
#include "model/base/Version.h"
#include "model/export/document/ComparisonDocument.h"
#include "model/export/document/SourceDocument.h"
#include "model/export/document/SummaryDocument.h"
#include "model/export/document/Takeaways.h"
#include "model/profile/metrics/Catalogue.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

using enum Metric;

constexpr std::size_t tableRows = 40;
constexpr std::size_t hostRows = 10;
constexpr std::size_t longestName = 600;

constexpr std::array kernelMetrics{
    ComputePct,      MemoryPct,    DramBytesPerS,           FlopPerS, TensorElapsedPct,
    TensorActivePct, OccupancyPct, TheoreticalOccupancyPct, L2HitPct};

std::string describeDevice(const Device& device) {
    auto text = device.name.empty() ? "Not named in the profile" : device.name;
    if (device.computeCapability) {
        text += ", compute capability " + device.computeCapability->text();
    }
    if (device.smCount) {
        text += fmt::format(", {} SMs", *device.smCount);
    }
    if (device.dramBytesPerS) {
        text += ", " + formatQuantity(device.dramBytesPerS, Unit::BytesPerSecond) + " of DRAM";
    }
    return text;
}

/// "cuda_version" becomes "CUDA version".
std::string factLabel(std::string key) {
    std::ranges::replace(key, '_', ' ');
    if (key.starts_with("cuda ")) {
        return "CUDA" + key.substr(4);
    }
    if (!key.empty() && key[0] >= 'a' && key[0] <= 'z') {
        key[0] = static_cast<char>(key[0] - 'a' + 'A');
    }
    return key;
}

void addPlatform(Document& document, const ReportContent& content) {
    const std::map<std::string, std::string> toolNames{{"ncu", "Nsight Compute"},
                                                       {"nsys", "Nsight Systems"},
                                                       {"pytorch", "PyTorch's profiler"},
                                                       {"rafter", "Rafter"}};
    const auto& profile = content.run->profile();
    TextTable table{{{"Item"}, {"Value"}}};
    for (std::size_t device = 0; device < profile.devices.size(); ++device) {
        if (content.run->model(static_cast<std::uint16_t>(device)) == device) {
            table.rows.push_back({{"GPU", describeDevice(profile.devices[device])}});
        }
    }
    if (const auto& tool = profile.capture.tool; !tool.empty()) {
        table.rows.push_back({{"Profiler", toolNames.contains(tool) ? toolNames.at(tool) : tool}});
    }
    auto facts = profile.capture.settings;
    for (const auto& [key, value] : content.userFacts) {
        facts[key] = value;
    }
    for (const auto& [key, value] : facts) {
        table.rows.push_back({{factLabel(key), value}});
    }
    document.heading(2, "Platform");
    document.add(std::move(table));
    addWarnings(document, profile.warnings);
}

std::string describeLaunch(const Profile& profile, const Summary& summary) {
    const auto& config = configOf(profile, profile.launches.config[summary.longestEntry]);
    auto text = describeConfig(config);
    const auto add = [&text](const std::string& part) {
        text += (text.empty() ? "" : ", ") + part;
    };
    if (config.registersPerThread) {
        add(fmt::format("{} registers a thread", *config.registersPerThread));
    }
    if (config.sharedBytes) {
        add(*config.sharedBytes == 0
                ? "no shared memory"
                : formatQuantity(config.sharedBytes, Unit::Bytes) + " of shared memory a block");
    }
    if (text.empty()) {
        return text;
    }
    text += summary.config == none ? " (its longest configuration)." : ".";
    if (summary.occupancy && summary.occupancy->limiter != Limiter::Warps) {
        text += fmt::format(" Occupancy is limited by {}.", limiterLabel(*summary.occupancy));
    }
    return text;
}

std::string describeRoof(const RooflinePoint& point) {
    if (point.placement != Placement::Plotted || !point.pctOfRoof || !point.precision) {
        return {};
    }
    return fmt::format("It reaches {} of its {} roof, at {}.", pctText(point.pctOfRoof),
                       point.underMemoryRoof ? "DRAM" : precisionLabel(*point.precision),
                       formatQuantity(point.flopPerByte, Unit::FlopPerByte));
}

void addKernel(Document& document, const ReportContent& content, const Grouping& kernels,
               std::size_t group) {
    const auto& run = *content.run;
    const auto summary = summarise(run, kernels, group);
    const auto verdict = verdictOf(run, kernels.entries(group));
    document.heading(3, fmt::format("{}. {}", group + 1, summary.shortName));
    if (summary.name != summary.shortName) {
        document.add(Document::Code{elideMiddle(summary.name, longestName)});
    }
    Document::List facts{
        .items = {
            {"Time:", !summary.durationNs
                          ? ""
                          : fmt::format("{}{}, {} of the run.", timeText(summary.durationNs),
                                        summary.launches ? " in " + counted(*summary.launches,
                                                                            "launch", "launches")
                                                         : "",
                                        pctText(summary.timeSharePct))},
            {"Launch:", describeLaunch(run.profile(), summary)},
            {"Verdict:", verdict.sentence},
            {"Roofline:",
             describeRoof(rooflinePoint(summary.metrics, run.profile().devices[summary.device],
                                        MemoryLevel::Dram, content.peaks))},
        }};
    std::erase_if(facts.items, [](const Document::Paragraph& item) { return item.text.empty(); });
    for (const auto& finding : verdict.findings) {
        facts.items.push_back(findingParagraph(finding));
    }
    document.add(std::move(facts));
    TextTable table{.rows = {{}}};
    for (const auto metric : kernelMetrics) {
        if (const auto value = summary.metrics[metric]) {
            table.columns.push_back({info(metric).label, true});
            table.rows[0].cells.emplace_back(value, info(metric).unit);
        }
    }
    if (!table.columns.empty()) {
        document.add(std::move(table));
    }
    addCostliestLines(document, run.profile().kernels[summary.kernel], content.withSource);
}

void addGlossary(Document& document, const Run& run) {
    Document::List terms{
        .items = {{"Kernel, launch:", "A function that runs on the GPU, and one call of it."},
                  {"SM, block, warp:",
                   "A GPU has many streaming multiprocessors. A launch is a grid of blocks; each "
                   "block runs on one SM, in warps of 32 threads."},
                  {"Up to:", "An upper estimate of what a fix saves, capped by the next limit that "
                             "the kernel would meet. Savings overlap, so do not add them up."}}};
    if (run.has(ComputePct)) {
        terms.items.push_back({"Bound:", "The busiest unit. Busy is not the same as useful: a "
                                         "finding names the waste."});
    }
    if (run.has(FlopPerS)) {
        terms.items.push_back({"Roof:", "The most operations a second that the GPU allows, given "
                                        "the kernel's precision and its operations per byte."});
    }
    for (const auto metric : kernelMetrics) {
        if (run.has(metric)) {
            terms.items.push_back({info(metric).label + ':', info(metric).help});
        }
    }
    document.heading(2, "Terms");
    document.add(std::move(terms));
}

void addImages(Document& document, std::vector<Document::Image> images) {
    for (auto& image : images) {
        document.add(std::move(image));
    }
}

} // namespace

Document reportDocument(ReportContent content) {
    const auto& run = *content.run;
    const auto entries = allEntries(run);
    const RunListing listing{run, entries, groupEntries(run, entries, GroupBy::Kernel), tableRows};
    const auto overview = overviewOf(run, entries);

    Document document;
    document.heading(1, "GPU profile: " + run.label());
    document.paragraph(fmt::format(
        "{}{}{}{}. Written by Rafter {}; the terms are explained at the end.",
        overview.launches ? counted(*overview.launches, "launch", "launches") + " of " : "",
        counted(overview.kernels, "kernel", "kernels"),
        overview.durationNs ? ", " + timeText(overview.durationNs) + " of GPU time" : "",
        run.deviceLabel().empty() ? "" : ", on " + run.deviceLabel(), version()));
    auto takeaways = takeawaysOf(run);
    if (content.comparison) {
        takeaways.insert(takeaways.begin(),
                         {"Against the baseline.", describeComparison(*content.comparison)});
    }
    if (!takeaways.empty()) {
        document.heading(2, "Takeaways");
        document.add(Document::List{.items = std::move(takeaways)});
    }
    addFixFirst(document, run, entries, everyRow);
    if (content.comparison) {
        addComparison(document, *content.comparison, tableRows, 2);
        if (content.trend) {
            addTrend(document, *content.trend, tableRows, 2);
        }
        addImages(document, std::move(content.comparisonPlots));
    }
    addPlatform(document, content);
    addGroupTable(document, listing);
    if (!content.plots.empty()) {
        document.heading(2, "Plots");
        addImages(document, std::move(content.plots));
    }
    const auto shown = std::min(content.topKernels, listing.grouping.groups.size());
    if (shown > 0) {
        document.heading(2, "The longest kernels, one by one");
    }
    for (std::size_t group = 0; group < shown; ++group) {
        addKernel(document, content, listing.grouping, group);
    }
    addHostTables(document, run, hostRows);
    addCounterHint(document, run);
    addGlossary(document, run);
    if (!content.license.empty()) {
        document.heading(2, "Licence");
        document.add(Document::Code{std::move(content.license)});
    }
    return document;
}

} // namespace rafter
