#include "gpu/recorder/cli/NcuSpellings.h"

#include <algorithm>

namespace rafter::recorder {
namespace {

struct NcuSpelling {
    std::string_view option;
    std::string_view theirs;
    std::string_view ours;
};

constexpr std::array spellings{
    NcuSpelling{"--set", "basic", "quick"},
    NcuSpelling{"--set", "detailed", "default"},
    NcuSpelling{"--import-source", "on", "yes"},
    NcuSpelling{"--import-source", "1", "yes"},
    NcuSpelling{"--import-source", "off", "no"},
    NcuSpelling{"--import-source", "0", "no"},
    NcuSpelling{"--profile-from-start", "no", "off"},
    NcuSpelling{"--profile-from-start", "0", "off"},
    NcuSpelling{"--profile-from-start", "yes", "on"},
    NcuSpelling{"--profile-from-start", "1", "on"},
};

struct Section {
    std::string_view name;
    MetricSet set;
};

constexpr std::array sections{
    Section{"LaunchStats", MetricSet::Time},
    Section{"SpeedOfLight", MetricSet::Quick},
    Section{"Occupancy", MetricSet::Quick},
    Section{"MemoryWorkloadAnalysis", MetricSet::Memory},
    Section{"MemoryWorkloadAnalysis_Chart", MetricSet::Memory},
    Section{"MemoryWorkloadAnalysis_Tables", MetricSet::Full},
    Section{"SpeedOfLight_RooflineChart", MetricSet::Roofline},
    Section{"SpeedOfLight_HierarchicalDoubleRooflineChart", MetricSet::Roofline},
    Section{"SpeedOfLight_HierarchicalSingleRooflineChart", MetricSet::Roofline},
    Section{"SpeedOfLight_HierarchicalHalfRooflineChart", MetricSet::Roofline},
    Section{"SpeedOfLight_HierarchicalTensorRooflineChart", MetricSet::Roofline},
    Section{"WarpStateStats", MetricSet::Default},
    Section{"InstructionStats", MetricSet::Default},
    Section{"SchedulerStats", MetricSet::Full},
    Section{"ComputeWorkloadAnalysis", MetricSet::Full},
    Section{"SourceCounters", MetricSet::Source},
};

} // namespace

std::string ownSpelling(std::string_view option, std::string value) {
    for (const auto& spelling : spellings) {
        if (spelling.option == option && spelling.theirs == value) {
            return std::string(spelling.ours);
        }
    }
    return value;
}

std::string patternOfKernelName(std::string_view name) {
    constexpr std::string_view regex = "regex:";
    if (name.starts_with(regex)) {
        return std::string(name.substr(regex.size()));
    }
    std::string pattern = "^";
    for (const char character : name) {
        if (std::string_view("\\^$.|?*+()[]{}").find(character) != std::string_view::npos) {
            pattern += '\\';
        }
        pattern += character;
    }
    return pattern + '$';
}

Result<KernelId> parseKernelId(std::string_view text) {
    if (text.empty()) {
        return KernelId{};
    }
    const auto lastColon = text.rfind(':');
    if (!text.starts_with("::") || lastColon < 2) {
        return fail("--kernel-id cannot be " + std::string(text),
                    "Write ::NAME:N or :::N; Rafter does not select by context or stream.");
    }
    return KernelId{std::string(text.substr(2, lastColon - 2)),
                    std::string(text.substr(lastColon + 1))};
}

Result<MetricSet> widenForSection(MetricSet set, std::string_view section) {
    const auto* found = std::ranges::find(sections, section, &Section::name);
    if (found == sections.end()) {
        std::string known;
        for (const auto& each : sections) {
            known.append(known.empty() ? "" : ", ").append(each.name);
        }
        return fail("no set covers the section " + std::string(section),
                    "These are covered: " + known + '.');
    }
    const auto narrower = std::min(set, found->set);
    const auto wider = std::max(set, found->set);
    return narrower == MetricSet::Memory && wider == MetricSet::Roofline ? MetricSet::Default
                                                                         : wider;
}

} // namespace rafter::recorder
