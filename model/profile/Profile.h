#pragma once

#include "model/profile/Capture.h"
#include "model/profile/CounterTable.h"
#include "model/profile/Device.h"
#include "model/profile/Launch.h"
#include "model/profile/names/Kernel.h"
#include "model/profile/timeline/CallTotals.h"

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
    std::uint32_t stream = none;
    std::uint16_t process = 0;
    std::uint32_t call = none;      ///< The slice of the API call that started it.
    std::optional<bool> isPageable; ///< Whether its side on the host is; empty if unknown.

    bool crossesHost() const {
        return kind == TransferKind::HostToDevice || kind == TransferKind::DeviceToHost;
    }
};

/// The place of a profile's GPUs in a distributed job.
struct Job {
    std::vector<std::uint32_t> rankOfDevice; ///< Empty where the ranks are the devices' indices.
    std::optional<std::uint32_t> worldSize;
    std::int64_t clockStartNs = 0; ///< What to add to the times before they meet another rank's.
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
    Crashed,       ///< The program or the profiler stopped with an error.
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
    Timeline timeline;
    Job job;

    std::uint32_t rankOf(std::uint16_t device) const {
        return device < job.rankOfDevice.size() ? job.rankOfDevice[device] : device;
    }

    /// The device of a launch, with only the SMs that the launch could use.
    Device deviceFor(std::size_t entry) const;

    /// Whole only if the launch has a start and a duration.
    Interval timeOf(std::size_t entry) const {
        return Interval::lasting(launches.startNs[entry], launches.durationNs[entry]);
    }

    /// "forward/attention"; empty for `none`.
    std::string rangePath(std::uint32_t range) const;

    /// How many launches an entry stands for; empty if the source does not say.
    std::optional<std::uint64_t> launchCount(std::size_t entry) const {
        const auto sum = sums.empty() ? none : launches.sum[entry];
        return sum == none ? 1 : sums[sum].count;
    }

    /// False for a GPU of AMD or Intel, on which NVIDIA's tools and Rafter's recorder do not run.
    bool mayBeOfNvidia() const;

    bool has(Caveat caveat) const;
    bool hasWarning(std::string_view id) const;
};

} // namespace rafter
