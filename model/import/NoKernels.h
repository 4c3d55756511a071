#pragma once

#include "model/base/Result.h"
#include "model/profile/Profile.h"

namespace rafter {

/// Passes a profile that has kernels. One with only API calls, ranges or copies gains a
/// `no_kernels` warning that says why, unless its importer gave one; one with nothing is an error.
Result<void> explainMissingKernels(Profile& profile);

} // namespace rafter
