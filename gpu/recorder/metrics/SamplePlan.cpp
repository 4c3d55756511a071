#include "gpu/recorder/metrics/SamplePlan.h"

namespace rafter::recorder {

namespace {

/// Its names over GPU generations, the preferred one first.
std::vector<std::string> namesOf(Signal signal) {
    const auto shares = [](auto... bases) {
        return std::vector{(bases + std::string(".avg.pct_of_peak_sustained_elapsed"))...};
    };
    switch (signal) {
    case Signal::SmActive:
        return shares("sm__cycles_active");
    case Signal::Warps:
        return shares("sm__warps_active_realtime");
    case Signal::Tensor:
        return shares("sm__pipe_tensor_cycles_active_realtime_v2",
                      "sm__pipe_tensor_cycles_active_realtime", "sm__pipe_tensor_cycles_active");
    case Signal::DramReadBytes:
        return {"dram__bytes_read.sum", "dram__bytes_op_read.sum",
                shares("dramc__read_throughput")[0]};
    case Signal::DramWriteBytes:
        return {"dram__bytes_write.sum", "dram__bytes_op_write.sum",
                shares("dramc__write_throughput")[0]};
    case Signal::SmClockHz:
        return {"sm__cycles_elapsed.avg.per_second"};
    case Signal::Instructions:
        return shares("sm__inst_executed_realtime");
    case Signal::FmaHeavy:
        return shares("TPC.TriageCompute.sm__inst_executed_pipe_fmaheavy_realtime",
                      "sm__inst_executed_pipe_fmaheavy_realtime",
                      "sm__inst_executed_pipe_fma_realtime");
    case Signal::FmaLite:
        return shares("TPC.TriageCompute.sm__inst_executed_pipe_fmalite_realtime",
                      "sm__inst_executed_pipe_fmalite_realtime");
    case Signal::Fp64:
        return shares("TPC.TriageCompute.sm__pipe_fp64_cycles_active_realtime",
                      "sm__pipe_fp64_cycles_active_realtime");
    }
    return {};
}

} // namespace

SamplePlan planSamples(const Chip& chip) {
    SamplePlan plan;
    for (std::size_t index = 0; index < signalCount; ++index) {
        for (const auto& name : namesOf(static_cast<Signal>(index))) {
            plan.counters.push_back(name);
            if (chip.passesOf(plan.counters) == 1) {
                plan.signals.push_back(static_cast<Signal>(index));
                break;
            }
            plan.counters.pop_back();
        }
    }
    return plan;
}

} // namespace rafter::recorder
