#pragma once

#include "model/profile/ProfileBuilder.h"

namespace rafter {

/// What an Nsight Compute source says of a launch beside its metrics. Whatever is left out here is
/// taken from the metrics, if they have it.
struct NcuLaunch {
    std::uint32_t kernel = none;     ///< From ProfileBuilder::kernel() or distinctKernel().
    std::uint32_t counterRow = none; ///< Already filled, in base units.
    std::optional<Dim3> grid;
    std::optional<Dim3> block;
    std::optional<std::uint32_t> stream;
    std::int64_t process = 0; ///< As the source numbers it.
    std::uint32_t range = none;
    /// For an entry that stands for many launches; the counter row then holds their mean.
    std::optional<LaunchSum> sum;
    std::optional<std::int64_t> deviceId;
    std::string_view deviceName;
    std::optional<ComputeCapability> computeCapability;
};

inline constexpr std::string_view unlockedClocksMessage =
    "The GPU's clocks were not locked, so times can differ from run to run. For steadier "
    "comparisons, profile with --clock-control base.";

/// Appends the launch, with its duration from `gpu__time_duration.sum` and its configuration from
/// `launch__*`, and describes its device from `device__attribute_*`.
void addNcuLaunch(ProfileBuilder& builder, const NcuLaunch& launch);

} // namespace rafter
