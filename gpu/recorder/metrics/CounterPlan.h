#pragma once

#include "gpu/recorder/metrics/Chip.h"
#include "gpu/recorder/metrics/MetricRequest.h"

namespace rafter::recorder {

inline constexpr std::string_view durationCounter = "gpu__time_duration.sum";

struct CounterPlan {
    std::vector<std::string> metrics; ///< In ncu's spelling. None for the set `time`.
    std::size_t passes = 0;
    /// Whether the set asks for DRAM traffic and the chip cannot count it, as where the GPU shares
    /// the CPU's memory.
    bool lacksDram = false;
};

/// The counters that the request means on this chip, which is left scheduled for them. A set takes
/// what the chip has; a name that the chip lacks is an error.
Result<CounterPlan> planCounters(const MetricRequest& request, Chip& chip);

} // namespace rafter::recorder
