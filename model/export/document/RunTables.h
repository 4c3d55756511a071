#pragma once

#include "model/analysis/RunListing.h"
#include "model/analysis/compare/Comparison.h"
#include "model/export/TextTable.h"

namespace rafter {

/// The listing's rows. A column that no row has a value for is left out.
TextTable groupTable(const RunListing& listing);

// For the window and for documents: longest first, and with no rows where the source has none.
// The columns' titles are also the names in the window's CSV files.

TextTable rangeTable(const Run& run);
TextTable transferTable(const Run& run, const Scope& scope = {});
TextTable apiTable(const Run& run, const Scope& scope = {});
/// `subject` is the title of the first column.
TextTable shiftTable(const std::string& subject, std::span<const Shift> shifts);

TextTable expectationTable(std::span<const ExpectationResult> results);

/// Removes the columns, after the first, in which every cell is empty or missing.
void dropEmptyColumns(TextTable& table);

} // namespace rafter
