#include "model/import/formats/nsys/SqliteDevices.h"

namespace rafter::nsys_sqlite {
namespace {

enum Column { Id, OldId, Name, Major, Minor, SmCount, Clock, Bandwidth, L2, Memory };

struct GpuTable {
    const char* name;
    std::array<const char*, 10> columns;
    double rateScale; ///< To Hz and bytes per second.
};

constexpr std::array gpuTables{
    GpuTable{"TARGET_INFO_GPU",
             {"id", "deviceId", "name", "computeMajor", "computeMinor", "smCount", "clockRate",
              "memoryBandwidth", "l2CacheSize", "totalMemory"},
             1},
    GpuTable{"TARGET_INFO_CUDA_GPU",
             {"id", "deviceId", "name", "computeCapabilityMajor", "computeCapabilityMinor",
              "numMultiprocessors", "coreClockRate", "globalMemoryBandwidth", "l2CacheSize",
              "globalMemorySize"},
             1e3},
};

void describe(Device& device, const SqliteRow& row, double rateScale) {
    const auto fillGap = [&row](std::optional<double>& field, Column column, double scale) {
        if (!field && row.integer(column) > 0) {
            field = static_cast<double>(*row.integer(column)) * scale;
        }
    };
    const auto isCount = [&row](Column column, int least) {
        return row.integer(column) >= least &&
               row.integer(column) <= std::numeric_limits<int>::max();
    };
    if (device.name.empty()) {
        device.name = row.text(Name);
    }
    if (!device.computeCapability && isCount(Major, 1) && isCount(Minor, 0)) {
        device.computeCapability = {static_cast<int>(*row.integer(Major)),
                                    static_cast<int>(*row.integer(Minor))};
    }
    if (!device.smCount && isCount(SmCount, 1)) {
        device.smCount = static_cast<int>(*row.integer(SmCount));
    }
    fillGap(device.smClockHz, Clock, rateScale);
    fillGap(device.dramBytesPerS, Bandwidth, rateScale);
    fillGap(device.l2Bytes, L2, 1);
    fillGap(device.memoryBytes, Memory, 1);
}

} // namespace

Devices::Devices(Database& database, ProfileBuilder& builder) : m_builder(builder) {
    for (const auto& table : gpuTables) {
        database.forEachRow(
            table.name, {table.columns.begin(), table.columns.end()}, [&](const SqliteRow& row) {
                const auto id = row.integer(Id).value_or(row.integer(OldId).value_or(0));
                describe(m_gpus[id], row, table.rateScale);
            });
    }
    const auto smsIn = [](const SqliteRow& row, std::size_t column) {
        constexpr std::int64_t mostSms = 1'000'000;
        const auto count = row.integer(column);
        return count > 0 && *count < mostSms ? std::optional<int>(*count) : std::nullopt;
    };
    database.forEachRow("TARGET_INFO_CUDA_DEVICE", {"pid", "cudaId", "gpuId", "numMultiprocessors"},
                        [&](const SqliteRow& row) {
                            if (row.integer(0) && row.integer(1) && row.integer(2)) {
                                m_gpuIds[{*row.integer(0), *row.integer(1)}] = *row.integer(2);
                                // A process on a MIG slice sees fewer SMs than the GPU has.
                                if (const auto count = smsIn(row, 3)) {
                                    m_gpus[*row.integer(2)].smCount = count;
                                }
                            }
                        });
    database.forEachRow(
        "TARGET_INFO_CUDA_CONTEXT_INFO", {"processId", "contextId", "numMultiprocessors"},
        [&](const SqliteRow& row) {
            if (const auto count = smsIn(row, 2); count && row.integer(0) && row.integer(1)) {
                m_contextSms[{*row.integer(0), *row.integer(1)}] = *count;
            }
        });
}

std::optional<int> Devices::smsOfContext(std::int64_t pid, std::int64_t context) const {
    const auto found = m_contextSms.find({pid, context});
    return found == m_contextSms.end() ? std::nullopt : std::optional(found->second);
}

std::uint16_t Devices::index(std::int64_t pid, std::int64_t cudaId) {
    const auto mapped = m_gpuIds.find({pid, cudaId});
    return use(mapped == m_gpuIds.end() ? cudaId : mapped->second);
}

void Devices::useFirstIfNoneUsed() {
    if (m_builder.profile().devices.empty() && !m_gpus.empty()) {
        use(m_gpus.begin()->first);
    }
}

std::uint16_t Devices::use(std::int64_t gpuId) {
    auto& devices = m_builder.profile().devices;
    const auto known = devices.size();
    const auto index = m_builder.device(gpuId);
    if (index == known) {
        devices[index] = m_gpus[gpuId];
        m_builder.profile().job.rankOfDevice.push_back(static_cast<std::uint32_t>(gpuId));
    }
    return index;
}

} // namespace rafter::nsys_sqlite
