#pragma once

#include "gpu/recorder/session/CounterAccess.h"
#include "gpu/recorder/session/LaunchLog.h"

namespace rafter::recorder {

/// Runs a launch twice ahead of the program, to sample its instructions and to count them, and
/// leaves the memory as it was. Call it with the context's gate held exclusively.
Result<CodeProfile> profileCode(Gpu& gpu, CounterAccess& access, LaunchLog& log, const Call& call);

/// Reads the text of the user's own files, where they are still at the path that the compiler saw.
void importSource(CodeProfile& profile);

} // namespace rafter::recorder
