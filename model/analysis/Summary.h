#pragma once

#include "model/analysis/Bound.h"
#include "model/analysis/Grouping.h"
#include "model/analysis/Occupancy.h"

namespace rafter {

/// Of one launch's duration.
struct DurationStats {
    std::optional<double> meanNs;
    std::optional<double> medianNs;
    std::optional<double> minNs;
    std::optional<double> maxNs;
    std::optional<double> stddevNs;
};

/// All that is known of a set of launches. About a kilobyte: make it for the rows in view.
struct Summary {
    std::string name;
    std::string shortName;
    std::uint32_t kernel = none;       ///< `none` unless all launches are of one kernel.
    std::optional<Category> category;  ///< Likewise, or that of most of an operator's time.
    std::uint32_t config = none;       ///< `none` unless all launches have the same one.
    std::uint32_t longestEntry = none; ///< A launch of the configuration that takes the most time.
    std::uint16_t device = 0;

    std::optional<std::uint64_t> launches;
    std::optional<double> calls; ///< By shape: those of the operator.
    /// By shape, it includes the operator's memsets and copies.
    std::optional<double> durationNs;
    std::optional<double> timeSharePct; ///< Of the whole run, whatever the filter.
    DurationStats duration;

    MetricValues metrics; ///< Counts and bytes are totals over the launches.
    Bound bound = Bound::Unknown;
    std::optional<Occupancy> occupancy; ///< Of `longestEntry`.
    /// The least direct origin among its counters; empty if it has none.
    std::optional<CounterOrigin> counterOrigin;
};

/// Named after the kernel, if there is only one.
Summary summarise(const Run& run, Entries entries);

Summary summarise(const Run& run, const Grouping& grouping, std::size_t group);

/// An empty configuration for `none`.
const LaunchConfig& configOf(const Profile& profile, std::uint32_t config);

DurationStats durationStats(const Profile& profile, Entries entries);

/// Empty if an entry does not say how many launches it stands for.
std::optional<std::uint64_t> countLaunches(const Profile& profile, Entries entries);

/// Empty if no entry has a duration.
std::optional<double> totalDurationNs(const Profile& profile, Entries entries);

} // namespace rafter
