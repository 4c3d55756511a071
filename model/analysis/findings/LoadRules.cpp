#include "model/analysis/Wording.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/FormulaInput.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

namespace rafter::rules {
namespace {

using enum Metric;

/// At least the size of the data that the kernel reads. Warm caches hide up to an L2 of it from
/// DRAM.
double distinctBytes(const Suspect& suspect) {
    constexpr double largeL2Bytes = 64e6;
    const double cachedBytes = suspect.launches * suspect.device.l2Bytes.value_or(largeL2Bytes);
    return std::max(either(suspect[DramReadBytes], suspect[DramBytes]),
                    suspect.coldCaches ? 0 : std::fmin(suspect[L2ToL1Bytes], cachedBytes));
}

/// The cache level that repeated loads keep busy.
struct Rereading {
    Metric load;
    double times;
    std::string_view level;
    std::string_view remedy;
};

Rereading rereadingOf(const Suspect& suspect) {
    if (suspect[L2Pct] > suspect[L1ElapsedPct]) {
        return {L2Pct, suspect[L2ToL1Bytes] / distinctBytes(suspect), "L2",
                "Let each block do more with what it has loaded: handle several rows or batch "
                "items at once, or keep a tile in shared memory."};
    }
    if (suspect[SharedLoads] > suspect[LoadRequests]) {
        return {L1ElapsedPct, suspect[SharedLoads] / suspect[SharedStores], "shared memory",
                "Let each thread compute several results, such as 4 by 4, so that a loaded value "
                "is used again from a register."};
    }
    return {L1ElapsedPct, bytesInSector * suspect[LoadSectors] / distinctBytes(suspect), "L1",
            "Let each thread compute several results, so that a loaded value is used again from a "
            "register, and share tiles through shared memory."};
}

} // namespace

std::optional<Waste> lowReuse(const Suspect& suspect) {
    // Scattered accesses and bank conflicts also fill these units, and have their own rules.
    if (suspect.scatters() || suspect[SharedEfficiencyPct] < thresholds::conflictFreeHardwarePct ||
        suspect[LocalLoadSectors] > suspect[LoadSectors] ||
        !(suspect[DramPct] < thresholds::busyPct) ||
        suspect[TensorActivePct] >=
            (suspect.fromLibrary ? thresholds::tensorActivePct : thresholds::busyPct / 2)) {
        return std::nullopt;
    }
    const auto rereading = rereadingOf(suspect);
    const double busyPct = suspect[rereading.load];
    const double perLoad =
        suspect[FloatInstructions] / addPresent(suspect[LoadRequests], suspect[SharedLoads]);
    const bool starved = busyPct >= thresholds::saturatedPct
                             ? !(perLoad >= thresholds::arithmeticPerLoad)
                             : busyPct >= thresholds::strainedCachePct &&
                                   perLoad < thresholds::arithmeticPerLoadWhenStrained;
    if (!starved || !known(rereading.times) || rereading.times < thresholds::rereads) {
        return std::nullopt;
    }
    auto evidence = fmt::format("It loads its data {:.0f} times over from {}, which is {} busy",
                                rereading.times, rereading.level, pctText(busyPct));
    evidence += perLoad > 0
                    ? fmt::format(", with {:.1f} arithmetic instructions for each load.", perLoad)
                    : ".";
    std::string advice(suspect.fromLibrary ? "The library's kernel does not suit this shape. Batch "
                                             "the calls, or try other sizes or a fused operator."
                                           : rereading.remedy);
    advice += suspect.role == Role::Product && !suspect.fromLibrary
                  ? " cuBLAS and cuDNN do so, on the tensor cores."
                  : "";
    const double arithmeticPct =
        suspect[ComputePct] * suspect[FloatInstructions] / suspect[ExecutedInstructions];
    return Waste{
        Suspect::afterRewrite(busyPct),
        std::fmax(suspect.floorOf({DramPct, Fp64PipePct, TensorActivePct}), arithmeticPct / 100),
        evidence, advice,
        suspect.observe({rereading.load},
                        {{"times_loaded", rereading.times}, {"arithmetic_per_load", perLoad}})};
}

std::optional<Waste> narrowLoads(const Suspect& suspect) {
    const double loadedBytes =
        suspect[LoadSectors] * either(suspect[LoadBytesPerSector], bytesInSector);
    const double threadBytes =
        loadedBytes / suspect[LoadRequests] / either(suspect[ThreadsPerInstruction], 32);
    const double waitingPct = suspect.stallPct("long_scoreboard");
    // A short launch spends much of its time with DRAM's queues half full, however wide its loads.
    const double steadyDramPct =
        suspect[DramPct] / std::fmax(0.1, 1 - either(thresholds::rampNs / suspect.launchNs, 0));
    constexpr double slack = 1.1;
    constexpr double widestLoadBytes = 16;
    const bool streams = loadedBytes < thresholds::rereads * suspect[DramBytes] &&
                         !suspect.scatters() &&
                         !(suspect[AtomicUnitMaxPct] >= thresholds::hotAtomicUnitPct);
    const bool wellFilled =
        suspect[OccupancyPct] > thresholds::lowOccupancyPct && !imbalance(suspect);
    // So many short threads keep the address unit busy just with their parameters.
    const bool waits =
        suspect.bound == Bound::Latency ||
        (suspect.bound == Bound::Compute && suspect[IssueActivePct] < thresholds::busyPct &&
         suspect[AddressPipePct] >= thresholds::busyPct && !constantDivergence(suspect));
    if (!waits || !streams || !wellFilled ||
        !(threadBytes > 0 && threadBytes <= slack * thresholds::narrowLoadBytes) ||
        !(waitingPct >= thresholds::waitingForMemoryPct) ||
        !(steadyDramPct < thresholds::busyPct)) {
        return std::nullopt;
    }
    return Waste{
        threadBytes / widestLoadBytes,
        std::fmax(steadyDramPct / thresholds::attainablePct, 1 - waitingPct / 100),
        fmt::format("A load brings each thread {:.2g} {}, too few in flight to fill DRAM: it is {} "
                    "busy, though occupancy is {} and {} of the stalls wait for memory.",
                    threadBytes, std::abs(threadBytes - 1) < 0.05 ? "byte" : "bytes",
                    suspect.text(DramPct), suspect.text(OccupancyPct), pctText(waitingPct)),
        suspect.fromLibrary ? "Give it contiguous, aligned tensors of one type and shape, so that "
                              "it can choose a vectorised kernel, or fuse it with its neighbours."
                            : "Load 16 bytes a thread (float4, uint4), or load several elements "
                              "before using the first.",
        suspect.observe({DramPct, OccupancyPct},
                        {{"bytes_per_thread_load", threadBytes}, {"memory_wait_pct", waitingPct}})};
}

std::optional<Waste> constantDivergence(const Suspect& suspect) {
    const double replayed = suspect[ConstantReplays] / suspect[ConstantRequests];
    const double busyPct = either(suspect[ConstantCachePct], suspect[AddressPipePct]);
    if (!(100 * replayed >= thresholds::constantReplaysPct &&
          busyPct >= thresholds::constantBusyPct)) {
        return std::nullopt;
    }
    return Waste{
        1 - replayed * std::fmin(1, busyPct / thresholds::attainablePct),
        suspect.floorOf({DramPct, IssueActivePct}),
        fmt::format("The constant cache serves one address at a time, and is {} busy: {} of its "
                    "requests are replays for lanes that read different addresses.",
                    pctText(busyPct), pctText(100 * replayed)),
        suspect.fromLibrary
            ? "The table is inside the library. A newer version may select another kernel."
            : "Move the table to global memory (const __restrict__) or to shared memory. Constants "
              "and kernel parameters are fast only when a warp reads one address.",
        suspect.observe({ConstantCachePct, ConstantRequests, ConstantReplays})};
}

} // namespace rafter::rules
