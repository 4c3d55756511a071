#pragma once

#include "model/profile/Profile.h"

#include <map>
#include <string_view>

namespace rafter {

/// Fills a Profile, storing each kernel, configuration and range once.
class ProfileBuilder {
public:
    /// For the tables that need no interning: capture, launches, counters, transfers, totals.
    Profile& profile() { return m_profile; }

    /// The kernel with this name, mangled or not.
    std::uint32_t kernel(std::string_view name);

    /// A new kernel even if the name is taken, for sources that cut names short.
    std::uint32_t distinctKernel(std::string_view name);

    /// `none` for a configuration of which nothing is known.
    std::uint32_t config(const LaunchConfig& config);

    /// The child of `parent` (`none` for the top level) with this name.
    std::uint32_t range(std::uint32_t parent, std::string_view name);

    /// The device that the source numbers `sourceId`, added blank on first use.
    std::uint16_t device(std::int64_t sourceId);

    /// The ordinal of the process that the source numbers `sourceId`.
    std::uint16_t process(std::int64_t sourceId);

    /// The value for Launch::sum.
    std::uint32_t sum(const LaunchSum& sum);

    /// Adds a warning. A repeated id keeps its first message and raises the count.
    void warn(std::string_view id, std::string message, std::uint64_t count = 1);

    /// Names and categorises the kernels, adds a blank device if there is none, and takes negative
    /// and infinite durations as missing. All text is then printable UTF-8, but for what the caller
    /// put into the capture, counters and operators.
    Profile finish() &&;

private:
    void dropImpossibleDurations();
    void categoriseByOperator();

    Profile m_profile;
    NameTable m_spellings;
    std::vector<std::uint32_t> m_kernelOfSpelling;
    std::map<LaunchConfig, std::uint32_t> m_configs;
    NameTable m_rangeNames;
    std::unordered_map<std::uint64_t, std::uint32_t> m_ranges;
    std::map<std::int64_t, std::uint16_t> m_devices;
    std::map<std::int64_t, std::uint16_t> m_processes;
};

} // namespace rafter
