#pragma once

#include <string>
#include <string_view>

namespace rafter::json {

/// The length of the escape that `text` starts with, or 0 if JSON has no such escape.
std::size_t escapeLength(std::string_view text);

/// A string with its escapes resolved. A backslash that starts none stands for itself.
std::string unescape(std::string_view text);

} // namespace rafter::json
