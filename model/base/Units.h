#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace rafter {

enum class Unit {
    Count,
    Ratio,
    Percent,
    Nanoseconds,
    Bytes,
    BytesPerSecond,
    Hertz,
    Flop,
    FlopPerSecond,
    FlopPerByte,
};

/// What stands for a missing value wherever people read.
inline constexpr std::string_view missingText = "–";

/// Three significant digits with a fitting prefix, in powers of 1000: "3.03 TB/s", "49.9 µs",
/// "89.0 %". Does not depend on the locale.
std::string formatQuantity(std::optional<double> value, Unit unit);

/// The same for a raw counter, whose base unit is spelled as ncu prints it: "byte/s", "sector".
std::string formatCounter(std::optional<double> value, std::string_view unit);

/// "+12.5 %" or "−3.0 %".
std::string formatChangePct(std::optional<double> changePct);

/// The shortest text that reads back as the same number.
std::string formatExact(double value);

/// The base unit's symbol: "B/s". Empty for counts and ratios.
std::string_view unitSymbol(Unit unit);

/// Reads what a person types, "3.35 TB/s", "3350G", "70%" or "2ms", into the base unit.
/// Empty if it is no number, or names another unit.
std::optional<double> parseQuantity(std::string_view text, Unit unit);

} // namespace rafter
