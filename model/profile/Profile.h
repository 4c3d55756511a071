#pragma once

#include "model/profile/Capture.h"
#include "model/profile/CounterTable.h"
#include "model/profile/Device.h"
#include "model/profile/Launch.h"
#include "model/profile/names/Kernel.h"

#include <map>
#include <string>
#include <vector>

namespace rafter {

/// A node of the tree of NVTX ranges and framework annotations: one per path, however often it ran.
struct Range {
    std::string name;
    std::uint32_t parent = none; ///< Always an earlier node.
};

/// Totals of one range. GPU time is here only when launches cannot be tied to the range.
struct RangeTotal {
    std::string name; ///< A path where the source knows the nesting.
    std::optional<std::uint64_t> instances;
    std::optional<double> cpuNs;
    std::optional<double> projectedNs; ///< From its first GPU operation to its last, gaps included.
    std::optional<double> kernelNs;
    std::optional<std::uint64_t> kernelLaunches;
};

enum class TransferKind : std::uint8_t {
    HostToDevice,
    DeviceToHost,
    DeviceToDevice,
    PeerToPeer,
    HostToHost,
    Memset,
    Other,
};

/// A memory copy or memset, or the total of `count` of them.
struct Transfer {
    TransferKind kind = TransferKind::Other;
    std::uint16_t device = 0;
    std::uint32_t range = none;
    std::uint64_t count = 1;
    std::int64_t startNs = noTime;
    double durationNs = missing;
    double bytes = missing;
};

/// The calls of one CUDA API function, in CPU time.
struct ApiTotal {
    std::string name;
    std::optional<std::uint64_t> calls;
    std::optional<double> totalNs;
    std::optional<double> minNs;
    std::optional<double> maxNs;
};

struct Warning {
    std::string id;      ///< Stable, for scripts: "truncated".
    std::string message; ///< Whole sentences, with no path in them.
    std::uint64_t count = 1;
};

/// The warnings that change what can be concluded from a profile.
enum class Caveat {
    Truncated,     ///< The file ends early.
    Filtered,      ///< It is an export of some of the launches.
    SuspectUnits,  ///< Times or bandwidths are implausible as written.
    DifferentGpus, ///< Its counters were joined from another GPU model.
};

/// One run of a program, in base units. Made by a ProfileBuilder, and then shared as const.
struct Profile {
    Capture capture;
    std::vector<Device> devices; ///< Never empty.
    std::vector<Kernel> kernels;
    std::vector<LaunchConfig> configs;
    std::vector<LaunchSum> sums;
    LaunchTable launches;
    CounterTable counters;
    std::vector<Range> ranges;
    std::vector<RangeTotal> rangeTotals;
    NameTable operators;
    std::vector<Transfer> transfers;
    std::vector<ApiTotal> apiTotals;
    std::vector<Warning> warnings;

    /// "forward/attention"; empty for `none`.
    std::string rangePath(std::uint32_t range) const;

    /// How many launches an entry stands for; empty if the source does not say.
    std::optional<std::uint64_t> launchCount(std::size_t entry) const {
        const auto sum = sums.empty() ? none : launches.sum[entry];
        return sum == none ? 1 : sums[sum].count;
    }

    bool has(Caveat caveat) const;
    bool hasWarning(std::string_view id) const;
};

} // namespace rafter
