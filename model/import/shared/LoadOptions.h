#pragma once

#include "model/base/Result.h"
#include "model/profile/Profile.h"

#include <functional>
#include <stop_token>

namespace rafter {

enum class DecimalMark { Detect, Point, Comma };

struct LoadOptions {
    /// Read a summary CSV whose units were dropped in the way that is physically consistent.
    bool repairUnits = true;
    /// Settles numbers such as "1.600" where the file holds no evidence.
    DecimalMark decimalMark = DecimalMark::Detect;
    /// If false, a reader may save time by leaving out raw counters that no metric comes from.
    bool keepSpareCounters = true;
    std::stop_token stop;
    /// Called on the loading thread with the fraction read, from 0 to 1.
    std::function<void(double)> progress;
};

} // namespace rafter
