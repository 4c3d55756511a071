#pragma once

#include "model/analysis/compare/Pairing.h"

namespace rafter {

/// Removed and added kernels that are likely one kernel under a new name, judged by their names,
/// their places in the launch order, their ranges and the work that they do. A kernel with two
/// candidates that are about as likely gets none.
KernelPairs suggestPairs(const Run& base, const Run& other, std::span<const ComparisonRow> rows);

} // namespace rafter
