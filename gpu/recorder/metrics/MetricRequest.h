#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace rafter::recorder {

enum class MetricSet : std::uint8_t { Time, Quick, Memory, Roofline, Default, Full, Source };

struct MetricSetInfo {
    MetricSet set;
    std::string_view name;
    std::string_view description;
};

/// In the order of the enumeration.
inline constexpr std::array metricSets{
    MetricSetInfo{MetricSet::Time, "time", "durations, launch sizes, ranges and copies"},
    MetricSetInfo{MetricSet::Quick, "quick", "time, and throughputs, occupancy and DRAM traffic"},
    MetricSetInfo{MetricSet::Memory, "memory", "quick, and caches, coalescing, banks and atomics"},
    MetricSetInfo{MetricSet::Roofline, "roofline", "quick, and operations, traffic and roofs"},
    MetricSetInfo{MetricSet::Default, "default", "all that the tables, charts and findings use"},
    MetricSetInfo{MetricSet::Full, "full", "default, and each pipe, scheduler and cache operation"},
    MetricSetInfo{MetricSet::Source, "source", "full, and samples and counts for each line"},
};

constexpr std::string_view nameOf(MetricSet set) {
    return metricSets.at(static_cast<std::size_t>(set)).name;
}

/// The counters that the user asked for, before a chip is known.
struct MetricRequest {
    MetricSet set = MetricSet::Default;
    std::vector<std::string> names; ///< On top of the set: ncu's names, or the catalogue's ids.

    bool needsCode() const { return set == MetricSet::Source; }
    bool needsCounters() const { return set != MetricSet::Time || !names.empty(); }
};

} // namespace rafter::recorder
