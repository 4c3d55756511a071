#pragma once

#include "model/profile/code/CodeProfile.h"

namespace rafter {

/// Sets each instruction's `kind` and `caused`. A warp stalls where it uses a value, after a
/// barrier and after its end; the blame goes to the load, the barrier and the last store. A move
/// that finds a queue full is not what filled it. What a library's subroutine causes goes to its
/// calls. No sample is lost. `profile` must have its code.
void assignBlame(CodeProfile& profile);

} // namespace rafter
