#pragma once

#include "model/query/ListedRows.h"

namespace rafter {

/// Launches that a chart or a finding points at.
struct LaunchPick {
    std::vector<std::uint32_t> entries;     ///< In the current run.
    std::vector<std::uint32_t> baseEntries; ///< In the baseline.
    std::vector<std::uint32_t> kernels;     ///< Of the current run: all their launches.
};

/// The outermost lines that hold only picked launches, and the innermost that hold some.
std::vector<RowKey> rowsHolding(const ListedRows& rows, const LaunchPick& pick);

/// Where the rows with these keys are now.
std::vector<LineRange> linesWithKeys(const ListedRows& rows, std::vector<RowKey> keys);

} // namespace rafter
