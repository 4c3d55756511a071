#pragma once

#include "model/analysis/Run.h"
#include "model/base/Result.h"
#include "model/profile/metrics/Precision.h"

namespace rafter {

enum class MemoryLevel { Dram, L2, L1, Shared };

/// The metrics that describe one level, and its names.
struct MemoryLevelInfo {
    std::string_view id;    ///< "dram"
    std::string_view label; ///< "DRAM"
    Metric bytes;
    Metric bytesPerS;
    Metric intensity;
    Metric peak;
};

const MemoryLevelInfo& info(MemoryLevel level);
std::optional<MemoryLevel> memoryLevelFromId(std::string_view id);

/// Where a roof comes from, the most preferred first.
enum class RoofSource { User, Ceilings, Capture, DeviceAttributes, Nominal };

/// For a caption: "the capture's clocks".
std::string_view roofSourceLabel(RoofSource source);

/// In bytes or operations per second.
struct Roof {
    double value = 0;
    RoofSource source = RoofSource::Capture;
};

struct PeakOverrides {
    std::optional<double> dramBytesPerS;
    std::optional<double> flopPerS; ///< Stands for every precision.
    MetricValues ceilings;          ///< The Peak metrics from measuredCeilings().
};

/// The best rates that a run of the `ceilings` workload reached, as Peak metrics.
Result<MetricValues> measuredCeilings(const Run& run);

std::optional<Roof> memoryRoof(const MetricValues& metrics, const Device& device, MemoryLevel level,
                               const PeakOverrides& overrides = {});
std::optional<Roof> computeRoof(const MetricValues& metrics, const Device& device,
                                Precision precision, const PeakOverrides& overrides = {});

/// Log axes have no place for zero, so a chart parks such kernels in a margin.
enum class Placement { Plotted, NoFlops, NoTraffic, NoCounters };

/// One kernel against its own roofs, at its own clock.
struct RooflinePoint {
    Placement placement = Placement::NoCounters;
    std::optional<double> flopPerS;
    std::optional<double> flopPerByte;
    std::optional<Precision> precision; ///< The one with the most operations.
    std::optional<Roof> compute;
    std::optional<Roof> memory;
    /// The roof straight above the kernel: the lower of the two at its intensity.
    std::optional<double> attainableFlopPerS;
    bool underMemoryRoof = false;
    /// For a kernel with no operations, its share of the memory roof.
    std::optional<double> pctOfRoof;
};

RooflinePoint rooflinePoint(const MetricValues& metrics, const Device& device,
                            MemoryLevel level = MemoryLevel::Dram,
                            const PeakOverrides& overrides = {});

} // namespace rafter
