#pragma once

#include "model/analysis/compare/Pairing.h"

namespace rafter {

/// Empty unless both runs have a timeline, or both list their copies.
std::optional<WallChange> compareWallTimes(const Run& base, const Run& other,
                                           const CompareOptions& options);

} // namespace rafter
