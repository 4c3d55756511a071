#include "app/Console.h"
#include "app/InputOptions.h"
#include "model/analysis/RunListing.h"
#include "model/analysis/compare/Pairing.h"
#include "model/export/ComparisonCsv.h"
#include "model/export/document/ComparisonDocument.h"
#include "model/export/document/SummaryDocument.h"
#include "model/export/json/ComparisonJson.h"

#include <algorithm>

namespace rafter {
namespace {

constexpr std::size_t rowsOfCompareNcu = 10;

struct DiffOptions {
    std::vector<std::string> files;
    std::string format;
    std::string output;
    std::string gate = "kernels";
    std::optional<std::size_t> top;
    std::optional<double> failAbovePct;
    std::optional<double> thresholdPct;
    PairOptions pairs;
    FilterOptions filter;
    InputOptions input;
};

Result<std::vector<Comparison>> compareSources(const std::vector<RunSource>& sources,
                                               const DiffOptions& options) {
    CompareOptions compare{.filter = options.filter.value()};
    compare.thresholdPct = std::min(options.thresholdPct.value_or(compare.thresholdPct),
                                    options.failAbovePct.value_or(HUGE_VAL));
    auto pairs = options.pairs.value();
    if (!pairs) {
        return tl::unexpected(pairs.error());
    }
    compare.pairs = std::move(*pairs);
    if (sources.size() < 2) {
        return fail("diff needs a baseline and another run", "See `rafter diff --help`.");
    }
    compare.acceptsSuggestedPairs = options.pairs.acceptsSuggested;
    compare.skipsUnknownPairs = sources.size() > 2;
    return options.input.refuseCounters().and_then([&] {
        return compareWithFirst(sources, compare, [&](Comparison& comparison, bool /*isLast*/) {
            if (sources.size() > 2) {
                shrink(comparison);
            }
        });
    });
}

std::string render(std::span<const Comparison> comparisons, std::span<const RunSource> sources,
                   const DiffOptions& options) {
    if (options.format == "table" || options.format == "md") {
        Document document;
        for (const auto& comparison : comparisons) {
            addComparison(document, comparison, rowLimit(options.top, rowsForPeople), 2);
            if (options.format == "md") {
                addWarnings(document, warningsOfRuns(comparison));
            }
        }
        if (comparisons.size() > 1) {
            addTrend(document, trendOf(comparisons), rowLimit(options.top, rowsForPeople), 2);
        }
        return options.format == "md" ? toMarkdown(document)
                                      : forTerminal(document, options.output);
    }
    for (const auto& comparison : comparisons) {
        printWarnings(comparison.other->label(), comparison.warnings);
    }
    if (options.format == "csv") {
        return toComparisonCsv(comparisons, rowLimit(options.top, everyRow));
    }
    if (options.format == "json") {
        return toComparisonJson(comparisons, rowLimit(options.top, everyRow), options.failAbovePct,
                                options.gate == "wall");
    }
    std::vector<std::string> stems;
    std::ranges::transform(sources, std::back_inserter(stems), profileLabel, &RunSource::path);
    return toCompareNcuJson(comparisons, stems, rowLimit(options.top, rowsOfCompareNcu));
}

ExitCode judge(const Comparison& comparison, const DiffOptions& options) {
    const auto& label = comparison.other->label();
    if (auto paired = requirePairs(comparison); !paired) {
        auto& advice = paired.error().advice;
        advice = advice.empty()
                     ? "Pair kernels whose names changed with --accept-pairs or --pair OLD=NEW."
                     : advice;
        return printError(paired.error());
    }
    if (!options.failAbovePct) {
        return ExitCode::Done;
    }
    const bool gatesWallTime = options.gate == "wall";
    const bool kernelsFail = comparison.hasRegression(*options.failAbovePct);
    if (kernelsFail || (gatesWallTime && comparison.hasWallRegression(*options.failAbovePct))) {
        printMessage("rafter: " + label + ": " +
                     (kernelsFail ? "a kernel or the total" : "the wall time") + " is more than " +
                     formatExact(*options.failAbovePct) + " % slower");
        return ExitCode::Regression;
    }
    if (gatesWallTime && !comparison.wall) {
        return printError({"--gate wall needs a timeline in both runs",
                           "Compare traces, or leave --gate out.", label});
    }
    return comparison.cannotPass ? printError(*comparison.cannotPass) : ExitCode::Done;
}

Result<ExitCode> diffFiles(const DiffOptions& options) {
    const auto sources = options.input.sourcesOf(options.files);
    auto guard = guardOf(sources);
    std::ranges::copy(options.pairs.files(), std::back_inserter(guard.inputs));
    const auto comparisons =
        guard.check(options.output).and_then([&] { return compareSources(sources, options); });
    if (!comparisons) {
        return tl::unexpected(comparisons.error());
    }
    auto code = printResult(render(*comparisons, sources, options), options.output);
    for (const auto& comparison : *comparisons) {
        code = std::max(code, judge(comparison, options));
    }
    return code;
}

} // namespace

Command diffCommand() {
    const auto options = std::make_shared<DiffOptions>();
    Command command{
        .name = "diff",
        .summary = "Say what changed between runs, and why",
        .options = {{"FILES",
                     "FILE",
                     "The baseline, then each run to compare with it; or a folder of runs",
                     &options->files,
                     {},
                     true},
                    {"--format",
                     "FORMAT",
                     "The output",
                     &options->format,
                     {"table", "csv", "json", "md", "compare-ncu"}},
                    {"--fail-above", "PCT",
                     "Exit with 1 if a kernel or the total is this much slower",
                     &options->failAbovePct},
                    {"--gate",
                     "WHAT",
                     "What --fail-above judges: the kernels, or the wall time too",
                     &options->gate,
                     {"kernels", "wall"}},
                    {"--threshold", "PCT", "Call a smaller change the same; 5 otherwise",
                     &options->thresholdPct},
                    {"--top", "N",
                     "The N longest rows, or 0 for all; tables show 30, compare-ncu 10",
                     &options->top},
                    {"-o,--output", "OUT", "Write to this file", &options->output}},
        .examples = {"rafter diff before.ncu-rep after.ncu-rep",
                     "rafter diff main.rafter branch.rafter --fail-above 10 --format md",
                     "rafter diff old.sqlite new.sqlite --pair softmax_v1=softmax_v2"},
        .run =
            [options] {
                options->format = formatFor(options->format, options->output);
                return exitCodeOf(diffFiles(*options));
            },
    };
    options->pairs.addTo(command);
    options->filter.addTo(command);
    options->input.addTo(command);
    return command;
}

} // namespace rafter
