#include "app/Console.h"
#include "app/InputOptions.h"
#include "ui/charts/export/OffscreenApplication.h"
#include "ui/report/WriteReport.h"

namespace rafter {
namespace {

struct ReportOptions {
    std::string file;
    std::string folder;
    std::string baseline;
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

Result<ExitCode> report(const ReportOptions& options) {
    const auto peaks = options.peaks.value();
    if (!peaks) {
        return tl::unexpected(peaks.error());
    }
    const auto pairs = options.pairs.value();
    if (!pairs) {
        return tl::unexpected(pairs.error());
    }
    if (!pairs->empty() && options.baseline.empty()) {
        return fail("--pair needs --baseline");
    }
    // A report names no folder, so a baseline with the same file name is told apart by its role.
    const bool namesake = profileLabel(options.baseline) == profileLabel(options.file);
    const auto run = options.input.open(options.file);
    auto baselineInput = options.input;
    baselineInput.countersFile.clear();
    const auto baseline = !run || options.baseline.empty()
                              ? RunPtr()
                              : baselineInput.open(options.baseline, namesake ? "baseline" : "");
    if (!run || !baseline) {
        return tl::unexpected(run ? baseline.error() : run.error());
    }
    ReportRequest request{
        .run = *run,
        .baseline = *baseline,
        .filter = options.filter.value(),
        .pairs = *pairs,
        .peaks = *peaks,
        .anonymize = options.anonymize,
        .withSource = options.withSource,
        .metadataFile = options.metadata,
        .licenseFile = options.license,
        .guard = options.input.guard({options.file, options.baseline, options.peaks.ceilingsFile})};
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
                    {"--baseline", "FILE", "Add a comparison with this earlier run",
                     &options->baseline},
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
