#pragma once

#include "gpu/recorder/session/Gpu.h"

namespace rafter::recorder {

/// CUPTI's sampling of program counters. Calls nothing until start().
std::unique_ptr<CodeSampler> makePcSampler(Context context);

} // namespace rafter::recorder
