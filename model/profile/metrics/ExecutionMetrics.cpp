#include "model/profile/metrics/CatalogueSections.h"

namespace rafter::catalogue_sections {

using enum Metric;

// One entry to a few lines reads better than one field to a line.
// clang-format off

namespace {

/// A pipe's load while its SM is active. Reports often have it only as a share of the whole launch.
MetricInfo pipeEntry(Metric metric, const char* id, const char* label, Better better,
                     Recorded recorded, std::initializer_list<const char*> counters,
                     const char* help) {
    MetricInfo entry{metric, id, label, Unit::Percent, better, byActiveCycles, recorded, {}, help,
                     {{}}};
    for (const auto* counter : counters) {
        entry.counters.push_back(pctOfActive(counter));
        entry.inputs[0].push_back(pctOfElapsed(counter));
    }
    return entry;
}

} // namespace

Entries throughput() {
    return {
        {ComputePct, "compute_pct", "Compute", Unit::Percent, Better::Neither, byDuration,
         Recorded::Quick, {pctOfElapsed("sm__throughput"), "sm__sol_pct"},
         "How busy the busiest part of the SMs was, as a share of its peak."},
        {MemoryPct, "memory_pct", "Memory", Unit::Percent, Better::Neither, byDuration,
         Recorded::Quick, {pctOfElapsed("gpu__compute_memory_throughput"),
         "gpu__compute_memory_sol_pct"},
         "How busy the busiest part of the memory system was, as a share of its peak."},
        {DramPct, "dram_pct", "DRAM", Unit::Percent, Better::Neither, byDuration, Recorded::Quick,
         {pctOfElapsed("gpu__dram_throughput"), pctOfElapsed("dram__throughput"), "fbpa__sol_pct"},
         "DRAM throughput as a share of its peak; a low value does not prove that the data is "
         "cached."},
        {L2Pct, "l2_pct", "L2", Unit::Percent, Better::Neither, byDuration, Recorded::Quick,
         {pctOfElapsed("lts__throughput"), "ltc__sol_pct"},
         "How busy the L2 cache was, as a share of its peak."},
        {L1Pct, "l1_pct", "L1", Unit::Percent, Better::Neither, byActiveCycles, Recorded::Quick,
         {pctOfActive("l1tex__throughput")},
         "How busy L1 and shared memory were while their SM was active; this is no hit rate."},
        {L1ElapsedPct, "l1_elapsed_pct", "L1, whole launch", Unit::Percent, Better::Neither,
         byDuration, Recorded::Quick, {pctOfElapsed("l1tex__throughput"), "tex__sol_pct"},
         "How busy L1 and shared memory were over the whole launch, idle SMs included."},
        pipeEntry(TensorActivePct, "tensor_active_pct", "Tensor active", Better::Neither,
         Recorded::Quick, {"sm__pipe_tensor_cycles_active_v2", "sm__pipe_tensor_cycles_active",
         "sm__pipe_tensor_op_hmma_cycles_active"},
         "How busy the tensor cores were while their SM was active; with idle SMs it can exceed "
         "Compute."),
        {TensorElapsedPct, "tensor_elapsed_pct", "Tensor, whole launch", Unit::Percent,
         Better::Neither, byDuration, Recorded::Never, {},
         "How busy the tensor cores were over the whole launch, idle SMs included, like Compute."},
        pipeEntry(FmaPipePct, "fma_pipe_pct", "FMA pipe", Better::Neither, Recorded::Default,
         {"sm__pipe_fma_cycles_active", "sm__inst_executed_pipe_fma"},
         "The share of active cycles in which the FP32 multiply-add pipe worked."),
        pipeEntry(Fp64PipePct, "fp64_pipe_pct", "FP64 pipe", Better::Neither, Recorded::Default,
         {"sm__pipe_fp64_cycles_active", "sm__inst_executed_pipe_fp64"},
         "The share of active cycles in which the FP64 pipe worked."),
        pipeEntry(IssueActivePct, "issue_active_pct", "Issue slots used", Better::Neither,
         Recorded::Default, {"smsp__issue_active", "sm__inst_issued", "sm__issue_active"},
         "The share of active cycles in which a scheduler issued an instruction."),
        pipeEntry(MultiplyPipePct, "multiply_pipe_pct", "Integer multiply pipe", Better::Neither,
         Recorded::Default, {"sm__pipe_fmaheavy_cycles_active"},
         "How busy the half of the FMA pipe was that also multiplies integers."),
        pipeEntry(Fp16PipePct, "fp16_pipe_pct", "FP16 pipe", Better::Neither, Recorded::Default,
         {"sm__inst_executed_pipe_fma_type_fp16", "sm__inst_executed_pipe_fp16"},
         "How busy the pipe for half-precision arithmetic outside the tensor cores was."),
        pipeEntry(AluPipePct, "alu_pipe_pct", "ALU pipe", Better::Neither, Recorded::Default,
         {"sm__pipe_alu_cycles_active", "sm__inst_executed_pipe_alu"},
         "How busy the pipe for integer addition, logic, shifts and comparisons was."),
        pipeEntry(SpecialPipePct, "special_pipe_pct", "Special-function pipe", Better::Neither,
         Recorded::Default, {"sm__inst_executed_pipe_xu"},
         "How busy the pipe for reciprocals, roots, exponentials and conversions (XU) was."),
        pipeEntry(LoadStorePipePct, "load_store_pipe_pct", "Load/store pipe", Better::Neither,
         Recorded::Default, {"sm__inst_executed_pipe_lsu"},
         "How busy the pipe that issues loads, stores and shuffles (LSU) was."),
        pipeEntry(AddressPipePct, "address_pipe_pct", "Address unit", Better::Neither,
         Recorded::Default, {"sm__inst_executed_pipe_adu"},
         "How busy the unit for constant loads, barriers and indirect branches (ADU) was."),
        pipeEntry(TexturePipePct, "texture_pipe_pct", "Texture pipe", Better::Neither,
         Recorded::Default, {"sm__inst_executed_pipe_tex"},
         "How busy the pipe that issues texture and surface instructions was."),
        pipeEntry(ConstantCachePct, "constant_cache_pct", "Constant cache", Better::Neither,
         Recorded::Default, {"idc__request_cycles_active"},
         "How busy the cache for indexed constant loads was; it serves one address at a time."),
    };
}

Entries launch() {
    return {
        {OccupancyPct, "occupancy_pct", "Occupancy", Unit::Percent, Better::Neither, byActiveCycles,
         Recorded::Quick, {pctOfActive("sm__warps_active"),
         "sm__active_warps_avg_per_active_cycle_pct", "sm__active_warps_pct"},
         "Resident warps as a share of the most that an SM holds; it counts active SMs only, so "
         "it cannot see a small grid."},
        {TheoreticalOccupancyPct, "theoretical_occupancy_pct", "Theoretical occupancy",
         Unit::Percent, Better::Neither, byActiveCycles, Recorded::Never,
         {"sm__maximum_warps_per_active_cycle_pct"},
         "The highest occupancy that the block size, registers and shared memory allow."},
        {Waves, "waves", "Waves", Unit::Ratio, Better::Neither, byDuration, Recorded::Never,
         {"launch__waves_per_multiprocessor"},
         "How many times the grid fills the GPU; under 1, part of the GPU has no work."},
        {GridBlocks, "grid_blocks", "Grid size", Unit::Count, Better::Neither, byDuration,
         Recorded::Never, {"launch__grid_size"},
         "Blocks in the grid."},
        {BlockThreads, "block_threads", "Block size", Unit::Count, Better::Neither, byDuration,
         Recorded::Never, {"launch__block_size"},
         "Threads in a block."},
        {Registers, "registers_per_thread", "Registers per thread", Unit::Count, Better::Neither,
         byDuration, Recorded::Never, {"launch__registers_per_thread"},
         "Registers that each thread holds; more of them leave room for fewer warps."},
        {SharedBytesPerBlock, "shared_bytes_per_block", "Shared memory per block", Unit::Bytes,
         Better::Neither, byDuration, Recorded::Never, {},
         "Static and dynamic shared memory of a block, without the driver's share."},
    };
}

Entries instructions() {
    return {
        {CounterDurationNs, "counter_duration_ns", "Duration under counters", Unit::Nanoseconds,
         Better::Lower, summed, Recorded::Quick, {"gpu__time_duration.sum",
         "gpu__time_duration.avg", "gpu__time_duration"},
         "The kernel's time while its counters were read; the rates here refer to it."},
        {SmClockHz, "sm_clock_hz", "SM clock", Unit::Hertz, Better::Neither, byDuration,
         Recorded::Quick, {"sm__cycles_elapsed.avg.per_second",
         "gpc__cycles_elapsed.avg.per_second", "smsp__cycles_elapsed.avg.per_second"},
         "The SMs' clock during the launch."},
        {ActiveCycles, "active_cycles", "Active cycles", Unit::Count, Better::Lower, summed,
         Recorded::Quick, {"sm__cycles_active.avg"},
         "Cycles in which an average SM had at least one warp."},
        {BusiestSmCycles, "busiest_sm_cycles", "Active cycles, busiest SM", Unit::Count,
         Better::Lower, summed, Recorded::Quick, {"sm__cycles_active.max"},
         "Cycles in which the SM that worked the longest had at least one warp."},
        {ElapsedCycles, "elapsed_cycles", "Elapsed cycles", Unit::Count, Better::Lower, summed,
         Recorded::Quick, {"sm__cycles_elapsed.avg", "gpc__cycles_elapsed.max"},
         "SM cycles from the start of the launch to its end."},
        {ExecutedInstructions, "executed_instructions", "Executed instructions", Unit::Count,
         Better::Lower, summed, Recorded::Default, {"smsp__inst_executed.sum",
         "sm__inst_executed.sum"},
         "Instructions executed, counted once for each warp."},
        {IssuedInstructions, "issued_instructions", "Issued instructions", Unit::Count,
         Better::Lower, summed, Recorded::Default, {"smsp__inst_issued.sum", "sm__inst_issued.sum"},
         "Instructions issued, replays included."},
        {FloatInstructions, "float_instructions", "Floating-point instructions", Unit::Count,
         Better::Neither, summed, Recorded::Never, {},
         "Additions, multiplications and multiply-adds for each warp, estimated from those of its "
         "threads."},
        {IntegerInstructions, "integer_instructions", "Integer instructions", Unit::Count,
         Better::Neither, summed, Recorded::Default, {},
         "Integer arithmetic, logic and comparisons, counted once for each warp.",
         {{"smsp__sass_thread_inst_executed_op_integer_pred_on.sum"}}},
        {ConversionInstructions, "conversion_instructions", "Conversions", Unit::Count,
         Better::Lower, summed, Recorded::Default, {},
         "Conversions between number types, counted once for each warp.",
         {{"smsp__sass_thread_inst_executed_op_conversion_pred_on.sum"}}},
        {BranchInstructions, "branch_instructions", "Branch instructions", Unit::Count,
         Better::Lower, summed, Recorded::Full, {"smsp__inst_executed_op_branch.sum"},
         "Branches executed, counted once for each warp."},
        {ThreadsPerInstruction, "threads_per_instruction", "Active threads per warp", Unit::Ratio,
         Better::Higher, Aggregation::meanBy(ExecutedInstructions), Recorded::Default,
         {"smsp__thread_inst_executed_per_inst_executed.ratio"},
         "How many of a warp's 32 threads take part in an average instruction."},
        {WorkingThreadsPerInstruction, "working_threads_per_instruction",
         "Working threads per warp", Unit::Ratio, Better::Higher,
         Aggregation::meanBy(ExecutedInstructions), Recorded::Default,
         {"smsp__thread_inst_executed_pred_on_per_inst_executed.ratio"},
         "The active threads of an average instruction that no predicate switches off."},
        {CyclesPerInstruction, "cycles_per_instruction", "Warp cycles per instruction", Unit::Ratio,
         Better::Neither, Aggregation::meanBy(IssuedInstructions), Recorded::Default,
         {"smsp__average_warp_latency_per_inst_issued.ratio"},
         "Cycles between two instructions of one warp: the sum of all stall reasons."},
    };
}

Entries stalls() {
    Entries entries;
    for (const auto& reason : stallReasons()) {
        const std::string id(reason.id);
        entries.push_back(
            {stallMetric(entries.size()), "stall_" + id + "_ratio", std::string(reason.label),
             Unit::Ratio, Better::Neither,
             Aggregation::meanBy(IssuedInstructions), Recorded::Default,
             {"smsp__average_warps_issue_stalled_" + id + "_per_issue_active.ratio"},
             std::string(reason.meaning)});
    }
    return entries;
}

// clang-format on

} // namespace rafter::catalogue_sections
