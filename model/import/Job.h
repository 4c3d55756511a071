#pragma once

#include "model/base/Result.h"
#include "model/import/shared/LoadOptions.h"
#include "model/profile/Profile.h"

#include <filesystem>

namespace rafter {

/// Those of the files that are the traces of one job's ranks, by rank. Empty unless there are
/// several, each of a different rank.
std::vector<std::filesystem::path> ranksAmong(const std::vector<std::filesystem::path>& files);

using ProfileLoader = Result<Profile> (*)(const std::filesystem::path&, const LoadOptions&);

/// One profile with a process and a device for each rank, on one clock. A file that cannot be read
/// costs its rank alone.
Result<Profile> readJob(const std::vector<std::filesystem::path>& files, const LoadOptions& options,
                        ProfileLoader load);

} // namespace rafter
