#pragma once

#include "model/analysis/Run.h"

namespace rafter {

/// A copy whose kernels, ranges and operators have numbers for names. Categories stay.
RunPtr anonymize(const Run& run);

/// The same for two runs, such that kernels which pair up before still do.
std::pair<RunPtr, RunPtr> anonymize(const Run& base, const Run& other);

/// The same for a baseline and any number of runs after it.
std::vector<RunPtr> anonymize(std::span<const Run* const> runs);

} // namespace rafter
