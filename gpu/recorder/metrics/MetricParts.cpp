#include "gpu/recorder/metrics/MetricParts.h"

#include "model/profile/metrics/Catalogue.h"
#include "model/profile/metrics/FlopCounters.h"

#include <algorithm>
#include <sstream>

namespace rafter::recorder {

namespace {

// What each throughput is the largest of, over the chips from Turing to Blackwell. CUPTI does not
// say; NVPW_MetricsEvaluator_GetThroughputMetricProperties does.
constexpr std::string_view smUnits =
    "idc__request_cycles_active sm__inst_executed sm__inst_executed_pipe_adu "
    "sm__inst_executed_pipe_cbu_pred_on_any sm__inst_executed_pipe_lsu sm__inst_executed_pipe_tex "
    "sm__inst_executed_pipe_uniform sm__inst_executed_pipe_xu sm__issue_active "
    "sm__mem_tensor_cycles_active sm__mio2rf_writeback_active sm__mio_inst_issued "
    "sm__mio_pq_read_cycles_active sm__mio_pq_write_cycles_active sm__pipe_alu_cycles_active "
    "sm__pipe_aluheavy_cycles_active sm__pipe_fma_cycles_active sm__pipe_fmaheavy_cycles_active "
    "sm__pipe_fp64_cycles_active sm__pipe_shared_cycles_active sm__pipe_tc_cycles_active "
    "sm__pipe_tensor_cycles_active sm__pipe_tensor_cycles_active_v2 sm__pipe_tma_cycles_active ";
constexpr std::string_view l1Units =
    "l1tex__data_bank_reads l1tex__data_bank_writes l1tex__data_pipe_lsu_wavefronts "
    "l1tex__data_pipe_tex_wavefronts l1tex__f_wavefronts l1tex__lsu_writeback_active "
    "l1tex__lsuin_requests l1tex__m_l1tex2xbar_req_cycles_active l1tex__m_xbar2l1tex_read_sectors "
    "l1tex__m_xbar2l1tex_read_sectors_mem_dshared l1tex__tex_writeback_active "
    "l1tex__texin_sm2tex_req_cycles_active l1tex__tmain_requests ";
constexpr std::string_view l2Units =
    "lts__d_atomic_input_cycles_active lts__d_sectors lts__d_sectors_fill_device "
    "lts__d_sectors_fill_sysmem lts__lts2xbar_cycles_active lts__t_sectors lts__t_tag_requests "
    "lts__xbar2lts_cycles_active ";

std::string unitsOf(std::string_view throughput) {
    if (throughput == "sm__throughput") {
        return std::string(smUnits);
    }
    if (throughput == "l1tex__throughput") {
        return std::string(l1Units);
    }
    if (throughput == "lts__throughput") {
        return std::string(l2Units) +
               "lts__ltcfabric2ltc_cycles_active lts__ltcfabric2lts_cycles_active";
    }
    if (throughput == "gpu__compute_memory_throughput") {
        return std::string(l1Units).append(l2Units) + "dram__cycles_active fbpa__dram_sectors";
    }
    return {};
}

bool fitsOnePass(const std::string& metric, const Chip& chip) {
    return chip.has(metric) && chip.passesOf({metric}) == 1;
}

std::vector<std::string> throughputParts(const std::string& units, const std::string& suffix,
                                         const Chip& chip) {
    std::vector<std::string> parts;
    std::istringstream words(units);
    for (std::string unit; words >> unit;) {
        // Where a unit's own counter takes several passes, a twin often holds nearly all of it.
        for (const char* twin : {"", "_realtime", "_mem_lgds"}) {
            if (auto part = (unit + twin).append(suffix); fitsOnePass(part, chip)) {
                parts.push_back(std::move(part));
                break;
            }
        }
    }
    return parts;
}

std::vector<std::string> countedTensorNames(const std::vector<std::string>& names) {
    std::vector<std::string> counted;
    for (const auto& counter : tensorCounters(names)) {
        if (counter.counted) {
            counted.push_back(counter.name);
        }
    }
    return counted;
}

/// The parts of a tensor counter are those that take its place when it is left out of `names`.
std::vector<std::string> tensorParts(const std::string& base, std::vector<std::string> names,
                                     const Chip& chip) {
    for (const char* ending : {".sum", "_realtime.sum"}) {
        if (fitsOnePass(base + ending, chip)) {
            return {base + ending};
        }
    }
    const auto before = countedTensorNames(names);
    std::erase(names, base);
    std::vector<std::string> parts;
    for (const auto& child : countedTensorNames(names)) {
        if (std::ranges::find(before, child) != before.end()) {
            continue;
        }
        const auto more = tensorParts(child, names, chip);
        if (more.empty()) {
            return {};
        }
        parts.insert(parts.end(), more.begin(), more.end());
    }
    return parts;
}

} // namespace

MetricParts partsOf(const std::string& metric, const Chip& chip) {
    using Rule = MetricParts::Rule;
    if (metric.ends_with(".peak_sustained") || chip.passesOf({metric}) == 1) {
        return {metric, Rule::Sum, {metric}};
    }
    const auto base = metric.substr(0, metric.find('.'));
    const auto known = findMetric(metric);
    if (const auto units = unitsOf(base); known && !units.empty()) {
        return {info(*known).id, Rule::Largest,
                throughputParts(units, metric.substr(base.size()), chip)};
    }
    if (base.starts_with("sm__ops_path_tensor") && metric.ends_with(".sum")) {
        return {metric, Rule::Sum, tensorParts(base, chip.baseMetrics(), chip)};
    }
    if (base.ends_with("_sector_hit_rate") && metric.ends_with(".pct")) {
        const auto sectors = base.substr(0, base.rfind("_hit_rate")) + 's';
        std::vector parts{sectors + "_lookup_hit.sum", sectors + ".sum"};
        if (fitsOnePass(parts[0], chip) && fitsOnePass(parts[1], chip)) {
            return {metric, Rule::Percent, std::move(parts)};
        }
    }
    return {metric};
}

} // namespace rafter::recorder
