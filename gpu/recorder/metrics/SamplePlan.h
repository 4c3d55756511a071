#pragma once

#include "gpu/recorder/metrics/Chip.h"

#include <array>
#include <cstdint>

namespace rafter::recorder {

/// What the hardware samples. All but the bytes and the clock are percentages of their peak over
/// the sample's whole interval.
enum class Signal : std::uint8_t {
    SmActive,
    Warps,
    Tensor,
    DramReadBytes,
    DramWriteBytes,
    SmClockHz,
    Instructions,
    FmaHeavy, ///< Before Ampere's GA10x, the whole FMA pipe.
    FmaLite,
    Fp64,
};

inline constexpr std::size_t signalCount = static_cast<std::size_t>(Signal::Fp64) + 1;

/// By Signal. One that the chip cannot sample is missing.
using SignalValues = std::array<double, signalCount>;

struct SamplePlan {
    std::vector<Signal> signals;
    std::vector<std::string> counters; ///< One for each signal. Together they fit one pass.
};

/// `chip` is one that was opened for sampling.
SamplePlan planSamples(const Chip& chip);

} // namespace rafter::recorder
