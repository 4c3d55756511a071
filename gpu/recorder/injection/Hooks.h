#pragma once

#include "gpu/recorder/session/Session.h"

// What the parts of the injected library share. Nothing here is ever destroyed, because the
// program may call CUDA and NVTX from its own destructors.
namespace rafter::recorder {

/// Null before CUDA starts, after exit() has begun, and in a forked child.
Session* activeSession();

/// Has exit() end the counting before it destroys what CUPTI has set up so far, which CUPTI does
/// not survive. Call it whenever an instrument has been started.
void endCountingFirstAtExit();

/// On the main thread, makes the same happen before any static object is destroyed.
void watchMainThread();

/// NVTX may start long before CUDA does.
RangeTracker& openRanges();

/// Subscribes to the driver's launches, copies, captures and waits.
Result<void> hookDriverCalls(Gpu& gpu, bool keepCubins);

/// Starts CUPTI's activity records.
Result<void> hookActivityRecords();

} // namespace rafter::recorder
