#include "model/export/document/SummaryDocument.h"

#include "model/analysis/Overview.h"
#include "model/analysis/ShellCommands.h"
#include "model/analysis/Subset.h"
#include "model/analysis/Wording.h"
#include "model/export/document/RunTables.h"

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
    const auto overview = overviewOf(run, listing.entries);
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
    addPct("Tensor active", overview.tensorActivePct);
    addPct("Occupancy", overview.occupancyPct);
    if (overview.matmulNs > 0) {
        addPct("Matmul", 100 * *overview.matmulNs / *overview.durationNs);
    }
    if (const auto& activity = overview.activity) {
        append(figures, fmt::format("GPU busy {} ({}), idle {}", timeText(activity->busyNs),
                                    pctText(100 * activity->busyNs / activity->spanNs),
                                    timeText(activity->idleNs())));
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
    if (!run.profile().launches.empty() && !run.has(Metric::ComputePct)) {
        document.paragraph("This profile lacks the counters that say what holds each kernel back. "
                           "To collect them:");
        document.add(Document::Code{collectCommand({})});
    }
}

void addFixFirst(Document& document, const Run& run, Entries entries, std::size_t most) {
    const auto findings = fixFirst(run, entries);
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
    constexpr std::array titles{"Kernels",    "Launch configurations", "Launches",
                                "Categories", "Ranges, in GPU time",   "Operators"};
    if (listing.listsRangeTotals()) {
        addFirstRows(document, "Ranges", rangeTable(listing.run), listing.top);
    } else {
        addTable(document, titles[static_cast<std::size_t>(listing.grouping.by)],
                 groupTable(listing), listing.grouping.groups.size());
    }
}

void addHostTables(Document& document, const Run& run, std::size_t top) {
    addFirstRows(document, "Ranges", rangeTable(run), top);
    addFirstRows(document, "Memory copies", transferTable(run), everyRow);
    addFirstRows(document, "CUDA API calls", apiTable(run), top);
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
        addFixFirst(document, run, listing.entries, findingsShown);
    }
    addGroupTable(document, listing);
    const bool whole = isWholeRun(run, listing.entries);
    if (whole && listing.grouping.by == GroupBy::Kernel) {
        addHostTables(document, run, listing.top == everyRow ? everyRow : hostRowsShown);
    }
    if (listing.listsKernels()) {
        addCounterHint(document, run);
    }
    return document;
}

} // namespace rafter
