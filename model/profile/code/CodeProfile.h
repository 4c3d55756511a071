#pragma once

#include "model/base/Missing.h"
#include "model/profile/Device.h"
#include "model/profile/code/InstructionKind.h"
#include "model/profile/metrics/Stall.h"

#include <array>
#include <string>
#include <vector>

namespace rafter {

/// Of every GPU since Volta.
inline constexpr std::size_t instructionBytes = 16;

struct SourceFile {
    std::string name;                       ///< Without folders.
    std::optional<std::uint64_t> sizeBytes; ///< When it was compiled.
    bool fromLibrary = false;
    std::optional<std::string> text;
    /// As the compiler saw it. It is private, so it is neither stored nor exported.
    std::string path;
};

/// A line, and the line into which it was inlined.
struct SourceFrame {
    std::uint32_t file = none;
    std::uint32_t line = 0;
    std::uint32_t caller = none; ///< Always an earlier frame.
};

/// Samples of warps, by index in stallReasons().
using StallSamples = std::array<double, stallCount>;

double totalSamples(const StallSamples& samples);
void addSamples(StallSamples& total, const StallSamples& part, double share = 1);

/// What was counted on an instruction, or on several. Empty where it was not collected.
struct InstructionCounts {
    std::optional<std::uint64_t> executed;        ///< Once for each warp.
    std::optional<std::uint64_t> threadsExecuted; ///< Once for each active thread.
    std::optional<std::uint64_t> globalSectors;
    std::optional<std::uint64_t> idealGlobalSectors;
    std::optional<std::uint64_t> sharedWavefronts;
    std::optional<std::uint64_t> idealSharedWavefronts;

    std::optional<std::uint64_t> wastedSectors() const;
    std::optional<std::uint64_t> bankConflicts() const;
    InstructionCounts& operator+=(const InstructionCounts& other);
};

struct Instruction {
    std::uint32_t frame = none; ///< The innermost one.
    InstructionCounts counts;
    StallSamples samples{}; ///< Those that fell on it.
    // assignBlame() fills these two from the code.
    InstructionKind kind = InstructionKind::Other;
    StallSamples caused{}; ///< Those that it is to blame for.
};

struct CodeFunction {
    std::string symbol;
    std::uint32_t first = 0; ///< It reaches up to the next function's first instruction.
};

/// One build of a kernel, with the values of all its launches added up.
struct CodeProfile {
    std::optional<ComputeCapability> architecture;
    std::uint64_t launches = 0;
    std::uint64_t samplesElsewhere = 0; ///< In functions whose code is not here.
    /// `instructionBytes` for each instruction; empty in an export without source.
    std::string code;
    std::vector<Instruction> instructions;
    std::vector<CodeFunction> functions; ///< In the order of their code, from instruction 0.
    std::vector<SourceFile> files;
    std::vector<SourceFrame> frames;

    /// Whether every index refers to something, and the code has the right length.
    bool isConsistent() const;

    /// The innermost frame outside libraries that `frame` was inlined into, or else the outermost.
    std::uint32_t ownFrame(std::uint32_t frame) const;

    /// One past the last instruction of a function.
    std::size_t endOf(std::size_t function) const;
};

} // namespace rafter
