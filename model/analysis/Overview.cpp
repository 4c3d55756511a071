#include "model/analysis/Overview.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/Subset.h"

#include <algorithm>

namespace rafter {

double modelledPct(const Run& run, Entries entries) {
    const auto& operators = run.operators();
    double modelledNs = 0;
    for (const auto entry : operators.shapeOfLaunch.empty() ? Entries() : entries) {
        if (const auto shape = operators.shapeOfLaunch[entry];
            shape != none && operators.shapes[shape].work) {
            modelledNs += known(run.profile().launches.durationNs[entry]).value_or(0);
        }
    }
    return known(100 * modelledNs / totalDurationNs(run.profile(), entries).value_or(missing))
        .value_or(0);
}

Overview overviewOf(const Run& run, Entries entries, const Filter& filter) {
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
        overview.tensorActivePct = aggregateMetric(run, entries, Metric::TensorActivePct);
        overview.occupancyPct = aggregateMetric(run, entries, Metric::OccupancyPct);
    }
    // Before the activity, which another thread may be working out meanwhile.
    auto steps = describeSteps(profile, run.work(), run.stepIndex(), entries);
    overview.activity = run.activityIn(filter.scope());
    overview.activityFollowsFilter =
        isWholeRun(run, entries) ||
        (filter.scope() != Scope() && !filter.picksKernels() && filter.excludeRegex.empty());
    if (run.activity()) {
        overview.steps = std::move(steps);
    }
    return overview;
}

bool isTransferIn(const Profile& profile, const Transfer& transfer, const Scope& scope) {
    const auto time = Interval::lasting(transfer.startNs, transfer.durationNs);
    return scope.holds(profile, transfer.device) &&
           (!scope.window ||
            (time.endNs >= scope.window->startNs && time.startNs <= scope.window->endNs));
}

std::vector<TransferTotal> transferTotals(const Profile& profile, const Scope& scope) {
    std::map<TransferKind, TransferTotal> byKind;
    for (const auto& transfer : profile.transfers) {
        if (!isTransferIn(profile, transfer, scope)) {
            continue;
        }
        auto& total = byKind[transfer.kind];
        total.kind = transfer.kind;
        total.count += transfer.count;
        addIfKnown(total.durationNs, known(transfer.durationNs));
        addIfKnown(total.bytes, known(transfer.bytes));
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

std::vector<ApiTotal> apiTotals(const Profile& profile, const Scope& scope) {
    if (scope != Scope() && !profile.timeline.empty()) {
        const auto& launches = profile.launches;
        const auto first = std::ranges::find_if(
            launches.device, [&](std::uint16_t device) { return scope.holds(profile, device); });
        return callTotals(profile.timeline, scope.window,
                          scope.rank && first != launches.device.end()
                              ? std::optional(launches.process[first - launches.device.begin()])
                              : std::nullopt);
    }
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
