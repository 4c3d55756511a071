#include "model/analysis/metrics/Rollups.h"

#include <array>

namespace rafter {

RollupIndex::RollupIndex(const CounterTable& table) {
    static constexpr auto forms =
        std::to_array<std::pair<std::string_view, std::uint32_t Rollups::*>>({
            {".sum", &Rollups::sum},
            {".sum.per_second", &Rollups::perSecond},
            {".sum.per_cycle_elapsed", &Rollups::perCycle},
            {".sum.peak_sustained", &Rollups::peakPerCycle},
            {".sum.peak_sustained_elapsed.per_second", &Rollups::peakPerSecond},
        });
    for (std::uint32_t column = 0; column < table.columnCount(); ++column) {
        const std::string_view name = table.name(column);
        m_countsThreads = m_countsThreads ||
                          name.find("__sass_thread_inst_executed_op_") != std::string_view::npos;
        for (const auto& [suffix, form] : forms) {
            if (name.ends_with(suffix)) {
                const auto index = m_counters.intern(name.substr(0, name.size() - suffix.size()));
                m_rollups.resize(m_counters.size());
                m_rollups[index].*form = column;
            }
        }
    }
}

} // namespace rafter
