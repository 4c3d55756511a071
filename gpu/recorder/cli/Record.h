#pragma once

#include "gpu/recorder/cli/Console.h"
#include "gpu/recorder/cli/RecorderMain.h"

namespace rafter::recorder {

/// Fails if the output must not be written, such as a file that the command names.
Result<void> checkRecordingPath(const Options& options);

/// Runs the command or the workload under the injected library, and writes the file.
Outcome record(const Options& options, const Machine& machine, Console& console);

} // namespace rafter::recorder
