#pragma once

#include "model/profile/Device.h"
#include "model/profile/Launch.h"

#include <string_view>

namespace rafter {

/// What one SM can hold.
struct SmLimits {
    int warps = 0;
    int blocks = 0;
    int sharedBytes = 0;
    int sharedUnitBytes = 0;
    int reservedSharedBytes = 0; ///< Taken by the driver for each block.
};

/// Empty for an architecture that Rafter does not know.
std::optional<SmLimits> smLimits(const Device& device);

enum class Limiter { Warps, Blocks, Registers, SharedMemory };

/// The name in JSON: "shared_memory".
std::string_view limiterId(Limiter limiter);

/// For people, in lower case: "shared memory".
std::string_view limiterLabel(Limiter limiter);

struct Occupancy {
    double theoreticalPct = 0;
    int residentBlocks = 0;
    int warpsPerBlock = 0;
    Limiter limiter = Limiter::Warps; ///< Warps, if nothing but the SM's size limits it.
    /// How many blocks each resource allows by itself.
    int blocksByWarps = 0;
    int blocksBySlots = 0;
    int blocksByRegisters = 0;
    int blocksBySharedMemory = 0;
    std::optional<double> waves;

    /// Registers and shared memory allow equally few blocks, so both must shrink. `limiter` then
    /// names registers.
    bool isLimitedByBoth() const;
};

/// For people, in lower case: "registers and shared memory".
std::string_view limiterLabel(const Occupancy& occupancy);

/// Needs the block size, the registers and the shared memory. With no carve-out in `config`, the
/// largest one is assumed, so clear it for a what-if.
std::optional<Occupancy> computeOccupancy(const LaunchConfig& config, const Device& device);

/// The next step up: the value of the limiter that fits more warps, and the occupancy then.
struct OccupancyLift {
    std::uint32_t value = 0; ///< Registers per thread, shared bytes or threads per block.
    double theoreticalPct = 0;
    /// Where shared memory must shrink with the registers.
    std::optional<std::uint32_t> sharedBytes;
};

/// The mildest change to the limiter that reaches `targetPct`, or else gets closest to it. Empty if
/// no change helps.
std::optional<OccupancyLift> liftOccupancy(const LaunchConfig& config, const Device& device,
                                           double targetPct);

/// x * y * z
double volume(const Dim3& size);

/// "32×64 blocks of 256"; empty if neither is known.
std::string describeConfig(const LaunchConfig& config);

} // namespace rafter
