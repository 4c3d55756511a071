#include "model/analysis/metrics/FormulaInput.h"
#include "model/profile/metrics/Catalogue.h"

#include <algorithm>

namespace rafter {
namespace {

using enum Metric;

double smCycles(const FormulaInput& row, Metric cycles) {
    return row.device.smCount ? *row.device.smCount * row[cycles] : missing;
}

/// The load of a pipe over the whole launch.
double elapsedPct(const FormulaInput& row, Metric pipe) {
    double pct = missing;
    for (const auto& counter : info(pipe).inputs.front()) {
        pct = std::isfinite(pct) ? pct : row[counter];
    }
    return pct;
}

/// On A100 and H100, half-precision multiply-adds, with which compilers also load constants, borrow
/// the tensor pipe. It takes two of them a cycle.
bool tensorPipeOnlyLent(const FormulaInput& row) {
    const double lentPct = 100 * row.threadInstructions("hfma") /
                           either(row[WorkingThreadsPerInstruction], 32) /
                           (2 * smCycles(row, ActiveCycles));
    constexpr double slack = 1.25;
    return !(row[TensorFlops] > 0) && row[TensorActivePct] <= slack * lentPct;
}

double constantReplays(const FormulaInput& row) {
    // A replayed instruction is read from its queue again, but was written to it once.
    const double rereadPct =
        row["sm__mio_pq_read_cycles_active.avg.pct_of_peak_sustained_elapsed"] -
        row["sm__mio_pq_write_cycles_active.avg.pct_of_peak_sustained_elapsed"];
    const double replays =
        either(row[ConstantRequests] - row["smsp__inst_executed_op_ldc_pred_on_any.sum"],
               rereadPct / 100 * smCycles(row, ElapsedCycles));
    return row[ConstantRequests] >= 0 ? std::clamp(replays, 0.0, row[ConstantRequests]) : missing;
}

} // namespace

void derivePipes(const FormulaInput& row) {
    auto& metrics = row.metrics;
    const double activeShare = row[ActiveCycles] / row[ElapsedCycles];
    for (auto pipe = FmaPipePct; pipe <= ConstantCachePct; pipe = metricAfter(pipe, 1)) {
        if (!metrics[pipe]) {
            metrics.set(pipe, elapsedPct(row, pipe) / activeShare);
        }
    }
    metrics.fill(TensorElapsedPct,
                 either(elapsedPct(row, TensorActivePct), row[TensorActivePct] * activeShare));
    metrics.fill(TensorActivePct, row[TensorElapsedPct] / activeShare);
    // Without the cycles, the two forms are taken to be equal, as they are when no SM idles.
    metrics.fillWithEstimate(TensorActivePct, row[TensorElapsedPct]);
}

void discountLentTensorPipe(const FormulaInput& row) {
    if (tensorPipeOnlyLent(row)) {
        row.metrics.set(TensorActivePct, 0);
        row.metrics.set(TensorElapsedPct, 0 * row[TensorElapsedPct]);
    }
}

void deriveInstructions(const FormulaInput& row, std::span<const OpcodeColumn> opcodes) {
    using enum InstructionKind;
    std::array<double, instructionKindCount> byKind{};
    bool hasOpcodes = false;
    for (const auto& opcode : opcodes) {
        byKind[static_cast<std::size_t>(opcode.kind)] += either(row.at(opcode.column), 0);
        hasOpcodes = hasOpcodes || row.at(opcode.column) > 0;
    }
    const double threads = either(row[WorkingThreadsPerInstruction], row[ThreadsPerInstruction]);
    const auto executed = [&](InstructionKind kind, std::string_view sort) {
        return hasOpcodes ? byKind[static_cast<std::size_t>(kind)]
                          : row.threadInstructions(sort) / threads;
    };
    row.metrics.fill(IntegerInstructions, executed(Integer, "integer"));
    row.metrics.fill(ConversionInstructions, executed(Conversion, "conversion"));
    double floatThreads = missing;
    for (const auto precision : {Precision::Fp64, Precision::Fp32, Precision::Fp16}) {
        for (const auto& instruction : flopInstructions(precision)) {
            floatThreads = addPresent(
                floatThreads,
                row[flopsMetric(precision)] == 0 ? 0 : row.threadInstructions(instruction.opcode));
        }
    }
    row.metrics.fill(FloatInstructions, floatThreads / threads);
    row.metrics.fill(ConstantReplays, constantReplays(row));
}

} // namespace rafter
