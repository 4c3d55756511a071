#pragma once

#include "model/profile/metrics/Catalogue.h"
#include "model/profile/metrics/Precision.h"

// The counter columns that hold what was sampled beside a running kernel, and not counted on it.
namespace rafter {

inline constexpr std::string_view sampledPrefix = "sampled__";

/// "sampled__occupancy_pct"
inline std::string sampledColumn(Metric metric) {
    return std::string(sampledPrefix) + info(metric).id;
}

/// How busy the pipe of a precision was, in percent of the whole launch.
inline std::string sampledPipeColumn(Precision precision) {
    return std::string(sampledPrefix).append(precisionId(precision)) + "_busy_pct";
}

} // namespace rafter
