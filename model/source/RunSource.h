#pragma once

#include "model/analysis/Run.h"
#include "model/files/OutputGuard.h"
#include "model/import/shared/LoadOptions.h"

#include <filesystem>

namespace rafter {

/// Where a run comes from, and how it is read. The window and every command load through it.
struct RunSource {
    /// A file, a folder of reports or of ranks, the prefix of one run in a folder, or "-".
    std::filesystem::path path;
    std::filesystem::path countersPath; ///< A profile whose counters are joined; may be empty.
    LoadOptions reading;                ///< Its `stop` and `progress` are those given to load().
    std::string stepPattern;            ///< Names the ranges that are steps; may be empty.

    /// Every file that load() reads.
    std::vector<std::filesystem::path> files() const;

    /// Standard input and pipes can be read only once.
    bool canReload() const;

    /// Changes whenever one of its files does. Empty if there is no such file.
    std::string stamp() const;

    /// `progress` goes from 0 to 1 over all its files.
    Result<RunPtr> load(std::string label, const std::stop_token& stop = {},
                        const std::function<void(double)>& progress = {}) const;
};

/// The guard for outputs that are made from these sources.
OutputGuard guardOf(std::span<const RunSource> sources);

/// A label for each source: its profileLabel(). Namesakes get their whole file name, or else their
/// folder's, or else a number.
std::vector<std::string> distinctLabels(std::span<const RunSource> sources);

/// The sources themselves, but for a folder of several runs, which gives those in the order of
/// their names.
std::vector<RunSource> expandFolders(std::span<const RunSource> sources);

} // namespace rafter
