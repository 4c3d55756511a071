#pragma once

#include "gpu/recorder/session/Gpu.h"

namespace rafter::recorder {

/// CUPTI's sampling of the performance monitors. Calls nothing until prepare().
std::unique_ptr<Sampler> makePmSampler(Context context, std::uint32_t device, double dramBytesPerS);

} // namespace rafter::recorder
