#pragma once

#include "model/profile/ProfileBuilder.h"

namespace rafter {

/// Finds what profilers get wrong in a trace whose work is tied to its calls. Impossible times
/// become missing, and each fault gets a warning.
void checkTrace(ProfileBuilder& builder);

} // namespace rafter
