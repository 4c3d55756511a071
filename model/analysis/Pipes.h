#pragma once

#include "model/profile/metrics/Metric.h"

#include <vector>

namespace rafter {

/// One of the SM's units that Compute is the busiest of.
struct PipeLoad {
    Metric metric{};
    std::string_view subject; ///< For a sentence: "the FMA pipe".
    double activePct = 0;     ///< While its SM was active.
    double elapsedPct = 0;    ///< Over the whole launch, like Compute.
};

/// The share of a launch's cycles in which its SMs were active; 1 if that is unknown.
double activeShareOf(const MetricValues& metrics);

/// Those that were measured, the busiest first.
std::vector<PipeLoad> pipeLoads(const MetricValues& metrics);

/// The unit that accounts for Compute; empty if it was not measured.
std::optional<PipeLoad> busiestPipe(const MetricValues& metrics);

/// The share of the instructions that are additions, multiplications and multiply-adds of floats,
/// in percent; missing if they were not counted.
double floatSharePct(const MetricValues& metrics);

} // namespace rafter
