#pragma once

#include <list>
#include <string>
#include <string_view>
#include <vector>

namespace rafter::text {

/// The cells of one row. They are views of its text, or of `unescaped`.
struct Cells {
    std::vector<std::string_view> values;
    std::list<std::string> unescaped;
    bool lastIsQuoted = false;
    bool endsInQuotes = false; ///< A quote was opened and never closed.

    void clear();
};

/// Splits a row of CSV or the like. Stops once it has `limit` cells.
void splitDelimited(std::string_view row, char separator, std::size_t limit, Cells& cells);

/// The one of comma, semicolon, tab and bar that gives the most cells; 0 if the line has none.
char likeliestSeparator(std::string_view line);

/// For a row that ends in quotes, followed by `rest`: how much of `rest` belongs to it because its
/// quoted cell holds line ends. 0 if the cell does not end properly there.
std::size_t quotedContinuation(std::string_view rest, char separator);

} // namespace rafter::text
