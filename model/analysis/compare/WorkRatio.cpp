#include "model/analysis/compare/WorkRatio.h"

#include "model/analysis/Subset.h"

#include <cstdlib>

namespace rafter {
namespace {

constexpr double tolerance = 0.03;

/// The ratio on which kernels with most of the paired time agree. `ratioOf` may give `missing`.
template <typename RatioOf>
std::optional<double> agreedRatio(std::span<const ComparisonRow> rows, int fewestKernels,
                                  const RatioOf& ratioOf) {
    std::vector<std::pair<double, double>> ratios; // With their weights.
    double totalNs = 0;
    for (const auto& row : rows) {
        if (row.base && row.other && !row.isArtifact && row.base->summary.durationNs) {
            totalNs += *row.base->summary.durationNs;
            if (const auto ratio = known(ratioOf(row.base->summary, row.other->summary))) {
                ratios.emplace_back(*ratio, *row.base->summary.durationNs);
            }
        }
    }
    std::ranges::sort(ratios);
    double reachedNs = 0;
    const auto median = std::ranges::find_if(
        ratios, [&](const auto& ratio) { return (reachedNs += ratio.second) >= totalNs / 3; });
    double agreedNs = 0;
    int kernels = 0;
    for (const auto& [ratio, weightNs] : ratios) {
        if (median != ratios.end() && std::abs(ratio / median->first - 1) <= tolerance) {
            agreedNs += weightNs;
            ++kernels;
        }
    }
    return kernels >= fewestKernels && agreedNs > 0.6 * totalNs ? std::optional(median->first)
                                                                : std::nullopt;
}

} // namespace

std::size_t countSteps(const Run& run) {
    const auto stated = run.profile().capture.setting(condensedStepsSetting);
    return stated.empty() ? run.stepIndex().names.size()
                          : std::strtoul(stated.c_str(), nullptr, 10);
}

std::optional<WorkRatio> estimateWork(const Run& base, const Run& other,
                                      std::span<const ComparisonRow> rows) {
    if (countSteps(base) > 0 && countSteps(other) > 0) {
        return WorkRatio{static_cast<double>(countSteps(other)) /
                         static_cast<double>(countSteps(base))};
    }
    const auto byLaunches = agreedRatio(rows, 1, [](const Summary& before, const Summary& after) {
        return before.launches && after.launches
                   ? static_cast<double>(*after.launches) / static_cast<double>(*before.launches)
                   : missing;
    });
    if (byLaunches) {
        return WorkRatio{*byLaunches, WorkRatio::From::Launches};
    }
    // More bytes at an unchanged rate, in several kernels alike, are more steps and no slower code.
    const auto byTraffic = agreedRatio(rows, 3, [](const Summary& before, const Summary& after) {
        const double bytes =
            after.metrics.raw(Metric::DramBytes) / before.metrics.raw(Metric::DramBytes);
        const double time = after.durationNs.value_or(missing) / *before.durationNs;
        return !(before.launches && after.launches) && std::abs(time / bytes - 1) <= tolerance
                   ? bytes
                   : missing;
    });
    return byTraffic ? std::optional(WorkRatio{*byTraffic, WorkRatio::From::Traffic})
                     : std::nullopt;
}

} // namespace rafter
