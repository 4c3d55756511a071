#pragma once

#include "model/import/Load.h"
#include "model/source/RunSource.h"

#include <optional>

namespace rafter {

/// A source, and its run once that is loaded.
struct OpenRun {
    RunSource source;
    RunPtr run;
    std::string stamp; ///< The source's, just before it was read.
};

/// What the window shows: one run, or one run against a baseline.
struct OpenRuns {
    OpenRun current;
    std::optional<OpenRun> baseline;

    /// The baseline first.
    std::vector<OpenRun*> all();
    std::vector<RunSource> sources() const;
    OutputGuard guard() const { return guardOf(sources()); }
};

/// Loads the runs that are still null, and labels namesakes apart. `progress` goes from 0 to 1 over
/// all of them.
Result<OpenRuns> loadRuns(OpenRuns runs, const std::stop_token& stop,
                          const std::function<void(double)>& progress);

} // namespace rafter
