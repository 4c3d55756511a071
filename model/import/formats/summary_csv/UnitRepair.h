#pragma once

#include "model/base/Missing.h"

#include <span>
#include <string>

namespace rafter::summary_csv {

/// A row's time and DRAM traffic, in base units if the headings are true.
struct Traffic {
    double durationNs = missing;
    double bytesPerS = missing;
    double readBytes = missing;
    double writeBytes = missing;
};

/// What each column must be multiplied by.
struct UnitRepair {
    Traffic factors;
    std::string inWords; ///< "times as µs, bandwidths as TB/s, ..."
};

/// Whether the rows look like the work of a script that took ncu's values for ns and bytes,
/// whatever units they were printed in.
bool hasDroppedUnits(std::span<const Traffic> rows);

/// The units under which bytes, time and bandwidth agree and are possible; empty if there are none.
std::optional<UnitRepair> findUnitRepair(std::span<const Traffic> rows);

} // namespace rafter::summary_csv
