#pragma once

#include "model/profile/metrics/Metric.h"

#include <string>

namespace rafter {

/// What to do about a stall reason. It names only the causes that the counters bear out.
std::string stallRemedy(std::size_t reason, const MetricValues& metrics);

} // namespace rafter
