#include "model/import/shared/stats/Selection.h"

#include <set>

namespace rafter::stats {
namespace {

/// How much of a run a table covers, and how finely. More is better.
struct Coverage {
    std::uint64_t count = 0;
    std::size_t distinct = 0;
    int rank = 0;

    auto operator<=>(const Coverage&) const = default;
};

int rankOf(const Report& report) {
    return -static_cast<int>(report.kind);
}

/// Only a plain summary keeps apart the kernels whose names were cut to the same text.
Coverage kernelCoverage(const Report& report) {
    Coverage coverage{.rank = rankOf(report)};
    std::set<std::uint32_t> names;
    bool hasRanges = false;
    for (const auto& row : report.kernels) {
        coverage.count += row.sum ? row.sum->count.value_or(1) : 1;
        names.insert(row.name);
        hasRanges = hasRanges || row.range != none;
    }
    coverage.distinct =
        report.kind == ReportKind::Kernels && !hasRanges ? report.kernels.size() : names.size();
    return coverage;
}

Coverage callCoverage(const Report& report) {
    Coverage coverage{.rank = report.kind == ReportKind::Api ? 0 : rankOf(report)};
    for (const auto& total : report.calls) {
        coverage.count += total.calls.value_or(1);
    }
    return coverage;
}

Coverage transferCoverage(const Report& report) {
    Coverage coverage{.rank = rankOf(report)};
    for (const auto& row : report.transfers) {
        coverage.count += row.transfer.count;
    }
    return coverage;
}

void offer(const Report*& chosen, const Report& report, Coverage (*coverageOf)(const Report&)) {
    if (chosen == nullptr || coverageOf(report) > coverageOf(*chosen)) {
        chosen = &report;
    }
}

double kernelTimeNs(const Report& report) {
    double totalNs = 0;
    for (const auto& row : report.kernels) {
        totalNs += row.durationNs;
    }
    return totalNs;
}

bool repeats(const Reports& reports, const Report& report, const Report* earlier) {
    return earlier != nullptr && !report.kernels.empty() &&
           reports.shareSource(report.run, earlier->run) &&
           kernelCoverage(report).count == kernelCoverage(*earlier).count &&
           kernelTimeNs(report) == kernelTimeNs(*earlier);
}

void offer(Selection& selection, const Report& report) {
    if (!report.kernels.empty()) {
        offer(selection.kernels, report, kernelCoverage);
    }
    if (!report.calls.empty()) {
        offer(selection.calls, report, callCoverage);
    }
    if (!report.transfers.empty()) {
        const bool isSizes = report.kind == ReportKind::TransferSizes;
        offer(isSizes ? selection.transferSizes : selection.transfers, report, transferCoverage);
    }
}

} // namespace

std::vector<Selection> selectReports(const Reports& reports) {
    std::vector<Selection> selections;
    const auto& all = reports.all();
    for (auto first = all.begin(), end = first; first != all.end(); first = end) {
        bool isRepeat = false;
        for (; end != all.end() && end->run == first->run; ++end) {
            isRepeat = isRepeat ||
                       (!selections.empty() && repeats(reports, *end, selections.back().kernels));
        }
        auto& selection = isRepeat ? selections.back() : selections.emplace_back();
        for (auto report = first; report != end; ++report) {
            offer(selection, *report);
        }
    }
    return selections;
}

} // namespace rafter::stats
