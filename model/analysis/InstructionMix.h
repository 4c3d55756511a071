#pragma once

#include "model/analysis/Run.h"

namespace rafter {

struct InstructionShare {
    std::string_view label; ///< "global loads"
    double executed = 0;    ///< Once for each warp.
};

/// The executed instructions by kind, the most frequent first. Without counts by opcode it has
/// only the kinds that `metrics` count, and the rest as one. Empty if nothing was counted.
std::vector<InstructionShare> instructionMix(const Run& run, Entries entries,
                                             const MetricValues& metrics);

} // namespace rafter
