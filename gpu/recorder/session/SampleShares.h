#pragma once

#include "gpu/recorder/session/Gpu.h"
#include "gpu/recorder/session/KernelLedger.h"

namespace rafter::recorder {

/// A kernel must last this many samples to get values. A shorter one would get its neighbours'.
inline constexpr double leastSamplesPerKernel = 3;

/// What the samples say of the mean launch of a shape.
struct SampleShare {
    double durationNs = 0;
    SignalValues values{}; ///< Bytes for the whole launch; the rest are means over it.
};

/// Shares each sample among the kernels that ran during it, by time. Where some launches of a shape
/// had the GPU to themselves, only those count.
std::map<std::uint32_t, SampleShare> shareSamples(const std::vector<SignalSample>& samples,
                                                  const std::vector<KernelRun>& runs);

/// The columns of SampledColumns.h. The name hints at the precision of the tensor cores' work.
CounterValues sampledValues(const SampleShare& share, std::string_view kernelName);

} // namespace rafter::recorder
