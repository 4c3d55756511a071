#include "model/analysis/source/SourceProfile.h"

#include "model/analysis/Wording.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter {

Result<SourceProfile> SourceProfile::of(const Kernel& kernel,
                                        const std::filesystem::path& sourceFolder) {
    if (!kernel.code) {
        return fail("the profile has no values by instruction for " + kernel.shortName,
                    "Compile with -lineinfo, and profile with `rafter record --set source` or `ncu "
                    "--set full --import-source yes`.");
    }
    const auto& builds = kernel.code->profiles();
    if (!builds) {
        return fail("the code of " + kernel.shortName + " cannot be read: " + builds.error().cause,
                    builds.error().advice);
    }
    SourceProfile profile;
    profile.m_kernel = kernel;
    for (const auto& build : *builds) {
        profile.addBuild(build, sourceFolder);
    }
    return profile;
}

void SourceProfile::addBuild(const CodeProfile& build, const std::filesystem::path& sourceFolder) {
    m_launches += build.launches;
    m_samplesElsewhere += static_cast<double>(build.samplesElsewhere);
    auto& indices = m_filesOfBuild.emplace_back();
    const auto filesBefore = std::ssize(m_files);
    for (const auto& file : build.files) {
        // Two files of one build are different files, even where only their names are known.
        const auto earlier = std::span(m_files).first(static_cast<std::size_t>(filesBefore));
        const auto same = std::ranges::find_if(earlier, [&](const SourceText& other) {
            return other.file.name == file.name && other.file.path == file.path &&
                   other.file.sizeBytes == file.sizeBytes;
        });
        indices.push_back(static_cast<std::uint32_t>(
            same == earlier.end() ? std::ssize(m_files) : same - earlier.begin()));
        if (same == earlier.end()) {
            m_files.push_back(findSourceText(file, sourceFolder));
        }
    }
    const auto lineAt = [&](const Instruction& instruction, Charging charging) -> LineCost& {
        const auto place = placeOf(m_filesOfBuild.size() - 1, instruction, charging);
        return m_lines.try_emplace(place, LineCost{place}).first->second;
    };
    for (const auto& instruction : build.instructions) {
        m_whole.add(instruction);
        if (instruction.frame != none) {
            lineAt(instruction, Charging::ToCause).cost.add(instruction);
            addSamples(lineAt(instruction, Charging::AsSampled).samples, instruction.samples);
        }
    }
}

LinePlace SourceProfile::placeOf(std::size_t build, const Instruction& instruction,
                                 Charging charging) const {
    const auto& code = builds()[build];
    const auto frame =
        charging == Charging::ToCause ? code.ownFrame(instruction.frame) : instruction.frame;
    return frame == none
               ? LinePlace()
               : LinePlace{m_filesOfBuild[build][code.frames[frame].file], code.frames[frame].line};
}

std::string SourceProfile::nameOf(LinePlace place) const {
    return place.file == none ? ""
                              : m_files[place.file].file.name + ':' + std::to_string(place.line);
}

const LineCost* SourceProfile::findLine(LinePlace place) const {
    const auto found = m_lines.find(place);
    return found == m_lines.end() ? nullptr : &found->second;
}

std::vector<const LineCost*> SourceProfile::rankedLines(Charging charging) const {
    std::vector<const LineCost*> lines;
    for (const auto& [place, line] : m_lines) {
        if (line.cost.samples() > 0 || totalSamples(line.samples) > 0 ||
            line.cost.counts.executed > 0U) {
            lines.push_back(&line);
        }
    }
    std::ranges::stable_sort(lines, std::greater(), [charging](const LineCost* line) {
        return std::pair(totalSamples(line->stalls(charging)), line->cost.counts.executed);
    });
    return lines;
}

bool SourceProfile::hasFewSamples() const {
    return samples() < thresholds::trustedSamples;
}

std::vector<std::string> SourceProfile::notes() const {
    std::vector<std::string> notes;
    if (samples() == 0) {
        notes.emplace_back(m_whole.counts.executed
                               ? "There are no samples, so the order is by executed instructions."
                               : "The profile has no values for this kernel's instructions. "
                                 "Profile with `rafter record --set source` or `ncu --set full`.");
    } else if (hasFewSamples()) {
        // Two standard errors of a share of one half.
        notes.push_back(
            fmt::format("Only {}, too few to trust: a share may be off by {:.0f} points. Profile "
                        "more launches, or longer ones.",
                        counted(static_cast<std::uint64_t>(samples()), "sample", "samples"),
                        100 / std::sqrt(samples())));
    }
    if (m_lines.empty()) {
        notes.emplace_back("The code has no line table, so only its instructions are shown. "
                           "Compile with -lineinfo.");
    }
    double unplaced = m_lines.empty() ? m_samplesElsewhere : samples();
    for (const auto& [place, line] : m_lines) {
        unplaced -= line.cost.samples();
    }
    if (100 * unplaced >= samples() && unplaced >= 1) {
        notes.push_back(
            pctText(100 * unplaced / samples()) +
            " of the samples fell in code that has no line, or that the profile lacks.");
    }
    for (std::uint32_t index = 0; index < m_files.size(); ++index) {
        const auto& text = m_files[index];
        double charged = 0;
        for (auto line = m_lines.lower_bound({index, 0});
             line != m_lines.end() && line->first.file == index; ++line) {
            charged += line->second.cost.samples();
        }
        if (text.changed) {
            notes.push_back(text.file.name +
                            " has changed since it was compiled, so its lines may not match.");
        } else if (text.lines.empty() && !text.file.fromLibrary) {
            notes.push_back(
                "The profile lacks the text of " + text.file.name +
                ". Give its folder with --source-dir, or profile with --import-source yes.");
        } else if (text.file.fromLibrary &&
                   100 * charged >= thresholds::smallestSavingPct * samples() && charged > 0) {
            notes.push_back("The line table does not say which of your lines call " +
                            text.file.name + ", so its cost stays there.");
        }
    }
    return notes;
}

} // namespace rafter
