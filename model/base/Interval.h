#pragma once

#include "model/base/Missing.h"

namespace rafter {

/// A stretch of time from a trace. Times are far enough from overflow to be subtracted.
struct Interval {
    std::int64_t startNs = noTime;
    std::int64_t endNs = noTime;

    /// Times further than this from zero (about 146 years) are damage.
    static constexpr std::int64_t furthestNs = (1LL << 62) - 1;

    static Interval lasting(std::int64_t startNs, double durationNs) {
        const bool fits = Interval{startNs}.hasStart() && durationNs >= 0 && durationNs < 0x1p62;
        return {startNs, fits ? startNs + static_cast<std::int64_t>(durationNs) : noTime};
    }

    bool hasStart() const { return startNs >= -furthestNs && startNs <= furthestNs; }
    bool isWhole() const { return hasStart() && endNs >= startNs && endNs <= furthestNs; }
    std::int64_t middleNs() const { return startNs + (endNs - startNs) / 2; }
    bool operator==(const Interval&) const = default;
    double durationNs() const { return isWhole() ? static_cast<double>(endNs - startNs) : missing; }
};

} // namespace rafter
