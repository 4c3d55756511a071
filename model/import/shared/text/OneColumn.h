#pragma once

#include <optional>
#include <string>
#include <string_view>

/// A spreadsheet that expects another separator holds each line of a CSV in one cell, and saves it
/// as one: in quotes, and followed by the separators of any empty columns.
namespace rafter::text {

/// The line of CSV that this line holds as its only cell. Empty for any other line.
std::optional<std::string> lineInOneCell(std::string_view line);

/// The text with each such line taken out of its cell.
std::string withoutOneColumn(std::string_view text);

} // namespace rafter::text
