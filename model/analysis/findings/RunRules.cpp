#include "model/analysis/Overview.h"
#include "model/analysis/Subset.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

#include <algorithm>

namespace rafter::rules {
namespace {

struct TinyLaunches {
    double count = 0;
    double durationNs = 0;
    std::vector<std::uint32_t> kernels; ///< The one with the most of them first.
};

TinyLaunches findTinyLaunches(const Profile& profile, Entries entries) {
    TinyLaunches tiny;
    std::vector<double> byKernel(profile.kernels.size());
    for (const auto entry : entries) {
        const auto count = static_cast<double>(profile.launchCount(entry).value_or(0));
        if (profile.launches.durationNs[entry] < count * thresholds::tinyLaunchNs) {
            tiny.count += count;
            tiny.durationNs += profile.launches.durationNs[entry];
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

std::optional<Waste> layoutCopies(const Suspect& suspect) {
    if (suspect.role != Role::Conversion) {
        return std::nullopt;
    }
    return Waste{0, 0, "It only converts tensors between NCHW and NHWC, around the convolutions.",
                 "Keep the model and its inputs channels-last: to(memory_format="
                 "torch.channels_last), or channels_last_3d for volumes."};
}

std::optional<Waste> benchmarkArtifact(const Suspect& suspect) {
    // A run of nothing else is about that fill.
    if (!(suspect.runSharePct >= thresholds::benchmarkArtifactPct && suspect.runSharePct < 100) ||
        suspect.role != Role::Flush) {
        return std::nullopt;
    }
    return Waste{0, 0,
                 fmt::format("A fill takes {} of the run, as when a benchmark or an autotuner "
                             "flushes the cache between trials.",
                             pctText(suspect.runSharePct)),
                 "Profile again after warm-up and autotuning, inside an NVTX range. Until then, "
                 "the other kernels' shares are too small."};
}

std::optional<Finding> launchOverhead(const Run& run, Entries entries) {
    const auto& profile = run.profile();
    const auto launches = static_cast<double>(countLaunches(profile, entries).value_or(0));
    if (launches < thresholds::manyLaunches) {
        return std::nullopt;
    }
    auto tiny = findTinyLaunches(profile, entries);
    const auto activity =
        isWholeRun(run, entries) ? activityOf(profile).value_or(Activity()) : Activity();
    const double gapsNs = activity.shortGapsNs;
    const double fusedNs = tiny.count < thresholds::manyLaunches
                               ? 0
                               : std::min(tiny.durationNs, tiny.count * thresholds::launchFloorNs);
    if (!(100 * (gapsNs + fusedNs) / totalDurationNs(profile, entries).value_or(missing) >=
          thresholds::launchOverheadPct)) {
        return std::nullopt;
    }
    Finding finding{"launch_overhead", "Launch overhead", gapsNs + fusedNs};
    if (gapsNs > 0) {
        finding.evidence = fmt::format(
            "The GPU is idle for {} of {}, and {} of that is short gaps between launches, which "
            "tracing itself widens.",
            timeText(activity.idleNs()), timeText(activity.spanNs), timeText(gapsNs));
    }
    if (fusedNs > 0) {
        finding.evidence +=
            fmt::format("{}{:.0f} of {:.0f} launches take under {:.0f} µs.", gapsNs > 0 ? " " : "",
                        tiny.count, launches, thresholds::tinyLaunchNs / 1000);
    }
    finding.advice =
        gapsNs > fusedNs
            ? "Replay the step as a CUDA graph (torch.compile's reduce-overhead mode), "
              "and remove synchronising calls such as item() from the loop."
            : "Fuse the small kernels, or give each more work with a larger batch.";
    finding.kernels = std::move(tiny.kernels);
    return finding;
}

std::optional<Finding> transfers(const Run& run, Entries entries) {
    if (!isWholeRun(run, entries)) {
        return std::nullopt;
    }
    double durationNs = 0;
    double bytes = 0;
    std::uint64_t count = 0;
    for (const auto& total : transferTotals(run.profile())) {
        if (total.kind == TransferKind::HostToDevice || total.kind == TransferKind::DeviceToHost) {
            durationNs += total.durationNs.value_or(0);
            bytes += total.bytes.value_or(missing);
            count += total.count;
        }
    }
    if (!(100 * durationNs / run.durationNs().value_or(missing) >= thresholds::transfersPct)) {
        return std::nullopt;
    }
    const auto rate = known(bytes / durationNs * 1e9);
    return Finding{
        "transfers", "Host copies", durationNs,
        fmt::format("{} between host and device {} {}{}, beside {} of kernels.",
                    count == 1 ? "One copy" : fmt::format("{} copies", count),
                    count == 1 ? "takes" : "take", timeText(durationNs),
                    rate ? " at " + formatQuantity(rate, Unit::BytesPerSecond) : "",
                    timeText(run.durationNs())),
        "Keep data on the GPU between steps. Copy what must move from pinned memory, in large "
        "pieces, on a stream of its own so that it overlaps the kernels."};
}

} // namespace rafter::rules
