#include "model/analysis/findings/FaultyLine.h"

#include "model/profile/code/KernelCode.h"

#include <algorithm>

namespace rafter {

void locateFault(Finding& finding, const Kernel& kernel, Suspicion suspicion) {
    if (suspicion == nullptr || !kernel.code || !kernel.code->hasLines() ||
        !kernel.code->profiles()) {
        return;
    }
    std::map<std::tuple<bool, std::string_view, std::uint32_t>, double> byLine;
    for (const auto& profile : *kernel.code->profiles()) {
        const bool wasSampled =
            std::ranges::any_of(profile.instructions, [](const Instruction& instruction) {
                return totalSamples(instruction.caused) > 0;
            });
        for (auto instruction : profile.instructions) {
            // Without samples, executions stand in for time.
            if (!wasSampled) {
                instruction.caused.front() =
                    static_cast<double>(instruction.counts.executed.value_or(0));
            }
            const auto frame = profile.ownFrame(instruction.frame);
            if (const double amount = suspicion(instruction); frame != none && amount > 0) {
                const auto& file = profile.files[profile.frames[frame].file];
                byLine[{!file.fromLibrary, file.name, profile.frames[frame].line}] += amount;
            }
        }
    }
    // A line of the user's must not win with a trace of the fault.
    constexpr double preferenceForOwn = 10;
    const auto worst = std::ranges::max_element(byLine, {}, [](const auto& entry) {
        return entry.second * (std::get<bool>(entry.first) ? preferenceForOwn : 1);
    });
    if (worst != byLine.end()) {
        finding.file = std::get<std::string_view>(worst->first);
        finding.line = std::get<std::uint32_t>(worst->first);
    }
}

namespace suspicion {
namespace {

using enum InstructionKind;
using Kinds = std::initializer_list<InstructionKind>;

double timeIf(const Instruction& instruction, Kinds kinds) {
    return std::ranges::count(kinds, instruction.kind) > 0 ? totalSamples(instruction.caused) : 0;
}

/// Where executions were not counted, the samples taken while issuing stand in.
double executionsIf(const Instruction& instruction, Kinds kinds) {
    static const auto issuing = *findStall("selected");
    if (std::ranges::count(kinds, instruction.kind) == 0) {
        return 0;
    }
    return instruction.counts.executed ? static_cast<double>(*instruction.counts.executed)
                                       : instruction.caused[issuing];
}

} // namespace

double timeTaken(const Instruction& instruction) {
    return totalSamples(instruction.caused);
}

double barrierWaits(const Instruction& instruction) {
    return timeIf(instruction, {Barrier});
}

double wastedSectors(const Instruction& instruction) {
    const auto wasted = instruction.counts.wastedSectors();
    return wasted ? static_cast<double>(*wasted) : timeIf(instruction, {GlobalLoad, GlobalStore});
}

double loads(const Instruction& instruction) {
    return executionsIf(instruction, {GlobalLoad, SharedLoad});
}

double loadWaits(const Instruction& instruction) {
    return timeIf(instruction, {GlobalLoad});
}

double constantWaits(const Instruction& instruction) {
    return timeIf(instruction, {ConstantLoad});
}

double bankConflicts(const Instruction& instruction) {
    const auto conflicts = instruction.counts.bankConflicts();
    return conflicts ? static_cast<double>(*conflicts)
                     : timeIf(instruction, {SharedLoad, SharedStore, SharedAtomic});
}

double atomics(const Instruction& instruction) {
    return timeIf(instruction, {GlobalAtomic});
}

double localAccesses(const Instruction& instruction) {
    return executionsIf(instruction, {LocalAccess});
}

double idleThreads(const Instruction& instruction) {
    const auto& counts = instruction.counts;
    return counts.threadsExecuted ? 32 * static_cast<double>(counts.executed.value_or(0)) -
                                        static_cast<double>(*counts.threadsExecuted)
                                  : 0;
}

double floatArithmetic(const Instruction& instruction) {
    return executionsIf(instruction, {Fp16, Fp32, Fp64});
}

double doubleArithmetic(const Instruction& instruction) {
    return executionsIf(instruction, {Fp64, Fp64Conversion});
}

double integerArithmetic(const Instruction& instruction) {
    return timeIf(instruction, {Integer, Conversion, SpecialFunction, Call});
}

} // namespace suspicion
} // namespace rafter
