#include "gpu/recorder/injection/CuptiGpu.h"

#include "gpu/recorder/cupti/CuptiChip.h"
#include "gpu/recorder/injection/Hooks.h"
#include "gpu/recorder/injection/LoadedCubins.h"
#include "gpu/recorder/injection/OwnCalls.h"
#include "gpu/recorder/injection/PcSampler.h"
#include "gpu/recorder/injection/PmSampler.h"
#include "gpu/recorder/injection/RangeProfiler.h"
#include "gpu/recorder/injection/SassCounter.h"

#include <cupti_activity.h>

namespace rafter::recorder {
namespace {

std::string uuidOf(CUdevice device) {
    CUuuid uuid{};
    if (!RAFTER_CUDA(cuDeviceGetUuid)(&uuid, device)) {
        return "device-" + std::to_string(device);
    }
    std::string text;
    for (const char byte : uuid.bytes) {
        text += std::to_string(static_cast<unsigned char>(byte)) + '-';
    }
    return text;
}

Device deviceFacts(CUdevice device) {
    const auto attribute = [device](CUdevice_attribute which) {
        int value = 0;
        RAFTER_CUDA(cuDeviceGetAttribute).raw(&value, which, device);
        return value;
    };
    const auto ifKnown = [](auto value) { return value > 0 ? std::optional(value) : std::nullopt; };
    std::array<char, 256> name{};
    RAFTER_CUDA(cuDeviceGetName).raw(name.data(), static_cast<int>(name.size()) - 1, device);
    std::size_t memoryBytes = 0;
    RAFTER_CUDA(cuDeviceTotalMem).raw(&memoryBytes, device);
    const double memoryClockHz = 1e3 * attribute(CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE);
    const double busBytes = attribute(CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH) / 8.0;

    Device facts{.name = name.data(),
                 .smCount = ifKnown(attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)),
                 .smClockHz = ifKnown(1e3 * attribute(CU_DEVICE_ATTRIBUTE_CLOCK_RATE)),
                 .dramBytesPerS = ifKnown(2 * memoryClockHz * busBytes),
                 .l2Bytes =
                     ifKnown(static_cast<double>(attribute(CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE))),
                 .memoryBytes = ifKnown(static_cast<double>(memoryBytes))};
    if (const int major = attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR); major > 0) {
        facts.computeCapability = {major, attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)};
    }
    return facts;
}

} // namespace

DeviceEvent CuptiGpu::describe(std::uint32_t device) {
    const std::scoped_lock lock(m_mutex);
    const auto [entry, added] = m_devices.try_emplace(device);
    if (added) {
        const auto ordinal = static_cast<CUdevice>(device);
        entry->second = {uuidOf(ordinal), deviceFacts(ordinal)};
    }
    return entry->second;
}

Result<std::unique_ptr<Chip>> CuptiGpu::openChip(std::uint32_t device) {
    const OwnCalls own(nullptr);
    auto chip = CuptiChip::openDevice(device);
    endCountingFirstAtExit();
    return chip;
}

std::unique_ptr<Counters> CuptiGpu::counters(Context context, std::uint32_t device,
                                             const MetricRequest& request) {
    return makeRangeProfiler(context, device, request);
}

std::unique_ptr<Sampler> CuptiGpu::sampler(Context context, std::uint32_t device) {
    return makePmSampler(context, device, describe(device).device.dramBytesPerS.value_or(missing));
}

std::unique_ptr<CodeProbe> CuptiGpu::codeSampler(Context context) {
    return makePcSampler(context);
}

std::unique_ptr<CodeProbe> CuptiGpu::codeCounter(Context context, std::uint32_t device) {
    return makeSassCounter(context, device);
}

std::string_view CuptiGpu::cubin(std::uint32_t module) {
    return keptCubin(module);
}

MemoryUse CuptiGpu::memoryUse(Context context) {
    const OwnCalls own(context);
    std::size_t freeBytes = 0;
    std::size_t totalBytes = 0;
    RAFTER_CUDA(cuMemGetInfo).raw(&freeBytes, &totalBytes);
    return {static_cast<double>(totalBytes - freeBytes), static_cast<double>(freeBytes)};
}

std::int64_t CuptiGpu::nowNs() {
    std::uint64_t timestamp = 0;
    RAFTER_CUPTI(cuptiGetTimestamp).raw(&timestamp);
    return static_cast<std::int64_t>(timestamp);
}

void CuptiGpu::synchronize(Context context) {
    const OwnCalls own(context);
    RAFTER_CUDA(cuCtxSynchronize).raw();
}

void CuptiGpu::traceKernels(bool on) {
    const OwnCalls own(nullptr);
    const auto& toggle =
        on ? RAFTER_CUPTI(cuptiActivityEnable) : RAFTER_CUPTI(cuptiActivityDisable);
    toggle.raw(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL);
}

void CuptiGpu::flushRecords(bool all) {
    const OwnCalls own(nullptr);
    RAFTER_CUPTI(cuptiActivityFlushAll).raw(all ? CUPTI_ACTIVITY_FLAG_FLUSH_FORCED : 0);
}

} // namespace rafter::recorder
