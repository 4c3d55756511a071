#include "gpu/recorder/session/SampleShares.h"

#include "model/base/Ascii.h"
#include "model/profile/metrics/SampledColumns.h"

#include <algorithm>

namespace rafter::recorder {

namespace {

/// A launch is alone if other kernels take no more than this share of its samples.
constexpr double mostSharedTime = 0.2;

double lengthNs(const auto& span) {
    return static_cast<double>(span.endNs - span.startNs);
}

bool isBytes(std::size_t signal) {
    return static_cast<Signal>(signal) == Signal::DramReadBytes ||
           static_cast<Signal>(signal) == Signal::DramWriteBytes;
}

/// Bytes, or a percentage times nanoseconds.
double amountOf(const SignalSample& sample, std::size_t signal) {
    return sample.values[signal] * (isBytes(signal) ? 1 : lengthNs(sample));
}

/// Calls `visit` with the index of each sample that the run touches, and with their overlap in ns.
void forEachOverlap(const std::vector<SignalSample>& samples, const KernelRun& run,
                    const auto& visit) {
    for (auto sample = std::ranges::upper_bound(samples, run.startNs, {}, &SignalSample::endNs);
         sample != samples.end() && sample->startNs < run.endNs; ++sample) {
        const auto overlapNs =
            std::min(run.endNs, sample->endNs) - std::max(run.startNs, sample->startNs);
        if (overlapNs > 0) {
            visit(sample - samples.begin(), static_cast<double>(overlapNs));
        }
    }
}

/// A run's values for each nanosecond, in the samples that lie wholly inside it; missing if there
/// are none.
SignalValues innerRates(const std::vector<SignalSample>& samples, const KernelRun& run) {
    SignalValues rates{};
    double innerNs = 0;
    forEachOverlap(samples, run, [&](auto index, double overlapNs) {
        if (overlapNs == lengthNs(samples[index])) {
            innerNs += overlapNs;
            for (std::size_t signal = 0; signal < signalCount; ++signal) {
                rates[signal] += amountOf(samples[index], signal);
            }
        }
    });
    for (double& rate : rates) {
        rate = innerNs > 0 ? rate / innerNs : missing;
    }
    return rates;
}

/// How much of a sample a run would explain if it went on at its inner rate. A kernel that never
/// touches the tensor cores thus gets none of what its neighbour does in a shared sample.
double claimOf(const SignalSample& sample, std::size_t signal, double overlapNs,
               const SignalValues& rates) {
    const double ownRate = amountOf(sample, signal) / lengthNs(sample);
    constexpr double leastClaim = 1e-3;
    return overlapNs * (std::isnan(rates[signal]) ? ownRate : rates[signal] + leastClaim * ownRate);
}

struct ShareSum {
    double launches = 0;
    SampleShare total;
};

Precision tensorPrecisionOf(std::string_view name) {
    const auto holds = [name](auto... words) { return text::holdsAny(name, {words...}); };
    if (holds("tf32", "TF32", "tensorop_s1688gemm", "_sss_")) {
        return Precision::TensorTf32;
    }
    if (holds("e4m3", "e5m2", "fp8", "FP8", "_qq")) {
        return Precision::TensorFp8;
    }
    if (holds("int8", "i8i8", "imma", "i16832", "i8816")) {
        return Precision::TensorInt8;
    }
    return holds("d884", "dmma", "f64f64") ? Precision::TensorFp64 : Precision::TensorFp16;
}

} // namespace

std::map<std::uint32_t, SampleShare> shareSamples(const std::vector<SignalSample>& samples,
                                                  const std::vector<KernelRun>& runs) {
    std::vector<double> busyNs(samples.size());
    std::vector<SignalValues> claims(samples.size());
    for (const auto& run : runs) {
        const auto rates = innerRates(samples, run);
        forEachOverlap(samples, run, [&](auto index, double overlapNs) {
            busyNs[index] += overlapNs;
            for (std::size_t signal = 0; signal < signalCount; ++signal) {
                claims[index][signal] += claimOf(samples[index], signal, overlapNs, rates);
            }
        });
    }
    // By shape, and by whether the launches were alone.
    std::map<std::pair<std::uint32_t, bool>, ShareSum> sums;
    for (const auto& run : runs) {
        const auto rates = innerRates(samples, run);
        SignalValues totals{};
        double sampledNs = 0;
        double sharedNs = 0;
        double sampleCount = 0;
        forEachOverlap(samples, run, [&](auto index, double overlapNs) {
            const auto& sample = samples[index];
            sampledNs += overlapNs;
            sharedNs += overlapNs * std::max(1 - lengthNs(sample) / busyNs[index], 0.0);
            sampleCount += overlapNs / lengthNs(sample);
            for (std::size_t signal = 0; signal < signalCount; ++signal) {
                // The clock runs on between kernels. All else happens inside them.
                const double claim = claimOf(sample, signal, overlapNs, rates);
                totals[signal] += static_cast<Signal>(signal) == Signal::SmClockHz
                                      ? overlapNs * sample.values[signal]
                                      : amountOf(sample, signal) *
                                            (claim > 0 ? claim / claims[index][signal] : 0);
            }
        });
        if (run.shape == none || sampledNs < 0.99 * lengthNs(run) ||
            sampleCount < leastSamplesPerKernel) {
            continue;
        }
        auto& sum = sums[{run.shape, sharedNs <= mostSharedTime * sampledNs}];
        ++sum.launches;
        sum.total.durationNs += sampledNs;
        std::ranges::transform(sum.total.values, totals, sum.total.values.begin(), std::plus());
    }

    std::map<std::uint32_t, SampleShare> shares;
    for (const auto& [key, sum] : sums) {
        auto& share = shares[key.first];
        share.durationNs = sum.total.durationNs / sum.launches;
        for (std::size_t signal = 0; signal < signalCount; ++signal) {
            share.values[signal] =
                sum.total.values[signal] / (isBytes(signal) ? sum.launches : sum.total.durationNs);
        }
    }
    return shares;
}

CounterValues sampledValues(const SampleShare& share, std::string_view kernelName) {
    const auto of = [&](Signal signal) { return share.values[static_cast<std::size_t>(signal)]; };
    const auto capped = [](double percent) { return percent > 100 ? 100 : percent; };
    const auto whileActive = [&](Signal signal) {
        return of(Signal::SmActive) > 0 ? capped(100 * of(signal) / of(Signal::SmActive)) : missing;
    };
    const double fma = std::isnan(of(Signal::FmaLite))
                           ? of(Signal::FmaHeavy)
                           : (of(Signal::FmaHeavy) + of(Signal::FmaLite)) / 2;
    using enum Metric;
    CounterValues values{
        {sampledColumn(CounterDurationNs), share.durationNs},
        {sampledColumn(SmClockHz), of(Signal::SmClockHz)},
        {sampledColumn(DramReadBytes), of(Signal::DramReadBytes)},
        {sampledColumn(DramWriteBytes), of(Signal::DramWriteBytes)},
        {sampledColumn(OccupancyPct), whileActive(Signal::Warps)},
        {sampledColumn(TensorActivePct), whileActive(Signal::Tensor)},
        {sampledColumn(TensorElapsedPct), capped(of(Signal::Tensor))},
        {sampledColumn(IssueActivePct), whileActive(Signal::Instructions)},
        {sampledColumn(ComputePct),
         capped(std::fmax(std::fmax(of(Signal::Tensor), of(Signal::Instructions)),
                          std::fmax(fma, of(Signal::Fp64))))},
        {sampledPipeColumn(tensorPrecisionOf(kernelName)), capped(of(Signal::Tensor))},
        {sampledPipeColumn(Precision::Fp32), capped(fma)},
        {sampledPipeColumn(Precision::Fp64), capped(of(Signal::Fp64))}};
    std::erase_if(values, [](const auto& entry) { return std::isnan(entry.second); });
    return values;
}

} // namespace rafter::recorder
