#include "model/analysis/Overview.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/Filter.h"
#include "model/analysis/metrics/Thresholds.h"
#include "model/base/SortMostlySorted.h"

#include <algorithm>

namespace rafter {
namespace {

struct Interval {
    double startNs;
    double endNs;
};

void addActivity(Activity& activity, std::vector<Interval>& intervals) {
    if (intervals.empty()) {
        return;
    }
    sortMostlySorted(intervals, &Interval::startNs);
    double reachedNs = intervals.front().startNs;
    for (const auto& [startNs, endNs] : intervals) {
        const double gapNs = startNs - reachedNs;
        activity.shortGapsNs += std::clamp(gapNs, 0.0, thresholds::launchGapNs);
        activity.busyNs += std::max(0.0, endNs - std::max(startNs, reachedNs));
        reachedNs = std::max(reachedNs, endNs);
    }
    activity.spanNs += reachedNs - intervals.front().startNs;
}

/// Over the kernels' own values, so that it follows from the table, and survives a summary CSV.
std::optional<double> timeWeighted(const Run& run, const Grouping& kernels, Metric metric) {
    double sum = 0;
    double weightNs = 0;
    for (const auto& group : kernels.groups) {
        const auto value = aggregateMetric(run, kernels.entries(group), metric);
        if (const auto product = known(value.value_or(missing) * group.durationNs)) {
            sum += *product;
            weightNs += group.durationNs;
        }
    }
    return weightNs > 0 ? sum / weightNs : aggregateMetric(run, kernels.order, metric);
}

} // namespace

std::optional<Activity> activityOf(const Profile& profile) {
    const auto& launches = profile.launches;
    const auto timing = profile.capture.timing();
    if (launches.empty() || timing == Timing::Replayed || timing == Timing::Mixed ||
        profile.has(Caveat::Filtered) ||
        std::ranges::count(launches.startNs, noTime) > 0) {
        return std::nullopt;
    }
    std::vector<std::vector<Interval>> byDevice(profile.devices.size());
    byDevice[launches.device[0]].reserve((launches.size() + profile.transfers.size()) /
                                         byDevice.size());
    const auto add = [&](std::uint16_t device, std::int64_t startNs, double durationNs) {
        if (startNs != noTime && known(durationNs) && device < byDevice.size()) {
            // Times since 1970 have more digits than a double, so count from the first launch.
            const auto offsetNs =
                static_cast<double>(static_cast<long double>(startNs) - launches.startNs[0]);
            byDevice[device].push_back({offsetNs, offsetNs + durationNs});
        }
    };
    for (std::size_t entry = 0; entry < launches.size(); ++entry) {
        add(launches.device[entry], launches.startNs[entry], launches.durationNs[entry]);
    }
    for (const auto& transfer : profile.transfers) {
        add(transfer.device, transfer.startNs, transfer.durationNs);
    }
    Activity activity;
    for (auto& intervals : byDevice) {
        addActivity(activity, intervals);
    }
    return activity.spanNs > 0 ? std::optional(activity) : std::nullopt;
}

Overview overviewOf(const Run& run, Entries entries) {
    const auto& profile = run.profile();
    const auto& launches = profile.launches;
    Overview overview;
    overview.launches = countLaunches(profile, entries);
    overview.durationNs = totalDurationNs(profile, entries);
    std::vector<bool> seen(profile.kernels.size());
    double matmulNs = 0;
    double joinedNs = 0;
    for (const auto entry : entries) {
        const double durationNs = known(launches.durationNs[entry]).value_or(0);
        seen[launches.kernel[entry]] = true;
        matmulNs +=
            profile.kernels[launches.kernel[entry]].category == Category::Matmul ? durationNs : 0;
        joinedNs += launches.counterOrigin[entry] == CounterOrigin::Joined ? durationNs : 0;
    }
    overview.kernels = static_cast<std::size_t>(std::count(seen.begin(), seen.end(), true));
    if (overview.durationNs) {
        overview.matmulNs = matmulNs;
        overview.joinedPct =
            joinedNs > 0 ? std::optional(100 * joinedNs / *overview.durationNs) : std::nullopt;
    }
    if (run.hasCounters()) {
        const auto kernels = groupEntries(run, entries, GroupBy::Kernel);
        overview.tensorActivePct = timeWeighted(run, kernels, Metric::TensorActivePct);
        overview.occupancyPct = timeWeighted(run, kernels, Metric::OccupancyPct);
    }
    overview.activity = activityOf(profile);
    return overview;
}

std::vector<TransferTotal> transferTotals(const Profile& profile) {
    std::map<TransferKind, TransferTotal> byKind;
    const auto add = [](std::optional<double>& total, double value) {
        total = known(value) ? total.value_or(0) + value : total;
    };
    for (const auto& transfer : profile.transfers) {
        auto& total = byKind[transfer.kind];
        total.kind = transfer.kind;
        total.count += transfer.count;
        add(total.durationNs, transfer.durationNs);
        add(total.bytes, transfer.bytes);
    }
    std::vector<TransferTotal> totals;
    for (auto& [kind, total] : byKind) {
        total.bytesPerS =
            known(total.bytes.value_or(missing) / total.durationNs.value_or(missing) * 1e9);
        totals.push_back(total);
    }
    std::ranges::stable_sort(totals, std::greater(), &TransferTotal::durationNs);
    return totals;
}

std::vector<ApiTotal> apiTotals(const Profile& profile) {
    auto totals = profile.apiTotals;
    std::ranges::stable_sort(totals, std::greater(), &ApiTotal::totalNs);
    return totals;
}

std::string_view transferKindId(TransferKind kind) {
    constexpr std::array ids{"host_to_device", "device_to_host", "device_to_device",
                             "peer_to_peer",   "host_to_host",   "memset",
                             "other"};
    return ids[static_cast<std::size_t>(kind)];
}

std::string_view transferKindLabel(TransferKind kind) {
    constexpr std::array labels{"Host to device", "Device to host", "Device to device",
                                "Peer to peer",   "Host to host",   "Memset",
                                "Other"};
    return labels[static_cast<std::size_t>(kind)];
}

std::vector<RangeTotal> rangeTotals(const Run& run) {
    auto totals = run.profile().rangeTotals;
    std::unordered_map<std::string, std::size_t> byName;
    for (std::size_t index = 0; index < totals.size(); ++index) {
        byName.emplace(totals[index].name, index);
    }
    std::vector<bool> fromTree(totals.size());
    const auto grouping = run.profile().ranges.empty()
                              ? Grouping()
                              : groupEntries(run, allEntries(run), GroupBy::Range);
    for (const auto& group : grouping.groups) {
        if (group.key == none) {
            continue;
        }
        const auto [slot, added] =
            byName.try_emplace(run.profile().rangePath(group.key), totals.size());
        if (added) {
            totals.push_back({.name = slot->first});
            fromTree.push_back(false);
        }
        // A range has one group for each GPU model.
        auto& total = totals[slot->second];
        const bool first = !fromTree[slot->second];
        fromTree[slot->second] = true;
        total.kernelNs = known(group.durationNs + (first ? 0 : total.kernelNs.value_or(missing)));
        if (const auto launches = countLaunches(run.profile(), grouping.entries(group))) {
            total.kernelLaunches = *launches + (first ? 0 : total.kernelLaunches.value_or(0));
        }
    }
    std::ranges::stable_sort(totals, std::greater(), [](const RangeTotal& total) {
        return std::tie(total.kernelNs, total.projectedNs, total.cpuNs);
    });
    return totals;
}

} // namespace rafter
