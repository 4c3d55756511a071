#pragma once

#include <string>
#include <string_view>

namespace rafter::text {

/// What KB, MB and GB are powers of: 1024 to nvprof, and 1000 to the other tools.
enum class BytePrefixes { Decimal, Binary };

/// A printed unit, as a multiple of its base unit: 10^exponent x factor.
struct PrintedUnit {
    std::string base; ///< As ncu prints it: "ns", "byte/s", "hz". Empty for a plain number.
    int exponent = 0;
    double factor = 1;
    bool known = false; ///< An unknown unit is its own base.

    bool isTime() const { return base == "ns"; }
    bool isBytes() const { return base == "byte"; }
    bool isScaled() const { return exponent != 0 || factor != 1; }
};

/// Reads `[prefix]noun[/[prefix]noun]`: "us", "Kbyte/block", "cycle/nsecond", "GB/s", "KiB".
PrintedUnit parseUnit(std::string_view text, BytePrefixes prefixes = BytePrefixes::Decimal);

/// A label without its unit, and that unit: "Total Time (ns)", "gpu__time_duration.sum [ms]".
struct LabelWithUnit {
    std::string_view label;
    std::string_view unit;
};

/// Brackets count as a unit if they are square, or if what they hold is a known unit.
LabelWithUnit splitUnit(std::string_view text);

} // namespace rafter::text
