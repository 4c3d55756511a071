#pragma once

#include "ui/charts/kinds/ChartFields.h"

namespace rafter {

/// "limited by registers"
inline std::string limiterWords(Limiter limiter) {
    return limiter == Limiter::Warps ? "no resource limit"
                                     : "limited by " + std::string(limiterLabel(limiter));
}

inline Field limiterField() {
    return {"occupancy_limiter", "Limiter", Unit::Ratio, [](const Side& side) {
                const auto& occupancy = side.summary.occupancy;
                return std::string(occupancy ? limiterId(occupancy->limiter) : "");
            }};
}

} // namespace rafter
