#pragma once

#include "model/profile/records/Layout.h"
#include "model/profile/records/StoredCode.h"

// What a recorded process tells rafter-record. Both ends come from one build, so this is no stored
// format. Indices count the rows that this process has sent.
namespace rafter::recorder {

/// Ties a call's slice to the work that it started.
constexpr std::uint64_t keyOf(std::uint32_t correlation) {
    return std::uint64_t{correlation} + 1;
}

struct DeviceEvent {
    std::string uuid; ///< Tells GPUs apart across processes; never stored.
    Device device;
};

struct LaunchEvent {
    std::uint32_t kernel = none;
    LaunchConfig config;
    std::int64_t startNs = noTime;
    double durationNs = missing; ///< Missing if the launch was disturbed or not timed.
    std::uint32_t stream = none;
    std::uint16_t device = 0;
    std::uint32_t range = none;
    std::uint32_t group = none;
    bool measured = false; ///< Whether counters were read on this very launch.
    std::uint64_t callKey = 0;
    int smCount = 0; ///< Of its green context; 0 for the whole GPU.
};

enum class CounterExtent : std::uint8_t { Nothing, Sampled, Some, All };

/// The counters of the launches in `groups`. Unless they are all, they add to the earlier ones.
struct CounterEvent {
    std::vector<std::uint32_t> groups;
    std::vector<std::string> names;
    std::vector<double> values;
    CounterExtent extent = CounterExtent::All;
};

struct Progress {
    std::uint64_t done = 0;
    std::uint64_t total = 0; ///< 0 if unknown.
    std::string text;

    bool operator==(const Progress&) const = default;
};

struct Batch {
    std::optional<std::int64_t> originNs; ///< When the process began to record.
    std::vector<records::Setting> settings;
    std::vector<DeviceEvent> devices;
    std::vector<std::string> kernels;
    std::vector<Range> ranges;
    /// For each new group, the earlier group whose counters stand in if it gets none, or `none`.
    std::vector<std::uint32_t> groups;
    std::vector<CounterEvent> counters;
    std::vector<records::StoredCode> code;
    std::vector<LaunchEvent> launches;
    std::vector<Transfer> transfers;
    std::vector<records::TransferOrigin> transferOrigins; ///< One for each transfer.
    std::vector<SliceLabel> sliceLabels;
    /// A range comes twice under one key: with no duration when it opens, and again when it closes.
    std::vector<records::StoredSlice> slices;
    std::vector<Warning> warnings;
    std::optional<Progress> progress;
    std::string failure; ///< Why the process cannot be recorded as asked.
    bool last = false;
};

auto fieldsOf(records::Is<DeviceEvent> auto& row) {
    return std::tie(row.uuid, row.device);
}
auto fieldsOf(records::Is<LaunchEvent> auto& row) {
    return std::tie(row.kernel, row.config, row.startNs, row.durationNs, row.stream, row.device,
                    row.range, row.group, row.measured, row.callKey, row.smCount);
}
auto fieldsOf(records::Is<CounterEvent> auto& row) {
    return std::tie(row.groups, row.names, row.values, row.extent);
}
auto fieldsOf(records::Is<Progress> auto& row) {
    return std::tie(row.done, row.total, row.text);
}
auto fieldsOf(records::Is<Batch> auto& row) {
    return std::tie(row.originNs, row.settings, row.devices, row.kernels, row.ranges, row.groups,
                    row.counters, row.code, row.launches, row.transfers, row.transferOrigins,
                    row.sliceLabels, row.slices, row.warnings, row.progress, row.failure, row.last);
}

} // namespace rafter::recorder
