#pragma once

#include "model/analysis/Run.h"

namespace rafter {

/// `text` as one word of a POSIX shell command, quoted only if it has to be.
std::string shellQuote(std::string_view text);

/// The `rafter record` command with the smallest set that collects the metrics.
std::string collectCommand(std::span<const Metric> metrics);

/// The `ncu` command that captures this launch with its source, for line-by-line work.
std::string ncuSourceCommand(const Run& run, std::uint32_t entry);

} // namespace rafter
