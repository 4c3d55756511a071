#pragma once

#include "model/analysis/compare/Pairing.h"

namespace rafter {

/// How the time of one kernel changed. All four are for the base's own mix of launches.
struct TimeChange {
    double baseNs = 0;
    double otherNs = 0;
    /// What differs from capture to capture for all short kernels alike, and so adds up over
    /// kernels.
    double driftNs = 0;
    /// What the launches' own spread explains. It averages out over kernels.
    double chanceNs = 0;

    double noiseNs() const { return std::max(driftNs, chanceNs); }

    double deltaNs() const { return otherNs - baseNs; }
};

/// Launch for launch, each configuration against its like, and unmoved by a few slow launches.
/// Falls back on compareTotals() where a source does not count launches. Missing where a side has
/// no durations.
TimeChange compareLaunches(ComparedRun base, ComparedRun other);

TimeChange compareTotals(ComparedRun base, ComparedRun other);

} // namespace rafter
