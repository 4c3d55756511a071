#pragma once

#include <string_view>
#include <vector>

namespace rafter::text {

/// Where a column of aligned text lies, in characters.
struct Edges {
    std::size_t first = 0;
    std::size_t end = 0;
};

/// Whether the line only draws: dashes, or the border of a box.
bool isRule(std::string_view line);

/// The columns that a row of dashes marks. Empty for any other line.
std::vector<Edges> edgesOfRule(std::string_view line);

/// The columns between the bars of a boxed table's header.
std::vector<Edges> edgesOfBox(std::string_view header);

/// Cuts a row at the edges; the last column runs to the end of the row. Empty if anything but
/// blanks or bars lies between the columns.
std::vector<std::string_view> splitAtEdges(std::string_view row, const std::vector<Edges>& edges);

/// Cuts a row into `count` cells where it has two blanks; or at every blank, if it has no wider gap
/// or is all numbers up to its last cell. The last cell takes the rest. Gives fewer cells if there
/// are not that many.
std::vector<std::string_view> splitAtBlanks(std::string_view row, std::size_t count);

/// The headings of a header that has no rule, even if pasting has left single blanks between them.
std::vector<std::string_view> headingsAtBlanks(std::string_view header);

} // namespace rafter::text
