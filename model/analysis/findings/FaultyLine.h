#pragma once

#include "model/analysis/findings/Rule.h"

namespace rafter {

/// Gives a finding the line whose instructions show the most of its fault, a line of the user's
/// before any of a library. That is often not the hottest line.
void locateFault(Finding& finding, const Kernel& kernel, Suspicion suspicion);

/// The evidence that each kind of fault leaves on an instruction.
namespace suspicion {

double timeTaken(const Instruction& instruction);
double barrierWaits(const Instruction& instruction);
double wastedSectors(const Instruction& instruction);
double loads(const Instruction& instruction);
double loadWaits(const Instruction& instruction);
double constantWaits(const Instruction& instruction);
double bankConflicts(const Instruction& instruction);
double atomics(const Instruction& instruction);
double localAccesses(const Instruction& instruction);
double idleThreads(const Instruction& instruction);
double floatArithmetic(const Instruction& instruction);
double doubleArithmetic(const Instruction& instruction);
double integerArithmetic(const Instruction& instruction);

} // namespace suspicion
} // namespace rafter
