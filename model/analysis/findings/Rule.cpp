#include "model/analysis/findings/Rule.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/Roofline.h"
#include "model/analysis/findings/FaultyLine.h"
#include "model/analysis/metrics/Thresholds.h"
#include "model/profile/metrics/Catalogue.h"

#include <algorithm>

namespace rafter {

std::string markedText(const MetricValues& metrics, Metric metric) {
    return (metrics.isEstimate(metric) ? "about " : "") +
           formatQuantity(metrics[metric], info(metric).unit);
}

double Suspect::floorOf(std::initializer_list<Metric> throughputsPct) const {
    double busiestPct = 0;
    for (const auto metric : throughputsPct) {
        busiestPct = std::fmax(busiestPct, metrics.raw(metric));
    }
    return std::min(1.0, busiestPct / thresholds::attainablePct);
}

double Suspect::afterRewrite(double busyPct) {
    return 1 - thresholds::rewriteRemoves * std::fmin(1, busyPct / thresholds::saturatedPct);
}

double Suspect::neededBytes() const {
    using enum Metric;
    const double touched = metrics.raw(LoadSectors) + metrics[StoreSectors].value_or(0);
    return bytesInSector *
           metrics[IdealGlobalSectors].value_or(metrics.raw(CoalescingPct) / 100 * touched);
}

bool Suspect::scatters() const {
    using enum Metric;
    // Four sectors are one pass, and a row that is not aligned touches a fifth.
    constexpr double sectorsOfARow = 5;
    constexpr double slack = 1.05;
    const bool absorbed =
        metrics.raw(L2ToL1Bytes) + metrics[L1ToL2Bytes].value_or(0) <= slack * neededBytes();
    const bool cheap = metrics.raw(L1ElapsedPct) < thresholds::busyPct ||
                       metrics.raw(LoadSectors) <= sectorsOfARow * metrics.raw(LoadRequests);
    return metrics.raw(CoalescingPct) < thresholds::coalescedPct && !(absorbed && cheap);
}

double Suspect::stallPct(std::string_view reason) const {
    return stallSharePct(metrics, *findStall(reason));
}

std::vector<Observation> Suspect::observe(std::initializer_list<Metric> counted,
                                          std::vector<Observation> derived) const {
    std::vector<Observation> observations;
    for (const auto metric : counted) {
        observations.push_back({info(metric).id, metrics.raw(metric)});
    }
    std::ranges::move(derived, std::back_inserter(observations));
    std::erase_if(observations, [](const Observation& seen) { return !known(seen.value); });
    return observations;
}

double Suspect::peak(Precision precision) const {
    const auto roof = computeRoof(metrics, device, precision);
    return roof ? roof->value : missing;
}

std::span<const KernelRule> kernelRules() {
    using enum Metric;
    // Where one roof caps two savings, the earlier rule leads. Divergence is often a symptom, as
    // inside double-precision math functions.
    // clang-format off
    static const std::vector<KernelRule> all{
        {"benchmark_artifact", "Benchmark's cache flush", rules::benchmarkArtifact, {}, nullptr,
         true},
        {"layout_copies", "Layout copies", rules::layoutCopies, {}, nullptr, true,
         thresholds::layoutCopiesPct},
        {"convolution_fallback", "Convolution without cuDNN", rules::convolutionFallback, {},
         nullptr, true, thresholds::layoutCopiesPct},
        {"small_grid", "Small grid", rules::smallGrid, {GridBlocks, Waves}},
        {"tail_wave", "Thin last wave", rules::tailWave, {Waves, GridBlocks}},
        {"imbalance", "Uneven blocks", rules::imbalance, {OccupancyPct, BusiestSmCycles},
         suspicion::timeTaken},
        {"low_occupancy", "Low occupancy", rules::lowOccupancy,
         {TheoreticalOccupancyPct, Registers, SharedBytesPerBlock, BlockThreads}},
        {"barriers", "Waiting at barriers", rules::barriers,
         {stallMetric(*findStall("barrier")), ExecutedInstructions}, suspicion::barrierWaits},
        {"uncoalesced", "Uncoalesced global access", rules::uncoalesced,
         {CoalescingPct, DramBytes}, suspicion::wastedSectors},
        {"low_reuse", "Repeated loads of the same data", rules::lowReuse,
         {LoadSectors, LoadRequests, L2ToL1Bytes}, suspicion::loads},
        {"narrow_loads", "Narrow loads", rules::narrowLoads, {LoadRequests, DramPct},
         suspicion::loadWaits},
        {"constant_divergence", "Divergent constant reads", rules::constantDivergence,
         {ConstantRequests, ConstantCachePct}, suspicion::constantWaits},
        {"bank_conflicts", "Shared-memory bank conflicts", rules::bankConflicts,
         {SharedEfficiencyPct, BankConflicts}, suspicion::bankConflicts},
        {"atomics", "Contended atomics", rules::atomics,
         {AtomicUnitMaxPct, ReductionRequests, AtomicRequests}, suspicion::atomics},
        {"spills", "Local-memory traffic", rules::spills,
         {LocalLoadSectors, LocalStoreSectors, Registers}, suspicion::localAccesses},
        {"no_tensor_cores", "No tensor cores", rules::noTensorCores, {TensorActivePct, FlopPerS},
         suspicion::floatArithmetic},
        {"fp64", "Slow FP64 arithmetic", rules::fp64, {Fp64PipePct, Fp64Flops},
         suspicion::doubleArithmetic},
        {"integer_math", "Costly index arithmetic", rules::integerMath,
         {ExecutedInstructions, IntegerInstructions}, suspicion::integerArithmetic},
        {"divergence", "Warp divergence", rules::divergence,
         {ThreadsPerInstruction, ExecutedInstructions}, suspicion::idleThreads},
    };
    // clang-format on
    return all;
}

const KernelRule* findKernelRule(std::string_view id) {
    const auto all = kernelRules();
    const auto found = std::ranges::find(all, id, &KernelRule::id);
    return found == all.end() ? nullptr : &*found;
}

} // namespace rafter
