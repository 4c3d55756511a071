#include "app/Console.h"
#include "app/InputOptions.h"
#include "model/analysis/Grouping.h"
#include "model/export/Anonymize.h"
#include "model/export/file/ExportFile.h"

#include <algorithm>

namespace rafter {
namespace {

struct ExportOptions {
    std::string file;
    std::string output;
    std::optional<std::size_t> top;
    bool anonymize = false;
    bool withSource = false;
    FilterOptions filter;
    InputOptions input;
};

void keepLongestKernels(const Run& run, std::vector<std::uint32_t>& entries, std::size_t top) {
    const auto kernels = groupEntries(run, entries, GroupBy::Kernel);
    entries.clear();
    for (std::size_t group = 0; group < std::min(top, kernels.groups.size()); ++group) {
        std::ranges::copy(kernels.entries(group), std::back_inserter(entries));
    }
    std::ranges::sort(entries);
}

Result<ExitCode> exportFile(const ExportOptions& options) {
    const auto run = checkExportSuffix(options.output)
                         .and_then([&] {
                             return options.input.guard({options.file})
                                 .check(options.output, exportFormatOf(options.output));
                         })
                         .and_then([&] { return options.input.open(options.file); });
    auto entries =
        run.and_then([&](const RunPtr& opened) { return options.filter.select(*opened); });
    if (!entries) {
        return tl::unexpected(entries.error());
    }
    if (options.top > 0U) {
        keepLongestKernels(**run, *entries, *options.top);
    }
    const auto shared = options.anonymize ? anonymize(**run) : *run;
    return exportRun(*shared, *entries, options.output, options.withSource && !options.anonymize)
        .map([] { return ExitCode::Done; });
}

} // namespace

Command exportCommand() {
    const auto options = std::make_shared<ExportOptions>();
    Command command{
        .name = "export",
        .summary = "Convert a profile to .rafter, .csv, .json or .sqlite",
        .options = {{"FILE", "FILE", "The profile", &options->file, {}, true},
                    {"-o,--output",
                     "OUT",
                     "The file to write; its suffix names the format",
                     &options->output,
                     {},
                     true},
                    {"--top", "N", "Only the N longest kernels", &options->top},
                    {"--anonymize", "", "Replace the names of kernels, ranges and operators",
                     &options->anonymize},
                    {"--with-source", "", "Keep source text and machine code in a .rafter file",
                     &options->withSource}},
        .examples = {"rafter export run.ncu-rep -o run.rafter",
                     "rafter export train.sqlite --range backward -o backward.csv --anonymize"},
        .run = [options] { return exitCodeOf(exportFile(*options)); },
    };
    options->filter.addTo(command);
    options->input.addTo(command);
    return command;
}

} // namespace rafter
