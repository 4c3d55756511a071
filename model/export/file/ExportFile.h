#pragma once

#include "model/analysis/Run.h"
#include "model/base/Result.h"

#include <filesystem>

namespace rafter {

/// Writes the entries as .rafter, .csv, .json or .sqlite, by the suffix of `path`, atomically.
/// `withSource` puts source text and machine code into a .rafter file; no other format holds them.
Result<void> exportRun(const Run& run, Entries entries, const std::filesystem::path& path,
                       bool withSource = false);

/// For OutputGuard: the id of the profile format that exportRun() writes to `path`, if it is one.
std::string_view exportFormatOf(const std::filesystem::path& path);

/// Fails as exportRun() would on a suffix that names no format.
Result<void> checkExportSuffix(const std::filesystem::path& path);

} // namespace rafter
