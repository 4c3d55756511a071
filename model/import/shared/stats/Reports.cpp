#include "model/import/shared/stats/Reports.h"

namespace rafter::stats {

Report& Reports::add(ReportKind kind) {
    // One run has several tables of ranges with the same columns.
    const auto bit = kind == ReportKind::Ranges ? 0U : 1U << static_cast<unsigned>(kind);
    if ((m_runs.back().kinds & bit) != 0 && !isOneRun) {
        m_runs.push_back({m_runs.back().source});
    }
    m_runs.back().kinds |= bit;
    return m_reports.emplace_back(Report{.kind = kind, .run = m_runs.size() - 1});
}

void Reports::startRun() {
    if (m_runs.back().kinds != 0 && !isOneRun) {
        m_runs.emplace_back();
    }
}

void Reports::noteSource(std::string_view source) {
    if (m_runs.back().source != source) {
        startRun();
        m_runs.back().source = source;
    }
}

bool Reports::shareSource(std::size_t run, std::size_t other) const {
    return !m_runs[run].source.empty() && m_runs[run].source == m_runs[other].source;
}

} // namespace rafter::stats
