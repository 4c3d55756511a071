#include "model/import/formats/nvprof/MetricTables.h"

#include <algorithm>

namespace rafter::nvprof {
namespace {

using namespace text;

/// A metric of nvprof's that measures the same as one that Rafter knows, once it is scaled.
struct Equivalent {
    std::string_view printed;
    std::string_view name;
    std::string_view unit;
    double factor = 1;
};

constexpr auto equivalents = std::to_array<Equivalent>({
    {"achieved_occupancy", "sm__warps_active.avg.pct_of_peak_sustained_active", "%", 100},
    {"dram_read_throughput", "dram__bytes_read.sum.per_second", "byte/s"},
    {"dram_write_throughput", "dram__bytes_write.sum.per_second", "byte/s"},
    {"dram_read_bytes", "dram__bytes_read.sum", "byte"},
    {"dram_write_bytes", "dram__bytes_write.sum", "byte"},
    {"dram_read_transactions", "dram__sectors_read.sum", "sector"},
    {"dram_write_transactions", "dram__sectors_write.sum", "sector"},
    {"inst_executed", "smsp__inst_executed.sum", "inst"},
    {"inst_issued", "smsp__inst_issued.sum", "inst"},
    {"issue_slot_utilization", "smsp__issue_active.avg.pct_of_peak_sustained_active", "%"},
    {"warp_execution_efficiency", "smsp__thread_inst_executed_per_inst_executed.ratio", "", 0.32},
    {"branch_efficiency", "smsp__sass_average_branch_targets_threads_uniform.pct", "%"},
    {"flop_count_dp", "fp64_flops", ""},
    {"flop_count_sp", "fp32_flops", ""},
    {"flop_count_hp", "fp16_flops", ""},
});

} // namespace

bool MetricTables::fits(const Columns& columns) {
    return columns.has({"invocations"}) ? columns.has({"metricname", "eventname"})
                                        : columns.has({"kernel"}) && columns.has({"context"});
}

bool MetricTables::readHeading(std::string_view line) {
    constexpr std::string_view device = "Device \"";
    constexpr std::string_view kernel = "Kernel: ";
    if (line.starts_with(device) && line.ends_with('"') && line.size() > device.size()) {
        m_device = line.substr(device.size(), line.size() - device.size() - 1);
    } else if (line.starts_with(kernel) && m_source.within(limits::nameLength, line.size())) {
        m_kernel = line.substr(kernel.size());
    } else {
        return false;
    }
    return true;
}

stats::KernelRow& MetricTables::add(std::string_view device, std::string_view kernel) {
    if (m_report == nullptr) {
        m_report = &m_reports.add(stats::ReportKind::KernelMetrics);
    }
    auto& row = m_report->kernels.emplace_back();
    row.name = m_reports.names.intern(kernel);
    row.device = device.empty() ? none : m_reports.names.intern(device);
    return row;
}

void MetricTables::addValue(stats::KernelRow& kernel, std::string_view name, const Row& row,
                            Column column) {
    m_metricNames.intern(name);
    if (!m_source.within(limits::columns, m_metricNames.size()) ||
        !m_source.within(limits::values, m_metricNames.size() * m_report->kernels.size()) ||
        isMissing(row.text(column))) {
        return;
    }
    stats::MetricValue metric{.name = std::string(name)};
    if (!row.isNumber(column)) {
        metric.text = row.name(column);
    } else if (const auto quantity = row.quantity(column)) {
        const auto* same = std::ranges::find(equivalents, name, &Equivalent::printed);
        metric.value = quantity->value;
        metric.unit = quantity->unit.known ? quantity->unit.base : "";
        if (same != equivalents.end()) {
            metric = {std::string(same->name), std::string(same->unit),
                      metric.value * same->factor};
        }
    }
    kernel.metrics.push_back(std::move(metric));
}

void MetricTables::readSummaryRow(const Row& row, Column name) {
    const auto& columns = row.columns();
    const auto invocations = columns.find({"invocations"});
    const auto kernel = columns.find({"kernel"});
    const std::pair key(kernel == none ? m_device : std::string(row.name(columns.find({"device"}))),
                        kernel == none ? m_kernel : std::string(row.name(kernel)));
    if (!row.isNumber(invocations) || key.second.empty()) {
        return;
    }
    const auto [known, added] = m_rowOfKernel.try_emplace(key, 0);
    if (added) {
        add(key.first, key.second).sum = LaunchSum{.count = row.count(invocations)};
        known->second = m_report->kernels.size() - 1;
    }
    addValue(m_report->kernels[known->second], row.name(name), row, columns.find({"avg"}));
}

void MetricTables::read(const Row& row) {
    const auto& columns = row.columns();
    if (const auto name = columns.find({"metricname", "eventname"}); name != none) {
        readSummaryRow(row, name);
        return;
    }
    const auto name = columns.find({"kernel"});
    if (!row.isNumber(columns.find({"context"})) || row.name(name).empty()) {
        return;
    }
    auto& kernel = add(row.name(columns.find({"device"})), row.name(name));
    kernel.stream = parseId(row.text(columns.find({"stream"}))).value_or(none);
    for (auto column = name + 1; column < columns.size(); ++column) {
        if (columns[column].key != "correlationid") {
            addValue(kernel, columns[column].label, row, column);
        }
    }
}

} // namespace rafter::nvprof
