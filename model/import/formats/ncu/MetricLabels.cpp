#include "model/import/formats/ncu/MetricLabels.h"

#include "model/import/shared/text/Spelling.h"
#include "model/profile/metrics/Catalogue.h"
#include "model/profile/metrics/FlopCounters.h"

#include <algorithm>
#include <unordered_map>

namespace rafter {
namespace {

using namespace text;

constexpr std::string_view ofElapsed = ".avg.pct_of_peak_sustained_elapsed";
constexpr std::string_view ofActive = ".avg.pct_of_peak_sustained_active";

/// A name that ends in "~" takes `ofElapsed`, and one that ends in "^" takes `ofActive`.
struct Known {
    std::string_view labels; ///< Those of all versions, between bars.
    std::string_view name;
};

// clang-format off
constexpr auto knownLabels = std::to_array<Known>({
    {"Duration", "gpu__time_duration.sum"},
    {"DRAM Frequency|Memory Frequency", "dram__cycles_elapsed.avg.per_second"},
    {"SM Frequency", "gpc__cycles_elapsed.avg.per_second"},
    {"L2 Cache Frequency", "lts__cycles_elapsed.avg.per_second"},
    {"L1/TEX Cache Frequency", "l1tex__cycles_elapsed.avg.per_second"},
    {"Elapsed Cycles|Cycles", "gpc__cycles_elapsed.max"},
    {"SM Active Cycles|Average SM Active Cycles", "sm__cycles_active.avg"},
    {"Compute (SM) Throughput|Compute Throughput|Compute (SM)|SM|SOL SM", "sm__throughput~"},
    {"Memory|SOL Memory", "gpu__compute_memory_throughput~"},
    {"DRAM Throughput|SOL DRAM|SOL FB", "gpu__dram_throughput~"},
    {"L2 Cache Throughput|SOL L2 Cache|SOL L2", "lts__throughput~"},
    {"L1/TEX Cache Throughput|SOL L1/TEX Cache|SOL TEX", "l1tex__throughput^"},

    {"Executed Ipc Active", "sm__inst_executed.avg.per_cycle_active"},
    {"Executed Ipc Elapsed", "sm__inst_executed.avg.per_cycle_elapsed"},
    {"Issued Ipc Active", "sm__inst_issued.avg.per_cycle_active"},
    {"One or More Eligible", "smsp__issue_active^"},
    {"No Eligible", "smsp__issue_inst0^"},
    {"Issued Warp Per Scheduler", "smsp__issue_active.avg.per_cycle_active"},
    {"Active Warps Per Scheduler", "smsp__warps_active.avg.per_cycle_active"},
    {"Eligible Warps Per Scheduler", "smsp__warps_eligible.avg.per_cycle_active"},
    {"Warp Cycles Per Issued Instruction", "smsp__average_warp_latency_per_inst_issued.ratio"},
    {"Warp Cycles Per Executed Instruction", "smsp__average_warps_active_per_inst_executed.ratio"},
    {"Avg. Active Threads Per Warp", "smsp__thread_inst_executed_per_inst_executed.ratio"},
    {"Avg. Not Predicated Off Threads Per Warp",
     "smsp__thread_inst_executed_pred_on_per_inst_executed.ratio"},
    {"Executed Instructions", "smsp__inst_executed.sum"},
    {"Issued Instructions", "smsp__inst_issued.sum"},
    {"Avg. Executed Instructions Per Scheduler", "smsp__inst_executed.avg"},
    {"Avg. Issued Instructions Per Scheduler", "smsp__inst_issued.avg"},
    {"Branch Instructions", "smsp__inst_executed_op_branch.sum"},
    {"Branch Efficiency", "smsp__sass_average_branch_targets_threads_uniform.pct"},
    {"Avg. Divergent Branches", "smsp__sass_branch_targets_threads_divergent.avg"},

    {"DRAM Bandwidth", "dram__bytes.sum.per_second"},
    {"L2 Cache Bandwidth", "derived__lts__lts2xbar_bytes.sum.per_second"},
    {"Mem Busy", "gpu__compute_memory_access_throughput~"},
    {"Max Bandwidth", "gpu__compute_memory_request_throughput~"},
    {"Mem Pipes Busy", "sm__memory_throughput~"},
    {"L1/TEX Hit Rate|L1 Hit Rate", "l1tex__t_sector_hit_rate.pct"},
    {"L2 Hit Rate", "lts__t_sector_hit_rate.pct"},
    {"L2 Cache Sectors", "lts__t_sectors.sum"},
    {"Local Memory Spilling Requests", "derived__local_spilling_requests"},
    {"Average Bytes Per Sector For Global Loads",
     "smsp__sass_average_data_bytes_per_sector_mem_global_op_ld.ratio"},
    {"Average Bytes Per Sector For Global Stores",
     "smsp__sass_average_data_bytes_per_sector_mem_global_op_st.ratio"},
    {"L1 Wavefronts Shared", "memory_l1_wavefronts_shared"},
    {"L1 Wavefronts Shared Ideal", "memory_l1_wavefronts_shared_ideal"},
    {"L2 Theoretical Sectors Global", "memory_l2_theoretical_sectors_global"},
    {"L2 Theoretical Sectors Global Ideal", "memory_l2_theoretical_sectors_global_ideal"},
    {"Theoretical DRAM Bytes Accessible", "dram__bytes.sum.peak_sustained"},
    {"L2 peak writeback cycles", "lts__lts2xbar_cycles_active.sum.peak_sustained"},
    {"L2 active writeback cycles per second", "lts__lts2xbar_cycles_active.sum.per_second"},
    {"L1/TEX peak local/global writeback cycles",
     "l1tex__lsu_writeback_active_mem_lgds.sum.peak_sustained"},
    {"L1/TEX active local/global writeback cycles per second",
     "l1tex__lsu_writeback_active_mem_lgds.sum.per_second"},

    {"Block Size", "launch__block_size"},
    {"Grid Size", "launch__grid_size"},
    {"Cluster Size", "launch__cluster_size"},
    {"Threads", "launch__thread_count"},
    {"Registers Per Thread|# Registers", "launch__registers_per_thread"},
    {"Shared Memory Configuration Size", "launch__shared_mem_config_size"},
    {"Shared Memory Per Block", "launch__shared_mem_per_block"},
    {"Driver Shared Memory Per Block", "launch__shared_mem_per_block_driver"},
    {"Dynamic Shared Memory Per Block", "launch__shared_mem_per_block_dynamic"},
    {"Static Shared Memory Per Block", "launch__shared_mem_per_block_static"},
    {"Function Cache Configuration", "launch__func_cache_config"},
    {"Stack Size", "launch__stack_size"},
    {"# SMs", "launch__sm_count"},
    {"# TPCs", "launch__tpc_count"},
    {"Waves Per SM", "launch__waves_per_multiprocessor"},
    {"Block Limit SM", "launch__occupancy_limit_blocks"},
    {"Block Limit Registers", "launch__occupancy_limit_registers"},
    {"Block Limit Shared Mem", "launch__occupancy_limit_shared_mem"},
    {"Block Limit Warps", "launch__occupancy_limit_warps"},
    {"Block Limit Barriers", "launch__occupancy_limit_barriers"},
    {"Theoretical Active Warps per SM", "sm__maximum_warps_avg_per_active_cycle"},
    {"Theoretical Occupancy", "sm__maximum_warps_per_active_cycle_pct"},
    {"Achieved Occupancy", "sm__warps_active^"},
    {"Achieved Active Warps Per SM", "sm__warps_active.avg.per_cycle_active"},
});
// clang-format on

std::string knownName(const std::string& key) {
    static const auto names = [] {
        std::unordered_map<std::string, std::string> byKey;
        for (const auto& [labels, shortName] : knownLabels) {
            std::string name(shortName);
            if (name.ends_with('~') || name.ends_with('^')) {
                name.replace(name.size() - 1, 1, name.ends_with('~') ? ofElapsed : ofActive);
            }
            for (std::size_t at = 0; at < labels.size();) {
                const auto label = labels.substr(at, labels.find('|', at) - at);
                byKey.emplace(folded(label), name);
                at += label.size() + 1;
            }
        }
        // For a heading whose underscores and dots were typed as spaces.
        for (const auto& entry : catalogue()) {
            for (const auto& counter : entry.counters) {
                byKey.emplace(folded(counter), counter);
            }
        }
        for (const auto& reason : stallReasons()) {
            const auto id = folded(reason.id);
            byKey.emplace(id == "selected" ? id : "stall" + id,
                          info(stallMetric(*findStall(reason.id))).counters.front());
        }
        return byKey;
    }();
    const auto found = names.find(key);
    return found == names.end() ? std::string() : found->second;
}

/// "dram__bytes.sum", or "Duration (gpu__time_duration.sum)".
std::string writtenName(std::string_view label) {
    if (const auto open = label.rfind(" ("); label.ends_with(')') && open < label.size()) {
        label = label.substr(open + 2, label.size() - open - 3);
    }
    if (!holds(label, "_") || holds(label, " ")) {
        return {};
    }
    // A spreadsheet user may have changed the case; ncu has capitals only in prefixes like "SM_A."
    const auto unit = label.substr(0, label.find("__"));
    const auto start = unit.size() < label.size() ? unit.rfind('.') + 1 : 0;
    return start < label.size() && isUpper(label[start]) ? lowerCase(label) : std::string(label);
}

/// The bars of the pipe utilisation chart.
std::string pipeName(const std::string& table, const std::string& key) {
    if (!table.starts_with("pipeutilizationof") || holds(table, "instructions")) {
        return {};
    }
    const std::string_view pipe = key == "tensorall"                     ? "tensor"
                                  : key == "tensorfp"                    ? "tensor_op_hmma"
                                  : isOneOf(key, {"alu", "fma", "fp64"}) ? std::string_view(key)
                                                                         : "";
    return pipe.empty() ? std::string()
                        : "sm__pipe_" + std::string(pipe) + "_cycles_active" +
                              std::string(holds(table, "active") ? ofActive : ofElapsed);
}

/// The title "DRAM Roofline (Src:bf16 Dst:fp32)" names sm__ops_path_tensor_src_bf16_dst_fp32.
std::string tensorName(std::string_view table, std::string_view suffix) {
    const auto open = table.find('(');
    if (open == std::string_view::npos || !table.ends_with(')') || !holds(table, "Src:")) {
        return {};
    }
    auto path = lowerCase(table.substr(open + 1, table.size() - open - 2));
    std::ranges::replace_if(path, [](char c) { return !isLetter(c) && !isDigit(c); }, '_');
    return "sm__ops_path_tensor_" + path + std::string(suffix);
}

std::string rooflineName(std::string_view table, const std::string& key) {
    if (key == "theoreticaltensoroperations") {
        return tensorName(table, ".sum.peak_sustained");
    }
    if (key == "tensoroperationspercycle") {
        return tensorName(table, ".sum.per_cycle_elapsed");
    }
    if (key == "smfrequency" && !table.empty()) {
        return holds(table, "Achieved") ? "smsp__cycles_elapsed.avg.per_second"
                                        : "sm__cycles_elapsed.avg.per_second";
    }
    const auto at = key.find("predicatedon");
    if (at == std::string::npos) {
        return {};
    }
    const auto opcode = key.substr(at + 12, key.find("thread", at) - at - 12);
    if (key == "theoreticalpredicatedon" + opcode + "threadinstructionsexecuted") {
        return "sm__sass_thread_inst_executed_op_" + opcode + "_pred_on.sum.peak_sustained";
    }
    // Within a half-precision chart these labels stand on values that are already doubled.
    const bool doubled = opcode.starts_with('h') && !table.empty();
    if (key == "predicatedon" + opcode + "threadinstructionsexecutedpercycle" && !doubled) {
        return instructionCounter(opcode) + ".sum.per_cycle_elapsed";
    }
    return {};
}

} // namespace

std::string metricNameOf(const MetricLabel& shown) {
    if (auto name = writtenName(shown.label); !name.empty()) {
        return name;
    }
    auto key = folded(shown.label);
    if (key == "memorythroughput") {
        key = shown.isPercent ? "memory" : "drambandwidth";
    }
    if (isOneOf(key, {"sm", "memory"}) && !shown.isPercent) {
        return {};
    }
    auto name = rooflineName(shown.table, key);
    if (name.empty()) {
        name = pipeName(folded(shown.table), key);
    }
    return name.empty() ? knownName(key) : name;
}

} // namespace rafter
