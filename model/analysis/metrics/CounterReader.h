#pragma once

#include "model/analysis/metrics/FormulaInput.h"
#include "model/profile/Device.h"
#include "model/profile/metrics/FlopCounters.h"

namespace rafter {

/// Turns rows of raw counters into the catalogue's metrics.
class CounterReader {
public:
    /// `table` must outlive the reader.
    explicit CounterReader(const CounterTable& table);

    /// `durationNs` is the launch's, used where the row has none of its own; it may be missing.
    MetricValues read(std::uint32_t row, const Device& device, double durationNs) const;

private:
    const CounterTable& m_table;
    RollupIndex m_rollups;
    std::array<std::vector<std::uint32_t>, metricCount> m_columns; ///< The preferred one first.
    std::vector<TensorCounter> m_tensorCounters;
    bool m_hasSampledColumns = false;
    std::vector<OpcodeColumn> m_opcodes;
    /// Stall counters that give only proportions: one array of columns for each spelling.
    std::vector<std::array<std::uint32_t, stallCount>> m_stallShares;
};

/// The hardware counts wavefronts for starting a block, reading threadIdx and shuffling. In a
/// kernel with no shared memory they are no shared-memory traffic.
void discountSharedTraffic(MetricValues& metrics);

} // namespace rafter
