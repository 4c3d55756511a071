#pragma once

#include "model/base/Result.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace rafter {

/// A bound on input, set well above what real files need. docs/performance.md lists them.
struct Limit {
    std::string_view name;
    std::uint64_t value;
    std::string_view inWords;
};

namespace limits {

/// What a compressed file or a pipe may unpack to when its format must be in memory all at once.
inline constexpr Limit unpackedSize{"unpacked size", 4ULL << 30U, "4 GiB"};
/// The same for formats that are read piece by piece.
inline constexpr Limit streamedSize{"streamed size", 256ULL << 30U, "256 GiB"};
inline constexpr Limit compressionLayers{"layers of compression", 3, "3"};
inline constexpr Limit lineLength{"line length", 16ULL << 20U, "16 MiB"};
/// What a log may hold before a profiler's output begins.
inline constexpr Limit preambleLines{"lines before the first header", 2'000'000, "2 million"};
inline constexpr Limit preambleSize{"text before the first header", 256ULL << 20U, "256 MiB"};
/// Objects among a trace's events that have no phase.
inline constexpr Limit strayEvents{"events without \"ph\"", 1'000'000, "1 million"};
/// One event of a JSON trace.
inline constexpr Limit eventSize{"event size", 16ULL << 20U, "16 MiB"};
/// One launch or block header of a binary report, or one record of a .rafter file.
inline constexpr Limit recordSize{"record size", 1ULL << 30U, "1 GiB"};
/// Of a kernel, range, operator, metric or device.
inline constexpr Limit nameLength{"name length", 1ULL << 20U, "1 MiB"};
/// Of a table, and the metrics of a profile.
inline constexpr Limit columns{"columns", 100'000, "100,000"};
/// Launches times metrics. A launch that states few metrics still takes a whole row.
inline constexpr Limit values{"metric values", 500'000'000, "500 million"};
/// The paths of all distinct ranges, or of all operators, each of which repeats its parents' names.
inline constexpr Limit rangePaths{"total length of range paths", 1ULL << 30U, "1 GiB"};
/// Of ranges, and of JSON values.
inline constexpr Limit nesting{"nesting", 1'000, "1,000 levels"};

} // namespace limits

/// The error for input that is past `limit`. `where` may say where: "line 12".
inline tl::unexpected<Error> failLimit(const Limit& limit, std::string_view where = {}) {
    return fail(std::string(where.empty() ? "the file" : where) + " is past Rafter's limit on " +
                    std::string(limit.name) + " (" + std::string(limit.inWords) + ")",
                "If the file is not damaged, profile a shorter part of the run.");
}

} // namespace rafter
