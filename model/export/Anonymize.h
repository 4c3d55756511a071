#pragma once

#include "model/analysis/Run.h"

namespace rafter {

/// A copy whose kernels, ranges and operators have numbers for names. Categories stay.
RunPtr anonymize(const Run& run);

/// The same for a baseline and the runs after it, such that kernels which pair up before still do.
std::vector<RunPtr> anonymize(std::span<const Run* const> runs);

} // namespace rafter
