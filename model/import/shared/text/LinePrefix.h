#pragma once

#include <string>
#include <string_view>

namespace rafter::text {

/// Whether something stands before the profiler's output on this line: a comment mark, a rank, a
/// log's time stamp, or the quotes of a notebook's cell.
bool hasLinePrefix(std::string_view line);

/// The text with each line's prefix taken off.
std::string withoutLinePrefixes(std::string_view text);

} // namespace rafter::text
