#pragma once

#include "model/analysis/compare/Comparison.h"
#include "model/analysis/compare/Trend.h"
#include "model/export/document/Document.h"

namespace rafter {

/// Adds the verdict, the kernels and the shifts between categories and ranges. At most `top` rows
/// are shown, but never fewer than the kernels that got slower. `level` is the first heading's.
void addComparison(Document& document, const Comparison& comparison, std::size_t top, int level);

/// Kernels against runs: the total, and then a row for each of the trend's.
TextTable trendTable(const Trend& trend);

/// With at most `top` kernels. Of many runs it shows the baseline and the latest.
void addTrend(Document& document, const Trend& trend, std::size_t top, int level);

} // namespace rafter
