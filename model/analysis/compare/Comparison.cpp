#include "model/analysis/compare/Comparison.h"

#include "model/analysis/Overview.h"
#include "model/analysis/Subset.h"
#include "model/analysis/compare/Cause.h"
#include "model/analysis/compare/Conditions.h"
#include "model/analysis/compare/SuggestedPairs.h"
#include "model/analysis/compare/TimeChange.h"
#include "model/analysis/compare/WallChange.h"
#include "model/analysis/compare/WorkRatio.h"
#include "model/analysis/metrics/Thresholds.h"
#include "model/profile/names/KernelRole.h"

#include <algorithm>

namespace rafter {
namespace {

Result<std::vector<std::uint32_t>> timedEntries(const Run& run, const Filter& filter) {
    auto entries = selectEntries(run, filter);
    if (!entries) {
        entries.error().file = run.label();
    } else if (run.profile().launches.empty()) {
        return fail("it holds no kernels, so there is nothing to compare", {}, run.label());
    } else if (entries->empty()) {
        return fail("no kernel passes the filter, so there is nothing to compare", {}, run.label());
    } else if (!(totalDurationNs(run.profile(), *entries) > 0)) {
        return fail("it holds no durations, so there is nothing to compare",
                    "Collect gpu__time_duration.sum too.", run.label());
    }
    return entries;
}

double durationOf(const std::optional<ComparedKernel>& side) {
    return side ? side->summary.durationNs.value_or(0) : 0;
}

bool isArtifact(const Run& run, const std::optional<ComparedKernel>& side) {
    return side && side->summary.kernel != none &&
           roleOf(run.profile().kernels[side->summary.kernel]) == Role::Flush &&
           side->summary.timeSharePct >= thresholds::benchmarkArtifactPct &&
           side->summary.timeSharePct < 100;
}

/// Sets the row's change and status. Totals are taken for each unit of `work`.
TimeChange judgeRow(const Comparison& comparison, ComparisonRow& row, double work,
                    double thresholdPct) {
    const ComparedRun base{*comparison.base, row.base->entries};
    const ComparedRun other{*comparison.other, row.other->entries};
    auto change = compareTotals(base, other);
    row.totalChangePct = known(100 * change.deltaNs() / change.baseNs);
    if (row.pairedBy == PairedBy::Group || !row.base->summary.launches ||
        !row.other->summary.launches) {
        // A kernel that did not grow with the others, such as one of the set-up, has not got
        // faster.
        const bool isEstimate = comparison.workRatio && !comparison.isPerStep();
        change.otherNs =
            isEstimate ? std::clamp(change.baseNs, std::min(change.otherNs, change.otherNs / work),
                                    std::max(change.otherNs, change.otherNs / work))
                       : change.otherNs / work;
    } else {
        change = compareLaunches(base, other);
    }
    row.changePct = known(100 * change.deltaNs() / change.baseNs);
    if (std::abs(change.deltaNs()) >
        std::max(change.noiseNs(), thresholdPct / 100 * change.baseNs)) {
        row.status = change.deltaNs() > 0 ? Status::Slower : Status::Faster;
    }
    return change;
}

double fairTimeNs(const Comparison& comparison, const Run& run,
                  std::optional<ComparedKernel> ComparisonRow::* side) {
    const bool perStep = comparison.isPerStep();
    const auto& stepOf = run.stepIndex().ofLaunch;
    double totalNs = 0;
    for (const auto& row : comparison.rows) {
        for (const auto entry :
             row.*side && !row.isArtifact ? Entries((row.*side)->entries) : Entries()) {
            totalNs += perStep && !stepOf.empty() && stepOf[entry] == none
                           ? 0
                           : known(run.profile().launches.durationNs[entry]).value_or(0);
        }
    }
    return totalNs / static_cast<double>(perStep ? countSteps(run) : 1);
}

/// The total is a plain sum, so that it catches the rare slow launches that a kernel's change
/// ignores.
void judgeTotal(Comparison& comparison, const TimeChange& noise, double thresholdPct) {
    comparison.changePct = 100 * (comparison.otherNs / comparison.baseNs - 1);
    auto& fair =
        comparison.fair = {fairTimeNs(comparison, *comparison.base, &ComparisonRow::base),
                           fairTimeNs(comparison, *comparison.other, &ComparisonRow::other)};
    const double noisePct =
        100 * std::max(noise.noiseNs(), thresholds::jitterNs) / comparison.baseNs;
    if (std::abs(fair.changePct()) > std::max(noisePct, thresholdPct)) {
        comparison.status = fair.changePct() > 0 ? Status::Slower : Status::Faster;
    }
}

std::optional<Error> whyIncomplete(ComparedRun side) {
    const auto& profile = side.run.profile();
    const auto untimed = std::ranges::find_if(
        side.entries, [&](auto entry) { return !known(profile.launches.durationNs[entry]); });
    const auto lost = std::ranges::find(profile.warnings, "lost_records", &Warning::id);
    const std::string cause =
        profile.has(Caveat::Truncated) ? "it is cut off"
        : profile.has(Caveat::Crashed) ? "its program or its profiler stopped with an error"
        : lost != profile.warnings.end() && 10 * lost->count > profile.launches.size()
            ? "the profiler lost many of its kernels"
        : untimed != side.entries.end()
            ? "a launch of " + profile.kernels[profile.launches.kernel[*untimed]].shortName +
                  " has no time"
            : "";
    return cause.empty() ? std::nullopt
                         : std::optional(Error{.cause = cause + ", so it cannot pass",
                                               .file = side.run.label()});
}

Result<std::vector<ComparisonRow>> pairedRows(ComparedRun base, ComparedRun other,
                                              const KernelPairs& pairs, bool skipsUnknownPairs) {
    auto rows = pairKernels(base, other, pairs, skipsUnknownPairs);
    for (auto& row : rows ? std::span(*rows) : std::span<ComparisonRow>()) {
        row.isArtifact = isArtifact(base.run, row.base) || isArtifact(other.run, row.other);
    }
    return rows;
}

/// Missing for a group with no durations.
std::map<std::string, double> timeBy(ComparedRun side, GroupBy by) {
    std::map<std::string, double> times;
    if (by == GroupBy::Range && side.run.profile().ranges.empty()) {
        // Totals cannot be filtered.
        if (isWholeRun(side.run, side.entries)) {
            for (const auto& total : side.run.profile().rangeTotals) {
                if (total.kernelNs) {
                    times[total.name] += *total.kernelNs;
                }
            }
        }
        return times;
    }
    for (const auto& group : groupEntries(side.run, side.entries, by).groups) {
        times[groupName(side.run, by, group)] += group.durationNs;
    }
    return times;
}

std::vector<Shift> shiftsBy(const Comparison& comparison, ComparedRun base, ComparedRun other,
                            GroupBy by) {
    std::map<std::string, Shift> byName;
    for (const auto& [name, durationNs] : timeBy(base, by)) {
        byName[name].baseNs = durationNs;
        byName[name].baseSharePct = 100 * durationNs / comparison.baseNs;
    }
    for (const auto& [name, durationNs] : timeBy(other, by)) {
        byName[name].otherNs = durationNs;
        byName[name].otherSharePct = 100 * durationNs / comparison.otherNs;
    }
    std::vector<Shift> shifts;
    for (auto& [name, shift] : byName) {
        if (known(shift.baseNs.value_or(0) + shift.otherNs.value_or(0))) {
            shift.name = name;
            shifts.push_back(std::move(shift));
        }
    }
    std::ranges::stable_sort(shifts, std::greater(), [](const Shift& shift) {
        return std::max(shift.baseNs, shift.otherNs);
    });
    return shifts;
}

void warnOfLaunchCounts(Comparison& comparison) {
    bool uncounted = false;
    double pairedNs = 0;
    double recountedNs = 0;
    for (const auto& row : comparison.rows) {
        if (!row.base || !row.other) {
            continue;
        }
        const auto before = row.base->summary.launches;
        const auto after = row.other->summary.launches;
        if (before && after) {
            pairedNs += durationOf(row.base);
            recountedNs += before != after ? durationOf(row.base) : 0;
        } else {
            uncounted = true;
        }
    }
    if (uncounted) {
        comparison.warnings.push_back(
            {"uncounted_launches",
             comparison.workRatio ? "A source does not count launches, so kernels are compared by "
                                    "their total time for each unit of work, which is an estimate."
                                  : "A source does not count launches, so total times are "
                                    "compared: a run with more steps looks slower."});
    }
    if (recountedNs > pairedNs / 2 &&
        !(comparison.isPerStep() && comparison.workRatio->value != 1)) {
        comparison.warnings.push_back(
            {"different_launch_counts",
             "Most kernels are launched more or less often than in the baseline. Their change is "
             "per launch; the total covers all launches."});
    }
}

} // namespace

std::string_view statusId(Status status) {
    constexpr std::array ids{"same", "faster", "slower", "added", "removed"};
    return ids[static_cast<std::size_t>(status)];
}

bool Comparison::hasRegression(double abovePct) const {
    return (status == Status::Slower && fair.changePct() > abovePct) ||
           std::ranges::any_of(rows, [abovePct](const ComparisonRow& row) {
               return row.status == Status::Slower &&
                      !(row.changePct && *row.changePct <= abovePct);
           });
}

bool Comparison::hasWallRegression(double abovePct) const {
    return wall && wall->wall.changePct() > abovePct &&
           wall->wall.otherNs - wall->wall.baseNs > wall->noiseNs;
}

bool Comparison::isWithinNoise() const {
    return status == Status::Same &&
           std::ranges::count(rows, Status::Same, &ComparisonRow::status) == std::ssize(rows);
}

bool Comparison::hasPairs() const {
    return std::ranges::any_of(rows,
                               [](const ComparisonRow& row) { return row.changePct.has_value(); });
}

Result<Comparison> compareRuns(RunPtr base, RunPtr other, const CompareOptions& options) {
    const auto baseEntries = timedEntries(*base, options.filter);
    const auto otherEntries = timedEntries(*other, options.filter);
    if (!baseEntries || !otherEntries) {
        return tl::unexpected(baseEntries ? otherEntries.error() : baseEntries.error());
    }
    const ComparedRun baseSide{*base, *baseEntries};
    const ComparedRun otherSide{*other, *otherEntries};
    auto rows = pairedRows(baseSide, otherSide, options.pairs, options.skipsUnknownPairs);
    auto suggested = rows ? suggestPairs(*base, *other, *rows) : KernelPairs();
    if (options.acceptsSuggestedPairs && !suggested.empty()) {
        suggested.insert(suggested.begin(), options.pairs.begin(), options.pairs.end());
        rows = pairedRows(baseSide, otherSide, std::exchange(suggested, {}), true);
    }
    if (!rows) {
        return tl::unexpected(rows.error());
    }
    Comparison comparison{.base = std::move(base), .other = std::move(other)};
    comparison.baseNs = *totalDurationNs(baseSide.run.profile(), *baseEntries);
    comparison.otherNs = *totalDurationNs(otherSide.run.profile(), *otherEntries);
    comparison.suggestedPairs = std::move(suggested);
    comparison.workRatio = estimateWork(baseSide.run, otherSide.run, *rows);
    comparison.wall = compareWallTimes(baseSide.run, otherSide.run, options);
    comparison.cannotPass =
        whyIncomplete(baseSide) ? whyIncomplete(baseSide) : whyIncomplete(otherSide);
    const double work = comparison.workRatio ? comparison.workRatio->value : 1;
    TimeChange noise;
    std::multimap<double, ComparisonRow*, std::greater<>> longestFirst;
    for (auto& row : *rows) {
        if (row.base && row.other) {
            const auto change = judgeRow(comparison, row, work, options.thresholdPct);
            noise.driftNs += known(change.driftNs).value_or(0);
            noise.chanceNs = std::hypot(noise.chanceNs, known(change.chanceNs).value_or(0));
        }
        explainRow(baseSide.run, otherSide.run, work, row);
        longestFirst.emplace(std::max(durationOf(row.base), durationOf(row.other)), &row);
    }
    for (const auto& [durationNs, row] : longestFirst) {
        comparison.rows.push_back(std::move(*row));
    }
    judgeTotal(comparison, noise, options.thresholdPct);
    comparison.categories = shiftsBy(comparison, baseSide, otherSide, GroupBy::Category);
    comparison.ranges = shiftsBy(comparison, baseSide, otherSide, GroupBy::Range);
    comparison.warnings = differingConditions(baseSide, otherSide);
    warnOfLaunchCounts(comparison);
    return comparison;
}

void shrink(Comparison& comparison) {
    comparison.other = condensed(*comparison.other);
    for (auto& row : comparison.rows) {
        for (auto* side : {&row.base, &row.other}) {
            if (*side) {
                (*side)->entries = std::vector<std::uint32_t>();
            }
        }
    }
}

std::vector<Warning> warningsOfRuns(const Comparison& comparison) {
    const auto isOf = [](const RunPtr& run, const Warning& warning) {
        return std::ranges::any_of(run->profile().warnings, [&](const Warning& own) {
            return own.message == warning.message && own.count == warning.count;
        });
    };
    std::vector<Warning> warnings;
    for (auto warning : comparison.base->profile().warnings) {
        const auto whose = isOf(comparison.other, warning) ? "Both runs" : comparison.base->label();
        warning.message = whose + ": " + warning.message;
        warnings.push_back(std::move(warning));
    }
    for (auto warning : comparison.other->profile().warnings) {
        if (!isOf(comparison.base, warning)) {
            warning.message = comparison.other->label() + ": " + warning.message;
            warnings.push_back(std::move(warning));
        }
    }
    return warnings;
}

std::vector<Warning> allWarnings(const Comparison& comparison) {
    auto warnings = warningsOfRuns(comparison);
    warnings.insert(warnings.begin(), comparison.warnings.begin(), comparison.warnings.end());
    return warnings;
}

} // namespace rafter
