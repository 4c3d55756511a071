#pragma once

#include "model/profile/Profile.h"

namespace rafter {

/// A kernel, a copy, a memset or a whole graph, at its place in time.
struct WorkItem {
    enum class Kind : std::uint8_t { Kernel, Communication, Transfer, Graph };

    std::int64_t startNs;
    std::int64_t endNs;
    std::uint32_t index; ///< In the launches, the transfers or the graph runs.
    Kind kind;

    bool isLaunch() const { return kind <= Kind::Communication; }
    /// The slice of the call that started it, or `none`.
    std::uint32_t call(const Profile& profile) const {
        return isLaunch()               ? profile.launches.call[index]
               : kind == Kind::Transfer ? profile.transfers[index].call
                                        : profile.timeline.graphRuns[index].call;
    }
};

/// Work that has been submitted to an idle GPU starts sooner than this, unless the GPU is busy with
/// work that was not recorded.
inline constexpr std::int64_t longestQueueNs = 20'000'000;

/// For each device, the work that has a start and a duration, by start.
using WorkByDevice = std::vector<std::vector<WorkItem>>;

WorkByDevice workByDevice(const Profile& profile);

} // namespace rafter
