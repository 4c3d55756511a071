#include "ui/report/WriteReport.h"

#include "model/analysis/Subset.h"
#include "model/analysis/compare/Pairing.h"
#include "model/base/Ascii.h"
#include "model/export/Anonymize.h"
#include "model/export/SummaryCsv.h"
#include "model/export/document/ReportDocument.h"
#include "model/export/json/MetadataJson.h"
#include "model/files/AtomicFile.h"
#include "model/files/Attachment.h"
#include "ui/charts/export/ChartFiles.h"
#include "ui/charts/kinds/Charts.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <QThread>

#include <algorithm>

namespace rafter {
namespace {

namespace fs = std::filesystem;

/// Paths within the report's folder, and their content.
using Files = std::vector<std::pair<std::string, std::string>>;

/// Existing documents link to these names, so they are written even if they can only say what the
/// profile lacks.
constexpr std::array<std::pair<std::string_view, std::string_view>, 3> linkedPlots{{
    {"utilization", "roofline_tensor_vs_bandwidth"},
    {"stalls", "warp_stall_breakdown"},
    {"occupancy", "sm_occupancy"},
}};

constexpr std::array<std::string_view, 6> comparedPlots{"trend",    "changes", "breakdown",
                                                        "roofline", "stalls",  "occupancy"};

struct Plot {
    Document::Image image;
    std::vector<Document::Image>* shownIn = nullptr;
    std::future<Result<std::string>> png;
};

Result<RunPtr> filtered(const RunPtr& run, const Filter& filter) {
    if (!run || filter == Filter{}) {
        return run;
    }
    const auto entries = selectEntries(*run, filter);
    if (!entries) {
        return tl::unexpected(entries.error());
    }
    if (entries->empty()) {
        return fail("no kernel passes the filter", {}, run->label());
    }
    return std::make_shared<const Run>(subsetOf(run->profile(), *entries), run->label());
}

/// One run as it was given, after the filter, and with the names that the report shows.
struct Stages {
    RunPtr given;
    RunPtr filtered;
    RunPtr shown;

    /// Empty for a kernel that the filter has left out. An unknown name stays, to be refused.
    std::optional<std::string> shownName(const std::string& name) const {
        const auto index = findKernel(given->profile(), name);
        if (index == none) {
            return name;
        }
        const auto kept = findKernel(filtered->profile(), given->profile().kernels[index].name);
        return kept == none ? std::nullopt : std::optional(shown->profile().kernels[kept].name);
    }
};

KernelPairs shownPairs(const KernelPairs& pairs, const Stages& baseline, const Stages& run) {
    KernelPairs shown;
    for (const auto& [baseName, name] : pairs) {
        const auto first = baseline.shownName(baseName);
        const auto second = run.shownName(name);
        if (first && second) {
            shown.emplace_back(*first, *second);
        }
    }
    return shown;
}

Result<ReportContent> analyse(const ReportRequest& request) {
    auto given = request.between;
    given.insert(given.begin(), request.baseline);
    given.push_back(request.run);
    std::erase(given, nullptr);
    std::vector<RunPtr> kept;
    std::vector<const Run*> pointers;
    for (const auto& each : given) {
        const auto subset = filtered(each, request.filter);
        if (!subset) {
            return tl::unexpected(subset.error());
        }
        pointers.push_back(kept.emplace_back(*subset).get());
    }
    const auto shown = !request.anonymize ? kept
                       : kept.size() > 1  ? anonymize(pointers)
                                          : std::vector{anonymize(*kept.front())};
    const Stages baseline{given.front(), kept.front(), shown.front()};
    const Stages run{given.back(), kept.back(), shown.back()};
    ReportContent content{.run = run.shown,
                          .peaks = request.peaks,
                          .topKernels = request.topKernels,
                          .withSource = request.withSource};
    if (request.baseline) {
        const CompareOptions options{.pairs = shownPairs(request.pairs, baseline, run),
                                     .acceptsSuggestedPairs = request.acceptsSuggestedPairs};
        if (shown.size() > 2) {
            auto trend = trendOf(shown, 0, options);
            if (!trend) {
                return tl::unexpected(trend.error());
            }
            content.trend = std::move(*trend);
        }
        auto comparison = compareRuns(baseline.shown, run.shown, options);
        if (!comparison) {
            return tl::unexpected(comparison.error());
        }
        if (const auto paired = requirePairs(*comparison); !paired) {
            return tl::unexpected(paired.error());
        }
        content.comparison = std::move(*comparison);
    }
    return content;
}

std::future<Result<std::string>> renderOnApplicationThread(const ChartData& chart) {
    std::future<Result<std::string>> png;
    auto* application = QCoreApplication::instance();
    QMetaObject::invokeMethod(
        application, [&] { png = renderChart(chart, ChartFormat::Png); },
        application->thread() == QThread::currentThread() ? Qt::DirectConnection
                                                          : Qt::BlockingQueuedConnection);
    return png;
}

std::vector<Plot> startPlots(ReportContent& content) {
    std::vector<Plot> plots;
    const auto start = [&plots](const ChartData& chart, std::string_view name, auto* shownIn) {
        const auto path = "plots/" + std::string(name) + ".png";
        plots.push_back({{chart.title, path}, shownIn, renderOnApplicationThread(chart)});
    };
    ChartInput input{.run = content.run, .entries = allEntries(*content.run)};
    input.options.peaks = content.peaks;
    for (const auto* chart : allCharts()) {
        const auto* linked = std::ranges::find(linkedPlots, chart->id(),
                                               [](const auto& plot) { return plot.first; });
        const bool available = !chart->unavailable(input);
        if (linked != linkedPlots.end()) {
            start(chart->build(input), linked->second, available ? &content.plots : nullptr);
        } else if (available && chart != &scatterChart) {
            start(chart->build(input), chart->id(), &content.plots);
        }
    }
    if (content.comparison) {
        input.comparison = std::make_shared<const Comparison>(*content.comparison);
        input.trend = content.trend ? std::make_shared<const Trend>(*content.trend) : nullptr;
        for (const auto id : comparedPlots) {
            if (const auto* chart = findChart(id); !chart->unavailable(input)) {
                start(chart->build(input), "comparison_" + std::string(id),
                      &content.comparisonPlots);
            }
        }
    }
    return plots;
}

Result<Files> makeFiles(const ReportRequest& request, ReportContent content) {
    auto metadata = makeMetadata(*content.run, request.metadataFile);
    auto license =
        request.licenseFile.empty() ? std::string() : readAttachment(request.licenseFile);
    if (!metadata || !license) {
        return tl::unexpected(metadata ? license.error() : metadata.error());
    }
    const auto& run = *content.run;
    Files files{
        {"summary.csv", toSummaryCsv(run, groupEntries(run, allEntries(run), GroupBy::Kernel))},
        {"METADATA.json", std::move(metadata->json)}};
    if (!request.licenseFile.empty()) {
        files.emplace_back("LICENSE", *license);
    }
    for (auto& plot : startPlots(content)) {
        auto png = plot.png.get();
        if (!png) {
            return tl::unexpected(png.error());
        }
        files.emplace_back(plot.image.path, *png);
        if (plot.shownIn != nullptr) {
            plot.image.pngBase64 = QByteArray::fromStdString(*png).toBase64().toStdString();
            plot.shownIn->push_back(std::move(plot.image));
        }
    }
    content.userFacts = std::move(metadata->userFacts);
    content.license = std::move(*license);
    const auto document = reportDocument(std::move(content));
    files.emplace_back("REPORT.md", toMarkdown(document));
    files.emplace_back("report.html", toHtml(document));
    return files;
}

/// The plots that an earlier report in the folder shows. They hold other data, and names that this
/// one may be meant to hide.
std::vector<std::string> earlierPlots(const fs::path& folder) {
    const auto report = readAttachment(folder / "REPORT.md").value_or("");
    std::vector<std::string> names;
    if (text::holds(report, "Written by Rafter")) {
        const QRegularExpression link(R"(\]\((plots/\w+\.png)\))");
        for (const auto& match : link.globalMatch(QString::fromStdString(report))) {
            names.push_back(match.captured(1).toStdString());
        }
    }
    return names;
}

Result<void> writeFiles(Files files, const ReportRequest& request, const fs::path& folder) {
    // A licence that is already in its place stays as it is.
    std::erase_if(files, [&](const auto& file) {
        return file.first == "LICENSE" &&
               OutputGuard{{request.licenseFile}}.isInput(folder / file.first);
    });
    auto guard = request.guard;
    guard.inputs.insert(guard.inputs.end(), {request.metadataFile, request.licenseFile});
    auto stale = earlierPlots(folder);
    std::vector<FileContent> outputs;
    for (const auto& [name, content] : files) {
        if (auto allowed = guard.check(folder / name, name == "summary.csv" ? "summary-csv" : "");
            !allowed) {
            allowed.error().advice = "Choose another folder.";
            return allowed;
        }
        outputs.push_back({folder / name, content});
        std::erase(stale, name);
    }
    std::error_code error;
    if (!fs::create_directories(folder / "plots", error) && error) {
        return fail("cannot make the folder: " + error.message(), {}, folder.string());
    }
    auto written = writeAtomically(outputs);
    for (const auto& name : stale) {
        if (written && guard.check(folder / name) && !fs::remove(folder / name, error) && error) {
            return fail("cannot remove this earlier plot: " + error.message(), {},
                        (folder / name).string());
        }
    }
    return written;
}

} // namespace

Result<void> writeReport(const ReportRequest& request, const fs::path& folder) {
    if (folder.empty()) {
        return fail("the report's folder has no name", "Give one, or . for the current folder.");
    }
    return analyse(request)
        .and_then([&](ReportContent content) { return makeFiles(request, std::move(content)); })
        .and_then([&](Files files) { return writeFiles(std::move(files), request, folder); });
}

} // namespace rafter
