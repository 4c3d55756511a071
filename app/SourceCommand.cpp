#include "app/Console.h"
#include "app/InputOptions.h"
#include "model/analysis/Grouping.h"
#include "model/analysis/RunListing.h"
#include "model/export/json/SourceJson.h"
#include "ui/details/source/Disassembler.h"

#include <set>

namespace rafter {
namespace {

constexpr std::size_t linesForPeople = 10;

struct SourceOptions {
    std::string file;
    std::string format;
    std::string output;
    std::string sourceFolder;
    std::optional<std::size_t> top;
    bool sass = false;
    bool asSampled = false;
    FilterOptions filter;
    InputOptions input;
};

/// The kernels that have code, the longest first. Fails if none has.
Result<std::vector<SourceListing>> listKernels(const Run& run, Entries entries,
                                               const SourceOptions& options) {
    const bool forPeople = options.format == "table" || options.format == "md";
    const auto kernels = groupEntries(run, entries, GroupBy::Kernel);
    std::vector<SourceListing> listings;
    std::vector<Error> errors;
    std::set<std::uint32_t> listed;
    for (const auto& group : kernels.groups) {
        // A kernel has one group for each GPU model.
        if (!listed.insert(group.key).second) {
            continue;
        }
        auto profile = SourceProfile::of(run.profile().kernels[group.key], options.sourceFolder);
        if (!profile) {
            errors.push_back(profile.error());
            continue;
        }
        listings.push_back({.profile = std::move(*profile),
                            .charging = options.asSampled ? Charging::AsSampled : Charging::ToCause,
                            .top = rowLimit(options.top, forPeople ? linesForPeople : everyRow),
                            .withInstructions = options.sass});
    }
    if (listings.empty()) {
        return errors.empty() ? fail("it holds no kernels", {}, options.file)
                              : fail(errors[0].cause, errors[0].advice, options.file);
    }
    if (!errors.empty()) {
        printWarnings(
            run.label(),
            {{"no_code", std::to_string(errors.size()) + " of " + std::to_string(listed.size()) +
                             " kernels are left out: " + errors[0].cause + '.'}});
    }
    return listings;
}

void addOperands(std::vector<SourceListing>& listings) {
    std::set<std::string> complaints;
    for (auto& listing : listings) {
        for (const auto& build : listing.profile.builds()) {
            auto texts = disassemble(build);
            if (!texts && complaints.insert(texts.error().message()).second) {
                printMessage("note: " + texts.error().message());
            }
            listing.disassemblies.push_back(std::move(texts).value_or(Disassembly()));
        }
    }
}

std::string renderSource(std::span<const SourceListing> listings, const SourceOptions& options) {
    if (options.format == "json") {
        return toSourceJson(listings);
    }
    if (options.format == "csv") {
        return toSourceCsv(listings);
    }
    Document document;
    for (const auto& listing : listings) {
        document.heading(2, listing.profile.kernel().shortName);
        addSourceListing(document, listing,
                         options.format == "md" ? LineLayout::Table : LineLayout::List);
    }
    return options.format == "md" ? toMarkdown(document) : forTerminal(document, options.output);
}

Result<ExitCode> showSource(const SourceOptions& options) {
    if (std::error_code error; !options.sourceFolder.empty() &&
                               !std::filesystem::is_directory(options.sourceFolder, error)) {
        return fail("it is no folder", "Give --source-dir the folder that holds the source files.",
                    options.sourceFolder);
    }
    const auto run = options.input.guard({options.file}).check(options.output).and_then([&] {
        return options.input.open(options.file);
    });
    auto listings = run.and_then([&](const RunPtr& opened) {
        return options.filter.select(*opened).and_then(
            [&](const auto& entries) { return listKernels(*opened, entries, options); });
    });
    if (!listings) {
        return tl::unexpected(listings.error());
    }
    for (const auto& listing : *listings) {
        for (const auto& text : listing.profile.files()) {
            if (std::error_code error;
                std::filesystem::equivalent(text.readFrom, options.output, error)) {
                return fail("it is a source file of this profile", "Write to another file.",
                            options.output);
            }
        }
    }
    if (options.sass) {
        addOperands(*listings);
    }
    return printResult(renderSource(*listings, options), options.output);
}

} // namespace

Command sourceCommand() {
    const auto options = std::make_shared<SourceOptions>();
    Command command{
        .name = "source",
        .summary = "Rank each kernel's source lines by what they cost, with the cause",
        .options = {{"FILE",
                     "FILE",
                     "An Nsight Compute report, or a recording with --set source",
                     &options->file,
                     {},
                     true},
                    formatOption(options->format),
                    {"--top", "N",
                     "The N costliest lines of each kernel, or 0 for all; tables show 10 otherwise",
                     &options->top},
                    {"--sass", "", "List every instruction too", &options->sass},
                    {"--as-sampled", "", "Count samples where they fell, and not at their cause",
                     &options->asSampled},
                    {"--source-dir", "DIR", "Look here for source text that the profile lacks",
                     &options->sourceFolder},
                    {"-o,--output", "OUT", "Write to this file", &options->output}},
        .examples = {"rafter source run.ncu-rep",
                     "rafter source run.rafter --kernel softmax --sass --source-dir src"},
        .run =
            [options] {
                options->format = formatFor(options->format, options->output);
                return exitCodeOf(showSource(*options));
            },
    };
    options->filter.addTo(command);
    options->input.addTo(command);
    return command;
}

} // namespace rafter
