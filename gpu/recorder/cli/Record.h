#pragma once

#include "gpu/recorder/cli/ProgressLine.h"
#include "gpu/recorder/cli/RecorderMain.h"

namespace rafter::recorder {

/// Runs the command or the workload under the injected library, and writes the file.
Outcome record(const Options& options, const Machine& machine, Console& console);

} // namespace rafter::recorder
