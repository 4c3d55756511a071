#include "app/Console.h"
#include "app/InputOptions.h"
#include "model/analysis/Subset.h"
#include "ui/charts/export/OffscreenApplication.h"
#include "ui/report/WriteReport.h"

#include <algorithm>

namespace rafter {
namespace {

struct ReportOptions {
    std::string file;
    std::string folder;
    std::vector<std::string> baselines;
    std::string metadata;
    std::string license;
    std::optional<std::size_t> top;
    bool anonymize = false;
    bool withSource = false;
    FilterOptions filter;
    PairOptions pairs;
    PeakOptions peaks;
    InputOptions input;
};

/// The baseline whole, and the runs after it condensed. A report names no folder, so runs with the
/// same file name are told apart by their role or their place.
Result<std::vector<RunPtr>> openEarlierRuns(const ReportOptions& options) {
    auto input = options.input;
    input.countersFile.clear();
    std::vector<RunPtr> runs;
    std::vector labels{profileLabel(options.file)};
    for (const auto& source : input.sourcesOf(options.baselines)) {
        auto label = profileLabel(source.path);
        if (std::ranges::count(labels, label) > 0) {
            label = runs.empty() ? "baseline" : "run " + std::to_string(runs.size() + 1);
        }
        const auto run = InputOptions::open(source, labels.emplace_back(label));
        if (!run) {
            return tl::unexpected(run.error());
        }
        runs.push_back(runs.empty() ? *run : condensed(**run));
    }
    return runs;
}

Result<ExitCode> report(const ReportOptions& options) {
    const auto peaks = options.peaks.value();
    if (!peaks) {
        return tl::unexpected(peaks.error());
    }
    const auto pairs = options.pairs.value();
    if (!pairs) {
        return tl::unexpected(pairs.error());
    }
    if (!pairs->empty() && options.baselines.empty()) {
        return fail("--pair needs --baseline");
    }
    const auto run = options.input.open(options.file);
    auto earlier = run.and_then([&](const RunPtr&) { return openEarlierRuns(options); });
    if (!earlier) {
        return tl::unexpected(earlier.error());
    }
    auto inputs = options.pairs.files();
    inputs.insert(inputs.end(), options.baselines.begin(), options.baselines.end());
    inputs.insert(inputs.end(), {options.file, options.peaks.ceilingsFile});
    ReportRequest request{
        .run = *run,
        .baseline = earlier->empty() ? nullptr : earlier->front(),
        .between = {earlier->begin() + (earlier->empty() ? 0 : 1), earlier->end()},
        .filter = options.filter.value(),
        .pairs = *pairs,
        .acceptsSuggestedPairs = options.pairs.acceptsSuggested,
        .peaks = *peaks,
        .anonymize = options.anonymize,
        .withSource = options.withSource,
        .metadataFile = options.metadata,
        .licenseFile = options.license,
        .guard = options.input.guard(inputs)};
    request.topKernels = rowLimit(options.top, request.topKernels);

    const OffscreenApplication application;
    return writeReport(request, options.folder).map([&options] {
        printMessage("Wrote " + (std::filesystem::path(options.folder) / "REPORT.md").string() +
                     ", and beside it report.html, summary.csv, METADATA.json and plots/.");
        return ExitCode::Done;
    });
}

} // namespace

Command reportCommand() {
    const auto options = std::make_shared<ReportOptions>();
    Command command{
        .name = "report",
        .summary = "Write a report to share, as Markdown and HTML with plots",
        .options = {{"FILE", "FILE", "The profile", &options->file, {}, true},
                    {"-o,--output", "DIR", "The folder to write into", &options->folder, {}, true},
                    {"--baseline", "FILE",
                     "Compare with this earlier run; several, or a folder, add their trend",
                     &options->baselines},
                    {"--metadata", "FILE", "Merge this JSON object into METADATA.json",
                     &options->metadata},
                    {"--license", "FILE", "Add this licence", &options->license},
                    {"--top", "N", "Describe the N longest kernels, or 0 for all; 10 otherwise",
                     &options->top},
                    {"--anonymize", "", "Replace the names of kernels, ranges and operators",
                     &options->anonymize},
                    {"--with-source", "", "Quote the costliest lines of source",
                     &options->withSource}},
        .examples = {"rafter report run.ncu-rep -o report",
                     "rafter report after.rafter --baseline before.rafter -o report --anonymize"},
        .run = [options] { return exitCodeOf(report(*options)); },
    };
    options->filter.addTo(command);
    options->pairs.addTo(command);
    options->peaks.addTo(command);
    options->input.addTo(command);
    return command;
}

} // namespace rafter
