#pragma once

#include "gpu/recorder/metrics/CounterPlan.h"
#include "gpu/recorder/metrics/MetricParts.h"

#include <map>

namespace rafter::recorder {

/// Values by the name of their counter.
using CounterValues = std::map<std::string, double>;

/// A set of counters, split so that it can be read over several launches with no replay.
struct TurnPlan {
    /// Each fits one pass. The first has DRAM, tensor activity and occupancy, the next the
    /// operations, and then come the stalls. All but those that patch the kernel's code start with
    /// the duration.
    std::vector<std::vector<std::string>> turns;
    std::vector<MetricParts> metrics;

    /// The metrics whose parts are all among `counted`. The stalls come all or none, and so do the
    /// tensor cores' operations: some of them would pass for the whole.
    CounterValues combine(const CounterValues& counted) const;
};

TurnPlan planTurns(const CounterPlan& plan, const Chip& chip);

} // namespace rafter::recorder
