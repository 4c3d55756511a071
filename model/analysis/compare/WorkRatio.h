#pragma once

#include "model/analysis/compare/Pairing.h"

namespace rafter {

/// How many steps a run has; 0 if it has none.
std::size_t countSteps(const Run& run);

/// From the steps, or else from a factor by which most kernels' launches grew, or else from one by
/// which both their time and their traffic did. Empty where the kernels do not agree.
std::optional<WorkRatio> estimateWork(const Run& base, const Run& other,
                                      std::span<const ComparisonRow> rows);

} // namespace rafter
