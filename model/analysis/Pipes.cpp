#include "model/analysis/Pipes.h"

#include "model/analysis/metrics/Thresholds.h"

#include <algorithm>

namespace rafter {

double activeShareOf(const MetricValues& metrics) {
    return known(metrics.raw(Metric::ActiveCycles) / metrics.raw(Metric::ElapsedCycles))
        .value_or(1);
}

std::vector<PipeLoad> pipeLoads(const MetricValues& metrics) {
    using enum Metric;
    constexpr auto pipes = std::to_array<std::pair<Metric, std::string_view>>({
        {TensorActivePct, "the tensor pipe"},
        {FmaPipePct, "the FMA pipe"},
        {Fp64PipePct, "the FP64 pipe"},
        {Fp16PipePct, "the FP16 pipe"},
        {AluPipePct, "the ALU pipe"},
        {SpecialPipePct, "the special-function pipe"},
        {LoadStorePipePct, "the load/store pipe"},
        {TexturePipePct, "the texture pipe"},
        {AddressPipePct, "the address unit"},
        {ConstantCachePct, "the constant cache"},
        {MultiplyPipePct, "the half of the FMA pipe that multiplies integers"},
        {IssueActivePct, "instruction issue"},
    });
    std::vector<PipeLoad> loads;
    for (const auto& [metric, subject] : pipes) {
        if (const auto pct = metrics[metric]) {
            loads.push_back({metric, subject, *pct, *pct * activeShareOf(metrics)});
        }
    }
    std::ranges::stable_sort(loads, std::greater(), &PipeLoad::activePct);
    return loads;
}

std::optional<PipeLoad> busiestPipe(const MetricValues& metrics) {
    auto loads = pipeLoads(metrics);
    const double computePct = metrics.raw(Metric::ComputePct);
    std::erase_if(loads, [computePct](const PipeLoad& load) {
        return !(load.elapsedPct > 0 &&
                 load.elapsedPct >= computePct * (1 - thresholds::balancedGapPct / 100));
    });
    // A pipe that is about as busy as the issue slots says more than they do.
    if (loads.size() > 1 && loads.front().metric == Metric::IssueActivePct) {
        return loads[1];
    }
    return loads.empty() ? std::nullopt : std::optional(loads.front());
}

double floatSharePct(const MetricValues& metrics) {
    return 100 * metrics.raw(Metric::FloatInstructions) / metrics.raw(Metric::ExecutedInstructions);
}

} // namespace rafter
