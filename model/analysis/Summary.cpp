#include "model/analysis/Summary.h"

#include "model/analysis/Aggregate.h"
#include "model/analysis/TimeByBound.h"
#include "model/base/Median.h"
#include "model/base/Numbering.h"

#include <algorithm>

namespace rafter {
namespace {

/// A single launch, seen as a sum of one.
LaunchSum sumOf(const Profile& profile, std::uint32_t entry) {
    if (!profile.sums.empty() && profile.launches.sum[entry] != none) {
        return profile.sums[profile.launches.sum[entry]];
    }
    const double durationNs = profile.launches.durationNs[entry];
    return {1, durationNs, durationNs, durationNs, 0};
}

void findLongestConfig(const Profile& profile, Entries entries, Summary& summary) {
    const auto& launches = profile.launches;
    struct Share {
        double durationNs = 0;
        std::uint32_t entry = none;
    };
    Numbering configs;
    std::vector<Share> shares;
    Share longest{-1, entries.front()};
    for (const auto entry : entries) {
        const auto number = configs.number(launches.config[entry]);
        auto& share =
            number < shares.size() ? shares[number] : shares.emplace_back(Share{0, entry});
        share.durationNs += known(launches.durationNs[entry]).value_or(0);
        longest = share.durationNs > longest.durationNs ? share : longest;
    }
    summary.longestEntry = longest.entry;
    summary.config = shares.size() == 1 ? launches.config[longest.entry] : none;
}

/// The category with more than half of the time.
std::optional<Category> leadingCategory(const Run& run, Entries entries) {
    const auto leader = groupEntries(run, entries, GroupBy::Category).groups.front();
    return leader.durationNs > totalDurationNs(run.profile(), entries).value_or(missing) / 2
               ? std::optional(static_cast<Category>(leader.key))
               : std::nullopt;
}

/// Counters, where there are any, take precedence over the model.
void addModelledWork(const Run& run, const Shape& shape, Summary& summary) {
    using enum Metric;
    const double share =
        static_cast<double>(summary.launches.value_or(0)) / static_cast<double>(shape.launches);
    summary.calls = std::round(share * static_cast<double>(shape.calls));
    summary.durationNs = known(summary.durationNs.value_or(missing) + share * shape.transferNs);
    if (!shape.work || run.has(FlopPerS)) {
        return;
    }
    const double flops = shape.work->flops * *summary.calls;
    const double bytes = shape.work->bytes * *summary.calls;
    const double seconds = summary.durationNs.value_or(missing) / 1e9;
    for (const auto& [metric, value] : {std::pair{Flops, flops},
                                        {flopsMetric(shape.work->precision), flops},
                                        {FlopPerS, flops / seconds},
                                        {DramBytes, bytes},
                                        {DramBytesPerS, bytes / seconds},
                                        {FlopPerDramByte, flops / bytes}}) {
        summary.metrics.set(metric, value);
        summary.metrics.markAsEstimate(metric);
    }
}

/// The mean of a compute-bound and a memory-bound kernel looks like one that waits. So several
/// kernels get the bound that holds the most of their time.
Bound prevailingBound(const Run& run, Entries entries) {
    const auto durationsNs = timeByBound(run, groupEntries(run, entries, GroupBy::Kernel));
    return std::ranges::max_element(durationsNs, {}, [](const auto& bound) { return bound.second; })
        ->first;
}

} // namespace

const LaunchConfig& configOf(const Profile& profile, std::uint32_t config) {
    static const LaunchConfig unknown;
    return config == none ? unknown : profile.configs[config];
}

DurationStats durationStats(const Profile& profile, Entries entries) {
    const auto& durations = profile.launches.durationNs;
    double count = 0;
    double totalNs = 0;
    for (const auto entry : entries) {
        if (known(durations[entry])) {
            const auto launches = profile.launchCount(entry);
            count += launches ? static_cast<double>(*launches) : missing;
            totalNs += durations[entry];
        }
    }
    const double meanNs = totalNs / count;
    if (!known(meanNs)) {
        return {};
    }
    double squares = 0;
    double minNs = std::numeric_limits<double>::max();
    double maxNs = 0;
    std::vector<double> medians;
    medians.reserve(entries.size());
    for (const auto entry : entries) {
        if (!known(durations[entry])) {
            continue;
        }
        const auto sum = sumOf(profile, entry);
        const auto launches = static_cast<double>(*sum.count);
        const double offsetNs = durations[entry] / launches - meanNs;
        const double spreadNs = launches == 1 ? 0 : sum.stddevNs.value_or(missing);
        squares += (launches - 1) * spreadNs * spreadNs + launches * offsetNs * offsetNs;
        // With the missing value first, std::min and std::max keep it.
        minNs = sum.minNs ? std::min(minNs, *sum.minNs) : missing;
        maxNs = sum.maxNs ? std::max(maxNs, *sum.maxNs) : missing;
        medians.push_back(launches == 1 ? durations[entry] : sum.medianNs.value_or(missing));
    }
    const bool hasMedian = medians.size() == 1 || static_cast<double>(medians.size()) == count;
    return {meanNs, hasMedian ? known(medianOf(std::move(medians))) : std::nullopt, known(minNs),
            known(maxNs), known(std::sqrt(squares / (count - 1)))};
}

std::optional<std::uint64_t> countLaunches(const Profile& profile, Entries entries) {
    if (profile.sums.empty()) {
        return entries.size();
    }
    std::uint64_t total = 0;
    for (const auto entry : entries) {
        const auto sum = profile.launches.sum[entry];
        if (sum != none && !profile.sums[sum].count) {
            return std::nullopt;
        }
        total += sum == none ? 1 : *profile.sums[sum].count;
    }
    return total;
}

std::optional<double> totalDurationNs(const Profile& profile, Entries entries) {
    double totalNs = 0;
    bool timed = false;
    for (const auto entry : entries) {
        if (const double durationNs = profile.launches.durationNs[entry];
            std::isfinite(durationNs)) {
            totalNs += durationNs;
            timed = true;
        }
    }
    return timed ? std::optional(totalNs) : std::nullopt;
}

Summary summarise(const Run& run, Entries entries) {
    const auto& profile = run.profile();
    const auto& launches = profile.launches;
    Summary summary;
    summary.launches = countLaunches(profile, entries);
    if (entries.empty()) {
        return summary;
    }
    summary.kernel = launches.kernel[entries.front()];
    for (const auto entry : entries) {
        summary.kernel = launches.kernel[entry] == summary.kernel ? summary.kernel : none;
        if (run.hasCounters() && launches.counterRow[entry] != none) {
            summary.counterOrigin =
                std::max(summary.counterOrigin.value_or(CounterOrigin::Measured),
                         launches.counterOrigin[entry]);
        }
    }
    findLongestConfig(profile, entries, summary);
    summary.device = launches.device[summary.longestEntry];
    summary.durationNs = totalDurationNs(profile, entries);
    summary.timeSharePct =
        known(100 * summary.durationNs.value_or(missing) / run.durationNs().value_or(missing));
    summary.duration = durationStats(profile, entries);
    summary.metrics = aggregateMetrics(run, entries);
    summary.bound = summary.kernel == none && run.hasCounters() && summary.durationNs
                        ? prevailingBound(run, entries)
                        : classifyBound(summary.metrics, profile.deviceFor(summary.longestEntry));
    if (summary.kernel != none) {
        const auto& kernel = profile.kernels[summary.kernel];
        summary.name = kernel.name;
        summary.shortName = kernel.shortName;
        summary.category = kernel.category;
        summary.occupancy =
            computeOccupancy(configOf(profile, launches.config[summary.longestEntry]),
                             profile.deviceFor(summary.longestEntry));
    }
    return summary;
}

Summary summarise(const Run& run, const Grouping& grouping, std::size_t group) {
    auto summary = summarise(run, grouping.entries(group));
    summary.name = groupName(run, grouping.by, grouping.groups[group]);
    summary.shortName = groupShortName(run, grouping.by, grouping.groups[group]);
    if (grouping.by == GroupBy::Category) {
        summary.category = static_cast<Category>(grouping.groups[group].key);
    } else if (grouping.by == GroupBy::Operator || grouping.by == GroupBy::Shape) {
        summary.category = leadingCategory(run, grouping.entries(group));
    }
    if (grouping.by == GroupBy::Shape && grouping.groups[group].key != none) {
        addModelledWork(run, run.operators().shapes[grouping.groups[group].key], summary);
    }
    return summary;
}

} // namespace rafter
