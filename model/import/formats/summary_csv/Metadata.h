#pragma once

#include "model/profile/Profile.h"

#include <filesystem>

namespace rafter::summary_csv {

/// Fills in the GPU's name and the tools' versions from the METADATA.json beside `csv`, if there is
/// one. Nothing else is taken from it, since it may name people and machines.
void applyMetadata(const std::filesystem::path& csv, Profile& profile);

} // namespace rafter::summary_csv
