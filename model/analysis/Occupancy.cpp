#include "model/analysis/Occupancy.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {
namespace {

constexpr std::int64_t warpThreads = 32;
constexpr std::int64_t registersPerSm = 65536;
constexpr std::int64_t registerUnit = 256;

struct Architecture {
    ComputeCapability from;
    int warps;
    int blocks;
    int sharedKiB;
    int sharedUnitBytes;
};

// From the CUDA programming guide. A row holds until the next one.
constexpr std::array<Architecture, 16> architectures{{
    {{5, 0}, 64, 32, 64, 256},
    {{5, 2}, 64, 32, 96, 256},
    {{5, 3}, 64, 32, 64, 256},
    {{6, 1}, 64, 32, 96, 256},
    {{6, 2}, 64, 32, 64, 256},
    {{7, 0}, 64, 32, 96, 256},
    {{7, 5}, 32, 16, 64, 256},
    {{8, 0}, 64, 32, 164, 128},
    {{8, 6}, 48, 16, 100, 128},
    {{8, 7}, 48, 16, 164, 128},
    {{8, 9}, 48, 24, 100, 128},
    {{9, 0}, 64, 32, 228, 128},
    {{10, 1}, 48, 24, 228, 128},
    {{10, 3}, 64, 32, 228, 128},
    {{11, 0}, 48, 24, 228, 128},
    {{12, 0}, 48, 24, 100, 128},
}};

std::int64_t roundUp(std::int64_t value, std::int64_t unit) {
    return (value + unit - 1) / unit * unit;
}

Limiter findLimiter(const Occupancy& occupancy) {
    if (occupancy.residentBlocks == occupancy.blocksByWarps) {
        return Limiter::Warps;
    }
    if (occupancy.residentBlocks == occupancy.blocksBySlots) {
        return Limiter::Blocks;
    }
    return occupancy.residentBlocks == occupancy.blocksByRegisters ? Limiter::Registers
                                                                   : Limiter::SharedMemory;
}

std::string describeSize(const Dim3& size) {
    if (size[2] != 1) {
        return fmt::format("{}×{}×{}", size[0], size[1], size[2]);
    }
    return size[1] != 1 ? fmt::format("{}×{}", size[0], size[1]) : std::to_string(size[0]);
}

/// Ever larger changes to the limiting resource.
std::vector<std::uint32_t> candidateValues(const LaunchConfig& config, Limiter limiter) {
    std::vector<std::uint32_t> values;
    if (limiter == Limiter::Registers) {
        for (auto value = std::min(*config.registersPerThread, 256U) / 8 * 8; value >= 32;
             value -= 8) {
            values.push_back(value);
        }
    } else if (limiter == Limiter::SharedMemory) {
        for (auto value = std::min(*config.sharedBytes / 1024, 256U); value > 0; --value) {
            values.push_back(value * 1024);
        }
    } else {
        values = {64, 128, 256, 512};
    }
    return values;
}

} // namespace

std::optional<SmLimits> smLimits(const Device& device) {
    const auto capability = device.computeCapability;
    if (!capability || *capability < architectures.front().from ||
        capability->major > architectures.back().from.major) {
        return std::nullopt;
    }
    const auto& row =
        *std::prev(std::ranges::upper_bound(architectures, *capability, {}, &Architecture::from));
    return SmLimits{row.warps, row.blocks, row.sharedKiB * 1024, row.sharedUnitBytes,
                    capability->major >= 8 ? 1024 : 0};
}

std::string_view limiterId(Limiter limiter) {
    constexpr std::array ids{"warps", "blocks", "registers", "shared_memory"};
    return ids[static_cast<std::size_t>(limiter)];
}

std::string_view limiterLabel(Limiter limiter) {
    constexpr std::array labels{"warp slots", "block slots", "registers", "shared memory"};
    return labels[static_cast<std::size_t>(limiter)];
}

bool Occupancy::isLimitedByBoth() const {
    return limiter == Limiter::Registers && blocksBySharedMemory == residentBlocks;
}

std::string_view limiterLabel(const Occupancy& occupancy) {
    return occupancy.isLimitedByBoth() ? "registers and shared memory"
                                       : limiterLabel(occupancy.limiter);
}

double volume(const Dim3& size) {
    return static_cast<double>(size[0]) * size[1] * size[2];
}

std::optional<Occupancy> computeOccupancy(const LaunchConfig& config, const Device& device) {
    const auto limits = smLimits(device);
    if (!limits || !config.block || !config.registersPerThread || !config.sharedBytes ||
        volume(*config.block) < 1 || volume(*config.block) > 1024) {
        return std::nullopt;
    }
    const auto warps =
        roundUp(static_cast<std::int64_t>(volume(*config.block)), warpThreads) / warpThreads;
    const auto registersPerWarp =
        roundUp(warpThreads * std::max(*config.registersPerThread, 1U), registerUnit);
    const auto shared = roundUp(std::int64_t{*config.sharedBytes} + limits->reservedSharedBytes,
                                limits->sharedUnitBytes);
    // A carve-out that cannot hold one block was not the one in force.
    const std::int64_t carveOut =
        config.carveOutBytes && *config.carveOutBytes >= shared
            ? std::min<std::int64_t>(*config.carveOutBytes, limits->sharedBytes)
            : limits->sharedBytes;
    Occupancy occupancy;
    occupancy.warpsPerBlock = static_cast<int>(warps);
    occupancy.blocksByWarps = static_cast<int>(limits->warps / warps);
    occupancy.blocksBySlots = limits->blocks;
    const auto blocksByRegisters = [&](std::int64_t partitions) {
        return static_cast<int>(partitions * (registersPerSm / partitions / registersPerWarp) /
                                warps);
    };
    // A P100 has two partitions, but runs only the blocks that would also fit into four.
    const bool twoPartitions =
        device.computeCapability == ComputeCapability{6, 0} && blocksByRegisters(4) > 0;
    occupancy.blocksByRegisters = blocksByRegisters(twoPartitions ? 2 : 4);
    occupancy.blocksBySharedMemory =
        shared == 0 ? limits->blocks : static_cast<int>(carveOut / shared);
    occupancy.residentBlocks =
        std::min({occupancy.blocksByWarps, occupancy.blocksBySlots, occupancy.blocksByRegisters,
                  occupancy.blocksBySharedMemory});
    occupancy.limiter = findLimiter(occupancy);
    occupancy.theoreticalPct =
        100.0 * occupancy.residentBlocks * occupancy.warpsPerBlock / limits->warps;
    if (config.grid && device.smCount) {
        occupancy.waves = known(volume(*config.grid) / *device.smCount / occupancy.residentBlocks);
    }
    return occupancy;
}

std::optional<OccupancyLift> liftOccupancy(const LaunchConfig& config, const Device& device,
                                           double targetPct) {
    const auto current = computeOccupancy(config, device);
    if (!current) {
        return std::nullopt;
    }
    std::optional<OccupancyLift> best;
    for (const auto value : candidateValues(config, current->limiter)) {
        auto changed = config;
        changed.carveOutBytes.reset();
        if (current->limiter == Limiter::Registers) {
            changed.registersPerThread = value;
            changed.sharedBytes = current->isLimitedByBoth() ? 0 : config.sharedBytes;
        } else if (current->limiter == Limiter::SharedMemory) {
            changed.sharedBytes = value;
        } else {
            changed.block = Dim3{value, 1, 1};
        }
        const double pct = computeOccupancy(changed, device)->theoreticalPct;
        if (pct > (best ? best->theoreticalPct : current->theoreticalPct)) {
            best = {value, pct};
        }
        if (best && best->theoreticalPct >= targetPct) {
            break;
        }
    }
    if (best && current->isLimitedByBoth()) {
        auto changed = config;
        changed.carveOutBytes.reset();
        changed.registersPerThread = best->value;
        for (const auto bytes : candidateValues(config, Limiter::SharedMemory)) {
            changed.sharedBytes = best->sharedBytes = bytes;
            if (computeOccupancy(changed, device)->theoreticalPct >= best->theoreticalPct) {
                break;
            }
        }
    }
    return best;
}

std::string describeConfig(const LaunchConfig& config) {
    if (!config.grid) {
        return config.block ? "blocks of " + describeSize(*config.block) : "";
    }
    return describeSize(*config.grid) + (volume(*config.grid) == 1 ? " block" : " blocks") +
           (config.block ? " of " + describeSize(*config.block) : "");
}

} // namespace rafter
