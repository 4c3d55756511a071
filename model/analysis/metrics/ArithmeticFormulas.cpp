#include "model/analysis/metrics/FormulaInput.h"
#include "model/analysis/metrics/Thresholds.h"

namespace rafter {
namespace {

using enum Metric;

/// Compilers load constants with a half-precision multiply-add. Real arithmetic in that precision
/// also adds or multiplies, uses the FP16 pipe, or makes up more of the kernel.
bool fp16OnlyLoadsConstants(const FormulaInput& row) {
    // Only Ampere and Hopper keep these loads off the FP16 pipe.
    const bool pipeTells = row.device.computeCapability < ComputeCapability{10, 0};
    return row.threadInstructions("hadd") + row.threadInstructions("hmul") == 0 &&
           !(pipeTells && row[Fp16PipePct] > 0) &&
           100 * row.threadInstructions("hfma") < thresholds::constantLoadsPct *
                                                      row[ExecutedInstructions] *
                                                      row[ThreadsPerInstruction];
}

void deriveScalar(const FormulaInput& row, Precision precision) {
    double flops = 0;
    for (const auto& instruction : flopInstructions(precision)) {
        const double count = row.threadInstructions(instruction.opcode);
        flops += instruction.flops * (instruction.onEveryGpu ? count : either(count, 0));
    }
    row.metrics.fill(flopsMetric(precision),
                     precision == Precision::Fp16 && fp16OnlyLoadsConstants(row) ? 0 : flops);
    row.metrics.fill(peakMetric(precision), flopInstructions(precision).front().flops *
                                                row[peakCounter(precision)] * row[SmClockHz]);
}

double peakOf(const FormulaInput& row, const TensorCounter& counter) {
    const auto columns = row.rollups[counter.name];
    return either(row.at(columns.peakPerCycle) * row[SmClockHz], row.at(columns.peakPerSecond));
}

void deriveTensor(const FormulaInput& row, Precision precision,
                  std::span<const TensorCounter> counters) {
    double flops = missing;
    double sparseFlops = 0;
    double mostFlops = -1;
    const TensorCounter* busiest = nullptr;
    for (const auto& counter : counters) {
        if (counter.precision != precision) {
            continue;
        }
        const double count = row.total(counter.name);
        sparseFlops = counter.sparsity == "on" ? std::fmax(sparseFlops, count) : sparseFlops;
        flops = counter.counted ? addPresent(flops, count) : flops;
        if (counter.counted && count > mostFlops) {
            mostFlops = count;
            busiest = &counter;
        }
    }
    // Consumer GPUs accumulate in FP32 at half the rate, so the peak must be that of the work done.
    double peak = missing;
    for (const auto& counter : counters) {
        const bool sameAccumulator = mostFlops <= 0 || busiest->accumulator.empty() ||
                                     counter.accumulator.empty() ||
                                     counter.accumulator == busiest->accumulator;
        if (counter.precision == precision && counter.hasDensePeak() && sameAccumulator) {
            peak = std::fmax(peak, peakOf(row, counter));
        }
    }
    if (busiest != nullptr) {
        // Where sparsity exists, the peak of a counter that covers both modes is the sparse one.
        const bool hasSparsity =
            precision != Precision::TensorFp64 &&
            !(row.device.computeCapability && row.device.computeCapability->major < 8);
        peak = either(peak, peakOf(row, *busiest) / (hasSparsity ? 2 : 1));
    }
    row.metrics.fill(flopsMetric(precision), flops);
    row.metrics.fill(peakMetric(precision), sparseFlops > flops / 2 ? 2 * peak : peak);
}

} // namespace

void deriveArithmetic(const FormulaInput& row, std::span<const TensorCounter> tensorCounters) {
    double scalarFlops = missing;
    double tensorFlops = missing;
    for (const auto precision : precisions) {
        if (isTensor(precision)) {
            deriveTensor(row, precision, tensorCounters);
        } else {
            deriveScalar(row, precision);
        }
        auto& sum = isTensor(precision) ? tensorFlops : scalarFlops;
        sum = addPresent(sum, row[flopsMetric(precision)]);
    }
    // Beside much other arithmetic, a trace of FP16 is constants and conversions.
    if (100 * row[Fp16Flops] < thresholds::strayFp16Pct * addPresent(scalarFlops, tensorFlops)) {
        scalarFlops -= row[Fp16Flops];
    }
    auto& metrics = row.metrics;
    metrics.fill(TensorFlops, tensorFlops);
    discountLentTensorPipe(row);
    // A total that misses the work of busy tensor cores, or all the rest, would be far too low.
    const bool tensorCoresWorked = row[TensorActivePct] >= thresholds::tensorActivePct;
    if (row[TensorFlops] > 0 ||
        (std::isfinite(scalarFlops) && !(tensorCoresWorked && !metrics[TensorFlops]))) {
        metrics.fill(Flops, addPresent(scalarFlops, row[TensorFlops]));
    }
    metrics.fill(FlopPerS, row[Flops] / row.seconds);
    metrics.fill(FlopPerDramByte, row[Flops] / row[DramBytes]);
    metrics.fill(FlopPerL2Byte, row[Flops] / row[L2Bytes]);
    metrics.fill(FlopPerL1Byte, row[Flops] / row[L1Bytes]);
    metrics.fill(FlopPerSharedByte, row[Flops] / row[SharedBytes]);
}

} // namespace rafter
