#include "model/analysis/timeline/Steps.h"
#include "model/base/NameTable.h"

#include <re2/re2.h>

#include <algorithm>
#include <map>

namespace rafter {
namespace {

constexpr auto patternSetting = "step_pattern";

using LabelSet = std::vector<bool>;

template <typename Test>
LabelSet rangesWhere(const Timeline& timeline, const Test& test) {
    LabelSet set(timeline.labels.size());
    for (std::size_t label = 0; label < set.size(); ++label) {
        set[label] =
            timeline.labels[label].kind <= SliceKind::LibraryRange && test(timeline.labels[label]);
    }
    return set;
}

LabelSet rangesMatching(const Timeline& timeline, const std::string& pattern) {
    const RE2 expression(pattern, RE2::Quiet);
    return rangesWhere(timeline, [&](const SliceLabel& label) {
        return label.name == pattern || RE2::PartialMatch(label.name, expression);
    });
}

/// The steps that these ranges mark. One that starts inside another marks none.
StepIndex indexOf(const Profile& profile, const LabelSet& markers) {
    const auto& timeline = profile.timeline;
    std::vector<std::vector<std::uint32_t>> slicesOfProcess;
    for (const auto& track : timeline.tracks) {
        slicesOfProcess.resize(std::max<std::size_t>(slicesOfProcess.size(), track.process + 1U));
        for (auto slice = track.begin; track.holdsRanges() && slice < track.end; ++slice) {
            if (markers[timeline.slices.label[slice]]) {
                slicesOfProcess[track.process].push_back(slice);
            }
        }
    }
    StepIndex index;
    // The n-th range of one name is the same step in every process.
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> stepOfInstance;
    for (auto& slices : slicesOfProcess) {
        std::ranges::stable_sort(
            slices, {}, [&](std::uint32_t slice) { return timeline.slices.startNs[slice]; });
        auto& marks = index.marksOfProcess.emplace_back();
        std::map<std::uint32_t, std::uint32_t> instances;
        for (const auto slice : slices) {
            if (marks.empty() || timeline.time(slice).middleNs() > marks.back().host.endNs) {
                const auto label = timeline.slices.label[slice];
                const auto [step, added] =
                    stepOfInstance.try_emplace({label, instances[label]++}, index.names.size());
                if (added) {
                    index.names.push_back(timeline.labels[label].name);
                }
                marks.push_back({timeline.time(slice), step->second});
            }
        }
    }
    index.ofLaunch.assign(index.names.empty() ? 0 : profile.launches.size(), none);
    for (std::size_t entry = 0; entry < index.ofLaunch.size(); ++entry) {
        index.ofLaunch[entry] = index.stepOf(timeline, profile.launches.call[entry]);
    }
    return index;
}

/// Of the launches from the first that is in a step to the last, the share that is in one.
double coverage(const StepIndex& index) {
    const auto isInStep = [](std::uint32_t step) { return step != none; };
    const auto first = std::ranges::find_if(index.ofLaunch, isInStep);
    const auto last = std::find_if(index.ofLaunch.rbegin(), index.ofLaunch.rend(), isInStep).base();
    return first < last ? static_cast<double>(std::count_if(first, last, isInStep)) /
                              static_cast<double>(last - first)
                        : 0;
}

/// A repeated range that holds nearly all the work: one that is named like a step, or an outermost.
StepIndex repeatedRange(const Profile& profile) {
    constexpr std::size_t mostCandidates = 4;
    const auto& timeline = profile.timeline;
    struct Stem {
        std::string name;
        std::uint64_t instances = 0;
        std::uint64_t nested = 0;
        double totalNs = 0;
    };
    NameTable names;
    std::vector<std::uint32_t> stemOfLabel;
    stemOfLabel.reserve(timeline.labels.size());
    for (const auto& label : timeline.labels) {
        stemOfLabel.push_back(
            label.kind <= SliceKind::Range ? names.intern(withoutDigits(label.name)) : none);
    }
    std::vector<Stem> stems(names.size());
    std::uint16_t lastProcess = 0;
    for (const auto& track : timeline.tracks) {
        lastProcess = std::max(lastProcess, track.holdsRanges() ? track.process : std::uint16_t{0});
        for (auto slice = track.begin; track.holdsRanges() && slice < track.end; ++slice) {
            if (const auto number = stemOfLabel[timeline.slices.label[slice]]; number != none) {
                auto& stem = stems[number];
                stem.name = stem.instances++ == 0 ? names[number] : stem.name;
                stem.nested += timeline.slices.parent[slice] == none ? 0 : 1;
                stem.totalNs += timeline.time(slice).durationNs();
            }
        }
    }
    std::erase_if(stems, [&](const Stem& stem) {
        return stem.instances < 2 || (stem.nested > 0 && !isNamedLikeStep(stem.name));
    });
    std::ranges::sort(stems, std::greater(), [](const Stem& stem) {
        return std::pair(isNamedLikeStep(stem.name), stem.totalNs);
    });
    stems.resize(std::min(stems.size(), mostCandidates));
    for (const auto& stem : stems) {
        auto index = indexOf(profile, rangesWhere(timeline, [&](const SliceLabel& label) {
                                 return withoutDigits(label.name) == stem.name;
                             }));
        const auto outside = static_cast<std::size_t>(std::ranges::count(index.ofLaunch, none));
        if (index.names.size() > 1 && coverage(index) >= 0.9 &&
            (isNamedLikeStep(stem.name) || 2 * outside < index.ofLaunch.size())) {
            return index;
        }
    }
    return {};
}

StepIndex withoutEmptySteps(StepIndex index) {
    std::vector<std::uint32_t> numbers(index.names.size(), none);
    for (const auto step : index.ofLaunch) {
        if (step != none) {
            numbers[step] = 0;
        }
    }
    std::vector<std::string> names;
    for (std::size_t step = 0; step < numbers.size(); ++step) {
        if (numbers[step] != none) {
            numbers[step] = static_cast<std::uint32_t>(names.size());
            const bool isShared =
                index.names[step] == index.names[step == 0 ? numbers.size() - 1 : step - 1] &&
                numbers.size() > 1;
            names.push_back(index.names[step] + (isShared ? ' ' + std::to_string(step + 1) : ""));
        }
    }
    index.names = std::move(names);
    for (auto& step : index.ofLaunch) {
        step = step == none ? none : numbers[step];
    }
    for (auto& marks : index.marksOfProcess) {
        std::ranges::for_each(
            marks, [&](std::uint32_t& step) { step = numbers[step]; }, &StepIndex::Mark::step);
        std::erase_if(marks, [](const auto& mark) { return mark.step == none; });
    }
    return index;
}

} // namespace

std::uint32_t StepIndex::stepOf(const Timeline& timeline, std::uint32_t call) const {
    if (call == none || names.empty()) {
        return none;
    }
    const auto timeNs = timeline.slices.startNs[call];
    const auto& marks = marksOfProcess[timeline.trackOf(call).process];
    const auto after = std::ranges::upper_bound(marks, timeNs, {},
                                                [](const Mark& mark) { return mark.host.startNs; });
    return after != marks.begin() && timeNs <= std::prev(after)->host.endNs ? std::prev(after)->step
                                                                            : none;
}

StepIndex findSteps(const Profile& profile) {
    const auto& timeline = profile.timeline;
    if (const auto pattern = profile.capture.setting(patternSetting); !pattern.empty()) {
        return withoutEmptySteps(indexOf(profile, rangesMatching(timeline, pattern)));
    }
    // PyTorch's, vLLM's and SGLang's.
    for (const std::string_view prefix : {"ProfilerStep#", "execute_", "step["}) {
        const auto markers = rangesWhere(timeline, [&](const SliceLabel& label) {
            return label.kind == SliceKind::Step || label.name.starts_with(prefix);
        });
        if (auto index = indexOf(profile, markers); coverage(index) > 0) {
            return withoutEmptySteps(std::move(index));
        }
    }
    return withoutEmptySteps(repeatedRange(profile));
}

Result<void> chooseSteps(Profile& profile, const std::string& pattern) {
    if (pattern.empty()) {
        return {};
    }
    const auto markers = rangesMatching(profile.timeline, pattern);
    if (std::count(markers.begin(), markers.end(), true) == 0) {
        return fail(
            "no range with a time matches the step pattern \"" + pattern + '"',
            "Steps need a trace with ranges. `rafter summary --by range` lists their names.");
    }
    profile.capture.settings[patternSetting] = pattern;
    return {};
}

} // namespace rafter
