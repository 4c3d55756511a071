#include "model/analysis/timeline/Activity.h"

#include "model/analysis/timeline/IdleLedger.h"

#include <algorithm>
#include <span>

namespace rafter {
namespace {

/// The length of a union of intervals that come in the order of their starts.
struct Covered {
    double totalNs = 0;
    std::int64_t reachedNs = noTime;

    void add(const WorkItem& item) {
        if (item.endNs > reachedNs) {
            totalNs += static_cast<double>(item.endNs - std::max(item.startNs, reachedNs));
            reachedNs = item.endNs;
        }
    }
};

/// Whether the GPU stood still for long before `next` although a kernel was queued: it was then
/// busy with work from before the capture, while only another stream's copies got through.
bool isHeldUp(const Profile& profile, std::int64_t idleSinceNs, std::span<const WorkItem> next) {
    if (next[0].startNs - idleSinceNs <= longestQueueNs) {
        return false;
    }
    const auto kernel = std::ranges::find_if(next, &WorkItem::isLaunch);
    const auto call = kernel == next.end() ? none : kernel->call(profile);
    return kernel != next.end() &&
           (call == none || profile.timeline.slices.endNs[call] < next[0].startNs - longestQueueNs);
}

GpuTime sweep(const Profile& profile, std::uint16_t device, const std::vector<WorkItem>& work,
              Interval window, IdleLedger& ledger) {
    using enum WorkItem::Kind;
    Covered all;
    Covered compute;
    Covered communication;
    Covered kernels;
    Covered kernelsAndHostCopies;
    double idleNs = 0;
    const WorkItem* last = nullptr;
    for (const auto& whole : work) {
        if (last != nullptr && whole.startNs > last->endNs) {
            const Interval shown{std::max(last->endNs, window.startNs),
                                 std::min(whole.startNs, window.endNs)};
            if (shown.endNs > shown.startNs) {
                ledger.addGap(device, *last, whole, shown,
                              isHeldUp(profile, last->endNs, {&whole, work.data() + work.size()}));
                idleNs += shown.durationNs();
            }
        }
        last = last == nullptr || whole.endNs >= last->endNs ? &whole : last;
        const WorkItem item{std::max(whole.startNs, window.startNs),
                            std::min(whole.endNs, window.endNs), whole.index, whole.kind};
        if (item.endNs < item.startNs) {
            continue;
        }
        all.add(item);
        if (item.kind != Transfer) {
            (item.kind == Communication ? communication : compute).add(item);
            kernels.add(item);
        }
        if (item.kind != Transfer || profile.transfers[item.index].crossesHost()) {
            kernelsAndHostCopies.add(item);
        }
    }
    return {all.totalNs + idleNs,
            all.totalNs,
            compute.totalNs,
            communication.totalNs,
            kernels.totalNs - compute.totalNs,
            kernelsAndHostCopies.totalNs - kernels.totalNs};
}

} // namespace

std::string_view idleCauseId(IdleCause cause) {
    constexpr std::array<std::string_view, idleCauseCount> ids{
        "launching", "queued",          "input",    "sync",      "copy",       "allocator",
        "compiler",  "host_collective", "profiler", "host_code", "unrecorded", "unknown"};
    return ids[static_cast<std::size_t>(cause)];
}

std::string_view idleCauseLabel(IdleCause cause) {
    constexpr std::array<std::string_view, idleCauseCount> labels{
        "Launching", "Queued",          "Input",    "Synchronising", "Copying",      "Allocator",
        "Compiler",  "Host collective", "Profiler", "Host code",     "Not recorded", "Unknown"};
    return labels[static_cast<std::size_t>(cause)];
}

void GpuTime::add(const GpuTime& other) {
    spanNs += other.spanNs;
    busyNs += other.busyNs;
    computeNs += other.computeNs;
    communicationNs += other.communicationNs;
    exposedCommunicationNs += other.exposedCommunicationNs;
    exposedHostCopiesNs += other.exposedHostCopiesNs;
}

const Blame* Activity::worst(IdleCause cause) const {
    const auto found = std::ranges::find(blame, cause, &Blame::cause);
    return found == blame.end() ? nullptr : &*found;
}

std::optional<Activity> activityOf(const Profile& profile, const WorkByDevice& allWork,
                                   const Scope& scope) {
    const auto& launches = profile.launches;
    const auto undisturbed = profile.capture.undisturbed();
    if ((launches.empty() && profile.timeline.graphRuns.empty()) || !undisturbed ||
        profile.has(Caveat::Filtered) ||
        2 * std::ranges::count(launches.startNs, noTime) > std::ssize(launches.startNs)) {
        return std::nullopt;
    }
    Activity activity;
    IdleLedger ledger(profile, activity);
    const auto asked = scope.window.value_or(*undisturbed);
    const Interval window{std::max(asked.startNs, undisturbed->startNs),
                          std::min(asked.endNs, undisturbed->endNs)};
    for (std::uint16_t device = 0; const auto& work : allWork) {
        activity.byDevice.push_back(scope.holds(profile, device)
                                        ? sweep(profile, device, work, window, ledger)
                                        : GpuTime());
        activity.add(activity.byDevice[device++]);
    }
    std::ranges::stable_sort(activity.blame, std::greater(), &Blame::durationNs);
    return activity.spanNs > 0 ? std::optional(std::move(activity)) : std::nullopt;
}

} // namespace rafter
