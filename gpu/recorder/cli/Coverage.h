#pragma once

#include "gpu/recorder/link/RecordSettings.h"
#include "model/profile/Profile.h"

#include <array>

namespace rafter::recorder {

/// Sentences that say which share of the GPU time has which counters, and what would get the rest.
/// `shares` is by CounterExtent.
std::string describeCoverage(const std::array<double, 4>& shares, CountingMethod method,
                             const std::vector<Warning>& warnings);

} // namespace rafter::recorder
