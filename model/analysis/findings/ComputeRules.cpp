#include "model/analysis/NominalPeaks.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

namespace rafter::rules {
namespace {

using enum Metric;

constexpr double warpThreads = 32;

/// Why the kernel is taken to run without tensor cores; empty if it is not.
std::string proofOfNoTensorCores(const Suspect& suspect) {
    if (suspect.metrics[TensorFlops] && suspect[TensorFlops] > 0) {
        return {};
    }
    if (suspect[TensorActivePct] >= thresholds::tensorActivePct) {
        return {};
    }
    if (suspect.metrics[TensorFlops]) {
        return "runs no tensor operations";
    }
    if (suspect.metrics[TensorActivePct]) {
        return "keeps the tensor cores " + suspect.text(TensorActivePct) + " active";
    }
    return isNamedForFp32Pipe(suspect.kernel) ? "runs on the FP32 pipe, as its name says" : "";
}

} // namespace

std::optional<Waste> divergence(const Suspect& suspect) {
    const double threads = suspect[ThreadsPerInstruction];
    if (!(threads < thresholds::convergedThreads)) {
        return std::nullopt;
    }
    const double blockThreads = suspect[BlockThreads];
    const bool partWarps =
        blockThreads / std::ceil(blockThreads / warpThreads) < thresholds::convergedThreads;
    return Waste{
        threads / warpThreads, suspect.floorOf({DramPct, L2Pct}),
        fmt::format("An average instruction runs on {:.1f} of a warp's 32 threads.", threads),
        suspect.fromLibrary ? "Rows or segments are too short or too uneven for a warp. Sort them "
                              "by length, or make the inner dimension a multiple of 32."
        : partWarps
            ? fmt::format("Blocks of {:.0f} threads leave warps part empty: use a multiple of 32.",
                          blockThreads)
            : "Make a warp's threads take the same path: branch on the warp's index rather than "
              "the thread's, sort the work by kind, or replace short branches with selects."};
}

std::optional<Waste> noTensorCores(const Suspect& suspect) {
    if (suspect.role != Role::Product || hasTensorCores(suspect.device) == false) {
        return std::nullopt;
    }
    // Only the GPUs with fast FP64 have tensor cores for it.
    const bool inFp64 = suspect[Fp64Flops] > suspect[Fp32Flops];
    const auto proof = proofOfNoTensorCores(suspect);
    if (proof.empty() || (inFp64 && !(suspect[PeakTensorFp64] > suspect[PeakFp64]))) {
        return std::nullopt;
    }
    const double peakRatio = inFp64 ? suspect[PeakFp64] / suspect[PeakTensorFp64]
                                    : suspect[PeakFp32] / suspect[PeakTensorTf32];
    const bool convolves = suspect.kernel.category == Category::Convolution;
    const auto* advice =
        !suspect.fromLibrary
            ? "Call cuBLAS, cuDNN or CUTLASS, or write it with WMMA or Triton's tl.dot, in FP16, "
              "BF16 or TF32."
        : convolves
            ? "Pad the channel counts to multiples of 8, use a channels-last layout in FP16, "
              "BF16 or TF32, and let cuDNN search (torch.backends.cudnn.benchmark)."
            : "Allow TF32 (torch.set_float32_matmul_precision(\"high\")) or use BF16 or "
              "FP16, with sizes that are multiples of 8.";
    return Waste{
        known(peakRatio).value_or(1 / thresholds::assumedTensorSpeedUp), suspect.floorOf({DramPct}),
        fmt::format("This {} {}.", convolves ? "convolution" : "matrix product", proof), advice};
}

std::optional<Waste> fp64(const Suspect& suspect) {
    if (!(suspect[Fp64PipePct] > 0 || suspect[Fp64Flops] > 0)) {
        return std::nullopt;
    }
    const double ratio = suspect.peak(Precision::Fp64) / suspect.peak(Precision::Fp32);
    const double byOperationsPct = 100 * suspect[Fp64Flops] / suspect[Flops] * suspect[FlopPerS] /
                                   suspect.peak(Precision::Fp64);
    const double busyPct = known(suspect[Fp64PipePct]).value_or(byOperationsPct);
    if (!(ratio <= thresholds::slowFp64Ratio && busyPct >= thresholds::fp64BusyPct)) {
        return std::nullopt;
    }
    return Waste{
        1 - (1 - ratio) * std::min(1.0, busyPct / thresholds::saturatedPct),
        suspect.floorOf({MemoryPct}),
        fmt::format(
            "The FP64 pipe is {} busy, and this GPU runs FP64 at 1/{:.0f} of its FP32 rate.",
            pctText(busyPct), 1 / ratio),
        suspect.fromLibrary ? "Pass FP32 data where its precision is enough."
                            : "Use float where its precision is enough. Look for literals without "
                              "an f, and for sin or pow in place of sinf or powf."};
}

} // namespace rafter::rules
