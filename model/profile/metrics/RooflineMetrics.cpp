#include "model/profile/metrics/CatalogueSections.h"
#include "model/profile/metrics/FlopCounters.h"

namespace rafter::catalogue_sections {

using enum Metric;

// One entry to a few lines reads better than one field to a line.
// clang-format off

Entries arithmetic() {
    Entries entries{
        {FlopPerS, "flop_per_s", "Arithmetic rate", Unit::FlopPerSecond, Better::Neither, byDuration,
         Recorded::Never, {},
         "Operations of all precisions in a second, those of the tensor cores included."},
        {Flops, "flops", "Operations", Unit::Flop, Better::Neither, summed, Recorded::Never, {},
         "Operations of all precisions; a multiply-add counts as two."},
        {FlopPerDramByte, "flop_per_dram_byte", "DRAM intensity", Unit::FlopPerByte, Better::Neither,
         Aggregation::ratio(Flops, DramBytes), Recorded::Never, {},
         "Operations for each byte of DRAM traffic."},
        {FlopPerL2Byte, "flop_per_l2_byte", "L2 intensity", Unit::FlopPerByte, Better::Neither,
         Aggregation::ratio(Flops, L2Bytes), Recorded::Never, {},
         "Operations for each byte that L2 sends."},
        {FlopPerL1Byte, "flop_per_l1_byte", "L1 intensity", Unit::FlopPerByte, Better::Neither,
         Aggregation::ratio(Flops, L1Bytes), Recorded::Never, {},
         "Operations for each byte that L1 returns."},
        {FlopPerSharedByte, "flop_per_shared_byte", "Shared intensity", Unit::FlopPerByte,
         Better::Neither, Aggregation::ratio(Flops, SharedBytes), Recorded::Never, {},
         "Operations for each byte of shared-memory traffic."},
        {TensorFlops, "tensor_flops", "Tensor operations", Unit::Flop, Better::Neither, summed,
         Recorded::Never, {},
         "Operations of the tensor cores, in all precisions."},
    };
    for (const auto precision : precisions) {
        const std::string label(precisionLabel(precision));
        std::vector<std::vector<std::string>> inputs;
        for (const auto& instruction : flopInstructions(precision)) {
            inputs.push_back({instructionCounter(instruction.opcode) + ".sum"});
        }
        entries.push_back(
            {flopsMetric(precision), std::string(precisionId(precision)) + "_flops",
             label + " operations", Unit::Flop, Better::Neither, summed, Recorded::Roofline, {},
             label + " operations; a multiply-add counts as two.", inputs});
    }
    return entries;
}

Entries peaks() {
    Entries entries{
        {PeakDramBytesPerS, "peak_dram_bytes_per_s", "Peak DRAM bandwidth", Unit::BytesPerSecond,
         Better::Neither, byDuration, Recorded::Quick, {},
         "The most that DRAM can move at the clock of the launch.",
         {{"dram__bytes.sum.peak_sustained"}, {"dram__cycles_elapsed.avg.per_second"}}},
        {PeakL2BytesPerS, "peak_l2_bytes_per_s", "Peak L2 bandwidth", Unit::BytesPerSecond,
         Better::Neither, byDuration, Recorded::Roofline, {},
         "The most that L2 can send at the clock of the launch.",
         {{"lts__lts2xbar_cycles_active.sum.peak_sustained"},
         {"lts__cycles_elapsed.avg.per_second"}}},
        {PeakL1BytesPerS, "peak_l1_bytes_per_s", "Peak L1 bandwidth", Unit::BytesPerSecond,
         Better::Neither, byDuration, Recorded::Roofline, {},
         "The most that L1 can return at the clock of the launch.",
         {{"l1tex__lsu_writeback_active_mem_lgds.sum.peak_sustained",
         "l1tex__lsu_writeback_active_mem_lg.sum.peak_sustained",
         "l1tex__lsu_writeback_active.sum.peak_sustained"}}},
        {PeakSharedBytesPerS, "peak_shared_bytes_per_s", "Peak shared bandwidth",
         Unit::BytesPerSecond, Better::Neither, byDuration, Recorded::Never, {},
         "128 bytes for each SM and cycle, at the clock of the launch."},
    };
    for (const auto precision : precisions) {
        const std::string label(precisionLabel(precision));
        std::vector<std::vector<std::string>> inputs;
        if (!isTensor(precision)) {
            inputs.push_back({peakCounter(precision)});
        }
        entries.push_back(
            {peakMetric(precision), "peak_" + std::string(precisionId(precision)) + "_flop_per_s",
             "Peak " + label, Unit::FlopPerSecond, Better::Neither, byDuration, Recorded::Roofline,
             {}, "The dense " + label + " peak at the clock of the launch.", inputs});
    }
    return entries;
}

// clang-format on

} // namespace rafter::catalogue_sections
