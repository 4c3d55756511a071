#pragma once

#include "model/profile/GpuWork.h"

#include <array>

namespace rafter {

/// The GPUs and the stretch of time that a figure is about. An empty field means all.
struct Scope {
    std::optional<std::uint32_t> rank;
    std::optional<Interval> window;

    bool holds(const Profile& profile, std::uint16_t device) const {
        return !rank || profile.rankOf(device) == *rank;
    }
    bool operator==(const Scope&) const = default;
};

/// Why the GPU had nothing to do.
enum class IdleCause : std::uint8_t {
    Launching, ///< The host launches more slowly than the GPU works.
    Queued,    ///< The work was submitted: launch latency, or a dependency.
    Input,
    Sync,
    Copy, ///< The host was inside a copy, or waiting for one.
    Allocator,
    Compiler,
    HostCollective,
    Profiler,
    HostCode, ///< A long stretch of anything else on the host.
    Unrecorded,
    Unknown, ///< The work that ends the gap has no launch call.
};
inline constexpr std::size_t idleCauseCount = static_cast<std::size_t>(IdleCause::Unknown) + 1;

/// The name in JSON: "host_code".
std::string_view idleCauseId(IdleCause cause);
/// For people: "Host code".
std::string_view idleCauseLabel(IdleCause cause);

/// A stretch in which a GPU was idle for one cause.
struct Gap {
    Interval time;
    std::uint16_t device = 0;
    IdleCause cause = IdleCause::Unknown;
    std::uint32_t slice = none; ///< What the host was doing: an operator, a function or a range.
};

/// The idle time for which host events of one name are to blame.
struct Blame {
    std::string name;
    IdleCause cause = IdleCause::Unknown;
    double durationNs = 0;
    std::uint64_t count = 0;
    Gap longest;
};

/// How the time between a GPU's first operation and its last one was spent. Work that overlaps
/// counts once.
struct GpuTime {
    double spanNs = 0;
    double busyNs = 0;
    double computeNs = 0; ///< In kernels that do not communicate.
    double communicationNs = 0;
    double exposedCommunicationNs = 0; ///< While no other kernel runs.
    double exposedHostCopiesNs = 0;    ///< While no kernel runs.

    double idleNs() const { return spanNs - busyNs; }
    void add(const GpuTime& other);
};

/// The GpuTime of all GPUs together, and what their idle time went to.
struct Activity : GpuTime {
    std::vector<GpuTime> byDevice;
    // These four add up to the idle time.
    double hostLateNs = 0; ///< Nothing was submitted.
    double inLaunchNs = 0; ///< The launch call was under way.
    double queuedNs = 0;
    double unknownNs = 0;
    std::array<double, idleCauseCount> byCauseNs{};
    double shortGapsNs = 0;   ///< In whole gaps that launching kernel by kernel can explain.
    std::vector<Blame> blame; ///< Longest first.
    std::vector<Gap> gaps;    ///< Those of 10 µs or more, by device and then by time.

    double causedBy(IdleCause cause) const { return byCauseNs[static_cast<std::size_t>(cause)]; }
    /// The longest with this cause, or null.
    const Blame* worst(IdleCause cause) const;
};

/// Empty for a profile with no timeline, and where replay or a filter has disturbed it.
std::optional<Activity> activityOf(const Profile& profile, const WorkByDevice& allWork,
                                   const Scope& scope = {});

} // namespace rafter
