#include "model/analysis/Aggregate.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

namespace rafter::rules {
namespace {

using enum Metric;

double orZero(double value) {
    return known(value).value_or(0);
}

/// The share of the time that goes to global and local memory: by throughput, or by waiting for it.
double memoryShare(const Suspect& suspect) {
    if (!suspect.metrics[MemoryPct]) {
        return 1;
    }
    double waiting = 0;
    if (suspect.bound == Bound::Latency) {
        for (const auto* reason : {"long_scoreboard", "lg_throttle", "drain"}) {
            waiting += orZero(suspect[stallMetric(*findStall(reason))]);
        }
    }
    return std::fmax(suspect.floorOf({MemoryPct}),
                     waiting / totalStalls(suspect.metrics).value_or(missing));
}

/// The direction that wastes the most sectors, with its sectors a request.
std::string worstDirection(const Suspect& suspect) {
    const auto wasted = [&](Metric sectors, Metric bytesPerSector) {
        return orZero(suspect[sectors] * (1 - suspect[bytesPerSector] / bytesInSector));
    };
    const double loads = wasted(LoadSectors, LoadBytesPerSector);
    const double stores = wasted(StoreSectors, StoreBytesPerSector);
    const double perRequest = stores > loads ? suspect[StoreSectors] / suspect[StoreRequests]
                                             : suspect[LoadSectors] / suspect[LoadRequests];
    if (!known(perRequest) || loads + stores <= 0) {
        return {};
    }
    return fmt::format(
        " A warp's {} touches {:.1f} sectors, and uses {:.1f} of each one's 32 bytes.",
        stores > loads ? "store" : "load", perRequest,
        suspect[stores > loads ? StoreBytesPerSector : LoadBytesPerSector]);
}

} // namespace

std::optional<Waste> uncoalesced(const Suspect& suspect) {
    if (!suspect.scatters()) {
        return std::nullopt;
    }
    const double needed = suspect[CoalescingPct] / 100;
    // Where the caches absorb the waste, DRAM already moves only what is needed.
    const double dramFloor =
        suspect.floorOf({DramPct}) *
        std::min(1.0, known(suspect.neededBytes() / suspect[DramBytes]).value_or(needed));

    return Waste{
        1 - (1 - needed) * memoryShare(suspect), std::max(dramFloor, suspect.floorOf({ComputePct})),
        fmt::format("Global accesses need only {} of the sectors that they move.{}",
                    suspect.text(CoalescingPct), worstDirection(suspect)),
        suspect.fromLibrary
            ? "Give it dense inputs whose innermost dimension is the one that it walks: avoid "
              "transposed, sliced or strided views."
            : "Let neighbouring threads access neighbouring addresses: swap the index order, store "
              "each field as an array of its own, or stage tiles through shared memory.",
        suspect.observe({CoalescingPct, LoadBytesPerSector, StoreBytesPerSector})};
}

std::optional<Waste> bankConflicts(const Suspect& suspect) {
    const bool fromCode = suspect[CodeSharedWavefronts] > 0;
    if (!(suspect[SharedEfficiencyPct] <
          (fromCode ? thresholds::conflictFreePct : thresholds::conflictFreeHardwarePct))) {
        return std::nullopt;
    }
    const double excess = 1 - suspect[SharedEfficiencyPct] / 100;
    // An SM takes one wavefront a cycle.
    const double wavefrontPct = 100 * suspect[fromCode ? CodeSharedWavefronts : SharedWavefronts] /
                                suspect.device.smCount.value_or(0) / suspect[ActiveCycles];
    const double busyPct = known(wavefrontPct).value_or(suspect[L1Pct]);
    const double share = std::fmin(1, busyPct / thresholds::attainablePct);
    return Waste{
        1 - excess * share, suspect.floorOf({DramPct, L2Pct, TensorActivePct, IssueActivePct}),
        fmt::format("Shared-memory accesses take {} times the passes that they need.",
                    formatQuantity(known(100 / suspect[SharedEfficiencyPct]), Unit::Ratio)),
        suspect.fromLibrary
            ? "The conflicts are inside the library. Other sizes, or a newer version, may select "
              "another kernel."
            : "Make a warp's threads hit different banks: pad each row of the shared array by one "
              "element, or swizzle the column index.",
        suspect.observe({SharedEfficiencyPct, BankConflicts})};
}

std::optional<Waste> atomics(const Suspect& suspect) {
    const double busiestPct = suspect[AtomicUnitMaxPct];
    const double meanPct = suspect[AtomicUnitMeanPct];
    if (!(busiestPct >= thresholds::hotAtomicUnitPct &&
          busiestPct >= thresholds::atomicImbalance * meanPct) ||
        suspect[ReductionRequests] + suspect[AtomicRequests] == 0) {
        return std::nullopt;
    }
    // Atomics on one address wait for each other, so a unit can be the limit while far from full.
    const bool nothingElseIsBusy =
        suspect.bound == Bound::Latency || suspect.bound == Bound::SmallGrid;
    const double queuedPct =
        std::fmax(busiestPct, nothingElseIsBusy ? thresholds::saturatedPct *
                                                      (1 - suspect.floorOf({ComputePct, MemoryPct}))
                                                : 0);
    // A single unit that is the limit without being full means a single address, and then the
    // waiting is all of the time.
    const bool oneAddress = nothingElseIsBusy && busiestPct < thresholds::busyPct &&
                            busiestPct >= thresholds::singleAtomicUnit * meanPct;
    return Waste{
        oneAddress ? meanPct / thresholds::attainablePct
                   : 1 - (1 - meanPct / busiestPct) * queuedPct / thresholds::attainablePct,
        suspect.floorOf({DramPct, ComputePct}),
        fmt::format("One atomic unit is {} busy against a mean of {}: a few addresses take most of "
                    "the atomics.",
                    suspect.text(AtomicUnitMaxPct), suspect.text(AtomicUnitMeanPct)),
        suspect.fromLibrary
            ? "Many inputs land on the same output. Sort the indices and reduce by segment, or "
              "spread the output over more rows."
            : "Add up within the warp or in shared memory first, and issue one global atomic a "
              "block for each address.",
        suspect.observe({AtomicUnitMaxPct, AtomicUnitMeanPct})};
}

std::optional<Waste> spills(const Suspect& suspect) {
    const double local = suspect[LocalLoadSectors] + suspect[LocalStoreSectors];
    // Bulk copies pass the load and store counters by, and show only in what L2 sends.
    const double global = std::fmax(suspect[LoadSectors] + suspect[StoreSectors],
                                    suspect[L2ToL1Bytes] / bytesInSector - local);
    const double localShare =
        local / (local + global + orZero(suspect[SharedBytes]) / bytesInSector);
    if (!(100 * localShare >= thresholds::localTrafficPct)) {
        return std::nullopt;
    }
    const bool spilled = suspect[SpillRequests] > 0;
    const bool onStack = suspect[SpillRequests] == 0;
    const auto* source = spilled   ? "registers that spill"
                         : onStack ? "arrays on the stack"
                                   : "spilled registers, or arrays on the stack";
    const auto* advice =
        suspect.fromLibrary ? "Try smaller tiles or fewer fused operators, or let it autotune."
        : spilled ? "Allow more registers (__launch_bounds__, -maxrregcount), or keep fewer values "
                    "live at once."
        : onStack ? "Index local arrays by constants, unrolling the loops over them, so that they "
                    "can live in registers."
                  : "Compile with -Xptxas -v. Allow more registers if it reports spills; otherwise "
                    "index local arrays by constants.";
    // Local traffic that misses the caches is part of DRAM's load, so DRAM sets no floor.
    const double fp32Share =
        suspect[Fp32Flops] / suspect[Flops] * suspect[FlopPerS] / suspect.peak(Precision::Fp32);
    return Waste{
        1 - localShare * memoryShare(suspect),
        std::fmax(fp32Share, suspect.floorOf({FmaPipePct, Fp64PipePct, TensorActivePct})),
        fmt::format("{} of its memory traffic is local: {}.", pctText(100 * localShare), source),
        advice,
        suspect.observe({LocalLoadSectors, LocalStoreSectors},
                        {{"local_traffic_pct", 100 * localShare}})};
}

} // namespace rafter::rules
