#include "model/export/Anonymize.h"

#include "model/analysis/KernelMatch.h"
#include "model/analysis/Subset.h"
#include "model/analysis/compare/Pairing.h"
#include "model/base/Ascii.h"
#include "model/profile/names/KernelName.h"
#include "model/profile/names/KernelRole.h"

#include <re2/re2.h>

#include <algorithm>

namespace rafter {
namespace {

/// Gives equal names equal numbers, over any number of runs.
class NumberedNames {
public:
    explicit NumberedNames(std::string prefix) : m_prefix(std::move(prefix)) {}

    std::string operator()(std::string_view name) {
        return m_prefix + std::to_string(m_names.intern(name) + 1);
    }

    std::string path(std::string_view name) {
        std::string numbered;
        for (std::size_t begin = 0; begin <= name.size();) {
            const auto end = std::min(name.find('/', begin), name.size());
            numbered += (begin == 0 ? "" : "/") + (*this)(name.substr(begin, end - begin));
            begin = end + 1;
        }
        return numbered;
    }

private:
    std::string m_prefix;
    NameTable m_names;
};

/// "H100" from "H100 in the lab's second rack"; empty if the text names no GPU.
std::string gpuModelIn(const std::string& text) {
    static const RE2 model(
        R"(((?:NVIDIA |AMD |Tesla |GeForce |Instinct )*\b(?:[ABHLPTV]\d{1,3}[GS]?|G[BH]\d{2,3}|MI\d{3}X?|[GR]TX ?A?\d{4})\b(?:[ -](?:\d+GB|HBM\de?|SXM\d?|PCIe|NVL|Ti)\b)*))");
    std::string found;
    RE2::PartialMatch(text, model, &found);
    return found;
}

/// Other settings and messages may quote a filter, a range or a kernel.
void dropFreeText(Profile& profile) {
    constexpr std::array<std::string_view, 5> plainSettings{"clock_control", "cache_control",
                                                            "timing", "metric_set", "units"};
    std::erase_if(profile.capture.settings, [&](const auto& setting) {
        // A version may come from a METADATA.json, where both its key and its value are free text.
        const bool isPlainNumber =
            text::isOneOf(setting.first,
                          {"tool_version", "cuda_version", "driver_version", "ncu_version",
                           "rafter_version", condensedStepsSetting}) &&
            setting.second.find_first_not_of("0123456789.") == std::string::npos;
        return !isPlainNumber && std::ranges::count(plainSettings, setting.first) == 0;
    });
    for (auto& device : profile.devices) {
        if (profile.capture.format == "summary-csv" && !device.computeCapability) {
            device.name = gpuModelIn(device.name);
        }
    }
    for (auto& warning : profile.warnings) {
        const auto isQuoted = [&warning](const std::string& name) {
            return !name.empty() && warning.message.find(name) != std::string::npos;
        };
        if (std::ranges::any_of(profile.kernels, isQuoted, &Kernel::name) ||
            std::ranges::any_of(profile.kernels, isQuoted, &Kernel::shortName) ||
            std::ranges::any_of(profile.ranges, isQuoted, &Range::name) ||
            warning.message.find('"') != std::string::npos) {
            warning.message = "The source had the warning " + warning.id + '.';
        }
    }
    auto counters = sameColumns(profile.counters);
    for (std::uint32_t row = 0; row < profile.counters.rowCount(); ++row) {
        copyCounterRow(profile.counters, row, counters, false);
    }
    profile.counters = std::move(counters);
}

class Anonymizer {
public:
    bool numbersSeveralRuns = false;

    /// `kernelNames` are by kernel; the empty ones get new numbers.
    RunPtr apply(const Run& run, std::string label, std::vector<std::string> kernelNames = {}) {
        auto profile = run.profile();
        dropFreeText(profile);
        if (numbersSeveralRuns) {
            profile.capture.settings[sharedNumbersSetting] = "yes";
        }
        kernelNames.resize(profile.kernels.size());
        for (std::size_t index = 0; index < kernelNames.size(); ++index) {
            auto& kernel = profile.kernels[index];
            kernel = {kernelNames[index].empty() ? anonymousName(kernel, ++m_kernels)
                                                 : kernelNames[index]};
        }
        nameKernels(profile.kernels);
        for (auto& range : profile.ranges) {
            range.name = m_ranges.path(range.name);
        }
        for (auto& total : profile.rangeTotals) {
            total.name = m_ranges.path(total.name);
        }
        hideHostSide(profile.timeline);
        profile.operators = {};
        for (std::uint32_t op = 0; op < run.profile().operators.size(); ++op) {
            profile.operators.intern(m_operators(run.profile().operators[op]));
        }
        return std::make_shared<const Run>(std::move(profile), std::move(label));
    }

private:
    /// Times and kinds stay, so steps and idle time do. Shapes would tell the model's sizes.
    void hideHostSide(Timeline& timeline) {
        for (auto& label : timeline.labels) {
            if (label.kind <= SliceKind::LibraryRange) {
                label.kind =
                    label.kind == SliceKind::Range && label.name.starts_with("ProfilerStep#")
                        ? SliceKind::Step
                        : label.kind;
                label.name = m_ranges.path(label.name);
            } else if (label.kind != SliceKind::Call) {
                label.name =
                    isOperator(label.kind) ? m_operators(label.name) : m_functions(label.name);
            }
        }
        std::ranges::fill(timeline.details, SliceDetail());
    }

    NumberedNames m_functions{"function"};
    std::size_t m_kernels = 0;
    NumberedNames m_ranges{"range_"};
    NumberedNames m_operators{"operator_"};
};

} // namespace

RunPtr anonymize(const Run& run) {
    return Anonymizer().apply(run, "run");
}

std::vector<RunPtr> anonymize(std::span<const Run* const> runs) {
    Anonymizer anonymizer;
    anonymizer.numbersSeveralRuns = true;
    std::vector<RunPtr> copies{anonymizer.apply(*runs[0], "baseline")};
    for (const auto* run : runs.subspan(1)) {
        std::vector<std::string> names(run->profile().kernels.size());
        for (const auto& match : matchKernels(runs[0]->profile().kernels, run->profile().kernels)) {
            names[match.second] = copies[0]->profile().kernels[match.first].name;
        }
        copies.push_back(
            anonymizer.apply(*run, runs.size() > 2 ? "run " + std::to_string(copies.size()) : "run",
                             std::move(names)));
    }
    return copies;
}

} // namespace rafter
