#pragma once

#include "model/base/Result.h"
#include "model/profile/Profile.h"

namespace rafter {

/// The bytes of a zstd-compressed .rafter file that holds all of `profile`. Read back, only
/// Capture::format differs, since it names the importer. Source text and machine code go in only
/// `withSource`.
Result<std::string> toRafterFile(const Profile& profile, bool withSource = false);

} // namespace rafter
