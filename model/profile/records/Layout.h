#pragma once

#include "model/profile/Profile.h"
#include "model/profile/records/Fields.h"

// What each record of a .rafter file holds. The order of fields here is the stored order, and
// never changes: new data goes into a new record type.
namespace rafter::records {

inline constexpr std::string_view signature = "\x89RAFTER\n";
inline constexpr std::uint32_t formatVersion = 1;
inline constexpr std::size_t fileHeadSize = signature.size() + sizeof formatVersion;

enum class RecordType : std::uint16_t {
    End = 1,
    Tool = 2,
    Settings = 3,
    Devices = 4,
    Kernels = 5,
    Configs = 6,
    Sums = 7,
    Ranges = 8,
    Operators = 9,
    CounterColumns = 10,
    CounterRows = 11,
    Launches = 12,
    Groups = 13,
    Transfers = 14,
    RangeTotals = 15,
    ApiTotals = 16,
    Warnings = 17,
    SliceLabels = 18,
    SliceDetails = 19,
    Slices = 20,
    LaunchKeys = 21,
    TransferOrigins = 22,
    GraphRuns = 23,
    LaunchDetails = 24,
    Job = 25,
    ConfigSms = 26,
    Code = 30,
};

struct Setting {
    std::string key;
    std::string value;
};

struct CounterColumn {
    std::string name;
    std::string unit;
};

struct CounterText {
    std::uint32_t column = none;
    std::string text;
};

struct CounterRow {
    std::vector<double> numbers;
    std::vector<CounterText> texts;
};

/// What a recorder learned about launches that it had already written. It fills the counter row
/// and the duration of each member that has none. A later entry replaces an earlier one.
struct Group {
    std::uint32_t id = none;
    std::uint32_t counterRow = none;
    double durationNs = missing;
};

/// A slice of the host's side. They may come in any order.
struct StoredSlice {
    std::uint16_t process = 0;
    std::uint64_t thread = 0;    ///< Any number that tells the process's threads apart.
    std::uint32_t label = 0;     ///< In the order of the SliceLabels records.
    std::int64_t startNs = 0;    ///< In the file, the difference from the row before in its record.
    double durationNs = missing; ///< Missing for a range that was never closed.
    std::uint64_t key = 0;       ///< As in HostEvent. LaunchKeys holds one for each launch.
    std::uint32_t detail = none;
};

/// One for each transfer, in their order.
struct TransferOrigin {
    std::uint64_t key = 0;
    std::uint16_t process = 0;
    std::uint32_t stream = none;
    std::optional<bool> isPageable;
};

struct StoredGraphRun {
    std::int64_t startNs = 0;
    double durationNs = missing;
    std::uint16_t device = 0;
    std::uint16_t process = 0;
    std::uint32_t stream = none;
    std::uint64_t key = 0;
};

struct ConfigSms {
    std::uint32_t config = none;
    int smCount = 0;
};

auto fieldsOf(Is<StoredSlice> auto& row) {
    return std::tie(row.process, row.thread, row.label, row.startNs, row.durationNs, row.key,
                    row.detail);
}
auto fieldsOf(Is<TransferOrigin> auto& row) {
    return std::tie(row.key, row.process, row.stream, row.isPageable);
}
auto fieldsOf(Is<StoredGraphRun> auto& row) {
    return std::tie(row.startNs, row.durationNs, row.device, row.process, row.stream, row.key);
}
auto fieldsOf(Is<ConfigSms> auto& row) {
    return std::tie(row.config, row.smCount);
}

/// Launches by column. `startNs` holds the difference from the launch before, modulo 2^64.
struct LaunchBlock {
    LaunchTable launches;
    std::vector<std::uint32_t> group; ///< Empty if no launch of the block is in a group.
};

auto fieldsOf(Is<Setting> auto& row) {
    return std::tie(row.key, row.value);
}
auto fieldsOf(Is<CounterColumn> auto& row) {
    return std::tie(row.name, row.unit);
}
auto fieldsOf(Is<CounterText> auto& row) {
    return std::tie(row.column, row.text);
}
auto fieldsOf(Is<CounterRow> auto& row) {
    return std::tie(row.numbers, row.texts);
}
auto fieldsOf(Is<Group> auto& row) {
    return std::tie(row.id, row.counterRow, row.durationNs);
}
auto fieldsOf(Is<LaunchBlock> auto& block) {
    return std::tie(block.launches, block.group);
}

} // namespace rafter::records

namespace rafter {

auto fieldsOf(records::Is<ComputeCapability> auto& row) {
    return std::tie(row.major, row.minor);
}
auto fieldsOf(records::Is<Device> auto& row) {
    return std::tie(row.name, row.computeCapability, row.smCount, row.smClockHz, row.dramBytesPerS,
                    row.l2Bytes, row.memoryBytes);
}
auto fieldsOf(records::Is<Kernel> auto& row) {
    return std::tie(row.name);
}
auto fieldsOf(records::Is<LaunchConfig> auto& row) {
    return std::tie(row.grid, row.block, row.registersPerThread, row.sharedBytes,
                    row.carveOutBytes);
}
auto fieldsOf(records::Is<LaunchSum> auto& row) {
    return std::tie(row.count, row.minNs, row.maxNs, row.medianNs, row.stddevNs);
}
auto fieldsOf(records::Is<Range> auto& row) {
    return std::tie(row.name, row.parent);
}
auto fieldsOf(records::Is<LaunchTable> auto& table) {
    return std::tie(table.kernel, table.config, table.startNs, table.durationNs, table.stream,
                    table.device, table.process, table.range, table.op, table.sum, table.counterRow,
                    table.counterOrigin);
}
auto fieldsOf(records::Is<Transfer> auto& row) {
    return std::tie(row.kind, row.device, row.range, row.count, row.startNs, row.durationNs,
                    row.bytes);
}
auto fieldsOf(records::Is<RangeTotal> auto& row) {
    return std::tie(row.name, row.instances, row.cpuNs, row.projectedNs, row.kernelNs,
                    row.kernelLaunches);
}
auto fieldsOf(records::Is<ApiTotal> auto& row) {
    return std::tie(row.name, row.calls, row.totalNs, row.minNs, row.maxNs);
}
auto fieldsOf(records::Is<SliceLabel> auto& row) {
    return std::tie(row.kind, row.name);
}
auto fieldsOf(records::Is<Argument> auto& row) {
    return std::tie(row.type, row.dims, row.strides, row.value);
}
auto fieldsOf(records::Is<CollectiveCall> auto& row) {
    return std::tie(row.kind, row.inputBytes, row.outputBytes, row.group, row.groupSize);
}
auto fieldsOf(records::Is<SliceDetail> auto& row) {
    return std::tie(row.arguments, row.collective);
}
auto fieldsOf(records::Is<LaunchDetail> auto& row) {
    return std::tie(row.launch, row.detail);
}
auto fieldsOf(records::Is<Job> auto& row) {
    return std::tie(row.rankOfDevice, row.worldSize);
}
auto fieldsOf(records::Is<Warning> auto& row) {
    return std::tie(row.id, row.message, row.count);
}

} // namespace rafter
