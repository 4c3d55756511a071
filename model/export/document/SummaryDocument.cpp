#include "model/export/document/SummaryDocument.h"

#include "model/analysis/Overview.h"
#include "model/analysis/ShellCommands.h"
#include "model/analysis/Subset.h"
#include "model/analysis/Wording.h"
#include "model/export/document/RunTables.h"
#include "model/export/document/TimelineTables.h"

#include <fmt/core.h>

namespace rafter {
namespace {

constexpr std::size_t findingsShown = 5;
constexpr std::size_t hostRowsShown = 8;

void append(std::string& line, const std::string& part) {
    line += (line.empty() || part.empty() ? "" : " · ") + part;
}

void addHeader(Document& document, const RunListing& listing) {
    const auto& run = listing.run;
    const auto overview = overviewOf(run, listing.entries, listing.filter);
    auto title = run.label();
    append(title, run.deviceLabel());
    append(title, overview.launches ? counted(*overview.launches, "launch", "launches")
                                    : counted(overview.kernels, "kernel", "kernels"));
    append(title, overview.durationNs ? timeText(overview.durationNs) : "");
    if (!isWholeRun(run, listing.entries) && run.durationNs()) {
        title += " of " + timeText(run.durationNs());
    }
    document.heading(1, title);

    std::string figures;
    const auto addPct = [&figures](const std::string& label, std::optional<double> pct) {
        append(figures, pct ? label + ' ' + pctText(pct) : "");
    };
    append(figures, overview.steps.stepNs ? "Step " + timeText(overview.steps.stepNs) : "");
    addPct("Tensor active", overview.tensorActivePct);
    addPct("Occupancy", overview.occupancyPct);
    if (overview.matmulNs > 0) {
        addPct("Matmul", 100 * *overview.matmulNs / *overview.durationNs);
    }
    if (const auto& activity = overview.activity) {
        append(figures, fmt::format("GPU busy {} ({}), idle {}{}", timeText(activity->busyNs),
                                    pctText(100 * activity->busyNs / activity->spanNs),
                                    timeText(activity->idleNs()),
                                    !overview.activityFollowsFilter ? ", whatever the filter"
                                    : activity->byDevice.size() > 1 && !listing.filter.rank
                                        ? ", summed over the GPUs"
                                        : ""));
    }
    addPct("Counters matched", overview.joinedPct);
    if (!figures.empty()) {
        document.paragraph(figures);
    }
}

void addTable(Document& document, std::string title, TextTable table, std::size_t allRows) {
    if (table.rows.empty()) {
        return;
    }
    if (table.rows.size() < allRows) {
        title += fmt::format(": the {} longest of {}", table.rows.size(), countText(allRows));
    }
    document.heading(2, std::move(title));
    document.add(std::move(table));
}

void addFirstRows(Document& document, std::string title, TextTable table, std::size_t top) {
    const auto allRows = table.rows.size();
    table.rows.resize(std::min(allRows, top));
    dropEmptyColumns(table);
    addTable(document, std::move(title), std::move(table), allRows);
}

} // namespace

void addWarnings(Document& document, std::span<const Warning> warnings) {
    for (const auto& warning : warnings) {
        document.paragraph(warning.message, "Warning:");
    }
}

Document::Paragraph findingParagraph(const Finding& finding) {
    return {finding.title + (finding.line ? " at " + finding.place() : "") +
                (finding.savingNs ? ", up to " + timeText(finding.savingNs) : "") + '.',
            finding.evidence + ' ' + finding.advice};
}

void addCounterHint(Document& document, const Run& run) {
    if (!run.profile().launches.empty() && !run.has(Metric::ComputePct) &&
        run.profile().mayBeOfNvidia()) {
        document.paragraph("This profile lacks the counters that say what holds each kernel back. "
                           "To collect them:");
        document.add(Document::Code{collectCommand({})});
    }
}

void addFixFirst(Document& document, const Run& run, Entries entries, std::size_t most,
                 const Filter& filter) {
    const auto findings = fixFirst(run, entries, filter);
    Document::List list{.numbered = true};
    for (const auto& finding : std::span(findings).first(std::min(most, findings.size()))) {
        list.items.push_back(findingParagraph(finding));
    }
    if (!findings.empty()) {
        document.heading(2, findings.size() > most
                                ? fmt::format("Fix first: {} of {} findings", most, findings.size())
                                : "Fix first");
        document.add(std::move(list));
    }
}

void addGroupTable(Document& document, const RunListing& listing) {
    if (listing.listsRangeTotals()) {
        addFirstRows(document, "Ranges", rangeTable(listing.run), listing.top);
    } else {
        addTable(document, std::string(info(listing.grouping.by).plural), groupTable(listing),
                 listing.grouping.groups.size());
    }
    if (listing.grouping.by == GroupBy::Shape && !listing.run.has(Metric::FlopPerS)) {
        document.paragraph("Values with ≈ are modelled from the shapes, against the data sheet's "
                           "peaks. They cover " +
                           pctText(modelledPct(listing.run, listing.entries)) + " of the time.");
    }
}

void addHostTables(Document& document, const Run& run, std::size_t top, const Filter& filter) {
    const auto scope = filter.scope();
    if (scope == Scope()) {
        const auto& ranks = run.ranks();
        addFirstRows(document, "Ranks", ranks.all.size() > 1 ? rankTable(ranks) : TextTable(),
                     everyRow);
        if (!ranks.whyNoStraggler.empty()) {
            document.paragraph(ranks.whyNoStraggler);
        }
        addFirstRows(document, "Collectives", collectiveTable(ranks), top);
    }
    if (const auto activity = run.activityIn(scope)) {
        auto steps = stepTable(describeSteps(run.profile(), run.work(), run.stepIndex(),
                                             selectEntries(run, filter).value_or(allEntries(run))));
        const auto count = steps.rows.size();
        std::erase_if(steps.rows, [top, index = std::size_t{0}](const auto& row) mutable {
            return index++ >= top && row.tone == TextTable::Tone::Plain;
        });
        const auto title =
            count > steps.rows.size()
                ? fmt::format("Steps: the first {} and the outliers of {}", top, count)
                : "Steps";
        addFirstRows(document, title, std::move(steps), everyRow);
        addFirstRows(document, "Idle time",
                     activity->blame.empty() ? TextTable() : idleTable(run, *activity), top);
    }
    addFirstRows(document, "Ranges", scope == Scope() ? rangeTable(run) : TextTable(), top);
    addFirstRows(document, "Memory copies", transferTable(run, scope), everyRow);
    addFirstRows(document, "CUDA API calls", apiTable(run, scope), top);
}

Document summaryDocument(const RunListing& listing, bool withWarnings) {
    const auto& run = listing.run;
    Document document;
    addHeader(document, listing);
    if (withWarnings) {
        addWarnings(document, run.profile().warnings);
    }
    if (!listing.expectations.empty()) {
        addTable(document, "Targets", expectationTable(listing.expectations), 0);
        return document;
    }
    if (listing.listsKernels()) {
        addFixFirst(document, run, listing.entries, findingsShown, listing.filter);
    }
    addGroupTable(document, listing);
    if (!listing.filter.picksKernels() &&
        (listing.grouping.by == GroupBy::Kernel || listing.grouping.by == GroupBy::Step)) {
        addHostTables(document, run, listing.top == everyRow ? everyRow : hostRowsShown,
                      listing.filter);
    }
    if (listing.listsKernels()) {
        addCounterHint(document, run);
    }
    return document;
}

} // namespace rafter
