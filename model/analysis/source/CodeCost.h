#pragma once

#include "model/profile/code/CodeProfile.h"

namespace rafter {

/// What some instructions cost: those of a line, or all of a kernel.
struct CodeCost {
    StallSamples caused{};
    InstructionCounts counts;
    std::array<double, instructionKindCount> causedByKind{};
    std::array<double, instructionKindCount> waitsByKind{}; ///< For results, in the scoreboards.
    std::array<double, instructionKindCount> executedByKind{};

    void add(const Instruction& instruction);
    double samples() const { return totalSamples(caused); }
};

/// Why `part` costs what it does, in a sentence or two; empty if it costs nothing.
std::string causeOfCost(const CodeCost& part, const CodeCost& whole);

/// "Memory wait 80 %, Issuing 12 %": the largest reasons, as shares of `samples`.
std::string describeStalls(const StallSamples& samples, std::size_t most);

} // namespace rafter
