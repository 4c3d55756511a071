#pragma once

#include "model/import/Load.h"

namespace rafter {

/// A run in a folder: one profile, a folder below, the files of `nsys stats`, or a job's ranks.
struct FolderRun {
    /// For the files of `nsys stats`, the part of their path that they share; no such file exists.
    std::filesystem::path path;
    std::vector<std::filesystem::path> reports;
    std::vector<std::filesystem::path> ranks; ///< The traces of a job, whose folder is `path`.

    std::vector<std::filesystem::path> files() const {
        return !reports.empty() ? reports : !ranks.empty() ? ranks : std::vector{path};
    }
};

/// The run that `path` means: itself if it is a file, the only run of a folder, or the run whose
/// reports start with it. The error for a folder of several runs lists them.
Result<FolderRun> findRun(const std::filesystem::path& path);

} // namespace rafter
