#pragma once

#include "model/base/Result.h"
#include "model/profile/Profile.h"

namespace rafter {

/// `trace` with the counters of `counters` on every launch of the same kernel, grid and block; by
/// kernel alone where a side has no configurations. Times and counts stay those of the trace.
/// Adds a `counters_joined` warning that says how much of the time was matched, and fails if none.
Result<Profile> joinCounters(Profile trace, const Profile& counters);

} // namespace rafter
