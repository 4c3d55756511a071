#pragma once

#include "model/import/shared/LoadOptions.h"

#include <filesystem>

namespace rafter {

/// Reads a file, a folder of reports or of a job's ranks, the prefix of one run's reports, or "-"
/// for standard input. The format is recognised by content. Every error names the file.
Result<Profile> loadProfile(const std::filesystem::path& path, const LoadOptions& options = {});

/// Reads a file that is already in memory.
Result<Profile> loadProfileFromBytes(std::string_view bytes, const LoadOptions& options = {});

/// The id of the format that the start of the file has; empty if it is no profile.
std::string profileFormatOf(const std::filesystem::path& file);

/// The runs that a folder holds, as paths that loadProfile() takes.
std::vector<std::filesystem::path> runsInFolder(const std::filesystem::path& folder);

/// A name to show for a path: its file name without the suffixes of formats and compression.
std::string profileLabel(const std::filesystem::path& path);

} // namespace rafter
