#pragma once

#include "model/base/Result.h"
#include "model/profile/ProfileBuilder.h"
#include "model/profile/timeline/TimelineBuilder.h"

#include <stop_token>

namespace rafter {

/// Where and when a kernel, a copy or a memset ran, and which call it came from.
struct TracedWork {
    Interval time;
    std::uint16_t device = 0;
    std::uint16_t process = 0;
    std::uint32_t stream = none;
    std::optional<std::uint64_t> correlation;
    bool isPlaced = true; ///< False if `time` tells only how long it took.

    std::int64_t startNs() const { return isPlaced && time.hasStart() ? time.startNs : noTime; }
};

/// HostEvent::key for a number that a source may leave out, and that may be zero.
inline std::uint64_t keyOf(std::optional<std::uint64_t> number) {
    return number ? *number + 1 : noKey;
}

/// Makes a Profile from the events of a trace, which may come in any order.
class TraceBuilder {
public:
    ProfileBuilder& builder() { return m_builder; }
    TimelineBuilder& host() { return m_host; }

    void reserveLaunches(std::size_t count);
    void addLaunch(std::uint32_t kernel, const LaunchConfig& config, const TracedWork& work);
    void addTransfer(TransferKind kind, double bytes, std::optional<bool> isPageable,
                     const TracedWork& work);
    void addGraphRun(const TracedWork& work);

    Result<Profile> finish(std::string tool, const std::stop_token& stop) &&;

private:
    std::uint32_t configIndex(const LaunchConfig& config);
    void findCalls();
    void findOperators();
    void divideGridsGivenInThreads();

    ProfileBuilder m_builder;
    TimelineBuilder m_host;
    std::vector<std::uint64_t> m_launchKeys;
    std::vector<std::uint64_t> m_transferKeys;
    std::vector<std::pair<std::uint16_t, std::uint64_t>> m_graphKeys;
    /// Indices of configurations by hash, which spares most launches the builder's search.
    std::vector<std::uint32_t> m_recentConfigs = std::vector<std::uint32_t>(4096, none);
};

/// Range, or LibraryRange for a name that only a library would give.
SliceKind rangeKindOf(std::string_view name);

/// Operator, or Backward for one of autograd's.
SliceKind operatorKindOf(std::string_view name);

} // namespace rafter
