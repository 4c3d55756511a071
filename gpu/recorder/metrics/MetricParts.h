#pragma once

#include "gpu/recorder/metrics/Chip.h"

#include <cstdint>

namespace rafter::recorder {

/// A metric as a function of counters that each fit one pass.
struct MetricParts {
    enum class Rule : std::uint8_t {
        Sum,
        Largest,
        Percent, ///< The first part as a share of the second.
    };

    /// ncu's name. A value that may differ a little from ncu's has the catalogue's id instead.
    std::string name;
    Rule rule = Rule::Sum;
    std::vector<std::string> parts; ///< Empty if the metric cannot be had this way.
    /// The parts are shares of the whole launch, and the metric is one of the SMs' active time.
    bool whileActive = false;
};

/// Splits a metric of the chip. One that fits a pass is its own only part.
MetricParts partsOf(const std::string& metric, const Chip& chip);

} // namespace rafter::recorder
