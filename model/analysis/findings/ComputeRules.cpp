#include "model/analysis/Pipes.h"
#include "model/analysis/Wording.h"
#include "model/analysis/findings/Rule.h"
#include "model/analysis/metrics/FormulaInput.h"
#include "model/analysis/metrics/NominalPeaks.h"
#include "model/analysis/metrics/Thresholds.h"

#include <fmt/core.h>

namespace rafter::rules {
namespace {

using enum Metric;

constexpr double warpThreads = 32;

/// Why the kernel is taken to run without tensor cores; empty if it is not.
std::string proofOfNoTensorCores(const Suspect& suspect) {
    if (suspect[TensorFlops] > 0 || suspect[TensorActivePct] >= thresholds::tensorActivePct) {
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

/// The rate outside the tensor cores as a share of that on them, as counted or from the data sheet.
double shareOfTensorRate(const Suspect& suspect, bool inFp64) {
    if (inFp64) {
        return suspect[PeakFp64] / suspect[PeakTensorFp64];
    }
    const auto sheet = nominalPeaks(suspect.device);
    return either(suspect[PeakFp32] / suspect[PeakTensorTf32],
                  sheet.raw(PeakFp32) /
                      either(sheet.raw(PeakTensorTf32), sheet.raw(PeakTensorFp16)));
}

/// Whether the kernel converts as often as it would if all that it loads and stores were float.
bool widensFloats(const Suspect& suspect) {
    constexpr double warpWordBytes = 128;
    const auto words = [&](Metric sectors, Metric usedBytes) {
        return suspect[sectors] * either(suspect[usedBytes], bytesInSector) / warpWordBytes;
    };
    const double loaded = words(LoadSectors, LoadBytesPerSector);
    const double moved = loaded + words(StoreSectors, StoreBytesPerSector);
    if (!(loaded >= moved / 4 && loaded > 0)) {
        return false;
    }
    if (suspect.metrics[ConversionInstructions]) {
        return suspect[ConversionInstructions] >= 0.9 * moved;
    }
    // Conversions run on the special-function pipe, at half an instruction a cycle. So does the
    // start of a division or root, but those keep it under two thirds as busy as the FP64 pipe.
    const double special =
        suspect[SpecialPipePct] / 200 * suspect[ActiveCycles] * suspect.device.smCount.value_or(0);
    return special >= moved && suspect[SpecialPipePct] >= 0.7 * suspect[Fp64PipePct];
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
        1 - (1 - threads / warpThreads) * (1 - either(suspect.stallPct("barrier"), 0) / 100),
        suspect.floorOf({DramPct, L2Pct}),
        fmt::format("An average instruction runs on {:.1f} of a warp's 32 threads.", threads),
        suspect.fromLibrary ? "Rows or segments are too short or too uneven for a warp. Sort them "
                              "by length, or make the inner dimension a multiple of 32."
        : partWarps
            ? fmt::format("Blocks of {:.0f} threads leave warps part empty: use a multiple of 32.",
                          blockThreads)
            : "Make a warp's threads take the same path: branch on the warp's index rather than "
              "the thread's, sort the work by kind, or replace short branches with selects.",
        suspect.observe({ThreadsPerInstruction})};
}

std::optional<Waste> noTensorCores(const Suspect& suspect) {
    if (suspect.role != Role::Product || hasTensorCores(suspect.device) == false) {
        return std::nullopt;
    }
    // Faster arithmetic does nothing for a kernel of the user's that waits for its loads.
    if (!suspect.fromLibrary && lowReuse(suspect)) {
        return std::nullopt;
    }
    // Only the GPUs with fast FP64 have tensor cores for it.
    const bool inFp64 = suspect[Fp64Flops] > suspect[Fp32Flops];
    const auto proof = proofOfNoTensorCores(suspect);
    if (proof.empty() || (inFp64 && !(suspect[PeakTensorFp64] > suspect[PeakFp64]))) {
        return std::nullopt;
    }
    const double peakRatio = shareOfTensorRate(suspect, inFp64);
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
        fmt::format("This {} {}.", convolves ? "convolution" : "matrix product", proof), advice,
        suspect.observe({TensorActivePct, TensorFlops}, {{"tensor_peak_ratio", 1 / peakRatio}})};
}

std::optional<Waste> fp64(const Suspect& suspect) {
    if (!(suspect[Fp64PipePct] > 0 || suspect[Fp64Flops] > 0)) {
        return std::nullopt;
    }
    const double ratio = suspect.peak(Precision::Fp64) / suspect.peak(Precision::Fp32);
    const double byOperationsPct = 100 * suspect[Fp64Flops] / suspect[Flops] * suspect[FlopPerS] /
                                   suspect.peak(Precision::Fp64);
    const double busyPct = known(suspect[Fp64PipePct]).value_or(byOperationsPct);
    const auto* advice = suspect.fromLibrary
                             ? "Pass FP32 data where its precision is enough."
                             : "Use float where its precision is enough. Look for literals without "
                               "an f, and for sin or pow in place of sinf or powf.";
    if (ratio <= thresholds::slowFp64Ratio && busyPct >= thresholds::fp64BusyPct) {
        return Waste{
            1 - (1 - ratio) * std::min(1.0, busyPct / thresholds::saturatedPct),
            suspect.floorOf({MemoryPct}),
            fmt::format(
                "The FP64 pipe is {} busy, and this GPU runs FP64 at 1/{:.0f} of its FP32 rate.",
                pctText(busyPct), 1 / ratio),
            advice,
            suspect.observe({}, {{"fp64_pipe_pct", busyPct}, {"fp32_peak_ratio", 1 / ratio}})};
    }
    // Where doubles are cheap, the conversions may cost more than the arithmetic.
    const bool converts =
        suspect[SpecialPipePct] > busyPct && suspect[Fp64Flops] >= suspect[Fp32Flops];
    const double loadPct = converts ? suspect[SpecialPipePct] : busyPct;
    if (!(loadPct >= thresholds::fp64BusyPct) || !widensFloats(suspect)) {
        return std::nullopt;
    }
    return Waste{
        Suspect::afterRewrite(std::fmax(loadPct, suspect[ComputePct])), suspect.floorOf({DramPct}),
        fmt::format("The FP64 pipe is {} busy{}, and the kernel converts at least once for each "
                    "float that it loads or stores: it seems to compute in double on float data.",
                    pctText(busyPct),
                    converts ? " and the pipe that converts " + pctText(loadPct) : ""),
        advice,
        suspect.observe({SpecialPipePct, ConversionInstructions}, {{"fp64_pipe_pct", busyPct}})};
}

std::optional<Waste> integerMath(const Suspect& suspect) {
    const double pipePct = std::fmax(suspect[MultiplyPipePct], suspect[AluPipePct]);
    const double floatPct = floatSharePct(suspect.metrics);
    if (!(pipePct >= thresholds::integerPipePct && suspect[ComputePct] >= thresholds::busyPct &&
          floatPct < thresholds::littleArithmeticPct && suspect[DramPct] < thresholds::busyPct) ||
        suspect[TensorActivePct] >= thresholds::tensorActivePct ||
        suspect[Fp64PipePct] >= thresholds::fp64BusyPct) {
        return std::nullopt;
    }
    // In a hash or a sort, integer arithmetic is the work. A division shows by the float reciprocal
    // that it starts from, and a library's elementwise kernel has nothing else to compute but
    // indices.
    const bool dividesOften =
        suspect[SpecialPipePct] >= thresholds::divisionPipePct &&
        !(100 * suspect[ConversionInstructions] < suspect[ExecutedInstructions]);
    // A loop keeps the reciprocal, which leaves two conversions for each thread and many
    // multiplications.
    const double warps =
        suspect.launches * suspect[GridBlocks] * suspect[BlockThreads] / warpThreads;
    const bool keepsDivisor = suspect[SpecialPipePct] > 0 &&
                              suspect[ConversionInstructions] >= 1.8 * warps &&
                              suspect[MultiplyPipePct] >= thresholds::busyPct &&
                              floatPct < thresholds::littleArithmeticPct / 2;
    const bool divides = dividesOften || keepsDivisor;
    const auto category = suspect.kernel.category;
    const bool onlyIndexes = suspect.fromLibrary &&
                             (category == Category::Elementwise || category == Category::Copy) &&
                             suspect[LoadRequests] > 0;
    if (!divides && !onlyIndexes) {
        return std::nullopt;
    }
    const double perAccess =
        suspect[ExecutedInstructions] / (suspect[LoadRequests] + suspect[StoreRequests]);
    auto evidence = fmt::format("Integer arithmetic keeps its pipe {} busy, while {} of the "
                                "instructions are floating-point",
                                pctText(pipePct), pctText(floatPct));
    evidence +=
        known(perAccess)
            ? fmt::format(": it runs {:.0f} instructions for each load or store.", perAccess)
            : ".";
    evidence += divides ? " Its use of reciprocals points to integer division." : "";
    return Waste{
        Suspect::afterRewrite(suspect[ComputePct]), suspect.floorOf({DramPct, L1ElapsedPct}),
        evidence,
        suspect.fromLibrary
            ? "It computes each element's address from sizes and strides. Give it contiguous "
              "tensors of one shape, or fuse it with torch.compile."
            : "Take coordinates from a 2D or 3D grid in place of / and %, use 32-bit indices, make "
              "divisors constants, and let each thread move several elements.",
        suspect.observe({SpecialPipePct, IntegerInstructions},
                        {{"integer_pipe_pct", pipePct},
                         {"float_instructions_pct", floatPct},
                         {"instructions_per_access", perAccess}})};
}

std::optional<Waste> convolutionFallback(const Suspect& suspect) {
    // With no product beside it, the unfolding is the program's aim.
    if (suspect.role != Role::Unfolding || suspect.runSharePct >= 100) {
        return std::nullopt;
    }
    return Waste{
        0, 0,
        "It only copies a convolution's patches to or from a matrix, for a separate product" +
            (known(suspect.runSharePct)
                 ? ", and takes " + pctText(suspect.runSharePct) + " of the run."
                 : "."),
        "Let cuDNN run the convolution: check torch.backends.cudnn.is_available() and .enabled, "
        "use a data type and dilation that it supports, and keep each tensor under 2³¹ elements.",
        suspect.observe({}, {{"time_share_pct", suspect.runSharePct}})};
}

} // namespace rafter::rules
