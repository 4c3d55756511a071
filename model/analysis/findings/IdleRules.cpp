#include "model/analysis/Summary.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/RunRule.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

namespace rafter::rules {
namespace {

/// "The GPU is idle for 3 ms of 9 ms <reason>, most of it in aten::item in Block, …"
std::optional<Finding> idleFinding(const RunSuspect& suspect, IdleCause cause, Finding finding,
                                   std::string_view reason) {
    const auto* activity = suspect.activity;
    const auto* blame = activity == nullptr ? nullptr : activity->worst(cause);
    if (blame == nullptr ||
        100 * activity->causedBy(cause) < thresholds::idleFindingPct * activity->spanNs) {
        return std::nullopt;
    }
    const auto& profile = suspect.run.profile();
    auto place = placeOf(profile.timeline, blame->longest.slice);
    finding.savingNs = activity->causedBy(cause);
    finding.evidence = fmt::format("The GPU is idle for {} of {} {}.", timeText(finding.savingNs),
                                   timeText(activity->spanNs), reason);
    if (blame->longest.slice != none) {
        finding.evidence +=
            fmt::format(" {} of that goes to {}{}.", timeText(blame->durationNs), blame->name,
                        place.text.ends_with(blame->name) ? "" : place.text);
    }
    finding.observations = {{"idle_ns", *finding.savingNs}, {"span_ns", activity->spanNs}};
    finding.file = std::move(place.file);
    finding.line = place.line;
    finding.where = blame->longest.time;
    finding.rank = profile.rankOf(blame->longest.device);
    return finding;
}

/// Whether the cause is met in more than one step, or often. Once is a start-up.
bool recurs(const RunSuspect& suspect, IdleCause cause) {
    const auto* blame = suspect.activity == nullptr ? nullptr : suspect.activity->worst(cause);
    return blame != nullptr && (blame->count > 2 || !suspect.run.stepIndex().names.empty());
}

bool isOfFramework(const RunSuspect& suspect) {
    return !suspect.run.profile().operators.empty() ||
           std::ranges::any_of(suspect.run.profile().kernels, [](const Kernel& kernel) {
               return kernel.name.find("at::native") != std::string::npos;
           });
}

bool hasStacks(const Profile& profile) {
    return profile.capture.profiler() == Profiler::Pytorch &&
           std::ranges::count(profile.timeline.labels, SliceKind::LibraryFrame, &SliceLabel::kind) >
               0;
}

bool isInGraph(const Profile& profile, std::uint32_t entry) {
    const auto call = profile.launches.call[entry];
    return call != none && profile.timeline.label(call).role == CallRole::GraphLaunch;
}

struct TinyLaunches {
    double count = 0;
    double durationNs = 0;
    std::vector<std::uint32_t> kernels; ///< The one with the most of them first.
};

/// Those that the host launched one by one, and that no other kernel hides.
TinyLaunches findTinyLaunches(const Run& run, Entries entries) {
    const auto& profile = run.profile();
    TinyLaunches tiny;
    std::vector<double> byKernel(profile.kernels.size());
    for (const auto entry : entries) {
        const auto count = static_cast<double>(profile.launchCount(entry).value_or(0));
        if (!(profile.launches.durationNs[entry] < count * thresholds::tinyLaunchNs) ||
            isInGraph(profile, entry)) {
            continue;
        }
        if (const double addedNs = run.addedNs({&entry, 1}); addedNs > 0) {
            tiny.count += count;
            tiny.durationNs += addedNs;
            byKernel[profile.launches.kernel[entry]] += count;
        }
    }
    for (std::uint32_t kernel = 0; kernel < byKernel.size(); ++kernel) {
        if (byKernel[kernel] > 0) {
            tiny.kernels.push_back(kernel);
        }
    }
    std::ranges::stable_sort(tiny.kernels, std::greater(),
                             [&](std::uint32_t kernel) { return byKernel[kernel]; });
    return tiny;
}

} // namespace

std::optional<Finding> slowInput(const RunSuspect& suspect) {
    if (!recurs(suspect, IdleCause::Input)) {
        return std::nullopt;
    }
    const auto& name = suspect.activity->worst(IdleCause::Input)->name;
    const auto* advice = name.find("MultiProcessing") != std::string::npos
                             ? "The loader's workers cannot keep up. Raise num_workers and "
                               "prefetch_factor, or do less work for each sample."
                         : name.find("SingleProcess") != std::string::npos
                             ? "The loader runs in the training process. Give the DataLoader "
                               "num_workers and pin_memory=True."
                             : "Prepare the next batch while the GPU works, in worker processes or "
                               "on another thread.";
    return idleFinding(suspect, IdleCause::Input,
                       {.id = "slow_input", .title = "Slow input", .advice = advice},
                       "while the host prepares its input");
}

std::optional<Finding> hostSync(const RunSuspect& suspect) {
    const auto* advice =
        isOfFramework(suspect)
            ? "Keep the values on the GPU and read them once, after the step: avoid item(), cpu(), "
              "nonzero(), boolean masks and synchronize() inside it."
            : "Queue more work before waiting: synchronise once at the end, and use events between "
              "streams.";
    return recurs(suspect, IdleCause::Sync)
               ? idleFinding(
                     suspect, IdleCause::Sync,
                     {.id = "host_sync", .title = "Host waits for the GPU", .advice = advice},
                     "because the host waited for it, and then had no work queued")
               : std::nullopt;
}

std::optional<Finding> allocator(const RunSuspect& suspect) {
    const auto& labels = suspect.run.profile().timeline.labels;
    const bool frees = std::ranges::count(labels, CallRole::Free, &SliceLabel::role) > 0;
    const auto* advice =
        !isOfFramework(suspect)
            ? "Allocate once before the loop and reuse the buffers, or use cudaMallocAsync."
        : frees ? "Remove empty_cache() from the step. If there is none, the allocator is short of "
                  "memory: try expandable_segments, or a smaller batch."
                : "The allocator's cache is still growing. Profile after more warm-up, or keep "
                  "tensor sizes the same from step to step.";
    return recurs(suspect, IdleCause::Allocator)
               ? idleFinding(suspect, IdleCause::Allocator,
                             {.id = "allocator", .title = "Memory allocation", .advice = advice},
                             "while the host frees and allocates memory")
               : std::nullopt;
}

std::optional<Finding> hostCode(const RunSuspect& suspect) {
    const auto* activity = suspect.activity;
    // Without a name to blame, or spread thinly over many, there is nothing to point at.
    const auto* blame = activity == nullptr ? nullptr : activity->worst(IdleCause::HostCode);
    if (!recurs(suspect, IdleCause::HostCode) || blame->longest.slice == none ||
        100 * blame->durationNs < thresholds::launchOverheadPct * activity->spanNs) {
        return std::nullopt;
    }
    auto finding = idleFinding(
        suspect, IdleCause::HostCode,
        {.id = "host_code",
         .title = "Slow host code",
         .advice = "Make that code faster, move it out of the step, or run it on another thread."},
        "while the host runs code of its own");
    finding->savingNs = blame->durationNs;
    finding->evidence +=
        hasStacks(suspect.run.profile()) ? " Recording stacks makes Python slower." : "";
    return finding;
}

std::optional<Finding> launchOverhead(const RunSuspect& suspect) {
    const auto& profile = suspect.run.profile();
    const auto launches = static_cast<double>(countLaunches(profile, suspect.entries).value_or(0));
    const auto inGraphs = std::ranges::count_if(
        suspect.entries, [&](std::uint32_t entry) { return isInGraph(profile, entry); });
    if (launches - static_cast<double>(inGraphs) < thresholds::manyLaunches) {
        return std::nullopt;
    }
    auto tiny = findTinyLaunches(suspect.run, suspect.entries);
    const auto* activity = suspect.activity;
    const double gapsNs = activity == nullptr ? 0 : activity->shortGapsNs;
    const double fusedNs = tiny.count < thresholds::manyLaunches
                               ? 0
                               : std::min(tiny.durationNs, tiny.count * thresholds::launchFloorNs);
    if (!(100 * (gapsNs + fusedNs) / totalDurationNs(profile, suspect.entries).value_or(missing) >=
          thresholds::launchOverheadPct)) {
        return std::nullopt;
    }
    Finding finding{"launch_overhead", "Launch overhead", gapsNs + fusedNs};
    if (gapsNs > 0) {
        finding.evidence = fmt::format(
            "The GPU is idle for {} of {}, and {} of that is short gaps between launches, which "
            "{}.",
            timeText(activity->idleNs()), timeText(activity->spanNs), timeText(gapsNs),
            hasStacks(profile) ? "tracing with stacks widens much" : "tracing itself widens");
        if (const auto* blame = activity->worst(IdleCause::Launching)) {
            finding.where = blame->longest.time;
        }
    }
    if (fusedNs > 0) {
        finding.evidence +=
            fmt::format("{}{:.0f} of {:.0f} launches take under {:.0f} µs.", gapsNs > 0 ? " " : "",
                        tiny.count, launches, thresholds::tinyLaunchNs / 1000);
    }
    finding.observations = {{"short_gaps_ns", gapsNs}, {"tiny_launches", tiny.count}};
    finding.advice =
        gapsNs <= fusedNs
            ? "Fuse the small kernels, or give each more work with a larger batch."
            : fmt::format(
                  "Replay {} as a graph{}, or give each launch more work with a larger batch.",
                  inGraphs > 0 ? "the rest of the step" : "the step",
                  isOfFramework(suspect) ? " (torch.compile's reduce-overhead mode)" : "");
    finding.kernels = std::move(tiny.kernels);
    return finding;
}

} // namespace rafter::rules
