#include "model/analysis/Bound.h"

#include "model/analysis/Pipes.h"
#include "model/analysis/metrics/Thresholds.h"

#include <algorithm>

namespace rafter {
namespace {

using enum Metric;

Bound computeSide(const MetricValues& metrics) {
    // Tensor activity counts active cycles and compute throughput all cycles.
    const double tensorPct =
        metrics[TensorElapsedPct].value_or(metrics.raw(TensorActivePct) * activeShareOf(metrics));
    const bool tensorLeads = tensorPct >= metrics.raw(ComputePct) - thresholds::balancedGapPct;
    return tensorLeads ? Bound::Tensor : Bound::Compute;
}

/// The unit nearest the roll-up. Printed values have two decimals, so closer than that is a tie.
/// Where all that were measured lie far below it, the busy one is among those that were not.
Bound memorySide(const MetricValues& metrics) {
    const std::array<std::pair<Bound, std::optional<double>>, 3> units{{
        {Bound::Dram, metrics[DramPct]},
        {Bound::L2, metrics[L2Pct]},
        {Bound::L1, metrics[L1ElapsedPct] ? metrics[L1ElapsedPct] : metrics[L1Pct]},
    }};
    const auto isMeasured = [](const auto& unit) { return unit.second.has_value(); };
    const auto comesClose = [&](const auto& unit) {
        return unit.second >= metrics.raw(MemoryPct) - thresholds::balancedGapPct;
    };
    if (!std::ranges::all_of(units, isMeasured) && std::ranges::none_of(units, comesClose)) {
        return Bound::Unknown;
    }
    auto nearest = Bound::Unknown;
    double leastDistance = std::numeric_limits<double>::infinity();
    for (const auto& [bound, pct] : units) {
        if (pct && std::abs(*pct - metrics.raw(MemoryPct)) < leastDistance - 0.01) {
            leastDistance = std::abs(*pct - metrics.raw(MemoryPct));
            nearest = bound;
        }
    }
    return nearest;
}

} // namespace

std::string_view boundId(Bound bound) {
    constexpr std::array ids{"unknown", "compute",  "tensor",  "dram",      "l2",
                             "l1",      "balanced", "latency", "small_grid"};
    return ids[static_cast<std::size_t>(bound)];
}

std::string_view boundLabel(Bound bound) {
    constexpr std::array labels{"–",           "Compute",  "Tensor cores", "DRAM",      "L2",
                                "L1 / shared", "Balanced", "Latency",      "Small grid"};
    return labels[static_cast<std::size_t>(bound)];
}

bool leavesGpuUnfilled(const MetricValues& metrics, const Device& device) {
    return metrics.raw(Waves) < 1 || (device.smCount && metrics.raw(GridBlocks) < *device.smCount);
}

Bound classifyBound(const MetricValues& metrics, const Device& device) {
    const double compute = metrics.raw(ComputePct);
    // Sampling, and a short rotation, see only DRAM of the memory side. That can prove it busy, but
    // not idle.
    const bool seesCaches =
        metrics[MemoryPct] && (!metrics.isEstimate(MemoryPct) || metrics[L1ElapsedPct]);
    const double memory = metrics[MemoryPct].value_or(metrics.raw(DramPct));
    const double larger = std::fmax(compute, memory);
    const auto largerSide = [&] {
        return larger != memory     ? computeSide(metrics)
               : metrics[MemoryPct] ? memorySide(metrics)
                                    : Bound::Dram;
    };
    if (larger >= thresholds::saturatedPct) {
        return largerSide();
    }
    if (!known(compute + memory) || (!seesCaches && larger < thresholds::busyPct)) {
        return Bound::Unknown;
    }
    if (larger < thresholds::busyPct) {
        return leavesGpuUnfilled(metrics, device) ? Bound::SmallGrid : Bound::Latency;
    }
    return std::abs(compute - memory) >= thresholds::balancedGapPct ? largerSide()
                                                                    : Bound::Balanced;
}

} // namespace rafter
