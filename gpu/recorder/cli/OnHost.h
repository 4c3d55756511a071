#pragma once

#include "gpu/recorder/cli/Console.h"
#include "gpu/recorder/cli/RecorderMain.h"

namespace rafter::recorder {

/// Does what the options ask on the machine that `--host` names, and writes the file here.
Outcome runOnHost(const Options& options, const Machine& machine, std::ostream& out,
                  Console& console);

} // namespace rafter::recorder
