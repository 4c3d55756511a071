#include "model/analysis/findings/Rule.h"

#include "model/analysis/Roofline.h"
#include "model/analysis/metrics/Thresholds.h"
#include "model/profile/metrics/Catalogue.h"

#include <algorithm>

namespace rafter {

std::string Suspect::text(Metric metric) const {
    return formatQuantity(metrics[metric], info(metric).unit);
}

double Suspect::floorOf(std::initializer_list<Metric> throughputsPct) const {
    double busiestPct = 0;
    for (const auto metric : throughputsPct) {
        busiestPct = std::fmax(busiestPct, metrics.raw(metric));
    }
    return std::min(1.0, busiestPct / thresholds::attainablePct);
}

double Suspect::peak(Precision precision) const {
    const auto roof = computeRoof(metrics, device, precision);
    return roof ? roof->value : missing;
}

std::span<const KernelRule> kernelRules() {
    using enum Metric;
    // clang-format off
    static const std::vector<KernelRule> all{
        {"benchmark_artifact", "Benchmark's cache flush", rules::benchmarkArtifact, {}, true},
        {"layout_copies", "Layout copies", rules::layoutCopies, {}, true,
         thresholds::layoutCopiesPct},
        {"small_grid", "Small grid", rules::smallGrid, {GridBlocks, Waves}},
        {"tail_wave", "Thin last wave", rules::tailWave, {Waves, GridBlocks}},
        {"low_occupancy", "Low occupancy", rules::lowOccupancy,
         {TheoreticalOccupancyPct, Registers, SharedBytesPerBlock, BlockThreads}},
        {"uncoalesced", "Uncoalesced global access", rules::uncoalesced,
         {CoalescingPct, DramBytes}},
        {"bank_conflicts", "Shared-memory bank conflicts", rules::bankConflicts,
         {SharedEfficiencyPct, BankConflicts}},
        {"atomics", "Contended atomics", rules::atomics,
         {AtomicUnitMaxPct, ReductionRequests, AtomicRequests}},
        {"spills", "Local-memory traffic", rules::spills,
         {LocalLoadSectors, LocalStoreSectors, Registers}},
        {"divergence", "Warp divergence", rules::divergence,
         {ThreadsPerInstruction, ExecutedInstructions}},
        {"no_tensor_cores", "No tensor cores", rules::noTensorCores, {TensorActivePct, FlopPerS}},
        {"fp64", "Slow FP64 arithmetic", rules::fp64, {Fp64PipePct, Fp64Flops}},
    };
    // clang-format on
    return all;
}

std::span<const RunRule> runRules() {
    static constexpr std::array all{rules::launchOverhead, rules::transfers};
    return all;
}

const KernelRule* findKernelRule(std::string_view id) {
    const auto all = kernelRules();
    const auto found = std::ranges::find(all, id, &KernelRule::id);
    return found == all.end() ? nullptr : &*found;
}

} // namespace rafter
