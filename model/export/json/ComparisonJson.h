#pragma once

#include "model/analysis/compare/Comparison.h"

namespace rafter {

/// The document of `rafter diff --format json`, with at most `top` rows for each comparison. All
/// have the same base. With `failAbovePct`, each says whether it is a regression.
std::string toComparisonJson(std::span<const Comparison> comparisons, std::size_t top,
                             std::optional<double> failAbovePct = {}, bool gatesWallTime = false);

/// The layout that users of compare_ncu.py parse. `stems` name the base, then each other run.
std::string toCompareNcuJson(std::span<const Comparison> comparisons,
                             std::span<const std::string> stems, std::size_t top);

} // namespace rafter
