#pragma once

#include "model/base/Result.h"
#include "model/profile/Profile.h"

namespace rafter {

/// Fails for a profile whose names, columns or ranges are past a limit, whatever its format, so
/// that analysis and views may rely on the limits. Readers check sooner where memory is at stake.
Result<void> checkLimits(const Profile& profile);

} // namespace rafter
