#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace rafter::text {

/// Without the run of NULs that a crash or a full disk leaves in place of a file's end.
std::string_view withoutZeroFill(std::string_view bytes);

/// Whether the start of a file is text in an encoding that decode() knows.
bool looksLikeText(std::string_view head);

/// UTF-8, UTF-16 or Windows-1252 as UTF-8 whose lines end in LF or CRLF, with no byte-order mark,
/// NUL, no-break space or terminal colour code. The result is a view of `bytes` if they are so
/// already, and otherwise of `storage`. `checked` is told how many bytes were found to be so.
std::string_view decode(std::string_view bytes, std::string& storage,
                        const std::function<void(std::size_t)>& checked = {});

} // namespace rafter::text
