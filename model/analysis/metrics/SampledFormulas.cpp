#include "model/analysis/metrics/FormulaInput.h"
#include "model/analysis/metrics/NominalPeaks.h"
#include "model/profile/metrics/SampledColumns.h"

namespace rafter {

namespace {

/// Dense operations of one SM's tensor cores in a cycle.
double tensorOperationsPerCycle(ComputeCapability capability, Precision precision) {
    const bool isLarge = capability == ComputeCapability{8, 0} || capability.major == 9 ||
                         capability == ComputeCapability{10, 0};
    if (capability.major < 7 || capability.major == 11 || capability.major > 12 ||
        (capability.major == 10 && !isLarge)) {
        return missing;
    }
    const double fp16 = isLarge ? 2048 << (capability.major - 8) : 1024;
    switch (precision) {
    case Precision::TensorFp16:
        return fp16;
    case Precision::TensorTf32:
        return fp16 / 2;
    case Precision::TensorFp8:
    case Precision::TensorInt8:
        return fp16 * 2;
    case Precision::TensorFp64:
        return isLarge && capability.major < 10 ? fp16 / 16 : missing;
    default:
        return missing;
    }
}

double peakAtClock(const Device& device, Precision precision, double clockHz) {
    if (!device.computeCapability || !device.smCount || !device.smClockHz) {
        return missing;
    }
    return isTensor(precision) ? tensorOperationsPerCycle(*device.computeCapability, precision) *
                                     *device.smCount * clockHz
                               : peakFromAttributes(device, precision).value_or(missing) * clockHz /
                                     *device.smClockHz;
}

/// Takes each busy cycle of a pipe for one at its peak rate. That is too high where the tensor
/// cores multiply padding, and where the FMA pipe adds, or works on integers.
void estimateOperations(const FormulaInput& row, MetricValues& sampled, double seconds) {
    using enum Metric;

    double flops = missing;
    for (const auto precision : precisions) {
        const double busyPct = row[sampledPipeColumn(precision)];
        if (std::isnan(busyPct)) {
            continue;
        }
        const double peak = either(row[peakMetric(precision)],
                                   peakAtClock(row.device, precision, sampled.raw(SmClockHz)));
        const double leastPct = isTensor(precision) ? thresholds::sampledTensorPct : 0;
        const double own = busyPct > leastPct ? busyPct / 100 * peak * seconds : 0;
        if (isTensor(precision) && std::isnan(own)) {
            return;
        }
        sampled.set(peakMetric(precision), peak);
        sampled.set(flopsMetric(precision), own);
        sampled.set(TensorFlops, isTensor(precision) ? own : sampled.raw(TensorFlops));
        flops = addPresent(flops, own);
    }
    sampled.set(Flops, flops);
    sampled.set(FlopPerS, flops / seconds);
    sampled.set(FlopPerDramByte, flops / either(row[DramBytes], sampled.raw(DramBytes)));
}

} // namespace

void deriveFromSamples(const FormulaInput& row) {
    using enum Metric;
    MetricValues sampled;
    for (const auto& entry : catalogue()) {
        sampled.set(entry.metric, row[sampledColumn(entry.metric)]);
    }
    const double seconds = sampled.raw(CounterDurationNs) / 1e9;
    sampled.set(DramBytes, sampled.raw(DramReadBytes) + sampled.raw(DramWriteBytes));
    sampled.set(DramBytesPerS, sampled.raw(DramBytes) / seconds);
    sampled.set(DramPct, std::min(100 * sampled.raw(DramBytesPerS) /
                                      row.device.dramBytesPerS.value_or(missing),
                                  100.0));
    sampled.set(PeakDramBytesPerS,
                sampled[DramBytes] ? row.device.dramBytesPerS.value_or(missing) : missing);
    if (!row.metrics[Flops] && seconds > 0) {
        estimateOperations(row, sampled, seconds);
    }
    for (const auto& entry : catalogue()) {
        row.metrics.fillWithEstimate(entry.metric, sampled.raw(entry.metric));
    }
}

} // namespace rafter
