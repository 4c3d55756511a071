#include "app/Console.h"
#include "app/InputOptions.h"
#include "model/export/SummaryCsv.h"
#include "model/export/document/RunTables.h"
#include "model/export/document/SummaryDocument.h"
#include "model/export/json/SummaryJson.h"

#include <algorithm>
#include <future>

namespace rafter {
namespace {

struct SummaryOptions {
    std::string file;
    std::string format;
    std::string by = "kernel";
    std::string output;
    std::optional<std::size_t> top;
    std::vector<std::string> metrics;
    std::vector<std::string> targets;
    bool allCounters = false;
    FilterOptions filter;
    InputOptions input;

    bool isForPeople() const { return format == "table" || format == "md"; }
};

std::string render(const RunListing& listing, const SummaryOptions& options) {
    if (options.format == "json") {
        return toSummaryJson(listing);
    }
    if (options.format == "csv") {
        return toSummaryCsv(listing.run, listing.grouping, listing.top);
    }
    if (options.format == "md") {
        return toMarkdown(summaryDocument(listing, true));
    }
    return forTerminal(summaryDocument(listing, false), options.output);
}

/// A target that could not be judged is no pass, and no proof of a miss either.
ExitCode judge(const RunListing& listing) {
    const auto& results = listing.expectations;
    const auto missed = std::ranges::count_if(
        results, [](const ExpectationResult& result) { return result.actual && !result.met; });
    if (missed > 0) {
        printMessage("rafter: " + std::to_string(missed) + " of " + std::to_string(results.size()) +
                     " targets missed");
        return ExitCode::Regression;
    }
    const auto unjudged = std::ranges::find(results, false, &ExpectationResult::met);
    if (unjudged != results.end()) {
        return printError({.cause = unjudged->shortName + " has no value for " + unjudged->metric,
                           .advice = "Collect it, or leave that kernel out with --kernel.",
                           .file = listing.run.label()});
    }
    return results.empty() ? ExitCode::Done : refuseIfCutOff(listing.run);
}

Result<ExitCode> summariseFile(const SummaryOptions& options) {
    if (options.format == "csv" && (options.allCounters || !options.metrics.empty())) {
        return fail("the summary CSV has fixed columns: all of `rafter metrics`",
                    "For raw counters, use --format json, or export to .sqlite.");
    }
    auto input = options.input;
    input.keepSpareCounters =
        options.allCounters || !options.metrics.empty() || !options.targets.empty();
    const auto run = input.guard({options.file})
                         .check(options.output, options.format == "csv" ? "summary-csv" : "")
                         .and_then([&] { return input.open(options.file); });
    const auto entries =
        run.and_then([&](const RunPtr& opened) { return options.filter.select(*opened); });
    if (!entries) {
        return tl::unexpected(entries.error());
    }
    // Idle time takes the longest to work out, so it starts first.
    [[maybe_unused]] const auto comingActivity = std::async([&] { (*run)->activity(); });
    RunListing listing{.run = **run,
                       .entries = *entries,
                       .grouping = groupEntries(**run, *entries, *groupByFromId(options.by)),
                       .top =
                           rowLimit(options.top, options.isForPeople() ? rowsForPeople : everyRow),
                       .allCounters = options.allCounters,
                       .filter = options.filter.value()};
    if (const auto& by = info(listing.grouping.by);
        by.by > GroupBy::Operator && !canGroupBy(**run, by.by)) {
        return fail("it ties no launch to a " + std::string(by.id), std::string(by.needs),
                    options.file);
    }
    for (const auto& name : options.metrics) {
        const auto quantity = Quantity::find(**run, name);
        if (!quantity) {
            return tl::unexpected(quantity.error());
        }
        listing.extraColumns.push_back(*quantity);
    }
    auto expectations = checkExpectations(**run, listing.grouping, options.targets);
    if (!expectations) {
        return tl::unexpected(expectations.error());
    }
    listing.expectations = std::move(*expectations);
    if (options.format == "csv" && !listing.expectations.empty()) {
        printMessage(toTerminalTable(expectationTable(listing.expectations)));
    }
    const auto printed = printResult(render(listing, options), options.output);
    return printed == ExitCode::Done ? judge(listing) : printed;
}

} // namespace

Command summaryCommand() {
    const auto options = std::make_shared<SummaryOptions>();
    Command command{
        .name = "summary",
        .summary = "Show where the time goes and what to fix first",
        .options = {{"FILE",
                     "FILE",
                     "A profile, a folder of reports, or - for standard input",
                     &options->file,
                     {},
                     true},
                    formatOption(options->format),
                    {"--by", "GROUP", "One row for each", &options->by, groupChoices()},
                    {"--top", "N", "The N longest rows, or 0 for all; tables show 30 otherwise",
                     &options->top},
                    {"--metric", "NAME", "Add this metric or raw counter to a table or to JSON",
                     &options->metrics},
                    {"--all-counters", "", "Add every raw counter to JSON", &options->allCounters},
                    {"--expect", "TARGET",
                     "Exit with 1 if a row misses this target, such as 'dram_pct>=70'",
                     &options->targets},
                    {"-o,--output", "OUT", "Write to this file", &options->output}},
        .examples = {"rafter summary run.ncu-rep", "rafter summary trace.json.gz --by category",
                     "rafter summary train.sqlite --range attention --by range",
                     "rafter summary trace.json.gz --counters run.ncu-rep --format json",
                     "rafter summary run.rafter --kernel triad --expect 'dram_pct>=70'"},
        .run =
            [options] {
                options->format = formatFor(options->format, options->output);
                return exitCodeOf(summariseFile(*options));
            },
    };
    options->filter.addTo(command);
    options->input.addTo(command);
    return command;
}

} // namespace rafter
