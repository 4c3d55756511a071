#pragma once

#include "model/base/Missing.h"
#include "model/profile/metrics/Stall.h"

#include <array>
#include <bitset>

namespace rafter {

/// The quantities that Rafter understands. Catalogue.h describes each. Never store the numbers:
/// use the catalogue's ids.
enum class Metric : std::uint8_t {
    ComputePct,
    MemoryPct,
    DramPct,
    L2Pct,
    L1Pct,
    L1ElapsedPct,
    TensorActivePct,
    TensorElapsedPct,
    FmaPipePct,
    Fp64PipePct,
    IssueActivePct,
    MultiplyPipePct,
    Fp16PipePct,
    AluPipePct,
    SpecialPipePct,
    LoadStorePipePct,
    AddressPipePct,
    TexturePipePct,
    ConstantCachePct,

    OccupancyPct,
    TheoreticalOccupancyPct,
    Waves,
    GridBlocks,
    BlockThreads,
    Registers,
    SharedBytesPerBlock,

    CounterDurationNs,
    SmClockHz,
    ActiveCycles,
    BusiestSmCycles,
    ElapsedCycles,
    ExecutedInstructions,
    IssuedInstructions,
    FloatInstructions,
    IntegerInstructions,
    ConversionInstructions,
    BranchInstructions,
    ThreadsPerInstruction,
    WorkingThreadsPerInstruction,
    CyclesPerInstruction,

    DramBytesPerS,
    DramBytes,
    DramReadBytes,
    DramWriteBytes,
    L2BytesPerS,
    L2Bytes,
    L1BytesPerS,
    L1Bytes,
    SharedBytesPerS,
    SharedBytes,
    L2ToL1Bytes,
    L1ToL2Bytes,
    TmaLoadBytes,
    TmaStoreBytes,
    L1HitPct,
    L2HitPct,
    L1Lookups,
    L2Lookups,

    CoalescingPct,
    LoadRequests,
    LoadSectors,
    LoadBytesPerSector,
    LoadHitPct,
    StoreRequests,
    StoreSectors,
    StoreBytesPerSector,
    GlobalSectors,
    IdealGlobalSectors,
    SharedEfficiencyPct,
    SharedWavefronts,
    BankConflicts,
    SharedLoads,
    SharedLoadWavefronts,
    SharedLoadConflicts,
    SharedStores,
    SharedStoreWavefronts,
    SharedStoreConflicts,
    CodeSharedWavefronts,
    IdealSharedWavefronts,
    ReductionRequests,
    AtomicRequests,
    AtomicUnitMeanPct,
    AtomicUnitMaxPct,
    SpillRequests,
    LocalLoadRequests,
    LocalLoadSectors,
    LocalStoreRequests,
    LocalStoreSectors,
    ConstantRequests,
    ConstantReplays,
    ConstantHitPct,

    FlopPerS,
    Flops,
    FlopPerDramByte,
    FlopPerL2Byte,
    FlopPerL1Byte,
    FlopPerSharedByte,
    TensorFlops,
    // One for each Precision, in its order.
    Fp64Flops,
    Fp32Flops,
    Fp16Flops,
    TensorFp64Flops,
    TensorTf32Flops,
    TensorFp16Flops,
    TensorFp8Flops,
    TensorInt8Flops,
    Tensor4BitFlops,

    PeakDramBytesPerS,
    PeakL2BytesPerS,
    PeakL1BytesPerS,
    PeakSharedBytesPerS,
    // One for each Precision, in its order.
    PeakFp64,
    PeakFp32,
    PeakFp16,
    PeakTensorFp64,
    PeakTensorTf32,
    PeakTensorFp16,
    PeakTensorFp8,
    PeakTensorInt8,
    PeakTensor4Bit,

    /// The stall reasons follow, in warp cycles per issued instruction: see stallMetric().
    FirstStall,
};

inline constexpr std::size_t metricCount =
    static_cast<std::size_t>(Metric::FirstStall) + stallCount;

constexpr Metric metricAfter(Metric first, std::size_t steps) {
    return static_cast<Metric>(static_cast<std::size_t>(first) + steps);
}

constexpr Metric stallMetric(std::size_t reason) {
    return metricAfter(Metric::FirstStall, reason);
}

constexpr bool isStall(Metric metric) {
    return metric >= Metric::FirstStall;
}

/// A value, or none, for every metric.
class MetricValues {
public:
    MetricValues() { m_values.fill(missing); }

    std::optional<double> operator[](Metric metric) const { return known(raw(metric)); }

    /// NaN where missing, so that a formula with a missing term gives a missing result.
    double raw(Metric metric) const { return m_values[static_cast<std::size_t>(metric)]; }

    /// Infinities are stored as missing.
    void set(Metric metric, double value) {
        m_values[static_cast<std::size_t>(metric)] = std::isfinite(value) ? value : missing;
    }

    /// Sets the metric only if it has no value yet.
    void fill(Metric metric, double value) {
        if (!(*this)[metric]) {
            set(metric, value);
        }
    }

    /// Like fill(), and marks what it sets as an estimate.
    void fillWithEstimate(Metric metric, double value) {
        if (!(*this)[metric] && std::isfinite(value)) {
            set(metric, value);
            markAsEstimate(metric);
        }
    }

    /// Whether the value was not counted on the kernel itself, but sampled or computed. Whatever
    /// shows it must say so.
    bool isEstimate(Metric metric) const { return m_estimates[static_cast<std::size_t>(metric)]; }
    bool hasEstimates() const { return m_estimates.any(); }
    void markAsEstimate(Metric metric) { m_estimates.set(static_cast<std::size_t>(metric)); }
    /// For values that are combined from `part` and others.
    void addEstimatesOf(const MetricValues& part) { m_estimates |= part.m_estimates; }

private:
    std::array<double, metricCount> m_values;
    std::bitset<metricCount> m_estimates;
};

} // namespace rafter
