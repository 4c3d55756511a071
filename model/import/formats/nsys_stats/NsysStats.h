#pragma once

#include "model/import/shared/text/TextSource.h"

#include <span>

/// The reports of `nsys stats`, as columns, boxed tables, CSV, TSV, JSON or HTML.
namespace rafter::nsys_stats {

/// `folded` is the line after text::folded().
bool recognises(std::string_view line, std::string_view folded);

Profile read(text::TextSource& source);

/// Reads the files that hold the reports of one run.
Result<Profile> readFiles(std::span<const std::filesystem::path> files, const LoadOptions& options);

} // namespace rafter::nsys_stats
