#include "model/analysis/metrics/FormulaInput.h"

#include <algorithm>

namespace rafter {
namespace {

using enum Metric;

constexpr double sectorBytes = 32;
constexpr double wavefrontBytes = 128;

void deriveDram(const FormulaInput& row) {
    auto& metrics = row.metrics;
    metrics.fill(DramReadBytes, either(row.total("dram__bytes_read"),
                                       row.total("dram__sectors_read") * sectorBytes));
    metrics.fill(DramWriteBytes, either(row.total("dram__bytes_write"),
                                        row.total("dram__sectors_write") * sectorBytes));
    metrics.fill(DramBytes, row[DramReadBytes] + row[DramWriteBytes]);
    metrics.fill(DramBytes, row[DramBytesPerS] * row.seconds);
    metrics.fill(DramBytesPerS, row[DramBytes] / row.seconds);
    metrics.fill(DramBytesPerS,
                 row.perSecond("dram__bytes_read") + row.perSecond("dram__bytes_write"));

    metrics.fill(PeakDramBytesPerS, row["dram__bytes.sum.peak_sustained"] *
                                        row["dram__cycles_elapsed.avg.per_second"]);
    // A small percentage has too few digits to divide by.
    if (row[DramPct] >= 5) {
        metrics.fill(PeakDramBytesPerS, 100 * row[DramBytesPerS] / row[DramPct]);
    }
    metrics.fill(DramPct,
                 100 * row[DramBytesPerS] /
                     either(row[PeakDramBytesPerS], row.device.dramBytesPerS.value_or(missing)));
}

// The same definitions as in Nsight Compute's hierarchical rooflines: the return path of each
// cache.
void deriveCaches(const FormulaInput& row) {
    auto& metrics = row.metrics;
    metrics.fill(L2BytesPerS, sectorBytes * row.perSecond("lts__lts2xbar_cycles_active"));
    metrics.fill(PeakL2BytesPerS, sectorBytes *
                                      row["lts__lts2xbar_cycles_active.sum.peak_sustained"] *
                                      row["lts__cycles_elapsed.avg.per_second"]);
    metrics.fill(L2Bytes, row[L2BytesPerS] * row.seconds);

    const double l1ClockHz = either(row["l1tex__cycles_elapsed.avg.per_second"], row[SmClockHz]);
    for (const std::string variant : {"_mem_lgds", "_mem_lg", ""}) {
        const auto counter = "l1tex__lsu_writeback_active" + variant;
        metrics.fill(L1BytesPerS, wavefrontBytes * row.perSecond(counter));
        metrics.fill(PeakL1BytesPerS,
                     wavefrontBytes * row[counter + ".sum.peak_sustained"] * l1ClockHz);
    }
    metrics.fill(L1Bytes, row[L1BytesPerS] * row.seconds);
    metrics.fill(L1Lookups, row[LoadSectors] + row[StoreSectors] +
                                either(row[LocalLoadSectors] + row[LocalStoreSectors], 0));

    metrics.fill(SharedBytes, wavefrontBytes * row[SharedWavefronts]);
    metrics.fill(SharedBytesPerS, row[SharedBytes] / row.seconds);
    if (row.device.smCount) {
        metrics.fill(PeakSharedBytesPerS, wavefrontBytes * *row.device.smCount * l1ClockHz);
    }
}

/// The sectors that one direction would need if it were coalesced; missing if that is unknown.
double neededSectors(double requests, double sectors, double bytesPerSector) {
    // Up to four sectors a request is what a warp of 4-byte accesses needs anyway.
    if (sectors <= 4 * requests) {
        return sectors;
    }
    if (bytesPerSector > 0) {
        return std::clamp(sectors * bytesPerSector / sectorBytes, std::min(requests, sectors),
                          sectors);
    }
    // Sixteen is perfect for 16-byte accesses, so only more than that proves waste.
    return sectors > 16 * requests ? 16 * requests : missing;
}

double coalescingFromHardware(const FormulaInput& row) {
    const double loads =
        neededSectors(row[LoadRequests], row[LoadSectors], row[LoadBytesPerSector]);
    const double stores =
        neededSectors(row[StoreRequests], row[StoreSectors], row[StoreBytesPerSector]);
    const auto moved = [](double needed, double sectors) {
        return std::isfinite(needed) ? sectors : missing;
    };
    return addPresent(loads, stores) /
           addPresent(moved(loads, row[LoadSectors]), moved(stores, row[StoreSectors]));
}

} // namespace

void deriveTraffic(const FormulaInput& row) {
    deriveDram(row);
    deriveCaches(row);
}

void deriveAccessPatterns(const FormulaInput& row) {
    // The per-instruction counts include atomics, which are meant to scatter.
    if (!(addPresent(row[ReductionRequests], row[AtomicRequests]) > 0)) {
        row.metrics.fill(CoalescingPct, 100 * row[IdealGlobalSectors] / row[GlobalSectors]);
    }
    row.metrics.fill(CoalescingPct, 100 * coalescingFromHardware(row));

    row.metrics.fill(BankConflicts,
                     row["l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_ld.sum"] +
                         row["l1tex__data_bank_conflicts_pipe_lsu_mem_shared_op_st.sum"]);
    row.metrics.fill(SharedEfficiencyPct,
                     100 * row[IdealSharedWavefronts] / row[CodeSharedWavefronts]);
    // Launching a block takes wavefronts too, so a kernel with no shared accesses still counts
    // some.
    if (row[CodeSharedWavefronts] != 0 && row[BankConflicts] <= row[SharedWavefronts]) {
        row.metrics.fill(SharedEfficiencyPct,
                         100 * (1 - row[BankConflicts] / row[SharedWavefronts]));
    }
}

} // namespace rafter
