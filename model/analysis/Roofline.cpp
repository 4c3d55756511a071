#include "model/analysis/Roofline.h"

#include "model/analysis/metrics/NominalPeaks.h"

#include <algorithm>

namespace rafter {
namespace {

using enum Metric;

constexpr std::array<MemoryLevelInfo, 4> levels{{
    {"dram", "DRAM", DramBytes, DramBytesPerS, FlopPerDramByte, PeakDramBytesPerS},
    {"l2", "L2", L2Bytes, L2BytesPerS, FlopPerL2Byte, PeakL2BytesPerS},
    {"l1", "L1", L1Bytes, L1BytesPerS, FlopPerL1Byte, PeakL1BytesPerS},
    {"shared", "Shared memory", SharedBytes, SharedBytesPerS, FlopPerSharedByte,
     PeakSharedBytesPerS},
}};

/// `candidates` are in the order of RoofSource.
std::optional<Roof> firstRoof(const std::array<std::optional<double>, 5>& candidates) {
    for (std::size_t source = 0; source < candidates.size(); ++source) {
        if (candidates[source].value_or(0) > 0) {
            return Roof{*candidates[source], static_cast<RoofSource>(source)};
        }
    }
    return std::nullopt;
}

std::optional<Precision> leadingPrecision(const MetricValues& metrics) {
    std::optional<Precision> leading;
    for (const auto precision : precisions) {
        if (metrics.raw(flopsMetric(precision)) >
            (leading ? metrics.raw(flopsMetric(*leading)) : 0)) {
            leading = precision;
        }
    }
    return leading;
}

} // namespace

const MemoryLevelInfo& info(MemoryLevel level) {
    return levels[static_cast<std::size_t>(level)];
}

std::optional<MemoryLevel> memoryLevelFromId(std::string_view id) {
    const auto* found = std::ranges::find(levels, id, &MemoryLevelInfo::id);
    return found == levels.end() ? std::nullopt
                                 : std::optional(static_cast<MemoryLevel>(found - levels.begin()));
}

std::string_view roofSourceLabel(RoofSource source) {
    constexpr std::array labels{"your own peaks", "a ceilings recording", "the capture's clocks",
                                "the device's highest clocks", "nominal data-sheet figures"};
    return labels[static_cast<std::size_t>(source)];
}

Result<MetricValues> measuredCeilings(const Run& run) {
    MetricValues best;
    bool found = false;
    // A kernel that is far from a roof measures nothing about it.
    const auto offer = [&](Metric peak, double rate, const MetricValues& metrics) {
        if (rate > 0 && !(rate < metrics.raw(peak) / 2)) {
            best.set(peak, std::fmax(best.raw(peak), rate));
            found = true;
        }
    };
    for (std::uint32_t entry = 0; entry < run.profile().launches.size(); ++entry) {
        const auto& metrics = run.metrics(entry);
        offer(PeakDramBytesPerS, metrics.raw(DramBytesPerS), metrics);
        if (const auto precision = leadingPrecision(metrics)) {
            offer(peakMetric(*precision), metrics.raw(FlopPerS), metrics);
        }
    }
    if (!found) {
        return fail("no kernel in it comes near a peak",
                    "Make one with `rafter record --workload ceilings -o ceilings.rafter`.",
                    run.label());
    }
    return best;
}

std::optional<Roof> memoryRoof(const MetricValues& metrics, const Device& device, MemoryLevel level,
                               const PeakOverrides& overrides) {
    const auto peak = info(level).peak;
    const bool dram = level == MemoryLevel::Dram;
    return firstRoof({dram ? overrides.dramBytesPerS : std::nullopt, overrides.ceilings[peak],
                      metrics[peak], dram ? device.dramBytesPerS : std::nullopt,
                      nominalPeaks(device)[peak]});
}

std::optional<Roof> computeRoof(const MetricValues& metrics, const Device& device,
                                Precision precision, const PeakOverrides& overrides) {
    const auto peak = peakMetric(precision);
    return firstRoof({overrides.flopPerS, overrides.ceilings[peak], metrics[peak],
                      peakFromAttributes(device, precision), nominalPeaks(device)[peak]});
}

RooflinePoint rooflinePoint(const MetricValues& metrics, const Device& device, MemoryLevel level,
                            const PeakOverrides& overrides) {
    RooflinePoint point;
    point.flopPerS = metrics[FlopPerS];
    point.flopPerByte = metrics[info(level).intensity];
    point.precision = leadingPrecision(metrics);
    point.memory = memoryRoof(metrics, device, level, overrides);
    if (point.precision) {
        point.compute = computeRoof(metrics, device, *point.precision, overrides);
    }
    if (!point.flopPerS || !(metrics[info(level).bytes] || point.flopPerByte)) {
        return point;
    }
    const double memoryPeak = point.memory ? point.memory->value : missing;
    const double computePeak = point.compute ? point.compute->value : missing;
    if (*point.flopPerS <= 0) {
        point.placement = Placement::NoFlops;
        point.underMemoryRoof = true;
        point.pctOfRoof = known(100 * metrics.raw(info(level).bytesPerS) / memoryPeak);
        return point;
    }
    point.placement = point.flopPerByte.value_or(0) > 0 ? Placement::Plotted : Placement::NoTraffic;
    const double slopeFlopPerS = memoryPeak * point.flopPerByte.value_or(missing);
    // With one of the two roofs unknown, the other may not be the lower one.
    if (point.compute && (point.memory || point.placement == Placement::NoTraffic)) {
        point.underMemoryRoof = slopeFlopPerS < computePeak;
        point.attainableFlopPerS = std::fmin(slopeFlopPerS, computePeak);
        point.pctOfRoof = known(100 * *point.flopPerS / *point.attainableFlopPerS);
    }
    return point;
}

} // namespace rafter
