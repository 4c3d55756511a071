#include "model/analysis/Occupancy.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter::rules {
namespace {

using enum Metric;

double smCount(const Suspect& suspect) {
    return suspect.device.smCount ? *suspect.device.smCount : missing;
}

bool hasThroughputs(const Suspect& suspect) {
    return suspect.metrics[ComputePct] && suspect.metrics[MemoryPct];
}

std::string limiterAmount(const Suspect& suspect, Limiter limiter) {
    switch (limiter) {
    case Limiter::Registers:
        return suspect.text(Registers) + " registers a thread";
    case Limiter::SharedMemory:
        return suspect.text(SharedBytesPerBlock) + " of shared memory a block";
    default:
        return "blocks of " + suspect.text(BlockThreads) + " threads";
    }
}

std::string liftAdvice(Limiter limiter, const OccupancyLift& lift) {
    const auto occupancy = pctText(lift.theoreticalPct);
    switch (limiter) {
    case Limiter::Registers:
        return fmt::format("Get down to {} registers a thread, with __launch_bounds__ or less "
                           "unrolling, for {} occupancy.",
                           lift.value, occupancy);
    case Limiter::SharedMemory:
        return fmt::format("Get down to {} of shared memory a block, with smaller tiles or by "
                           "reusing the buffer, for {} occupancy.",
                           formatQuantity(lift.value, Unit::Bytes), occupancy);
    default:
        return fmt::format("Use blocks of {} threads, for {} occupancy.", lift.value, occupancy);
    }
}

} // namespace

std::optional<Waste> smallGrid(const Suspect& suspect) {
    const double smShare = suspect[GridBlocks] / smCount(suspect);
    const double waves = suspect[Waves];
    const bool idleSms = smShare < 1;
    const bool measured = hasThroughputs(suspect);
    if (!idleSms &&
        !(waves < (measured ? thresholds::smallGridWaves : thresholds::smallGridTraceWaves))) {
        return std::nullopt;
    }
    // Without counters nothing says how busy the working SMs are, so only idle ones count in full.
    const double remaining = measured  ? std::fmin(waves, smShare)
                             : idleSms ? smShare
                                       : thresholds::smallGridWaves;
    const auto filled = pctText(known(100 * waves));
    // A row of a summary CSV stands for launches with many grids.
    const bool isMean = suspect[GridBlocks] != std::round(suspect[GridBlocks]);
    return Waste{
        remaining, suspect.floorOf({ComputePct, MemoryPct}),
        idleSms
            ? fmt::format("{} of {:.0f} {} leaves {:.0f} of the {:.0f} SMs idle.",
                          isMean ? "An average grid" : "A grid", suspect[GridBlocks],
                          suspect[GridBlocks] == 1 ? "block" : "blocks",
                          smCount(suspect) - suspect[GridBlocks], smCount(suspect))
            : fmt::format("The grid holds {} of the blocks that the GPU can run at once.", filled),
        suspect.fromLibrary
            ? "Give it more work a call: a larger batch, or several small calls merged into one. "
              "Independent calls can also share the GPU on separate streams."
            : "Split the work into more blocks, along another dimension or with fewer items a "
              "thread, so that every SM gets several."};
}

std::optional<Waste> tailWave(const Suspect& suspect) {
    const double waves = suspect[Waves];
    const double lastWave = waves - std::floor(waves);
    if (!(waves > 1 && waves < thresholds::tailWaves && lastWave > 0 &&
          lastWave < thresholds::thinWave)) {
        return std::nullopt;
    }
    // Blocks that share an SM speed up as their neighbours end, which shortens the last wave.
    const double observedFill = suspect[OccupancyPct] / suspect[TheoreticalOccupancyPct] *
                                known(suspect[ActiveCycles] / suspect[ElapsedCycles]).value_or(1);
    const auto occupancy = computeOccupancy(suspect.config, suspect.device);
    if (!known(observedFill) && !(occupancy && occupancy->residentBlocks == 1)) {
        return std::nullopt;
    }
    return Waste{
        std::fmax(waves / std::ceil(waves), observedFill), suspect.floorOf({ComputePct, MemoryPct}),
        fmt::format("The grid runs in {:.2f} waves, so the last one fills {} of the GPU.", waves,
                    pctText(100 * lastWave)),
        suspect.fromLibrary
            ? "Try a slightly smaller or larger batch or matrix, so that the tiles fill whole "
              "waves."
            : fmt::format("Use {:.0f} blocks with a grid-stride loop, or many more and smaller "
                          "ones.",
                          suspect[GridBlocks] / waves * std::floor(waves))};
}

std::optional<Waste> lowOccupancy(const Suspect& suspect) {
    const double theoreticalPct = suspect[TheoreticalOccupancyPct];
    if (suspect.bound != Bound::Latency || !(theoreticalPct <= thresholds::lowOccupancyPct)) {
        return std::nullopt;
    }
    // More room helps only as far as there are blocks to fill it.
    Waste waste{std::fmax(theoreticalPct / 100, 1 / suspect[Waves]),
                suspect.floorOf({ComputePct, MemoryPct}),
                fmt::format("The SMs mostly wait, and occupancy cannot exceed {}",
                            suspect.text(TheoreticalOccupancyPct)),
                "Use fewer registers or less shared memory, so that more warps fit on an SM."};
    if (const auto occupancy = computeOccupancy(suspect.config, suspect.device)) {
        waste.evidence += " with " + limiterAmount(suspect, occupancy->limiter);
        const double targetPct = std::clamp(2 * theoreticalPct, thresholds::lowOccupancyPct, 100.0);
        if (const auto lift = liftOccupancy(suspect.config, suspect.device, targetPct)) {
            waste.advice = liftAdvice(occupancy->limiter, *lift);
        }
    }
    waste.evidence += '.';
    if (suspect.fromLibrary) {
        waste.advice = "The library chose this tile size. Let it search for a better one "
                       "(cudnn.benchmark, max-autotune), or try other sizes or data types.";
    }
    return waste;
}

} // namespace rafter::rules
