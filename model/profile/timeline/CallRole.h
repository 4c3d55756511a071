#pragma once

#include <cstdint>
#include <string_view>

namespace rafter {

/// What a function of CUDA's or HIP's API does for the GPU's timeline.
enum class CallRole : std::uint8_t {
    Launch,
    GraphLaunch,
    Copy,         ///< Or a memset. It returns at once, unless the host's memory is pageable.
    BlockingCopy, ///< Returns when the data has arrived.
    Synchronize,
    Allocate, ///< From the driver; a stream's own pool does not count.
    Free,
    BeginCapture, ///< Until EndCapture, launches go into a graph and do not run.
    EndCapture,
    ResumeProfiler,
    Bookkeeping, ///< Starts no work and waits for none.
    /// May start work: a profiler that is older than the driver calls new functions "INVALID".
    Unknown,
};

CallRole callRoleOf(std::string_view function);

} // namespace rafter
