#include "model/profile/CounterUnit.h"

#include "model/base/Ascii.h"

#include <algorithm>
#include <array>

namespace rafter {
namespace {

using text::holds;

struct UnitRule {
    std::string_view fragment;
    std::string_view unit;
};

/// What a counter counts, by the first of these fragments that its name holds.
constexpr std::array countedThings{
    UnitRule{"device__attribute_", ""},
    UnitRule{"launch__registers_per_thread", "register/thread"},
    UnitRule{"launch__shared_mem_per_block", "byte/block"},
    UnitRule{"launch__shared_mem_config_size", "byte"},
    UnitRule{"launch__persisting_l2_cache_size", "byte"},
    UnitRule{"launch__occupancy_limit_", "block"},
    UnitRule{"launch__block_dim_", "block"},
    UnitRule{"launch__cluster_max_potential_size", "block"},
    UnitRule{"launch__cluster_max_active", "cluster"},
    UnitRule{"launch__thread_count", "thread"},
    UnitRule{"launch__sm_count", "SM"},
    UnitRule{"launch__", ""},
    UnitRule{"__time_", "ns"},
    UnitRule{"_duration_ns", "ns"},
    UnitRule{"_clock_hz", "hz"},
    UnitRule{"_interval_time", "ns"},
    UnitRule{"_interval_cycles", "cycle"},
    UnitRule{"__pct_occupancy_", "%"},
    UnitRule{"_passes", "pass"},
    UnitRule{"_samples", "sample"},
    UnitRule{"_bytes_per_sector", "byte/sector"},
    UnitRule{"_sectors_per_request", "sector/request"},
    UnitRule{"_inst_executed_per_warp", "inst/warp"},
    UnitRule{"_per_inst_executed", ""},
    UnitRule{"_per_opcode", ""},
    UnitRule{"_evict_type", ""},
    UnitRule{"_compression_", ""},
    UnitRule{"_hit_rate", ""},
    UnitRule{"__average_warp_latency", "cycle"},
    UnitRule{"__average_warps_issue_stalled", "inst"},
    UnitRule{"__average_", ""},
    UnitRule{"_bytes", "byte"},
    UnitRule{"_sectors", "sector"},
    UnitRule{"_cycles_", "cycle"},
    UnitRule{"_writeback_active", "cycle"},
    UnitRule{"lts__t_requests", "request"},
    UnitRule{"__cache_requests", "request"},
    UnitRule{"__ctas_", "block"},
    UnitRule{"_warps_", "warp"},
    UnitRule{"_avg_thread_", "thread"},
    UnitRule{"inst_executed", "inst"},
    UnitRule{"inst_issued", "inst"},
    UnitRule{"branch_targets", "branches"},
};

std::string per(std::string_view unit, std::string_view divisor) {
    return unit.empty() ? "" : std::string(unit) + '/' + std::string(divisor);
}

} // namespace

std::string counterUnit(std::string_view name) {
    if (holds(name, ".pct") || name.ends_with("_pct")) {
        return "%";
    }
    if (holds(name, "__average_warps_active_per_inst_executed")) {
        return "cycle";
    }
    const auto* rule = std::ranges::find_if(
        countedThings, [name](const UnitRule& entry) { return holds(name, entry.fragment); });
    const auto unit = rule == countedThings.end() ? "" : rule->unit;
    if (name.ends_with(".per_second")) {
        return unit == "cycle" ? "hz" : per(unit, "s");
    }
    if (holds(name, ".per_cycle_") || name.ends_with(".peak_sustained")) {
        // Warps are counted once for each cycle that they are resident.
        return unit == "warp" ? "warp" : unit == "cycle" ? "" : per(unit, "cycle");
    }
    return std::string(unit);
}

} // namespace rafter
