#pragma once

namespace rafter::test {

/// Reports the launch of a kernel to the subscriber.
void launchKernel();

/// Waits until a thread other than the caller's plans counters.
void awaitPlanning();

/// Stands for the end of whatever planning relies on. To plan after it ends the process with 99.
void tearDown();

} // namespace rafter::test
