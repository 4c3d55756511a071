#pragma once

#include <cmath>
#include <cstdint>
#include <limits>
#include <optional>

namespace rafter {

/// An index that refers to nothing.
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

/// How large columns store an absent number. Interfaces use std::optional instead.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();

/// How columns store an absent point in time.
inline constexpr std::int64_t noTime = std::numeric_limits<std::int64_t>::min();

/// Empty for `missing` and for infinities.
inline std::optional<double> known(double value) {
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

/// Leaves `total` empty only if no part of it is known.
template <typename Number>
void addIfKnown(std::optional<Number>& total, const std::optional<Number>& part) {
    if (part) {
        total = total.value_or(0) + *part;
    }
}

} // namespace rafter
