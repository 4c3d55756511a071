#include "model/analysis/compare/Cause.h"

#include "model/analysis/findings/Diagnosis.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/Thresholds.h"
#include "model/profile/metrics/Catalogue.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

using enum Metric;

/// One kernel of one run.
struct Side {
    const Run& run;
    const ComparedKernel& kernel;
    double launches; ///< 1 on both sides unless both count them, so that totals meet totals.

    /// Totals are divided by the launches, so that a longer run is no change. A mean of grids is no
    /// grid, so the configuration that takes the most time speaks for them.
    double valueOf(Metric metric) const {
        if (metric == GridBlocks || metric == BlockThreads || metric == Waves) {
            return run.metrics(kernel.summary.longestEntry).raw(metric);
        }
        const bool isTotal = info(metric).aggregation.kind == Aggregation::Kind::Sum;
        return kernel.summary.metrics.raw(metric) / (isTotal ? launches : 1);
    }
};

/// "Grid size 32 → 4,096; Waves 0.03 → 3.88" for the first of the metrics that moved.
std::string describeMoves(Side base, Side other, std::span<const Metric> metrics,
                          double smallestMovePct = thresholds::notableMovePct) {
    constexpr int mostMoves = 3;
    std::string text;
    int moves = 0;
    for (const auto metric : metrics) {
        const double before = base.valueOf(metric);
        const double after = other.valueOf(metric);
        const auto& entry = info(metric);
        const double scale = entry.unit == Unit::Percent ? 50 : std::max(before, after);
        if (100 * std::abs(after - before) > smallestMovePct * scale && moves++ < mostMoves) {
            text +=
                fmt::format("{}{} {} → {}", text.empty() ? "" : "; ", entry.label,
                            formatQuantity(before, entry.unit), formatQuantity(after, entry.unit));
        }
    }
    return text;
}

bool moved(Side first, Side second, Metric metric, double byPct) {
    const double one = first.valueOf(metric);
    const double another = second.valueOf(metric);
    return 100 * std::abs(one - another) > byPct * std::max(one, another);
}

/// A finding does not go away because one source lacks the counters to show it, or judges the same
/// grid by other evidence.
bool couldHaveGone(const std::vector<Metric>& proof, Side slow, Side fast) {
    if (proof.empty()) {
        return true;
    }
    if (std::ranges::count(proof, GridBlocks) > 0 ||
        slow.run.has(ComputePct) != fast.run.has(ComputePct)) {
        return std::ranges::any_of(proof, [&](Metric metric) {
            return moved(slow, fast, metric, thresholds::leastMovePct);
        });
    }
    return !slow.run.has(proof[0]) || fast.run.has(proof[0]) ||
           (fast.run.has(ComputePct) && fast.run.has(proof.back()));
}

/// The finding of the slow side that accounts for the most of its extra time.
std::optional<Finding> findCause(Side slow, Side fast) {
    const auto remaining = diagnose(fast.run, fast.kernel.entries);
    std::optional<Finding> cause;
    double mostNs = 0;
    for (const auto& finding : diagnose(slow.run, slow.kernel.entries)) {
        const auto& proof = findKernelRule(finding.id)->proof;
        if (!couldHaveGone(proof, slow, fast)) {
            continue;
        }
        const double wasteNs = finding.savingNs.value_or(0) / slow.launches;
        const auto kept = std::ranges::find(remaining, finding.id, &Finding::id);
        const bool stays = kept != remaining.end();
        const double goneNs = wasteNs - (stays ? kept->savingNs.value_or(0) / fast.launches : 0);
        // One that stays must have got milder, not just have shrunk with its kernel. A kernel that
        // is all waste gets milder by being launched less.
        const bool milder = proof.empty() ? fast.launches < slow.launches
                                          : moved(slow, fast, proof[0], thresholds::notableMovePct);
        if ((!stays || milder) && goneNs > mostNs) {
            mostNs = goneNs;
            cause = finding;
        }
    }
    return cause;
}

std::string explainChange(const Run& base, const Run& other, ComparisonRow& row) {
    const bool faster = row.status == Status::Faster;
    const bool counted = row.base->summary.launches && row.other->summary.launches;
    const auto launchesOf = [counted](const ComparedKernel& side) {
        return counted ? static_cast<double>(*side.summary.launches) : 1;
    };
    const Side before{base, *row.base, launchesOf(*row.base)};
    const Side after{other, *row.other, launchesOf(*row.other)};
    if (row.base->summary.kernel != none && row.other->summary.kernel != none) {
        if (const auto cause = faster ? findCause(before, after) : findCause(after, before)) {
            row.cause = cause->id;
            const auto& proof = findKernelRule(cause->id)->proof;
            auto moves = describeMoves(before, after, proof);
            moves = moves.empty() ? describeMoves(before, after, proof, thresholds::leastMovePct)
                                  : moves;
            return fmt::format("{} {}{}{}.", faster ? "Fixed:" : "New:", cause->title,
                               moves.empty() ? "" : ". ", moves);
        }
    }
    if (row.pairedBy == PairedBy::Group) {
        return "Compared as a group, by total time, since their names do not pair one to one.";
    }
    constexpr std::array usualSuspects{Flops,        DramBytes, ExecutedInstructions, GridBlocks,
                                       BlockThreads, Registers, TensorActivePct,      OccupancyPct,
                                       L2HitPct,     SmClockHz, PeakDramBytesPerS};
    if (const auto moves = describeMoves(before, after, usualSuspects); !moves.empty()) {
        return moves + '.';
    }
    return base.hasCounters() && other.hasCounters()
               ? "No counter moved enough to explain it."
               : "It takes counters from both runs to say why.";
}

void explainUnpaired(const Run& run, const ComparedKernel& side, ComparisonRow& row) {
    const auto findings = diagnose(run, side.entries);
    const bool added = row.status == Status::Added;
    row.why = added ? "Not in the baseline." : "No longer launched.";
    if (!findings.empty() && findKernelRule(findings[0].id)->removesKernel) {
        row.cause = findings[0].id;
        row.why = fmt::format("{} {}. {}", added ? "New:" : "Fixed:", findings[0].title, row.why);
    }
}

} // namespace

void explainRow(const Run& base, const Run& other, ComparisonRow& row) {
    if (!row.base || !row.other) {
        explainUnpaired(row.base ? base : other, row.base ? *row.base : *row.other, row);
        return;
    }
    if (row.status != Status::Same) {
        row.why = explainChange(base, other, row);
    } else if (!row.changePct) {
        row.why = "One of the runs has no time for it.";
    }
    const auto before = row.base->summary.launches;
    const auto after = row.other->summary.launches;
    if (before && after && before != after) {
        row.why += fmt::format("{}Launches {} → {}.", row.why.empty() ? "" : " ", *before, *after);
    }
}

} // namespace rafter
