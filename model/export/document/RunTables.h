#pragma once

#include "model/analysis/RunListing.h"
#include "model/export/TextTable.h"

namespace rafter {

/// The listing's rows. A column that no row has a value for is left out.
TextTable groupTable(const RunListing& listing);

/// Longest first, and empty where the source has none. `totals` are from rangeTotals().
TextTable rangeTable(const Run& run, std::span<const RangeTotal> totals, std::size_t top);
TextTable transferTable(const Run& run);
TextTable apiTable(const Run& run, std::size_t top);

TextTable expectationTable(std::span<const ExpectationResult> results);

/// Removes the columns, after the first, in which every cell is empty or missing.
void dropEmptyColumns(TextTable& table);

} // namespace rafter
