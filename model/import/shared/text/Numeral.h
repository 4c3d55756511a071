#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rafter::text {

/// A number as it is printed, before the file's locale is known.
struct Numeral {
    std::string digits; ///< With the sign, and without any mark.
    int decimals = 0;   ///< How many of the digits follow the decimal mark.
    int exponent = 0;
    char decimalMark = 0; ///< '.', ',' or 0.
    char groupMark = 0;   ///< '.', ',' or 0, which it also is for spaces and apostrophes.
    /// Like "1.600": decimalMark may just as well group the thousands.
    bool ambiguous = false;
    std::string unit; ///< What follows the number.

    /// The nearest double to the number x 10^scale.
    std::optional<double> value(int scale) const;
};

/// Reads "2,030,694", "2.030.694,5", "2 030 694", "52,15,959", "1.2e-9" and "14.9us". Leaves out a
/// count or a list of instances that follows: "35.48 {10}", "12 (5; 7)".
std::optional<Numeral> parseNumeral(std::string_view cell);

/// Whether the cell is one of the ways to say that there is no value.
bool isMissing(std::string_view cell);

/// The roundest size, in powers of two, that prints as `bytes` when rounded to a multiple of
/// `step`: 1024 for 1.02 Kbyte.
double roundestSize(double bytes, double step);

} // namespace rafter::text
