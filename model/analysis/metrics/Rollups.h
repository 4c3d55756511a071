#pragma once

#include "model/profile/CounterTable.h"

namespace rafter {

/// The columns that hold the forms of one counter, or `none`.
struct Rollups {
    std::uint32_t sum = none;
    std::uint32_t perSecond = none;
    std::uint32_t perCycle = none;
    std::uint32_t peakPerCycle = none;
    std::uint32_t peakPerSecond = none;
};

/// Finds all forms of a counter at once. Formulas ask for hundreds of them for each launch.
class RollupIndex {
public:
    explicit RollupIndex(const CounterTable& table);

    /// `counter` has no suffix such as ".sum".
    Rollups operator[](std::string_view counter) const {
        const auto index = m_counters.find(counter);
        return index == none ? Rollups() : m_rollups[index];
    }

    /// Whether any counter counts the threads that executed an opcode.
    bool countsThreads() const { return m_countsThreads; }

private:
    bool m_countsThreads = false;
    NameTable m_counters;
    std::vector<Rollups> m_rollups;
};

} // namespace rafter
