#include "gpu/recorder/cupti/Libraries.h"
#include "gpu/recorder/injection/Hooks.h"

#include <cupti.h>

namespace rafter::recorder {
namespace {

/// Small, because a crash loses the buffer that is being filled.
constexpr std::size_t bufferBytes = 256 << 10;

// Later versions of these records only add fields at the end.
using KernelActivity = CUpti_ActivityKernel9;
using CopyActivity = CUpti_ActivityMemcpy5;
using PeerCopyActivity = CUpti_ActivityMemcpyPtoP4;
using MemsetActivity = CUpti_ActivityMemset4;

KernelRecord kernelRecord(const KernelActivity& kernel) {
    const auto count = [](std::int32_t value) { return static_cast<std::uint32_t>(value); };
    LaunchConfig config{
        .grid = Dim3{count(kernel.gridX), count(kernel.gridY), count(kernel.gridZ)},
        .block = Dim3{count(kernel.blockX), count(kernel.blockY), count(kernel.blockZ)},
        .registersPerThread = kernel.registersPerThread + 0U,
        .sharedBytes = count(kernel.staticSharedMemory + kernel.dynamicSharedMemory)};
    if (const std::uint32_t carveOutBytes = kernel.sharedMemoryExecuted; carveOutBytes > 0) {
        config.carveOutBytes = carveOutBytes;
    }
    return {kernel.correlationId,
            kernel.deviceId,
            kernel.streamId,
            kernel.name == nullptr ? "" : kernel.name,
            config,
            count(kernel.dynamicSharedMemory),
            kernel.start,
            kernel.end};
}

TransferKind kindOfCopy(std::uint8_t kind) {
    switch (kind) {
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOA:
        return TransferKind::HostToDevice;
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOH:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOH:
        return TransferKind::DeviceToHost;
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_DTOA:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOD:
    case CUPTI_ACTIVITY_MEMCPY_KIND_ATOA:
        return TransferKind::DeviceToDevice;
    case CUPTI_ACTIVITY_MEMCPY_KIND_PTOP:
        return TransferKind::PeerToPeer;
    case CUPTI_ACTIVITY_MEMCPY_KIND_HTOH:
        return TransferKind::HostToHost;
    default:
        return TransferKind::Other;
    }
}

TransferRecord transferRecord(const auto& transfer, TransferKind kind) {
    return {transfer.correlationId, transfer.deviceId, kind, transfer.bytes, transfer.start,
            transfer.end,           transfer.streamId};
}

void addRecord(LaunchLog& log, const CUpti_Activity* record) {
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
        log.add(kernelRecord(*reinterpret_cast<const KernelActivity*>(record)));
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
        const auto& copy = *reinterpret_cast<const CopyActivity*>(record);
        auto transfer = transferRecord(copy, kindOfCopy(copy.copyKind));
        transfer.isPageable = copy.srcKind == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE ||
                              copy.dstKind == CUPTI_ACTIVITY_MEMORY_KIND_PAGEABLE;
        log.add(transfer);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY2) {
        log.add(transferRecord(*reinterpret_cast<const PeerCopyActivity*>(record),
                               TransferKind::PeerToPeer));
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
        log.add(
            transferRecord(*reinterpret_cast<const MemsetActivity*>(record), TransferKind::Memset));
    }
}

void CUPTIAPI giveBuffer(std::uint8_t** buffer, std::size_t* size, std::size_t* mostRecords) {
    *buffer = static_cast<std::uint8_t*>(std::malloc(bufferBytes));
    *size = *buffer == nullptr ? 0 : bufferBytes;
    *mostRecords = 0;
}

void CUPTIAPI takeBuffer(CUcontext context, std::uint32_t stream, std::uint8_t* buffer, std::size_t,
                         std::size_t usedBytes) {
    if (auto* session = activeSession()) {
        CUpti_Activity* record = nullptr;
        while (RAFTER_CUPTI(cuptiActivityGetNextRecord).raw(buffer, usedBytes, &record) ==
               CUPTI_SUCCESS) {
            addRecord(session->log(), record);
        }
        std::size_t dropped = 0;
        RAFTER_CUPTI(cuptiActivityGetNumDroppedRecords).raw(context, stream, &dropped);
        if (dropped > 0) {
            session->log().addDropped(dropped);
        }
    }
    std::free(buffer);
}

} // namespace

Result<void> hookActivityRecords() {
    RAFTER_TRY(RAFTER_CUPTI(cuptiActivityRegisterCallbacks)(giveBuffer, takeBuffer));
    for (const auto kind : {CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL, CUPTI_ACTIVITY_KIND_MEMCPY,
                            CUPTI_ACTIVITY_KIND_MEMCPY2, CUPTI_ACTIVITY_KIND_MEMSET}) {
        RAFTER_TRY(RAFTER_CUPTI(cuptiActivityEnable)(kind));
    }
    return {};
}

} // namespace rafter::recorder
