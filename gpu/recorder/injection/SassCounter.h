#pragma once

#include "gpu/recorder/session/Gpu.h"

namespace rafter::recorder {

/// CUPTI's SASS metrics. Calls nothing until start().
std::unique_ptr<CodeProbe> makeSassCounter(Context context, std::uint32_t device);

} // namespace rafter::recorder
