#pragma once

#include "model/analysis/metrics/Rollups.h"
#include "model/profile/Device.h"
#include "model/profile/code/InstructionKind.h"
#include "model/profile/metrics/FlopCounters.h"

namespace rafter {

/// One row of counters, and the metrics read from it so far. Every absent number is `missing`, so
/// a formula with an absent term has no result.
struct FormulaInput {
    const CounterTable& table;
    const RollupIndex& rollups;
    std::uint32_t row;
    const Device& device;
    MetricValues& metrics;
    double seconds = missing; ///< The launch's duration.

    double operator[](std::string_view counter) const {
        return table.value(row, counter).value_or(missing);
    }
    double at(std::uint32_t column) const { return table.value(row, column).value_or(missing); }
    double operator[](Metric metric) const { return metrics.raw(metric); }

    /// A counter's total over the launch, from its `.sum` or from one of its rates.
    double total(std::string_view counter) const;

    /// How many threads executed an opcode ("ffma") or a sort of them ("integer").
    double threadInstructions(std::string_view opcode) const;

    /// A counter's `.sum.per_second`, or else its total over the duration.
    double perSecond(std::string_view counter) const;
};

/// `preferred` unless it is missing.
inline double either(double preferred, double fallback) {
    return std::isfinite(preferred) ? preferred : fallback;
}

/// The sum of the terms that are present; missing if neither is.
inline double addPresent(double first, double second) {
    return either(first + second, either(first, second));
}

/// The pipes' loads, in the form that the source lacks.
void derivePipes(const FormulaInput& row);

/// Takes tensor activity as zero where no tensor operation caused it. Call it once `TensorFlops` is
/// set.
void discountLentTensorPipe(const FormulaInput& row);

/// A column that counts the executions of one opcode.
struct OpcodeColumn {
    std::uint32_t column = none;
    InstructionKind kind = InstructionKind::Other;
};

/// The instructions of each sort, and the replays of constant loads. Call it after
/// deriveArithmetic().
void deriveInstructions(const FormulaInput& row, std::span<const OpcodeColumn> opcodes);

/// Bytes, bandwidths and their peaks, at every level.
void deriveTraffic(const FormulaInput& row);

/// Coalescing and bank-conflict efficiency.
void deriveAccessPatterns(const FormulaInput& row);

/// Operations, rates, intensities and peaks. Call it after deriveTraffic().
void deriveArithmetic(const FormulaInput& row, std::span<const TensorCounter> tensorCounters);

/// Fills what is still missing from the row's sampled columns, as estimates. Call it last.
void deriveFromSamples(const FormulaInput& row);

} // namespace rafter
