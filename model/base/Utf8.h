#pragma once

#include <string>
#include <string_view>

namespace rafter {

bool isPrintableAscii(std::string_view text);

/// `text` with U+FFFD for bytes that are not UTF-8, and a space for each control character, so
/// that it cannot break a line or steer a terminal.
std::string printableUtf8(std::string_view text);

/// The number of code points.
std::size_t characterCount(std::string_view text);

/// At most `limit` code points, with an ellipsis in place of the middle of a longer text.
std::string elideMiddle(std::string_view text, std::size_t limit);

} // namespace rafter
