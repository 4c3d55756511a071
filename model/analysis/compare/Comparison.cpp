#include "model/analysis/compare/Comparison.h"

#include "model/analysis/Overview.h"
#include "model/analysis/Subset.h"
#include "model/analysis/compare/Cause.h"
#include "model/analysis/compare/Conditions.h"
#include "model/analysis/compare/TimeChange.h"
#include "model/analysis/metrics/Thresholds.h"
#include "model/base/Units.h"

#include <fmt/core.h>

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

/// Sets the row's change and status, and returns the part of the change that is noise.
double judgeRow(const Comparison& comparison, ComparisonRow& row, double thresholdPct) {
    const ComparedRun base{*comparison.base, row.base->entries};
    const ComparedRun other{*comparison.other, row.other->entries};
    const auto totals = compareTotals(base, other);
    const auto change = row.pairedBy == PairedBy::Group ? totals : compareLaunches(base, other);
    row.totalChangePct = known(100 * totals.deltaNs() / totals.baseNs);
    row.changePct = known(100 * change.deltaNs() / change.baseNs);
    if (!(std::abs(change.deltaNs()) > change.noiseNs)) {
        return known(change.deltaNs()).value_or(0);
    }
    if (100 * std::abs(change.deltaNs()) > thresholdPct * change.baseNs) {
        row.status = change.deltaNs() > 0 ? Status::Slower : Status::Faster;
    }
    return 0;
}

void judgeTotal(Comparison& comparison, double noiseNs, double thresholdPct) {
    const double deltaNs = comparison.otherNs - comparison.baseNs;
    const double beyondNs =
        std::clamp(deltaNs - noiseNs, std::min(0.0, deltaNs), std::max(0.0, deltaNs));
    comparison.changePct = 100 * deltaNs / comparison.baseNs;
    if (std::abs(beyondNs) > thresholds::jitterNs &&
        100 * std::abs(beyondNs) > thresholdPct * comparison.baseNs) {
        comparison.status = beyondNs > 0 ? Status::Slower : Status::Faster;
    }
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
             "A source does not count launches, so total times are compared: a run with more steps "
             "looks slower."});
    }
    if (recountedNs > pairedNs / 2) {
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
    return (status == Status::Slower && changePct > abovePct) ||
           std::ranges::any_of(rows, [abovePct](const ComparisonRow& row) {
               return row.status == Status::Slower &&
                      !(row.changePct && *row.changePct <= abovePct);
           });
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
    auto rows = pairKernels(baseSide, otherSide, options.pairs);
    if (!rows) {
        return tl::unexpected(rows.error());
    }
    Comparison comparison{.base = std::move(base), .other = std::move(other)};
    comparison.baseNs = *totalDurationNs(baseSide.run.profile(), *baseEntries);
    comparison.otherNs = *totalDurationNs(otherSide.run.profile(), *otherEntries);
    double noiseNs = 0;
    std::multimap<double, ComparisonRow*, std::greater<>> longestFirst;
    for (auto& row : *rows) {
        noiseNs += row.base && row.other ? judgeRow(comparison, row, options.thresholdPct) : 0;
        explainRow(baseSide.run, otherSide.run, row);
        longestFirst.emplace(std::max(durationOf(row.base), durationOf(row.other)), &row);
    }
    for (const auto& [durationNs, row] : longestFirst) {
        comparison.rows.push_back(std::move(*row));
    }
    judgeTotal(comparison, noiseNs, options.thresholdPct);
    comparison.categories = shiftsBy(comparison, baseSide, otherSide, GroupBy::Category);
    comparison.ranges = shiftsBy(comparison, baseSide, otherSide, GroupBy::Range);
    comparison.warnings = differingConditions(baseSide, otherSide);
    warnOfLaunchCounts(comparison);
    return comparison;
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

std::string describeComparison(const Comparison& comparison) {
    std::string counts;
    for (const auto status :
         {Status::Faster, Status::Slower, Status::Same, Status::Added, Status::Removed}) {
        if (const auto count =
                std::ranges::count(comparison.rows, status, &ComparisonRow::status)) {
            counts += fmt::format("{}{} {}{}{}", counts.empty() ? "" : ", ", count,
                                  !counts.empty() ? ""
                                  : count == 1    ? "kernel "
                                                  : "kernels ",
                                  status == Status::Same ? "the " : "", statusId(status));
        }
    }
    const auto relation =
        comparison.status == Status::Same
            ? fmt::format("about the same as {} ({})", comparison.base->label(),
                          formatChangePct(comparison.changePct))
            : fmt::format("{} {} than {}",
                          formatQuantity(std::abs(comparison.changePct), Unit::Percent),
                          comparison.changePct < 0 ? "less" : "more", comparison.base->label());
    return fmt::format("{} takes {}, {}: {}.", comparison.other->label(),
                       formatQuantity(comparison.otherNs, Unit::Nanoseconds), relation, counts);
}

} // namespace rafter
