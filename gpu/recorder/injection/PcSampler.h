#pragma once

#include "gpu/recorder/session/Gpu.h"

namespace rafter::recorder {

/// CUPTI's sampling of program counters. Calls nothing until start().
std::unique_ptr<CodeProbe> makePcSampler(Context context);

} // namespace rafter::recorder
