#include "model/analysis/compare/Cause.h"

#include "model/analysis/Aggregate.h"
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
struct ExplainedSide {
    const Run& run;
    const ComparedKernel& kernel;
    double launches; ///< Unless both sides count them, the run's share of the work.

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

/// "Grid size 32 → 4,096; Waves 0.03 → 3.88" for the first few of the metrics that moved.
std::string describeMoves(ExplainedSide base, ExplainedSide other, std::span<const Metric> metrics,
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

bool moved(ExplainedSide first, ExplainedSide second, Metric metric, double byPct) {
    const double one = first.valueOf(metric);
    const double another = second.valueOf(metric);
    return 100 * std::abs(one - another) > byPct * std::max(one, another);
}

/// A finding does not go away because one source lacks the counters to show it, or judges the same
/// grid by other evidence.
bool couldHaveGone(const std::vector<Metric>& proof, ExplainedSide slow, ExplainedSide fast) {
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
std::optional<Finding> findCause(ExplainedSide slow, ExplainedSide fast) {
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

/// The work or the clock that moved with the time, and by at least half as much.
std::string workThatAccounts(ExplainedSide before, ExplainedSide after, double timeRatio) {
    const auto accounts = [&](Metric metric, double direction) {
        return direction * std::log(after.valueOf(metric) / before.valueOf(metric)) /
                   std::log(timeRatio) >=
               0.5;
    };
    const auto sentence = [&](std::string_view lead, Metric metric) {
        return fmt::format(
            "{}: {}.", lead,
            describeMoves(before, after, std::array{metric}, thresholds::leastMovePct));
    };
    const auto bound = (timeRatio > 1 ? after : before).kernel.summary.bound;
    const bool onMemory =
        bound == Bound::Dram || bound == Bound::Unknown || bound == Bound::Balanced;
    if (accounts(onMemory ? PeakDramBytesPerS : SmClockHz, -1)) {
        return sentence("The hardware's speed changed", onMemory ? PeakDramBytesPerS : SmClockHz);
    }
    for (const auto metric : {onMemory ? DramBytes : Flops, onMemory ? Flops : ExecutedInstructions,
                              onMemory ? ExecutedInstructions : DramBytes}) {
        if (accounts(metric, 1)) {
            return sentence(timeRatio > 1 ? "It does more work" : "It does less work", metric);
        }
    }
    return {};
}

/// The stall whose share of the launch's time moved most with it.
std::string stallThatAccounts(ExplainedSide before, ExplainedSide after, double timeRatio) {
    const auto sharePct = [](ExplainedSide side, std::size_t reason) {
        return stallSharePct(side.kernel.summary.metrics, reason);
    };
    std::string text;
    double mostPct = 40;
    for (std::size_t reason = 0; reason < stallCount; ++reason) {
        const double explainedPct =
            (timeRatio * sharePct(after, reason) - sharePct(before, reason)) / (timeRatio - 1);
        if (!stallReasons()[reason].healthy && explainedPct > mostPct) {
            mostPct = explainedPct;
            text = fmt::format("No finding explains it. The stall \"{}\" accounts for about {:.0f} "
                               "% of the change.",
                               stallReasons()[reason].label, std::min(mostPct, 100.0));
        }
    }
    return text;
}

std::string explainChange(const Run& base, const Run& other, double work, ComparisonRow& row) {
    if (row.other->summary.category == Category::Communication) {
        return "It communicates, so the change may be time spent waiting for a peer.";
    }
    const bool faster = row.status == Status::Faster;
    const bool counted = row.base->summary.launches && row.other->summary.launches;
    const ExplainedSide before{base, *row.base,
                               counted ? static_cast<double>(*row.base->summary.launches) : 1};
    const ExplainedSide after{other, *row.other,
                              counted ? static_cast<double>(*row.other->summary.launches) : work};
    if (row.base->summary.kernel != none && row.other->summary.kernel != none) {
        if (const auto cause = faster ? findCause(before, after) : findCause(after, before)) {
            row.cause = cause->id;
            const auto& proof = findKernelRule(cause->id)->proof;
            auto moves = describeMoves(before, after, proof);
            moves = moves.empty() ? describeMoves(before, after, proof, thresholds::leastMovePct)
                                  : moves;
            const auto& better = faster ? after : before;
            const bool stays = std::ranges::count(diagnose(better.run, better.kernel.entries),
                                                  cause->id, &Finding::id) > 0;
            return fmt::format("{} {}{}{}.",
                               stays ? (faster ? "Milder:" : "Worse:")
                                     : (faster ? "Fixed:" : "New:"),
                               cause->title, moves.empty() ? "" : ". ", moves);
        }
    }
    if (row.pairedBy == PairedBy::Group) {
        return "Compared as a group, by total time, since their names do not pair one to one.";
    }
    const double timeRatio = 1 + row.changePct.value_or(missing) / 100;
    for (const auto explain : {workThatAccounts, stallThatAccounts}) {
        if (auto text = explain(before, after, timeRatio); !text.empty()) {
            return text;
        }
    }
    const auto moves = describeMoves(before, after, std::array{GridBlocks, BlockThreads});
    return (base.hasCounters() && other.hasCounters()
                ? "No cause was found."
                : "It takes counters from both runs to say why.") +
           (moves.empty() ? "" : " Its launch changed: " + moves + '.');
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

void explainRow(const Run& base, const Run& other, double work, ComparisonRow& row) {
    if (!row.base || !row.other) {
        explainUnpaired(row.base ? base : other, row.base ? *row.base : *row.other, row);
        return;
    }
    if (row.status != Status::Same) {
        row.why = explainChange(base, other, work, row);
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
