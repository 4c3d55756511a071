#include "model/import/formats/nvprof/Nvprof.h"

#include "model/import/formats/nvprof/MetricTables.h"
#include "model/import/shared/stats/Assembly.h"
#include "model/import/shared/stats/ReportRows.h"
#include "model/import/shared/text/Spelling.h"
#include "model/import/shared/text/Table.h"

namespace rafter::nvprof {
namespace {

using namespace text;
using stats::ReportKind;
using stats::RowKind;

/// A trace ends each kernel's name with its correlation id: "scale(float*) [121]".
std::string_view withoutCorrelation(std::string_view name) {
    const auto open = name.rfind(" [");
    const bool hasId = name.ends_with(']') && open != std::string_view::npos &&
                       parseId(name.substr(open + 2, name.size() - open - 3));
    return hasId ? name.substr(0, open) : name;
}

class Reader {
public:
    explicit Reader(TextSource& source) : m_source(source) {
        source.numbers().habits = {.bytePrefixes = BytePrefixes::Binary, .alwaysPoint = true};
    }

    Profile read() && {
        m_metrics.emplace(m_source, m_reports);
        while (const auto line = m_source.next()) {
            const auto content = trimmed(line->text);
            if (content.starts_with("==")) {
                readMessage(content);
            } else if (!m_metrics->readHeading(content) && !readHeader(*line) && m_table) {
                if (const auto row = m_table->read(*line)) {
                    readRow(*row);
                }
            }
        }
        return stats::assemble(m_reports, "nvprof");
    }

private:
    void readMessage(std::string_view content) {
        if (holds(content, "== Profiling result:")) {
            startRun();
        } else if (holds(content, "== NVTX result:")) {
            m_inRanges = true;
        } else if (holds(content, "== API calls:")) {
            m_type = "apicalls";
        } else if (holds(content, "records have invalid timestamps") ||
                   holds(content, "profiling data are not recorded")) {
            m_source.warn("records_lost", "nvprof says that it lost some records, so launches "
                                          "may be missing.");
        } else if (holds(content, "== Error:")) {
            m_source.warn("profiler_error",
                          "The log has an error line from nvprof, so launches may be missing.");
        }
        if (content.ends_with(':') || holds(content, "== NVPROF is profiling")) {
            m_table.reset();
        }
    }

    void startRun() {
        m_reports.startRun();
        m_metrics.emplace(m_source, m_reports);
        m_inRanges = false;
        m_awaitsGpuTable = true;
        m_type.clear();
        m_ranges = nullptr;
    }

    bool readHeader(const Line& line) {
        const auto key = hasNumberCell(line.text) ? std::string() : folded(line.text);
        const bool isUnifiedMemory =
            key.starts_with("countavgsize") || holds(key, "devicecountavgsize");
        if (!isUnifiedMemory && !key.starts_with("startduration") && !recognises(line.text, key)) {
            return false;
        }
        if (!line.ended) {
            m_source.warnCutOff(line);
        }
        m_table = std::make_unique<Table>(m_source, line);
        auto& columns = m_table->columns();
        m_typeColumn = columns.find({"type"});
        if (m_typeColumn == 0) {
            m_table->expectLabels();
        }
        m_isUnifiedMemory = isUnifiedMemory;
        m_isMetrics = MetricTables::fits(columns);
        m_isApiTrace = columns.has({"start"}) && !columns.has({"stream"});
        m_isGpuTable = std::exchange(m_awaitsGpuTable, false) || columns.has({"stream"});
        m_rows.reset();
        m_report = isUnifiedMemory ? m_report : nullptr;
        return true;
    }

    RowKind subjectOf(std::string_view name) const {
        if (m_isUnifiedMemory) {
            return holds(name, " To ") ? RowKind::Transfer : RowKind::Nothing;
        }
        if (m_isApiTrace || m_type == "apicalls") {
            return stats::isCudaCall(name) ? RowKind::Call : RowKind::Nothing;
        }
        if (m_type.empty() && !m_isGpuTable) {
            // Before CUDA 9 the calls have a table of their own, whose title a paste may lack.
            return stats::subjectOf(name,
                                    stats::isCudaCall(name) ? RowKind::Call : RowKind::Kernel);
        }
        return m_type.empty() || m_type == "gpuactivities" ? stats::subjectOf(name, RowKind::Kernel)
                                                           : RowKind::Nothing;
    }

    /// The tables under "NVTX result" repeat the kernels, once for each range around them.
    void readRangeRow(const Row& row, std::string_view name) {
        if (m_type == "range") {
            m_ranges = m_ranges != nullptr ? m_ranges : &m_reports.add(ReportKind::Ranges);
            m_ranges->ranges.push_back(
                {std::string(name), m_rows->count(row), m_rows->totalNs(row)});
        } else if (m_ranges != nullptr && subjectOf(name) == RowKind::Kernel) {
            m_ranges->ranges.push_back({.name = m_ranges->ranges.back().name,
                                        .kernelNs = m_rows->totalNs(row),
                                        .kernelLaunches = m_rows->count(row)});
        }
    }

    void readRow(const Row& row) {
        if (m_isMetrics) {
            m_metrics->read(row);
            return;
        }
        if (!m_rows) {
            m_rows.emplace(m_table->columns(), m_reports);
        }
        const auto name = withoutCorrelation(m_rows->name(row));
        if (!m_rows->holdsNumbers(row) || name.empty()) {
            return;
        }
        if (!row.text(m_typeColumn).empty()) {
            m_type = folded(row.text(m_typeColumn));
        }
        if (m_type == "range" || (m_inRanges && !m_isUnifiedMemory)) {
            m_inRanges = true;
            readRangeRow(row, name);
        } else if (const auto subject = subjectOf(name); subject != RowKind::Nothing) {
            m_rows->add(row, subject, name, report(subject));
        }
    }

    stats::Report& report(RowKind subject) {
        if (m_report == nullptr) {
            const bool isCall = subject == RowKind::Call;
            const auto traced = isCall ? ReportKind::ApiTrace : ReportKind::GpuTrace;
            const auto summed = isCall ? ReportKind::Api : ReportKind::Kernels;
            m_report = &m_reports.add(m_rows->isTrace() ? traced : summed);
        }
        return *m_report;
    }

    TextSource& m_source;
    stats::Reports m_reports;
    std::unique_ptr<Table> m_table;
    std::optional<stats::ReportRows> m_rows; ///< Made at the first row, when the units are known.
    std::optional<MetricTables> m_metrics;
    stats::Report* m_report = nullptr;
    stats::Report* m_ranges = nullptr;
    Column m_typeColumn = none;
    std::string m_type; ///< The folded label that the rows stand under: "gpuactivities".
    bool m_isMetrics = false;
    bool m_awaitsGpuTable = false; ///< The first table of a result is the GPU's.
    bool m_isGpuTable = false;
    bool m_isApiTrace = false;
    bool m_isUnifiedMemory = false;
    bool m_inRanges = false;
};

} // namespace

bool recognises(std::string_view /*line*/, std::string_view folded) {
    const bool isSummary = holds(folded, "calls") && holds(folded, "avg") && holds(folded, "max") &&
                           holds(folded, "name") && !holds(folded, "totaltime") &&
                           !holds(folded, "numcalls");
    const bool isCsvTrace =
        holds(folded, "gridx") && holds(folded, "duration") && holds(folded, "staticsmem");
    return isSummary || isCsvTrace || holds(folded, "timetimecalls") ||
           holds(folded, "startdurationgrid") || holds(folded, "invocationsmetricname") ||
           holds(folded, "invocationseventname") || folded.starts_with("devicecontextstreamkernel");
}

Profile read(TextSource& source) {
    return Reader(source).read();
}

} // namespace rafter::nvprof
