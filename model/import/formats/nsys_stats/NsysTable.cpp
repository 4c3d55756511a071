#include "model/import/formats/nsys_stats/NsysTable.h"

#include "model/import/shared/text/Spelling.h"

namespace rafter::nsys_stats {
namespace {

using namespace text;
using stats::ReportKind;
using stats::RowKind;

/// From "CUDA Kernel Statistics (nanoseconds)" or "... (by size in KiB):".
Columns& withTitleUnit(Columns& columns, std::string_view title) {
    const auto close = title.rfind(')');
    if (close != std::string_view::npos) {
        const auto before = title.substr(0, close);
        const auto unit = parseUnit(before.substr(before.find_last_of("( ") + 1));
        if (unit.isTime() || unit.isBytes()) {
            columns.offerUnit(columns.find({unit.isTime() ? "totaltime" : "total"}), unit);
        }
    }
    return columns;
}

std::optional<ReportKind> summaryKindOf(const Columns& columns) {
    using enum ReportKind;
    if (columns.has({"range"})) {
        return Ranges;
    }
    if (columns.has({"category"}) && columns.has({"operation", "name"})) {
        return GpuOperations;
    }
    if (columns.has({"numcalls", "calls"})) {
        return Api;
    }
    if (columns.has({"operation", "operations"})) {
        return TransferTimes;
    }
    if (!columns.has({"name", "kernelname"}) || columns.has({"source"}) ||
        (columns.has({"count"}) && !columns.has({"instances"}))) {
        return std::nullopt;
    }
    return columns.has({"gridxyz"}) ? KernelsByShape : Kernels;
}

} // namespace

std::optional<ReportKind> reportKindOf(const Columns& columns) {
    using enum ReportKind;
    if (columns.has({"nvtxrange"})) {
        return columns.has({"kerninst"}) ? std::optional(RangeKernels) : std::nullopt;
    }
    if (!columns.has({"name", "kernelname", "operation", "range"})) {
        return std::nullopt;
    }
    if (columns.has({"totalprojtime"})) {
        return ProjectedRanges;
    }
    if (columns.has({"kerneldur", "kavg"})) {
        return columns.has({"kavg"}) ? KernelsByCall : LaunchTrace;
    }
    if (columns.has({"duration"})) {
        if (columns.has({"grdx", "strm", "regtrd"})) {
            return GpuTrace;
        }
        return columns.has({"corrid"}) ? std::optional(ApiTrace) : std::nullopt;
    }
    if (columns.has({"total"}) && columns.has({"operation", "operations"})) {
        return TransferSizes;
    }
    const bool hasTimes = columns.has({"totaltime"}) || (columns.has({"instances", "numcalls"}) &&
                                                         columns.has({"avg", "average"}));
    return hasTimes ? summaryKindOf(columns) : std::nullopt;
}

NsysTable::NsysTable(TextSource& source, stats::Reports& reports, ReportKind kind, Columns& columns,
                     std::string_view title)
    : m_source(source), m_reports(reports), m_kind(kind),
      m_rows(withTitleUnit(columns, title), reports), m_category(columns.find({"category"})),
      m_hasCount(columns.has({"instances"})) {
    if (kind == ReportKind::GpuOperations && holds(lowerCase(title), "api")) {
        m_kind = ReportKind::ApiAndGpuOperations;
    }
}

/// The summary of operating-system calls has the columns of the summary of CUDA calls.
RowKind NsysTable::subjectOf(const Row& row, std::string_view name) const {
    const auto callOr = [name](RowKind otherwise) {
        return stats::isCudaCall(name) ? RowKind::Call : otherwise;
    };
    switch (m_kind) {
    case ReportKind::Api:
    case ReportKind::ApiTrace:
        return callOr(RowKind::Nothing);
    case ReportKind::TransferTimes:
    case ReportKind::TransferSizes:
        return stats::subjectOf(name, RowKind::Nothing);
    case ReportKind::GpuOperations:
    case ReportKind::ApiAndGpuOperations: {
        const auto category = folded(row.text(m_category));
        return category == "cudaapi"
                   ? RowKind::Call
                   : stats::subjectOf(name, holds(category, "kernel") ? RowKind::Kernel
                                                                      : RowKind::Nothing);
    }
    case ReportKind::Kernels:
        return stats::subjectOf(name, m_hasCount ? RowKind::Kernel : callOr(RowKind::Kernel));
    default:
        return stats::subjectOf(name, RowKind::Kernel);
    }
}

stats::Report& NsysTable::report() {
    if (m_report == nullptr) {
        m_report = &m_reports.add(m_kind);
    }
    return *m_report;
}

void NsysTable::readRange(const Row& row) {
    const auto& columns = row.columns();
    auto name = row.name(columns.find({"nvtxrange", "range", "name"}));
    // A range of the default domain has a colon and nothing before it.
    name.remove_prefix(name.starts_with(':') ? 1 : 0);
    if (name.empty()) {
        return;
    }
    RangeTotal total{.name = std::string(name)};
    if (m_kind == ReportKind::RangeKernels) {
        total.kernelLaunches = m_rows.count(row);
        total.kernelNs = m_rows.totalNs(row);
    } else {
        total.instances = m_rows.count(row);
        total.cpuNs = m_rows.totalNs(row);
        total.projectedNs = row.timeNs(columns.find({"totalprojtime"}));
    }
    report().ranges.push_back(std::move(total));
    m_rows.add(row, RowKind::Nothing, name, report());
}

void NsysTable::read(const Row& row) {
    if (!m_rows.holdsNumbers(row)) {
        return;
    }
    if (m_kind >= ReportKind::Ranges) {
        readRange(row);
        return;
    }
    const auto name = m_rows.name(row);
    if (name.empty() || isTotalLabel(name)) {
        m_source.warnSkipped(row.line(), "it names no kernel or call");
    } else if (const auto subject = subjectOf(row, name); subject != RowKind::Nothing) {
        m_rows.add(row, subject, name, report());
    }
}

} // namespace rafter::nsys_stats
