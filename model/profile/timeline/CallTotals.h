#pragma once

#include "model/profile/timeline/Timeline.h"

namespace rafter {

/// The calls of one CUDA API function, in CPU time.
struct ApiTotal {
    std::string name;
    std::optional<std::uint64_t> calls;
    std::optional<double> totalNs;
    std::optional<double> minNs;
    std::optional<double> maxNs;
};

/// Longest first. With `window`, only the calls that overlap it, and with `process` only its calls.
std::vector<ApiTotal> callTotals(const Timeline& timeline, std::optional<Interval> window = {},
                                 std::optional<std::uint16_t> process = {});

} // namespace rafter
