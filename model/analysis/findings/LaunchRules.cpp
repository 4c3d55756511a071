#include "model/analysis/Occupancy.h"
#include "model/analysis/Pipes.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/FormulaInput.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter::rules {
namespace {

using enum Metric;

double smCount(const Suspect& suspect) {
    return suspect.device.smCount ? *suspect.device.smCount : missing;
}

/// Whether a green context kept the launch to some SMs. In an ncu report only the waves show that.
bool isConfined(const Suspect& suspect) {
    const auto occupancy = computeOccupancy(suspect.config, suspect.device);
    return suspect.config.smCount ||
           (occupancy && suspect[Waves] > 1.2 * occupancy->waves.value_or(missing));
}

bool hasThroughputs(const Suspect& suspect) {
    return suspect.metrics[ComputePct] && suspect.metrics[MemoryPct];
}

std::string limiterAmount(const Suspect& suspect, const Occupancy& occupancy) {
    switch (occupancy.limiter) {
    case Limiter::Registers:
        return suspect.text(Registers) + " registers a thread" +
               (occupancy.isLimitedByBoth()
                    ? " and " + suspect.text(SharedBytesPerBlock) + " of shared memory a block"
                    : "");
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
                           "unrolling,{} for {} occupancy.",
                           lift.value,
                           lift.sharedBytes
                               ? " and to " + formatQuantity(*lift.sharedBytes, Unit::Bytes) +
                                     " of shared memory a block,"
                               : "",
                           occupancy);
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
    // The estimate also counts the room on the working SMs, so the sentence must.
    const auto room =
        measured && waves < smShare
            ? ", and fills " + pctText(100 * waves / smShare) + " of the room on the others"
            : "";
    return Waste{
        remaining, suspect.floorOf({ComputePct, MemoryPct}),
        idleSms
            ? fmt::format("{} of {:.0f} {} leaves {:.0f} of the {:.0f} SMs idle{}.",
                          isMean ? "An average grid" : "A grid", suspect[GridBlocks],
                          suspect[GridBlocks] == 1 ? "block" : "blocks",
                          smCount(suspect) - suspect[GridBlocks], smCount(suspect), room)
            : fmt::format("The grid holds {} of the blocks that the GPU can run at once.", filled),
        suspect.fromLibrary
            ? "Give it more work a call: a larger batch, or several small calls merged into one. "
              "Independent calls can also share the GPU on separate streams."
            : "Split the work into more blocks, along another dimension or with fewer items a "
              "thread, so that every SM gets several.",
        suspect.observe({GridBlocks, Waves}, {{"sm_count", smCount(suspect)}})};
}

std::optional<Waste> tailWave(const Suspect& suspect) {
    const double waves = suspect[Waves];
    const double lastWave = waves - std::floor(waves);
    if (!(waves > 1 && waves < thresholds::tailWaves && lastWave > 0 &&
          lastWave < thresholds::thinWave)) {
        return std::nullopt;
    }
    // Blocks that share an SM speed up as their neighbours end, which shortens the last wave.
    const double observedFill =
        suspect[OccupancyPct] / suspect[TheoreticalOccupancyPct] * activeShareOf(suspect.metrics);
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
                          suspect[GridBlocks] / waves * std::floor(waves)),
        suspect.observe({Waves, GridBlocks})};
}

std::optional<Waste> lowOccupancy(const Suspect& suspect) {
    const double theoreticalPct = suspect[TheoreticalOccupancyPct];
    if (suspect.bound != Bound::Latency || !(theoreticalPct <= thresholds::lowOccupancyPct)) {
        return std::nullopt;
    }
    // More room helps only as far as there are blocks to fill it.
    Waste waste{
        std::fmax(theoreticalPct / 100, 1 / suspect[Waves]),
        suspect.floorOf({ComputePct, MemoryPct}),
        fmt::format("The SMs mostly wait, and occupancy cannot exceed {}",
                    suspect.text(TheoreticalOccupancyPct)),
        "Use fewer registers or less shared memory, so that more warps fit on an SM.",
        suspect.observe({TheoreticalOccupancyPct, Registers, SharedBytesPerBlock, BlockThreads})};
    if (const auto occupancy = computeOccupancy(suspect.config, suspect.device)) {
        waste.evidence += " with " + limiterAmount(suspect, *occupancy);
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

std::optional<Waste> imbalance(const Suspect& suspect) {
    // Without the busiest SM's cycles, it is taken to work until the launch ends.
    const double rampCycles = thresholds::rampNs / suspect.launchNs * suspect[ElapsedCycles];
    const double longest = either(suspect[BusiestSmCycles], suspect[ElapsedCycles] - rampCycles) /
                           suspect[ActiveCycles];
    const auto rounding = [](double count) { return count > 1 ? std::ceil(count) / count : 1; };
    const double blocksPerSm = suspect[GridBlocks] / smCount(suspect);
    const double explained = std::max(rounding(blocksPerSm), rounding(suspect[Waves]));
    // A very short launch is uneven just because its blocks start one after another.
    if (suspect.launchNs < 2 * thresholds::rampNs || isConfined(suspect) ||
        !(blocksPerSm >= 1 && longest >= thresholds::smImbalance * explained) || atomics(suspect)) {
        return std::nullopt;
    }
    // The last blocks also leave their own SMs nearly empty.
    const double fill = std::fmin(1, suspect[OccupancyPct] / suspect[TheoreticalOccupancyPct] /
                                         std::fmin(1, suspect[Waves]));
    return Waste{
        fill / longest, suspect.floorOf({ComputePct, MemoryPct}),
        fmt::format("The busiest SM works {:.1f} times as long as the average one{}: a few blocks "
                    "go on long after the rest.",
                    longest,
                    fill < 1 ? ", and occupancy averages " + suspect.text(OccupancyPct) : ""),
        suspect.fromLibrary
            ? "A few rows or segments are far longer than the rest. Split them, or group the "
              "inputs by length."
            : "Cut the longest rows or tasks into pieces of about equal work, and give each piece "
              "a block. Starting the longest ones first also helps.",
        suspect.observe({OccupancyPct}, {{"busiest_sm_ratio", longest}})};
}

std::optional<Waste> barriers(const Suspect& suspect) {
    // Tensor kernels park whole warps at barriers on purpose, while others feed the tensor cores.
    if (suspect[TensorActivePct] >= thresholds::tensorActivePct || suspect[TensorFlops] > 0 ||
        !(suspect[DramPct] < thresholds::busyPct)) {
        return std::nullopt;
    }
    const double waitingPct = suspect.stallPct("barrier");
    // The address unit runs barriers and constant loads. A load keeps it a little busier than the
    // cache.
    constexpr double unitPerCacheCycle = 1.25;
    const double unitPct = suspect[AddressPipePct] - unitPerCacheCycle * suspect[ConstantCachePct];
    const bool frequent =
        unitPct >= thresholds::barrierUnitPct && waitingPct >= thresholds::frequentBarrierStallPct;
    const bool littleArithmetic = floatSharePct(suspect.metrics) < thresholds::littleArithmeticPct;
    // A library's blocks may wait for each other by design, as in a single-pass scan. With idle
    // SMs, or a busy pipe, the waiting is not what costs the time.
    const bool lengthy =
        !suspect.fromLibrary && suspect.bound == Bound::Latency && !imbalance(suspect) &&
        waitingPct >=
            (littleArithmetic ? thresholds::idleBarrierStallPct : thresholds::barrierStallPct);
    if (!frequent && !lengthy) {
        return std::nullopt;
    }
    const double arithmeticPct = suspect[IssueActivePct] * floatSharePct(suspect.metrics) / 100;
    return Waste{
        (frequent ? 1 - thresholds::rewriteRemoves : 1) * (1 - waitingPct / 100),
        std::fmax(suspect.floorOf({DramPct, Fp64PipePct}),
                  arithmeticPct / thresholds::attainablePct),
        frequent
            ? fmt::format("Barriers follow each other so closely that they keep the address unit "
                          "about {:.0f} % busy, and warps spend {} of their time waiting at them.",
                          unitPct, pctText(waitingPct))
            : fmt::format(
                  "Warps spend {} of their time at barriers, waiting for a few others to finish.",
                  pctText(waitingPct)),
        suspect.fromLibrary ? "Its rows are too short for a block each. Make the reduced dimension "
                              "longer, or fuse the operation with torch.compile."
        : frequent ? "Let each thread add up several elements first, and combine within a warp by "
                     "shuffles (__shfl_down_sync, or CUB), so that one barrier is left."
                   : "Share the work between two barriers among all warps, or use smaller blocks, "
                     "so that others can run meanwhile.",
        suspect.observe({}, {{"barrier_wait_pct", waitingPct},
                             {"barrier_unit_pct", frequent ? unitPct : missing}})};
}

} // namespace rafter::rules
