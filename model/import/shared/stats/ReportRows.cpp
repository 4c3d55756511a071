#include "model/import/shared/stats/ReportRows.h"

#include "model/import/shared/text/Spelling.h"
#include "model/import/shared/trace/TransferName.h"
#include "model/profile/names/KernelName.h"

namespace rafter::stats {

using namespace text;

RowKind subjectOf(std::string_view name, RowKind otherwise) {
    if (!name.starts_with('[') || (!name.ends_with(']') && !isCutName(name))) {
        return otherwise;
    }
    const auto key = folded(name);
    return holds(key, "memcpy") || holds(key, "memset") ? RowKind::Transfer : RowKind::Nothing;
}

bool isCudaCall(std::string_view name) {
    for (const std::string_view prefix : {"cuda", "cu", "cublas", "cudnn", "cufft"}) {
        if (name.size() > prefix.size() && name.starts_with(prefix) &&
            isUpper(name[prefix.size()])) {
            return name.find_first_of("(<:") == std::string_view::npos;
        }
    }
    return false;
}

ReportRows::ReportRows(Columns& columns, Reports& reports)
    : m_reports(&reports), m_name(columns.find({"kernelname", "name", "operation", "range"})),
      m_share(columns.find({"time%"})),
      m_count(columns.find(
          {"kerninst", "instances", "numcalls", "calls", "count", "operations", "rangeinstances"})),
      m_total(columns.find({"totaltime", "totalrangetime", "time"})),
      m_mean(columns.find({"kavg", "avg", "average"})),
      m_median(columns.find({"kmed", "med", "median"})),
      m_min(columns.find({"kmin", "min", "minimum"})),
      m_max(columns.find({"kmax", "max", "maximum"})),
      m_stddev(columns.find({"kstddev", "stddev"})),
      m_start(columns.find({"kernelstart", "start"})),
      m_duration(columns.find({"kerneldur", "duration"})),
      m_grid(columns.find({"gridxyz", "gridsize"})),
      m_block(columns.find({"blockxyz", "blocksize"})),
      m_gridAxes{columns.find({"grdx", "gridx"}), columns.find({"grdy", "gridy"}),
                 columns.find({"grdz", "gridz"})},
      m_blockAxes{columns.find({"blkx", "blockx"}), columns.find({"blky", "blocky"}),
                  columns.find({"blkz", "blockz"})},
      m_registers(columns.find({"regtrd", "regs", "registersperthread"})),
      m_staticShared(columns.find({"stcsmem", "ssmem", "staticsmem"})),
      m_dynamicShared(columns.find({"dymsmem", "dsmem", "dynamicsmem"})),
      m_bytes(columns.find({"bytes", "size", "totalsize", "total"})),
      m_device(columns.find({"device", "devid"})), m_stream(columns.find({"strm", "stream"})) {
    if (columns.has({"totaltime"}) && m_share == none) {
        m_share = columns.find({"time"});
    }
    if (m_total != none && columns[m_total].unit.isTime()) {
        for (const auto column : {m_mean, m_median, m_min, m_max, m_stddev}) {
            columns.offerUnit(column, columns[m_total].unit);
        }
    }
    if (m_total == none && m_bytes != none) {
        m_mean = none;
    }
}

bool ReportRows::holdsNumbers(const Row& row) const {
    if (isTrace()) {
        return row.isNumber(m_duration) || (row.isNumber(m_start) && row.isNumber(m_stream));
    }
    const auto number = [&row](Column column) { return row.isNumber(column) ? 1 : 0; };
    const int wanted = m_count == none || (m_share == none && m_mean == none) ? 1 : 2;
    return number(m_total) + number(m_count) + number(m_mean) + number(m_share) + number(m_bytes) >=
           wanted;
}

std::optional<std::uint64_t> ReportRows::count(const Row& row) const {
    return isTrace() ? 1 : row.count(m_count);
}

std::optional<double> ReportRows::totalNs(const Row& row) const {
    if (isTrace() || m_total != none) {
        return row.timeNs(isTrace() ? m_duration : m_total);
    }
    const auto calls = count(row);
    const auto meanNs = row.timeNs(m_mean);
    return calls && meanNs ? std::optional(*meanNs * static_cast<double>(*calls)) : std::nullopt;
}

std::optional<Dim3> ReportRows::size(const Row& row, Column whole, const Axes& axes) {
    if (whole != none) {
        return row.dimensions(whole);
    }
    const auto x = row.smallCount(axes[0]);
    const auto y = row.smallCount(axes[1]);
    const auto z = row.smallCount(axes[2]);
    return x && y && z ? std::optional(Dim3{*x, *y, *z}) : std::nullopt;
}

LaunchConfig ReportRows::config(const Row& row) const {
    constexpr double mostSharedBytes = 1e9;
    const auto bytes = [&row](Column column) {
        const auto read = row.quantity(column, Expect::Whole);
        return read && read->value >= 0 ? roundestSize(read->value, read->step) : missing;
    };
    LaunchConfig config{.grid = size(row, m_grid, m_gridAxes),
                        .block = size(row, m_block, m_blockAxes),
                        .registersPerThread = row.smallCount(m_registers)};
    if (const double shared = bytes(m_staticShared) + bytes(m_dynamicShared);
        shared < mostSharedBytes) {
        config.sharedBytes = static_cast<std::uint32_t>(shared);
    }
    return config;
}

std::int64_t ReportRows::startNs(const Row& row, Report& report) const {
    constexpr double coarseNs = 1000;
    constexpr double latestNs = 4e18;
    const auto start = row.quantity(m_start);
    if (!start || !start->unit.isTime() || std::abs(start->value) > latestNs) {
        report.hasCoarseStarts = true;
        return noTime;
    }
    report.hasCoarseStarts = report.hasCoarseStarts || start->step >= coarseNs;
    return std::llround(start->value);
}

std::uint32_t ReportRows::device(const Row& row) const {
    const auto label = row.name(m_device);
    return isMissing(label) ? none : m_reports->names.intern(label);
}

void ReportRows::addKernel(const Row& row, std::string_view name, Report& report) const {
    auto& kernel = report.kernels.emplace_back();
    // The option nvtx-name puts the innermost range and a slash before each name.
    const auto slash = name.substr(0, name.find_first_of("(<")).rfind('/');
    if (slash != std::string_view::npos && slash > 0 && slash + 1 < name.size() &&
        !name.substr(0, slash).ends_with("operator")) {
        kernel.range = m_reports->names.intern(name.substr(0, slash));
        name.remove_prefix(slash + 1);
    }
    kernel.name = m_reports->names.intern(name);
    kernel.device = device(row);
    kernel.stream = parseId(row.text(m_stream)).value_or(none);
    kernel.startNs = startNs(row, report);
    kernel.durationNs = totalNs(row).value_or(missing);
    kernel.config = config(row);
    if (!isTrace()) {
        kernel.sum = LaunchSum{count(row), row.timeNs(m_min), row.timeNs(m_max),
                               row.timeNs(m_median), row.timeNs(m_stddev)};
    }
}

void ReportRows::addTransfer(const Row& row, std::string_view name, Report& report) const {
    const auto bytes = row.quantity(m_bytes, Expect::Whole);
    // Only a trace's column of bytes goes without a unit.
    const bool hasBytes = bytes && bytes->value >= 0 && (bytes->unit.isBytes() || isTrace());
    report.transfers.push_back({{.kind = transferKindOf(name),
                                 .count = count(row).value_or(1),
                                 .startNs = startNs(row, report),
                                 .durationNs = totalNs(row).value_or(missing),
                                 .bytes = hasBytes ? bytes->value : missing},
                                device(row)});
}

void ReportRows::add(const Row& row, RowKind subject, std::string_view name, Report& report) const {
    // These two are not kept, but they show which mark is the decimal one.
    for (const auto column : {m_share, m_mean}) {
        if (row.isNumber(column)) {
            row.number(column);
        }
    }
    if (subject == RowKind::Kernel) {
        addKernel(row, name, report);
    } else if (subject == RowKind::Transfer) {
        addTransfer(row, name, report);
    } else if (subject == RowKind::Call) {
        const auto total = totalNs(row);
        report.calls.push_back({std::string(name), count(row), total,
                                isTrace() ? total : row.timeNs(m_min),
                                isTrace() ? total : row.timeNs(m_max)});
    }
}

} // namespace rafter::stats
