#pragma once

#include "model/base/Units.h"

#include <cstdint>

/// Numbers as findings and documents spell them.
namespace rafter {

inline std::string timeText(std::optional<double> durationNs) {
    return formatQuantity(durationNs, Unit::Nanoseconds);
}

inline std::string pctText(std::optional<double> pct) {
    return formatQuantity(pct, Unit::Percent);
}

inline std::string countText(std::optional<std::uint64_t> count) {
    return formatQuantity(count, Unit::Count);
}

/// "1 launch", "125 launches".
inline std::string counted(std::uint64_t count, std::string_view one, std::string_view many) {
    return countText(count) + ' ' + std::string(count == 1 ? one : many);
}

} // namespace rafter
