#include "model/import/shared/trace/TraceChecks.h"

#include "model/base/Numbering.h"
#include "model/base/Units.h"
#include "model/profile/GpuWork.h"

#include <fmt/core.h>

namespace rafter {
namespace {

/// A profiler that lost a time stamp writes zero. A clock that really starts there has other work
/// soon after.
void dropZeroStarts(ProfileBuilder& builder) {
    constexpr std::int64_t farNs = 1'000'000'000;
    auto& profile = builder.profile();
    std::vector<std::int64_t*> zeros;
    auto firstNs = Interval::furthestNs;
    const auto look = [&](std::int64_t& startNs) {
        if (startNs == 0) {
            zeros.push_back(&startNs);
        } else if (startNs != noTime) {
            firstNs = std::min(firstNs, startNs);
        }
    };
    std::ranges::for_each(profile.launches.startNs, look);
    std::ranges::for_each(profile.transfers, look, &Transfer::startNs);
    if (zeros.empty() || firstNs < farNs || firstNs == Interval::furthestNs) {
        return;
    }
    for (auto* startNs : zeros) {
        *startNs = noTime;
    }
    builder.warn("zero_timestamps",
                 "Some GPU work has a time stamp of zero. Its duration counts, but it is left out "
                 "of the timeline and of busy and idle time.",
                 zeros.size());
}

/// A stream runs its kernels one after another. One may start early, and a graph's run side by
/// side, but none outlasts several that were launched after it.
void dropOverruns(ProfileBuilder& builder, const std::vector<WorkItem>& work) {
    constexpr int provingLaunches = 3;
    struct Last {
        const WorkItem* item = nullptr;
        int outlasted = 0;
    };
    auto& profile = builder.profile();
    auto& launches = profile.launches;
    Numbering streams;
    std::vector<Last> lasts;
    for (const auto& item : work) {
        const auto call = item.call(profile);
        if (!item.isLaunch() || call == none || launches.stream[item.index] == none ||
            profile.timeline.label(call).role == CallRole::GraphLaunch) {
            continue;
        }
        const auto stream =
            streams.number(pairKey(launches.process[item.index], launches.stream[item.index]));
        auto& last = stream < lasts.size() ? lasts[stream] : lasts.emplace_back();
        if (last.item == nullptr || item.endNs >= last.item->endNs ||
            call == last.item->call(profile)) {
            last = {&item};
        } else if (++last.outlasted == provingLaunches) {
            launches.durationNs[last.item->index] = missing;
            builder.warn("impossible_durations",
                         "A kernel lasts past the end of several that follow it on its stream, "
                         "which cannot be. Its duration counts as missing.");
            last = {&item};
        }
    }
}

void warnOfUnrecordedStretches(ProfileBuilder& builder, const std::vector<WorkItem>& work) {
    const auto& profile = builder.profile();
    auto reachedNs = work.empty() ? 0 : work.front().startNs;
    for (const auto& item : work) {
        if (const auto call = item.call(profile);
            call != none && item.startNs - reachedNs > longestQueueNs) {
            const auto queuedNs =
                item.startNs - std::max(reachedNs, profile.timeline.slices.endNs[call]);
            if (queuedNs > longestQueueNs) {
                builder.warn(
                    "unrecorded_work",
                    fmt::format(
                        "The GPU seems idle for {} although work was already queued. It probably "
                        "ran work that is not in this trace, so that time is no advice's concern.",
                        formatQuantity(static_cast<double>(queuedNs), Unit::Nanoseconds)));
            }
        }
        reachedNs = std::max(reachedNs, item.endNs);
    }
}

void warnOfMissingCalls(ProfileBuilder& builder) {
    const auto& profile = builder.profile();
    const auto count = static_cast<std::uint64_t>(std::ranges::count(profile.launches.call, none));
    const bool hasContext =
        std::ranges::any_of(profile.timeline.labels,
                            [](const SliceLabel& label) { return label.kind != SliceKind::Call; });
    if (count > 0 && hasContext) {
        builder.warn("missing_launch_calls",
                     fmt::format("The trace lacks the launch call of {} of its {} kernel "
                                 "launches, so those are in no range and under no operator.",
                                 count, profile.launches.size()),
                     count);
    }
}

void warnOfLostKernels(ProfileBuilder& builder) {
    const auto& profile = builder.profile();
    const auto& timeline = profile.timeline;
    std::vector<bool> hasWork(timeline.slices.size());
    const auto mark = [&](std::uint32_t call) {
        // A runtime call holds the driver's call.
        for (; call != none && timeline.label(call).kind == SliceKind::Call;
             call = timeline.slices.parent[call]) {
            hasWork[call] = true;
        }
    };
    std::ranges::for_each(profile.launches.call, mark);
    std::ranges::for_each(profile.transfers, mark, &Transfer::call);
    std::ranges::for_each(timeline.graphRuns, mark, &GraphRun::call);
    std::uint64_t calls = 0;
    std::uint64_t lost = 0;
    for (const auto& track : timeline.tracks) {
        bool isCapturing = false;
        for (auto slice = track.begin; slice < track.end; ++slice) {
            const auto role = timeline.label(slice).role;
            const auto parent = timeline.slices.parent[slice];
            isCapturing =
                role == CallRole::BeginCapture || (isCapturing && role != CallRole::EndCapture);
            if ((role == CallRole::Launch || role == CallRole::GraphLaunch) && !isCapturing &&
                (parent == none || timeline.label(parent).kind != SliceKind::Call)) {
                ++calls;
                lost += hasWork[slice] ? 0 : 1;
            }
        }
    }
    // The last few kernels of a capture may simply have run after it.
    constexpr std::uint64_t oneIn = 100;
    if (lost * oneIn > calls && !profile.launches.empty()) {
        builder.warn(
            "lost_records",
            fmt::format(
                "{} of {} launch calls have no kernel in the trace. The profiler dropped them or "
                "stopped before they ran, so kernel time is too low and idle time may be too high.",
                lost, calls),
            lost);
    }
}

} // namespace

void checkTrace(ProfileBuilder& builder) {
    dropZeroStarts(builder);
    for (const auto& work : workByDevice(builder.profile())) {
        dropOverruns(builder, work);
        warnOfUnrecordedStretches(builder, work);
    }
    warnOfMissingCalls(builder);
    warnOfLostKernels(builder);
}

} // namespace rafter
