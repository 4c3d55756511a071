#pragma once

#include "model/analysis/InstructionMix.h"
#include "model/export/TextTable.h"

// What the SM's pipes and the memory spaces did, for one set of launches or for several side by
// side.
namespace rafter {

struct UnitSide {
    std::string title;
    MetricValues metrics;
    std::vector<InstructionShare> mix;
};

/// Each pipe's load over the whole launch, like Compute. One side also gets it while SMs were
/// active.
TextTable pipeTable(std::span<const UnitSide> sides);

TextTable instructionMixTable(std::span<const UnitSide> sides);

/// Which pipe Compute stands for, and how the schedulers fared, as sentences; may be empty.
std::string describeIssueSlots(const MetricValues& metrics);

/// A row for each kind of access that took place. Several sides share a cell: "first → second".
TextTable accessTable(std::span<const MetricValues> sides);

} // namespace rafter
