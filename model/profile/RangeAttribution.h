#pragma once

#include "model/profile/Profile.h"

namespace rafter {

/// Makes the profile's ranges and their totals from its timeline, and puts each launch and copy in
/// the ranges that were open during its call. Those are the calling thread's own, the start/end
/// ranges of its process, and those of a thread that waits for it: PyTorch launches the backward
/// pass from a thread of its own.
///
/// False if the paths of all ranges would be longer than `mostPathBytes` together.
bool attributeRanges(Profile& profile, std::uint64_t mostPathBytes);

} // namespace rafter
