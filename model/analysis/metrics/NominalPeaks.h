#pragma once

#include "model/profile/Device.h"
#include "model/profile/metrics/Precision.h"

namespace rafter {

/// Data-sheet peaks at boost clock, as Peak metrics. All missing unless the name settles which
/// card it is: a bare "NVIDIA H100" does not.
MetricValues nominalPeaks(const Device& device);

/// From the SM count, the highest clock and the lanes of the architecture; not for tensor cores.
std::optional<double> peakFromAttributes(const Device& device, Precision precision);

/// Empty if the source does not say enough of the device.
std::optional<bool> hasTensorCores(const Device& device);

} // namespace rafter
