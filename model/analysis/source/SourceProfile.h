#pragma once

#include "model/analysis/source/CodeCost.h"
#include "model/analysis/source/SourceText.h"
#include "model/profile/code/KernelCode.h"
#include "model/profile/names/Kernel.h"

#include <map>

namespace rafter {

struct LinePlace {
    std::uint32_t file = none; ///< An index into SourceProfile::files.
    std::uint32_t line = 0;

    auto operator<=>(const LinePlace&) const = default;
};

/// Where a sample counts.
enum class Charging {
    ToCause, ///< After blame, with library code charged to the line that calls it.
    AsSampled,
};

struct LineCost {
    LinePlace place;
    StallSamples samples{}; ///< Those that fell on the line's own instructions.
    CodeCost cost;          ///< Charged to the cause.

    const StallSamples& stalls(Charging charging) const {
        return charging == Charging::ToCause ? cost.caused : samples;
    }
};

/// All launches and builds of a kernel, by line.
class SourceProfile {
public:
    /// Fails, with what to do, if the profile has no code for the kernel. `sourceFolder` is where
    /// to look for text that the profile lacks, and may be empty.
    static Result<SourceProfile> of(const Kernel& kernel,
                                    const std::filesystem::path& sourceFolder = {});

    const Kernel& kernel() const { return m_kernel; }
    const CodeProfiles& builds() const { return *m_kernel.code->profiles(); }
    const std::vector<SourceText>& files() const { return m_files; }
    const CodeCost& whole() const { return m_whole; }
    std::uint64_t launches() const { return m_launches; }
    /// With those that fell in functions whose code is missing.
    double samples() const { return std::round(m_whole.samples()) + m_samplesElsewhere; }

    /// Those that ran or were sampled, the costliest first.
    std::vector<const LineCost*> rankedLines(Charging charging) const;
    /// Null for a line with no code.
    const LineCost* findLine(LinePlace place) const;

    /// Where an instruction counts; the file is `none` if it has no line.
    LinePlace placeOf(std::size_t build, const Instruction& instruction, Charging charging) const;

    /// "gemm.cu:12"; empty if the file is `none`.
    std::string nameOf(LinePlace place) const;
    std::string_view textOf(LinePlace place) const {
        return m_files[place.file].trimmedLine(place.line);
    }

    /// What limits the trust in the values, and what is lacking, as whole sentences.
    std::vector<std::string> notes() const;
    bool hasFewSamples() const;

private:
    void addBuild(const CodeProfile& build, const std::filesystem::path& sourceFolder);

    Kernel m_kernel;
    std::vector<SourceText> m_files;
    std::vector<std::vector<std::uint32_t>> m_filesOfBuild;
    std::map<LinePlace, LineCost> m_lines;
    CodeCost m_whole;
    std::uint64_t m_launches = 0;
    double m_samplesElsewhere = 0;
};

} // namespace rafter
